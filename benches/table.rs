//! Prints figures as Markdown.

use std::fmt::Display;

/// A table of `N` columns, whose rows are printed as they come.
pub struct Table<const N: usize>(());

impl<const N: usize> Table<N> {
    /// Prints the headings.
    pub fn new(headings: [&str; N]) -> Self {
        println!("\n| {} |\n|{}", headings.join(" | "), "---|".repeat(N));
        Self(())
    }

    /// Prints a row.
    pub fn row(&self, cells: [&dyn Display; N]) {
        println!("| {} |", cells.map(ToString::to_string).join(" | "));
    }
}

impl Table<5> {
    /// Prints a figure, its peer's, their ratio, and the most that this should be.
    pub fn compare(&self, work: impl Display, figure: f64, peer: f64, target: f64) {
        let brief = |figure: f64| format!("{figure:.*}", usize::from(figure < 100.0));
        let (ratio, verdict) = (figure / peer, if figure / peer <= target { "" } else { ": missed" });
        self.row([
            &work,
            &brief(figure),
            &brief(peer),
            &format!("{ratio:.2}"),
            &format!("{target}{verdict}"),
        ]);
    }
}
