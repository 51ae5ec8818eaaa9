//! All that a sandboxed kit may use. `docs/sandbox.md` states each.

use camkit_api::wire::Reply;
use camkit_core::one_line;
use std::io;

pub const MEMORY_BYTES: usize = 64 << 20;
pub const TABLE_ENTRIES: usize = 1 << 16;
pub const CALL_DEPTH: usize = 1000;
pub const STACK_BYTES: usize = 1 << 20;

/// A unit of fuel is about one instruction.
const UPDATE_FUEL: u64 = 100_000_000;
/// A reload makes other calls for every instance, and no deadline is shared among those. So they draw on savings, to which each adds.
const MOST_SAVED_FUEL: u64 = 20_000_000;
const EARNED_FUEL: u64 = 100_000;
/// What it costs the host to stop the kit and start it again.
pub const FUEL_PER_PAUSE: u64 = 100;
/// More for each byte that the kit is sent, since a large scene takes long to read.
pub const FUEL_PER_BYTE: u64 = 100;

const MESSAGE_BYTES: usize = 256 << 10;
const MESSAGE_BYTES_PER_JOB: usize = 512;
const CASTS_PER_JOB: usize = 256;
const TEXT_BYTES: usize = 1024;
/// The lines that it can save up. It earns one with each call.
const LOG_LINES: usize = 1000;

/// What is left to a kit in the call under way.
pub struct Ration {
    pub fuel: u64,
    /// The savings, while an update has fuel of its own.
    set_aside: Option<u64>,
    pub message_bytes: usize,
    casts: usize,
    log_lines: usize,
}

impl Ration {
    pub const FIRST: Self =
        Self { fuel: MOST_SAVED_FUEL, set_aside: None, message_bytes: 0, casts: 0, log_lines: LOG_LINES };

    /// Starts a call, which has `jobs` if it is an update.
    pub fn renew(&mut self, jobs: Option<usize>) {
        let saved = MOST_SAVED_FUEL.min(self.set_aside.unwrap_or(self.fuel) + EARNED_FUEL);
        *self = Self {
            fuel: jobs.map_or(saved, |_| UPDATE_FUEL),
            set_aside: jobs.map(|_| saved),
            message_bytes: MESSAGE_BYTES + jobs.unwrap_or(0) * MESSAGE_BYTES_PER_JOB,
            casts: jobs.unwrap_or(0) * CASTS_PER_JOB,
            log_lines: LOG_LINES.min(self.log_lines + 1),
        };
    }

    /// Text is cut short, and a line too many is dropped. A cast too many is an error.
    pub fn spend<'a>(&mut self, reply: Reply<'a>) -> io::Result<Option<Reply<'a>>> {
        Ok(Some(match reply {
            Reply::Cast { .. } | Reply::CastFor { .. } => {
                let refuse = || io::Error::other(format!("it made over {CASTS_PER_JOB} casts a job"));
                self.casts = self.casts.checked_sub(1).ok_or_else(refuse)?;
                reply
            }
            Reply::Log { .. } if self.log_lines == 0 => return Ok(None),
            Reply::Log { text } => {
                self.log_lines -= 1;
                Reply::Log { text: shortened(text) }
            }
            Reply::Outcome(Err(cause)) => Reply::Outcome(Err(one_line(shortened(&cause)).to_string())),
            Reply::Abort { cause } => return Err(io::Error::other(one_line(shortened(cause)).to_string())),
            Reply::Greeting { ref declarations, .. } => {
                super::declared::check(declarations).map_err(io::Error::other)?;
                reply
            }
            other => other,
        }))
    }
}

fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(TEXT_BYTES)]
}
