//! This crate's own source, which `camkit kit new` copies into a new kit.

use include_dir::{Dir, include_dir};
use std::path::{Path, PathBuf};

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

/// `camkit.h`.
pub const C_HEADER: &str = include_str!("../include/camkit.h");

/// What is linked into a C kit that is built for the sandbox.
pub const C_SERVER: &str = include_str!("../include/sandbox.c");

/// Each Rust file of this crate and of its derive, by its path from this crate's root.
pub fn rust() -> Vec<(PathBuf, &'static str)> {
    let mut files = vec![
        (PathBuf::from("build.rs"), include_str!("../build.rs")),
        (PathBuf::from("derive/src/lib.rs"), camkit_api_derive::own_source!()),
    ];
    let mut folders = vec![&SOURCE];
    while let Some(folder) = folders.pop() {
        let rust = folder.files().filter(|file| file.path().extension() == Some("rs".as_ref()));
        files.extend(
            rust.filter_map(|file| Some((Path::new("src").join(file.path()), file.contents_utf8()?))),
        );
        folders.extend(folder.dirs());
    }
    files
}
