use super::*;
use std::f64::consts::TAU;

fn samples(points: impl IntoIterator<Item = [f64; 3]>, bank: f64, closed: bool) -> Vec<TrackSample> {
    let knots: Vec<_> =
        points.into_iter().map(|point| Knot { position: point.into(), width: 8.0, bank }).collect();
    sample_track(&knots, closed)
}

fn circle(radius: f64) -> Vec<TrackSample> {
    let point = |index| (f64::from(index) * TAU / 64.0).sin_cos();
    samples((0..64).map(point).map(|(sin, cos)| [radius * cos, 0.0, -radius * sin]), 0.0, true)
}

#[test]
fn unevenly_spaced_points_are_still_addressed_in_metres() {
    let samples = samples([[0.0, 0.0, 0.0], [0.0, 0.0, -1.0], [0.0, 0.0, -100.0]], 0.0, false);
    let track = Track { samples: &samples, closed: false };
    assert!((track.length() - 100.0).abs() < 1e-9);
    for along in [-20.0, 0.0, 0.4, 1.0, 37.5, 100.0, 130.0] {
        assert!(track.at(along).position.abs_diff_eq(DVec3::NEG_Z * along, 1e-9), "{along}");
    }
}

#[test]
fn equal_steps_along_a_curve_cover_equal_ground() {
    let samples =
        samples([[0.0, 0.0, 0.0], [0.0, -5.0, -60.0], [20.0, -12.0, -70.0], [25.0, 0.0, 0.0]], 0.0, false);
    let track = Track { samples: &samples, closed: false };
    for step in 0..(track.length() * 100.0) as u32 {
        let along = f64::from(step) / 100.0;
        let covered = track.at(along).position.distance(track.at(along + 0.01).position);
        assert!((covered / 0.01 - 1.0).abs() < 1e-3, "{covered} at {along}");
    }
}

#[test]
fn a_loop_has_the_length_of_its_circle_and_no_seam() {
    let samples = circle(50.0);
    let track = Track { samples: &samples, closed: true };
    assert!((track.length() - TAU * 50.0).abs() < 0.01);
    assert!(track.at(-1e-9).forward.abs_diff_eq(track.at(1e-9).forward, 1e-8));
    assert!(track.at(3.0).position.abs_diff_eq(track.at(3.0 + 2.0 * track.length()).position, 1e-9));
}

#[test]
fn close_points_on_a_gentle_bend_take_one_sample_each_and_keep_to_their_circle() {
    let point = |turns: f64| [50.0 * (turns * TAU).cos(), 0.0, -50.0 * (turns * TAU).sin()];
    let samples = samples((0..2000).map(|index| point(f64::from(index) / 2000.0)), 0.0, true);
    assert_eq!(samples.len(), 2001);
    let track = Track { samples: &samples, closed: true };
    for along in (0..1000).map(|index| f64::from(index) * 0.31) {
        assert!(track.at(along).position.abs_diff_eq(point(along / 50.0 / TAU).into(), 1e-7), "{along}");
    }
}

#[test]
fn close_points_still_round_a_corner_and_ease_their_width_and_bank() {
    let corner = |scale: f64| samples([[0.0; 3], [0.0, 0.0, -scale], [scale, 0.0, -scale]], 0.0, false);
    let (small, large) = (corner(0.1), corner(100.0));
    let [small, large] = [&small, &large].map(|samples| Track { samples, closed: false });
    assert!((small.at(0.08).position * 1000.0).abs_diff_eq(large.at(80.0).position, 1e-6));

    // A quarter of the way along, an eased value has gone 5/32 of its way.
    let quarter = |width, bank| {
        let from = Knot { position: DVec3::ZERO, width: 8.0, bank: 0.0 };
        let samples = sample_track(&[from, Knot { position: DVec3::NEG_Z * 0.2, width, bank }], false);
        Track { samples: &samples, closed: false }.at(0.05)
    };
    assert!((quarter(40.0, 0.0).width - 13.0).abs() < 1e-9);
    assert!((quarter(8.0, 32.0).right.y + 5f64.to_radians().sin()).abs() < 1e-9);
}

#[test]
fn a_positive_bank_lowers_the_right_edge() {
    let samples = samples([[0.0, 0.0, 0.0], [0.0, 0.0, -10.0]], 30.0, false);
    let edge = Track { samples: &samples, closed: false }.at(5.0).offset(2.0, 0.0);
    assert!(edge.abs_diff_eq(DVec3::new(3f64.sqrt(), -1.0, -5.0), 1e-9), "{edge}");
}

#[test]
fn the_surface_does_not_flip_in_a_vertical_loop() {
    let point = |index| (f64::from(index) * TAU / 12.0).sin_cos();
    let samples =
        samples((0..12).map(point).map(|(sin, cos)| [0.0, 10.0 - 10.0 * cos, -10.0 * sin]), 0.0, true);
    assert!(samples.iter().all(|sample| sample.right.abs_diff_eq(DVec3::X, 1e-9)));
}

#[test]
fn projection_undoes_placement() {
    let open = samples([[0.0, 0.0, 0.0], [0.0, -5.0, -60.0], [20.0, -12.0, -120.0]], 15.0, false);
    let closed = circle(30.0);
    for (track, from) in
        [(Track { samples: &open, closed: false }, -10), (Track { samples: &closed, closed: true }, 0)]
    {
        for along in (from..180).map(|metres| f64::from(metres) + 0.01) {
            let point = track.at(along).offset(-3.0, 1.5);
            for near in [None, Some(along - 9.0), Some(along + 9.0)] {
                let found = DVec3::from(track.project(point, near));
                assert!(
                    found.abs_diff_eq(DVec3::new(along, -3.0, 1.5), 1e-6),
                    "{found} for {along} from {near:?}"
                );
            }
        }
    }
}

#[test]
fn projection_stays_on_the_stretch_it_was_near() {
    let points = [[0.0, 0.0, 0.0], [0.0, 0.0, -50.0], [3.0, 0.0, -55.0], [6.0, 0.0, -50.0], [6.0, 0.0, 0.0]];
    let samples = samples(points, 0.0, false);
    let track = Track { samples: &samples, closed: false };
    let nearer_the_way_back = DVec3::new(4.0, 0.0, -10.0);
    assert!(track.project(nearer_the_way_back, Some(9.0))[0] < 11.0);
    assert!(track.project(nearer_the_way_back, None)[0] > 90.0);
}

#[test]
fn projection_finds_the_nearest_turn_of_a_dense_coil_and_keeps_to_the_one_it_was_near() {
    // Ten turns of radius 10, each a metre above the last.
    let coil = |turns: f64| [10.0 * (turns * TAU).cos(), turns, -10.0 * (turns * TAU).sin()];
    let samples = samples((0..=10_000).map(|index| coil(f64::from(index) / 1000.0)), 0.0, false);
    let track = Track { samples: &samples, closed: false };
    let turn = (10.0 * TAU).hypot(1.0);
    for turns in (3..17).map(|index| f64::from(index) * 0.53) {
        let point = DVec3::from(coil(turns)) * DVec3::new(1.2, 1.0, 1.2);
        for near in [None, Some(turns * turn - 20.0), Some(turns * turn + 20.0)] {
            assert!((track.project(point, near)[0] - turns * turn).abs() < 1e-4, "{turns} from {near:?}");
        }
        let from_above = track.project(point, Some((turns + 1.0) * turn))[0];
        assert!((from_above - (turns + 1.0) * turn).abs() < 0.1, "{turns}");
    }
}
