//! Registrations, and the kit that gathers them.

use crate::driver::{Declaration, Driver, Role};
use crate::pool::{self, Pool, Run};
use crate::{Arbiter, Camera, Lens, Mover, Phase, Props, Stage, State, abi};

/// A named camera, stage, mover or arbiter, ready to give to a host.
pub struct Registration {
    #[doc(hidden)]
    pub declaration: Declaration,
    #[doc(hidden)]
    pub driver: Box<dyn Driver>,
}

fn flag(on: bool, flag: u32) -> u32 {
    if on { flag } else { 0 }
}

impl Registration {
    /// Names a camera.
    pub fn camera<T: Camera>(name: &str, description: &str) -> Self {
        let flags = flag(T::FOLLOWS_TARGET, abi::TYPE_FOLLOWS_TARGET)
            | flag(T::AIMS_AT_TARGET, abi::TYPE_AIMS_AT_TARGET);
        let mut camera =
            Self::new(Role::Camera, name, description, flags, T::STATE_VERSION, pool::run_camera::<T>);
        camera.declaration.lens = T::LENS;
        camera
    }

    /// Names a stage.
    pub fn stage<T: Stage>(name: &str, description: &str) -> Self {
        let flags = match T::PHASE {
            Phase::Aim => 0,
            Phase::Reposition => abi::TYPE_REPOSITIONS,
            Phase::Noise => abi::TYPE_ADDS_NOISE,
        };
        Self::new(Role::Stage, name, description, flags, T::STATE_VERSION, pool::run_stage::<T>)
    }

    /// Names a mover.
    pub fn mover<T: Mover>(name: &str, description: &str) -> Self {
        Self::new(Role::Mover, name, description, 0, T::STATE_VERSION, pool::run_mover::<T>)
    }

    /// Names an arbiter.
    pub fn arbiter<T: Arbiter>(name: &str, description: &str) -> Self {
        let flags = flag(T::EVERY_STEP, abi::TYPE_EVERY_STEP) | flag(T::NEEDS_POSES, abi::TYPE_NEEDS_POSES);
        Self::new(Role::Arbiter, name, description, flags, T::STATE_VERSION, pool::run_arbiter::<T>)
    }

    fn new<T: State, P: Props>(
        role: Role,
        name: &str,
        description: &str,
        flags: u32,
        state_version: u32,
        run: impl Run<T, P> + 'static,
    ) -> Self {
        let (name, description, props) = (name.to_owned(), description.to_owned(), P::declare());
        Self {
            declaration: Declaration {
                role,
                name,
                description,
                props,
                // A `Step` has no other way to cast.
                flags: flags | abi::TYPE_CASTS_BY_JOB,
                state_version,
                lens: Lens::STANDARD,
            },
            driver: Box::new(Pool::new(run)),
        }
    }
}

/// What a kit says about itself. [`export_kit!`](crate::export_kit) takes it from `Cargo.toml`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Manifest {
    /// The name by which it is known, whatever its file is called.
    pub name: String,
    /// Its own version.
    pub version: String,
    /// An SPDX licence expression.
    pub license: String,
    /// One line on what it is for.
    pub description: String,
}

impl Manifest {
    #[doc(hidden)]
    pub fn new([name, version, license, description]: [String; 4]) -> Self {
        Self { name, version, license, description }
    }
}

/// A set of registrations that loads, reloads and goes away as one.
pub struct Kit {
    /// What it says about itself.
    pub manifest: Manifest,
    #[doc(hidden)]
    pub registrations: Vec<Registration>,
}

impl Kit {
    /// An empty kit.
    pub fn new(name: &str) -> Self {
        Self {
            manifest: Manifest { name: name.to_owned(), ..Manifest::default() },
            registrations: Vec::new(),
        }
    }

    /// Adds a camera.
    pub fn camera<T: Camera>(self, name: &str, description: &str) -> Self {
        self.with(Registration::camera::<T>(name, description))
    }

    /// Adds a stage.
    pub fn stage<T: Stage>(self, name: &str, description: &str) -> Self {
        self.with(Registration::stage::<T>(name, description))
    }

    /// Adds a mover.
    pub fn mover<T: Mover>(self, name: &str, description: &str) -> Self {
        self.with(Registration::mover::<T>(name, description))
    }

    /// Adds an arbiter.
    pub fn arbiter<T: Arbiter>(self, name: &str, description: &str) -> Self {
        self.with(Registration::arbiter::<T>(name, description))
    }

    fn with(mut self, registration: Registration) -> Self {
        self.registrations.push(registration);
        self
    }
}
