//! The host, as a type sees it during one call.

use super::surroundings::{Caster, Queries, Sweep};
use crate::base::{Columns, one_line};
use crate::config::MAX_LAYERS;
use camkit_api::abi::Label;
use camkit_api::driver::{Scene, Services};
use camkit_api::{Bounds, Contact, DebugLine, Hit};
use std::cell::{Cell, RefCell};
use std::ops::Range;

/// What an answer holds besides its job, which is frozen. It comes through the host's extensions.
#[derive(Default)]
pub struct Extras {
    pub columns: Columns,
    /// At most one of each kind.
    pub bounds: Vec<Bounds>,
    /// Those that its casts last went through.
    pub layers: Vec<Label>,
    /// It has made a cast that named it.
    pub has_cast: bool,
}

impl Extras {
    pub(super) fn clear(&mut self) {
        self.columns.clear();
        self.bounds.clear();
        self.layers.clear();
        self.has_cast = false;
    }
}

pub(super) fn extras_of(extras: &mut Vec<Extras>, job: usize) -> &mut Extras {
    extras.resize_with(extras.len().max(job + 1), Extras::default);
    &mut extras[job]
}

/// The world's answers, with the extras of one call's jobs.
pub(super) struct CallServices<'a> {
    pub world: &'a dyn Queries,
    /// The places of the call's jobs among all of their type's, by which the next two go.
    pub jobs: Range<usize>,
    pub caster_of: &'a dyn Fn(usize) -> Caster<'a>,
    pub extras: &'a RefCell<Vec<Extras>>,
    pub fault: Cell<Option<&'static str>>,
}

impl CallServices<'_> {
    fn place_of(&self, job: usize) -> Option<usize> {
        self.jobs.clone().nth(job)
    }

    /// The same, where a job that it was not given is a fault.
    fn demand(&self, job: usize, fault: &'static str) -> Option<usize> {
        let place = self.place_of(job);
        self.note(place.is_none().then_some(fault));
        place
    }

    /// Changes a job's extras. An error is a fault.
    fn change(
        &self,
        job: usize,
        no_job: &'static str,
        change: impl FnOnce(&mut Extras) -> Result<(), &'static str>,
    ) {
        let place = self.demand(job, no_job);
        self.note(place.and_then(|place| change(extras_of(&mut self.extras.borrow_mut(), place)).err()));
    }

    fn note(&self, fault: Option<&'static str>) {
        self.fault.set(self.fault.get().or(fault));
    }
}

impl Services for CallServices<'_> {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit> {
        let only_job = (self.jobs.len() == 1).then_some(self.jobs.start);
        let caster = only_job.map(self.caster_of).unwrap_or_default();
        caster.cast(self.world, from.into(), to.into(), radius)
    }

    fn cast_for(&self, job: usize, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Contact> {
        let place = self.demand(job, "it cast for a job that it was not given")?;
        extras_of(&mut self.extras.borrow_mut(), place).has_cast = true;
        let extras = self.extras.borrow();
        let caster = Caster { layers: &extras[place].layers, ..(self.caster_of)(place) };
        self.world.cast(&Sweep { from: from.into(), to: to.into(), radius, caster })
    }

    fn set_layers(&self, job: usize, layers: &[Label]) {
        self.change(job, "it set layers for a job that it was not given", |extras| match layers.len() {
            ..=MAX_LAYERS => {
                layers.clone_into(&mut extras.layers);
                Ok(())
            }
            _ => Err("it named more than 16 layers"),
        });
    }

    fn is_drawing(&self) -> bool {
        self.world.is_drawing()
    }

    fn draw(&self, _job: usize, line: DebugLine) {
        self.world.draw(line);
    }

    fn log(&self, text: &str) {
        tracing::info!("{}", one_line(text));
    }

    fn visit_tugs_at(&self, _: &Scene, point: [f64; 3], visit: &mut dyn FnMut(usize)) {
        self.world.visit_tugs_at(point, visit);
    }

    fn value(&self, channel: u32, name: &str) -> Option<f64> {
        self.world.value(channel, name)
    }

    fn column(&self, job: usize, name: &str) -> Option<f64> {
        self.extras.borrow().get(self.place_of(job)?)?.columns.get(name)
    }

    fn set_column(&self, job: usize, name: &str, value: f64) {
        self.change(job, "it set a column for a job that it was not given", |extras| {
            extras.columns.set(name, value)
        });
    }

    fn set_bounds(&self, job: usize, bounds: Bounds) {
        let is_finite = (bounds.center.length_squared() + bounds.size.length_squared()).is_finite();
        self.change(job, "it set bounds for a job that it was not given", |extras| {
            if !(is_finite && bounds.size.min_element() >= 0.0 && bounds.kind <= Bounds::BOX) {
                return Err("it set bounds that are not valid");
            }
            extras.bounds.retain(|other| other.kind != bounds.kind);
            extras.bounds.push(bounds);
            Ok(())
        });
    }
}
