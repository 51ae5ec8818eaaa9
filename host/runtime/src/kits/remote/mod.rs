//! A kit at the far end of the wire, behind the same `Driver` as any other. A crash or an endless loop there is then just a
//! failed call.

mod conversation;
mod stopwatch;
mod tracks;

pub use conversation::{Conversation, Link, Started};
pub use stopwatch::{HELD, Stopwatch};
pub use tracks::LastTracks;

use crate::reload::{InUse, lock};
use camkit_api::abi::Job;
use camkit_api::driver::{Driver, Scene, Services};
use camkit_api::props::Value;
use camkit_api::wire::{Call, Request, Returned, SentScene};
use camkit_api::{Kit, Registration};
use camkit_core::one_line;
use std::borrow::Cow;
use std::sync::{Arc, Mutex};

pub type Starter = dyn Fn() -> Result<Started, String> + Send + Sync;

/// Starts a kit, which ends when it is dropped. It starts again if it is revived.
pub fn open(starter: Arc<Starter>, in_use: &InUse) -> Result<Kit, String> {
    let Started(conversation, manifest, declarations) = starter()?;
    let conversation = Arc::new(Mutex::new(conversation));
    in_use.note(&conversation);
    let kit: Arc<str> = manifest.name.as_str().into();
    let register = |(index, declaration)| Registration {
        declaration,
        driver: Box::new(Remote {
            conversation: conversation.clone(),
            starter: starter.clone(),
            kit: kit.clone(),
            index,
        }),
    };
    Ok(Kit { manifest, registrations: (0..).zip(declarations).map(register).collect() })
}

/// One registration of such a kit.
struct Remote {
    conversation: Arc<Mutex<Conversation>>,
    starter: Arc<Starter>,
    kit: Arc<str>,
    index: usize,
}

impl Remote {
    fn call<T>(&self, call: Call, read: impl FnOnce(Returned) -> Option<T>) -> Result<T, String> {
        lock(&self.conversation).call(&Request { registration: self.index, call }, None, read)
    }
}

impl Driver for Remote {
    fn is_remote(&self) -> bool {
        true
    }

    fn revive(&mut self) {
        let mut conversation = lock(&self.conversation);
        if conversation.death.is_some() {
            match (self.starter)() {
                Ok(Started(new, ..)) => *conversation = new,
                Err(cause) => conversation.death = Some(cause),
            }
        }
    }

    fn create(&mut self, props: &Value) -> Result<u64, String> {
        let instance = self.call(Call::Create { props: Cow::Borrowed(props) }, Returned::instance)?;
        let mut conversation = lock(&self.conversation);
        // The previous build has a process too, so a debugger needs to be told which is in use.
        if let Some(id) = conversation.process().filter(|_| conversation.instances == 0) {
            tracing::info!("The kit `{}` runs in process {id}", one_line(&self.kit));
        }
        conversation.instances += 1;
        Ok(instance)
    }

    fn set_props(&mut self, instance: u64, props: &Value) -> Result<(), String> {
        self.call(Call::SetProps { instance, props: Cow::Borrowed(props) }, Returned::nothing)
    }

    fn destroy(&mut self, instance: u64) -> Result<(), String> {
        self.call(Call::Destroy { instance }, Returned::nothing)?;
        let instances = &mut lock(&self.conversation).instances;
        *instances = instances.saturating_sub(1);
        Ok(())
    }

    fn save(&mut self, instance: u64) -> Result<Vec<u8>, String> {
        self.call(Call::Save { instance }, Returned::state)
    }

    fn restore(&mut self, instance: u64, state: &[u8]) -> Result<(), String> {
        self.call(Call::Restore { instance, state }, Returned::nothing)
    }

    fn update(&mut self, scene: &Scene, jobs: &mut [Job], host: &dyn Services) -> Result<(), String> {
        let mut conversation = lock(&self.conversation);
        let call = Call::Update {
            scene: SentScene::of(scene),
            new_tracks: conversation.new_tracks(scene),
            jobs: Cow::Borrowed(jobs),
            is_drawing: host.is_drawing(),
        };
        let request = Request { registration: self.index, call };
        let answers = conversation.call(&request, Some(host), |returned| returned.jobs(jobs.len()))?;
        // Whose a job is stays as the host has it.
        for (job, Job { result, pose, track, winner, .. }) in jobs.iter_mut().zip(answers) {
            *job = Job { result, pose, track, winner, ..*job };
        }
        Ok(())
    }
}
