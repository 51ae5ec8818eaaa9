//! The repository's own files: those that are generated, and the code in its docs.

use crate::repository;
use std::fs;

/// Fails unless a generated file holds these contents. With `CAMKIT_UPDATE` set, it writes the file.
#[track_caller]
pub fn assert_current(file: &str, contents: impl AsRef<[u8]>) {
    let path = repository().join(file);
    if std::env::var_os("CAMKIT_UPDATE").is_some() {
        fs::write(&path, &contents).unwrap();
    }
    let is_current = fs::read(&path).unwrap() == contents.as_ref();
    assert!(is_current, "{file} is stale; run this test with CAMKIT_UPDATE=1 to write it");
}

/// The first block of code in a language, after some text in a Markdown page.
#[track_caller]
pub fn code_after(page: &str, text: &str, language: &str) -> String {
    let markdown = fs::read_to_string(repository().join(page)).unwrap();
    let find = || markdown.split_once(text)?.1.split_once(&format!("```{language}\n"))?.1.split_once("```");
    find().expect("the page has that text, and then that code").0.to_owned()
}

/// Every block of code in a language in a Markdown page.
pub fn samples_in(page: &str, language: &str) -> Vec<String> {
    let markdown = fs::read_to_string(repository().join(page)).unwrap();
    let opening = format!("```{language}\n");
    markdown.split(&opening).skip(1).map(|rest| rest.split_once("```").unwrap().0.to_owned()).collect()
}
