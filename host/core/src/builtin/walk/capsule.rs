//! A walker's body, which stops at colliders and slides along them.

use camkit_api::prelude::*;
use camkit_api::{Contact, Hit};

/// The metres that it keeps from every surface, so that the floor is never in the way of a step along it.
const SKIN: f64 = 1e-3;
/// A surface whose normal is at least this upright, about 45°, is a floor or a ceiling. Any other is a wall.
const FLAT: f64 = 0.7;
/// How many surfaces one move may slide along. A corner of a room has three.
const MAX_SLIDES: usize = 4;
/// How many stairs one move may climb.
const MAX_STEPS: usize = 16;
/// How far past an edge it feels for a floor, in metres.
const TOEHOLD: f64 = 0.01;
/// How far under it a floor may be and still carry it, in metres.
const FOOTHOLD: f64 = 0.02;
/// A floor whose normal is more upright than this, about 2°, is level.
const LEVEL: f64 = 0.9994;
const MAX_SPHERES: f64 = 16.0;

/// It stands upright on its feet, and is swept as a stack of spheres.
pub struct Capsule<'a> {
    pub feet: DVec3,
    pub radius: f64,
    pub height: f64,
    pub step: &'a Step<'a>,
}

impl Capsule<'_> {
    /// Moves across, and says whether it stepped up. With a `step_height` it climbs gentle slopes and steps as high as
    /// that, and with none it keeps its height.
    pub fn stride(&mut self, mut motion: DVec3, step_height: Option<f64>) -> bool {
        let plane = |normal: DVec3| match step_height.is_some() && normal.y >= FLAT {
            true => Some(normal),
            false => normal.with_y(0.0).try_normalize(),
        };
        let steps = (0..MAX_STEPS).take_while(|_| {
            let Some(left) = self.slide(motion, step_height.unwrap_or(0.0), plane) else { return false };
            motion = left;
            left != DVec3::ZERO
        });
        steps.count() > 0
    }

    /// Moves up or down, and returns whether a ceiling or a floor stopped it.
    pub fn lift(&mut self, metres: f64) -> bool {
        self.slide(DVec3::Y * metres, 0.0, |normal| (normal.y.abs() < FLAT).then_some(normal)).is_none()
    }

    /// Keeps it on a slope that it has just gone so many metres down, where it would otherwise hop.
    pub fn hug_slope(&mut self, metres: f64) {
        // No floor is so steep that it drops by much more than that, or lies further under a round foot.
        let (most, middle) = (metres / FLAT, self.feet + DVec3::Y * self.radius);
        let floor = self.step.cast(middle, self.feet - DVec3::Y * (most + self.radius / 2.0), 0.0);
        if floor.is_some_and(|floor| (FLAT..LEVEL).contains(&floor.normal[1]))
            && self.first_hit(DVec3::NEG_Y, most).is_some_and(|hit| hit.normal[1] >= FLAT)
        {
            self.lift(-most);
        }
    }

    /// The target whose collider it stands on.
    pub fn carrier(&self) -> Option<TargetRef> {
        let foot = self.centres().next()?;
        self.step.contact(foot, foot - DVec3::Y * FOOTHOLD, self.radius)?.carrier
    }

    /// Gets out of any collider that a target has carried into it.
    pub fn give_way(&mut self) {
        let start = self.feet;
        for centre in self.centres() {
            let centre = centre + (self.feet - start);
            let Some(Contact { hit, carrier: Some(_), .. }) = self.step.contact(centre, centre, self.radius)
            else {
                continue;
            };
            // A cast tells only the way out, so another comes back from there to find how far that is.
            let out = DVec3::from(hit.normal);
            let depth = [0.25, 1.0, 4.0].into_iter().find_map(|radii| {
                let back = self.step.cast(centre + out * self.radius * radii, centre, self.radius)?;
                (back.distance > 0.0).then_some(self.radius * radii - back.distance)
            });
            self.feet += out * depth.map_or(0.0, |depth| depth + SKIN);
        }
    }

    /// Whether there is an edge at the height of its feet under its rim, from which its round foot would slip.
    pub fn overhangs_edge(&self) -> bool {
        self.first_hit(DVec3::NEG_Y, self.radius).is_some_and(|hit| {
            let below_feet = hit.distance - self.radius * (1.0 - hit.normal[1]);
            hit.normal[1] < 1.0 - 1e-6 && below_feet < 3.0 * SKIN
        })
    }

    /// Rises onto what it has walked into, if that has a floor on top that is low enough, and there is headroom.
    fn step_up(&mut self, normal: DVec3, most: f64) -> Option<()> {
        let inward = -normal.with_y(0.0);
        let over =
            self.feet + inward * self.radius + inward.try_normalize()? * TOEHOLD + DVec3::Y * (most + SKIN);
        let top = self.step.cast(over, over.with_y(self.feet.y + SKIN), 0.0);
        let rise = most + SKIN - top.filter(|top| top.distance > 0.0 && top.normal[1] >= FLAT)?.distance;
        self.first_hit(DVec3::Y, rise).is_none().then(|| self.feet.y += rise)
    }

    /// `plane` turns a surface's normal into that of the plane to slide along. With none the move ends there, and so
    /// this returns none. Otherwise it returns what is left of the move, which is something only after a step up.
    fn slide(
        &mut self,
        mut motion: DVec3,
        step_height: f64,
        plane: impl Fn(DVec3) -> Option<DVec3>,
    ) -> Option<DVec3> {
        let wanted = motion;
        for _ in 0..MAX_SLIDES {
            let Some((way, length)) = motion.try_normalize().zip(Some(motion.length())) else { break };
            let Some(hit) = self.first_hit(way, length + 2.0 * SKIN) else {
                self.feet += motion;
                break;
            };
            let normal = DVec3::from(hit.normal);
            let free = hit.distance - SKIN / -way.dot(normal);
            let gone = free.clamp(0.0, length);
            self.feet += way * gone;
            if free > length + SKIN / 2.0 {
                break;
            }
            if step_height > 0.0
                && normal.y < FLAT
                && gone < length
                && self.step_up(normal, step_height).is_some()
            {
                return Some(way * (length - gone));
            }
            let plane = plane(normal)?;
            // A graze can leave it nearer than its skin.
            self.feet += plane * (free * way.dot(normal)).max(0.0);
            motion = (way * (length - gone)).reject_from_normalized(plane);
            // In a sharp corner, each wall would send it back along the other.
            if motion.dot(wanted) <= 1e-12 * wanted.length_squared() {
                break;
            }
        }
        Some(DVec3::ZERO)
    }

    /// The nearest surface that it is heading into. One that it is stuck in never keeps it from leaving.
    fn first_hit(&self, way: DVec3, reach: f64) -> Option<Hit> {
        let hits =
            self.centres().filter_map(|centre| self.step.cast(centre, centre + way * reach, self.radius));
        hits.filter(|hit| way.dot(hit.normal.into()) < -1e-9).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The middle of each of its spheres, from the lowest. With no radius it has none.
    fn centres(&self) -> impl Iterator<Item = DVec3> + use<> {
        let Self { feet, radius, height, .. } = *self;
        let trunk = (height - 2.0 * radius).max(0.0);
        let gaps = (trunk / radius).ceil().min(MAX_SPHERES);
        let rise = move |index| SKIN + radius + trunk * f64::from(index) / gaps.max(1.0);
        (0..=gaps as u32).filter(move |_| radius > 0.0).map(move |index| feet + DVec3::Y * rise(index))
    }
}
