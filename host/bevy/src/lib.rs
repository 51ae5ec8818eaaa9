//! camkit for Bevy. Give the app a [`Host`](camkit::Host), mark what to follow with [`CamkitTarget`], and tie
//! each camera to a channel with [`CamkitCamera`].
//!
//! ```
//! # use {bevy_app::App, bevy_camera::Camera3d, bevy_time::TimePlugin, bevy_transform::prelude::*};
//! use camkit_bevy::camkit::{Host, Options};
//! use camkit_bevy::{Camkit, CamkitCamera, CamkitPlugin, CamkitTarget};
//!
//! let mut host = Host::new(Options::default());
//! host.load_str(
//!     r#"
//!     manager = { primary_rig = "main", target = "hero" }
//!     rigs.main.cameras.eye = { type = "follow", props = { offset = [0, 2, 5] } }
//!     "#,
//! )?;
//! host.start()?;
//!
//! let mut app = App::new();
//! app.add_plugins((TimePlugin, CamkitPlugin::default())).insert_resource(Camkit::new(host));
//! app.world_mut().spawn((CamkitTarget::new("hero"), Transform::from_xyz(100.0, 0.0, 0.0)));
//! let camera = app.world_mut().spawn((CamkitCamera::channel(0), Camera3d::default())).id();
//!
//! app.update();
//! assert_eq!(app.world().get::<Transform>(camera).unwrap().translation.to_array(), [100.0, 2.0, 5.0]);
//! # Ok::<(), camkit_bevy::camkit::Error>(())
//! ```

mod camera;
mod cut;
mod lens;
mod plugin;
mod pose;
mod screen;
mod step;
mod target;

pub use camera::CamkitCamera;
pub use camkit;
pub use cut::CamkitCut;
pub use plugin::{CamkitPlugin, CamkitSystems};
pub use step::{Camkit, CamkitMessage};
pub use target::CamkitTarget;
