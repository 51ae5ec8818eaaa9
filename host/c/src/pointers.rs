//! What C passes by pointer. These types are made only as the arguments and fields that C fills in, so the caller's
//! promises are relied on here, and the functions that take them need no `unsafe` of their own.

use crate::status::{Failure, Result};
use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::{ptr, slice};

/// No struct will grow past this, so a larger `size` was never set.
const LARGEST_STRUCT: usize = 4096;

pub fn null(name: &str) -> Failure {
    Failure::bad_argument(format!("`{name}` is null"))
}

/// A `const char *`.
#[repr(transparent)]
pub struct Text(*const c_char);

impl Text {
    pub fn optional(&self, name: &str) -> Result<Option<&str>> {
        // SAFETY: text that is not null ends in NUL, and lasts for the call.
        let text = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_str());
        text.transpose().map_err(|error| Failure::bad_argument(format!("`{name}` is not UTF-8: {error}")))
    }

    /// A name that may be left out. camkit gives an empty text for none, so it takes one back.
    pub fn optional_name(&self, name: &str) -> Result<Option<&str>> {
        Ok(self.optional(name)?.filter(|text| !text.is_empty()))
    }

    pub fn required(&self, name: &str) -> Result<&str> {
        self.optional(name)?.ok_or_else(|| null(name))
    }
}

/// A `const char *const *` that ends with a null pointer. Null itself is an empty list.
#[repr(transparent)]
pub struct TextList(*const Text);

impl TextList {
    pub fn read(&self, name: &str) -> Result<Vec<&str>> {
        if self.0.is_null() {
            return Ok(Vec::new());
        }
        // SAFETY: the list goes on until its null pointer, and this stops there.
        (0..).map_while(|index| unsafe { &*self.0.add(index) }.optional(name).transpose()).collect()
    }
}

/// An array of plain values, whose length is given beside it. It may be null if it is empty.
#[repr(transparent)]
pub struct Array<T>(*const T);

/// A `const void *`.
pub type Bytes = Array<u8>;
/// A `const double *`.
pub type Numbers = Array<f64>;

impl<T> Array<T> {
    pub fn read(&self, name: &str, length: usize) -> Result<&[T]> {
        if length == 0 {
            Ok(&[])
        } else if self.0.is_null() {
            Err(null(name))
        } else if length > isize::MAX as usize / size_of::<T>() {
            Err(Failure::bad_argument(format!("`{name}` cannot have a length of {length}")))
        } else {
            // SAFETY: it points to that many, which last for the call.
            Ok(unsafe { slice::from_raw_parts(self.0, length) })
        }
    }
}

/// An enum that C passes in, which may hold any number.
#[repr(transparent)]
pub struct Choice<T>(i32, PhantomData<T>);

/// An enum that C may pass in.
pub trait Choices: Copy + 'static {
    const ALL: &[(i32, Self)];
}

/// Implements [`Choices`], given each variant.
macro_rules! choices {
    ($name:ident: $($variant:ident),*) => {
        impl $crate::pointers::Choices for $name {
            const ALL: &[(i32, Self)] = &[$((Self::$variant as i32, Self::$variant)),*];
        }
    };
}
pub(crate) use choices;

impl<T: Choices> Choice<T> {
    pub fn read(&self, name: &str) -> Result<T> {
        let found = T::ALL.iter().find(|(number, _)| *number == self.0).map(|(_, choice)| *choice);
        found.ok_or_else(|| {
            Failure::bad_argument(format!("`{name}` is {}, which is none of its enum's", self.0))
        })
    }
}

/// Somewhere to put a plain value.
#[repr(transparent)]
pub struct Slot<T>(*mut T);

/// A `double *` with room for 16.
pub type Matrix = Slot<[f64; 16]>;

impl<T> Slot<T> {
    pub fn required(&self, name: &str) -> Result {
        if self.0.is_null() { Err(null(name)) } else { Ok(()) }
    }

    pub fn fill(&self, name: &str, value: T) -> Result {
        self.required(name).map(|()| self.put(value))
    }

    /// Does nothing if C does not want the value.
    pub fn put(&self, value: T) {
        if !self.0.is_null() {
            // SAFETY: it points to a `T`.
            unsafe { self.0.write(value) }
        }
    }
}

/// A struct that begins with its `size`, and to whose end later versions may add fields.
///
/// # Safety
/// It is `repr(C)`, and its first field is a `u32`. If C passes it in, any bytes are a value of it.
pub unsafe trait Growing {
    /// Its size when it was first released, which is the least that a caller can have.
    const FIRST_SIZE: usize;
}

