//! The limit on how deep a file's values nest.
//!
//! The TOML parser limits brackets and dotted keys each alone. Together they can make a tree so deep that even
//! dropping it overflows the stack, so this looks before there is a tree.

use std::ops::Range;
use toml_parser::lexer::TokenKind;

pub const MAX_NESTING: usize = 64;

/// The first place in a file that lies too deep.
pub fn find_too_deep(text: &str) -> Option<Range<usize>> {
    // The depth just inside each bracket that is open.
    let mut open = Vec::new();
    let inside = |open: &[usize]| open.last().copied().unwrap_or(0);
    let (mut depth, mut after_equals) = (0, false);
    for token in toml_parser::Source::new(text).lex() {
        match token.kind() {
            TokenKind::Whitespace | TokenKind::Comment => continue,
            TokenKind::Newline if !open.is_empty() => continue,
            TokenKind::Dot => depth += 1,
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => {
                depth += 1;
                open.push(depth);
            }
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => {
                open.pop();
                depth = inside(&open);
            }
            TokenKind::Comma | TokenKind::Newline => depth = inside(&open),
            // A value ends its key even with no comma, so a bracket that was left open gets its own error.
            _ if after_equals => depth = inside(&open),
            _ => {}
        }
        after_equals = token.kind() == TokenKind::Equals;
        if depth > MAX_NESTING {
            return Some(token.span().start()..token.span().end());
        }
    }
    None
}
