//! A running module, as a stream of bytes.
//!
//! The kit's entry is called once and never returns. Each of its imports suspends it, and it runs only while the host waits to
//! read or to write. So the interpreter holds no reference to anything of the game's.

use super::brief;
use super::caps::{self, Ration};
use crate::kits::remote::{HELD, Link, Stopwatch};
use camkit_api::wire::Reply;
use std::io::{self, ErrorKind, Read, Write};
use std::time::Duration;
use wasmi::errors::HostError;
use wasmi::{
    Caller, Error, Func, Linker, Memory, Module, ResumableCall, Store, StoreLimits, StoreLimitsBuilder,
    TrapCode, Val,
};

/// Its number is the wire's.
pub const ENTRY: &str = "camkit_wire_1";
pub const IMPORTS: [(&str, Way); 2] = [("read_bytes", Way::ToKit), ("write_bytes", Way::FromKit)];

/// The fuel between two looks at the clock.
const SLICE: u64 = 200_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    ToKit,
    FromKit,
}

/// An import that the kit is waiting in.
#[derive(Clone, Copy, Debug)]
struct Wait {
    way: Way,
    address: u32,
    len: u32,
}

impl std::fmt::Display for Wait {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("it left a call to the host unanswered")
    }
}

impl HostError for Wait {}

pub struct Machine {
    store: Store<StoreLimits>,
    memory: Memory,
    entry: Func,
    /// None before it has begun.
    call: Option<ResumableCall>,
    /// What the import that it waits in is to return.
    moved: usize,
    ration: Ration,
    watch: Stopwatch,
}

impl Machine {
    pub fn new(module: &Module) -> Result<Self, String> {
        let limits = StoreLimitsBuilder::new().memory_size(caps::MEMORY_BYTES).memories(1);
        let limits = limits.table_elements(caps::TABLE_ENTRIES).tables(1).trap_on_grow_failure(true);
        let mut store = Store::new(module.engine(), limits.build());
        store.limiter(|limits| limits);
        let mut linker = Linker::new(module.engine());
        for (name, way) in IMPORTS {
            let wait =
                move |_: Caller<_>, address, len| Err::<u32, _>(Error::host(Wait { way, address, len }));
            linker.func_wrap("camkit", name, wait).map_err(|error| error.to_string())?;
        }
        let instance = linker.instantiate_and_start(&mut store, module).map_err(|error| {
            format!("it cannot start in a sandbox of {} MiB: {}", caps::MEMORY_BYTES >> 20, brief(&error))
        })?;
        let memory = instance.get_memory(&store, "memory").ok_or("it exports no `memory`")?;
        let entry = instance.get_typed_func::<(), ()>(&store, ENTRY);
        let entry = *entry
            .map_err(|_| format!("its `{ENTRY}` must be a function with no parameter or result"))?
            .func();
        // Casts into a large level are slow, and a kit may ask for those on purpose.
        let watch = Stopwatch::new(HELD);
        Ok(Self { store, memory, entry, call: None, moved: 0, ration: Ration::FIRST, watch })
    }

    /// Runs the kit until it is ready to move bytes that way, and returns its place for at most `most` of them.
    fn meet(&mut self, way: Way, most: usize) -> io::Result<&mut [u8]> {
        let wait = loop {
            match self.run()? {
                Some(wait) if wait.len > 0 => break wait,
                _ => self.moved = 0,
            }
        };
        if wait.way != way {
            return Err(io::Error::other("it spoke out of turn"));
        }
        let place = self.memory.data_mut(&mut self.store).get_mut(wait.address as usize..);
        let place = place.and_then(|rest| rest.get_mut(..wait.len as usize));
        let place = place.ok_or_else(|| io::Error::other("it pointed outside its memory"))?;
        self.moved = most.min(place.len());
        Ok(&mut place[..self.moved])
    }

    /// Runs it until it waits, or for one slice.
    fn run(&mut self) -> io::Result<Option<Wait>> {
        let Self { store, ration, .. } = self;
        let needed =
            if let Some(ResumableCall::OutOfFuel(call)) = &self.call { call.required_fuel() } else { 1 };
        if needed > ration.fuel {
            return Err(io::Error::other("it ran out of fuel, as an endless loop would"));
        } else if self.watch.left().is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        let given = needed.max(SLICE).min(ration.fuel);
        store.set_fuel(given).map_err(trapped)?;
        let call = match self.call.replace(ResumableCall::Finished) {
            None => self.entry.call_resumable(&mut *store, &[], &mut []),
            Some(ResumableCall::HostTrap(call)) => {
                call.resume(&mut *store, &[Val::I32(self.moved as i32)], &mut [])
            }
            Some(ResumableCall::OutOfFuel(call)) => call.resume(&mut *store, &mut []),
            Some(ResumableCall::Finished) => return Err(io::Error::other("it has ended")),
        };
        ration.fuel =
            ration.fuel.saturating_sub(given - store.get_fuel().map_err(trapped)? + caps::FUEL_PER_PAUSE);
        Ok(match self.call.insert(call.map_err(trapped)?) {
            ResumableCall::HostTrap(call) => call.host_error().downcast_ref().copied(),
            _ => None,
        })
    }
}

fn trapped(error: Error) -> io::Error {
    io::Error::other(match error.as_trap_code() {
        Some(TrapCode::StackOverflow) => "it overflowed its stack, as endless recursion would".to_owned(),
        Some(TrapCode::GrowthOperationLimited) => {
            format!("it asked for more memory than the sandbox's {} MiB", caps::MEMORY_BYTES >> 20)
        }
        _ => format!("it trapped: {}", brief(&error)),
    })
}

impl Read for Machine {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.meet(Way::FromKit, buffer.len())?;
        buffer[..bytes.len()].copy_from_slice(bytes);
        Ok(bytes.len())
    }
}

impl Write for Machine {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let place = self.meet(Way::ToKit, bytes.len())?;
        place.copy_from_slice(&bytes[..place.len()]);
        self.ration.fuel += self.moved as u64 * caps::FUEL_PER_BYTE;
        Ok(self.moved)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Link for Machine {
    fn begin(&mut self, allowance: Duration, jobs: Option<usize>) {
        self.watch.allow(allowance);
        self.ration.renew(jobs);
    }

    fn spent(&mut self) -> Duration {
        self.watch.spent()
    }

    fn stop(&mut self, error: &io::Error, limit: Duration) -> String {
        match error.kind() {
            ErrorKind::TimedOut => format!("it ran past its share of the deadline of {limit:?}"),
            ErrorKind::FileTooLarge => format!("it sent a message of over {} KiB", self.room() >> 10),
            ErrorKind::InvalidData => "it sent nonsense".to_owned(),
            _ => error.to_string(),
        }
    }

    fn room(&self) -> usize {
        self.ration.message_bytes
    }

    fn vet<'a>(&mut self, reply: Reply<'a>) -> io::Result<Option<Reply<'a>>> {
        // Many replies may come of one write.
        if self.watch.left().is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.ration.spend(reply)
    }
}
