//! Compares a Rust kit's view of the ABI with the host's, field by field.

#![allow(unsafe_code)]

use abi_stable::StableAbi;
use abi_stable::abi_stability::check_layout_compatibility;
use abi_stable::type_layout::{TLField, TypeLayout};
use std::ffi::c_void;

/// # Safety
/// `theirs` is null, or points to a `TypeLayout` in a loaded library.
pub unsafe fn check<T: StableAbi>(theirs: *const c_void) -> Result<(), String> {
    // SAFETY: the caller's promise. The checker keeps pointers only to prefix types, and the ABI has none; the
    // error, which does point into the library, is dropped here.
    let Some(theirs) = (unsafe { theirs.cast::<TypeLayout>().as_ref() }) else { return Ok(()) };
    if check_layout_compatibility(T::LAYOUT, theirs).is_ok() {
        return Ok(());
    }
    // The checker's own report runs to hundreds of lines, and seldom names the struct.
    let cause = first_difference(T::LAYOUT, theirs, &mut Vec::new()).unwrap_or_else(|| {
        let [here, there] = [T::LAYOUT, theirs].map(TypeLayout::package_version);
        format!("its structs, of version {there}, differ from this host's, of version {here}")
    });
    Err(format!("it was built against an incompatible camkit-api: {cause}"))
}

/// The first field that differs, in these types or in any that they lead to.
fn first_difference(ours: &TypeLayout, theirs: &TypeLayout, seen: &mut Vec<String>) -> Option<String> {
    let name = ours.full_type().to_string();
    if seen.contains(&name) {
        return None;
    }
    seen.push(name.clone());

    let [here, there] = [ours, theirs].map(fields);
    let lacks = |fields: &[TLField], field: &TLField| fields.iter().all(|other| other.name() != field.name());
    let differs = |index: usize| match (here.get(index), there.get(index)) {
        (Some(a), Some(b)) if a.name() == b.name() => {
            let [wanted, found] = [a, b].map(|field: &TLField| field.full_type().to_string());
            (wanted != found)
                .then(|| format!("its `{name}.{}` is {found}, and this host's is {wanted}", a.name()))
        }
        (Some(a), Some(b)) if lacks(&there, a) == lacks(&here, b) => {
            Some(format!("its `{name}` has `{}` where this host's has `{}`", b.name(), a.name()))
        }
        (_, Some(b)) if lacks(&here, b) => Some(format!("its `{name}` has the extra field `{}`", b.name())),
        (a, _) => a.map(|a| format!("its `{name}` lacks the field `{}`", a.name())),
    };
    (0..here.len().max(there.len())).find_map(differs).or_else(|| {
        parts(ours).zip(parts(theirs)).find_map(|(ours, theirs)| first_difference(ours, theirs, seen))
    })
}

fn fields(layout: &TypeLayout) -> Vec<TLField> {
    layout.get_fields().map(|fields| fields.to_vec()).unwrap_or_default()
}

/// The types that it holds or points to, and those that its functions take.
fn parts(layout: &TypeLayout) -> impl Iterator<Item = &'static TypeLayout> {
    let fields = fields(layout).into_iter().chain(layout.phantom_fields().to_vec());
    let with_params = |field: TLField| {
        let params = field.function_range().iter().flat_map(|function| function.param_type_layouts.iter());
        std::iter::once(field.layout()).chain(params.map(|layout| layout()))
    };
    fields.flat_map(with_params)
}

#[cfg(test)]
#[allow(non_local_definitions)]
mod tests {
    use super::*;

    /// The layout of a table that, like the real one, reaches its `Job` only through a function.
    macro_rules! table_with {
        ($($field:ident: $ty:ty),*) => {{
            #[repr(C)]
            #[derive(StableAbi)]
            struct Job { $($field: $ty),* }
            #[repr(C)]
            #[derive(StableAbi)]
            struct Table { update: Option<unsafe extern "C" fn(*mut Job)> }
            Table::LAYOUT
        }};
    }

    #[test]
    fn a_difference_is_told_by_its_struct_and_field() {
        let ours = table_with!(flags: u32, turn: f64);
        for (theirs, cause) in [
            (table_with!(flags: u32, turn: i64), "its `Job.turn` is i64, and this host's is f64"),
            (table_with!(flags: u32, spin: f64), "its `Job` has `spin` where this host's has `turn`"),
            (table_with!(flags: u32, mood: u32, turn: f64), "its `Job` has the extra field `mood`"),
            (table_with!(flags: u32, turn: f64, mood: u32), "its `Job` has the extra field `mood`"),
            (table_with!(turn: f64), "its `Job` lacks the field `flags`"),
        ] {
            assert!(check_layout_compatibility(ours, theirs).is_err(), "{cause}");
            assert_eq!(first_difference(ours, theirs, &mut Vec::new()).as_deref(), Some(cause));
        }
    }
}
