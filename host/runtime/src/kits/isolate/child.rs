//! An isolated kit's process: it loads the library, and makes the calls that the host sends.

use super::wire::{self, Wire, put_slice, tag};
use crate::kits::library::Library;
use crate::kits::tables;
use crate::platform;
use camkit_api::abi::{Job, TrackSample, TrackSpan};
use camkit_api::driver::{Scene, Services};
use camkit_api::{Hit, Kit, Manifest};
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

/// Serves a library until the host goes. `channel` is what this process was given as its stdout.
pub fn host_kit(library: &Path, channel: File) -> io::Result<()> {
    platform::die_with_parent();
    let link = Link(RefCell::new((BufReader::with_capacity(1 << 16, channel), Vec::new())));
    let mut kit =
        match Library::load(library, None, Default::default()).and_then(|library| tables::open(&library)) {
            Ok(kit) => kit,
            Err(cause) => return link.send(tag::FAILED, |out| cause.put(out)),
        };
    let Manifest { name, version, license, description, .. } = kit.manifest.clone();
    link.send(tag::DONE, |out| {
        [name, version, license, description].put(out);
        kit.registrations
            .iter()
            .map(|registration| registration.declaration.clone())
            .collect::<Vec<_>>()
            .put(out);
    })?;

    let (mut request, mut reply, mut tracks) = (Vec::new(), Vec::new(), Tracks::default());
    loop {
        let Ok((kind, mut body)) = wire::receive(&mut link.0.borrow_mut().0, &mut request) else {
            return Ok(());
        };
        reply.clear();
        match answer(&mut kit, kind, &mut body, &mut tracks, &link, &mut reply)
            .ok_or(io::ErrorKind::InvalidData)?
        {
            Ok(()) => link.send(tag::DONE, |out| out.extend_from_slice(&reply)),
            Err(cause) => link.send(tag::FAILED, |out| cause.put(out)),
        }?;
    }
}

type Tracks = (Vec<TrackSpan>, Vec<TrackSample>);

fn answer(
    kit: &mut Kit,
    kind: u8,
    body: &mut &[u8],
    tracks: &mut Tracks,
    link: &Link,
    reply: &mut Vec<u8>,
) -> Option<Result<(), String>> {
    let (driver, instance) =
        (&mut kit.registrations.get_mut(u32::take(body)? as usize)?.driver, u64::take(body)?);
    Some(match kind {
        tag::CREATE => driver.create(&Wire::take(body)?).map(|made| made.put(reply)),
        tag::SET_PROPS => driver.set_props(instance, &Wire::take(body)?),
        tag::DESTROY => driver.destroy(instance),
        tag::SAVE => driver.save(instance).map(|state| state.put(reply)),
        tag::RESTORE => driver.restore(instance, &Vec::take(body)?),
        tag::UPDATE => {
            if bool::take(body)? {
                *tracks = (Wire::take(body)?, Wire::take(body)?);
            }
            let scene = Scene {
                last_decay: Default::default(),
                time: Wire::take(body)?,
                dt: Wire::take(body)?,
                targets: &Vec::take(body)?,
                members: &Vec::take(body)?,
                inputs: &Vec::take(body)?,
                buttons: &Vec::take(body)?,
                states: &Vec::take(body)?,
                tugs: &Vec::take(body)?,
                tags: &Vec::take(body)?,
                impulses: &Vec::take(body)?,
                candidates: &Vec::take(body)?,
                tracks: &tracks.0,
                samples: &tracks.1,
                tracks_revision: 0,
            };
            let mut jobs = Vec::<Job>::take(body)?;
            driver.update(&scene, &mut jobs, link).map(|()| put_slice(&jobs, reply))
        }
        _ => return None,
    })
}

/// The channel to the host, and a buffer for its messages.
struct Link(RefCell<(BufReader<File>, Vec<u8>)>);

impl Link {
    fn send(&self, kind: u8, fill: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let (channel, buffer) = &mut *self.0.borrow_mut();
        wire::compose(buffer, kind, fill);
        channel.get_mut().write_all(buffer)
    }
}

/// If the host has gone, these fail quietly, and this process is about to end as well.
impl Services for Link {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit> {
        let request = |out: &mut Vec<u8>| {
            [from, to].put(out);
            radius.put(out);
        };
        self.send(tag::CAST, request).ok()?;
        let (channel, buffer) = &mut *self.0.borrow_mut();
        Vec::take(&mut wire::receive(channel, buffer).ok()?.1)?.pop()
    }

    fn column(&self, _: usize, _: &str) -> Option<f64> {
        None
    }

    fn set_column(&self, _: usize, _: &str, _: f64) {}

    fn log(&self, text: &str) {
        self.send(tag::LOG, |out| put_slice(text.as_bytes(), out)).ok();
    }
}
