//! Drives a kit through its C functions, in this process. `.ci/run` also runs these tests under valgrind.

#![allow(unsafe_code)]

mod allocations;
mod calls;
mod declarations;
mod host;
mod kit;
