//! A random run: scenes that lone calls would seldom add up to, with calls and plain steps between them.

use crate::calls::{self, Call};
use crate::configs::{self, merged};
use crate::dice::Dice;
use crate::files;
use camkit_tests::*;

struct Run<'a> {
    dice: &'a Dice,
    game: Game,
    config: Value,
    frame: Value,
    /// The highest influence so far.
    amount: i32,
}

pub fn play(seed: u8, attempt: u8) -> Game {
    let dice = &Dice::new(seed, attempt);
    let mut config = configs::config(dice, [3, 3, 1, 3, 3, 2, 3][usize::from(seed % 7)]);
    if seed % 2 == 1 {
        config["manager"]["arbiter"] = configs::arbiter(dice, usize::from(seed / 2));
    }
    let game = files::record(Project::new(&toml::to_string(&config).unwrap()));
    let mut run = Run { dice, game, config, frame: Value::Null, amount: 40 };
    run.call(("add_target_sample", json!({ "name": "ghost", "position": dice.place() })));
    run.game.call("start", json!({}));
    (0..3).for_each(|channel| run.call(calls::input(dice, channel)));
    run.wait();
    for scene in Run::SCENES.into_iter().cycle().skip(usize::from(seed)).take(Run::SCENES.len() + 4) {
        scene(&mut run);
        run.fetch_walker();
        (0..4).for_each(|_| run.call_at_random());
    }
    run.game
}

