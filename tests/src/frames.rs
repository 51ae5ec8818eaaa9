//! Reading frames.

use camkit_api::glam::{DQuat, DVec3};
use serde_json::Value;

/// A JSON list of three numbers.
#[track_caller]
pub fn vector(list: &Value) -> DVec3 {
    serde_json::from_value(list.clone()).expect("a vector")
}

/// The eye of the view at that index.
#[track_caller]
pub fn position(frame: &Value, view: usize) -> DVec3 {
    vector(&frame["views"][view]["position"])
}

/// The rotation of the view at that index.
#[track_caller]
pub fn rotation(frame: &Value, view: usize) -> DQuat {
    serde_json::from_value(frame["views"][view]["rotation"].clone()).expect("a quaternion")
}

/// The way that the view at that index looks.
#[track_caller]
pub fn forward(frame: &Value, view: usize) -> DVec3 {
    rotation(frame, view) * DVec3::NEG_Z
}

/// The names of a frame's events, in order.
pub fn names(frame: &Value) -> Vec<&str> {
    frame["events"].as_array().into_iter().flatten().filter_map(|event| event["event"].as_str()).collect()
}

/// A frame's events of one name.
pub fn events<'a>(frame: &'a Value, name: &str) -> Vec<&'a Value> {
    frame["events"].as_array().into_iter().flatten().filter(|event| event["event"] == name).collect()
}

/// Asserts that two points are no further apart than `tolerance`.
#[track_caller]
pub fn assert_near(found: DVec3, expected: impl Into<DVec3>, tolerance: f64) {
    let expected = expected.into();
    assert!(found.distance(expected) <= tolerance, "found {found}, expected {expected} within {tolerance}");
}

/// Asserts that a JSON number is within `tolerance` of another, give or take rounding.
#[track_caller]
pub fn assert_about(found: &Value, expected: f64, tolerance: f64) {
    let is_near = found.as_f64().is_some_and(|found| (found - expected).abs() <= tolerance + 1e-9);
    assert!(is_near, "found {found}, expected {expected} within {tolerance}");
}

/// Asserts that each view of a frame has a finite pose and lens. JSON has a null for any other number.
#[track_caller]
pub fn assert_finite(frame: &Value) {
    for view in frame["views"].as_array().expect("a frame") {
        let lists = ["position", "rotation", "stable_position", "stable_rotation", "viewport"];
        let items = lists.iter().flat_map(|key| view[key].as_array().expect("a list"));
        let mut numbers = items.chain(["fov", "near", "far", "aspect"].map(|key| &view[key]));
        assert!(numbers.all(Value::is_number), "this view is not finite: {view}");
    }
}
