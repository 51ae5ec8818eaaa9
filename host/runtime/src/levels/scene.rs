//! Walks a glTF scene, and lays its triangles out in one space.

use super::accessor::Accessor;
use super::document::{Document, INSTANCING, find};
use super::sources::MAX_TRIANGLES;
use camkit_api::glam::{DAffine3, DMat4, DQuat, DVec3};
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use serde::Deserialize;
use std::borrow::Cow;

/// The farthest that a corner may be from the level's origin, in metres.
const REACH: f64 = 1e9;

type Numbers = Index<json::Accessor>;

/// What a file shows. It is counted before any buffer is read.
pub struct Scene<'a> {
    document: &'a Document,
    /// By mesh: those of its primitives that have triangles.
    surfaces: Vec<Vec<Surface>>,
    /// Each use of a mesh that has any.
    uses: Vec<(usize, DAffine3, Instances)>,
    pub triangle_count: usize,
}

struct Surface {
    mode: Mode,
    positions: Numbers,
    indices: Option<Numbers>,
    triangle_count: usize,
}

/// A node's copies of its mesh. With no attributes there is one, at the node.
#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct Instances {
    translation: Option<Numbers>,
    rotation: Option<Numbers>,
    scale: Option<Numbers>,
}

impl<'a> Scene<'a> {
    pub fn of(document: &'a Document) -> Result<Self, String> {
        let surfaces_of = |mesh: &json::Mesh| {
            mesh.primitives
                .iter()
                .filter_map(|primitive| Surface::of(primitive, document).transpose())
                .collect()
        };
        let surfaces: Vec<Vec<_>> = document.meshes.iter().map(surfaces_of).collect::<Result<_, _>>()?;
        let sum = |surfaces: &Vec<Surface>| {
            surfaces.iter().map(|one| one.triangle_count).fold(0, usize::saturating_add)
        };
        let counts = Vec::from_iter(surfaces.iter().map(sum));

        let mut scene = Self { document, surfaces, uses: Vec::new(), triangle_count: 0 };
        let mut is_seen = vec![false; document.nodes.len()];
        let mut open = Vec::from_iter(roots(document)?.into_iter().map(|root| (root, DAffine3::IDENTITY)));
        while let Some((index, parent)) = open.pop() {
            let node = find(&document.nodes, index, "node")?;
            if std::mem::replace(&mut is_seen[index.value()], true) {
                return Err(format!("node {index} is in its scene twice, or within itself"));
            }
            let place = parent * transform_of(node);
            open.extend(node.children.iter().flatten().map(|child| (*child, place)));
            let Some(mesh) = node.mesh else { continue };
            find(&document.meshes, mesh, "mesh")?;
            let instances =
                Instances::of(node).map_err(|error| format!("node {index} has bad instances ({error})"))?;
            let count = counts[mesh.value()].saturating_mul(instances.count(document)?);
            scene.triangle_count = scene.triangle_count.saturating_add(count);
            // A skinned mesh goes where its joints take it, wherever its node is. At rest, that is where its corners are.
            let place = if node.skin.is_some() { DAffine3::IDENTITY } else { place };
            scene.uses.extend((count > 0).then_some((mesh.value(), place, instances)));
        }
        match scene.triangle_count {
            ..=MAX_TRIANGLES => Ok(scene),
            count => Err(format!("it has {count} triangles, and a level is limited to {MAX_TRIANGLES}")),
        }
    }

    pub fn lay_out(&self, buffers: &[Cow<[u8]>]) -> Result<Vec<[DVec3; 3]>, String> {
        let mut triangles = Vec::with_capacity(self.triangle_count);
        for (mesh, place, instances) in &self.uses {
            for instance in instances.transforms(self.document, buffers)? {
                for surface in &self.surfaces[*mesh] {
                    let added = surface.add_to(&mut triangles, *place * instance, self.document, buffers);
                    added.map_err(|cause| format!("in mesh {mesh}, {cause}"))?;
                }
            }
        }
        Ok(triangles)
    }
}

/// Those of the file's own scene, or else its first. With no scene, they are all the nodes that have no parent.
fn roots(document: &Document) -> Result<Vec<Index<json::Node>>, String> {
    let chosen = document.scene.map(|scene| find(&document.scenes, scene, "scene")).transpose()?;
    if let Some(scene) = chosen.or(document.scenes.first()) {
        return Ok(scene.nodes.clone());
    }
    let children = document.nodes.iter().flat_map(|node| node.children.iter().flatten());
    let children = std::collections::HashSet::<_>::from_iter(children.copied());
    Ok((0..document.nodes.len() as u32).map(Index::new).filter(|node| !children.contains(node)).collect())
}

