//! The `lock_on` camera, with no props but its `second`.

use crate::*;

struct Fight {
    game: Game,
    frame: Value,
    dt: f64,
}

impl Fight {
    fn new(foe: DVec3, dt: f64) -> Self {
        let mut game =
            game("type = 'lock_on', props.second = 'foe'", &format!("world.targets.foe.position = {foe}"));
        Self { frame: game.step(0.0), game, dt }
    }

    /// Takes a step, in which the view must keep to its top rate and show these points.
    #[track_caller]
    fn step(&mut self, points: &[DVec3]) {
        let frame = self.game.step(self.dt);
        let time = &frame["time"];
        assert!(turned(&self.frame, &frame) <= 180.0 * self.dt + 1e-6, "it whips at {time}");
        for point in points {
            assert!(
                on_screen(&frame, *point).iter().all(|part| part.abs() <= 1.0),
                "{point} is lost at {time}"
            );
        }
        self.frame = frame;
    }

    fn play(dt: f64, seconds: f64, foe_at: impl Fn(f64) -> DVec3) -> Self {
        let mut fight = Self::new(foe_at(0.0), dt);
        for step in 1..=(seconds / dt).round() as u32 {
            let foe = foe_at(f64::from(step) * dt);
            put(&mut fight.game, "foe", foe);
            fight.step(&[DVec3::ZERO, DVec3::Y, foe]);
        }
        fight
    }
}

#[test]
fn both_stay_in_view_as_the_foe_circles_near_or_far() {
    for radius in [1.0, 3.0, 8.0, 20.0] {
        Fight::play(1.0 / 30.0, 6.0, |time| {
            DQuat::from_rotation_y(time * 8.0 / radius) * DVec3::NEG_Z * radius
        });
    }
}

#[test]
fn both_stay_in_view_as_the_foe_passes_overhead() {
    for height in [3.0, 10.0] {
        Fight::play(1.0 / 30.0, 5.0, |time| DVec3::new(0.0, height, 10.0 * time - 20.0));
    }
}

#[test]
fn it_moves_alike_at_any_rate() {
    let circle = |time: f64| DQuat::from_rotation_y(time) * DVec3::NEG_Z * 6.0;
    let [slow, quick] = [30.0, 144.0].map(|rate| position(&Fight::play(1.0 / rate, 2.0, circle).frame, 0));
    assert_near(slow, quick, 0.01);
}

#[test]
fn it_swings_to_a_new_foe_and_goes_on_following_without_one() {
    let (mut fight, other) = (Fight::new(DVec3::NEG_Z * 6.0, FRAME), DVec3::new(1.0, 0.0, 9.0));
    put(&mut fight.game, "other", other);
    fight.game.call("set_props", json!({ "camera": "ch0/cam", "props": { "second": "other" } }));
    (0..90).for_each(|_| fight.step(&[DVec3::Y]));
    fight.step(&[other]);
    assert!(position(&fight.frame, 0).z < -3.0);

    fight.game.call("remove_target", json!({ "name": "other" }));
    for step in 0..240 {
        let hero = DVec3::X * f64::from(step) * 0.1;
        put(&mut fight.game, "hero", hero);
        fight.step(&[hero + DVec3::Y]);
        assert!(position(&fight.frame, 0).distance(hero) < 8.0);
    }
}

#[test]
fn a_foe_that_teleports_does_not_throw_the_eye() {
    let mut fight = Fight::new(DVec3::NEG_Z * 8.0, FRAME);
    fight.step(&[]);
    let before = position(&fight.frame, 0);
    put(&mut fight.game, "foe", DVec3::Z * 8.0);
    fight.step(&[DVec3::Y]);
    assert_near(position(&fight.frame, 0), before, 0.5);
}
