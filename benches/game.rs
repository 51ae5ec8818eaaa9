//! What a game does each frame.

use camkit::{Host, InputChange, Options, Transform};
use std::f64::consts::TAU;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// The seconds in a frame.
pub const DT: f64 = 1.0 / 60.0;
/// The steps in a lap.
pub const LAP: usize = 512;
/// The metres from a lap's centre to its runner.
pub const LAP_RADIUS: f64 = 15.0;
/// The stages of the kind of camera that a game ships.
pub const STAGES: &str =
    "[{ type = 'compose', props.screen_x = -0.2 }, { type = 'collide' }, { type = 'noise' }]";
/// The steps of each lap in which a player touches the controls.
const BUSY_STEPS: usize = 16;
const ORDERS: usize = 7;
const NAME_LENGTH: usize = 6;

/// A position and a rotation for each step of a lap over rolling ground.
pub fn lap() -> [([f64; 3], [f64; 4]); LAP] {
    std::array::from_fn(|step| {
        let angle = TAU * step as f64 / LAP as f64;
        let (sin, cos) = (angle / 2.0).sin_cos();
        ([LAP_RADIUS * angle.cos(), (3.0 * angle).sin(), -LAP_RADIUS * angle.sin()], [0.0, sin, 0.0, cos])
    })
}

/// The numbers below `count`, in an order that the seed chooses.
pub fn shuffled(count: usize, seed: usize) -> Vec<u32> {
    let mut numbers: Vec<_> = (0..count as u32).collect();
    numbers.sort_by_cached_key(|number| BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, *number)));
    numbers
}

fn target_name(player: usize) -> String {
    format!("p{player:05}")
}

/// A config in which each channel has a target, and the rig `r` with a `chase` camera.
pub fn chase_config(channels: usize) -> String {
    channels_config(channels) + "rigs.r.cameras.c.type = 'chase'\n"
}

/// The start of a config in which each channel has a target, and the rig `r`.
pub fn channels_config(channels: usize) -> String {
    let listed: String = (0..channels).map(|id| format!("{{ target = '{}' }},", target_name(id))).collect();
    format!("manager = {{ enable_instanced_channels = true, primary_rig = 'r', channels = [{listed}] }}\n")
}

/// A host that is playing this config.
pub fn start(config: &str) -> Host {
    let mut host = Host::new(Options::default());
    host.load_str(config).unwrap();
    host.start().unwrap();
    host
}

/// Steps a host, and reads its views as a game would.
#[inline]
pub fn show(host: &mut Host) {
    for view in &host.step(DT).unwrap().views {
        std::hint::black_box(view.position);
        std::hint::black_box(view.rotation);
    }
}

/// A player for each channel, who runs laps and now and then looks about.
pub struct Players {
    /// Their targets' names, end to end, so that finding one costs the game little.
    names: String,
    /// A game's entities come in no fixed order. Each frame takes the next of these.
    orders: [Vec<u32>; ORDERS],
    lap: [([f64; 3], [f64; 4]); LAP],
    step: usize,
}

impl Players {
    /// So many players, each a step further round than the last.
    pub fn new(count: usize) -> Self {
        let orders = std::array::from_fn(|seed| shuffled(count, seed));
        Self { names: (0..count).map(target_name).collect(), orders, lap: lap(), step: 0 }
    }

    /// One frame, in which all run round the origin.
    #[inline]
    pub fn play(&mut self, host: &mut Host) {
        self.play_at(host, |_, position| position);
    }

    /// One frame: the screen, each channel's input, each target, a step and its views. `place` is given a player and
    /// their position on the lap, and returns that in the world.
    #[inline]
    pub fn play_at(&mut self, host: &mut Host, place: impl Fn(usize, [f64; 3]) -> [f64; 3]) {
        self.give_input(host);
        for id in self.orders[self.step % ORDERS].iter().map(|id| *id as usize) {
            let name = &self.names[id * NAME_LENGTH..(id + 1) * NAME_LENGTH];
            let (position, rotation) = self.lap[(self.step + id) % LAP];
            host.set_target(name, Transform::at(place(id, position)).rotated(rotation)).unwrap();
        }
        show(host);
    }

    /// The same frame as [`play`](Self::play), from a game that keeps a handle for each target.
    pub fn by_handle(mut self, mut host: Host) -> impl FnMut() {
        self.play(&mut host);
        let handles = (0..self.orders[0].len()).map(|id| host.target_handle(&target_name(id)).unwrap());
        let (handles, mut moves) = (Vec::from_iter(handles), Vec::new());
        move || {
            self.give_input(&mut host);
            moves.clear();
            moves.extend(self.orders[self.step % ORDERS].iter().map(|id| *id as usize).map(|id| {
                let (position, rotation) = self.lap[(self.step + id) % LAP];
                (handles[id], Transform::at(position).rotated(rotation))
            }));
            host.set_targets(&moves).unwrap();
            show(&mut host);
        }
    }

    /// Begins a frame.
    #[inline]
    fn give_input(&mut self, host: &mut Host) {
        self.step += 1;
        host.set_screen(1920.0, 1080.0).unwrap();
        for channel in 0..self.orders[0].len() {
            let push = f64::from((self.step + channel) % LAP < BUSY_STEPS);
            let input = InputChange::default().movement(0.0, push).look(push * 90.0 * DT, 0.0);
            host.set_input(channel as u32, &input).unwrap();
        }
    }
}
