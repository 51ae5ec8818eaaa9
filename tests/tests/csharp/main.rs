//! The C# package, under .NET and under Mono. The tests that need those run only when asked for, with `dotnet` and `mono`
//! on the path.

mod bindings;
#[cfg(target_os = "linux")]
mod package;
#[cfg(target_os = "linux")]
mod runtimes;
#[cfg(target_os = "linux")]
mod samples;
