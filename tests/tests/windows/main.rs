//! What only Windows has: locks, names in any case, DLLs and PDBs, and several C runtimes.

#![cfg(windows)]

mod dlls;
mod files;

const TRAILED: &str = "
manager = { primary_rig = 'r', target = 'p' }
rigs.r.cameras.c = { type = 'trailer', lens.fov = 40 }
world.targets.p = {}
";

fn faulty(flags: &[&str]) -> Vec<u8> {
    camkit_tests::compile_c("tests/kits/faulty.c", flags)
}

/// A project with a sound C kit.
fn trailed(settings: &str) -> camkit_tests::Project {
    let project = camkit_tests::Project::new(&format!("{settings}{TRAILED}"));
    project.write("kits/faulty.dll", faulty(&[]));
    project
}

/// Opens a file as a program does that lets others do only this with it meanwhile.
fn hold(path: std::path::PathBuf, sharing: u32) -> std::fs::File {
    use std::os::windows::fs::OpenOptionsExt;
    let mut opened = None;
    // The host may be reading it at this moment.
    camkit_tests::wait_until("the file is free", || {
        opened = std::fs::File::options().write(true).share_mode(sharing).open(&path).ok();
        opened.is_some()
    });
    opened.unwrap()
}

const NOTHING: u32 = 0;
const READING: u32 = 1;
