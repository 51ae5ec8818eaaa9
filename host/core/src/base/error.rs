//! Why a call or a config was refused.

use super::suggestions::{FEW, suggest, suggest_from_table};
use super::text::{in_lines, needs_escape, one_line};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fmt::{self, Display};

/// The most bytes that a message shows of a name or key, and of a whole cause. Input may hold far longer ones.
const SHOWN_OF_NAME: usize = 120;
const SHOWN_OF_CAUSE: usize = 4000;

/// The outcome of a call that can be refused. A refused call changes nothing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of refusal an [`Error`] is, for a program to act on. Its words are for people, and may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value is of the wrong type or shape, a key is unknown or missing, or two values do not go together.
    Invalid,
    /// There is no camera, target, channel, type, prop or the like of that name.
    NotFound,
    /// The name is taken.
    AlreadyExists,
    /// A number is not finite, or lies outside its range.
    OutOfRange,
    /// It would pass a limit on how many there may be of something, or on its size.
    Limit,
    /// It cannot be done just now, as with a start during play or a dispatch of a disabled camera.
    WrongState,
    /// What a handle or a token stood for has gone.
    Stale,
    /// A config cannot be read, or does not pass its checks.
    Config,
    /// Some other file, or a socket, cannot be read or written.
    File,
}

#[doc(hidden)]
impl ErrorKind {
    /// An error of this kind. Only a config's runs to several lines.
    pub fn because(self, cause: impl Into<String>) -> Error {
        let cause = cause.into();
        let cause = abridge(&cause, SHOWN_OF_CAUSE);
        let cause =
            if self == Self::Config { in_lines(cause).to_string() } else { one_line(cause).to_string() };
        Error { kind: self, path: Vec::new(), cause }
    }
}

/// A cause, and the key that it concerns.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    kind: ErrorKind,
    path: Vec<Key>,
    cause: String,
}

/// One step on the way to a value in a config or a request.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    /// Into a table.
    Name(String),
    /// Into a list.
    Index(usize),
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl From<&String> for Key {
    fn from(name: &String) -> Self {
        Self::Name(name.clone())
    }
}

impl From<usize> for Key {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl Error {
    /// What sort of refusal it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

#[doc(hidden)]
impl Error {
    pub fn new(cause: impl Into<String>) -> Self {
        ErrorKind::Invalid.because(cause)
    }

    pub fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// Says that the error lies under `key`.
    pub fn at(mut self, key: impl Into<Key>) -> Self {
        self.path.insert(0, key.into());
        self
    }

    pub fn path(&self) -> &[Key] {
        &self.path
    }

    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The same error, about other keys.
    pub fn moved_to(self, path: Vec<Key>) -> Self {
        Self { path, ..self }
    }

    /// A name that is not among the known ones, which are listed unless there are very many.
    pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        Self::not_found(what, name, suggest(name, &known), &known)
    }

    /// Like [`unknown`](Self::unknown), in a time that does not grow with the table.
    pub(crate) fn not_in_table<S: AsRef<str>>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = S>,
        is_known: impl Fn(&str) -> bool,
    ) -> Self {
        let first = Vec::from_iter(known.into_iter().take(FEW + 1));
        Self::not_found(what, name, suggest_from_table(name, &first, is_known), &first)
    }

    fn not_found<S: AsRef<str>>(what: &str, name: &str, hint: String, known: &[S]) -> Self {
        let listed = match known.len() {
            0 => " There are none.".to_owned(),
            1..=FEW => format!(" Known: {}.", known.iter().map(S::as_ref).collect::<Vec<_>>().join(", ")),
            _ => String::new(),
        };
        ErrorKind::NotFound.because(format!("unknown {what} `{}`.{hint}{listed}", excerpt(name)))
    }
}

/// A name, key or value from the input, at a length to read and on one line.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    let text = abridge(text, SHOWN_OF_NAME);
    if text.contains(needs_escape) { one_line(text).to_string().into() } else { text }
}

/// Leaves out the middle of a text that is longer than `most` bytes.
fn abridge(text: &str, most: usize) -> Cow<'_, str> {
    if text.len() <= most {
        return text.into();
    }
    let (head, tail) = (text.floor_char_boundary(most / 2), text.ceil_char_boundary(text.len() - most / 2));
    format!("{}…{}", &text[..head], &text[tail..]).into()
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (depth, key) in self.path.iter().enumerate() {
            match key {
                Key::Name(name) if depth == 0 => write!(f, "{}", excerpt(name))?,
                Key::Name(name) => write!(f, ".{}", excerpt(name))?,
                Key::Index(index) => write!(f, "[{index}]")?,
            }
        }
        write!(f, "{}{}", if self.path.is_empty() { "" } else { ": " }, self.cause)
    }
}

impl std::error::Error for Error {}

/// [`Error::at`] for a result.
pub trait At {
    /// Says that any error lies under `key`.
    fn at(self, key: impl Into<Key>) -> Self;
}

impl<T> At for Result<T> {
    #[inline]
    fn at(self, key: impl Into<Key>) -> Self {
        self.map_err(|error| error.at(key))
    }
}

/// Returns an error with that cause unless the condition holds. With no kind, it is `Invalid`.
macro_rules! ensure {
    ($condition:expr, $kind:ident, $($cause:tt)+) => {
        match $condition {
            true => Ok(()),
            false => Err($crate::base::ErrorKind::$kind.because(format!($($cause)+))),
        }
    };
    ($condition:expr, $($cause:tt)+) => { ensure!($condition, Invalid, $($cause)+) };
}
pub(crate) use ensure;
