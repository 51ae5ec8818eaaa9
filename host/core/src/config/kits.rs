//! The `[kits]` table.

use crate::base::{At, Result, check_count, ensure, json};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

const MAX_FOLDERS: usize = 256;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct KitsDef {
    /// Where kits are, relative to this file. The default is `kits`.
    #[schemars(length(max = MAX_FOLDERS))]
    pub folders: Option<Vec<String>>,
    /// More kit folders, from which only sandboxed kits load.
    #[schemars(length(max = MAX_FOLDERS))]
    pub untrusted: Vec<String>,
    /// Unload a kit's retired builds.
    pub unload: bool,
    /// Run every kit, or those named, in a process of its own.
    pub isolate: Isolate,
    /// The most seconds that a step waits for isolated and sandboxed kits.
    #[schemars(range(min = 0.001, max = 3600))]
    pub deadline: f64,
}

impl Default for KitsDef {
    fn default() -> Self {
        Self {
            folders: None,
            untrusted: Vec::new(),
            unload: false,
            isolate: Isolate::default(),
            deadline: 0.5,
        }
    }
}

impl KitsDef {
    pub(super) fn check(&self) -> Result<()> {
        check_count(self.folders.as_ref().map_or(0, Vec::len), MAX_FOLDERS, "a config", "kit folders")
            .at("folders")?;
        check_count(self.untrusted.len(), MAX_FOLDERS, "a config", "untrusted kit folders")
            .at("untrusted")?;
        let seconds = self.deadline;
        ensure!(
            (0.001..=3600.0).contains(&seconds),
            OutOfRange,
            "{seconds} is out of range: it must be from 0.001 to 3600 seconds"
        )
        .at("deadline")
    }
}

/// Which kits run in processes of their own.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
#[schemars(untagged, extend("default" = false))]
pub enum Isolate {
    #[schemars(with = "bool")]
    All,
    Named(Vec<String>),
}

impl Default for Isolate {
    fn default() -> Self {
        Self::Named(Vec::new())
    }
}

impl Isolate {
    pub fn covers(&self, kit: &str) -> bool {
        match self {
            Self::All => true,
            Self::Named(names) => names.iter().any(|name| name == kit),
        }
    }
}

impl<'a> Deserialize<'a> for Isolate {
    fn deserialize<D: Deserializer<'a>>(reader: D) -> Result<Self, D::Error> {
        match Value::deserialize(reader)? {
            Value::Bool(true) => Ok(Self::All),
            Value::Bool(false) => Ok(Self::default()),
            names @ Value::Array(_) => json::read(&names).map(Self::Named),
            other => Err(json::mismatch("true, false or a list of kits' names", &other)),
        }
        .map_err(de::Error::custom)
    }
}
