//! Between the host's pose and that of kit ABI 1, in which every registration is asked and answers.

use super::aim::Aim;
use super::pose::{Pose, Shot};
use crate::config::Lens;
use camkit_api::Pose as KitPose;

/// Far beyond any number that the host accepts, and small enough that a blend cannot overflow.
const REACH_SQUARED: f64 = 1e60;

impl Pose {
    #[inline]
    pub fn for_kits(&self) -> KitPose {
        let flag = |is_set: bool, flag| if is_set { flag } else { 0 };
        KitPose {
            position: self.position,
            rotation: self.rotation,
            subject: self.subject.unwrap_or_default(),
            pivot: self.pivot.unwrap_or_default(),
            clearance: self.clearance.unwrap_or_default(),
            heading: self.heading.unwrap_or_default(),
            lens: self.lens.for_kits(),
            flags: KitPose::HAS_LENS
                | flag(self.subject.is_some(), KitPose::HAS_SUBJECT)
                | flag(self.pivot.is_some(), KitPose::HAS_PIVOT)
                | flag(self.clearance.is_some(), KitPose::HAS_CLEARANCE)
                | flag(self.heading.is_some(), KitPose::HAS_HEADING)
                | flag(self.looks_at_subject, KitPose::LOOKS_AT_SUBJECT)
                | flag(self.has_focus, KitPose::HAS_FOCUS),
        }
    }

    /// Takes a registration's answer, once that has been [completed](complete). `lens` is the one that it was asked with.
    #[inline(always)]
    pub(super) fn adopt(&mut self, answer: &KitPose, lens: &Lens) {
        let has = |flag| answer.flags & flag != 0;
        (self.position, self.rotation, self.lens) = (answer.position, answer.rotation, *lens);
        (self.clearance, self.subject) = (answer.clearance(), answer.subject());
        self.heading = has(KitPose::HAS_HEADING).then_some(answer.heading);
        self.pivot = has(KitPose::HAS_PIVOT).then_some(answer.pivot);
        (self.looks_at_subject, self.has_focus) = (has(KitPose::LOOKS_AT_SUBJECT), has(KitPose::HAS_FOCUS));
        if has(KitPose::HAS_LENS) {
            self.lens = lens.with(answer.lens);
        }
    }
}

impl Shot {
    /// Its stable pose, for code that may have other axes. A heading holds only in its own.
    pub fn for_kits(&self) -> KitPose {
        Pose { heading: self.stable.heading.filter(|_| self.axes == glam::DQuat::IDENTITY), ..self.stable }
            .for_kits()
    }
}

/// Checks the pose that a registration returns, and fills in the rotation if it left that to the host.
#[inline(always)]
pub fn complete(answer: &mut KitPose, aim: &mut Aim, dt: f64) -> Result<(), &'static str> {
    if answer.flags & KitPose::HAS_LENS != 0 && !answer.lens.is_valid() {
        return Err("it returned a lens that is not finite or not valid");
    }
    let KitPose { position, subject, pivot, heading, clearance, .. } = *answer;
    let reach = (position * position + subject * subject + pivot * pivot).element_sum();
    let length_squared = answer.rotation.length_squared();
    if !(reach + length_squared + heading.abs() + clearance.abs()).lt(&REACH_SQUARED) {
        return Err("it returned a pose that is not finite");
    }
    if (length_squared - 1.0).abs() > 1e-12 {
        make_unit(answer)?;
    }
    aim.steady(answer, dt);
    Ok(())
}

#[inline(never)]
fn make_unit(pose: &mut KitPose) -> Result<(), &'static str> {
    pose.fill_in_aim();
    if pose.rotation.length_squared() < 1e-12 {
        return Err("it returned a rotation of zero length");
    }
    pose.rotation = pose.rotation.normalize();
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::{DQuat, DVec3};

    fn adopt(mut answer: KitPose) -> Result<Pose, &'static str> {
        let lens = Lens::default().with(camkit_api::Lens::STANDARD.with_fov(40.0));
        let mut pose = Pose::default();
        complete(&mut answer, &mut Aim::default(), 0.1).map(|()| pose.adopt(&answer, &lens))?;
        Ok(pose)
    }

    #[test]
    fn every_part_of_a_kits_pose_comes_back_as_it_was() {
        let plain = KitPose::looking_at(DVec3::ONE, DVec3::X).with_lens(camkit_api::Lens::STANDARD);
        for pose in
            [plain, plain.with_pivot(DVec3::Y).with_heading(3.0).with_clearance(0.2).with_focus(DVec3::Z)]
        {
            assert_eq!(adopt(pose).unwrap().for_kits(), pose);
        }
    }

    #[test]
    fn the_host_fills_in_a_lens_and_an_aim_that_were_left_to_it() {
        let pose = adopt(KitPose::aimed_later(DVec3::ZERO, DVec3::X)).unwrap();
        assert_eq!(pose.lens.fov, 40.0);
        assert!((pose.rotation * DVec3::NEG_Z).abs_diff_eq(DVec3::X, 1e-12));
    }

    #[test]
    fn nonsense_is_refused() {
        let lens = camkit_api::Lens::STANDARD.with_fov(180.0);
        let zero = DQuat::from_array([0.0; 4]);
        for pose in [
            KitPose::new(DVec3::NAN, DQuat::IDENTITY),
            KitPose::new(DVec3::X, zero),
            KitPose::ORIGIN.with_lens(lens),
        ] {
            assert!(adopt(pose).is_err(), "{pose:?}");
        }
    }
}
