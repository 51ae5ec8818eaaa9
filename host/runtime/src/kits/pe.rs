//! What a host must know of a DLL: where its debug symbols are, and which others it needs.

use object::{BinaryFormat, File, Object};
use std::ops::Range;

/// The PDB that a DLL names. A debugger keeps that file open, and the linker could then not write it again.
pub struct PdbName<'a> {
    /// As the linker had it: a whole path, or just a file name.
    pub path: &'a str,
    /// A debugger looks for this beside the DLL.
    pub file_name: &'a str,
    /// Where the path stands in the DLL.
    pub place: Range<usize>,
}

pub fn pdb_name(library: &[u8]) -> Option<PdbName<'_>> {
    let file = File::parse(library).ok()?;
    let recorded = file.pdb_info().ok()??.path();
    let start = library.element_offset(recorded.first()?)?;
    let place = start..start + recorded.len();
    let path = str::from_utf8(&library[place.clone()]).ok()?;
    let file_name = path.rsplit(['\\', '/', ':']).next()?;
    file_name.to_ascii_lowercase().ends_with(".pdb").then_some(PdbName { path, file_name, place })
}

/// The DLLs that this one imports.
pub fn needed(library: &[u8]) -> Vec<&str> {
    let file = File::parse(library).ok().filter(|file| file.format() == BinaryFormat::Pe);
    let imports = file.iter().flat_map(|file| file.import_libraries()).flatten().map_while(Result::ok);
    imports.filter_map(|import| str::from_utf8(import.name()).ok()).collect()
}
