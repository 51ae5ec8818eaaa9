//! The config's JSON Schema, with every registered type's props.

use super::catalog::Catalog;
use super::props;
use camkit_api::driver::Role;
use camkit_api::props::{Kind, Prop};
use serde_json::{Value, json};

/// A table with exactly these keys, each given as its name, its schema and its help.
fn table<const N: usize>(required: &[&str], keys: [(&str, Value, &str); N]) -> Value {
    let described = keys.map(|(name, mut schema, help)| {
        schema["description"] = json!(help);
        (name, schema)
    });
    json!({ "type": "object", "properties": Value::from_iter(described), "required": required, "additionalProperties": false })
}

fn named(each: Value) -> Value {
    json!({ "type": "object", "additionalProperties": each })
}

fn list(item: Value) -> Value {
    json!({ "type": "array", "items": item })
}

fn numbers(count: usize) -> Value {
    json!({ "type": "array", "items": number(), "minItems": count, "maxItems": count })
}

fn number() -> Value {
    json!({ "type": "number" })
}

fn at_least(minimum: f64) -> Value {
    json!({ "type": "number", "minimum": minimum })
}

fn share() -> Value {
    json!({ "type": "number", "minimum": 0, "maximum": 1 })
}

fn positive() -> Value {
    json!({ "type": "number", "exclusiveMinimum": 0 })
}

fn whole(minimum: impl Into<i64>) -> Value {
    json!({ "type": "integer", "minimum": minimum.into() })
}

fn text() -> Value {
    json!({ "type": "string" })
}

fn flag(default: bool) -> Value {
    json!({ "type": "boolean", "default": default })
}

/// The first is the default.
fn one_of(names: &[&str]) -> Value {
    json!({ "enum": names, "default": names[0] })
}

fn refer(name: &str) -> Value {
    json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] })
}

/// Draft 7, which is what TOML editors read.
pub fn config_schema(catalog: &Catalog) -> Value {
    let rig = table(
        &[],
        [
            ("core", flag(true), "Whether the rig has a core, and so a view."),
            ("cameras", named(refer("camera")), "Its cameras, by name."),
        ],
    );
    let kits = [
        ("folders", list(text()), "Where kits are, relative to this file. The default is `kits`."),
        ("unload", flag(false), "Unload a kit's retired builds."),
        (
            "isolate",
            json!({ "anyOf": [flag(false), list(text())] }),
            "Run every kit, or those named, in a process of its own.",
        ),
        ("deadline", at_least(0.001), "The most seconds that a step waits for isolated kits."),
    ];
    let level = [
        ("cores", named(table(&[], [])), "Cores in the level, by name."),
        ("cameras", named(refer("camera")), "Cameras in the level, by name."),
    ];
    let mut schema = table(
        &[],
        [
            ("format", json!({ "const": 1 }), "The version of the config format."),
            ("include", list(text()), "Files to merge in, relative to this one."),
            ("kits", table(&[], kits), "How kits are loaded."),
            ("manager", manager(), "The tier and the channels."),
            ("rigs", named(rig), "Sets of cameras that are spawned for channels, by name."),
            ("level", table(&[], level), "What stands outside any rig."),
            (
                "blends",
                list(blend()),
                "How one camera gives way to another. With no match, a switch is a cut.",
            ),
            ("world", world(), "What the cameras look at."),
        ],
    );
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("camkit config");
    schema["definitions"] = json!({ "camera": typed(camera(), Role::Camera, catalog) });
    for role in [Role::Stage, Role::Mover, Role::Arbiter] {
        let used = table(
            &["type"],
            [("type", text(), "Its type."), ("props", json!({ "type": "object" }), "Its type's settings.")],
        );
        schema["definitions"][role.noun()] = typed(used, role, catalog);
    }
    schema
}

fn manager() -> Value {
    let channel = [
        ("name", text(), "A label for tools."),
        ("target", text(), "The target or group that its cameras follow."),
        ("rig", text(), "Its rig, in place of `primary_rig`."),
        ("enabled_by_default", flag(true), "Whether it plays from the start."),
        (
            "policy",
            one_of(&["per_channel_instance", "shared_view"]),
            "With `shared_view` it has no rig, and watches channel 0.",
        ),
        ("reduced_motion", share(), "In place of the manager's."),
        ("arbiter", refer("arbiter"), "Chooses this channel's winner."),
    ];
    table(
        &[],
        [
            ("enable_instanced_channels", flag(false), "Tier 3: a rig for each listed channel."),
            ("primary_rig", text(), "The rig of every channel that names none."),
            ("active_channel_count", whole(0), "How many of the listed channels play. The default is all."),
            ("target", text(), "Channel 0's target, unless tier 3 gives it one."),
            ("arbiter", refer("arbiter"), "Chooses the winners, in place of the standard rules."),
            ("reduced_motion", share(), "The share of shake and roll to take out of every view."),
            ("layout", one_of(&["split", "main"]), "Tile the screen, or show the main view alone."),
            ("channels", list(table(&[], channel)), "One for each player. Its position is its id."),
        ],
    )
}

