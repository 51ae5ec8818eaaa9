//! A harness's targets, which move as a host's do.

use crate::abi::{Span, TARGET_PRESENT};
use crate::{Target, TargetRef, TrackPosition};
use glam::{DQuat, DVec3};

pub struct Targets {
    now: Vec<Target>,
    goals: Vec<Goal>,
}

/// Where a target will be after the next step in which time passes.
struct Goal {
    position: DVec3,
    rotation: DQuat,
    /// No step has seen it yet, so it has nowhere to come from.
    is_new: bool,
}

impl Targets {
    /// With one at the origin.
    pub fn new() -> Self {
        let mut targets = Self { now: Vec::new(), goals: Vec::new() };
        targets.add(DVec3::ZERO);
        targets
    }

    pub fn all(&self) -> &[Target] {
        &self.now
    }

    #[track_caller]
    pub fn add(&mut self, position: DVec3) -> TargetRef {
        check_position(position);
        let rotation = DQuat::IDENTITY;
        self.goals.push(Goal { position, rotation, is_new: true });
        self.now.push(Target {
            position,
            rotation,
            velocity: DVec3::ZERO,
            radius: 0.0,
            track: TrackPosition::OFF_TRACK,
            members: Span::default(),
            flags: TARGET_PRESENT,
        });
        TargetRef(self.now.len() as u32 - 1)
    }

    #[track_caller]
    pub fn send(&mut self, target: TargetRef, position: Option<DVec3>, rotation: Option<DQuat>) {
        let (_, goal) = self.find(target);
        let (position, rotation) = (position.unwrap_or(goal.position), rotation.unwrap_or(goal.rotation));
        check_position(position);
        assert!(rotation.is_normalized(), "a target's rotation must be of unit length, not {rotation}");
        (goal.position, goal.rotation) = (position, rotation);
        if goal.is_new {
            self.place(target, position, rotation, DVec3::ZERO);
        }
    }

    #[track_caller]
    pub fn warp(&mut self, target: TargetRef, position: DVec3) {
        self.send(target, Some(position), None);
        self.find(target).0.position = position;
    }

    /// Puts one somewhere at once.
    pub fn place(&mut self, target: TargetRef, position: DVec3, rotation: DQuat, velocity: DVec3) {
        let (now, goal) = self.find(target);
        (goal.position, goal.rotation) = (position, rotation);
        *now = Target { position, rotation, velocity, flags: TARGET_PRESENT, ..*now };
    }

    #[track_caller]
    pub fn remove(&mut self, target: TargetRef) {
        let (now, goal) = self.find(target);
        (now.flags, goal.is_new) = (0, true);
    }

    pub fn advance(&mut self, dt: f64) {
        for (now, goal) in self.now.iter_mut().zip(&mut self.goals).filter(|(now, _)| now.is_present()) {
            goal.is_new = false;
            if dt > 0.0 {
                now.velocity = (goal.position - now.position) / dt;
                (now.position, now.rotation) = (goal.position, goal.rotation);
            }
        }
    }

    #[track_caller]
    fn find(&mut self, target: TargetRef) -> (&mut Target, &mut Goal) {
        let index = target.0 as usize;
        assert!(index < self.now.len(), "this harness has no {target:?}; `add_target` makes one");
        (&mut self.now[index], &mut self.goals[index])
    }
}

#[track_caller]
fn check_position(position: DVec3) {
    assert!(position.is_finite(), "a target's position must be finite, not {position}");
}
