//! The host's C functions, as the [`Services`] that a driver takes.
//!
//! Every `unsafe` block here rests on the ABI's rules: the host table and its extensions are valid during the update,
//! on this thread, and each argument outlives its call.

use crate::abi::marshal::c_string;
use crate::abi::{self, BoundsTable, ColumnTable, HostTable, Label, ValueTable};
use crate::driver::Services;
use crate::{Bounds, Hit};
use std::cell::OnceCell;
use std::ffi::{CStr, c_char};

/// The host of the update in progress.
pub struct Host<'a> {
    table: &'a HostTable,
    columns: OnceCell<Option<&'a ColumnTable>>,
    bounds: OnceCell<Option<&'a BoundsTable>>,
    values: OnceCell<Option<&'a ValueTable>>,
}

impl<'a> Host<'a> {
    pub fn new(table: &'a HostTable) -> Self {
        Self { table, columns: OnceCell::new(), bounds: OnceCell::new(), values: OnceCell::new() }
    }

    /// # Safety
    /// The extension of that name is a `T`.
    unsafe fn extension<T>(&self, known: &OnceCell<Option<&'a T>>, name: &CStr) -> Option<&'a T> {
        let HostTable { context, extension, .. } = *self.table;
        // SAFETY: the ABI's rules, and the caller's promise.
        *known.get_or_init(|| unsafe { extension(context, name.as_ptr()).cast::<T>().as_ref() })
    }

    fn columns(&self) -> Option<&'a ColumnTable> {
        // SAFETY: it is a column table.
        unsafe { self.extension(&self.columns, abi::COLUMNS) }
    }

    fn bounds(&self) -> Option<&'a BoundsTable> {
        // SAFETY: it is a bounds table.
        unsafe { self.extension(&self.bounds, abi::BOUNDS) }
    }

    fn values(&self) -> Option<&'a ValueTable> {
        // SAFETY: it is a value table.
        unsafe { self.extension(&self.values, abi::VALUES) }
    }
}

/// Lends a name as C text. Only one that is no label allocates, and it is for the host to refuse that.
fn with_c_name<T>(name: &str, call: impl FnOnce(*const c_char) -> T) -> T {
    match Label::named(name) {
        Some(label) => call(label.name.as_ptr().cast()),
        None => call(c_string(name).as_ptr()),
    }
}

impl Services for Host<'_> {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit> {
        let mut hit = Hit::default();
        // SAFETY: the ABI's rules.
        (unsafe { (self.table.cast)(self.table.context, &from, &to, radius, &mut hit) } != 0).then_some(hit)
    }

    fn log(&self, text: &str) {
        // SAFETY: the ABI's rules.
        unsafe { (self.table.log)(self.table.context, c_string(text).as_ptr()) }
    }

    fn column(&self, job: usize, name: &str) -> Option<f64> {
        let (get, mut value) = (self.columns()?.get, 0.0);
        // SAFETY: the ABI's rules.
        let found = with_c_name(name, |name| unsafe { get(self.table.context, job, name, &mut value) });
        (found != 0).then_some(value)
    }

    fn set_column(&self, job: usize, name: &str, value: f64) {
        if let Some(columns) = self.columns() {
            // SAFETY: the ABI's rules.
            with_c_name(name, |name| unsafe { (columns.set)(self.table.context, job, name, value) });
        }
    }

    fn value(&self, channel: u32, name: &str) -> Option<f64> {
        let (get, mut value) = (self.values()?.get, 0.0);
        // SAFETY: the ABI's rules.
        let found = with_c_name(name, |name| unsafe { get(self.table.context, channel, name, &mut value) });
        (found != 0).then_some(value)
    }

    fn set_bounds(&self, job: usize, bounds: Bounds) {
        if let Some(table) = self.bounds() {
            // SAFETY: the ABI's rules.
            unsafe { (table.set)(self.table.context, job, &bounds) };
        }
    }
}
