//! Damaged exports of a game's types, as `camkit check --types` takes them.

use crate::damage::{harmed, harms};
use crate::{fuzz, new_host};
use camkit_tests::*;
use proptest::prelude::*;
use proptest::sample::Index;

#[test]
fn a_damaged_type_is_refused_or_checks_configs() {
    let mut game = Project::new("").with_every_kit().with_kit("sampler").serve(&["--no-watch"]);
    let mut types: Vec<Value> = serde_json::from_value(game.call("list_types", json!({}))).unwrap();
    types.iter_mut().for_each(|listed| listed["kit"] = "own".into());
    fuzz(150, (any::<Index>(), harms(3)), |(which, harms)| {
        let (good, mut host) = (which.get(&types), new_host());
        let outcome = host.import_types(&json!({ "camkit_types": 1, "types": [harmed(good, &harms)] }));
        let used = format!("{{ type = 'own:{}' }}", good["name"].as_str().unwrap());
        let config = match good["role"].as_str().unwrap() {
            "camera" => format!("level.cameras.c = {used}"),
            "stage" => format!("level.cameras.c.stages = [{used}]"),
            "mover" => format!("world.targets.t.mover = {used}"),
            _ => format!("manager.arbiter = {used}"),
        };
        assert!(host.load_str(&config).is_err() || outcome.is_ok(), "a refused type was registered");
        assert!(host.config_schema().is_object());
        outcome.is_ok()
    });
}
