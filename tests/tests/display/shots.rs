//! `camkit shot`.

use super::*;

#[test]
fn a_shot_is_written_only_to_a_png() {
    let project = Project::new(GAME);
    assert_eq!(project.run(&["shot", "camkit.toml", "--out", "camkit.toml"]).status.code(), Some(2));
    assert_eq!(fs::read_to_string(project.path("camkit.toml")).unwrap(), GAME);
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
