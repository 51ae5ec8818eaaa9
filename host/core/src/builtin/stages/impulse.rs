//! The `impulse` stage.

use super::lean::falloff;
use super::noise::shake;
use camkit_api::prelude::*;
use std::f64::consts::TAU;

#[derive(Props)]
pub struct ImpulseProps {
    /// Only impulses with one of these tags shake it. With none listed, all do.
    tags: Vec<String>,
    /// How far an impulse of strength 1 moves it.
    #[prop(default = 0.15, min = 0.0, max = 1000.0, unit = "m")]
    shift: f64,
    /// How far an impulse of strength 1 turns it.
    #[prop(default = 1.0, min = 0.0, max = 90.0, unit = "°")]
    turn: f64,
    /// How fast it swings to and fro. At 0 it is one push.
    #[prop(default = 8.0, min = 0.0, max = 1000.0, unit = "Hz")]
    frequency: f64,
    /// The time that it takes to build up.
    #[prop(default = 0.02, min = 0.0, max = 5.0, unit = "s")]
    attack: f64,
    /// The time that it stays at full strength.
    #[prop(default = 0.05, min = 0.0, max = 10.0, unit = "s")]
    sustain: f64,
    /// The time that it takes to die away.
    #[prop(default = 0.5, min = 0.0, max = 10.0, unit = "s")]
    decay: f64,
    /// An impulse this near the eye is felt in full.
    #[prop(default = 10.0, min = 0.0, unit = "m")]
    inner_radius: f64,
    /// One this far away is not felt.
    #[prop(default = 100.0, min = 0.0, unit = "m")]
    radius: f64,
    /// How fast an impulse travels. At 0 it arrives at once.
    #[prop(default = 343.0, min = 0.0, unit = "m/s")]
    speed: f64,
    /// The most strength that it shows, however many impulses meet.
    #[prop(default = 4.0, min = 0.0, max = 1000.0)]
    max_strength: f64,
    /// Whether it feels the impulses that were sent to any one channel, as a camera that players share may want to.
    #[prop(default = false)]
    every_channel: bool,
}

/// It remembers nothing: the host does, so a camera that cuts in during a blast shakes too.
#[derive(Default, Serialize, Deserialize)]
pub struct Impulse;

impl Stage for Impulse {
    type Props = ImpulseProps;
    const PHASE: Phase = Phase::Noise;

    fn update(&mut self, props: &ImpulseProps, step: &Step, pose: Pose) -> Pose {
        let mut push = DVec3::ZERO;
        let mut feel = |impulse: &camkit_api::Impulse| {
            let distance = impulse.source().map_or(0.0, |source| source.distance(pose.position));
            let age =
                step.time() - impulse.time - if props.speed > 0.0 { distance / props.speed } else { 0.0 };
            let size = props.envelope(age) * falloff(distance, props.inner_radius, props.radius);
            if size > 0.0
                && (props.tags.is_empty() || props.tags.iter().any(|tag| tag == impulse.tag.as_str()))
            {
                push += impulse.push * size * (TAU * props.frequency * age).cos();
            }
        };
        match props.every_channel {
            true => step.all_impulses().for_each(&mut feel),
            false => step.impulses().for_each(&mut feel),
        }
        // It nods the way that it is pushed.
        let push = pose.rotation.inverse() * push.clamp_length_max(props.max_strength);
        shake(pose, push * props.shift, DVec3::NEG_Z.cross(push) * props.turn)
    }
}

impl ImpulseProps {
    fn envelope(&self, age: f64) -> f64 {
        let fading = self.attack + self.sustain;
        match age {
            ..=0.0 => 0.0,
            _ if age < self.attack => 1.0 - falloff(age, 0.0, self.attack),
            _ => falloff(age, fading, fading + self.decay),
        }
    }
}
