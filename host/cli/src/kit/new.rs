//! `camkit kit new`.

use crate::files::write_new;
use crate::print::say;
use anyhow::{Context, Result, ensure};
use camkit::CameraType;
use camkit_api::sources;
use clap::{Args, ValueEnum};
use std::path::PathBuf;

#[derive(Args)]
pub struct New {
    /// The folder to write it in. The kit and its camera take that folder's name
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language to write it in
    #[arg(long, value_enum, default_value = "rust")]
    lang: Language,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    Rust,
    C,
}

impl New {
    pub fn run(self) -> Result<()> {
        let name = self.kit_name()?;
        let fill = |path: &str, template: &str| {
            let text = template.replace("CAMKIT_VERSION", env!("CARGO_PKG_VERSION"));
            (PathBuf::from(path), text.replace("KIT_NAME", &name))
        };
        let mut files = vec![fill("camkit.toml", include_str!("templates/camkit.toml"))];
        match self.lang {
            Language::C => files.extend([
                fill("kit.c", include_str!("templates/kit.c")),
                fill("camkit.h", sources::C_HEADER),
                fill("Makefile", include_str!("templates/Makefile")),
                fill(".gitignore", "/build\n"),
            ]),
            // No registry has camkit-api, so each kit gets its own copy.
            Language::Rust => {
                files.extend([
                    fill("Cargo.toml", include_str!("templates/kit.toml")),
                    fill("src/lib.rs", include_str!("templates/lib.rs.txt")),
                    fill("camkit-api/Cargo.toml", include_str!("templates/api.toml")),
                    fill("camkit-api/derive/Cargo.toml", include_str!("templates/derive.toml")),
                    fill(".gitignore", "/target\n"),
                ]);
                files.extend(
                    sources::rust()
                        .into_iter()
                        .map(|(path, text)| (PathBuf::from("camkit-api").join(path), text.to_owned())),
                );
            }
        }
        write_new(&self.folder, &files, &[])?;
        say!("Wrote the kit `{name}` in {}. Play it from there with:", self.folder.display())?;
        Ok(say!("  camkit play camkit.toml --build .")?)
    }

    /// The folder's name, made fit for a crate, a C string and a TOML key.
    fn kit_name(&self) -> Result<String> {
        let folder = std::path::absolute(&self.folder)?;
        let words = folder.file_name().context("name a folder for the kit")?.to_string_lossy().to_lowercase();
        let words: Vec<_> = words
            .trim_start_matches("camkit-")
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let name = words.join("_");
        ensure!(
            !name.is_empty(),
            "the kit is named for its folder, so give that a letter or a digit from a to z or 0 to 9"
        );
        let taken = ["api", "camkit", "game"].contains(&name.as_str())
            || CameraType::ALL.iter().any(|built_in| built_in.name() == name);
        ensure!(!taken, "camkit itself uses the name `{name}`; choose another for the folder");
        Ok(name)
    }
}
