//! An isolated kit's process: it loads the library, and makes the calls that the host sends.

use super::wire::{self, Call, Greeting, Reply, Request, Returned, Tracks};
use crate::kits::library::Library;
use crate::kits::tables;
use crate::platform;
use camkit_api::abi::Label;
use camkit_api::driver::{Driver, Services};
use camkit_api::{Contact, DebugLine, Hit, Kit};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

/// Serves a library until the host goes. `channel` is what this process was given as its stdout.
pub fn host_kit(library: &Path, channel: File) -> io::Result<()> {
    platform::become_child();
    let link = Link {
        from_host: BufReader::with_capacity(1 << 16, &channel).into(),
        to_host: BufWriter::with_capacity(1 << 16, &channel).into(),
        buffer: RefCell::default(),
        is_drawing: Cell::new(false),
    };
    let kit = Library::load(library, None, Default::default()).and_then(|library| tables::open(&library));
    link.send(&greeting(&kit))?;
    let Ok(mut kit) = kit else { return Ok(()) };

    let (mut buffer, mut tracks) = (Vec::new(), Tracks::default());
    loop {
        let Ok(Request { registration, call }) =
            wire::receive(&mut *link.from_host.borrow_mut(), &mut buffer)
        else {
            return Ok(());
        };
        let driver = &mut *kit.registrations.get_mut(registration).ok_or(io::ErrorKind::InvalidData)?.driver;
        link.send(&Reply::Outcome(make(call, driver, &mut tracks, &link)))?;
    }
}

fn greeting(kit: &Result<Kit, String>) -> Greeting {
    let Kit { manifest, registrations } = kit.as_ref()?;
    Ok((manifest.clone(), registrations.iter().map(|each| each.declaration.clone()).collect()))
}

fn make(call: Call, driver: &mut dyn Driver, tracks: &mut Tracks, host: &Link) -> Result<Returned, String> {
    let nothing = |()| Returned::Nothing;
    match call {
        Call::Create { props } => driver.create(&props).map(Returned::Instance),
        Call::SetProps { instance, props } => driver.set_props(instance, &props).map(nothing),
        Call::Destroy { instance } => driver.destroy(instance).map(nothing),
        Call::Save { instance } => driver.save(instance).map(Returned::State),
        Call::Restore { instance, state } => driver.restore(instance, state).map(nothing),
        Call::Update { scene, new_tracks, jobs, is_drawing } => {
            host.is_drawing.set(is_drawing);
            if let Some(new) = new_tracks {
                *tracks = new.into_owned();
            }
            let mut jobs = jobs.into_owned();
            driver.update(&scene.with(tracks), &mut jobs, host).map(|()| Returned::Jobs(jobs))
        }
    }
}

/// The channel to the host.
struct Link<'a> {
    from_host: RefCell<BufReader<&'a File>>,
    to_host: RefCell<BufWriter<&'a File>>,
    buffer: RefCell<Vec<u8>>,
    /// As the host said with this update, so that asking costs no round trip.
    is_drawing: Cell<bool>,
}

impl Link<'_> {
    /// Leaves a message to go with the next that is sent.
    fn queue(&self, message: &impl Serialize) -> io::Result<()> {
        wire::send(&mut *self.to_host.borrow_mut(), &mut self.buffer.borrow_mut(), message)
    }

    fn send(&self, message: &impl Serialize) -> io::Result<()> {
        self.queue(message)?;
        self.to_host.borrow_mut().flush()
    }

    fn ask<T: DeserializeOwned>(&self, question: &Reply) -> Option<T> {
        self.send(question).ok()?;
        wire::receive(&mut *self.from_host.borrow_mut(), &mut self.buffer.borrow_mut()).ok()?
    }
}

/// If the host has gone, these fail quietly, and this process is about to end as well.
impl Services for Link<'_> {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit> {
        self.ask(&Reply::Cast { from, to, radius })
    }

    fn cast_for(&self, job: usize, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Contact> {
        self.ask(&Reply::CastFor { job, from, to, radius })
    }

    fn set_layers(&self, job: usize, layers: &[Label]) {
        self.queue(&Reply::SetLayers { job, count: layers.len() }).ok();
        layers.iter().try_for_each(|layer| self.queue(layer)).ok();
    }

    fn is_drawing(&self) -> bool {
        self.is_drawing.get()
    }

    fn draw(&self, job: usize, line: DebugLine) {
        self.queue(&Reply::Draw { job, line }).ok();
    }

    fn column(&self, job: usize, name: &str) -> Option<f64> {
        self.ask(&Reply::Column { job, name })
    }

    fn set_column(&self, job: usize, name: &str, value: f64) {
        self.queue(&Reply::SetColumn { job, name, value }).ok();
    }

    fn set_bounds(&self, job: usize, bounds: camkit_api::Bounds) {
        self.queue(&Reply::SetBounds { job, bounds }).ok();
    }

    fn value(&self, channel: u32, name: &str) -> Option<f64> {
        self.ask(&Reply::Value { channel, name })
    }

    fn log(&self, text: &str) {
        self.send(&Reply::Log { text }).ok();
    }
}
