//! The page and the JSON on disk.

use anyhow::{Context, Result, ensure};
use camkit::in_lines;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Both files have this within their first bytes.
pub const MARK: &str = "camkit-audit";
const FIRST_BYTES: u64 = 128;

pub fn parse_page(text: &str) -> Result<PathBuf> {
    let is_page = Path::new(text).extension().is_some_and(|end| end.eq_ignore_ascii_case("html"));
    ensure!(is_page, "the page's name must end in .html");
    Ok(text.into())
}

pub struct Files {
    pub page: PathBuf,
    pub json: PathBuf,
}

impl Files {
    /// Finds out before a long run whether anything is in the way. Only an earlier report is ever replaced.
    pub fn prepare(page: &Path) -> Result<Self> {
        let files = Self { page: page.to_owned(), json: page.with_extension("json") };
        for path in [&files.page, &files.json].into_iter().filter(|path| path.exists()) {
            ensure!(
                path.is_file()
                    && is_report(path).with_context(|| format!("cannot read {}", path.display()))?,
                "{} exists and is not an audit's report: choose another `--out`",
                path.display()
            );
        }
        let folder = page.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        Ok(files)
    }

    pub fn write(&self, page: &str, json: &str) -> Result<()> {
        let [page, json] = [page, json].map(|text| in_lines(text).to_string());
        crate::files::write(&[(&self.page, page.as_bytes()), (&self.json, json.as_bytes())])
    }
}

/// An empty file counts, as it has nothing to lose.
fn is_report(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(FIRST_BYTES).read_to_end(&mut start)?;
    Ok(start.is_empty() || String::from_utf8_lossy(&start).contains(&format!("\"{MARK}\"")))
}
