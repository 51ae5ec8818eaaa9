//! Users' text, made safe to show. What a terminal would act on is written as its JSON escape, so JSON stays the same
//! JSON, and text that has been through here once does not change again.

use std::fmt::{self, Display, Write};

/// Shows a text with each control character escaped, so that it can neither steer a terminal nor forge a line.
pub fn one_line(text: impl Display) -> impl Display {
    fmt::from_fn(move |out| write!(Escaper { out, keeps_lines: false }, "{text}"))
}

/// Like [`one_line`], for a text whose line breaks are camkit's own.
pub fn in_lines(text: impl Display) -> impl Display {
    fmt::from_fn(move |out| write!(Escaper { out, keeps_lines: true }, "{text}"))
}

/// Beside the control characters, these are Unicode's line separators and those that reverse the text after them.
pub(super) fn needs_escape(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

struct Escaper<W> {
    out: W,
    keeps_lines: bool,
}

impl<W: Write> Write for Escaper<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut done = 0;
        for (at, letter) in text.char_indices().filter(|(_, letter)| needs_escape(*letter)) {
            self.out.write_str(&text[done..at])?;
            done = at + letter.len_utf8();
            match letter {
                '\n' => self.out.write_str(if self.keeps_lines { "\n" } else { "\\n" }),
                _ => write!(self.out, "\\u{:04x}", u32::from(letter)),
            }?;
        }
        self.out.write_str(&text[done..])
    }
}
