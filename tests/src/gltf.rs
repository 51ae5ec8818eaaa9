//! Writes glTF files. The benchmarks use it too.

use camkit::serde_json::{Value, json};

/// A file with one scene and one buffer.
pub struct Gltf {
    /// Its document.
    pub json: Value,
    /// Its buffer.
    pub bytes: Vec<u8>,
}

impl Default for Gltf {
    fn default() -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [] }],
            "nodes": [], "meshes": [], "accessors": [], "bufferViews": [],
        });
        Self { json, bytes: Vec::new() }
    }
}

fn push(list: &mut Value, item: Value) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

impl Gltf {
    /// Adds a buffer view, and returns its index, as each of these does.
    pub fn view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        let view = json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start });
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        push(&mut self.json["bufferViews"], view)
    }

    /// Adds an accessor.
    pub fn accessor(&mut self, accessor: Value) -> usize {
        push(&mut self.json["accessors"], accessor)
    }

    /// Adds an accessor of vectors.
    pub fn vectors<const N: usize>(&mut self, vectors: &[[f32; N]]) -> usize {
        let view = self.view(vectors.as_flattened().iter().flat_map(|part| part.to_le_bytes()));
        let ends = |pick: fn(f32, f32) -> f32| {
            Vec::from_iter((0..N).map(|axis| vectors.iter().map(|vector| vector[axis]).reduce(pick)))
        };
        self.accessor(json!({
            "bufferView": view, "componentType": 5126, "count": vectors.len(), "type": format!("VEC{N}"),
            "min": ends(f32::min), "max": ends(f32::max),
        }))
    }

    /// Adds a mesh of one primitive. With no `indices`, it takes the corners in order.
    pub fn mesh(&mut self, corners: &[[f32; 3]], indices: &[u32]) -> usize {
        let mut primitive = json!({ "attributes": { "POSITION": self.vectors(corners) } });
        if !indices.is_empty() {
            let view = self.view(indices.iter().flat_map(|index| index.to_le_bytes()));
            let accessor = json!({ "bufferView": view, "componentType": 5125, "count": indices.len(), "type": "SCALAR" });
            primitive["indices"] = self.accessor(accessor).into();
        }
        push(&mut self.json["meshes"], json!({ "primitives": [primitive] }))
    }

    /// Adds the mesh of a prism that is 1 high about its middle, whose top is `taper` times as wide as its base.
    /// Its outline is in x and z, anticlockwise from above.
    pub fn prism(&mut self, outline: &[[f32; 2]], taper: f32) -> usize {
        let corners =
            Vec::from_iter(outline.iter().flat_map(|&[x, z]| [[x, -0.5, z], [x * taper, 0.5, z * taper]]));
        let count = corners.len() as u32;
        let sides = (0..count).step_by(2).flat_map(|low| [0, 2, 3, 0, 3, 1].map(|next| (low + next) % count));
        let caps = (2..count - 2).step_by(2).flat_map(|low| [0, low + 2, low, 1, low + 1, low + 3]);
        self.mesh(&corners, &Vec::from_iter(sides.chain(caps)))
    }

    /// Adds the mesh of a cube of side 1.
    pub fn cube(&mut self) -> usize {
        self.prism(&[[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]], 1.0)
    }

    /// Adds a node that has yet to be given a parent.
    pub fn child(&mut self, node: Value) -> usize {
        push(&mut self.json["nodes"], node)
    }

    /// Adds a node to the scene.
    pub fn node(&mut self, node: Value) -> usize {
        let node = self.child(node);
        push(&mut self.json["scenes"][0]["nodes"], node.into());
        node
    }

    /// As a `.gltf`, whose buffer is at that URI.
    pub fn text(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "uri": uri, "byteLength": self.bytes.len() }]);
        json.to_string()
    }

    /// As a `.glb`.
    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let size = |bytes: usize| (bytes as u32).to_le_bytes();
        let whole = size(28 + text.len() + self.bytes.len());
        [
            &b"glTF"[..],
            &size(2),
            &whole,
            &size(text.len()),
            b"JSON",
            &text,
            &size(self.bytes.len()),
            b"BIN\0",
            &self.bytes,
        ]
        .concat()
    }
}
