//! The real window and real screenshots. These need Xvfb, xdotool and Mesa, so `.ci/run` runs them with `--ignored`.

use camkit_tests::*;
use std::fs;
use std::io::{BufRead, BufReader, Cursor};
use std::process::{Child, Command, Stdio};

const GAME: &str = r#"
[manager]
enable_instanced_channels = true
primary_rig = "r"
channels = [{ target = "red" }, { target = "blue" }]

[rigs.r.cameras.eye]
type = "default"   # keep this
props = { distance = 4, height = 0.85, half_life = 0 }

[world.targets]
red = { position = [0, 0, 0], mover = { type = "walk" } }
blue = { position = [30, 0, 0], mover = { type = "walk" } }
"#;

// These come before the rest of the inspector's props, so more props do not move them.
const SAVE: &str = "mousemove 968 177 click 1";
const FIRST_SLIDER: &str = "mousemove 1110 198";

/// A display of the test's own, with the game's window on it.
struct Desk {
    game: Playing,
    project: Project,
    server: Option<Child>,
    display: String,
}

impl Desk {
    fn new(config: &str) -> Self {
        // Wine has one display for all its programs.
        let mut server = cfg!(unix).then(|| {
            let mut server = Command::new("Xvfb");
            server.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]);
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed")
        });
        let number = |server: &mut Child| BufReader::new(server.stdout.as_mut().unwrap()).lines().next();
        let display =
            format!(":{}", server.as_mut().and_then(number).map(Result::unwrap).unwrap_or_default());
        let project = Project::new(config);
        let game =
            Playing::start(&project, project.command(&["play", "camkit.toml"]).env("DISPLAY", &display));
        let desk = Self { game, project, server, display };
        // With no window manager, nothing else gives it the keyboard.
        desk.xdotool(
            "search --sync --onlyvisible --name camkit windowmove 0 0 windowfocus --sync mousemove 300 400",
        );
        desk.await_frames();
        desk
    }

    fn xdotool(&self, script: &str) {
        printed(
            Command::new("xdotool").args(script.split(' ')).env("DISPLAY", &self.display).output().unwrap(),
        );
    }

    fn frame(&self) -> Value {
        self.game.call("frame", json!({}))
    }

    /// Each call is answered by a frame of its own.
    fn await_frames(&self) {
        (0..4).for_each(|_| drop(self.frame()));
    }

    fn target(&self, name: &str) -> DVec3 {
        vector(&self.game.call("describe_entity", json!({ "entity": format!("world/{name}") }))["position"])
    }

    fn grab(&self) -> Picture {
        let output = Command::new("import")
            .args(["-window", "root", "png24:-"])
            .env("DISPLAY", &self.display)
            .output();
        Picture::decode(&output.unwrap().stdout)
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        self.game.kill();
        // Asked to stop, it removes its own socket.
        for server in self.server.iter_mut() {
            Command::new("kill").arg(server.id().to_string()).status().ok();
            server.wait().ok();
        }
    }
}

struct Picture {
    size: [usize; 2],
    rgb: Vec<u8>,
}

impl Picture {
    fn decode(png: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut rgb).unwrap();
        Self { size: [info.width as usize, info.height as usize], rgb }
    }

    /// The colour at a place, given as fractions from the top left.
    fn pixel(&self, x: f64, y: f64) -> &[u8] {
        let index = (y * self.size[1] as f64) as usize * self.size[0] + (x * self.size[0] as f64) as usize;
        &self.rgb[3 * index..][..3]
    }

    /// Which of red, green and blue is strongest there.
    fn hue(&self, x: f64, y: f64) -> &'static str {
        let pixel = self.pixel(x, y);
        ["red", "green", "blue"][(0..3).max_by_key(|channel| pixel[*channel]).unwrap()]
    }
}