/// Implements [`Growing`], given the field with which the struct ended when it was first released. That never changes.
macro_rules! growing {
    ($name:ident.$last:ident: $type:ty) => {
        // SAFETY: `size` is checked to come first, and a struct that C passes in holds only numbers and pointers.
        unsafe impl $crate::pointers::Growing for $name {
            const FIRST_SIZE: usize = {
                let size = std::mem::offset_of!($name, $last) + size_of::<$type>();
                assert!(std::mem::offset_of!($name, size) == 0);
                assert!(size % align_of::<$name>() == 0, "a new field could land in a caller's padding");
                size
            };
        }
    };
}
pub(crate) use growing;

/// The size that C gives for a struct, unless the pointer is null.
fn given_size<T: Growing>(pointer: *const T, name: &str) -> Result<Option<usize>> {
    // SAFETY: every version of the struct begins with its size.
    match unsafe { pointer.cast::<u32>().as_ref() }.map(|&size| size as usize) {
        Some(size) if !(T::FIRST_SIZE..=LARGEST_STRUCT).contains(&size) => {
            Err(Failure::bad_argument(format!("`{name}` has a `size` of {size}: set that to its `sizeof`")))
        }
        size => Ok(size),
    }
}

/// A struct that C has filled in.
#[repr(transparent)]
pub struct In<T>(*const T);

impl<T: Growing> In<T> {
    /// Fields that the caller's version lacks read as zero, and so does all of a null struct.
    pub fn or_zeros(&self, name: &str) -> Result<T> {
        // SAFETY: any bytes are a `T`.
        let mut value: T = unsafe { std::mem::zeroed() };
        let Some(size) = given_size(self.0, name)? else { return Ok(value) };
        let (bytes, known) = (self.0.cast::<u8>(), size.min(size_of::<T>()));
        // SAFETY: the caller's struct has `size` bytes.
        if unsafe { slice::from_raw_parts(bytes.add(known), size - known) }.iter().any(|&byte| byte != 0) {
            return Err(Failure::bad_argument(format!(
                "`{name}` sets a field that is newer than this library"
            )));
        }
        // SAFETY: both structs have `known` bytes, and any bytes are a `T`.
        unsafe { ptr::copy_nonoverlapping(bytes, (&raw mut value).cast(), known) };
        Ok(value)
    }

    pub fn required(&self, name: &str) -> Result<T> {
        if self.0.is_null() { Err(null(name)) } else { self.or_zeros(name) }
    }

    /// Reads an array that begins here. Its items lie as far apart as the caller's version is large, so they must agree
    /// on their `size`. It may be null if it is empty.
    pub fn for_each(&self, name: &str, count: usize, mut take: impl FnMut(T) -> Result) -> Result {
        if count == 0 {
            return Ok(());
        }
        let stride = given_size(self.0, name)?.ok_or_else(|| null(name))?;
        let mut read = |index: usize| {
            let item = Self(self.0.wrapping_byte_add(index * stride));
            if stride % align_of::<T>() != 0 || given_size(item.0, name).ok() != Some(Some(stride)) {
                return Err(Failure::bad_argument("set the `size` of each to its `sizeof`".to_owned()));
            }
            take(item.required(name)?)
        };
        (0..count).try_for_each(|index| read(index).map_err(|failure| failure.at(name, index)))
    }
}

/// A struct for camkit to fill in.
#[repr(transparent)]
pub struct Out<T>(*mut T);

impl<T: Growing> Out<T> {
    /// Checks it, and returns what fills in the fields that both sides know. The caller's `size` stays.
    pub fn optional(&self, name: &str) -> Result<Option<impl FnOnce(T)>> {
        let (bytes, skipped) = (self.0.cast::<u8>(), size_of::<u32>());
        Ok(given_size(self.0, name)?.map(|size| {
            move |value: T| {
                let (from, count) = ((&raw const value).cast::<u8>(), size.min(size_of::<T>()) - skipped);
                // SAFETY: neither struct is smaller than the bytes that are skipped and copied.
                unsafe { ptr::copy_nonoverlapping(from.add(skipped), bytes.add(skipped), count) }
            }
        }))
    }

    pub fn fill(&self, name: &str, value: T) -> Result {
        self.optional(name)?.map(|fill| fill(value)).ok_or_else(|| null(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A struct as a later version would have it.
    #[repr(C)]
    #[derive(Debug, PartialEq)]
    struct Grown {
        size: u32,
        first: u32,
        added: u32,
    }
    growing!(Grown.first: u32);

    #[test]
    fn a_game_built_before_a_struct_grew_never_has_the_new_field_read_or_written() {
        let mut old = Grown { size: 8, first: 1, added: 77 };
        assert_eq!(In(&raw const old).required("old").ok(), Some(Grown { size: 8, first: 1, added: 0 }));
        assert!(Out(&raw mut old).fill("old", Grown { size: 0, first: 2, added: 3 }).is_ok());
        assert_eq!(old, Grown { size: 8, first: 2, added: 77 });
    }
}
