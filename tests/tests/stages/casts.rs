//! Casts against the config's colliders, beside the distances that geometry gives.

use camkit::Host;
use camkit_tests::*;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};

const WORLD: &str = "
[world.colliders]
slab = { box = { center = [0, 0, 0], size = [8, 1, 4] } }
ball = { sphere = { center = [0, 4, 0], radius = 1.5 } }
";

/// Metres from a point to the nearer solid. It is not above 0 inside one.
fn gap(point: DVec3) -> f64 {
    let from_slab = (point.abs() - DVec3::new(4.0, 0.5, 2.0)).max(DVec3::ZERO).length();
    from_slab.min(point.distance(DVec3::Y * 4.0) - 1.5)
}

#[test]
fn a_sweep_stops_where_it_first_touches_and_faces_away_from_the_solid() {
    let project = Project::new(WORLD);
    let host = Host::open(project.path("camkit.toml")).unwrap();
    let point = || prop::array::uniform3(-6.0..6.0).prop_map(DVec3::from);
    let sweeps = (point(), point(), prop_oneof![Just(0.0), 0.001..1.5]);
    let config = ProptestConfig { cases: 3000, failure_persistence: None, ..Default::default() };
    let outcome = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha)).run(
        &sweeps,
        |(from, to, radius)| {
            let hit = host.cast(from.into(), to.into(), radius);
            let end = hit.map_or(to, |hit| from.move_towards(to, hit.distance));
            if gap(from) <= radius {
                prop_assert_eq!(hit.map(|hit| hit.distance), Some(0.0));
                return Ok(());
            }
            prop_assert!((0..200).all(|part| gap(from.lerp(end, f64::from(part) / 200.0)) > radius - 1e-6));
            if let Some(hit) = hit {
                prop_assert!((gap(end) - radius).abs() < 1e-6, "it stopped {} m off", gap(end) - radius);
                let rise = gap(end + DVec3::from(hit.normal) * 1e-3) - gap(end);
                prop_assert!(rise > 0.999e-3, "the normal {:?} leads {rise} m out", hit.normal);
            }
            Ok(())
        },
    );
    outcome.unwrap();
}
