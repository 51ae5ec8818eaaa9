//! Random calls, reloads and rollbacks, checked against a separate model of arbitration.
//!
//! The seed is fixed. `PROPTEST_CASES=5000 cargo test --test model` runs it for longer.

mod model {
    pub mod calls;
    pub mod plan;
    pub mod rules;
}

use camkit::{Host, Options};
use camkit_tests::{Project, Value, json, library, position, rotation};
use model::calls::{Action, Call, action, plan};
use model::plan::Plan;
use model::rules::{Model, Phase};
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRng, TestRunner};
use std::collections::BTreeMap;
use std::fs;

const CASES: u32 = 56;

/// A host and its model, side by side.
struct Trial {
    host: Host,
    project: Project,
    model: Model,
    builds: usize,
    /// The latest token of each channel.
    tokens: BTreeMap<u64, u64>,
    /// Each snapshot, with the model and the tokens of its time.
    saves: Vec<(Value, Model, BTreeMap<u64, u64>)>,
}

impl Trial {
    fn new(plan: Plan) -> Self {
        let project = Project::new(&plan.toml()).with_kit("sampler");
        let mut host = Host::new(Options::default().watch(false));
        host.load(project.path("camkit.toml")).unwrap();
        Self { host, project, model: Model::new(plan), builds: 0, tokens: BTreeMap::new(), saves: Vec::new() }
    }

    fn request(&mut self, method: &str, params: &Value) -> Value {
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        let mut reply = Vec::new();
        camkit::protocol::serve(&mut self.host, request.to_string().as_bytes(), &mut reply).unwrap();
        serde_json::from_slice(&reply).unwrap()
    }

    fn act(&mut self, action: &Action) {
        match action {
            Action::Step(dt, real_dt) => self.step(*dt, *real_dt),
            Action::Save => {
                let state = self.request("save_state", &json!({}))["result"].take();
                self.saves.push((state, self.model.clone(), self.tokens.clone()));
            }
            Action::Load(_) if self.saves.is_empty() => {}
            Action::Load(which) => {
                let (state, model, tokens) = which.get(&self.saves).clone();
                assert_eq!(self.request("load_state", &state)["error"], Value::Null);
                self.model.load(&model);
                self.tokens = tokens;
            }
            Action::Call(call) => {
                let (method, params) = call.request();
                let reply = self.request(method, &params);
                assert_eq!(reply["error"].is_null(), self.model.call(call).is_some(), "{call:?}: {reply}");
            }
            Action::Aside(method, params) => {
                let reply = self.request(method, params);
                assert!(reply["error"].is_null() || reply["error"]["code"] == -32000, "{reply}");
            }
            Action::Edit(edits) => {
                let plan = self.model.plan.clone().edited(edits);
                self.project.write("camkit.toml", plan.toml());
                self.host.reload();
                assert_eq!(
                    self.host.config_error().is_none(),
                    plan.is_valid(),
                    "{:?}",
                    self.host.config_error()
                );
                if plan.is_valid() {
                    self.model.reload(plan);
                }
            }
            Action::Kit(present) => {
                let path = self.project.kit_path("sampler");
                fs::remove_file(&path).ok();
                if *present {
                    // Trailing bytes make a library another build, with the same code.
                    self.builds += 1;
                    fs::write(path, [fs::read(library("sampler")).unwrap(), vec![0; self.builds]].concat())
                        .unwrap();
                }
                self.host.reload();
                self.model.has_kit = *present;
            }
        }
    }

    fn step(&mut self, dt: f64, real_dt: f64) {
        let frame = self.request("step", &json!({ "dt": dt, "real_dt": real_dt }))["result"].take();
        if dt > 0.0 {
            self.model.pass_time();
        }
        self.check_events(&frame);
        self.check_views(&frame);
        (0..self.model.plan.channels()).for_each(|id| self.check_channel(id));
        if self.model.phase == Phase::Playing {
            assert_eq!(
                self.host.dump()["collapsed"],
                json!(self.model.collapsed().map(|path| path.to_string()))
            );
        }
    }

    fn check_events(&mut self, frame: &Value) {
        for event in frame["events"].as_array().unwrap() {
            assert_ne!(event["event"], "kit_fault", "{event}");
            if event["event"] == "stamped" {
                let [channel, token] = ["channel", "token"].map(|field| event[field].as_u64().unwrap());
                assert!(self.tokens.insert(channel, token).unwrap_or(0) < token, "the token fell: {event}");
            }
        }
    }

    fn check_views(&self, frame: &Value) {
        let views = frame["views"].as_array().unwrap();
        for (index, view) in views.iter().enumerate() {
            // JSON writes a number that is not finite as null, which these refuse.
            assert!(position(frame, index).is_finite() && rotation(frame, index).is_normalized(), "{view}");
            assert!(view["fov"].as_f64().is_some_and(|fov| 0.0 < fov && fov < 180.0), "{view}");
        }
        let shown = views.iter().filter(|view| view["visible"] == true);
        let area: f64 = shown
            .map(|view| [2, 3].map(|side| view["viewport"][side].as_f64().unwrap()))
            .map(|[width, height]| width * height)
            .sum();
        assert!(views.is_empty() || (area - 1.0).abs() < 1e-9, "the views do not fill the screen: {frame}");
    }

    fn check_channel(&self, id: usize) {
        let why = self.host.explain(id as u32).unwrap();
        let candidates = why["candidates"].as_array().unwrap().iter();
        let mut table: Vec<_> = candidates.map(|candidate| candidate["camera"].as_str().unwrap()).collect();
        let mut expected = self.model.table(id);
        table.sort_unstable();
        expected.sort_unstable();
        assert_eq!(table, expected, "the table of channel {id}");
        assert_eq!(why["active"], self.model.is_active(id), "{why}");
        if self.model.phase == Phase::Playing {
            assert_eq!(why["winner"], json!(self.model.winner(id).map(|path| path.to_string())), "{why}");
        }
        if let Ok(core) = self.host.describe_entity(&format!("ch{id}/core")) {
            assert_eq!(
                (&core["token"], &core["camera"]),
                (&json!(self.tokens[&(id as u64)]), &why["camera"])
            );
        }
    }
}

#[test]
fn any_sequence_of_calls_and_reloads_agrees_with_the_model() {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = CASES;
    }
    let seeded = TestRng::deterministic_rng(config.rng_algorithm);
    let actions = |most| prop::collection::vec(action(), 0..most);
    let outcome = TestRunner::new_with_rng(config, seeded).run(
        &(plan(), actions(8), actions(120)),
        |(plan, lobby, play)| {
            let mut trial = Trial::new(plan);
            let all = lobby
                .into_iter()
                .chain([Action::Call(Call::Start)])
                .chain(play)
                .chain([Action::Step(0.1, 0.1)]);
            all.for_each(|action| trial.act(&action));
            Ok(())
        },
    );
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}
