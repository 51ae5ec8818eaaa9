//! What a host must know of ELF's linking. A library in any other format calls its own code as it is.

use object::NativeEndian;
use object::elf::{self, DT_NEEDED, DT_RPATH, DT_RUNPATH, STB_GLOBAL, STB_GNU_UNIQUE, STV_PROTECTED};
use object::read::elf::{ElfFile, Sym};

#[cfg(target_pointer_width = "64")]
type File<'a> = ElfFile<'a, elf::FileHeader64<NativeEndian>>;
#[cfg(not(target_pointer_width = "64"))]
type File<'a> = ElfFile<'a, elf::FileHeader32<NativeEndian>>;

/// A library's table of dynamic symbols, changed so that it uses what it defines, and the offset of that table.
///
/// Left alone, a name goes to the first library in the process that has it, so a kit's `step` is libc's. And GCC
/// marks the statics of inline functions and templates as unique, so every build would get those of the first.
pub fn own_symbols(library: &[u8]) -> Option<(usize, Vec<u8>)> {
    let file = File::parse(library).ok()?;
    let table = file.elf_dynamic_symbol_table();
    let offset = library.element_offset(object::bytes_of_slice(table.symbols()).first()?)?;
    let mut symbols = table.symbols().to_vec();
    for symbol in &mut symbols {
        let name = table.symbol_name(NativeEndian, symbol).ok()?;
        // In C, though not in C++, a weak definition asks to be overridden.
        let gives_way = is_allocator(name) || (symbol.is_weak() && !name.starts_with(b"_Z"));
        if symbol.is_undefined(NativeEndian) || symbol.st_visibility() != elf::STV_DEFAULT || gives_way {
            continue;
        }
        symbol.st_other = symbol.st_other.with_visibility(STV_PROTECTED);
        if symbol.st_bind() == STB_GNU_UNIQUE {
            symbol.set_st_info(STB_GLOBAL, symbol.st_type());
        }
    }
    Some((offset, object::bytes_of_slice(&symbols).to_vec()))
}

/// A kit frees memory that the C and C++ libraries have allocated, so it must use the same allocator.
fn is_allocator(name: &[u8]) -> bool {
    const C: &str = "malloc calloc realloc reallocarray free aligned_alloc posix_memalign memalign valloc pvalloc \
        malloc_usable_size";
    const NEW_AND_DELETE: [&[u8]; 4] = [b"_Znw", b"_Zna", b"_Zdl", b"_Zda"];
    C.split(' ').any(|function| function.as_bytes() == name)
        || NEW_AND_DELETE.iter().any(|operator| name.starts_with(operator))
}

/// The file names of the libraries that this one needs, if it looks for any by `$ORIGIN`.
pub fn needed_by_origin(library: &[u8]) -> Option<Vec<&str>> {
    let table = File::parse(library).ok()?.elf_dynamic_table().ok()?;
    let texts = |tag| {
        let entries = table.iter().filter(move |entry| entry.tag == tag);
        entries.filter_map(|entry| str::from_utf8(table.string(entry).ok()?).ok())
    };
    let mut paths = [DT_RUNPATH, DT_RPATH, DT_NEEDED].into_iter().flat_map(texts);
    let uses_origin = paths.any(|path| path.contains("$ORIGIN") || path.contains("${ORIGIN}"));
    uses_origin.then(|| texts(DT_NEEDED).filter_map(|path| path.rsplit('/').next()).collect())
}
