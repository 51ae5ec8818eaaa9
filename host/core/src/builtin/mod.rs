//! The types that every host has. As they run, they use nothing that a kit could not.

mod chase;
mod classic;
mod dolly;
mod fixed;
mod fly;
mod follow;
mod jump;
mod lock_on;
mod mix;
mod orbit;
mod patrol;
mod shooter;
mod side;
mod stages;
mod strategy;
mod walk;

pub use mix::parts_of;
pub use stages::find_slip;

use camkit_api::Registration;

macro_rules! cameras {
    ($($variant:ident = $name:literal, $camera:ty, $description:literal;)*) => {
        /// The built-in cameras. A game's or a kit's is a plain string beside these.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum CameraType {
            $(#[doc = $description] $variant,)*
        }

        impl CameraType {
            /// Every built-in camera.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// What a config calls it.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }

        fn cameras() -> Vec<Registration> {
            vec![$(Registration::camera::<$camera>($name, $description)),*]
        }
    };
}

cameras! {
    Default = "default", orbit::FreeOrbit, "Orbits the target; the player looks around and zooms";
    Shooter = "shooter", shooter::Shooter, "Aims over the target's shoulder, or in first person; the `aim` button closes in";
    Classic = "classic", classic::Classic, "A high orbit that swings behind the target as it travels";
    Side = "side", side::Side, "Watches from one side, and leads the way the target runs";
    Chase = "chase", chase::Chase, "Stays behind the way the target faces; the player can glance around";
    Fly = "fly", fly::Fly, "Flies free of any target; the buttons are `up`, `down` and `boost`";
    Fixed = "fixed", fixed::Fixed, "Stands still, and looks at a point or at the target";
    Follow = "follow", follow::Follow, "Keeps an offset from the target in world axes, and looks at it";
    Dolly = "dolly", dolly::Dolly, "Runs on a track: beside the target, to a set distance, or at a set speed";
    LockOn = "lock_on", lock_on::LockOn, "Stays behind the target, and keeps a second one in view too";
    Strategy = "strategy", strategy::Strategy, "Pans, turns and zooms over a map, with no target";
    Mix = "mix", mix::Mix, "The weighted mix of other cameras";
}

impl AsRef<str> for CameraType {
    fn as_ref(&self) -> &str {
        self.name()
    }
}

impl std::fmt::Display for CameraType {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

pub fn registrations() -> impl Iterator<Item = Registration> {
    cameras().into_iter().chain(stages::registrations()).chain([
        Registration::mover::<walk::Walk>("walk", "Walks where the player steers; `sprint` runs"),
        Registration::mover::<patrol::Patrol>(
            "patrol",
            "Goes from point to point by itself, as a lift or a guard does",
        ),
    ])
}

#[cfg(test)]
mod tests;