impl Run<'_> {
    /// Each run plays these in order, from a start of its own.
    const SCENES: [fn(&mut Self); 12] = [
        Self::edit,
        Self::stack_blends,
        Self::move_hero,
        Self::lose_a_camera_in_a_blend,
        Self::collapse,
        Self::sample_ghost,
        Self::retype_a_camera_in_a_blend,
        Self::retrace,
        Self::load_stage,
        Self::move_hero,
        Self::use_a_free_core,
        Self::change_tier,
    ];

    fn call(&mut self, (method, params): Call) {
        self.game.try_call(method, params).ok();
    }

    /// One step, in which time may not pass.
    fn step(&mut self) {
        self.frame = self.game.step(self.dice.pick(&[0.0, 0.007, 0.016, 0.016, 0.033, 0.05]));
    }

    /// Many steps with no call between them.
    fn wait(&mut self) {
        self.frame = self.game.steps(self.dice.pick(&[0.008, 0.017, 0.033]), 3 + self.dice.below(25) as u32);
    }

    fn call_at_random(&mut self) {
        let dice = self.dice;
        for _ in 0..=dice.below(4) {
            let call = match dice.below(7) {
                0 => calls::input(dice, dice.below(3)),
                1 | 2 => calls::on_the_world(dice),
                3 | 4 => calls::on_a_channel(dice),
                _ => calls::on_a_camera(dice, &self.any_camera()),
            };
            self.call(call);
        }
        self.step();
        self.wait();
    }

    /// Brings it back among the zones and walls, if it has strayed.
    fn fetch_walker(&mut self) {
        if vector(&self.game.describe("world/walker")["position"]).length() > 12.0 {
            self.call(("warp_target", json!({ "name": "walker", "position": self.dice.place() })));
        }
    }

    /// Describes a camera, and favours the live ones.
    fn any_camera(&mut self) -> Value {
        let (dump, must_be_live) = (self.game.call("dump", json!({})), self.dice.one_in(2));
        let entities = dump["entities"].as_array().unwrap().iter();
        let mut cameras: Vec<_> = entities
            .filter(|entity| entity["kind"] == "camera" && (entity["live"] == true || !must_be_live))
            .collect();
        cameras.sort_by_key(|camera| camera["entity"].as_str());
        if cameras.is_empty() { Value::Null } else { self.dice.pick(&cameras).clone() }
    }

    /// Puts every camera of this name above the rest.
    fn raise(&mut self, camera: &str) {
        self.amount += 1;
        self.call(("add_influence", json!({ "source": "scene", "camera": camera, "amount": self.amount })));
    }

    fn lower(&mut self) {
        self.call(("remove_influence", json!({ "source": "scene" })));
    }

    /// Gets some way into a blend, and returns the camera at one of its ends.
    fn begin_blend(&mut self) -> Value {
        let from = self.frame["views"][0]["camera"].take();
        let names = ["a", "b", "c", "clone"]
            .into_iter()
            .filter(|name| !from.to_string().contains(&format!("/{name}\"")));
        self.raise(self.dice.pick(&names.collect::<Vec<_>>()));
        self.frame = self.game.steps(0.017, 9);
        self.dice.pick(&[&from, &self.frame["views"][0]["camera"]]).clone()
    }

    fn reload(&mut self) {
        self.game.project.write("camkit.toml", toml::to_string(&self.config).unwrap());
        assert_eq!(self.game.call("reload", json!({}))["config_error"], Value::Null);
    }

    fn edit(&mut self) {
        (0..4).for_each(|_| configs::edit(self.dice, &mut self.config));
        self.reload();
        self.step();
    }

    fn change_tier(&mut self) {
        let tier = if self.frame["tier"] == 3 { self.dice.pick(&[1, 2, 3, 3]) } else { 3 };
        configs::set_tier(&mut self.config, tier);
        self.edit();
    }

    fn load_stage(&mut self) {
        self.call(("begin_load_stage", json!({})));
        self.call_at_random();
        if self.dice.one_in(2) {
            self.edit();
        }
        self.call(("load_stage_complete", json!({})));
        self.step();
    }

    /// A core keeps eight blends. Four cameras take turns, so that none retraces.
    fn stack_blends(&mut self) {
        for camera in ["a", "b", "c", "clone"].into_iter().cycle().take(12) {
            self.raise(camera);
            self.frame = self.game.steps(0.017, 2);
        }
        self.wait();
        self.lower();
    }

    fn retrace(&mut self) {
        for camera in ["a", "b", "a", "b", "c", "b"] {
            self.raise(camera);
            self.frame = self.game.steps(0.033, 2 + self.dice.below(9) as u32);
        }
        self.lower();
    }

    fn lose_a_camera_in_a_blend(&mut self) {
        let camera = json!({ "camera": self.begin_blend() });
        self.call((self.dice.word("remove_camera disable_camera"), camera.clone()));
        self.step();
        self.wait();
        self.call(("enable_camera", camera));
        self.lower();
    }

    fn retype_a_camera_in_a_blend(&mut self) {
        let camera = self.begin_blend();
        let name = camera.as_str().and_then(|camera| camera.split_once('/')).map_or("a", |(_, name)| name);
        for table in ["rigs/one", "rigs/two", "level"] {
            let path = format!("{table}/cameras/{name}");
            if let Some(old) = self.config.pointer(&format!("/{path}")) {
                let new = merged(old.clone(), configs::camera(self.dice));
                configs::put(&mut self.config, &path, new);
            }
        }
        self.reload();
        self.step();
        self.wait();
        self.lower();
    }

    fn collapse(&mut self) {
        for channel in 0..3 {
            self.call(("pick_camera", json!({ "channel": channel })));
            self.call(("release_dispatch", json!({ "channel": channel })));
        }
        self.raise("shared");
        self.wait();
        self.frame = self.game.steps(0.05, 31);
        self.call_at_random();
        self.lower();
    }

    fn use_a_free_core(&mut self) {
        for _ in 0..3 {
            let camera = self.any_camera()["entity"].clone();
            self.call(("dispatch", json!({ "core": "level/second", "camera": camera })));
            self.wait();
        }
        self.call(("release_dispatch", json!({ "core": "level/second" })));
    }

    /// The game moves and turns its hero each step, through a blend, with a warp on the way.
    fn move_hero(&mut self) {
        let dice = self.dice;
        let ([x, y, z], [dx, dz, turn]) = (dice.place(), [0.4, 0.4, 0.2].map(|reach| dice.within(reach)));
        self.begin_blend();
        for step in (0..9).map(f64::from) {
            let round = |number: f64| (number * 1e3).round() / 1e3;
            let (position, rotation) = ([x + dx * step, y, z + dz * step], [0.0, turn * step, 0.0, 1.0]);
            let place =
                json!({ "name": "hero", "position": position.map(round), "rotation": rotation.map(round) });
            self.call((if step == 0.0 { "warp_target" } else { "set_target" }, place));
            self.step();
        }
        self.lower();
    }

    fn sample_ghost(&mut self) {
        let dice = self.dice;
        self.call(("set_channel_target", json!({ "channel": dice.below(3), "target": "ghost" })));
        for _ in 0..3 {
            let position = [dice.within(1.0), 0.0, dice.within(1.0)];
            self.call((
                "add_target_sample",
                json!({ "name": "ghost", "position": position, "rotation": dice.rotation() }),
            ));
            for fraction in [dice.number(0.0, 0.5), dice.number(0.5, 1.0)] {
                self.call(("set_sample_fraction", json!({ "fraction": fraction })));
                self.step();
            }
        }
    }
}
