//! The `state` arbiter.

use crate::channels::{PerChannel, has_reached};
use camkit_api::prelude::*;

#[derive(Props)]
pub struct StateProps {
    /// The camera for each state. In any other state, priorities choose.
    states: Vec<Rule>,
}

#[derive(Props)]
struct Rule {
    /// The state, as given to `set_state`.
    state: String,
    /// The camera. While it is missing or disabled, the state's next entry is tried.
    camera: CameraRef,
    /// How long the state must last before the camera changes.
    #[prop(default = 0.0, min = 0.0, unit = "s")]
    delay: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct ByState(PerChannel<Option<History>>);

#[derive(Default, Serialize, Deserialize)]
struct History {
    /// The state that the game is in, and for how many seconds it has been.
    latest: String,
    age: f64,
    /// The last state to outlast its delay.
    heeded: String,
}

impl Arbiter for ByState {
    type Props = StateProps;
    const EVERY_STEP: bool = true;

    fn evaluate_channel(&mut self, props: &StateProps, ballot: &Ballot) -> Option<usize> {
        let step = ballot.step();
        let state = step.state();
        // The state that a channel starts in has no delay.
        let history =
            self.0.of(ballot).get_or_insert_with(|| History { heeded: state.into(), ..History::default() });
        if history.latest != state {
            state.clone_into(&mut history.latest);
            history.age = 0.0;
        }
        history.age += step.dt();
        let delay = props.rules_for(state).next().map_or(0.0, |rule| rule.delay);
        if has_reached(history.age, delay) {
            state.clone_into(&mut history.heeded);
            ballot.backdate(history.age - delay);
        }
        props.rules_for(&history.heeded).find_map(|rule| ballot.find(rule.camera)).or(ballot.standard())
    }
}

impl StateProps {
    fn rules_for(&self, state: &str) -> impl Iterator<Item = &Rule> {
        self.states.iter().filter(move |rule| rule.state == state)
    }
}
