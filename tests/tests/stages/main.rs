//! The stages, the lenses, and what a core does to its final pose.

mod aim;
mod casts;
mod collision;
mod confine;
mod every_stage;
mod framing;
mod lenses;
mod set;
mod shake;
mod tugs;
