//! Looks over a file's tokens before there is a tree, for the limits that would come too late afterward.
//!
//! The TOML parser limits brackets and dotted keys each alone. Together they can make a tree so deep that even
//! dropping it overflows the stack. And a tree can take hundreds of times the memory of its text.

use std::ops::Range;
use toml_parser::lexer::{Token, TokenKind};
use toml_parser::parser::Event;

const MAX_NESTING: usize = 64;
/// In a config with its includes, and in a line of a recording.
pub const MAX_VALUES: usize = 8_000_000;

// The most bytes that a tree takes, in a list that has just doubled. A new table or list has room for a few values.
const KEY_BYTES: usize = 280;
const ITEM_BYTES: usize = 180;
const TABLE_BYTES: usize = 480;
const LIST_BYTES: usize = 380;
const ITEMS_IN_A_NEW_LIST: usize = 4;

/// How large the tree of some text will be.
#[derive(Clone, Copy, Default)]
pub struct Survey {
    /// Its keys, and the items of its lists.
    pub values: usize,
    /// The most memory that one copy of the tree takes.
    pub tree_bytes: usize,
    /// The most that the parser takes beside it.
    pub parser_bytes: usize,
}

/// A bracket that is open.
struct Bracket {
    /// The depth just inside it.
    depth: usize,
    /// How many items it has so far, if it is a list's.
    items: Option<usize>,
}

impl Survey {
    /// Surveys TOML that comes after `earlier` values. The error is a cause, and the first place that passes a limit.
    pub fn of_toml(text: &str, earlier: usize) -> Result<Self, (String, Range<usize>)> {
        let mut survey = Self { tree_bytes: text.len(), ..Self::default() };
        let mut open = Vec::new();
        let inside = |open: &[Bracket]| open.last().map_or(0, |bracket| bracket.depth);
        let (mut depth, mut after_equals, mut tokens, mut dots) = (0, false, 0, 0usize);
        for token in toml_parser::Source::new(text).lex() {
            tokens += 1;
            match token.kind() {
                TokenKind::Whitespace | TokenKind::Comment => continue,
                TokenKind::Newline if !open.is_empty() => continue,
                TokenKind::Dot => {
                    // Each dot of a key makes a table. A lone one may be a number's, until `=` shows that it is not.
                    survey.add(usize::from(dots > 0), TABLE_BYTES);
                    (depth, dots) = (depth + 1, dots + 1);
                }
                TokenKind::Equals => {
                    survey.add(usize::from(std::mem::take(&mut dots) > 0), TABLE_BYTES);
                    survey.add(1, KEY_BYTES);
                }
                TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => {
                    let is_list = token.kind() == TokenKind::LeftSquareBracket;
                    survey.values += usize::from(is_list);
                    survey.tree_bytes += LIST_BYTES;
                    depth += 1;
                    open.push(Bracket { depth, items: is_list.then_some(1) });
                }
                TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => {
                    open.pop();
                    (depth, dots) = (inside(&open), 0);
                }
                TokenKind::Comma | TokenKind::Newline => {
                    if let Some(items) = open.last_mut().and_then(|bracket| bracket.items.as_mut()) {
                        *items += 1;
                        survey.add(1, if *items > ITEMS_IN_A_NEW_LIST { ITEM_BYTES } else { 0 });
                    }
                    (depth, dots) = (inside(&open), 0);
                }
                // A value ends its key even with no comma, so a bracket that was left open gets its own error.
                _ if after_equals => depth = inside(&open),
                _ => {}
            }
            after_equals = token.kind() == TokenKind::Equals;
            let span = token.span().start()..token.span().end();
            if depth > MAX_NESTING {
                return Err((format!("tables and lists are limited to {MAX_NESTING} deep"), span));
            } else if earlier + survey.values > MAX_VALUES {
                return Err((
                    format!("a config is limited to {MAX_VALUES} keys and items of lists in all"),
                    span,
                ));
            }
        }
        // The parser lists the tokens, starting with room for two in every seven bytes. It has room for as many
        // events, and a syntax error can double that.
        let mut room = (text.len() / 7 * 2).max(1);
        while room < tokens {
            room *= 2;
        }
        Ok(Self { parser_bytes: room * size_of::<Token>() + 2 * tokens * size_of::<Event>(), ..survey })
    }

    /// Surveys a line of JSON. Punctuation within a string counts too.
    pub fn of_json(line: &[u8]) -> Self {
        let mut survey = Self { tree_bytes: line.len(), ..Self::default() };
        for byte in line {
            match byte {
                b'{' | b'[' => survey.add(1, LIST_BYTES),
                b',' => survey.add(1, ITEM_BYTES),
                b':' => survey.tree_bytes += KEY_BYTES - ITEM_BYTES,
                _ => {}
            }
        }
        survey
    }

    fn add(&mut self, values: usize, bytes_each: usize) {
        self.values += values;
        self.tree_bytes += values * bytes_each;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_and_item_counts_once_and_a_numbers_dot_does_not() {
        let values = |text| Survey::of_toml(text, 0).unwrap().values;
        assert_eq!(values("a.b.c = { d = 1.5, e = [1.5,\n 2.5, 'x,y'] } # f = [1, 2]"), 8);
        assert!(Survey::of_toml("a = 1", MAX_VALUES - 1).is_ok());
        assert_eq!(Survey::of_toml("a = [1]", MAX_VALUES - 1).err().unwrap().1, 4..5);
    }
}
