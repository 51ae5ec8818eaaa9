//! Adds and removes the items of a section, an inline table or an array, in the layout that it has.

use std::ops::Range;

const BLANKS: [char; 2] = [' ', '\t'];

pub struct List {
    /// Just after its header, brace or bracket.
    opening: usize,
    has_commas: bool,
    /// Each from the start of its key, if it has one, to the end of its value.
    items: Vec<Range<usize>>,
}

impl List {
    /// `ends` says where each item ends.
    pub fn new(text: &str, opening: usize, has_commas: bool, mut ends: Vec<usize>) -> Self {
        ends.sort_unstable();
        let item = |(last, &end): (usize, &usize)| {
            next_token(text, comma_after(text, last).map_or(last, |comma| comma + 1))..end
        };
        let items = [opening].into_iter().chain(ends.iter().copied()).zip(&ends).map(item).collect();
        Self { opening, has_commas, items }
    }

    /// The item that ends there.
    pub fn item(&self, end: usize) -> Option<Range<usize>> {
        self.items.iter().find(|item| item.end == end).cloned()
    }
}

/// Adds an item after the one that ends at `after`, or to an empty list.
pub fn add(text: &mut String, list: &List, after: Option<usize>, item: &str) -> Option<()> {
    let Some(end) = after else {
        match (list.has_commas, &text[list.opening - 1..]) {
            (false, _) => add_lines(text, list.opening, &[item.to_owned()]),
            (true, rest) if rest.starts_with("{}") => text.insert_str(list.opening, &format!(" {item} ")),
            (true, rest) if rest.starts_with('{') => text.insert_str(list.opening, &format!(" {item}")),
            (true, _) => text.insert_str(list.opening, item),
        }
        return Some(());
    };
    let rest = text[end..line_end(text, end)].trim_start();
    let (has_comma, rest) = (rest.starts_with(','), rest.trim_start_matches(',').trim_start());
    match indent_of(text, list.item(end)?.start).filter(|_| rest.is_empty() || rest.starts_with('#')) {
        Some(indent) => {
            let line = format!("{indent}{item}{}", if has_comma { "," } else { "" });
            add_lines(text, end, &[line]);
            if list.has_commas && !has_comma {
                text.insert(end, ',');
            }
        }
        None => text.insert_str(end, &format!(", {item}")),
    }
    Some(())
}

/// Adds lines after the one that holds `at`, with the line ending that is in use there.
pub fn add_lines(text: &mut String, at: usize, lines: &[String]) {
    let end = line_end(text, at);
    let nearest = text[end..].find('\n').map(|offset| end + offset).or(text.rfind('\n'));
    let ending = if nearest.is_some_and(|feed| text[..feed].ends_with('\r')) { "\r\n" } else { "\n" };
    text.insert_str(end, &lines.iter().flat_map(|line| [ending, line]).collect::<String>());
}

/// Removes every line that the span touches. A file that had no final line ending gains none.
fn remove_lines(text: &mut String, span: Range<usize>) {
    let start = line_start(text, span.start);
    match next_line(text, span.end) {
        Some(next) => text.replace_range(start..next, ""),
        None => text.truncate(without_ending(&text[..start]).len()),
    }
}

/// The same, with the blank line before them if that would then set nothing apart.
pub fn remove_section(text: &mut String, span: Range<usize>) {
    let before = without_ending(&text[..line_start(text, span.start)]);
    let is_gap_next = next_line(text, span.end).is_none_or(|next| line_end(text, next) == next);
    let start = if before.ends_with('\n') && is_gap_next { before.len() } else { span.start };
    remove_lines(text, start..span.end);
}

/// Removes the item that ends at `end`, and its line if nothing else is on that. Comments stay.
pub fn remove(text: &mut String, list: &List, end: usize) -> Option<()> {
    let start = list.item(end)?.start;
    let comma = comma_after(text, end);
    if let Some(comma) = comma {
        text.remove(comma);
    }
    let next = text.len() - text[end..].trim_start_matches(BLANKS).len();
    let ends_line = next == line_end(text, end);
    let before = text[..start].trim_end_matches(BLANKS);
    match indent_of(text, start) {
        Some(_) if ends_line => remove_lines(text, start..end),
        None if comma.is_none() => {
            text.replace_range(before.strip_suffix(',').unwrap_or(before).len()..end, "")
        }
        None if ends_line => text.replace_range(before.len()..next, ""),
        _ => text.replace_range(start..next, ""),
    }
    Some(())
}

/// The blanks before `at`, if nothing else is before it on its line.
fn indent_of(text: &str, at: usize) -> Option<&str> {
    Some(&text[line_start(text, at)..at]).filter(|before| before.trim_matches(BLANKS).is_empty())
}

fn without_ending(lines: &str) -> &str {
    lines.strip_suffix("\r\n").or(lines.strip_suffix('\n')).unwrap_or(lines)
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |feed| feed + 1)
}

fn next_line(text: &str, at: usize) -> Option<usize> {
    text[at..].find('\n').map(|feed| at + feed + 1)
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\r', '\n']).map_or(text.len(), |offset| at + offset)
}

/// Skips white space and comments.
fn next_token(text: &str, from: usize) -> usize {
    let mut at = from;
    loop {
        at = text.len() - text[at..].trim_start().len();
        if !text[at..].starts_with('#') {
            return at;
        }
        at = line_end(text, at);
    }
}

fn comma_after(text: &str, end: usize) -> Option<usize> {
    Some(next_token(text, end)).filter(|next| text[*next..].starts_with(','))
}
