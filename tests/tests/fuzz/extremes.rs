//! Numbers at the ends of their ranges, in every type. What is accepted gives a finite view, and no type faults.

use crate::{assert_sound, fuzz};
use camkit::{Depth, Host, Impulse, Options};
use camkit_tests::*;
use proptest::prelude::*;
use std::cell::RefCell;
use std::fmt;

const LIMIT: f64 = 1e12;
const TINY: [f64; 3] = [5e-324, 1e-300, 1e-9];

/// Makes each choice from the next of a case's numbers. A 0 chooses the ordinary, so a failing case shrinks to its cause.
struct Choices(std::vec::IntoIter<u8>);

/// A failure shows its config, and these would bury that.
impl fmt::Debug for Choices {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}

impl Choices {
    fn among<T: Clone>(&mut self, options: &[T]) -> T {
        options[usize::from(self.0.next().unwrap_or(0)) % options.len()].clone()
    }

    fn is_extreme(&mut self) -> bool {
        self.among(&[false, false, true])
    }

    fn number(&mut self, ordinary: f64, min: f64, max: f64) -> f64 {
        let tiny = self.among(&TINY);
        let extreme = self.among(&[min, max, 0.0, tiny, -tiny]).clamp(min, max);
        if self.is_extreme() { extreme } else { ordinary.clamp(min, max) }
    }

    fn point(&mut self, ordinary: [f64; 3]) -> Value {
        json!(ordinary.map(|part| self.number(part, -LIMIT, LIMIT)))
    }

    /// Values for the props that `list_types` describes.
    fn props(&mut self, described: &Value) -> Value {
        let props = described.as_object().unwrap().iter();
        let is_required =
            |name: &str| ["track", "size", "radius", "heights", "radii", "camera"].contains(&name);
        props
            .filter_map(|(name, prop)| {
                (self.is_extreme() || is_required(name)).then(|| Some((name.clone(), self.value(prop)?)))?
            })
            .collect()
    }

    fn value(&mut self, prop: &Value) -> Option<Value> {
        let [min, max] =
            [("min", -LIMIT), ("max", LIMIT)].map(|(key, end)| prop[key].as_f64().unwrap_or(end));
        let mut number = || {
            let tiny = self.among(&TINY);
            self.among(&[1.0, min, max, 0.0, tiny]).clamp(min, max)
        };
        Some(match prop["kind"].as_str()? {
            "float" => json!(number()),
            "vector" => json!([number(), number(), number()]),
            "bool" => json!(self.among(&[false, true])),
            "enum" => self.among(prop["choices"].as_array()?),
            "track" => json!("t"),
            "target" => json!("q"),
            "camera" => json!("two"),
            "record" => self.props(&prop["fields"]),
            "list" => json!([self.value(&prop["item"])?]),
            _ => return None,
        })
    }

    fn used(&mut self, types: &[Value], role: &str) -> Value {
        let listed = self.among(&Vec::from_iter(types.iter().filter(|listed| listed["role"] == role)));
        json!({ "type": listed["name"], "props": self.props(&listed["props"]) })
    }

    fn camera(&mut self, types: &[Value]) -> Value {
        let mut camera = self.used(types, "camera");
        camera["stages"] = (0..self.among(&[0, 1, 2])).map(|_| self.used(types, "stage")).collect();
        camera["lens"] = json!({
            "fov": self.number(50.0, TINY[0], 180f64.next_down()),
            "near": self.number(0.1, TINY[0], 1e3),
            "far": self.number(2e3, 2e3, LIMIT),
            "ortho_half_height": self.number(0.0, 0.0, LIMIT),
            "roll": self.number(0.0, -LIMIT, LIMIT),
            "focus_distance": self.number(5.0, TINY[0], LIMIT),
            "f_stop": self.number(2.0, TINY[0], LIMIT),
            "shift": [self.number(0.0, -LIMIT, LIMIT), 0],
        });
        let drive = json!({
            "by": self.among(&["heat", "target:speed", "camera:pitch"]),
            "curve": [[0, self.number(0.0, -LIMIT, LIMIT)], [self.number(1.0, TINY[0], LIMIT), 9]],
            "half_life": self.number(0.1, 0.0, LIMIT),
            "smooth": self.among(&[false, true]),
        });
        let (direction, centre) = (self.point([0.1, 1.0, 0.0]), self.point([0.0, -50.0, 0.0]));
        let up = self.among(&[direction, json!({ "from": centre }), json!("target")]);
        for (key, value) in [
            ("up", up),
            ("aboard", json!("q")),
            ("clock", json!("real")),
            ("outputs", json!({ "glow": drive })),
        ] {
            if self.is_extreme() {
                camera[key] = value;
            }
        }
        camera
    }

