//! Reads the numbers that a glTF accessor describes, in place.

use super::document::{Document, find};
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::validation::{Checked, USize64};
use gltf::json::{self, Index};
use std::borrow::Cow;

/// A list whose items each have `N` numbers.
pub struct Accessor<'a, const N: usize> {
    pub count: usize,
    /// With none, they are zeros.
    items: Option<Run<'a>>,
    /// The places of items that are replaced, in order, and what replaces them.
    sparse: Option<(Run<'a>, Run<'a>)>,
    /// What a whole number is divided by, if it stands for a share.
    full_scale: Option<f64>,
}

/// Items in a buffer, all of which are known to lie within it.
struct Run<'a> {
    bytes: &'a [u8],
    count: usize,
    stride: usize,
    kind: ComponentType,
}

impl<'a, const N: usize> Accessor<'a, N> {
    pub fn new(
        index: Index<json::Accessor>,
        document: &Document,
        buffers: &'a [Cow<[u8]>],
    ) -> Result<Self, String> {
        let accessor = find(&document.accessors, index, "accessor")?;
        let refuse = |cause: &str| format!("accessor {index} {cause}");
        let Checked::Valid(GenericComponentType(kind)) = accessor.component_type else {
            return Err(refuse("has a kind of number that glTF does not"));
        };
        if !matches!(accessor.type_, Checked::Valid(shape) if shape.multiplicity() == N) {
            return Err(refuse(&format!("must have {N} numbers in each item")));
        }
        let run = |view, offset: USize64, count: USize64, kind: ComponentType, parts: usize| {
            let view = find(&document.buffer_views, view, "buffer view")?;
            find(&document.buffers, view.buffer, "buffer")?;
            let size = kind.size() * parts;
            let stride = view.byte_stride.map_or(size, |stride| stride.0);
            let length = count.0.saturating_sub(1).saturating_mul(stride as u64).saturating_add(size as u64);
            let in_view =
                part(&buffers[view.buffer.value()], view.byte_offset.unwrap_or_default(), view.byte_length.0);
            let bytes = in_view.and_then(|bytes| part(bytes, offset, length)).filter(|_| stride >= size);
            let bytes =
                bytes.ok_or_else(|| refuse(&format!("reaches past what buffer {} holds", view.buffer)))?;
            Ok::<_, String>(Run { bytes, count: count.0 as usize, stride, kind })
        };
        let offset = accessor.byte_offset.unwrap_or_default();
        let items =
            accessor.buffer_view.map(|view| run(view, offset, accessor.count, kind, N)).transpose()?;
        let sparse = accessor.sparse.as_ref().map(
            |json::accessor::sparse::Sparse { count, indices, values, .. }| {
                let Checked::Valid(IndexComponentType(index_kind)) = indices.component_type else {
                    return Err(refuse("has a kind of index that glTF does not"));
                };
                let places = run(indices.buffer_view, indices.byte_offset, *count, index_kind, 1)?;
                Ok((places, run(values.buffer_view, values.byte_offset, *count, kind, N)?))
            },
        );
        let full_scale = match kind {
            ComponentType::I8 => Some(i8::MAX.into()),
            ComponentType::U8 => Some(u8::MAX.into()),
            ComponentType::I16 => Some(i16::MAX.into()),
            ComponentType::U16 => Some(u16::MAX.into()),
            ComponentType::U32 | ComponentType::F32 => None,
        };
        let count = usize::try_from(accessor.count.0).unwrap_or(usize::MAX);
        Ok(Self {
            count,
            items,
            sparse: sparse.transpose()?,
            full_scale: full_scale.filter(|_| accessor.normalized),
        })
    }

    pub fn get(&self, place: usize) -> Option<[f64; N]> {
        let replaced =
            self.sparse.as_ref().and_then(|(places, items)| Some(items.get(places.find(place as f64)?)));
        let plain = || self.items.as_ref().map_or([0.0; N], |items| items.get(place));
        let item = (place < self.count).then(|| replaced.unwrap_or_else(plain))?;
        Some(self.full_scale.map_or(item, |scale| item.map(|part| (part / scale).max(-1.0))))
    }
}

fn part(bytes: &[u8], offset: USize64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset.0).ok()?..)?.get(..usize::try_from(length).ok()?)
}

impl Run<'_> {
    fn get<const N: usize>(&self, place: usize) -> [f64; N] {
        std::array::from_fn(|part| {
            let at = &self.bytes[place * self.stride + part * self.kind.size()..];
            match self.kind {
                ComponentType::I8 => (at[0] as i8).into(),
                ComponentType::U8 => at[0].into(),
                ComponentType::I16 => i16::from_le_bytes([at[0], at[1]]).into(),
                ComponentType::U16 => u16::from_le_bytes([at[0], at[1]]).into(),
                ComponentType::U32 => u32::from_le_bytes([at[0], at[1], at[2], at[3]]).into(),
                ComponentType::F32 => f32::from_le_bytes([at[0], at[1], at[2], at[3]]).into(),
            }
        })
    }

    /// Where a number is among rising ones.
    fn find(&self, number: f64) -> Option<usize> {
        let mut places = 0..self.count;
        while !places.is_empty() {
            let middle = places.start.midpoint(places.end);
            match self.get(middle) {
                [found] if found == number => return Some(middle),
                [found] if found < number => places.start = middle + 1,
                _ => places.end = middle,
            }
        }
        None
    }
}
