//! A host with its past. The window has one, or two that play the same recording side by side.

use super::time::Timeline;
use camkit::Host;

pub struct Game<'a> {
    pub host: &'a mut Host,
    pub timeline: Timeline,
    /// What tells it from the other.
    pub title: String,
}
