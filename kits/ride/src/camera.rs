//! The `ride` camera.

use camkit_api::prelude::*;

/// The settings of the `ride` camera.
#[derive(Props)]
#[non_exhaustive]
pub struct RideProps {
    /// How far back along the centreline from the rider it runs.
    #[prop(default = 6.0, min = 0.0, unit = "m")]
    pub behind: f64,
    /// How far above the centreline it runs.
    #[prop(default = 3.0, min = 0.0, unit = "m")]
    pub height: f64,
    /// How far past the rider it aims.
    #[prop(default = 8.0, min = 0.0, unit = "m")]
    pub look_ahead: f64,
    /// The time to close half the gap to the rider. The faster they go, the further it drops back.
    #[prop(default = 0.06, min = 0.0, unit = "s")]
    pub half_life: f64,
    /// The fraction of the rider's sideways movement that it follows. At 0 it keeps to the centreline.
    #[prop(default = 0.0, min = 0.0, max = 1.0)]
    pub sway: f64,
    /// The least that it sees from left to right. On a screen too narrow for that, its lens widens.
    #[prop(default = 0.0, min = 0.0, max = 170.0, unit = "°")]
    pub min_horizontal_fov: f64,
    /// The fraction of the track's bank that it tilts by. At 0 the horizon stays level.
    #[prop(default = 0.0, min = 0.0, max = 1.0)]
    pub bank: f64,
}

/// A target that rides a track.
#[non_exhaustive]
pub struct Rider<'a> {
    /// The track.
    pub track: Track<'a>,
    /// Where on it the target is.
    pub position: TrackPosition,
}

impl<'a> Rider<'a> {
    fn of(target: &Target, step: &Step<'a>) -> Option<Self> {
        let position = target.track_position()?;
        Some(Self { track: step.track(position.track)?, position })
    }
}

/// The camera's own target if that rides a track, or else the first target that does.
pub fn find_track_rider<'a>(step: &Step<'a>) -> Option<Rider<'a>> {
    let others = step.targets().map(|(_, target)| target);
    step.target().into_iter().chain(others).find_map(|target| Rider::of(target, step))
}

/// The shot of a rider who is `along` metres down a track, shifted `across` metres to the right.
pub fn aim_along_track(track: &Track, along: f64, across: f64, props: &RideProps) -> Pose {
    let eye = track.at(along - props.behind).offset(across, 0.0) + DVec3::Y * props.height;
    Pose::looking_at(eye, track.at(along + props.look_ahead).offset(across, 0.0))
}

/// The `ride` camera. It is damped in track coordinates, so its lag never cuts a corner or a crest.
#[derive(Default, Serialize, Deserialize)]
pub struct Ride {
    track: Option<TrackRef>,
    /// Metres along and across.
    place: Damped<DVec2>,
    had_own_rider: bool,
    /// The metres along that it last made for.
    goal: f64,
    /// Whole laps added to the rider's own.
    extra_laps: f64,
}

impl Camera for Ride {
    type Props = RideProps;
    const LENS: Lens = Lens::STANDARD.with_fov(52.0);

    fn update(&mut self, props: &RideProps, step: &Step) -> Option<Pose> {
        match step.target() {
            // The view holds when its own rider is removed, and does not leap to a rival.
            None if self.had_own_rider => return None,
            target => self.had_own_rider = target.is_some_and(|target| target.track_position().is_some()),
        }
        let Rider { track, position } = find_track_rider(step)?;
        if self.track.replace(position.track) != Some(position.track) && !step.is_warp() {
            self.place = Damped::default();
        }
        // A new rider may be laps ahead of the last, and the camera should not run those laps to catch up.
        let may_be_new = step.dt() == 0.0 || !self.had_own_rider;
        if !track.is_closed() {
            self.extra_laps = 0.0;
        } else if may_be_new {
            self.extra_laps = ((self.goal - track.distance(&position)) / track.length()).round();
        }
        self.goal = track.distance(&position) + self.extra_laps * track.length();
        let place =
            self.place.follow(DVec2::new(self.goal, position.across * props.sway), props.half_life, step);
        let rider = track.at(position.along).offset(position.across, position.above);
        let pose = aim_along_track(&track, place.x, place.y, props).with_pivot(rider);

        let (mut lens, half_width) = (step.lens(), (props.min_horizontal_fov.to_radians() / 2.0).tan());
        if !lens.is_orthographic() && lens.half_size(step.aspect(), 1.0).x < half_width {
            lens = lens.framing(half_width / step.aspect(), 1.0);
        }
        if props.bank > 0.0 {
            lens.roll += props.bank * angle::bank_of(track.at(place.x).rotation());
        }
        Some(pose.with_lens(lens))
    }
}
