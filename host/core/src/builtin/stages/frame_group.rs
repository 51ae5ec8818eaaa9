//! The `frame_group` stage.

use camkit_api::prelude::*;

#[derive(Props)]
pub struct FrameGroupProps {
    /// The group to keep in view. Without this it is the camera's target.
    group: Option<TargetRef>,
    /// Whether the camera moves, or zooms its lens. An orthographic one always zooms.
    #[prop(default = Fit::Distance)]
    by: Fit,
    /// The fraction of the screen to leave clear round the group.
    #[prop(default = 0.2, min = 0.0, max = 0.95)]
    margin: f64,
    /// The nearest that it comes to the group's centre.
    #[prop(default = 3.0, min = 0.0, unit = "m")]
    min_distance: f64,
    /// The furthest that it backs away.
    #[prop(default = 200.0, min = 0.0, unit = "m")]
    max_distance: f64,
    /// The narrowest that it zooms.
    #[prop(default = 10.0, min = 0.1, max = 170.0, unit = "°")]
    min_fov: f64,
    /// The widest that it zooms.
    #[prop(default = 110.0, min = 0.1, max = 170.0, unit = "°")]
    max_fov: f64,
    /// The least that an orthographic lens shows above its centre.
    #[prop(default = 2.0, min = 0.001, unit = "m")]
    min_half_height: f64,
    /// The most that an orthographic lens shows above its centre.
    #[prop(default = 200.0, min = 0.001, unit = "m")]
    max_half_height: f64,
    /// The time to close half the gap to the framing that fits.
    #[prop(default = 0.2, min = 0.0, unit = "s")]
    half_life: f64,
}

#[derive(Props, Clone, Copy)]
pub enum Fit {
    Distance,
    Zoom,
}

/// What the stage changes.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Measure {
    /// Metres back from the group's centre.
    Distance,
    /// The tangent of half the field of view.
    Slope,
    HalfHeight,
}

/// How far toward the margin the line that it backs along may slant. At the margin, no distance would do.
const MAX_SLANT: f64 = 0.9;

#[derive(Default, Serialize, Deserialize)]
pub struct FrameGroup {
    size: Damped<f64>,
    /// The metres that it last backed away by, or the zoom that it gave. That holds while the group is empty.
    held: Option<(Measure, f64)>,
}

impl Stage for FrameGroup {
    type Props = FrameGroupProps;
    const PHASE: Phase = Phase::Aim;

    fn update(&mut self, props: &FrameGroupProps, step: &Step, mut pose: Pose) -> Pose {
        let measure = match props.by {
            _ if pose.lens.is_orthographic() => Measure::HalfHeight,
            Fit::Distance => Measure::Distance,
            Fit::Zoom => Measure::Slope,
        };
        if self.held.is_some_and(|(held, _)| held != measure) {
            *self = Self::default();
        }
        let group = props.group.map_or(step.target(), |group| step.find(group));
        if let Some(group) = group.filter(|group| group.members.count > 0) {
            let mut size = props.fit(measure, &pose, group, step);
            if measure == Measure::Distance {
                size -= (group.position - pose.position).dot(pose.forward());
            }
            self.held = Some((measure, self.size.follow(size, props.half_life, step)));
        } else if step.is_waking() {
            step.log("frame_group has no group with members, so it has nothing to frame");
        }
        match self.held {
            Some((Measure::Distance, back)) => {
                pose.position -= pose.rolled() * props.slant(&pose, step).extend(-1.0) * back;
            }
            Some((_, size)) => pose.lens = pose.lens.framing(size, 1.0),
            None => {}
        }
        pose
    }
}

impl FrameGroupProps {
    /// The slopes of the line that it backs along. A subject that an earlier stage has placed stays in its place.
    fn slant(&self, pose: &Pose, step: &Step) -> DVec2 {
        let placed = pose.focus().filter(|_| pose.flags & Pose::HAS_FOCUS != 0);
        let place = placed.and_then(|focus| pose.on_screen(focus, step.aspect())).unwrap_or_default();
        let most = DVec2::splat((1.0 - self.margin) * MAX_SLANT);
        place.clamp(-most, most) * pose.lens.half_size(step.aspect(), 1.0)
    }

    /// The least of a measure that has every member in view, within its limits.
    fn fit(&self, measure: Measure, pose: &Pose, group: &Target, step: &Step) -> f64 {
        let present =
            step.members(group).iter().filter_map(|member| Some((member, step.find(member.target)?)));
        let heaviest = present.clone().map(|(member, _)| member.weight).fold(0.0, f64::max);
        let unturn = pose.rolled().inverse();
        let center = unturn * (group.position - pose.position);
        let room = DVec2::new(step.aspect(), 1.0) * (1.0 - self.margin);
        let slant = self.slant(pose, step);
        let slopes = room * pose.lens.half_size(1.0, 1.0).y;

        let needs = present.filter(|(member, _)| member.weight > 0.0).map(|(member, target)| {
            let presence = member.presence(heaviest);
            let seen = center + unturn * (target.position - group.position) * presence;
            let (out, radius) = (seen.truncate().abs(), member.radius.max(target.radius) * presence);
            // In each case the sphere just touches a side of the view.
            match measure {
                Measure::Distance => {
                    let secants = slopes.map(|slope| slope.hypot(1.0));
                    let off_line = seen.truncate() + slant * seen.z;
                    let depth = |side: f64| (off_line * side + secants * radius) / (slopes - slant * side);
                    depth(1.0).max(depth(-1.0)).max_element() + seen.z - center.z
                }
                Measure::Slope => {
                    let edge = |out: f64| out.atan2(-seen.z) + (radius / out.hypot(seen.z)).min(1.0).asin();
                    (out.map(|out| edge(out).min(1.57).tan()) / room).max_element()
                }
                Measure::HalfHeight => ((out + radius) / room).max_element(),
            }
        });
        let [least, most] = match measure {
            Measure::Distance => [self.min_distance, self.max_distance],
            Measure::Slope => [self.min_fov, self.max_fov].map(|fov| (fov.to_radians() / 2.0).tan()),
            Measure::HalfHeight => [self.min_half_height, self.max_half_height],
        };
        needs.fold(least, f64::max).min(most)
    }
}
