//! The `dolly` camera.

use camkit_api::damping;
use camkit_api::prelude::*;

#[derive(Props)]
pub struct DollyProps {
    /// The track that it runs on. Without this it lays a straight one along X, behind and above the target.
    track: Option<TrackRef>,
    /// How far from the track's start it stands, or with `speed` sets off. With neither, it keeps nearest to the target.
    #[prop(unit = "m")]
    along: Option<f64>,
    /// How fast it runs, from the moment that it goes live. Negative is backward.
    #[prop(unit = "m/s")]
    speed: Option<f64>,
    /// How much further along the track it keeps. Negative trails the target.
    #[prop(default = 0.0, unit = "m")]
    lead: f64,
    /// How far to the right of the centreline it runs.
    #[prop(default = 0.0, unit = "m")]
    across: f64,
    /// How far off the track's surface it runs.
    #[prop(default = 0.0, unit = "m")]
    above: f64,
    /// Whether it looks at its subject, or faces along the track and banks with it. With no subject it does the latter.
    #[prop(default = Face::Subject)]
    face: Face,
    /// The point that is its subject. Without this it is the target.
    #[prop(place)]
    look_at: Option<DVec3>,
    /// How far above the target it aims.
    #[prop(default = 0.0, unit = "m")]
    aim_height: f64,
    /// The time to close half the gap to its place, along the track.
    #[prop(default = 0.2, min = 0.0, unit = "s")]
    half_life: f64,
}

impl DollyProps {
    /// The metres along at which it stands or sets off, unless it keeps nearest to its target.
    fn start(&self) -> Option<f64> {
        self.along.or(self.speed.and(Some(0.0)))
    }
}

#[derive(Props, PartialEq)]
pub enum Face {
    Subject,
    Track,
}

/// Where a dolly with no track lays its own, from the target.
const LAID_AT: DVec3 = DVec3::new(0.0, 3.0, 10.0);

/// It is damped in metres along its track, so it never leaves that.
#[derive(Default, Serialize, Deserialize)]
pub struct Dolly {
    /// Its track, and whether that is closed. It starts afresh when either changes.
    track: Option<(TrackRef, bool)>,
    /// The start of the track that it laid.
    laid: DVec3,
    /// Where its target last was, so that the view holds when that is removed.
    last_seen: Option<DVec3>,
    /// The metres along that are nearest to the target.
    nearest: Option<f64>,
    /// The metres that it has run at `speed`.
    run: f64,
    /// Where it is, less that run.
    base: Damped<f64>,
}

impl Camera for Dolly {
    type Props = DollyProps;
    const FOLLOWS_TARGET: bool = false;

    fn update(&mut self, props: &DollyProps, step: &Step) -> Option<Pose> {
        let seen = step.target().map(|target| target.position);
        if seen.is_none() && self.nearest.is_some() && props.start().is_none() {
            return None;
        }
        let given = match props.track {
            Some(track) => Some(step.track(track)?),
            None => None,
        };
        let track = props.track.zip(given.map(|track| track.is_closed()));
        if step.is_waking() || self.track != track {
            let last_seen = seen.or(self.last_seen);
            let laid = last_seen.unwrap_or_default() + LAID_AT;
            *self = Self { track, laid, last_seen, ..Self::default() };
        }
        // A target that moves while no time passes has been warped or swapped, and may be by any stretch.
        if step.dt() == 0.0 && seen.is_some() && seen != self.last_seen {
            self.nearest = None;
        }
        self.last_seen = seen.or(self.last_seen);

        let rail = given.map_or(Rail::Laid(self.laid), Rail::Track);
        let (centre, rotation) = rail.at(self.advance(&rail, props, step));
        let eye = centre + rotation * DVec3::new(props.across, props.above, 0.0);

        let subject = props.look_at.or(self.last_seen.map(|target| target + DVec3::Y * props.aim_height));
        Some(match subject.filter(|_| props.face == Face::Subject) {
            Some(subject) => Pose::looking_at(eye, subject),
            None => Pose::new(eye, rotation),
        })
    }
}

impl Dolly {
    /// Returns its metres along the rail. A run at `speed` is not damped, so it keeps exact time.
    fn advance(&mut self, rail: &Rail, props: &DollyProps, step: &Step) -> f64 {
        let start = props.start();
        let watched = self.last_seen.filter(|_| start.is_none());
        self.nearest = watched.map(|target| rail.nearest(target, self.nearest));

        let goal = rail.clamp(start.or(self.nearest).unwrap_or(0.0) + props.lead);
        let base = match rail.lap() {
            // As an angle, it goes the short way round and over the lap line.
            Some(lap) => self.base.follow_angle(goal / lap * 360.0, props.half_life, step) / 360.0 * lap,
            None => self.base.follow(goal, props.half_life, step),
        };
        self.run = match props.speed {
            Some(speed) => rail.clamp(goal + self.run + speed * step.dt()) - goal,
            // Once its speed is taken away it glides back, the short way.
            None => {
                let run = rail.lap().map_or(self.run, |lap| self.run - (self.run / lap).round() * lap);
                damping::trail(run, 0.0, 0.0, props.half_life, step.dt())
            }
        };
        rail.clamp(base + self.run)
    }
}

/// What a dolly runs on.
enum Rail<'a> {
    Track(Track<'a>),
    /// An endless line along +X, through that point.
    Laid(DVec3),
}

impl Rail<'_> {
    fn at(&self, along: f64) -> (DVec3, DQuat) {
        match self {
            Self::Track(track) => {
                let place = track.at(along);
                (place.position, place.rotation())
            }
            Self::Laid(start) => (start + DVec3::X * along, angle::rotation(-90.0, 0.0)),
        }
    }

    fn nearest(&self, point: DVec3, near: Option<f64>) -> f64 {
        match self {
            Self::Track(track) => track.project(point, near)[0],
            Self::Laid(start) => point.x - start.x,
        }
    }

    /// The metres round a closed track.
    fn lap(&self) -> Option<f64> {
        match self {
            Self::Track(track) if track.is_closed() => Some(track.length()),
            _ => None,
        }
    }

    /// Stops at the ends of an open track.
    fn clamp(&self, along: f64) -> f64 {
        match self {
            Self::Track(track) if !track.is_closed() => along.clamp(0.0, track.length()),
            _ => along,
        }
    }
}
