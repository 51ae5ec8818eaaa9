//! The tools that an agent is offered. Each but `screenshot` is the protocol's method of the same name.

use rmcp::model::{Tool, ToolAnnotations};
use serde_json::{Value, json};

pub const SCREENSHOT: &str = "screenshot";

/// A param's name and schema, and whether it must be given.
type Param = (&'static str, Value, bool);

fn required(name: &'static str, kind: &str, help: &str) -> Param {
    (name, json!({ "type": kind, "description": help }), true)
}

fn optional(name: &'static str, kind: &str, help: &str) -> Param {
    (name, required(name, kind, help).1, false)
}

fn numbers(name: &'static str, count: usize, help: &str) -> Param {
    (
        name,
        json!({ "type": "array", "items": { "type": "number" }, "minItems": count, "maxItems": count, "description": help }),
        false,
    )
}

fn channel() -> Param {
    (
        "channel",
        json!({ "type": "integer", "minimum": 0, "default": 0, "description": "The player's channel, counted from 0." }),
        false,
    )
}

fn camera() -> Param {
    required(
        "camera",
        "string",
        "A camera entity, such as `ch0/follow` or `level/finale`. `explain` and `dump` show which exist.",
    )
}

fn acts<const N: usize>(name: &'static str, description: &'static str, params: [Param; N]) -> Tool {
    let needed: Vec<_> = params.iter().filter(|(.., needed)| *needed).map(|(name, ..)| *name).collect();
    let properties = Value::from_iter(params.map(|(name, schema, _)| (name, schema)));
    let schema = json!({ "type": "object", "properties": properties, "required": needed, "additionalProperties": false });
    Tool::new(name, description, rmcp::model::object(schema))
}

fn reads<const N: usize>(name: &'static str, description: &'static str, params: [Param; N]) -> Tool {
    acts(name, description, params).with_annotations(ToolAnnotations::new().read_only(true))
}

pub fn all() -> Vec<Tool> {
    let pick = (
        "type",
        json!({ "type": ["string", "null"], "description": "A name from `list_cameras`, or null to release the pick." }),
        false,
    );
    let buttons = json!({
        "type": "array",
        "items": { "type": "string" },
        "description": "Every button to hold. The built-in types know `sprint`, `aim`, `boost`, `up` and `down`.",
    });
    let source = || {
        required(
            "source",
            "string",
            "Any label. A second influence from the same source on the same target replaces the first.",
        )
    };
    let influenced = || {
        optional(
            "target",
            "string",
            "It applies in the channels that have this target, or without one in all.",
        )
    };
    vec![
        reads(
            "list_cameras",
            "Lists the camera types that the running game can use, with each one's description, kit and props.",
            [],
        ),
        reads(
            "list_types",
            "Lists every camera, stage, mover and arbiter that the running game's config can name, with their props.",
            [],
        ),
        acts(
            "pick_camera",
            "Cuts a channel to a camera of any type, for a look. No file changes; to keep it, edit the camera's `type` in the config.",
            [
                pick,
                channel(),
                optional("props", "object", "Props of that type, as `list_cameras` declares them."),
            ],
        ),
        reads(
            "describe_entity",
            "Describes one rig root, core, camera, target or group: a camera's type, props and priority, or a target's position.",
            [required(
                "entity",
                "string",
                "Such as `ch0`, `ch0/core`, `ch0/follow`, `level/finale` or `world/p1`.",
            )],
        ),
        reads(
            "explain",
            "Says why a channel draws the camera that it does: each candidate's priority and influences, and any pick or dispatch.",
            [channel()],
        ),
        reads(
            "dump",
            "Returns the whole state: the tier, every channel explained, every entity described, the rigs and the kits.",
            [],
        ),
        reads(
            "frame",
            "Returns each view's latest pose and lens, and the events since this tool was last called, such as `reload_failed`.",
            [],
        ),
        reads(
            SCREENSHOT,
            "Draws the game's views as they are now, and returns a PNG image. It works whether or not the game has a window.",
            [
                optional("width", "integer", "Pixels, up to 4096. The default is 960."),
                optional(
                    "height",
                    "integer",
                    "Pixels, up to 4096. The default keeps the shape of the game's screen.",
                ),
            ],
        ),
        acts(
            "set_priority",
            "Sets a camera's priority. The highest in a channel wins, and blends in as the config says.",
            [camera(), required("priority", "integer", "Higher wins.")],
        ),
        acts("enable_camera", "Lets a disabled camera take part in arbitration again.", [camera()]),
        acts("disable_camera", "Takes a camera out of arbitration, so that the next best wins.", [camera()]),
        acts(
            "set_props",
            "Changes some of a camera's props or its lens while it runs. `save_props` then keeps them.",
            [
                camera(),
                optional("props", "object", "The props to change, as `list_cameras` declares them."),
                optional(
                    "lens",
                    "object",
                    "Any of `fov` (vertical) and `roll` in degrees, `focal_length` and `sensor_height` in millimetres, and `ortho_half_height`, `near` and `far` in metres.",
                ),
            ],
        ),
        acts(
            "save_props",
            "Writes what `set_props` changed in a camera back to the config file, keeping its comments.",
            [camera()],
        ),
        acts(
            "add_influence",
            "Adds an amount to the priority of the cameras of one name, until it is removed.",
            [
                source(),
                influenced(),
                required("camera", "string", "A camera's name without its channel, such as `follow`."),
                required("amount", "integer", "What to add. It may be negative."),
            ],
        ),
        acts(
            "remove_influence",
            "Removes an influence that `add_influence` added.",
            [source(), influenced()],
        ),
        acts(
            "enable_channel",
            "Joins a player: spawns the rig of a channel that the config lists, and gives it a view.",
            [channel()],
        ),
        acts(
            "disable_channel",
            "Drops a player: despawns the channel's rig, and the other views fill the screen.",
            [channel()],
        ),
        acts(
            "set_active_channel_count",
            "Sets how many of the config's channels play, and spawns or despawns rigs to match.",
            [required("count", "integer", "Channels from 0 up to one less than this play.")],
        ),
        acts(
            "set_channel_target",
            "Points a channel's cameras at another target or group.",
            [channel(), required("target", "string", "A target's or group's name, without `world/`.")],
        ),
        acts(
            "set_input",
            "Plays as a channel's player. `move`, `look_rate` and `buttons` hold until set again, so send zeros to stop.",
            [
                channel(),
                numbers("move", 2, "Right and forward, each from -1 to 1."),
                numbers("look_rate", 2, "Degrees a second, right and up."),
                ("buttons", buttons, false),
                numbers("look", 2, "Degrees to turn once, right and up."),
                optional("zoom", "number", "Notches to zoom once. Positive is closer."),
            ],
        ),
        acts(
            "set_state",
            "Says what a channel's player is doing, for an arbiter that chooses cameras by the game's state.",
            [channel(), required("state", "string", "A word such as `swimming`.")],
        ),
        acts(
            "add_impulse",
            "Reports a blow, which shakes the cameras that have an `impulse` stage.",
            [
                numbers("position", 3, "Where it spreads from. Without this it is felt everywhere at once."),
                numbers("direction", 3, "The way that it first pushes. The default is down."),
                optional("strength", "number", "Multiplies the shake. The default is 1."),
                optional("tag", "string", "Its kind, for stages that answer to some kinds alone."),
            ],
        ),
        acts(
            "warp_target",
            "Teleports a target with its cameras, to a `position` or to a place on a `track`.",
            [
                required("name", "string", "The target's name, without `world/`."),
                numbers("position", 3, "Metres. Y is up, and forward is -Z."),
                numbers(
                    "rotation",
                    4,
                    "A quaternion, as x, y, z and w. It does not go with a place on a track.",
                ),
                optional("track", "string", "A track's name, in place of `position`."),
                optional("along", "number", "Metres along that track."),
                optional("across", "number", "Metres to the right of its centre line."),
                optional("above", "number", "Metres above its surface."),
            ],
        ),
        acts(
            "reload",
            "Has the game read its config and kits now. A refused config is an error, and `kit_problems` lists any kit that is refused or has faulted.",
            [],
        ),
    ]
}
