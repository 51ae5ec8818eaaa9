//! Runs a `.wasm` kit in an interpreter, where all that it can reach is the wire.

mod caps;
mod declared;
mod machine;

use super::build::{Build, Place};
use super::deadline::Deadline;
use super::read::MODULE_LIMIT;
use super::remote::{self, Conversation, Starter};
use crate::reload::InUse;
use camkit_core::{excerpt, one_line};
use machine::{ENTRY, IMPORTS, Machine};
use std::sync::Arc;
use wasmi::{CompilationMode, Config, EnforcedLimits, Engine, Module};

/// Checks and compiles a module, and starts its kit.
pub fn load(bytes: &[u8], deadline: &Arc<Deadline>, in_use: &InUse) -> Result<Build, String> {
    MODULE_LIMIT.check(bytes.len() as u64).map_err(|error| error.to_string())?;
    let (module, deadline, in_use) = (compile(bytes)?, deadline.clone(), in_use.clone());
    let start: Arc<Starter> =
        Arc::new(move || Conversation::start(Box::new(Machine::new(&module)?), deadline.clone()));
    Build::new(Place::Sandbox, move || remote::open(start.clone(), &in_use))
}

fn compile(bytes: &[u8]) -> Result<Module, String> {
    let mut config = Config::default();
    // No step then waits for the compiler, and no code runs outside a call that is timed.
    config.compilation_mode(CompilationMode::Eager).allow_start_fn(false);
    config.consume_fuel(true).ignore_custom_sections(true).enforced_limits(EnforcedLimits::strict());
    config.set_max_recursion_depth(caps::CALL_DEPTH).set_max_stack_height(caps::STACK_BYTES);
    // An engine never frees the code that it has compiled, so each module has its own.
    let module = Module::new(&Engine::new(&config), bytes).map_err(|error| {
        format!("it is not a WebAssembly module that the sandbox can run: {}", one_line(brief(&error)))
    })?;

    if module.get_export(ENTRY).is_none() {
        return Err(match module.exports().find_map(|export| export.name().strip_prefix("camkit_wire_")) {
            Some(wire) => format!("it was built for wire {}, and this host has wire 1", excerpt(wire)),
            None => format!(
                "it exports no `{ENTRY}`, so it is no kit; build it with `camkit kit build --target wasm`"
            ),
        });
    }
    match module
        .imports()
        .find(|import| import.module() != "camkit" || !IMPORTS.iter().any(|(name, _)| *name == import.name()))
    {
        Some(import) => Err(format!(
            "it imports `{}` from `{}`, and a sandboxed kit gets no files, clock, network or other imports",
            excerpt(import.name()),
            excerpt(import.module())
        )),
        None => Ok(module),
    }
}

/// The interpreter's words may quote much of a module.
fn brief(error: &wasmi::Error) -> String {
    error.to_string().lines().next().unwrap_or_default().chars().take(200).collect()
}
