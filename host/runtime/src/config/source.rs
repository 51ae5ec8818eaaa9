//! One config file: its TOML as a JSON tree, and the way back from an error to its line.

use super::nesting::{MAX_NESTING, find_too_deep};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use camkit_core::{Error, Key, excerpt, one_line};
use serde_json::Value;
use std::ops::Range;
use toml::de::{DeTable, DeValue};

pub struct Source {
    /// What to call it in a message.
    name: String,
    text: String,
}

impl Source {
    pub fn new(name: String, text: &str) -> Self {
        // A byte-order mark would count as a column.
        Self { name, text: text.strip_prefix('\u{feff}').unwrap_or(text).to_owned() }
    }

    /// Whether it was read from this text.
    pub fn holds(&self, text: &str) -> bool {
        Self::new(String::new(), text).text == self.text
    }

    pub fn parse(&self) -> Result<Value, String> {
        if let Some(span) = find_too_deep(&self.text) {
            let cause = format!("tables and lists are limited to {MAX_NESTING} deep");
            return Err(self.render(&cause, span));
        }
        let table = DeTable::parse(&self.text).map_err(|error| self.explain_syntax(&error))?;
        to_json(&DeValue::Table(table.into_inner())).map_err(|error| self.explain(&error))
    }

    fn explain_syntax(&self, error: &toml::de::Error) -> String {
        let (cause, span) = (error.message(), error.span().unwrap_or(0..0));
        let marked = self.text.get(span.clone()).unwrap_or_default();
        let cause = match marked.chars().find(|letter| letter.is_whitespace() && !letter.is_ascii()) {
            Some(space) => {
                format!("{cause}. U+{:04X} only looks like a space: type a plain one", u32::from(space))
            }
            None if cause == "duplicate key" => format!("`{}` is defined twice", excerpt(marked)),
            None => cause.to_owned(),
        };
        self.render(&cause, span)
    }

    /// The file and line of a key, if it is in this file.
    pub fn place_of(&self, path: &[Key]) -> Option<String> {
        let (depth, span) = self.locate(path);
        let line = self.text.get(..span.start)?.split('\n').count();
        (depth == path.len()).then(|| format!("{}:{line}", self.name))
    }

    /// An error in this file, with the line that it concerns.
    pub fn explain(&self, error: &Error) -> String {
        self.render(&error.to_string(), self.locate(error.path()).1)
    }

    /// How many of the keys this file has, and where the last of those stands.
    pub fn locate(&self, path: &[Key]) -> (usize, Range<usize>) {
        let Ok(table) = DeTable::parse(&self.text) else { return (0, 0..0) };
        let (root, mut span) = (DeValue::Table(table.into_inner()), 0..0);
        let mut value = &root;
        for (depth, key) in path.iter().enumerate() {
            let found = match (value, key) {
                (DeValue::Table(table), Key::Name(name)) => {
                    table.get_key_value(name.as_str()).map(|(key, value)| (key.span(), value))
                }
                (DeValue::Array(items), Key::Index(index)) => {
                    items.get(*index).map(|item| (item.span(), item))
                }
                _ => None,
            };
            let Some((key, next)) = found else { return (depth, span) };
            // Mark the value too, where it follows its key on the same line.
            let whole = key.start..next.span().end;
            span = if self.text.get(whole.clone()).is_some_and(|text| !text.contains('\n')) {
                whole
            } else {
                key
            };
            value = next.get_ref();
        }
        (path.len(), span)
    }

    pub fn render(&self, cause: &str, span: Range<usize>) -> String {
        let span = self.text.floor_char_boundary(span.start)..self.text.ceil_char_boundary(span.end);
        let snippet =
            Snippet::source(&self.text).path(&self.name).annotation(AnnotationKind::Primary.span(span));
        Renderer::plain()
            .render(&[Level::ERROR.no_name().primary_title(one_line(cause).to_string()).element(snippet)])
    }
}

fn to_json(value: &DeValue) -> Result<Value, Error> {
    Ok(match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Boolean(flag) => (*flag).into(),
        DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix())
            .map_err(|_| Error::new("this number is out of range"))?
            .into(),
        DeValue::Float(float) => {
            let finite = float.as_str().parse::<f64>().ok().filter(|number| number.is_finite());
            finite
                .ok_or_else(|| Error::new(format!("{} is not a finite number", excerpt(float.as_str()))))?
                .into()
        }
        DeValue::Datetime(_) => return Err(Error::new("no key takes a date; put text in quotes")),
        DeValue::Array(items) => items
            .iter()
            .enumerate()
            .map(|(index, item)| to_json(item.get_ref()).map_err(|error| error.at(index)))
            .collect::<Result<_, _>>()?,
        DeValue::Table(table) => table
            .iter()
            .map(|(key, value)| (key.get_ref().as_ref(), value.get_ref()))
            .map(|(key, value)| Ok((key, to_json(value).map_err(|error| error.at(key))?)))
            .collect::<Result<_, Error>>()?,
    })
}
