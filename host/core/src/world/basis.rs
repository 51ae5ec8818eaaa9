//! The axes that a camera or a mover works in. Its code knows only a Y that is up, so the host turns the world for it.

use crate::config::Up;
use camkit_api::{Pose, Target, angle};
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// A turn and a shift, from inner coordinates to outer ones. The default is neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    pub rotation: DQuat,
    /// One point, in both.
    inner: DVec3,
    outer: DVec3,
}

impl Basis {
    /// A target's own.
    pub fn of(target: &Target) -> Self {
        Self::at(target.position, target.rotation)
    }

    pub fn at(origin: DVec3, rotation: DQuat) -> Self {
        Self { rotation, inner: DVec3::ZERO, outer: origin }
    }

    /// One that changes nothing until it is turned about this point.
    pub fn about(point: DVec3) -> Self {
        Self { rotation: DQuat::IDENTITY, inner: point, outer: point }
    }

    pub fn to_outer(self, point: DVec3) -> DVec3 {
        self.outer + self.rotation * (point - self.inner)
    }

    pub fn to_inner(self, point: DVec3) -> DVec3 {
        self.inner + self.rotation.inverse() * (point - self.outer)
    }

    /// The basis that leads through this one, and then through `outer`.
    pub fn within(self, outer: Self) -> Self {
        Self {
            rotation: outer.rotation * self.rotation,
            inner: self.inner,
            outer: outer.to_outer(self.outer),
        }
    }

    /// A pose in inner coordinates. Its heading is a yaw about some other up, so that goes.
    pub fn take_in(self, pose: Pose) -> Pose {
        if self == Self::default() {
            return pose;
        }
        let [position, subject, pivot] =
            [pose.position, pose.subject, pose.pivot].map(|point| self.to_inner(point));
        let rotation = self.rotation.inverse() * pose.rotation;
        Pose { position, subject, pivot, rotation, flags: pose.flags & !Pose::HAS_HEADING, ..pose }
    }

    /// Turns it by the least angle that puts its Y along `up`, about the origin.
    pub fn turned_to(self, up: Option<DVec3>) -> Self {
        let turn =
            up.map(|up| angle::arc(self.rotation * DVec3::Y, up)).filter(|turn| turn.xyz().length() > 1e-12);
        Self { rotation: turn.map_or(self.rotation, |turn| (turn * self.rotation).normalize()), ..self }
    }

    /// The same turn, about a pivot that has moved meanwhile. Inside, the pivot's path is unrolled: one that goes round a
    /// planet walks on a plane, so lags and bearings that are kept there stay true.
    pub fn roll(&mut self, up: Option<DVec3>, pivot: DVec3) {
        let rotation = self.turned_to(up).rotation;
        let halfway = (self.rotation + rotation).normalize();
        *self = Self { rotation, inner: self.inner + halfway.inverse() * (pivot - self.outer), outer: pivot };
    }
}

impl Up {
    /// The unit vector that it comes to for a target, if any.
    pub(crate) fn way(self, target: Option<&Target>) -> Option<DVec3> {
        match self {
            Self::Direction(way) => DVec3::from(way),
            Self::Target => target?.rotation * DVec3::Y,
            Self::AwayFrom(centre) => target?.position - DVec3::from(centre),
        }
        .try_normalize()
    }
}