    fn config(&mut self, types: &[Value]) -> Value {
        let points = [[0.0; 3], [0.0, -5.0, -60.0], [20.0, -12.0, -120.0]].map(|point| self.point(point));
        let on_track = json!({ "track": { "name": "t", "along": self.number(6.0, -LIMIT, LIMIT) } });
        let loose = json!({ "position": self.point([1.0, 0.0, 2.0]) });
        let mut target = self.among(&[loose, on_track]);
        target["mover"] = self.used(types, "mover");
        let mut manager = json!({ "primary_rig": "r", "target": self.among(&["p", "p", "both"]) });
        if self.is_extreme() {
            manager["arbiter"] = self.used(types, "arbiter");
        }
        let members = ["p", "q"].map(|name| {
            json!({ "target": name, "weight": self.number(1.0, 0.0, LIMIT), "radius": self.number(1.0, 0.0, LIMIT) })
        });
        let track = json!({
            "points": points,
            "closed": self.among(&[false, true]),
            "width": self.number(8.0, TINY[0], LIMIT),
            "bank": self.number(0.0, -90.0, 90.0),
        });
        let wall = json!({ "center": self.point([0.0, 2.0, -2.0]), "size": [20, 4, self.number(1.0, TINY[0], LIMIT)] });
        json!({
            "values": { "heat": 0 },
            "manager": manager,
            "rigs": { "r": { "cameras": { "one": self.camera(types), "two": self.camera(types) } } },
            "blends": [{
                "seconds": self.number(1.0, 0.0, LIMIT),
                "shape": self.among(&["linear", "cylindrical", "spherical"]),
                "inherit": self.among(&[false, true]),
            }],
            "world": {
                "tracks": { "t": track },
                "targets": { "p": target, "q": { "position": self.point([4.0, 0.0, 1.0]) } },
                "groups": { "both": { "members": members } },
                "colliders": { "wall": { "box": wall } },
                "tugs": { "sight": { "position": [3, 0, -9], "radius": self.number(20.0, TINY[0], LIMIT) } },
            },
        })
    }

    /// Plays both cameras, and the blend between them.
    fn play(&mut self, host: &mut Host) {
        host.set_screen(self.number(1920.0, 1.0, LIMIT), self.number(1080.0, 1.0, LIMIT)).unwrap();
        for step in 0..8 {
            let input = json!({
                "move": [self.number(0.5, -1.0, 1.0), self.number(1.0, -1.0, 1.0)],
                "look": [self.number(9.0, -LIMIT, LIMIT), 9],
                "look_rate": [0, self.number(0.0, -LIMIT, LIMIT)],
                "zoom": self.number(0.0, -LIMIT, LIMIT),
                "buttons": self.among(&[&[][..], &["jump"]]),
            });
            host.set_input(0, &serde_json::from_value(input).unwrap()).unwrap();
            host.add_impulse(&Impulse::default().strength(self.number(1.0, 0.0, LIMIT))).unwrap();
            host.set_priority("ch0/one", if step < 3 { 1 } else { -1 }).unwrap();
            host.set_value("heat", self.number(0.5, -LIMIT, LIMIT), None).unwrap();
            let frame =
                host.step_real(self.number(0.016, 0.0, 1e6), self.number(0.016, 0.0, 1e6), None).unwrap();
            assert_sound(&json!(frame));
            let matrix = frame.views[0].projection_matrix(Depth::ZeroToOne);
            assert!(matrix.as_flattened().iter().all(|number| number.is_finite()), "{:?}", frame.views[0]);
        }
    }
}

#[test]
fn extreme_values_that_are_accepted_give_finite_views_and_no_fault() {
    let project = Project::new("").with_every_kit();
    let mut host = Host::new(Options::default().watch(false).kits(project.path("kits")));
    host.load(project.path("camkit.toml")).unwrap();
    host.start().unwrap();
    let (types, host) = (host.list_types(), RefCell::new(host));
    let cases = prop::collection::vec(any::<u8>(), 700).prop_map(|numbers| {
        let mut choices = Choices(numbers.into_iter());
        (toml::to_string(&choices.config(&types)).unwrap(), choices)
    });
    fuzz(150, cases, |(config, mut choices)| {
        let host = &mut *host.borrow_mut();
        let is_accepted = ["", &config].iter().all(|text| {
            project.write("camkit.toml", text);
            host.load(project.path("camkit.toml")).is_ok()
        });
        if is_accepted {
            choices.play(host);
        }
        is_accepted
    });
}

#[test]
fn movers_run_on_a_track_that_swings_past_the_limit_on_numbers() {
    let runs = [
        ("[[12, 5, -8], [0, 17, 16], [18, -10, -1e12], [-18, -1, 14]]\nclosed = true", "sled", 1e6),
        ("[[16, 0, 1e12], [9, 0, 12], [-6, 10, -12], [1, 5, -1e12]]", "walk", 0.016),
    ];
    for (points, mover, dt) in runs {
        let config = format!(
            "[world.tracks.t]\npoints = {points}\n\
             [world.targets.p]\ntrack = {{ name = 't', along = -12 }}\nmover.type = '{mover}'"
        );
        let mut game = Project::new(&config).with_kit("camkit_ride").serve(&["--no-watch"]);
        assert_sound(&game.steps(dt, 5));
        assert!(vector(&game.describe("world/p")["position"]).is_finite());
    }
}

#[test]
fn a_two_shot_takes_any_lens_on_any_screen() {
    let config = "manager = { primary_rig = 'r', target = 'p' }\nworld.targets.p = {}\n\
                  rigs.r.cameras.c = { type = 'two_shot', props.min_distance = 1e12 }";
    let mut game = Project::new(config).with_kit("camkit_cinema").serve(&["--no-watch"]);
    for fov in [1e-300, 1e-6, 179.398, 180f64.next_down()] {
        for [width, height] in [[1920.0, 1080.0], [1.0, LIMIT], [LIMIT, 1.0]] {
            game.call("set_props", json!({ "camera": "ch0/c", "lens": { "fov": fov } }));
            game.call("set_screen", json!({ "width": width, "height": height }));
            let frame = game.step(0.1);
            assert_sound(&frame);
            assert_eq!(frame["views"][0]["camera"], "ch0/c");
        }
    }
}
