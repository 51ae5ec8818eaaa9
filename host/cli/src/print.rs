//! How commands print. All that they say passes through here, so that users' text is shown and never obeyed.

use camkit::{CallError, in_lines, one_line};
use serde_json::Value;
use std::fmt::{self, Display};
use std::io::{self, Write};

/// Prints one line on stdout, from a format and its arguments.
macro_rules! say {
    ($($words:tt)+) => { $crate::print::line(format_args!($($words)+)) };
}
pub(crate) use say;

pub fn line(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", one_line(text))
}

/// Prints on stdout a text whose line breaks are camkit's own, such as an event's message.
pub fn lines(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", in_lines(text))
}

pub fn json(value: &Value) -> io::Result<()> {
    lines(format_args!("{value:#}"))
}

/// Prints a line of camkit's own on stderr. If that is full or closed, the command goes on.
pub fn aside(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

/// Prints a warning whose line breaks are camkit's own.
pub fn warning(message: impl Display) {
    aside(format_args!("warning: {}", in_lines(message)));
}

/// An error that is a heading with a list under it.
#[derive(Debug)]
pub struct Listed(pub String, pub Vec<String>);

impl Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:", one_line(&self.0))?;
        self.1.iter().try_for_each(|item| write!(f, "\n  {}", one_line(item)))
    }
}

impl std::error::Error for Listed {}

/// Errors whose line breaks are camkit's own.
#[derive(Debug)]
pub struct Several(pub Vec<String>);

impl Display for Several {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join("\n\nerror: "))
    }
}

impl std::error::Error for Several {}

/// Prints an error and its causes. Only those of a type that sets out its own lines keep any.
pub fn error(error: &anyhow::Error) {
    let causes = error.chain().map(|cause| {
        let has_lines = cause.is::<camkit::Error>()
            || cause.is::<CallError>()
            || cause.is::<Listed>()
            || cause.is::<Several>();
        if has_lines { in_lines(cause).to_string() } else { one_line(cause).to_string() }
    });
    aside(format_args!("error: {}", Vec::from_iter(causes).join(": ")));
}
