//! The parts of a glTF file that give its shape. Materials, textures and animations are passed over unread.
//!
//! The `gltf` crate's own checks would refuse a file for its textures, and its readers panic on a bad index. So only
//! its types are used here, and each index is checked as it is followed.

use crate::survey::{MAX_VALUES, Survey};
use camkit_core::{check_memory, excerpt};
use gltf::json::{self, Index};
use serde::Deserialize;
use std::borrow::Cow;

pub const INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// How the names begin of the extensions that a node or a primitive may have, and that leave its shape as it is.
const HARMLESS: [&str; 5] = ["KHR_audio", "KHR_materials_", "KHR_lights_", "EXT_lights_", "KHR_node_"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Document {
    asset: json::Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
    pub scene: Option<Index<Roots>>,
    #[serde(default)]
    pub scenes: Vec<Roots>,
    #[serde(default)]
    pub nodes: Vec<json::Node>,
    #[serde(default)]
    pub meshes: Vec<json::Mesh>,
    #[serde(default)]
    pub accessors: Vec<json::Accessor>,
    #[serde(default)]
    pub buffer_views: Vec<json::buffer::View>,
    #[serde(default)]
    pub buffers: Vec<json::Buffer>,
}

/// A scene. Blender writes an empty one with no `nodes`, which the `gltf` crate's type refuses.
#[derive(Deserialize)]
pub struct Roots {
    #[serde(default)]
    pub nodes: Vec<Index<json::Node>>,
}

/// What an index leads to.
pub fn find<'a, T>(items: &'a [T], index: Index<T>, what: &str) -> Result<&'a T, String> {
    items.get(index.value()).ok_or_else(|| format!("it refers to {what} {index}, which it does not have"))
}

/// The buffer within a `.glb`.
type Chunk<'a> = Cow<'a, [u8]>;

impl Document {
    /// Also returns a `.glb`'s binary chunk.
    pub fn parse(file: &[u8]) -> Result<(Self, Option<Chunk<'_>>), String> {
        let (text, chunk) = if file.starts_with(b"glTF") {
            // The crate takes the header's 12 bytes from the length that it states, unchecked.
            let is_too_short = matches!(file.get(8..12), Some([..12, 0, 0, 0]));
            let parts =
                (!is_too_short).then(|| gltf::Glb::from_slice(file).map_err(|error| error.to_string()));
            let parts = parts.unwrap_or_else(|| Err("its length is wrong".to_owned()));
            let gltf::Glb { json, bin, .. } =
                parts.map_err(|cause| format!("it is cut short or damaged ({cause})"))?;
            (json, bin)
        } else {
            (file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).into(), None)
        };
        let survey = Survey::of_json(&text);
        if survey.values > MAX_VALUES {
            return Err(format!("a level is limited to {MAX_VALUES} keys and items of lists"));
        }
        check_memory(survey.tree_bytes, "reading it").map_err(|error| error.to_string())?;
        // Some exporters pad the text with zeros, where they should with spaces.
        let end = text.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1);
        let document: Self = serde_json::from_slice(&text[..end])
            .map_err(|error| format!("it is not glTF 2.0, or is damaged ({error})"))?;
        if !document.asset.version.starts_with("2.") {
            return Err(format!("it is glTF {}, and camkit reads 2.0", excerpt(&document.asset.version)));
        }
        document.check_extensions()?;
        Ok((document, chunk))
    }

    /// An extension matters only if the file cannot do without it, and uses it for its geometry.
    fn check_extensions(&self) -> Result<(), String> {
        let nodes = self.nodes.iter().flat_map(|node| &node.extensions).map(|all| &all.others);
        let primitives = self.meshes.iter().flat_map(|mesh| &mesh.primitives);
        let primitives = primitives.flat_map(|primitive| &primitive.extensions).map(|all| &all.others);
        let accessors =
            self.accessors.iter().flat_map(|accessor| &accessor.extensions).map(|all| &all.others);
        let views = self.buffer_views.iter().flat_map(|view| &view.extensions).map(|all| &all.others);
        let used = nodes.chain(primitives).chain(accessors).chain(views).flat_map(|table| table.keys());
        let is_known =
            |name: &str| name == INSTANCING || HARMLESS.iter().any(|start| name.starts_with(start));
        let lacking = std::collections::HashSet::<_>::from_iter(used.filter(|name| !is_known(name)));
        match self.extensions_required.iter().find(|name| lacking.contains(name)) {
            Some(name) => Err(format!(
                "its geometry needs `{}`, which camkit lacks; export it again with no compression",
                excerpt(name)
            )),
            None => Ok(()),
        }
    }
}
