//! One config file: its TOML as a JSON tree, and the way back from an error to its line.

use crate::survey::Survey;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use camkit_core::json::Table;
use camkit_core::{Error, Key, check_memory, excerpt, one_line};
use serde_json::Value;
use std::ops::Range;
use toml::de::{DeTable, DeValue};

/// The most bytes that a message quotes, from the start of the place that it concerns.
const MAX_QUOTED: usize = 4000;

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

    /// Checks it against the limits, as the file that comes after `earlier` values.
    pub fn survey(&self, earlier: usize) -> Result<Survey, String> {
        Survey::of_toml(&self.text, earlier).map_err(|(cause, span)| self.render(&cause, span))
    }

    pub fn parse(&self) -> Result<Value, String> {
        self.parse_surveyed(self.survey(0)?)
    }

    pub fn parse_surveyed(&self, survey: Survey) -> Result<Value, String> {
        to_json(self.tree(survey)?).map_err(|error| self.explain(&error))
    }

    fn tree(&self, Survey { tree_bytes, parser_bytes, .. }: Survey) -> Result<DeValue<'_>, String> {
        // The parser is done before the second tree is made, which is smaller and frees the first as it grows.
        let bytes = tree_bytes + parser_bytes.max(tree_bytes / 3 * 2);
        check_memory(bytes, &format!("reading {}", self.name)).map_err(|error| error.to_string())?;
        let table = DeTable::parse(&self.text).map_err(|error| self.explain_syntax(&error))?;
        Ok(DeValue::Table(table.into_inner()))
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
        let Ok(root) = self.survey(0).and_then(|survey| self.tree(survey)) else { return (0, 0..0) };
        let (mut value, mut span) = (&root, 0..0);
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
        // The renderer takes memory for every line and letter that it is given, so it gets just those near the place.
        let floor = |place: usize| self.text.floor_char_boundary(place);
        let (start, limit) = (floor(span.start), floor(span.start + MAX_QUOTED));
        let end = self.text.ceil_char_boundary(span.end).min(limit);
        // A place at the very end of the file is shown on the line before it.
        let first = self.text[..floor(start.saturating_sub(1))].rfind('\n').map_or(0, |newline| newline + 1);
        let snippet = Snippet::source(&self.text[first..limit])
            .line_start(self.text[..first].split('\n').count())
            .path(&self.name)
            .annotation(AnnotationKind::Primary.span(start - first..end - first));
        Renderer::plain()
            .render(&[Level::ERROR.no_name().primary_title(one_line(cause).to_string()).element(snippet)])
    }
}

/// Each part of the tree is freed as soon as it has been turned.
fn to_json(value: DeValue) -> Result<Value, Error> {
    Ok(match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Boolean(flag) => flag.into(),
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
        DeValue::Array(items) => {
            let mut list = Vec::with_capacity(items.len());
            for (index, item) in items.into_iter().enumerate() {
                list.push(to_json(item.into_inner()).map_err(|error| error.at(index))?);
            }
            list.into()
        }
        DeValue::Table(entries) => {
            let mut table = Table::with_capacity(entries.len());
            for (key, value) in entries {
                let key = key.into_inner().into_owned();
                let value = to_json(value.into_inner()).map_err(|error| error.at(&key))?;
                table.insert(key, value);
            }
            table.into()
        }
    })
}
