//! The stages, the lenses, and what a core does to its final pose.

mod aim;
mod casts;
mod collision;
mod confine;
mod confined_views;
mod every_stage;
mod framing;
mod inherit;
mod lenses;
mod overhead;
mod set;
mod shake;
mod tugs;
mod walls;