fn camera() -> Value {
    let lens = [
        (
            "fov",
            json!({ "type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 180 }),
            "The vertical field of view, in degrees.",
        ),
        ("focal_length", positive(), "Millimetres, in place of `fov`."),
        ("sensor_height", positive(), "Millimetres, for `focal_length`. The default is 24."),
        (
            "ortho_half_height",
            at_least(0.0),
            "Above 0, the lens is orthographic and shows twice this many metres.",
        ),
        ("roll", number(), "Degrees that the view tilts to the right."),
        ("near", positive(), "Metres to the near plane."),
        ("far", positive(), "Metres to the far plane."),
    ];
    table(
        &[],
        [
            ("type", json!({ "type": "string", "default": "default" }), "What kind of camera it is."),
            ("priority", whole(i32::MIN), "The highest wins."),
            ("enabled", flag(true), "Whether it can win."),
            ("props", json!({ "type": "object" }), "Its type's settings."),
            ("lens", table(&[], lens), "Overrides its type's own lens."),
            ("stages", list(refer("stage")), "Adjustments to its pose."),
            ("parent", text(), "Another camera here. It shapes the tree, and moves nothing."),
            ("target", text(), "A target or group, in place of its channel's."),
            ("scope", one_of(&["local", "all_channels", "true_unique"]), "Which channels it stands in."),
            ("bound_channel", whole(0), "The one channel of a `true_unique` camera."),
            ("all_channels_share", flag(false), "Puts a `true_unique` camera in every channel."),
            ("clone_per_channel", flag(false), "Gives each rig a copy of an `all_channels` level camera."),
        ],
    )
}

fn blend() -> Value {
    let curves = [
        "ease_in_out",
        "linear",
        "ease_in",
        "ease_out",
        "cubic_in",
        "cubic_out",
        "cubic_in_out",
        "sine_in_out",
        "smoother",
        "cut",
    ];
    table(
        &[],
        [
            ("from", text(), "The outgoing camera's name, or `*` for any."),
            ("to", text(), "The incoming camera's name, or `*` for any."),
            ("seconds", at_least(0.0), "How long it takes."),
            ("curve", one_of(&curves), "How it paces itself."),
            ("shape", one_of(&["linear", "cylindrical", "spherical"]), "The way that the eye travels."),
            ("inherit", flag(false), "An incoming orbit takes over the outgoing view's angles."),
        ],
    )
}

fn world() -> Value {
    let one_or_each = |item: Value| json!({ "anyOf": [item, list(item.clone())] });
    let track = [
        ("points", list(numbers(3)), "The points that its centreline passes through."),
        ("width", one_or_each(positive()), "Metres from edge to edge: one number, or one for each point."),
        (
            "bank",
            one_or_each(number()),
            "Degrees that its right edge is lowered by: one number, or one for each point.",
        ),
        ("closed", flag(false), "Whether it is a loop."),
    ];
    let on_track = [
        ("name", text(), "The track."),
        ("along", number(), "Metres from its start."),
        ("across", number(), "Metres to the right."),
        ("above", number(), "Metres off its surface."),
    ];
    let target = [
        ("position", numbers(3), "Where it starts."),
        ("rotation", numbers(4), "A quaternion `[x, y, z, w]`."),
        ("track", table(&["name"], on_track), "Where it starts on a track."),
        ("mover", refer("mover"), "What moves it. With none, the game does."),
        ("route", list(numbers(3)), "The points that the autopilot walks it through."),
    ];
    let trigger = [
        ("track", text(), "The track that it lies on."),
        ("along", numbers(2), "From and to, in metres from the start."),
        ("across", numbers(2), "From and to, in metres to the right."),
        ("above", numbers(2), "From and to, in metres off the surface."),
    ];
    let member = [
        ("target", text(), "A target or group."),
        ("weight", at_least(0.0), "Its pull on the centre."),
        ("radius", at_least(0.0), "Its size in metres."),
    ];
    let group =
        [("members", list(json!({ "anyOf": [text(), table(&["target"], member)] })), "Who is in it.")];
    let cuboid = || {
        (
            "box",
            table(
                &["center", "size"],
                [("center", numbers(3), "Its middle."), ("size", numbers(3), "Its sides.")],
            ),
            "Its shape, if a box.",
        )
    };
    let sphere = || {
        (
            "sphere",
            table(
                &["center", "radius"],
                [("center", numbers(3), "Its middle."), ("radius", positive(), "Metres.")],
            ),
            "Its shape, if a sphere.",
        )
    };
    let tug = [
        ("position", numbers(3), "Where it is: in the world, or from its `target`."),
        ("target", text(), "A target or group that carries it."),
        ("radius", positive(), "It does not pull from further than this."),
        ("inner_radius", at_least(0.0), "It pulls in full within this."),
        ("strength", share(), "The share of the way to it that a camera leans. The default is 0.5."),
        ("tags", list(text()), "What `tug` stages know it by."),
    ];
    let zone = [
        cuboid(),
        sphere(),
        ("camera", text(), "The name of the camera that it favours."),
        ("amount", whole(i32::MIN), "What it adds to that camera's priority."),
        ("targets", list(text()), "The targets that it answers to. The default is all."),
    ];
    table(
        &[],
        [
            ("tracks", named(table(&["points"], track)), "Paths that targets ride."),
            ("targets", named(table(&[], target)), "What cameras follow."),
            ("triggers", named(table(&["track"], trigger)), "Stretches of track that raise events."),
            ("groups", named(table(&[], group)), "Targets that stand at the centre of others."),
            (
                "zones",
                named(table(&["camera", "amount"], zone)),
                "Volumes that favour a camera while a target is inside.",
            ),
            (
                "tugs",
                named(table(&["radius"], tug)),
                "Things that draw the eye of cameras with a `tug` stage.",
            ),
            ("colliders", named(table(&[], [cuboid(), sphere()])), "Solid shapes."),
        ],
    )
}

/// Narrows a table's `type` to those registered, and its `props` to that type's.
fn typed(mut schema: Value, role: Role, catalog: &Catalog) -> Value {
    let (mut choices, mut cases) = (Vec::new(), Vec::new());
    for kind in catalog.of_role(role) {
        let declaration = catalog.declaration(kind);
        let mut names = vec![
            catalog.label(kind).to_string(),
            format!("{}:{}", catalog.owner(kind).prefix(), declaration.name),
        ];
        names.dedup();
        let is_default = schema["properties"]["type"]["default"] == names[0];
        choices.extend(
            names.iter().map(|name| json!({ "const": name, "description": declaration.description })),
        );
        cases.push(json!({
            "if": { "properties": { "type": { "enum": names } }, "required": if is_default { json!([]) } else { json!(["type"]) } },
            "then": { "properties": { "props": record(&declaration.props) } },
        }));
    }
    // Neither list may be empty.
    if !cases.is_empty() {
        (schema["properties"]["type"]["anyOf"], schema["allOf"]) = (choices.into(), cases.into());
    }
    schema
}

fn record(fields: &[Prop]) -> Value {
    let mut schema = table(&[], []);
    let mut required = Vec::new();
    for (prop, (name, default)) in fields.iter().zip(props::with_defaults(fields, &Default::default())) {
        let mut field = of_kind(prop, &prop.kind);
        field["description"] = json!(if prop.unit.is_empty() {
            prop.help.clone()
        } else {
            format!("{} ({})", prop.help, prop.unit)
        });
        if !default.is_null() {
            field["default"] = default;
        } else if !matches!(prop.kind, Kind::Optional(_)) {
            required.push(name.clone());
        }
        schema["properties"][name] = field;
    }
    schema["required"] = required.into();
    schema
}

fn of_kind(prop: &Prop, kind: &Kind) -> Value {
    let ranged = |kind: &str| {
        let bounds =
            [("minimum", prop.min), ("maximum", prop.max)].into_iter().filter(|(_, bound)| bound.is_finite());
        Value::from_iter(bounds.map(|(key, bound)| (key, json!(bound))).chain([("type", json!(kind))]))
    };
    match kind {
        Kind::Bool => json!({ "type": "boolean" }),
        Kind::Int => ranged("integer"),
        Kind::Float => ranged("number"),
        Kind::Vector => json!({ "type": "array", "items": ranged("number"), "minItems": 3, "maxItems": 3 }),
        Kind::Text | Kind::Target | Kind::Track | Kind::Camera => text(),
        Kind::Choice(names) => json!({ "enum": names }),
        Kind::Optional(kind) => of_kind(prop, kind),
        Kind::List(kind) => list(of_kind(prop, kind)),
        Kind::Record(fields) => record(fields),
    }
}
