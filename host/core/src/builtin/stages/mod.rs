//! The built-in stages.

mod avoid;
mod clamped_look;
mod collide;
mod compose;
mod confine;
mod duck;
mod frame_group;
mod impulse;
mod lean;
mod limit_aim;
mod lookahead;
mod noise;
mod outline;
mod pixel_snap;
mod polygon;
mod regions;
mod tug;

use camkit_api::Registration;
use camkit_api::props::{PropType, Value};

macro_rules! stages {
    ($($name:literal, $stage:ty, $description:literal $(, $find_slip:path)?;)*) => {
        pub fn registrations() -> Vec<Registration> {
            vec![$(Registration::stage::<$stage>($name, $description)),*]
        }

        /// What is legal in a built-in stage's props, but probably a slip. `stray_tag` describes a tag that no
        /// tug has.
        pub fn find_slip(stage: &str, props: &Value, stray_tag: &dyn Fn(&str) -> Option<String>) -> Option<String> {
            match stage {
                $($($name => $find_slip(&PropType::read(props)?, stray_tag),)?)*
                _ => None,
            }
        }
    };
}

stages! {
    "compose", compose::Compose, "Holds the subject at a place on the screen, with a dead zone and a hard limit";
    "lookahead", lookahead::Lookahead, "Leads the way that the target travels";
    "frame_group", frame_group::FrameGroup, "Moves or zooms, in or out, so that a whole group is in view";
    "clamped_look", clamped_look::ClampedLook, "Lets the player look around from any camera, within limits";
    "limit_aim", limit_aim::LimitAim, "Stops the camera from turning past set angles";
    "collide", collide::Collide, "Comes in front of any obstacle at once, and goes back out gently";
    "deocclude", collide::Deocclude, "Stays out of walls, and comes in only when the target has been hidden a while";
    "confine", confine::Confine, "Keeps the eye in a box or sphere, or the whole view in flat regions or a polygon", confine::find_slip;
    "tug", tug::Tug, "Leans toward the world's tugs as the target nears them", tug::find_slip;
    "noise", noise::Noise, "Shakes without end, the same way for the same seed";
    "impulse", impulse::Impulse, "Shakes when the game adds an impulse";
    "pixel_snap", pixel_snap::PixelSnap, "Puts an orthographic view on whole pixels";
}
