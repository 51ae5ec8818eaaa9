//! The host's C functions, as the [`Services`] that a driver takes.
//!
//! Every `unsafe` block here rests on the ABI's rules: the host table and its extensions are valid during the update,
//! on this thread, and each argument outlives its call.

use crate::abi::marshal::c_string;
use crate::abi::{
    self, BoundsTable, CastTable, ColumnTable, DrawingTable, HostTable, Label, RawContact, ValueTable,
};
use crate::driver::Services;
use crate::{Bounds, Contact, DebugLine, Hit};
use std::cell::OnceCell;
use std::ffi::{CStr, c_char};

/// The host of the update in progress.
pub struct Host<'a> {
    table: &'a HostTable,
    columns: OnceCell<Option<&'a ColumnTable>>,
    bounds: OnceCell<Option<&'a BoundsTable>>,
    values: OnceCell<Option<&'a ValueTable>>,
    casts: OnceCell<Option<&'a CastTable>>,
    /// There is none while nobody looks.
    drawing: OnceCell<Option<&'a DrawingTable>>,
}

impl<'a> Host<'a> {
    pub fn new(table: &'a HostTable) -> Self {
        Self {
            table,
            columns: OnceCell::new(),
            bounds: OnceCell::new(),
            values: OnceCell::new(),
            casts: OnceCell::new(),
            drawing: OnceCell::new(),
        }
    }

    /// # Safety
    /// The extension of that name is a `T`.
    unsafe fn extension<T>(&self, name: &CStr) -> Option<&'a T> {
        let HostTable { context, extension, .. } = *self.table;
        // SAFETY: the ABI's rules, and the caller's promise.
        unsafe { extension(context, name.as_ptr()).cast::<T>().as_ref() }
    }

    fn columns(&self) -> Option<&'a ColumnTable> {
        // SAFETY: it is a column table.
        *self.columns.get_or_init(|| unsafe { self.extension(abi::COLUMNS) })
    }

    fn bounds(&self) -> Option<&'a BoundsTable> {
        // SAFETY: it is a bounds table.
        *self.bounds.get_or_init(|| unsafe { self.extension(abi::BOUNDS) })
    }

    fn values(&self) -> Option<&'a ValueTable> {
        // SAFETY: it is a value table.
        *self.values.get_or_init(|| unsafe { self.extension(abi::VALUES) })
    }

    fn casts(&self) -> Option<&'a CastTable> {
        // SAFETY: it is a cast table.
        *self.casts.get_or_init(|| unsafe { self.extension(abi::CASTS) })
    }

    fn drawing(&self) -> Option<&'a DrawingTable> {
        // SAFETY: it is a drawing table, and the ABI's rules.
        *self.drawing.get_or_init(|| unsafe {
            self.extension::<DrawingTable>(abi::DRAWING)
                .filter(|table| (table.is_drawing)(self.table.context) != 0)
        })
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

    fn cast_for(&self, job: usize, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Contact> {
        let Some(casts) = self.casts() else { return self.cast(from, to, radius).map(Contact::from) };
        let mut contact = RawContact::default();
        // SAFETY: the ABI's rules.
        let found = unsafe { (casts.cast)(self.table.context, job, &from, &to, radius, &mut contact) };
        (found != 0).then(|| contact.into())
    }

    fn set_layers(&self, job: usize, layers: &[Label]) {
        if let Some(casts) = self.casts() {
            let mut names = [std::ptr::null(); abi::MAX_LAYERS];
            let names = &mut names[..layers.len()];
            names.iter_mut().zip(layers).for_each(|(name, label)| *name = label.name.as_ptr().cast());
            // SAFETY: the ABI's rules. A label ends in NUL.
            unsafe { (casts.set_layers)(self.table.context, job, names.as_ptr(), names.len()) };
        }
    }

    fn is_drawing(&self) -> bool {
        self.drawing().is_some()
    }

    fn draw(&self, job: usize, DebugLine { from, to, color }: DebugLine) {
        if let Some(drawing) = self.drawing() {
            // SAFETY: the ABI's rules.
            unsafe { (drawing.line)(self.table.context, job, &from.into(), &to.into(), color) };
        }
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
