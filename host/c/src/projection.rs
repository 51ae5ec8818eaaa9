//! A view's projection, for any range of depths.

use crate::frame::{flatten, nth};
use crate::handles::{Handle, with_game};
use crate::pointers::{Choice, Matrix, choices};
use crate::status::Status;

/// The depths of the near and far planes. An infinite one has no far plane, unless the view is orthographic.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum Depth {
    /// As in OpenGL.
    MinusOneToOne = 0,
    /// As in Vulkan, Direct3D, Metal and WebGPU.
    ZeroToOne = 1,
    /// Reversed, which spreads a floating-point buffer's precision evenly.
    OneToZero = 2,
    /// From -1 at the near plane.
    MinusOneToOneInfinite = 3,
    /// From 0 at the near plane.
    ZeroToOneInfinite = 4,
    /// Reversed and infinite, as in Unreal.
    OneToZeroInfinite = 5,
}
choices!(Depth: MinusOneToOne, ZeroToOne, OneToZero, MinusOneToOneInfinite, ZeroToOneInfinite, OneToZeroInfinite);

/// Gives the matrix from the eye's space to clip space for one of the latest frame's views. `matrix` has room for 16
/// numbers, and gets four columns.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_get_projection(
    host: Handle,
    view: u32,
    depth: Choice<Depth>,
    matrix: Matrix,
) -> Status {
    with_game(host, |game| {
        let depth = match depth.read("depth")? {
            Depth::MinusOneToOne => camkit::Depth::MinusOneToOne,
            Depth::ZeroToOne => camkit::Depth::ZeroToOne,
            Depth::OneToZero => camkit::Depth::OneToZero,
            Depth::MinusOneToOneInfinite => camkit::Depth::MinusOneToOneInfinite,
            Depth::ZeroToOneInfinite => camkit::Depth::ZeroToOneInfinite,
            Depth::OneToZeroInfinite => camkit::Depth::OneToZeroInfinite,
        };
        matrix.fill("matrix", flatten(nth(&game.host.frame().views, view, "view")?.projection_matrix(depth)))
    })
}
