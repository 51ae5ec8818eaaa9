//! Damaged configs, saved over a game that is playing.

use crate::damage::{harmed, harms, spliced, splices};
use crate::{assert_sound, fuzz};
use camkit::{Host, InputChange, Options};
use camkit_tests::*;
use proptest::prelude::*;
use proptest::sample::Index;
use std::cell::RefCell;
use std::fs;

/// A game that lasts through all the cases.
struct Stand {
    project: Project,
    host: Host,
}

impl Stand {
    fn new(project: Project) -> Self {
        for rig in fs::read_dir(repository().join("configs/rigs")).unwrap().map(Result::unwrap) {
            project.write(project.path("rigs").join(rig.file_name()), fs::read(rig.path()).unwrap());
        }
        let mut level = Gltf::default();
        let cube = level.cube();
        level.node(json!({ "mesh": cube, "translation": [0, 1, 3] }));
        project.write("level.glb", level.glb());
        let host = Host::new(Options::default().watch(false).kits(project.path("kits")));
        let mut stand = Self { project, host };
        stand.load(b"").unwrap();
        stand.host.start().unwrap();
        stand
    }

    fn load(&mut self, config: &[u8]) -> camkit::Result<()> {
        self.project.write("camkit.toml", config);
        self.host.load(self.project.path("camkit.toml"))
    }

    fn play(&mut self) {
        let input: InputChange = serde_json::from_value(json!({ "move": [0.5, 1], "look": [9, 9] })).unwrap();
        self.host.set_input(0, &input).unwrap();
        self.host.add_impulse(&Default::default()).unwrap();
        for dt in [0.0, 0.016, 0.016, 0.3] {
            assert_sound(&json!(self.host.step(dt).unwrap()));
        }
    }

    fn play_afresh(&mut self, config: &[u8]) -> camkit::Result<()> {
        self.load(b"").unwrap();
        self.load(config).map(|()| self.play())
    }
}

/// One game with no kits and one with them all, which is slower, since each load hashes them.
struct Stands(RefCell<[Stand; 2]>);

impl Stands {
    fn new() -> Self {
        Self([Project::new(""), Project::new("").with_every_kit().with_kit("sampler")].map(Stand::new).into())
    }

    /// Plays the good config, and then the damaged one: as an edit of it, and from its start. Says whether it
    /// was accepted.
    fn attempt(&self, good: &str, damaged: &[u8]) -> bool {
        let [bare, with_kits] = &mut *self.0.borrow_mut();
        let stand = match bare.play_afresh(good.as_bytes()) {
            Ok(()) => bare,
            Err(_) => with_kits.play_afresh(good.as_bytes()).map(|()| with_kits).unwrap(),
        };
        assert!(!stand.host.frame().views.is_empty());
        let (before, outcome) = (stand.host.dump(), stand.load(damaged));
        match &outcome {
            Ok(()) => {
                stand.play();
                stand.play_afresh(damaged).unwrap();
            }
            Err(error) => {
                assert!(error.to_string().contains(".toml"), "it names no file: {error}");
                assert_eq!(stand.host.dump(), before);
            }
        }
        outcome.is_ok()
    }
}

fn examples() -> Vec<String> {
    let folder = fs::read_dir(repository().join("configs")).unwrap();
    let mut examples: Vec<_> =
        folder.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok()).collect();
    examples.sort();
    examples
}

/// A tree as TOML, which has no null.
fn written(tree: &Value) -> String {
    toml::to_string(tree).unwrap_or_default()
}

/// Each registered type of a role, with every prop that has a default written out.
fn uses(host: &Host, role: &str) -> Vec<Value> {
    let spell_out = |listed: Value| {
        let props = listed["props"].as_object().unwrap().iter();
        let defaults = props.map(|(name, prop)| match name.as_str() {
            "track" => (name.clone(), json!("hill")),
            _ => (name.clone(), prop["default"].clone()),
        });
        json!({ "type": listed["name"], "props": Value::from_iter(defaults.filter(|(_, value)| !value.is_null())) })
    };
    host.list_types().into_iter().filter(|listed| listed["role"] == role).map(spell_out).collect()
}

