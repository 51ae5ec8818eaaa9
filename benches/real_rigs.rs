//! The kind of rig that a game ships: each channel is halfway through a blend between two orbits, which both have
//! `compose`, `collide` and `noise`.

use crate::{LAP, Players, STAGES, channels_config, start};
use camkit::Host;

/// So long that no run gets through the second half.
const BLEND_SECONDS: f64 = 2e6;
/// One stands on each side of the lap, a metre or two from it.
pub const WALLS: &str = "[world.colliders]
    north.box = { center = [0, 3, -17], size = [16, 12, 1] }
    south.box = { center = [0, 3, 17], size = [16, 12, 1] }
    east.box = { center = [17, 3, 0], size = [1, 12, 16] }
    west.box = { center = [-17, 3, 0], size = [1, 12, 16] }";

/// So many of those rigs in play, among those colliders.
pub fn real_rigs(channels: usize, walls: &str) -> (Players, Host) {
    let (mut players, mut host) = (
        Players::new(channels),
        start(&format!(
            "{}blends = [{{ seconds = {BLEND_SECONDS}, shape = 'spherical' }}]
            rigs.r.cameras.near = {{ priority = 1, stages = {STAGES} }}
            rigs.r.cameras.far = {{ props = {{ distance = 9, elevation = 25 }}, stages = {STAGES} }}
            {walls}",
            channels_config(channels)
        )),
    );
    players.play(&mut host);
    (0..channels).for_each(|channel| host.set_priority(&format!("ch{channel}/far"), 2).unwrap());
    host.step(BLEND_SECONDS / 2.0).unwrap();
    (0..LAP).for_each(|_| players.play(&mut host));
    (players, host)
}
