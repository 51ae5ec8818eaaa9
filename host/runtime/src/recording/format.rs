//! What the lines of a recording hold.

use super::Casts;
use super::fingerprint::Fingerprint;
use crate::reload::Found;
use camkit_api::Manifest;
use camkit_core::Event;
use camkit_core::config::{Config, Mesh};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::io::{self, BufRead, Read};
use std::sync::Arc;

pub const FORMAT: u64 = 1;
pub const MAX_LINE_BYTES: u64 = 64 << 20;
const MAX_HEADER_BYTES: u64 = 4096;

// The methods that are no calls of the protocol.
pub const LOAD: &str = "load";
pub const ANNOUNCE: &str = "announce";
pub const STEP: &str = "step";

/// The first line.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub camkit_recording: u64,
    /// The version that wrote it.
    #[serde(default)]
    pub camkit: String,
}

impl Header {
    pub fn ours() -> Self {
        Self { camkit_recording: FORMAT, camkit: env!("CARGO_PKG_VERSION").to_owned() }
    }

    /// Reads a file's first line, which is no header unless the file is a recording.
    pub fn read(file: &mut impl BufRead) -> io::Result<Option<Self>> {
        let mut line = Vec::new();
        file.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)?;
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        // Serde would take a list of the right shape for a struct too.
        Ok(serde_json::from_slice(line).ok().filter(|_| line.trim_ascii_start().starts_with(b"{")))
    }
}

/// Every other line.
#[derive(Serialize, Deserialize)]
pub struct Entry<P = Value> {
    pub method: String,
    pub params: P,
}

/// A config and kits that took effect together.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Load {
    /// With its includes merged in.
    pub config: Option<Value>,
    pub kits: Vec<RecordedKit>,
    pub removed_kits: Vec<String>,
    pub meshes: Vec<RecordedMesh>,
}

/// The file that a collider's triangles came from.
#[derive(Serialize, Deserialize)]
pub struct RecordedMesh {
    pub collider: String,
    pub file: String,
    pub hash: String,
    pub seal: Option<String>,
}

impl RecordedMesh {
    pub fn all_in(config: &Config) -> Vec<Self> {
        let meshes =
            config.world.colliders.iter().filter_map(|(name, def)| Some((name, def.triangles.as_ref()?)));
        let record = |(name, mesh): (&String, &Arc<Mesh>)| Self {
            collider: name.clone(),
            file: mesh.file.clone(),
            hash: mesh.hash.clone(),
            seal: None,
        };
        meshes.map(record).collect()
    }

    /// What its seal is of. Leave to read a file is no leave to run it.
    pub fn sealed_text(&self) -> String {
        format!("mesh\0{}", self.file)
    }
}

/// A build of a kit. One that the game linked in has no file or hash.
#[derive(Serialize, Deserialize)]
pub struct RecordedKit {
    pub name: String,
    pub version: String,
    pub file: Option<String>,
    pub hash: Option<String>,
    pub seal: Option<String>,
}

impl RecordedKit {
    /// A kit that was loaded `from` a file, or else linked in.
    pub fn new(Manifest { name, version, .. }: &Manifest, from: Option<&Found>) -> Self {
        let file = from.map(|from| from.path.to_string_lossy().into_owned());
        let hash = from.and_then(|from| from.hash).map(|hash| hash.to_string());
        Self { name: name.clone(), version: version.clone(), file, hash, seal: None }
    }
}

/// An event that came from the files, which a replay does not read.
#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Announcement {
    ConfigReloaded,
    ReloadFailed { message: String },
    KitRejected { kit: String, message: String },
    Warning { message: String },
}

impl From<Announcement> for Event {
    fn from(announcement: Announcement) -> Self {
        match announcement {
            Announcement::ConfigReloaded => Self::ConfigReloaded,
            Announcement::ReloadFailed { message } => Self::reload_failed(message),
            Announcement::KitRejected { kit, message } => Self::kit_rejected(kit, message),
            Announcement::Warning { message } => Self::warning(message),
        }
    }
}

/// The steps that led to one of the game's frames.
#[derive(Default, Serialize, Deserialize)]
pub struct Steps {
    pub dt: f64,
    /// Present if it was not `dt`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub real_dt: Option<f64>,
    pub count: u32,
    /// Present if the game lent its physics.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub casts: Option<Casts>,
    /// Of the last frame.
    #[serde(flatten)]
    pub fingerprint: Fingerprint,
}
