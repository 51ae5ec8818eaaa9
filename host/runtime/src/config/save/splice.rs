//! Changes one value in TOML text, and touches no other byte.
//!
//! `toml_edit` writes the whole file again. It gathers dotted keys that stood apart, respells a key that is written in
//! two ways, turns CRLF into LF, drops a byte-order mark and adds a final newline. The last three could be put back,
//! but not the first two, nor mixed line ends. `tests/tests/authoring.rs` shows each loss.

use super::list::{self, List};
use camkit_core::Key;
use serde_json::Value as Json;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

type Node<'a> = Spanned<DeValue<'a>>;

/// Makes the value at `path`, which is now `old`, into `new`. Null stands for a key that is not there.
pub fn change(text: &mut String, path: &[Key], old: &Json, new: &Json) -> Option<()> {
    let mut within = |key: Key, old, new| change(text, &[path, &[key]].concat(), old, new);
    match (old, new) {
        _ if old == new => Some(()),
        (Json::Array(was), Json::Array(now)) => {
            // Spare items go from the end, so that the others keep their indices.
            let mut indices = (0..now.len()).chain((now.len()..was.len()).rev());
            indices.try_for_each(|index| within(Key::Index(index), &old[index], &new[index]))
        }
        (Json::Object(was), Json::Object(now)) => {
            let mut keys = now.keys().chain(was.keys().filter(|key| !now.contains_key(*key)));
            keys.try_for_each(|key| within(Key::from(key), &old[key], &new[key]))
        }
        _ => set(text, path, new),
    }
}

/// Replaces, adds or removes a value. The table or array that holds it must exist.
fn set(text: &mut String, path: &[Key], value: &Json) -> Option<()> {
    let source = text.clone();
    let root = Spanned::new(0..0, DeValue::Table(DeTable::parse(&source).ok()?.into_inner()));
    let (key, parents) = path.split_last()?;
    let mut lineage = vec![&root];
    for key in parents {
        lineage.push(child(lineage.last()?, key)?);
    }
    // The keys after this depth are written out, with dots, on the value's own line.
    let depth = lineage.iter().rposition(|node| form(&source, node) != Form::Implied)?;
    let (holder, parent) = (lineage[depth], *lineage.last()?);
    let is_inline = form(&source, holder) == Form::Inline;
    let opening = if is_inline { holder.span().start + 1 } else { holder.span().end };
    let list = List::new(&source, opening, is_inline, value_ends(&source, holder));
    let siblings = value_ends(&source, parent);

    if let Some(old) = child(parent, key).filter(|old| value.is_null() && form(&source, old) == Form::Section)
    {
        list::remove_section(text, old.span().start..end_of(old));
        return Some(());
    }
    match child(parent, key).map(Spanned::span) {
        Some(old) if !value.is_null() => text.replace_range(old, &write(value)),
        // A table that only this dotted key implies would go with it.
        Some(old) if depth < parents.len() && siblings == [old.end] => {
            text.replace_range(list.item(old.end)?, &entry(&parents[depth..], &Json::Object(<_>::default())))
        }
        Some(old) => list::remove(text, &list, old.end)?,
        // At the top of a file, a new list of tables goes last, under headers.
        None if parents.is_empty() && value[0].is_object() => {
            let sections = value.as_array()?.iter().rev();
            sections.for_each(|table| add_section(text, parent, format!("[[{}]]", dotted(path)), table))
        }
        // Only headers imply the parent, so no line can add to it.
        None if depth < parents.len() && siblings.is_empty() => match value {
            Json::Object(_) => add_section(text, parent, format!("[{}]", dotted(path)), value),
            _ => {
                let table = Json::from_iter([(name(key)?, value.clone())]);
                add_section(text, parent, format!("[{}]", dotted(parents)), &table)
            }
        },
        None if !is_inline && name(key).is_none() => {
            add_section(text, parent, format!("[[{}]]", dotted(path)), value)
        }
        None => {
            let item = if name(key).is_none() { write(value) } else { entry(&path[depth..], value) };
            list::add(text, &list, siblings.into_iter().max(), &item)?
        }
    }
    Some(())
}

fn add_section(text: &mut String, after: &Node, header: String, table: &Json) {
    let entries = table.as_object().into_iter().flatten().map(|(key, value)| entry(&[key.into()], value));
    let lines: Vec<_> = [String::new(), header].into_iter().chain(entries).collect();
    list::add_lines(text, end_of(after), &lines);
}

/// How a value is written.
#[derive(PartialEq)]
enum Form {
    /// Whole, after an `=` or in an array.
    Inline,
    /// As the lines under a header, or at the top of the file.
    Section,
    /// Only as part of longer dotted keys or headers.
    Implied,
}

fn form(text: &str, node: &Node) -> Form {
    match node.get_ref() {
        DeValue::Table(_) => match text[node.span()].chars().next() {
            Some('{') => Form::Inline,
            Some('[') | None => Form::Section,
            _ => Form::Implied,
        },
        DeValue::Array(items) if items.iter().any(|item| form(text, item) == Form::Section) => Form::Section,
        _ => Form::Inline,
    }
}

fn child<'a, 'i>(node: &'a Node<'i>, key: &Key) -> Option<&'a Node<'i>> {
    match (node.get_ref(), key) {
        (DeValue::Table(table), Key::Name(name)) => table.get(name.as_str()),
        (DeValue::Array(items), Key::Index(index)) => items.get(*index),
        _ => None,
    }
}

fn children<'a, 'i>(node: &'a Node<'i>) -> Vec<&'a Node<'i>> {
    match node.get_ref() {
        DeValue::Table(table) => table.values().collect(),
        DeValue::Array(items) => items.iter().collect(),
        _ => Vec::new(),
    }
}

/// Where each value that is written directly in a table or array ends, including those with dotted keys.
fn value_ends(text: &str, node: &Node) -> Vec<usize> {
    let ends = children(node).into_iter().flat_map(|child| match form(text, child) {
        Form::Inline => vec![child.span().end],
        Form::Implied => value_ends(text, child),
        Form::Section => Vec::new(),
    });
    ends.collect()
}

/// Where the last thing in a value ends.
fn end_of(node: &Node) -> usize {
    children(node).into_iter().map(end_of).fold(node.span().end, usize::max)
}

fn entry(keys: &[Key], value: &Json) -> String {
    format!("{} = {}", dotted(keys), write(value))
}

fn name(key: &Key) -> Option<&str> {
    match key {
        Key::Name(name) => Some(name),
        Key::Index(_) => None,
    }
}

fn dotted(keys: &[Key]) -> String {
    let is_bare =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    let spell = |name: &str| if is_bare(name) { name.to_owned() } else { write(&name.into()) };
    keys.iter().filter_map(name).map(spell).collect::<Vec<_>>().join(".")
}

fn write(value: &Json) -> String {
    match value {
        Json::Array(items) => format!("[{}]", items.iter().map(write).collect::<Vec<_>>().join(", ")),
        Json::Object(table) if !table.is_empty() => {
            let entries: Vec<_> = table.iter().map(|(key, value)| entry(&[key.into()], value)).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        // JSON's spelling of the rest is TOML's too, but that TOML escapes one more character.
        _ => value.to_string().replace('\u{7f}', "\\u007f"),
    }
}
