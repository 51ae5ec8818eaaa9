//! The kit's end of the wire: it makes the calls that the host sends.

use super::{Call, MAX_MESSAGE_BYTES, Reply, Request, Returned, Tracks};
use crate::abi::Label;
use crate::driver::{Driver, Services};
use crate::{Bounds, Contact, DebugLine, Hit, Kit};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::{Cell, RefCell};
use std::io::{self, BufReader, BufWriter, Read, Write};

/// Serves a kit until the host goes, or tells it why there is none.
pub fn serve(kit: Result<Kit, String>, stream: impl Read + Write + Copy) -> io::Result<()> {
    let link = Link {
        from_host: BufReader::with_capacity(1 << 16, stream).into(),
        to_host: BufWriter::with_capacity(1 << 16, stream).into(),
        buffer: RefCell::default(),
        is_drawing: Cell::new(false),
    };
    let Kit { manifest, mut registrations } = match kit {
        Ok(kit) => kit,
        Err(cause) => return link.send(&Reply::Abort { cause: &cause }),
    };
    let declarations = registrations.iter().map(|each| each.declaration.clone()).collect();
    link.send(&Reply::Greeting { manifest, declarations })?;

    let (mut buffer, mut tracks) = (Vec::new(), Tracks::default());
    loop {
        let Ok(Request { registration, call }) =
            super::receive(&mut *link.from_host.borrow_mut(), &mut buffer, MAX_MESSAGE_BYTES)
        else {
            return Ok(());
        };
        let driver = &mut *registrations.get_mut(registration).ok_or(io::ErrorKind::InvalidData)?.driver;
        link.send(&Reply::Outcome(make(call, driver, &mut tracks, &link)))?;
    }
}

fn make(
    call: Call,
    driver: &mut dyn Driver,
    tracks: &mut Tracks,
    host: &Link<impl Read + Write>,
) -> Result<Returned, String> {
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
            // With none, the host is only sending its tracks ahead.
            if jobs.is_empty() {
                return Ok(Returned::Jobs(Vec::new()));
            }
            let mut jobs = jobs.into_owned();
            driver.update(&scene.with(tracks), &mut jobs, host).map(|()| Returned::Jobs(jobs))
        }
    }
}

/// The channel to the host.
struct Link<S: Write> {
    from_host: RefCell<BufReader<S>>,
    to_host: RefCell<BufWriter<S>>,
    buffer: RefCell<Vec<u8>>,
    /// As the host said with this update, so that asking costs no round trip.
    is_drawing: Cell<bool>,
}

impl<S: Read + Write> Link<S> {
    /// Leaves a message to go with the next that is sent.
    fn queue(&self, message: &impl Serialize) -> io::Result<()> {
        super::send(&mut *self.to_host.borrow_mut(), &mut self.buffer.borrow_mut(), message)
    }

    fn send(&self, message: &impl Serialize) -> io::Result<()> {
        self.queue(message)?;
        self.to_host.borrow_mut().flush()
    }

    fn ask<T: DeserializeOwned>(&self, question: &Reply) -> Option<T> {
        self.send(question).ok()?;
        super::receive(&mut *self.from_host.borrow_mut(), &mut self.buffer.borrow_mut(), MAX_MESSAGE_BYTES)
            .ok()?
    }
}

/// If the host has gone, these fail quietly, and the kit is about to end as well.
impl<S: Read + Write> Services for Link<S> {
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

    fn set_bounds(&self, job: usize, bounds: Bounds) {
        self.queue(&Reply::SetBounds { job, bounds }).ok();
    }

    fn value(&self, channel: u32, name: &str) -> Option<f64> {
        self.ask(&Reply::Value { channel, name })
    }

    fn log(&self, text: &str) {
        self.send(&Reply::Log { text }).ok();
    }
}
