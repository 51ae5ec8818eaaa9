//! What a killed host or an interrupted command leaves behind, and who clears it.

use camkit_tests::*;
use std::fs;
use std::process::{Child, Command, Stdio};

/// A `camkit` that is waiting for its kit to be tried, and so has temporary files.
struct Stuck(Child);

impl Stuck {
    /// Starts a command on `stuck/libstuck.so`, which says when it is stuck: as it loads, or else in an update.
    fn start(project: &Project, command: &mut Command, as_it_loads: bool) -> Self {
        let hang = r#"fclose(fopen("hanging", "w")); for (;;) nanosleep(&(struct timespec){1, 0}, NULL)"#;
        let fault = format!("-D{}={hang}", if as_it_loads { "ON_LOAD" } else { "AFTER_A_SECOND" });
        project.write(native("stuck/libstuck.so"), compile_c("tests/kits/faulty.c", &[&fault]));
        fs::remove_file(project.path("hanging")).ok();
        let stuck = Self(command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap());
        wait_until("the kit hangs", || project.path("hanging").exists());
        stuck
    }

    fn host(project: &Project) -> Self {
        Self::start(
            project,
            &mut project.command_with_tmp(&["serve", "camkit.toml", "--kits", "stuck"]),
            true,
        )
    }
}

impl Drop for Stuck {
    fn drop(&mut self) {
        let children = if is_running(self.0.id()) { children(self.0.id()) } else { Vec::new() };
        self.0.kill().ok();
        self.0.wait().ok();
        wait_until("its children have let go of their files", || {
            !children.iter().any(|child| is_running(*child))
        });
    }
}

fn run_another_host(project: &Project) {
    printed(project.command_with_tmp(&["serve", "camkit.toml"]).output().unwrap());
}

#[test]
fn the_next_host_clears_a_killed_hosts_files_and_never_a_living_ones() {
    let project = Project::new("");
    let host = Stuck::host(&project);
    suspend(host.0.id());
    let held = project.list("tmp");
    assert!(!held.is_empty());
    run_another_host(&project);
    assert_eq!(project.list("tmp"), held);

    drop(host);
    assert_eq!(project.list("tmp"), held);
    run_another_host(&project);
    assert_eq!(project.list("tmp"), [""; 0]);
}

#[test]
fn a_probe_that_hangs_as_it_loads_dies_with_its_host() {
    let project = Project::new("");
    let mut host = Stuck::host(&project);
    let [probe] = children(host.0.id())[..] else { panic!("there is not one child") };
    assert!(is_running(probe));
    host.0.kill().unwrap();
    wait_until("the probe is gone", || !is_running(probe));
}

#[test]
fn what_an_interrupted_check_or_install_leaves_is_cleared_by_the_next_command() {
    let project = Project::new("");
    project.write("kits/README", "");
    for verb in ["check", "install"] {
        let mut command = project.command_with_tmp(&["kit", verb, &native("stuck/libstuck.so")]);
        let stuck = Stuck::start(&project, &mut command, false);
        drop(stuck);
        assert_eq!(project.list("kits"), ["README"]);
        assert!(!project.list("tmp").is_empty());

        complaint(project.command_with_tmp(&["kit", "check", "camkit.toml"]).output().unwrap());
        assert_eq!(project.list("tmp"), [""; 0], "after {verb}");
    }
}

#[test]
fn an_install_clears_what_one_that_was_killed_as_it_wrote_left_in_the_kit_folder() {
    let project = Project::new("");
    drop(Stuck::host(&project));
    fs::rename(project.path("tmp"), project.path("kits")).unwrap();
    project.write("sound.so", compile_c("tests/kits/faulty.c", &[]));
    printed(project.command_with_tmp(&["kit", "install", "sound.so"]).output().unwrap());
    assert_eq!(project.list("kits"), [native("libfaulty.so")]);
    assert_eq!(project.list("tmp"), [""; 0]);
}

#[test]
#[cfg_attr(windows, ignore = "it needs `ulimit`")]
fn a_kill_in_the_middle_of_a_save_leaves_the_config_whole_and_the_next_host_clears_the_draft() {
    let (project, config) = (Project::new("include = ['rigs/eye.toml']"), "level.cameras.eye = {}\n");
    project.write("rigs/eye.toml", config);
    let calls = [
        ("set_props", json!({ "camera": "level/eye", "props": { "distance": 9 } })),
        ("save_props", json!({ "camera": "level/eye" })),
    ];
    let line =
        |(method, params)| format!("{}\n", json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    project.write("calls", calls.map(line).concat());

    // With this limit on the size of files, the system kills it at the first byte that it writes to one.
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"ulimit -c 0; ulimit -f 0; exec "$0" serve camkit.toml <calls"#]);
    let output = limited.arg(camkit().get_program()).current_dir(project.path("")).output().unwrap();
    assert_eq!(output.status.code(), None, "{output:?}");
    assert_eq!(fs::read_to_string(project.path("rigs/eye.toml")).unwrap(), config);
    assert!(project.list("rigs").len() > 1);
    run_another_host(&project);
    assert_eq!(project.list("rigs"), ["eye.toml"]);
}

/// On Windows each user has a temporary folder of their own.
#[cfg(unix)]
#[test]
fn files_that_are_not_camkits_or_not_this_users_are_left_alone() {
    use std::os::unix::fs::{MetadataExt, chown, symlink};
    let project = Project::new("");
    drop(Stuck::host(&project));
    // Only root can give a file away, and only root could remove it afterward.
    let is_root = fs::metadata(project.path("")).unwrap().uid() == 0;
    let mut kept = if is_root { project.list("tmp") } else { Vec::new() };
    for name in &kept {
        chown(project.path("tmp").join(name), Some(4242), None).unwrap();
    }

    project.write("tmp/camkit-notes/mine.txt", "");
    project.write("tmp/camkit-notes.lock", "");
    project.write("tmp/camkit-scratch-link.lock", "");
    symlink("camkit-notes", project.path("tmp/camkit-scratch-link")).unwrap();
    run_another_host(&project);
    kept.splice(..0, ["camkit-notes", "camkit-notes.lock"].map(String::from));
    assert_eq!(project.list("tmp"), kept);
    assert_eq!(project.list("tmp/camkit-notes"), ["mine.txt"]);
}
