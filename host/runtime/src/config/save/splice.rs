//! Changes one value in TOML text, and touches no other byte.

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

    match child(parent, key).map(Spanned::span) {
        Some(old) if !value.is_null() => text.replace_range(old, &write(value)),
        // A table that only this dotted key implies would go with it.
        Some(old) if depth < parents.len() && siblings == [old.end] => {
            text.replace_range(list.item(old.end)?, &entry(&parents[depth..], &Json::Object(<_>::default())))
        }
        Some(old) => list::remove(text, &list, old.end)?,
        // Only headers imply the parent, so no line can add to it.
        None if depth < parents.len() && siblings.is_empty() => {
            let (header, entries) = match value.as_object() {
                Some(table) => (path, table.iter().map(|(key, value)| entry(&[key.into()], value)).collect()),
                None => (parents, vec![entry(&path[parents.len()..], value)]),
            };
            let lines = [vec![String::new(), format!("[{}]", dotted(header))], entries].concat();
            list::add_lines(text, end_of(parent), &lines);
        }
        None => {
            let item = if let Key::Index(_) = key { write(value) } else { entry(&path[depth..], value) };
            list::add(text, &list, siblings.into_iter().max(), &item)?
        }
    }
    Some(())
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

fn dotted(keys: &[Key]) -> String {
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
    let names = keys.iter().filter_map(|key| match key {
        Key::Name(name) if !name.is_empty() && name.chars().all(is_bare) => Some(name.to_string()),
        Key::Name(name) => Some(write(&name.as_str().into())),
        Key::Index(_) => None,
    });
    names.collect::<Vec<_>>().join(".")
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
