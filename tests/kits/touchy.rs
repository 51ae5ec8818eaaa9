//! A kit whose camera panics as it is made. With `TOUCHY_AT_OPEN` set, the kit panics as it opens.

use camkit_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Touchy;

impl Default for Touchy {
    fn default() -> Self {
        panic!("from the kit")
    }
}

impl Camera for Touchy {
    type Props = ();

    fn update(&mut self, _: &(), _: &Step) -> Option<Pose> {
        None
    }
}

export_kit!(name = "touchy", |kit| {
    assert!(std::env::var_os("TOUCHY_AT_OPEN").is_none(), "from the kit");
    kit.camera::<Touchy>("touchy", "Cannot be made")
});