#[test]
#[ignore = "needs a display"]
fn keys_move_the_chosen_player_while_the_other_is_on_autopilot() {
    let desk = Desk::new(GAME);
    wait_until("blue strolls", || desk.target("blue") != DVec3::X * 30.0);
    assert_eq!(desk.target("red"), DVec3::ZERO);
    desk.xdotool("keydown w");
    wait_until("red walks forward", || desk.target("red").z < -2.0);
    assert!(desk.target("red").x.abs() < 1e-9);

    desk.xdotool("keyup w key 2 keydown d");
    wait_until("blue walks right", || desk.target("blue").x > 36.0);
    desk.xdotool("keyup d key c");
    wait_until("a camera is picked", || desk.frame()["views"][1]["camera"] == "ch1/pick");
}

#[test]
#[ignore = "needs a display"]
fn an_edit_shows_in_the_window_and_a_bad_one_stays_on_screen_until_it_is_mended() {
    let desk = Desk::new(GAME);
    wait_until("each player is in their own view", || {
        let picture = desk.grab();
        [picture.hue(0.25, 0.5), picture.hue(0.75, 0.5)] == ["red", "blue"]
    });
    desk.project.edit("primary_rig", "active_channel_count = 1\nprimary_rig");
    wait_until("red has the whole window", || desk.grab().hue(0.5, 0.5) == "red");

    desk.project.edit("distance = 4", "distance = -4");
    wait_until("the error covers the sky", || desk.grab().hue(0.95, 0.1) == "red");
    desk.project.edit("distance = -4", "distance = 4");
    wait_until("the sky is back", || desk.grab().hue(0.95, 0.1) == "blue");
}

#[test]
#[ignore = "needs a display"]
fn a_pause_holds_time_and_a_single_step_passes_one_sixtieth() {
    let desk = Desk::new(GAME);
    let time = || desk.frame()["time"].as_f64().unwrap();
    desk.xdotool("key p");
    wait_until("time stands still", || time() == time());
    let paused = time();
    desk.xdotool("key n");
    wait_until("a step is taken", || time() != paused);
    desk.await_frames();
    assert_eq!(time(), paused + 1.0 / 60.0);
}

#[test]
#[ignore = "needs a display"]
fn a_shooter_turns_with_the_mouse_only_while_that_is_captured() {
    let desk = Desk::new(&GAME.replace("\"default\"", "\"shooter\"").replace(", half_life = 0", ""));
    desk.xdotool("mousemove_relative 100 0");
    desk.await_frames();
    assert_eq!(forward(&desk.frame(), 0), DVec3::NEG_Z);
    desk.xdotool("click 1");
    desk.await_frames();
    desk.xdotool("mousemove_relative 100 0");
    wait_until("the view turns right", || forward(&desk.frame(), 0).x > 0.1);
    desk.await_frames();
    let degrees = forward(&desk.frame(), 0).x.asin().to_degrees();
    assert!((degrees - 100.0 * 0.15).abs() < 0.01, "{degrees}");
}

#[test]
#[ignore = "needs a display"]
fn a_junk_library_stays_on_screen_until_it_is_deleted() {
    let desk = Desk::new(GAME);
    let junk = desk.project.kit_path("junk");
    desk.project.write(&junk, "not a library");
    wait_until("the error covers the sky", || desk.grab().hue(0.95, 0.1) == "red");
    fs::remove_file(junk).unwrap();
    wait_until("the sky is back", || desk.grab().hue(0.95, 0.1) == "blue");
}

#[test]
#[ignore = "needs a display"]
fn the_autopilot_leaves_a_channel_to_a_tool_until_it_is_told_to_take_it_back() {
    let desk = Desk::new(GAME);
    desk.game.call("set_input", json!({ "channel": 1, "move": [1, 0] }));
    wait_until("blue walks right", || desk.target("blue").x > 36.0);
    desk.xdotool("key o");
    wait_until("blue strolls back", || desk.target("blue").x < 33.0);
}

