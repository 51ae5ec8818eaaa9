//! The registry alone, with one small type.

use super::{Batch, InstanceId, Owner, Queries, Registry, Surroundings, Sweep};
use crate::base::json::Table;
use camkit_api::abi::Job;
use camkit_api::driver::{Role, Scene};
use camkit_api::prelude::*;
use camkit_api::{Contact, DebugLine, Registration};
use serde_json::{Value, json};
use std::sync::Arc;

#[derive(Props)]
struct PacerProps {
    /// Metres for each update. It panics at 9.
    #[prop(default = 1.0, max = 9.0)]
    stride: f64,
}

#[derive(Default, Serialize, Deserialize)]
struct Pacer(f64);

impl Camera for Pacer {
    type Props = PacerProps;

    fn update(&mut self, props: &PacerProps, step: &Step) -> Option<Pose> {
        assert!(props.stride < 9.0);
        self.0 += props.stride;
        step.set_column("paced", self.0);
        Some(Pose::ORIGIN)
    }
}

struct Void;

impl Queries for Void {
    fn cast(&self, _: &Sweep) -> Option<Contact> {
        None
    }

    fn asks_the_game(&self) -> bool {
        false
    }

    fn is_drawing(&self) -> bool {
        false
    }

    fn draw(&self, _: DebugLine) {}

    fn visit_tugs_at(&self, _: [f64; 3], _: &mut dyn FnMut(usize)) {}

    fn value(&self, _: u32, _: &str) -> Option<f64> {
        None
    }
}

fn kit() -> Kit {
    Kit::new("walks").camera::<Pacer>("pacer", "Paces")
}

fn pacer(types: &mut Registry, props: Value) -> InstanceId {
    let (kind, props) =
        (types.catalog().recall(Role::Camera, "pacer"), serde_json::from_value::<Table>(props));
    types.assign(None, kind, &Arc::new(props.unwrap()), &mut |_, _| Ok(0))
}

/// How far each that answers has come, after one update of them all.
fn pace(types: &mut Registry, pacers: &[InstanceId]) -> Vec<f64> {
    let (mut batch, mut paced) = (Batch::default(), Vec::new());
    pacers
        .iter()
        .filter_map(|id| types.running(*id))
        .for_each(|running| batch.add(running, (), Job::BLANK, None));
    batch.run(
        types,
        &Surroundings { scene: Scene::default(), queries: &Void, real: Default::default(), held: &[] },
        |()| None,
        |(), _, extras| {
            paced.extend(extras.columns.get("paced"));
            Ok(())
        },
    );
    paced
}

#[test]
fn each_instance_has_its_own_props_state_and_columns() {
    let mut types = Registry::default();
    types.install(kit());
    let pacers = [pacer(&mut types, json!({})), pacer(&mut types, json!({ "stride": 3 }))];
    assert_eq!(pace(&mut types, &pacers), [1.0, 3.0]);
    for stride in [5, 2] {
        types.set_props(pacers[0], &[("stride", &json!(stride))], &mut |_, _| Ok(0));
    }
    assert_eq!(pace(&mut types, &pacers), [3.0, 6.0]);
}

#[test]
fn state_and_changed_props_cross_to_a_new_build() {
    let mut types = Registry::default();
    types.install(kit());
    let pacers = [pacer(&mut types, json!({}))];
    types.set_props(pacers[0], &[("stride", &json!(4))], &mut |_, _| Ok(0));
    pace(&mut types, &pacers);
    assert!(types.install(kit()));
    types.wake_all(&mut |_, _| Ok(0));
    assert_eq!(pace(&mut types, &pacers), [8.0]);
}

#[test]
fn a_type_that_panics_gives_no_answer_and_is_benched() {
    let mut types = Registry::default();
    types.register(Owner::Game, Registration::camera::<Pacer>("pacer", "Paces")).unwrap();
    let pacers = [pacer(&mut types, json!({})), pacer(&mut types, json!({ "stride": 9 }))];
    assert_eq!(pace(&mut types, &pacers), [0.0; 0]);
    assert!(types.recover().unwrap().message.contains("the camera `pacer` failed: it panicked"));
    assert!(!types.is_ready(pacers[0]) && types.recover().is_none());
}
