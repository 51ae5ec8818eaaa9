//! A game's axes and unit of length, and the way between those and camkit's own.

use super::checks::check_range;
use super::error::{At, Error, Result, ensure};
use glam::{DQuat, DVec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of a game's axes, with its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Axis {
    #[serde(rename = "+x")]
    PlusX,
    #[serde(rename = "-x")]
    MinusX,
    #[serde(rename = "+y")]
    PlusY,
    #[serde(rename = "-y")]
    MinusY,
    #[serde(rename = "+z")]
    PlusZ,
    #[serde(rename = "-z")]
    MinusZ,
}

impl Axis {
    /// Its place in a vector.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self as usize / 2
    }

    #[inline]
    pub(crate) fn sign(self) -> f64 {
        [1.0, -1.0][self as usize % 2]
    }

    const fn opposite(self) -> Self {
        [MinusX, PlusX, MinusY, PlusY, MinusZ, PlusZ][self as usize]
    }
}

use Axis::*;

/// The axes and the unit of length in which a game makes its calls, reads its frames and answers casts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    /// The game's axes that point right, up and back, which are camkit's X, Y and Z.
    axes: [Axis; 3],
    /// It is [`Space::CAMKIT`], so nothing needs converting.
    is_camkits: bool,
    units_per_metre: f64,
}

const PRESETS: [(&str, Space); 6] = [
    ("camkit", Space::CAMKIT),
    ("godot", Space::CAMKIT),
    ("bevy", Space::CAMKIT),
    ("unity", Space::UNITY),
    ("o3de", Space::O3DE),
    ("unreal", Space::UNREAL),
];

impl Default for Space {
    fn default() -> Self {
        Self::CAMKIT
    }
}

impl Space {
    /// X right, Y up and −Z forward, in metres. It is Godot's and Bevy's too.
    pub const CAMKIT: Self = Self::of([PlusX, PlusY, MinusZ], 1.0);
    /// X right, Y up and Z forward, in metres.
    pub const UNITY: Self = Self::of([PlusX, PlusY, PlusZ], 1.0);
    /// X right, Z up and Y forward, in metres.
    pub const O3DE: Self = Self::of([PlusX, PlusZ, PlusY], 1.0);
    /// Y right, Z up and X forward, in centimetres.
    pub const UNREAL: Self = Self::of([PlusY, PlusZ, PlusX], 100.0);

    const fn of([right, up, forward]: [Axis; 3], units_per_metre: f64) -> Self {
        let is_camkits = matches!((right, up, forward), (PlusX, PlusY, MinusZ)) && units_per_metre == 1.0;
        Self { axes: [right, up, forward.opposite()], is_camkits, units_per_metre }
    }

    /// Any three different axes, of either handedness, with from 10⁻⁶ to 10⁶ units in a metre.
    pub fn new(right: Axis, up: Axis, forward: Axis, units_per_metre: f64) -> Result<Self> {
        let [x, y, z] = [right, up, forward].map(Axis::index);
        ensure!(x != y && y != z && z != x, "`right`, `up` and `forward` must be three different axes")?;
        check_range(units_per_metre, (1e-6..=1e6).contains(&units_per_metre), "from 1e-6 to 1e6")
            .at("units_per_metre")?;
        Ok(Self::of([right, up, forward], units_per_metre))
    }

    /// The space of `camkit`, `godot`, `bevy`, `unity`, `o3de` or `unreal`.
    pub fn preset(name: &str) -> Result<Self> {
        let found = PRESETS.iter().find(|(known, _)| *known == name).map(|(_, space)| *space);
        found.ok_or_else(|| Error::unknown("space", name, PRESETS.map(|(known, _)| known)))
    }

    /// The axes that point right, up and forward.
    pub fn axes(&self) -> [Axis; 3] {
        [self.axes[0], self.axes[1], self.axes[2].opposite()]
    }

    /// How many of its units of length make a metre.
    pub fn units_per_metre(&self) -> f64 {
        self.units_per_metre
    }
}

/// Each `_in` takes one of the game's to camkit's, and each `_out` takes it back.
impl Space {
    #[inline(always)]
    pub(crate) fn is_camkits(&self) -> bool {
        self.is_camkits
    }

    /// The game's axes that lie along camkit's X, Y and Z.
    pub(crate) fn inner_axes(&self) -> [Axis; 3] {
        self.axes
    }

    /// −1 in a left-handed space, where a turn of a positive angle goes the other way.
    #[inline]
    pub(crate) fn handedness(&self) -> f64 {
        let [x, y, z] = self.axes;
        x.sign() * y.sign() * z.sign() * if (x.index() + 1) % 3 == y.index() { 1.0 } else { -1.0 }
    }

    #[inline]
    pub(crate) fn direction_in(&self, way: [f64; 3]) -> DVec3 {
        self.axes.map(|axis| way[axis.index()] * axis.sign()).into()
    }

    #[inline]
    pub(crate) fn direction_out(&self, way: DVec3) -> [f64; 3] {
        let mut games = [0.0; 3];
        self.axes
            .iter()
            .zip(way.to_array())
            .for_each(|(axis, part)| games[axis.index()] = part * axis.sign());
        games
    }

    #[inline]
    pub(crate) fn length_in(&self, length: f64) -> f64 {
        length / self.units_per_metre
    }

    #[inline]
    #[doc(hidden)]
    pub fn length_out(&self, metres: f64) -> f64 {
        metres * self.units_per_metre
    }

    #[inline]
    pub(crate) fn offset_in(&self, offset: [f64; 3]) -> DVec3 {
        self.direction_in(offset) / self.units_per_metre
    }

    #[inline]
    #[doc(hidden)]
    pub fn offset_out(&self, offset: DVec3) -> [f64; 3] {
        self.direction_out(offset * self.units_per_metre)
    }

    #[inline]
    pub(crate) fn rotation_in(&self, [x, y, z, w]: [f64; 4]) -> [f64; 4] {
        (self.direction_in([x, y, z]) * self.handedness()).extend(w).into()
    }

    #[inline]
    #[doc(hidden)]
    pub fn rotation_out(&self, rotation: [f64; 4]) -> [f64; 4] {
        let rotation = DQuat::from_array(rotation);
        DVec3::from(self.direction_out(rotation.xyz() * self.handedness())).extend(rotation.w).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_each_of_the_48_spaces_turning_and_then_converting_is_converting_and_then_turning() {
        let all = [PlusX, MinusX, PlusY, MinusY, PlusZ, MinusZ];
        let spaces = (0..216).filter_map(|n| Space::new(all[n % 6], all[n / 6 % 6], all[n / 36], 4.0).ok());
        let (turn, point) = (DQuat::from_scaled_axis(DVec3::new(0.3, -0.9, 0.5)), DVec3::new(1.0, 2.0, 3.0));
        assert_eq!(spaces.clone().count(), 48);
        for space in spaces {
            let inner_turn = DQuat::from_array(space.rotation_in(turn.into()));
            let turned = inner_turn * space.offset_in(point.into());
            assert!(DVec3::from(space.offset_out(turned)).abs_diff_eq(turn * point, 1e-12), "{space:?}");
            assert_eq!(space.rotation_out(inner_turn.into()), turn.to_array());
        }
    }
}
