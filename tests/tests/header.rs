//! `camkit.h` is generated from the ABI's Rust definitions. `CAMKIT_UPDATE=1 cargo test --test header` writes it.

use camkit_api::abi::*;
use camkit_api::driver::Role;
use camkit_tests::{Project, assert_current, cc, printed, repository};
use std::fs;
use std::mem::offset_of;

const PREFACE: &str = "\
/* The camkit kit ABI, for C11 and C++11. It is generated, so do not edit it.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * A kit exports one constant, `CAMKIT_EXPORT const CamkitEntry camkit_kit`.
 *
 * - A kit may be called from any thread, but never from two at once.
 * - It may call the host only from the thread that runs its `update`, during that call.
 * - Text is UTF-8 and ends in NUL. A null pointer reads as empty text.
 * - Each side frees only its own memory, and no call may unwind.
 * - Metres, seconds and degrees. Y is up, and forward is -Z.
 */

#ifndef CAMKIT_H
#define CAMKIT_H

#include <assert.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>

/* windows.h defines these two as nothing. They are put back at the end. */
#pragma push_macro(\"near\")
#pragma push_macro(\"far\")
#undef near
#undef far

typedef struct CamkitVec2 { double x, y; } CamkitVec2;
typedef struct CamkitVec3 { double x, y, z; } CamkitVec3;
typedef struct CamkitQuat { double x, y, z, w; } CamkitQuat;

/** Indices into the scene's targets, into its tracks, and among the names of cameras. */
typedef uint32_t CamkitTargetRef, CamkitTrackRef, CamkitCameraRef;

/** Stands for no target, track, channel or candidate wherever an index is expected. */
#define CAMKIT_NONE UINT32_MAX
";

/// Each struct's size, and where its last field lies.
macro_rules! layouts {
    ($($name:ident.$last:ident),*) => { [$((stringify!($name), size_of::<$name>(), stringify!($last), offset_of!($name, $last))),*] };
}