#[test]
#[ignore = "needs a display"]
fn a_restart_goes_to_the_start_that_the_config_has_now() {
    let desk = Desk::new(GAME);
    desk.project.edit("[0, 0, 0]", "[5, 0, 0]");
    wait_until("red is moved", || desk.target("red").x == 5.0);
    desk.game.call("warp_target", json!({ "name": "red", "position": [9, 0, 0] }));
    desk.xdotool("key r");
    wait_until("red is back", || desk.target("red") == DVec3::X * 5.0);
}

#[test]
#[ignore = "needs a display"]
fn a_slider_moves_a_damped_camera_during_a_pause() {
    let desk = Desk::new(&GAME.replace("half_life = 0", "half_life = 1"));
    for script in ["key p", "key i", FIRST_SLIDER, "mousedown 1", "mouseup 1"] {
        desk.xdotool(script);
        desk.await_frames();
    }
    let distance =
        || desk.game.call("describe_entity", json!({ "entity": "ch0/eye" }))["props"]["distance"].take();
    wait_until("the slider has moved", || distance() != 4);
    wait_until("the camera is that far from its pivot", || {
        let boom = vector(&desk.frame()["views"][0]["position"]) - DVec3::Y * 0.85;
        (boom.length() - distance().as_f64().unwrap()).abs() < 1e-6
    });
}

#[test]
fn previewing_standby_cameras_poses_them_and_changes_no_frame() {
    let config = format!("{GAME}[rigs.r.cameras.far]\npriority = -1\nprops = {{ distance = 9, height = 0 }}");
    let [plain, previewed] = [false, true].map(|previews| {
        let mut host = camkit::Host::new(camkit::Options::default());
        host.load_str(&config).unwrap();
        host.start().unwrap();
        host.set_input(0, &camkit::InputChange::default().look_rate(30.0, 0.0)).unwrap();
        let frames = (0..20).map(|step| {
            host.set_priority("ch0/far", if step < 10 { -1 } else { 99 }).unwrap();
            let frame = json!(host.step(0.1).unwrap());
            if previews && step < 10 {
                let standby = host.preview_standby_cameras();
                let far = standby.iter().find(|camera| camera["entity"] == "ch0/far").unwrap();
                let position = vector(&far["position"]);
                assert!((position.length() - 9.0).abs() < 1e-9 && position.x.abs() < 1e-9, "{far}");
            }
            frame
        });
        frames.collect::<Vec<_>>()
    });
    assert_eq!(plain, previewed);
}

#[test]
fn a_shot_is_written_only_to_a_png() {
    let project = Project::new(GAME);
    assert_eq!(project.run(&["shot", "camkit.toml", "--out", "camkit.toml"]).status.code(), Some(2));
    assert_eq!(fs::read_to_string(project.path("camkit.toml")).unwrap(), GAME);
}

#[test]
#[ignore = "needs a display"]
fn a_slider_tunes_the_camera_and_save_writes_it_back() {
    let desk = Desk::new(GAME);
    let distance =
        || desk.game.call("describe_entity", json!({ "entity": "ch0/eye" }))["props"]["distance"].take();
    for script in ["key i", FIRST_SLIDER, "mousedown 1", "mouseup 1"] {
        desk.xdotool(script);
        desk.await_frames();
    }
    wait_until("the slider has moved", || distance() != 4);
    desk.xdotool(SAVE);
    let saved = GAME.replace("distance = 4", &format!("distance = {}", distance().as_f64().unwrap()));
    wait_until("the file has it", || fs::read_to_string(desk.project.path("camkit.toml")).unwrap() == saved);
}