fn transform_of(node: &json::Node) -> DAffine3 {
    let wide = |vector: [f32; 3]| vector.map(f64::from);
    match node.matrix {
        Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(&matrix.map(f64::from))),
        None => compose(
            node.translation.map(wide),
            node.rotation.map(|turn| turn.0.map(f64::from)),
            node.scale.map(wide),
        ),
    }
}

fn compose(translation: Option<[f64; 3]>, rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from),
        rotation.map_or(DQuat::IDENTITY, |turn| DQuat::from_array(turn).normalize()),
        translation.map_or(DVec3::ZERO, DVec3::from),
    )
}

fn count_of(numbers: Numbers, document: &Document) -> Result<usize, String> {
    Ok(find(&document.accessors, numbers, "accessor")?.count.0.try_into().unwrap_or(usize::MAX))
}

impl Instances {
    fn of(node: &json::Node) -> serde_json::Result<Self> {
        let given = node.extensions.as_ref().and_then(|all| all.others.get(INSTANCING));
        given.map_or(Ok(Self::default()), |given| Self::deserialize(&given["attributes"]))
    }

    fn count(&self, document: &Document) -> Result<usize, String> {
        self.translation.or(self.rotation).or(self.scale).map_or(Ok(1), |numbers| count_of(numbers, document))
    }

    fn transforms(
        &self,
        document: &Document,
        buffers: &[Cow<[u8]>],
    ) -> Result<impl Iterator<Item = DAffine3>, String> {
        let vectors =
            |numbers: Option<_>| numbers.map(|numbers| Accessor::new(numbers, document, buffers)).transpose();
        let (translations, scales) = (vectors(self.translation)?, vectors(self.scale)?);
        let rotations = self.rotation.map(|numbers| Accessor::new(numbers, document, buffers)).transpose()?;
        Ok((0..self.count(document)?).map(move |place| {
            let [translation, scale] = [&translations, &scales].map(|vectors| vectors.as_ref()?.get(place));
            compose(translation, rotations.as_ref().and_then(|rotations| rotations.get(place)), scale)
        }))
    }
}

impl Surface {
    /// Points and lines are none, since they stop nothing.
    fn of(primitive: &json::mesh::Primitive, document: &Document) -> Result<Option<Self>, String> {
        let Checked::Valid(mode) = primitive.mode else {
            return Err("a primitive has a mode that glTF does not".to_owned());
        };
        let Some(&positions) = primitive.attributes.get(&Checked::Valid(Semantic::Positions)) else {
            return Ok(None);
        };
        let corners = count_of(primitive.indices.unwrap_or(positions), document)?;
        let triangle_count = match mode {
            Mode::Triangles => corners / 3,
            Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
            Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => 0,
        };
        Ok((triangle_count > 0).then_some(Self {
            mode,
            positions,
            indices: primitive.indices,
            triangle_count,
        }))
    }

    fn add_to(
        &self,
        triangles: &mut Vec<[DVec3; 3]>,
        place: DAffine3,
        document: &Document,
        buffers: &[Cow<[u8]>],
    ) -> Result<(), String> {
        let positions = Accessor::<3>::new(self.positions, document, buffers)?;
        let indices =
            self.indices.map(|indices| Accessor::<1>::new(indices, document, buffers)).transpose()?;
        let corner = |nth: usize| {
            let index =
                indices.as_ref().and_then(|indices| indices.get(nth)).map_or(nth, |[index]| index as usize);
            let position = positions.get(index).ok_or_else(|| {
                format!("a triangle uses vertex {index}, and there are only {}", positions.count)
            })?;
            Some(place.transform_point3(position.into()))
                .filter(|corner| corner.abs().cmple(DVec3::splat(REACH)).all())
                .ok_or_else(|| format!("vertex {index} comes to no finite place within {REACH:e} m"))
        };
        let is_mirrored = place.matrix3.determinant() < 0.0;
        for nth in 0..self.triangle_count {
            let [a, b, c] = match self.mode {
                Mode::TriangleStrip => [nth, nth + 1 + nth % 2, nth + 2 - nth % 2],
                Mode::TriangleFan => [nth + 1, nth + 2, 0],
                _ => [3 * nth, 3 * nth + 1, 3 * nth + 2],
            };
            let [a, b, c] = [corner(a)?, corner(b)?, corner(c)?];
            triangles.push(if is_mirrored { [a, c, b] } else { [a, b, c] });
        }
        Ok(())
    }
}