#[test]
fn an_example_with_damaged_values_plays_or_is_refused() {
    let (stands, examples) = (Stands::new(), examples());
    fuzz(50, (any::<Index>(), harms(3)), |(example, harms)| {
        let good = example.get(&examples);
        stands.attempt(good, written(&harmed(&toml::from_str(good).unwrap(), &harms)).as_bytes())
    });
}

/// The schema's tests keep these, and hold that no key is missing from them.
#[test]
fn any_key_with_a_damaged_value_plays_or_is_refused() {
    let (stands, keys) =
        (Stands::new(), toml::from_str::<Value>(include_str!("../schema/every_key.toml")).unwrap());
    let configs =
        keys["configs"].as_array().unwrap().iter().filter(|config| !config.to_string().contains("demanding"));
    // Each gets a view of its camera `c`, which follows a target that walks.
    let played = |config: &Value| {
        let mut config = config.clone();
        let mut fill = |path: &[&str], value: Value| {
            let place = path.iter().fold(&mut config, |table, key| &mut table[key]);
            *place = if place.is_null() { value } else { place.take() };
        };
        fill(&["level", "cores", "k"], json!({}));
        fill(&["level", "cameras", "c"], json!({ "stages": [{ "type": "collide" }, { "type": "tug" }] }));
        fill(&["manager", "target"], json!("t"));
        fill(&["world", "targets", "t"], json!({ "mover": { "type": "walk" } }));
        config
    };
    let configs = Vec::from_iter(configs.filter(|config| config.get("kits").is_none()).map(played));
    fuzz(100, (any::<Index>(), harms(3)), |(which, harms)| {
        let good = which.get(&configs);
        stands.attempt(&written(good), written(&harmed(good, &harms)).as_bytes())
    });
}

/// Each has a host of its own, since a folder that has once been untrusted stays so.
#[test]
fn damaged_settings_for_kits_and_files_play_or_are_refused() {
    let good = json!({
        "format": 1,
        "include": ["rigs/third_person.toml"],
        "kits": { "folders": ["kits"], "untrusted": ["mods"], "unload": true, "isolate": ["ride"], "deadline": 0.5 },
        "watch": { "poll": true, "interval": 0.25 },
        "manager": { "primary_rig": "third_person" },
    });
    fuzz(40, harms(2), |harms| {
        let project = Project::new("");
        project.write("mods/marker.wasm", wasm_kit("marker_c"));
        Stand::new(project).play_afresh(written(&harmed(&good, &harms)).as_bytes()).is_ok()
    });
}

#[test]
fn an_example_with_damaged_text_plays_or_is_refused() {
    let (stands, examples) = (Stands::new(), examples());
    fuzz(120, (any::<Index>(), splices()), |(example, splices)| {
        let good = example.get(&examples);
        stands.attempt(good, &spliced(good, &splices))
    });
}

#[test]
fn any_camera_stage_and_mover_with_damaged_props_plays_or_is_refused() {
    let stands = Stands::new();
    let types = ["camera", "stage", "mover"].map(|role| uses(&stands.0.borrow()[1].host, role));
    let config = |parts: &Value| {
        let mut camera = parts["camera"].clone();
        if let Some(camera) = camera.as_object_mut() {
            camera
                .extend([("stages".into(), json!([parts["stage"]])), ("lens".into(), parts["lens"].clone())]);
        }
        written(&json!({
            "manager": { "primary_rig": "r", "target": "p" },
            "rigs": { "r": { "cameras": { "c": camera } } },
            "world": {
                "tracks": { "hill": { "points": [[0, 0, 0], [0, -5, -60], [20, -12, -120]] } },
                "targets": { "p": { "track": { "name": "hill", "along": 6 }, "mover": parts["mover"] } },
                "colliders": { "wall": { "box": { "center": [0, 2, -2], "size": [20, 4, 1] } } },
                "tugs": { "sight": { "position": [3, 0, -9], "radius": 20 } },
            },
        }))
    };
    fuzz(100, (any::<[Index; 3]>(), harms(5)), |(chosen, harms)| {
        let [camera, stage, mover] = [0, 1, 2].map(|role| chosen[role].get(&types[role]));
        let parts =
            json!({ "camera": camera, "stage": stage, "mover": mover, "lens": { "fov": 50, "roll": 0 } });
        stands.attempt(&config(&parts), config(&harmed(&parts, &harms)).as_bytes())
    });
}
