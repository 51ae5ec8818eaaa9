//! The rigs with only the layers above them. Later layers' tests start from the same game.

use super::{Binding, CatchUp, EntityId, Phase, RigEditor, Rigs, Tweak};
use crate::base::Events;
use crate::builtin;
use crate::config::Config;
use crate::types::{Owner, Registry};
use crate::world::World;
use serde_json::json;

/// Three players at x = 0, 10 and 20. Their cameras are rigid: `near` is 5 m behind, and `far` 25 m. Blends are linear,
/// and take a second.
pub struct Game {
    pub types: Registry,
    pub world: World,
    pub rigs: Rigs,
    pub events: Events,
}

impl Game {
    pub fn new() -> Self {
        let follow = |priority, z| json!({ "type": "follow", "priority": priority, "props": { "offset": [0, 0, z], "half_life": 0 } });
        let channels = ["a", "b", "c"].map(|target| json!({ "target": target }));
        let config = Config::read(&json!({
            "manager": { "enable_instanced_channels": true, "primary_rig": "r", "channels": channels },
            "rigs": { "r": { "cameras": { "near": follow(2, 5), "far": follow(1, 25) } } },
            "level": { "cameras": { "finale": { "type": "fixed", "scope": "true_unique", "all_channels_share": true } } },
            "blends": [{ "curve": "linear" }],
            "world": { "targets": { "a": {}, "b": { "position": [10, 0, 0] }, "c": { "position": [20, 0, 0] } } },
        }));
        let (config, (types, world, events)) = (config.unwrap(), Default::default());
        let mut game = Self { types, world, rigs: Rigs::new(), events };
        builtin::registrations()
            .for_each(|registration| _ = game.types.register(Owner::BuiltIn, registration).unwrap());
        game.world.apply(&Default::default(), &config.world, &mut game.types, &mut game.events);
        game.world.forget_jumps();
        game.edit().apply(config.into());
        game.edit().set_phase(Phase::Playing);
        assert!((0..3).all(|channel| game.edit().sync_channel(channel)));
        game
    }

    pub fn edit(&mut self) -> RigEditor<'_> {
        RigEditor::new(&mut self.rigs, &mut self.types, &mut self.world, &mut self.events)
    }

    pub fn camera(&self, name: &str) -> EntityId {
        self.rigs.find_camera(name).unwrap()
    }

    pub fn set_priority(&mut self, camera: &str, priority: i32) {
        self.rigs.find_camera(camera).map(|id| self.edit().set_priority(id, priority)).unwrap();
    }

    fn take_stale(&mut self) -> Vec<u32> {
        let mut stale = Vec::new();
        self.rigs.take_stale_channels(|channel| stale.push(channel));
        stale
    }
}

#[test]
fn a_change_marks_just_the_channels_that_its_camera_stands_in_and_a_repeat_marks_none() {
    let mut game = Game::new();
    game.take_stale();
    for (camera, expected) in [("ch1/far", &[1][..]), ("ch1/far", &[]), ("level/finale", &[0, 1, 2])] {
        game.set_priority(camera, 9);
        assert_eq!(game.take_stale(), expected);
    }
}

#[test]
fn tuning_one_camera_leaves_its_twins_and_the_config_as_they_were() {
    let mut game = Game::new();
    let [tuned, twin] = ["ch0/near", "ch1/near"].map(|name| game.camera(name));
    game.rigs.forget_camera_changes();
    game.edit().tune(tuned, Tweak { props: &[("half_life", &json!(0.5))], ..Tweak::default() }).unwrap();
    let written = &game.rigs.config().rigs["r"].cameras["near"];
    assert_eq!(
        [&game.rigs[tuned].def, &game.rigs[twin].def, written]
            .map(|def| def.props["half_life"].as_f64().unwrap()),
        [0.5, 0.0, 0.0]
    );
    assert_eq!(
        Vec::from_iter(&game.rigs.camera_changes().cameras),
        [(&game.rigs[tuned].instance, &CatchUp::Glide)]
    );
}

#[test]
fn two_rigs_that_swap_take_each_others_names_and_channels_under_new_tokens() {
    let mut game = Game::new();
    let near = game.camera("ch0/near");
    assert!(!game.edit().restamp(0, 2).unwrap());
    assert_eq!((&**game.rigs.name(near), game.rigs[near].home), ("ch2/near", 2));
    assert!(matches!(game.rigs[near].binding, Binding::StampAware(stamp) if stamp.token == 2));
    assert!(game.rigs.table(2).any(|(id, _)| id == near) && game.rigs.table(0).all(|(id, _)| id != near));
}
