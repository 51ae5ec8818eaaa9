//! On the example run, a rider has time to see each rock.

use camkit_tests::*;

const DT: f64 = 1.0 / 60.0;
/// The steps in 1.5 s.
const FAIR_WARNING: usize = 90;

/// The track's surface, as a centre and a normal every 2 m.
struct Surface(Vec<(DVec3, DVec3)>);

impl Surface {
    fn height_of(&self, point: DVec3) -> f64 {
        // The run never turns back along Z.
        let level = self.0.partition_point(|(centre, _)| centre.z > point.z);
        let nearby = self.0.iter().skip(level.saturating_sub(3)).take(6);
        let (centre, up) = nearby.min_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point))).unwrap();
        (point - centre).dot(*up)
    }
}

fn is_on_screen(frame: &Value, point: DVec3) -> bool {
    let seen = rotation(frame, 0).inverse() * (point - position(frame, 0));
    let [fov, aspect] = ["fov", "aspect"].map(|key| frame["views"][0][key].as_f64().unwrap());
    let half_height = (fov / 2.0).to_radians().tan() * -seen.z;
    seen.y.abs() < half_height && seen.x.abs() < half_height * aspect
}

/// The world, and each frame as far as the finish with where the rider is in it.
fn ride([width, height]: [u32; 2], push: f64) -> (Value, Vec<(Value, DVec3)>) {
    let project = Project::new(&std::fs::read_to_string(repository().join("configs/sled.toml")).unwrap());
    let mut game = project.with_kit("camkit_ride").serve(&["--no-watch"]);
    game.call("set_screen", json!({ "width": width, "height": height }));
    game.call("set_input", json!({ "move": [0, push] }));
    let mut run = Vec::new();
    while run.len() < 6000 {
        let frame = game.step(DT);
        if events(&frame, "trigger_entered").iter().any(|event| event["trigger"] == "finish") {
            return (game.call("describe_world", json!({})), run);
        }
        run.push((frame, vector(&game.describe("world/rider")["position"])));
    }
    panic!("the rider never finishes");
}

#[test]
fn each_rock_is_in_plain_view_for_its_last_second_and_a_half_and_the_eye_stays_above_the_track() {
    // A rider who pushes all the way has the least time.
    for (screen, push) in [[1920, 1080], [390, 844]].into_iter().flat_map(|one| [(one, 0.0), (one, 1.0)]) {
        let (world, run) = ride(screen, push);
        let slices = world["tracks"][0]["slices"].as_array().unwrap().iter();
        let surface =
            Surface(slices.map(|slice| (vector(&slice["position"]), vector(&slice["up"]))).collect());
        for (frame, _) in &run {
            assert!(surface.height_of(position(frame, 0)) > 1.0, "the eye dips at {} s", frame["time"]);
        }

        let rocks = world["colliders"].as_array().unwrap();
        assert!(!rocks.is_empty());
        for (name, rock) in rocks.iter().map(|rock| (&rock["name"], vector(&rock["sphere"]["center"]))) {
            let gap = |step: &usize| run[*step].1.distance(rock);
            let reached = (0..run.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap();
            for (frame, _) in &run[reached - FAIR_WARNING..reached] {
                let (eye, time) = (position(frame, 0), &frame["time"]);
                let mut sight = (0..40).map(|part| eye.lerp(rock, f64::from(part) / 40.0));
                assert!(is_on_screen(frame, rock), "{name} is off a screen of {screen:?} at {time} s");
                assert!(
                    sight.all(|point| surface.height_of(point) > 0.0),
                    "a crest hides {name} at {time} s"
                );
            }
        }
    }
}
