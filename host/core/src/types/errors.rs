//! Finds many of a config's errors in one go. Each check stops at its first, so this takes out what that one is about,
//! and checks again.

use super::catalog::Catalog;
use crate::base::{Error, ErrorKind, Key, Result, json};
use crate::config::{Config, extends};
use serde_json::Value;

/// The most times that it checks, and the most keys and items that it checks in all.
const MAX_ROUNDS: usize = 200;
const MAX_WORK: usize = 2_000_000;

#[derive(Default)]
struct Search {
    rounds: usize,
    /// What has been taken out, in order, by the keys that led there at the time.
    removed: Vec<Vec<Key>>,
    found: Vec<Error>,
}

impl Config {
    /// The errors of a config whose includes are merged. One that only follows from another is left out.
    pub fn errors(document: &Value, catalog: &Catalog) -> Vec<Error> {
        let mut search =
            Search { rounds: (MAX_WORK / json::size_of(document)).clamp(2, MAX_ROUNDS), ..Search::default() };
        let resolve = |document: &Value| Ok(extends::resolve(document)?.into_owned());
        if let Some(resolved) = search.prune_until(document.clone(), resolve) {
            search.prune_until(resolved, |resolved| Self::read_resolved(resolved)?.fit(catalog));
        }
        // Many cameras may have one mistake from a preset.
        let mut told = Vec::new();
        search.found.retain(|error| {
            let mistake = (extends::origin(document, error.path()).path, error.cause().to_owned());
            !told.contains(&mistake) && (told.push(mistake), true).1
        });
        search.found
    }
}

impl Search {
    fn prune_until<T>(&mut self, mut document: Value, check: impl Fn(&Value) -> Result<T>) -> Option<T> {
        loop {
            self.rounds = self.rounds.checked_sub(1)?;
            let error = match check(&document) {
                Ok(passed) => return Some(passed),
                Err(error) => error,
            };
            let mut path = error.path()[..json::depth_of(&document, error.path())].to_vec();
            // Nothing can be said of the rest of a table whose type or preset is unknown.
            let is_about = |key: &str| {
                path.last() == Some(&key.into()) || error.cause().contains(&format!("Did you mean `{key}`"))
            };
            let is_of_whole = is_about("type") || is_about("extends");
            if !self.follows_from_another(&error) {
                let place = self.as_written(error.path(), self.removed.len());
                self.found.push(error.moved_to(place));
            }
            path.pop_if(|_| is_of_whole);
            remove(&mut document, &path)?;
            self.removed.push(path);
        }
    }

    /// Whether it is about a table or a list that has lost a part, or about a name that has gone.
    fn follows_from_another(&self, error: &Error) -> bool {
        let place = self.as_written(error.path(), self.removed.len());
        self.removed.iter().enumerate().any(|(earlier, path)| {
            let is_named = |name: &String| error.cause().split('`').nth(1) == Some(name);
            let is_missed = error.kind() == ErrorKind::NotFound && !path.contains(&"props".into());
            self.as_written(path, earlier).starts_with(&place)
                || matches!(&path[..], [_, .., Key::Name(name)] if is_missed && is_named(name))
        })
    }

    /// A path as it was before the first so many removals, each of which may have moved the items of a list.
    fn as_written(&self, path: &[Key], removals: usize) -> Vec<Key> {
        let mut path = path.to_vec();
        for removed in self.removed[..removals].iter().rev() {
            if let Some((Key::Index(gone), list)) = removed.split_last()
                && path.starts_with(list)
                && let Some(Key::Index(index)) = path.get_mut(list.len())
            {
                *index += usize::from(*index >= *gone);
            }
        }
        path
    }
}

fn remove(document: &mut Value, path: &[Key]) -> Option<Value> {
    match (path, document) {
        ([Key::Name(name)], Value::Object(table)) => table.shift_remove(name),
        ([Key::Index(index)], Value::Array(items)) => Some(items.remove(*index)),
        ([Key::Name(name), rest @ ..], value) => remove(value.get_mut(name)?, rest),
        ([Key::Index(index), rest @ ..], value) => remove(value.get_mut(index)?, rest),
        ([], _) => None,
    }
}
