//! From a `.glb` or `.gltf` file, and its buffers, to a mesh.

use super::document::Document;
use super::scene::Scene;
use super::sources::Sources;
use crate::files::Files;
use crate::unread::Unread;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use camkit_core::check_memory;
use camkit_core::config::Mesh;
use percent_encoding::percent_decode_str;
use std::borrow::Cow;
use std::path::Path;

/// The share of a load that is done when the files have been read, and when their triangles have been laid out.
const READ: f64 = 0.05;
const LAID_OUT: f64 = 0.2;
const MAX_BUFFERS: usize = 4096;

pub fn read(path: &Path, sources: &mut Sources, store: &Files, report: &dyn Fn(f64)) -> Result<Mesh, Unread> {
    let file = sources.read(path, store)?;
    read_file(&file, sources, store, report).map_err(|cause| cause.about(&store.name_of(path)))
}

fn read_file(
    file: &[u8],
    sources: &mut Sources,
    store: &Files,
    report: &dyn Fn(f64),
) -> Result<Mesh, Unread> {
    let (document, mut chunk) = Document::parse(file).map_err(Unread::because)?;
    let scene = Scene::of(&document).map_err(Unread::because)?;
    check_memory(scene.triangle_count * Mesh::BYTES_PER_TRIANGLE, "loading it")
        .map_err(|error| Unread::because(error.to_string()))?;
    if document.buffers.len() > MAX_BUFFERS {
        return Err(Unread::because(format!("a level is limited to {MAX_BUFFERS} buffers")));
    }

    let read_buffer = |(index, buffer): (usize, &::gltf::json::Buffer)| {
        let refuse = |cause: &str| Unread::because(format!("buffer {index} {cause}"));
        let Some(uri) = &buffer.uri else {
            // One that no triangle uses may be left for an extension to fill.
            return Ok(chunk.take().unwrap_or_default());
        };
        let bytes = match uri.strip_prefix("data:").map(|data| data.split_once(";base64,")) {
            Some(Some((_, text))) => STANDARD.decode(text).map_err(|_| refuse("has damaged base64")),
            Some(None) => Err(refuse("has data that is not base64")),
            None => sources.read_beside(&percent_decode_str(uri).decode_utf8_lossy(), store),
        };
        bytes.map(Cow::Owned)
    };
    let buffers: Vec<_> = document.buffers.iter().enumerate().map(read_buffer).collect::<Result<_, _>>()?;
    report(READ);
    let triangles = scene.lay_out(&buffers).map_err(Unread::because)?;
    drop(buffers);

    let name = sources.real_path.to_string_lossy().into_owned();
    Mesh::new(name, sources.hash(), triangles, &|share| report(LAID_OUT + (1.0 - LAID_OUT) * share))
        .ok_or_else(|| Unread::because("its scene has no triangles"))
}
