//! One build of a kit, wherever it runs.

use crate::reload::lock;
use camkit_api::Kit;
use camkit_api::driver::Declaration;
use camkit_core::config::Isolate;
use std::sync::{Arc, Mutex};

/// Where a build's code runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Here,
    OwnProcess,
    Sandbox,
}

/// It has been loaded and checked.
pub struct Build {
    pub name: String,
    pub declarations: Vec<Arc<Declaration>>,
    pub place: Place,
    open: Box<dyn Fn() -> Result<Kit, String> + Send + Sync>,
    /// The kit as it was opened for its checks, so that no step waits for it to start.
    spare: Mutex<Option<Kit>>,
}

impl Build {
    pub fn new(
        place: Place,
        open: impl Fn() -> Result<Kit, String> + Send + Sync + 'static,
    ) -> Result<Self, String> {
        let kit = open()?;
        let declarations: Vec<_> =
            kit.registrations.iter().map(|registration| Arc::new(registration.declaration.clone())).collect();
        let name = kit.manifest.name.clone();
        camkit_core::check_kit(&name, declarations.iter().map(Arc::as_ref))
            .map_err(|error| error.to_string())?;
        Ok(Self { name, declarations, place, open: Box::new(open), spare: Mutex::new(Some(kit)) })
    }

    /// Whether it runs where `kits.isolate` would have it. A sandboxed kit has no need of a process.
    pub fn suits(&self, isolate: &Isolate) -> bool {
        self.place == Place::Sandbox || (self.place == Place::OwnProcess) == isolate.covers(&self.name)
    }

    /// Starts the kit. It closes when its last registration is dropped.
    pub fn open(&self) -> Result<Kit, String> {
        if let Some(spare) = lock(&self.spare).take() {
            return Ok(spare);
        }
        let kit = (self.open)()?;
        let declared = kit.registrations.iter().map(|registration| &registration.declaration);
        let same = kit.manifest.name == self.name && declared.eq(self.declarations.iter().map(Arc::as_ref));
        if same { Ok(kit) } else { Err("it declares other types each time that it is opened".to_owned()) }
    }
}
