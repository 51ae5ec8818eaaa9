//! How views share the screen.

/// The whole screen.
pub const FULL: [f64; 4] = [0.0, 0.0, 1.0, 1.0];

/// Tiles in a grid of ⌈√count⌉ columns, row by row. A short last row stretches.
pub fn tiles(count: usize) -> impl Iterator<Item = [f64; 4]> {
    let columns = (count as f64).sqrt().ceil().max(1.0) as usize;
    let rows = count.div_ceil(columns);
    (0..rows).flat_map(move |row| {
        let across = columns.min(count - row * columns);
        let (width, height) = (1.0 / across as f64, 1.0 / rows as f64);
        (0..across).map(move |column| [column as f64 * width, row as f64 * height, width, height])
    })
}
