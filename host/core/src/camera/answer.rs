//! Checks the pose that a registration returns, and fills in what it left to the host.

use super::aim::Aim;
use camkit_api::{Lens, Pose};

/// Far beyond any number that the host accepts, and small enough that a blend cannot overflow.
const REACH_SQUARED: f64 = 1e60;

#[inline(always)]
pub fn complete(pose: &mut Pose, lens: &Lens, aim: &mut Aim, dt: f64) -> Result<(), &'static str> {
    if pose.flags & Pose::HAS_LENS == 0 {
        (pose.lens, pose.flags) = (*lens, pose.flags | Pose::HAS_LENS);
    } else if !pose.lens.is_valid() {
        return Err("it returned a lens that is not finite or not valid");
    }
    let Pose { position, subject, pivot, heading, clearance, .. } = *pose;
    let reach = (position * position + subject * subject + pivot * pivot).element_sum();
    let length_squared = pose.rotation.length_squared();
    if !(reach + length_squared + heading.abs() + clearance.abs()).lt(&REACH_SQUARED) {
        return Err("it returned a pose that is not finite");
    }
    if (length_squared - 1.0).abs() > 1e-12 {
        make_unit(pose)?;
    }
    aim.steady(pose, dt);
    Ok(())
}

#[inline(never)]
fn make_unit(pose: &mut Pose) -> Result<(), &'static str> {
    pose.fill_in_aim();
    if pose.rotation.length_squared() < 1e-12 {
        return Err("it returned a rotation of zero length");
    }
    pose.rotation = pose.rotation.normalize();
    Ok(())
}
