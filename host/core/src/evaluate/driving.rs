//! Follows a live camera's drives: reads each one's source, damps that, and sets a prop, a lens key or an output.

use crate::base::Columns;
use crate::config::drive::{Drive, Source};
use crate::config::{Lens, LensDef};
use crate::rigs::{Camera, Drives, Sink};
use crate::types::Registry;
use crate::world::Values;
use camkit_api::{Target, damping};
use glam::DVec3;
use std::sync::Arc;

pub struct Driving {
    drives: Arc<Drives>,
    /// By drive: its damped input, once it has had one.
    inputs: Vec<Option<f64>>,
    /// The seconds since the camera went live.
    age: f64,
    /// If it went live within this step: the seconds since.
    pub late: Option<f64>,
    pub lens: LensDef,
    /// Its type's.
    own_lens: camkit_api::Lens,
    pub outputs: Columns,
    pub reads_pose: bool,
    /// It has a prop that a new value changes at once.
    pub jumps: bool,
}

/// What a camera's drives can read.
pub struct Sources<'a> {
    pub values: &'a Values,
    pub channel: u32,
    pub target: Option<&'a Target>,
    pub up: DVec3,
    /// The eye and the way that it faces, when it is the turn of the drives that read those. The others then rest.
    pub sight: Option<[DVec3; 2]>,
}

/// What drives have changed, besides outputs.
#[derive(Clone, Copy, Default)]
pub struct Changed {
    pub props: bool,
    pub lens: bool,
}

impl Driving {
    /// Brings it into line with its camera. A drive that stays keeps its damping.
    pub fn read(held: &mut Option<Box<Self>>, camera: &Camera, types: &Registry) {
        let Some(drives) = &camera.drives else { return *held = None };
        if held.as_ref().is_none_or(|held| !Arc::ptr_eq(&held.drives, drives)) {
            let last = held.take();
            *held = Some(Box::new(Self {
                inputs: last
                    .as_ref()
                    .map_or_else(|| vec![None; drives.all.len()], |last| last.inputs_for(drives)),
                age: last.as_ref().map_or(0.0, |last| last.age),
                late: None,
                lens: LensDef::default(),
                own_lens: camkit_api::Lens::STANDARD,
                outputs: drives.outputs.clone(),
                reads_pose: drives.all.iter().any(|(_, drive)| drive.source.is_of_pose()),
                jumps: drives.all.iter().any(|(sink, drive)| {
                    matches!((sink, drive.source), (Sink::Prop(..), Source::Value(_)))
                        && drive.half_life == 0.0
                }),
                drives: drives.clone(),
            }));
        }
        for held in held.iter_mut() {
            (held.lens, held.own_lens) = (camera.plain_lens(), types.declaration(camera.instance).lens);
        }
    }

    /// Its damped inputs, as other drives would take them over.
    fn inputs_for(&self, drives: &Drives) -> Vec<Option<f64>> {
        let kept = |(sink, drive): &(Sink, Drive)| {
            let mut known = self.drives.all.iter().zip(&self.inputs);
            *known.find(|((other, was), _)| other == sink && was.source == drive.source)?.1
        };
        drives.all.iter().map(kept).collect()
    }

    /// Its age and its inputs, for a camera whose drives are now these.
    pub fn save(&self, drives: &Drives) -> (f64, Vec<Option<f64>>) {
        (self.age, self.inputs_for(drives))
    }

    pub fn restore(&mut self, (age, inputs): (f64, Vec<Option<f64>>), types: &mut Registry) -> Changed {
        self.age = age;
        self.inputs.iter_mut().zip(inputs).for_each(|(held, saved)| *held = saved);
        self.set_results(types)
    }

    /// Lets `dt` seconds pass for the drives whose turn it is, and has all set what they drive.
    #[inline]
    pub fn follow(&mut self, dt: f64, settles: bool, sources: &Sources, types: &mut Registry) -> Changed {
        if sources.sight.is_none() {
            self.age += if dt > 0.0 { self.late.take().unwrap_or(dt) } else { 0.0 };
        }
        for ((_, drive), input) in self.drives.all.iter().zip(&mut self.inputs) {
            // A pose that has not moved on must not feed back again.
            let is_due = drive.source.is_of_pose() == sources.sight.is_some()
                && (sources.sight.is_none() || dt > 0.0 || settles || input.is_none());
            if let Some(goal) = is_due.then(|| sources.read(drive.source, self.age)).flatten() {
                *input = Some(match input.filter(|_| !settles && drive.half_life > 0.0) {
                    // A clock moves evenly through the step. All else holds from its start.
                    Some(last) if drive.source == Source::Time => {
                        goal - damping::trail(goal - dt - last, dt, 0.0, drive.half_life, dt)
                    }
                    Some(last) => goal + (last - goal) * damping::kept(dt, drive.half_life),
                    None => goal,
                });
            }
        }
        self.set_results(types)
    }

    #[inline]
    fn set_results(&mut self, types: &mut Registry) -> Changed {
        let (mut changed, mut behind) = (Changed::default(), None);
        for ((sink, drive), input) in self.drives.all.iter().zip(&self.inputs) {
            let result = drive.at(input.unwrap_or_default());
            match sink {
                Sink::Prop(instance, path) if types.drive(*instance, path, result) => {
                    behind
                        .replace(*instance)
                        .filter(|last| last != instance)
                        .into_iter()
                        .for_each(|last| types.hand_over(last));
                }
                Sink::Prop(..) => {}
                Sink::Lens(key) => changed.lens |= self.lens.set(*key, result),
                Sink::Output(place) => self.outputs.set_nth(*place, result[0]),
            }
        }
        behind.into_iter().for_each(|last| types.hand_over(last));
        changed.props = behind.is_some();
        changed
    }

    /// Drives that have one source and half-life have one input.
    pub fn input_of(&self, source: Source, half_life: f64) -> Option<f64> {
        let mut known = self.drives.all.iter().zip(&self.inputs);
        *known.find(|((_, drive), _)| (drive.source, drive.half_life) == (source, half_life))?.1
    }

    /// The lens that it has come to.
    #[inline]
    pub fn whole_lens(&self) -> Lens {
        self.lens.over(self.own_lens).drawable()
    }
}

impl Sources<'_> {
    /// There is nothing to read of a target that is absent.
    #[inline]
    fn read(&self, source: Source, age: f64) -> Option<f64> {
        Some(match source {
            Source::Value(index) => self.values.get(index, self.channel),
            Source::Speed => self.target?.velocity.length(),
            Source::Climb => self.target?.velocity.dot(self.up),
            Source::Radius => self.target?.radius,
            Source::Time => age,
            Source::Distance => self.target?.position.distance(self.sight?[0]),
            Source::Pitch => self.sight?[1].dot(self.up).clamp(-1.0, 1.0).asin().to_degrees(),
        })
    }
}
