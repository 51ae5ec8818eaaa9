//! Text that C may borrow.

use std::collections::HashMap;
use std::ffi::{CString, c_char};

/// How many texts may outlive their frame, so that steady play finds its names here and allocates nothing.
const SPARED: usize = 1024;

/// C cannot hold a NUL in text, so one is spelled out.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// Copies that end in NUL, each of which stays where it is until the next frame.
#[derive(Default)]
pub struct Texts(HashMap<String, CString>);

impl Texts {
    /// What is absent is lent as empty text, which C can compare and print.
    pub fn lend<'a>(&mut self, text: impl Into<Option<&'a str>>) -> *const c_char {
        let text = text.into().unwrap_or_default();
        match self.0.get(text) {
            Some(copy) => copy.as_ptr(),
            None => self.0.entry(text.to_owned()).or_insert(c_string(text)).as_ptr(),
        }
    }

    pub fn begin_frame(&mut self) {
        if self.0.len() > SPARED {
            self.0.clear();
        }
    }
}
