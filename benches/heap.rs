//! Counts what this thread does with the heap.

#![allow(unsafe_code, reason = "only an allocator sees the heap")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
    static PEAK_BYTES: Cell<isize> = const { Cell::new(0) };
}

/// The allocator of a benchmark that counts. A reallocation counts as an allocation.
pub struct Counting;

fn count(allocations: u64, bytes: isize) {
    ALLOCATIONS.set(ALLOCATIONS.get() + allocations);
    LIVE_BYTES.set(LIVE_BYTES.get() + bytes);
    PEAK_BYTES.set(PEAK_BYTES.get().max(LIVE_BYTES.get()));
}

// SAFETY: the system's allocator does all the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as isize);
        // SAFETY: its contract is this method's.
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(1, size as isize - layout.size() as isize);
        // SAFETY: its contract is this method's.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, -(layout.size() as isize));
        // SAFETY: its contract is this method's.
        unsafe { System.dealloc(block, layout) }
    }
}

/// The bytes that have been asked for, and not yet freed.
pub fn live_bytes() -> isize {
    assert!(ALLOCATIONS.get() > 0, "`Counting` is not the global allocator");
    LIVE_BYTES.get()
}

/// What some work returns, and the most bytes that it held at once.
pub fn peak_bytes_in<T>(work: impl FnOnce() -> T) -> (T, isize) {
    let before = live_bytes();
    PEAK_BYTES.set(before);
    (work(), PEAK_BYTES.get() - before)
}

/// The mean number of allocations in so many calls.
pub fn allocations_in(calls: usize, mut call: impl FnMut()) -> f64 {
    let before = ALLOCATIONS.get();
    assert!(before > 0, "`Counting` is not the global allocator");
    (0..calls).for_each(|_| call());
    (ALLOCATIONS.get() - before) as f64 / calls as f64
}
