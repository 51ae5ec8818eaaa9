//! Asks for memory ahead of its use. With thousands of channels, a step would spend a quarter of its time waiting.

/// How many items ahead of a loop to ask.
const LEAD: usize = 16;
const CACHE_LINE: usize = 64;

/// Tells the processor that a loop over `items` has reached `index`, and will go on.
#[inline(always)]
pub fn ahead_of<T>(items: &[T], index: usize) {
    if let Some(item) = items.get(index + LEAD) {
        for offset in (0..size_of::<T>()).step_by(CACHE_LINE) {
            branches::prefetch_read_data::<T, 0>(std::ptr::from_ref(item).wrapping_byte_add(offset));
        }
    }
}
