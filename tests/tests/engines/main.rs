//! What a game needs to ship: its own space, casts with context, and what a view tells a renderer.

mod casts;
mod space;
mod views;

use camkit::{Host, Options};

const FRAME: f64 = 1.0 / 60.0;

/// A game in play, whose camera `cam` has these keys and follows `hero`. The `rest` may be any keys but the manager's.
fn game(keys: &str, rest: &str) -> Host {
    host(&format!(
        "manager.primary_rig = 'r'\nmanager.target = 'hero'\nworld.targets.hero = {{}}\n\
         rigs.r.cameras.cam = {{ {keys} }}\n{rest}\n"
    ))
}

fn host(config: &str) -> Host {
    let mut host = Host::new(Options::default());
    host.load_str(config).unwrap();
    host.start().unwrap();
    host
}