#[test]
#[ignore = "needs Mesa"]
fn a_shot_draws_each_view_with_no_display_and_the_same_every_time() {
    let project = Project::new(GAME);
    let [first, second] = ["a.png", "b.png"].map(|file| {
        printed(project.run(&["shot", "camkit.toml", "--at", "1", "--out", file, "--size", "640x360"]));
        fs::read(project.path(file)).unwrap()
    });
    assert!(first == second);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("/dev/stdout", project.path("piped.png")).unwrap();
        let piped =
            project.run(&["shot", "camkit.toml", "--at", "1", "--out", "piped.png", "--size", "640x360"]);
        assert!(piped.stdout == first);
    }
    let picture = Picture::decode(&first);
    assert_eq!(picture.size, [640, 360]);
    let hues = [(0.25, 0.5), (0.75, 0.5), (0.1, 0.02), (0.1, 0.95)].map(|(x, y)| picture.hue(x, y));
    assert_eq!(hues, ["red", "blue", "blue", "green"]);
}

#[test]
#[ignore = "needs Mesa"]
fn in_first_person_the_players_own_body_is_out_of_the_way() {
    let project = Project::new(&GAME.replace("\"default\"", "\"shooter\""));
    project.edit("distance = 4, height = 0.85, half_life = 0", "first_person = true");
    printed(project.run(&["shot", "camkit.toml", "--at", "1", "--out", "a.png", "--size", "640x360"]));
    assert_eq!(Picture::decode(&fs::read(project.path("a.png")).unwrap()).hue(0.25, 0.9), "green");
}

/// A square picture of the red player, who stands on the ground, from a camera at (0, 1, 20) that faces −Z.
fn side_shot(camera: &str, world: &str, flags: &[&str]) -> Picture {
    let project = Project::new(&format!(
        "manager = {{ primary_rig = 'r', target = 'red' }}
        rigs.r.cameras.c = {{ type = 'side', props = {{ distance = 20, height = 1 }}, {camera} }}
        world.targets.red = {{}}
        {world}"
    ));
    printed(project.run(&[&["shot", "camkit.toml", "--out=a.png", "--size=960x960"], flags].concat()));
    Picture::decode(&fs::read(project.path("a.png")).unwrap())
}

#[test]
#[ignore = "needs Mesa"]
fn an_orthographic_lens_keeps_sizes_at_any_depth_and_a_rolled_one_tilts_the_ground() {
    // The view is 10 m wide, so a body of radius 0.36 that stands 3 m to the left spans 0.164 to 0.236 of it.
    let far = "world.targets.far.position = [-3, 0, -30]";
    let picture = side_shot("lens.ortho_half_height = 5", far, &[]);
    assert_eq!([0.46, 0.47, 0.53, 0.54].map(|x| picture.hue(x, 0.52)), ["blue", "red", "red", "blue"]);
    let is_sky = |x| picture.pixel(x, 0.52) == picture.pixel(0.9, 0.52);
    assert_eq!([0.16, 0.17, 0.23, 0.24].map(is_sky), [true, false, false, true]);
    assert_eq!([0.59, 0.61].map(|y| picture.hue(0.9, y)), ["blue", "green"]);

    // With its top tilted to the right, the camera has the ground on its right.
    for lens in ["lens = { roll = 90 }", "lens = { roll = 90, ortho_half_height = 5 }"] {
        let picture = side_shot(lens, "", &[]);
        assert_eq!([0.05, 0.95].map(|x| picture.hue(x, 0.5)), ["blue", "green"], "{lens}");
    }
}

#[test]
#[ignore = "needs Mesa"]
fn guides_are_drawn_where_their_settings_put_them() {
    let camera = "lens.ortho_half_height = 5, stages = [
        { type = 'compose', props = { by = 'moving', screen_x = -0.2, dead_width = 0.3, soft_width = 2, soft_height = 2 } },
        { type = 'confine', props = { box = { center = [1, 0, 0], size = [8, 99, 99] } } }]";
    let world =
        "world.zones.z = { box = { center = [54, 0, 0], size = [100, 99, 1] }, camera = 'c', amount = 1 }
        world.tugs.t = { target = 'red', position = [2, 1.3, 0], radius = 1 }";
    let [guided, plain] = [&[][..], &["--no-guides"]].map(|flags| side_shot(camera, world, flags));
    let is_marked = |x| guided.pixel(x, 0.474) != plain.pixel(x, 0.474);
    // The eye is at x = 1. Here are the confiner, the dead zone, the tug and the zone.
    let edges = [0.1, 0.9, 0.25, 0.55, 0.5, 0.7, 0.8];
    assert_eq!(edges.map(is_marked), [true; 7]);
    assert_eq!(edges.map(|x| is_marked(x + 0.01)), [false; 7]);
}

