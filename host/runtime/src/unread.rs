//! Why a config, a level or a library could not be read.

use crate::platform;
use std::{fmt, io};

/// It shows as its cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    cause: String,
    /// Another program holds the file, so a later try may succeed with no change to it.
    pub(crate) is_locked: bool,
}

impl Unread {
    pub(crate) fn because(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), is_locked: false }
    }

    /// The same, as a cause within that file.
    pub(crate) fn about(self, file: &str) -> Self {
        Self { cause: format!("{file}: {}", self.cause), ..self }
    }

    pub(crate) fn after(heading: &str, error: &io::Error) -> Self {
        Self { cause: format!("{heading}: {error}"), is_locked: platform::is_locked(error) }
    }
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl From<Unread> for String {
    fn from(unread: Unread) -> Self {
        unread.cause
    }
}
