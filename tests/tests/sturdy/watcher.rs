//! The watcher, when files change faster or more roughly than an editor changes them.

use camkit_tests::*;
use std::fs::{self, File};
use std::process::Command;

fn with_fov(fov: f64) -> String {
    format!("manager.primary_rig = 'r'\nrigs.r.cameras.c = {{ type = 'fixed', lens = {{ fov = {fov} }} }}\n")
}

/// Steps until the view has this `fov`, and checks that nothing was lost or refused on the way.
#[track_caller]
fn await_fov(game: &mut Game, fov: f64) {
    wait_until(&format!("the fov is {fov}"), || {
        let frame = game.step(0.0);
        let harmless = ["stamped", "config_reloaded", "kit_reloaded"];
        assert!(names(&frame).iter().all(|name| harmless.contains(name)), "{frame}");
        frame["views"][0]["fov"] == fov
    });
}

/// Serves `conf/game.toml`, and proves by one edit that the watcher is running.
fn watching() -> Game {
    let project = Project::new("");
    project.write("conf/game.toml", with_fov(30.0));
    let mut game = Game::start(project, "conf/game.toml", &[]);
    game.step(0.0);
    save(&mut game, 31.0);
    game
}

#[track_caller]
fn save(game: &mut Game, fov: f64) {
    game.project.write("conf/game.toml", with_fov(fov));
    await_fov(game, fov);
}

/// Makes changes while the game is stopped, so that it hears of them all at once.
fn while_stopped(game: &Game, change: impl FnOnce(&Project)) {
    suspend(game.process());
    change(&game.project);
    resume(game.process());
}

/// Fills the system's queue of events with some that are of no concern, so that it drops all that follow.
fn overflow(project: &Project) {
    // Windows has 64 KiB for each folder, in which each of these takes 24 bytes.
    let room =
        || fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap().trim().parse().unwrap();
    for _ in 0..if cfg!(windows) { 3000 } else { room() } {
        // Each raises a change and a close, so the system cannot merge them.
        File::create(project.path(if cfg!(windows) { "conf/noise" } else { "noise" })).unwrap();
    }
}

#[test]
fn a_kit_folder_that_is_deleted_and_made_again_is_still_watched() {
    let config = r#"
        kits.folders = ["build/out/kits"]
        manager = { primary_rig = "r", target = "rider" }
        rigs.r.cameras.c.type = "ride"
        world.tracks.hill.points = [[0, 0, 0], [0, -50, -300]]
        world.targets.rider.track.name = "hill"
    "#;
    let build = |project: &Project, kit| {
        project.write(native("build/out/kits/libride.so"), fs::read(library(kit)).unwrap())
    };
    let project = Project::new(config);
    build(&project, "camkit_ride");
    let mut game = project.serve(&[]);
    game.step(0.0);

    for folder in ["build/out/kits", "build"] {
        // Wine removes no folder that a stopped game is watching.
        if cfg!(unix) {
            while_stopped(&game, |project| {
                fs::remove_dir_all(project.path(folder)).unwrap();
                build(project, "ride_wide");
            });
            await_fov(&mut game, 70.0);
        }

        game.project.remove_folder(folder);
        game.wait_for("kit_removed");
        build(&game.project, "camkit_ride");
        assert_eq!(game.wait_for("kit_loaded")["views"][0]["fov"], 52.0);
    }
}