fn generate() -> String {
    let source = repository().join("kit-api/src");
    let mut config = cbindgen::Config {
        language: cbindgen::Language::C,
        no_includes: true,
        usize_is_size_t: true,
        ..Default::default()
    };
    config.documentation_style = cbindgen::DocumentationStyle::C99;
    config.export.prefix = Some("Camkit".to_owned());
    config.export.include =
        ["Entry", "TypeTable", "ColumnTable", "BoundsTable", "ValueTable", "CastTable", "DrawingTable"]
            .map(str::to_owned)
            .into();
    config.export.rename = [("DVec2", "Vec2"), ("DVec3", "Vec3"), ("DQuat", "Quat")]
        .map(|(from, to)| (from.into(), to.into()))
        .into();
    let files = [
        "lens.rs",
        "pose.rs",
        "abi/signals.rs",
        "abi/scene.rs",
        "abi/job.rs",
        "abi/props.rs",
        "abi/entry.rs",
        "abi/columns.rs",
        "bounds.rs",
        "abi/bounds.rs",
        "abi/values.rs",
        "abi/casts.rs",
        "abi/drawing.rs",
    ]
    .map(|file| source.join(file));
    let builder = files
        .iter()
        .fold(cbindgen::Builder::new().with_config(config), |builder, file| builder.with_src(file));
    let mut generated = Vec::new();
    builder.with_src(source.join("abi/mod.rs")).generate().unwrap().write(&mut generated);

    // Of the constants, only plain numbers mean the same in C.
    let generated = String::from_utf8(generated)
        .unwrap()
        .replace("[`", "`")
        .replace("`]", "`")
        .replace("(super::Target)", "")
        .replace("(super::Input)", "")
        .replace("(super::NONE)", "");
    let mut header =
        format!("{PREFACE}\n/** The names of a kit's extensions, each of which is a `CamkitTypeTable`. */\n");
    for role in Role::ALL {
        header += &format!("#define CAMKIT_{}S {:?}\n", role.noun().to_uppercase(), role.extension());
    }
    for (table, constant, name) in [
        ("Column", "COLUMNS", COLUMNS),
        ("Bounds", "BOUNDS", BOUNDS),
        ("Value", "VALUES", VALUES),
        ("Cast", "CASTS", CASTS),
        ("Drawing", "DRAWING", DRAWING),
    ] {
        header += &format!(
            "\n/** The name of the host's extension that is a `Camkit{table}Table`. */\n#define CAMKIT_{constant} {name:?}\n"
        );
    }
    header += "\n/** The `unit` of a vector that is a point in the world, and of a float that is one coordinate of one. */\n";
    for (axis, unit) in [("", UNIT_PLACE), ("_X", UNIT_PLACE_X), ("_Y", UNIT_PLACE_Y), ("_Z", UNIT_PLACE_Z)] {
        header += &format!("#define CAMKIT_UNIT_PLACE{axis} {unit:?}\n");
    }
    header += &format!(
        "\n/** The `unit` of text that names a value, and of the item of a list that is a curve. */\n\
        #define CAMKIT_UNIT_VALUE {UNIT_VALUE:?}\n#define CAMKIT_UNIT_KEY {UNIT_KEY:?}\n"
    );
    header += &format!(
        "\n/** The `unit` of text that names a layer, or of a list of such text. */\n#define CAMKIT_UNIT_LAYER {UNIT_LAYER:?}\n"
    );
    let mut docs = String::new();
    for line in generated.lines() {
        if line.trim_start().starts_with("//") {
            docs += &format!("{line}\n");
            continue;
        }
        let docs = std::mem::take(&mut docs);
        header += &match line.strip_prefix("#define Camkit") {
            None if line.is_empty() && header.ends_with("\n\n") => continue,
            None => format!("{docs}{line}\n"),
            Some(constant) if constant.contains("Camkit") || constant.starts_with("NONE") => continue,
            Some(constant) => format!(
                "{docs}#define CAMKIT_{}\n",
                constant.replace("Pose_", "POSE_").replace("Bounds_", "BOUNDS_")
            ),
        };
    }

    header += "\n/* The layout that a 64-bit host expects. A packing flag or an odd compiler stops here, and not in the game. */\n#if UINTPTR_MAX == UINT64_MAX\n";
    let layouts = layouts!(
        Entry.extension,
        TypeTable.count,
        Sizes.job,
        TypeDecl.update,
        PropDecl.item_count,
        RawValue.count,
        Job.winner,
        Pose.flags,
        Lens.roll,
        RawScene.host,
        HostTable.extension,
        Target.flags,
        TrackPosition.above,
        Member.radius,
        Input.buttons,
        Label.name,
        Tug.target,
        Impulse.flags,
        TrackSpan.closed,
        TrackSample.width,
        Candidate.flags,
        Hit.normal,
        Span.count,
        ColumnTable.set,
        Bounds.kind,
        BoundsTable.set,
        ValueTable.get,
        RawContact.carrier,
        CastTable.set_layers,
        DrawingTable.line
    );
    for (name, size, field, offset) in layouts {
        header += &format!(
            "static_assert(sizeof(Camkit{name}) == {size} && offsetof(Camkit{name}, {field}) == {offset}, \"Camkit{name}\");\n"
        );
    }
    header
        + "#endif\n\n"
        + &fs::read_to_string(repository().join("kit-api/include/helpers.h.in")).unwrap()
        + "\n#pragma pop_macro(\"near\")\n#pragma pop_macro(\"far\")\n\n#endif\n"
}

#[cfg(target_pointer_width = "64")]
#[test]
fn the_header_is_current_and_compiles_cleanly() {
    assert_current("kit-api/include/camkit.h", generate());

    let project = Project::new("");
    project.write("use.c", "#include <camkit.h>\n");
    let compile = |flags: &[&str]| {
        cc().args(["-fsyntax-only", "use.c", "-I"])
            .arg(repository().join("kit-api/include"))
            .args(flags)
            .current_dir(project.path(""))
            .output()
            .unwrap()
    };
    printed(compile(&["-std=c11", "-Wall", "-Wextra", "-pedantic", "-Werror"]));
    assert!(String::from_utf8_lossy(&compile(&["-fpack-struct"]).stderr).contains("CamkitJob"));
}