#[test]
#[ignore = "needs a display"]
fn space_jumps_and_g_hides_the_guides() {
    let game = GAME
        .replace(r#"type = "walk""#, r#"type = "walk", props = { gravity = 1 }"#)
        .replace("# keep this", "\nstages = [{ type = 'compose' }]");
    let desk = Desk::new(&game);
    // Beyond the hard limit the ground is shaded.
    let green = || desk.grab().pixel(0.02, 0.85)[1];
    let shaded = green();
    desk.xdotool("key g");
    wait_until("the shade has gone", || green() > shaded + 8);
    desk.xdotool("keydown space");
    wait_until("red is in the air", || desk.target("red").y > 0.2);
}

/// A view 20 m high, centred on the target, in which `feeler` draws a line up from that, and a point 3 m to its right.
const FEELING: &str = "manager = { primary_rig = 'r', target = 'red' }
rigs.r.cameras.c = { type = 'feeler', lens.ortho_half_height = 10 }
world.targets.red = {}
world.colliders.screen.box = { center = [3, 2, 2], size = [3, 4, 1] }";

fn is_magenta(pixel: &[u8]) -> bool {
    pixel[0] > 200 && pixel[1] < 60 && pixel[2] > 200
}

#[test]
#[ignore = "needs Mesa"]
fn a_shot_has_a_kits_lines_and_points_even_behind_a_wall() {
    let project = Project::new(FEELING).with_kit("feeler");
    let [drawn, plain] = [&[][..], &["--no-guides"]].map(|flags| {
        printed(project.run(&[&["shot", "camkit.toml", "--out=a.png", "--size=960x960"], flags].concat()));
        Picture::decode(&fs::read(project.path("a.png")).unwrap())
    });
    // The camera looks down by atan(1/2), so the 10 m line spans 0.447 of the picture.
    assert_eq!([0.04, 0.07, 0.49, 0.51].map(|y| is_magenta(drawn.pixel(0.5, y))), [false, true, true, false]);
    let is_blue = |pixel: &[u8]| pixel[0] < 60 && pixel[1] < 60 && pixel[2] > 200;
    assert_eq!([0.64, 0.65, 0.66].map(|x| is_blue(drawn.pixel(x, 0.5))), [false, true, false]);
    assert!(!is_magenta(plain.pixel(0.5, 0.2)) && !is_blue(plain.pixel(0.65, 0.5)));
}

#[test]
#[ignore = "needs a display"]
fn the_window_draws_a_kits_lines_until_l_is_pressed() {
    let desk = Desk::new(GAME);
    desk.project.install("feeler", "feeler");
    desk.project.write("camkit.toml", FEELING);
    let has_line = || desk.grab().rgb.chunks(3).any(is_magenta);
    wait_until("the line is drawn", has_line);
    desk.xdotool("key l");
    wait_until("it has gone", || !has_line());
    assert_eq!(desk.frame()["views"][0]["outputs"]["drawing"], 0.0);
}

/// Only EGL has a way to hide its drivers.
#[cfg(target_os = "linux")]
#[test]
fn a_shot_with_no_driver_names_the_missing_library() {
    let project = Project::new(GAME);
    let mut shot = project.command(&["shot", "camkit.toml", "--out", "a.png"]);
    // Where libEGL is installed, this hides its drivers.
    assert!(complaint(shot.env("__EGL_VENDOR_LIBRARY_FILENAMES", "none").output().unwrap()).contains("EGL"));
    assert!(!project.path("a.png").exists());
}