#[test]
#[ignore = "needs git"]
fn a_config_folder_that_git_checkout_swaps_is_followed() {
    let git = |project: &Project, args: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(args.split(' '));
        git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).current_dir(project.path(""));
        printed(git.output().unwrap());
    };
    // The branches share no file in `conf`, so a checkout removes the folder and makes it again.
    let branches = [("near", 40.0), ("far", 80.0)];
    let project = Project::new("");
    git(&project, "init");
    for (branch, fov) in branches {
        git(&project, &format!("checkout -b {branch}"));
        fs::remove_dir_all(project.path("conf")).ok();
        project.write("camkit.toml", format!("include = ['conf/{branch}/rig.toml']"));
        project.write(format!("conf/{branch}/rig.toml"), with_fov(fov));
        git(&project, "add --all");
        git(&project, "commit --message=rig");
    }

    let mut game = project.serve(&[]);
    game.step(0.0);
    for (branch, fov) in branches.repeat(5) {
        git(&game.project, &format!("checkout --force {branch}"));
        await_fov(&mut game, fov);
        game.project.write(format!("conf/{branch}/rig.toml"), with_fov(fov + 1.0));
        await_fov(&mut game, fov + 1.0);
    }
}

#[test]
fn the_last_of_a_thousand_saves_wins_whether_in_place_or_by_rename() {
    let mut game = watching();
    for (file, first) in [("conf/game.toml", 40.0), ("conf/.draft", 60.0)] {
        for count in 1..=1000 {
            game.project.write(file, with_fov(first + f64::from(count) / 100.0));
            // Windows refuses this for as long as anyone reads the file, so an editor tries again.
            camkit::replace(&game.project.path(file), &game.project.path("conf/game.toml")).unwrap();
        }
        await_fov(&mut game, first + 10.0);
        assert_eq!(game.reload()["views"][0]["fov"], first + 10.0);
    }
}

/// Saving all of an editor's files does this. The first half of the config is sound, and lacks the rig.
#[test]
#[cfg(target_os = "linux")]
fn a_file_that_is_opened_as_another_is_being_read_is_not_taken_half_written() {
    use std::io::Write;
    let mut game = watching();
    for round in 0..60 {
        game.project.write("conf/more.toml", format!("# {round}"));
        (0..round % 30).for_each(|_| drop(game.step(0.0)));
        let mut file = File::create(game.project.path("conf/game.toml")).unwrap();
        file.write_all(b"include = ['more.toml']\n").unwrap();
        for _ in 0..40 {
            assert_eq!(game.step(0.0)["views"][0]["camera"], "ch0/c");
        }
        let fov = f64::from(40 + round);
        file.write_all(with_fov(fov).as_bytes()).unwrap();
        drop(file);
        await_fov(&mut game, fov);
    }
}

#[test]
fn a_config_that_is_saved_without_rest_is_never_taken_for_empty() {
    let mut game = watching();
    // Longer than the watcher's patience, and empty whenever it looks.
    let began = std::time::Instant::now();
    let file = File::create(game.project.path("conf/game.toml")).unwrap();
    wait_until("five seconds of saves have passed", || {
        file.set_len(0).unwrap();
        assert_eq!(game.step(0.0)["views"][0]["fov"], 31.0);
        began.elapsed().as_secs() >= 5
    });
    game.project.write("conf/game.toml", with_fov(32.0));
    drop(file);
    await_fov(&mut game, 32.0);

    game.project.write("conf/game.toml", "");
    assert_eq!(game.wait_for("config_reloaded")["views"], json!([]));
}

#[test]
fn a_save_whose_events_the_system_dropped_is_noticed() {
    let mut game = watching();
    while_stopped(&game, |project| {
        overflow(project);
        project.write("conf/game.toml", with_fov(50.0));
    });
    await_fov(&mut game, 50.0);
}

#[test]
fn a_folder_that_was_replaced_while_events_were_dropped_is_watched_afresh() {
    let mut game = watching();
    let ways: [fn(&Project) -> std::io::Result<()>; 2] = [
        |project| fs::remove_dir_all(project.path("conf")),
        |project| fs::rename(project.path("conf"), project.path("old")),
    ];
    for take_away in ways {
        while_stopped(&game, |project| {
            overflow(project);
            take_away(project).unwrap();
            project.write("conf/game.toml", with_fov(50.0));
        });
        await_fov(&mut game, 50.0);
        save(&mut game, 51.0);
    }
    game.project.remove_folder("old");
    save(&mut game, 52.0);
    save(&mut game, 53.0);
}
