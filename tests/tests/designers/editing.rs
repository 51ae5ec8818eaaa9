//! What the window's inspector does to a config: edits that play at once, and are saved later.

use super::FRAME;
use camkit::{Change, Host, Options};
use camkit_tests::*;

const GAME: &str = "include = ['shared.toml']
manager = { primary_rig = 'r', target = 'hero' }
world.targets.hero = {}

[rigs.r.cameras.cam]
extends = 'near'   # as the others do
props = { half_life = 0 }
";
const SHARED: &str =
    "presets.near = { props = { distance = 4, height = 0 }, stages = [{ type = 'collide' }] }

[[blends]]
seconds = 1 # slow
";

struct Editor {
    project: Project,
    host: Host,
}

impl Editor {
    fn new() -> Self {
        let project = Project::new(GAME);
        project.write("shared.toml", SHARED);
        let mut host = Host::new(Options::default().watch(false));
        host.load(project.path("camkit.toml")).and_then(|()| host.start()).unwrap();
        Self { project, host }
    }

    fn change(&mut self, stage: Option<&str>, key: &str, value: Value) -> camkit::Result<()> {
        let stage = stage.map(|kind| (kind.into(), 0));
        let change = Change { stage, table: Some("props"), key: key.into(), value, default: Value::Null };
        self.host.edit(self.host.with_change("ch0/cam", change)?)
    }

    fn distance(&mut self) -> f64 {
        self.host.settle_camera("ch0/cam").unwrap();
        (DVec3::from(self.host.step(FRAME).unwrap().views[0].position).length() * 1e6).round() / 1e6
    }

    fn files(&self) -> [String; 2] {
        ["camkit.toml", "shared.toml"].map(|name| std::fs::read_to_string(self.project.path(name)).unwrap())
    }

    fn is_saved(&self) -> bool {
        self.host.document() == self.host.saved_document()
    }
}

#[test]
fn an_edit_plays_at_once_and_is_saved_to_the_camera_and_not_its_preset() {
    let mut editor = Editor::new();
    editor.change(None, "distance", json!(7.5)).unwrap();
    assert_eq!((editor.distance(), editor.is_saved()), (7.5, false));
    assert_eq!(editor.files(), [GAME, SHARED]);

    editor.host.save_edits().unwrap();
    assert_eq!(editor.files(), [&GAME.replace("half_life = 0", "half_life = 0, distance = 7.5"), SHARED]);
    assert_eq!((editor.distance(), editor.is_saved()), (7.5, true));
}

#[test]
fn what_the_game_has_set_by_calls_is_not_saved() {
    let mut editor = Editor::new();
    editor.host.set_props("ch0/cam", &json!({ "elevation": 60 })).unwrap();
    editor.host.set_priority("ch0/cam", 50).unwrap();
    editor.change(Some("collide"), "radius", json!(0.5)).unwrap();
    editor.host.save_edits().unwrap();
    let stages = "stages = [{ type = \"collide\", props = { radius = 0.5 } }]\n";
    assert_eq!(editor.files(), [&format!("{GAME}{stages}"), SHARED]);
}

#[test]
fn a_blend_is_saved_to_the_file_that_has_it() {
    let mut editor = Editor::new();
    let mut document = Value::clone(editor.host.document());
    document["blends"][0]["seconds"] = json!(0.25);
    editor.host.edit(document).unwrap();
    editor.host.save_edits().unwrap();
    assert_eq!(editor.files(), [GAME, &SHARED.replace("seconds = 1", "seconds = 0.25")]);
}

#[test]
fn a_blend_that_is_saved_and_then_taken_back_leaves_the_file_as_it_was() {
    let with_list = format!("blends = []\n{GAME}");
    let with_blend = GAME.replace("[rigs", "[[blends]]\nseconds = 2\n\n[rigs");
    for text in [
        GAME,
        GAME.trim_end(),
        &GAME.replace('\n', "\r\n"),
        &format!("{GAME}\n# end\n"),
        &with_blend,
        &with_list,
    ] {
        let mut editor = Editor::new();
        editor.project.write("camkit.toml", text);
        editor.host.reload();
        let before = Value::clone(editor.host.document());
        let mut after = before.clone();
        after["blends"].as_array_mut().unwrap().push(json!({ "seconds": 3 }));

        let saved = [after, before].map(|document| {
            editor.host.edit(document).and_then(|()| editor.host.save_edits()).unwrap();
            editor.files()
        });
        assert!(saved[0][0].contains("seconds = 3"));
        assert_eq!(saved[1], [text, SHARED]);
    }
}

#[test]
fn an_edit_that_is_taken_back_leaves_nothing_to_save() {
    let mut editor = Editor::new();
    editor.change(None, "elevation", json!(40)).unwrap();
    editor.change(None, "elevation", Value::Null).unwrap();
    assert!(editor.is_saved());
}

#[test]
fn a_bad_edit_is_refused_and_the_last_good_one_plays() {
    let mut editor = Editor::new();
    editor.change(None, "distance", json!(6)).unwrap();
    let refusal = editor.change(None, "distance", json!(-1)).unwrap_err().to_string();
    assert!(refusal.contains("distance") && refusal.contains("out of range"), "{refusal}");
    assert_eq!(editor.distance(), 6.0);
}

#[test]
fn an_unsaved_edit_outlasts_a_change_to_the_file_unless_that_sets_the_same_key() {
    let mut editor = Editor::new();
    editor.change(None, "distance", json!(6)).unwrap();
    editor.project.edit("props =", "lens.fov = 30\nprops =");
    editor.host.reload();
    assert_eq!((editor.distance(), editor.host.frame().views[0].fov, editor.is_saved()), (6.0, 30.0, false));

    editor.project.edit("half_life = 0", "half_life = 0, distance = 9");
    editor.host.reload();
    assert_eq!((editor.distance(), editor.is_saved()), (9.0, true));
}

#[test]
fn a_save_over_a_broken_file_is_refused_and_loses_neither() {
    let mut editor = Editor::new();
    editor.change(None, "distance", json!(6)).unwrap();
    editor.project.edit("half_life = 0", "half_life = ");
    let broken = editor.files();
    assert!(editor.host.save_edits().is_err());
    assert_eq!((editor.files(), editor.distance()), (broken, 6.0));
}

#[test]
fn a_snapshot_from_before_an_edit_loads_with_that_edit() {
    let mut editor = Editor::new();
    assert_eq!(editor.distance(), 4.0);
    let before = editor.host.save_state().unwrap();
    editor.change(None, "distance", json!(6)).unwrap();
    editor.host.load_state(&before).unwrap();
    assert_eq!(editor.distance(), 6.0);
}
