//! What a game draws.

use crate::base::{Columns, Event, Name, Space};
use crate::evaluate::Shot;
use glam::DVec3;
use serde::Serialize;

/// The outcome of a step.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// Seconds played.
    pub time: f64,
    /// 1, 2 or 3.
    pub tier: u8,
    /// The core whose view is the main one.
    pub main_view: Option<Name>,
    /// A view for each channel that has a core, and then one for each free core in use.
    pub views: Vec<View>,
    /// All that happened since the last frame, in order.
    pub events: Vec<Event>,
}

/// One core's picture. Its places, rotations and lengths are in the game's [`Space`].
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The channel that it serves, unless the core is free.
    pub channel: Option<u32>,
    /// The core.
    pub core: Name,
    /// The camera that won the channel.
    pub winner: Option<Name>,
    /// The camera that is drawn: a pick, else a dispatch, else the winner.
    pub camera: Option<Name>,
    /// That camera's type.
    #[serde(rename = "type")]
    pub camera_type: Option<Name>,
    /// The eye.
    pub position: [f64; 3],
    /// A quaternion `[x, y, z, w]`. The view faces its own forward axis.
    pub rotation: [f64; 4],
    /// The eye before noise stages, for gameplay.
    pub stable_position: [f64; 3],
    /// The rotation before noise stages, for gameplay.
    pub stable_rotation: [f64; 4],
    /// The vertical field of view, in degrees.
    pub fov: f64,
    /// Set for an orthographic view, in place of `fov`: how much is shown above and below its centre.
    pub ortho_half_height: Option<f64>,
    /// The distance to the near plane.
    pub near: f64,
    /// The distance to the far plane.
    pub far: f64,
    /// The distance to the plane that is sharp: the lens's own, or else the subject's, if there is one.
    pub focus_distance: Option<f64>,
    /// The aperture, for depth of field, if the lens gives one.
    pub f_stop: Option<f64>,
    /// Half screens by which the frame is slid right and up. It is in the [projection](Self::projection_matrix).
    pub shift: [f64; 2],
    /// Width over height, in pixels.
    pub aspect: f64,
    /// Whether it is between cameras.
    pub blending: bool,
    /// `[x, y, width, height]`, as fractions of the screen from its top left.
    pub viewport: [f64; 4],
    /// Whether to draw it.
    pub visible: bool,
    /// The numbers that its cameras and their stages have set for the game, blended.
    pub outputs: Columns,
    /// It does not follow on from the last frame: it is the first, or there was a cut or a warp. Reset motion blur and
    /// temporal effects on it.
    pub cut: bool,
    /// What the player means by forward: the degrees of a rotation about the up axis, from −180 to 180. Those go to the
    /// left in a right-handed space, and to the right in a left-handed one.
    pub heading: f64,
    /// The point that it frames, if its camera has one.
    pub subject: Option<[f64; 3]>,
    #[serde(skip)]
    pub(super) space: Space,
}

impl View {
    /// Takes its pose, lens and outputs from a shot. The space and the origin are the game's.
    #[inline(always)]
    pub(crate) fn show(&mut self, shot: &Shot, space: &Space, origin: DVec3) {
        let (stable, drawn) = (&shot.stable, shot.drawn());
        (self.position, self.rotation) = ((drawn.position - origin).into(), drawn.rolled().into());
        (self.stable_position, self.stable_rotation) =
            ((stable.position - origin).into(), stable.rolled().into());
        (self.fov, self.near, self.far) = (drawn.lens.fov, drawn.lens.near, drawn.lens.far);
        self.ortho_half_height = Some(drawn.lens.ortho_half_height).filter(|height| *height > 0.0);
        (self.focus_distance, self.shift) = (stable.focus_distance(), drawn.lens.shift);
        self.f_stop = Some(drawn.lens.f_stop).filter(|stop| *stop > 0.0);
        (self.heading, self.subject) =
            (shot.heading(), stable.subject.map(|subject| (subject - origin).into()));
        self.outputs.copy_from(&shot.columns);
        if !space.is_camkits() {
            self.space = *space;
            self.convert(
                |point| space.offset_out(point.into()),
                |turn| space.rotation_out(turn),
                |metres| space.length_out(metres),
            );
        }
    }

    /// The same view in camkit's space, where the game's origin is at `origin`.
    pub(crate) fn in_config(&self, origin: DVec3) -> Self {
        let (mut view, space) = (self.clone(), self.space);
        view.convert(
            |point| (space.offset_in(point) + origin).into(),
            |turn| space.rotation_in(turn),
            |length| space.length_in(length),
        );
        Self { space: Space::CAMKIT, ..view }
    }

    /// Takes it into its space, or out.
    #[inline]
    fn convert(
        &mut self,
        point: impl Fn([f64; 3]) -> [f64; 3],
        turn: impl Fn([f64; 4]) -> [f64; 4],
        length: impl Fn(f64) -> f64,
    ) {
        self.points().for_each(|place| *place = point(*place));
        (self.rotation, self.stable_rotation) = (turn(self.rotation), turn(self.stable_rotation));
        (self.near, self.far) = (length(self.near), length(self.far));
        self.ortho_half_height = self.ortho_half_height.map(&length);
        self.focus_distance = self.focus_distance.map(&length);
        self.heading *= self.space.handedness();
    }

    #[inline]
    fn points(&mut self) -> impl Iterator<Item = &mut [f64; 3]> {
        [&mut self.position, &mut self.stable_position].into_iter().chain(&mut self.subject)
    }

    pub(crate) fn move_by(&mut self, by: DVec3) {
        self.points().for_each(|point| *point = (DVec3::from(*point) + by).into());
    }
}
