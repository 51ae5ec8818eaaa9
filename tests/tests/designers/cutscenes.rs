//! A cutscene as a function of one value, and arbiters in a list.

use crate::*;

fn theatre(arbiter: &str) -> Game {
    let rest = format!(
        "values.t = 0
         manager.arbiter = {arbiter}
         level.cameras.wide = {{ type = 'fixed', props.position = {{ by = 't', curve = [[0, [0, 5, 20]], [5, [0, 5, 10]]] }} }}
         [level.cameras.close]
         type = 'fixed'
         props.position = {{ by = 't', smooth = true, curve = [[5, [4, 2, 0]], [10, [8, 2, 0]]] }}
         lens.fov = {{ by = 't', curve = [[5, 60], [10, 30]] }}
         lens.focus_distance = {{ by = 't', curve = [[5, 2], [10, 12]] }}"
    );
    started(Project::new(&config("priority = 1", &rest)).with_kit("camkit_cinema").serve(&["--no-watch"]))
}

fn sequence(shots: &str) -> String {
    format!("{{ type = 'sequence', props = {{ by = 't', shots = [{shots}] }} }}")
}

const SHOTS: &str = "{ camera = 'wide', seconds = 5 }, { camera = 'close', seconds = 5 }";

fn view_at(game: &mut Game, time: f64) -> Value {
    set(game, "t", time);
    game.step(FRAME)["views"][0].take()
}

#[test]
fn playing_seeking_and_rewinding_give_the_same_view() {
    let ways = [(1..=75).map(|step| f64::from(step) / 10.0).collect(), vec![7.5], vec![12.0, 7.5]];
    for way in ways {
        let mut game = theatre(&sequence(SHOTS));
        let view = way.into_iter().map(|time| view_at(&mut game, time)).fold(Value::Null, |_, view| view);
        assert_eq!(view["camera"], "level/close");
        assert_near(vector(&view["position"]), [6.0, 2.0, 0.0], 1e-12);
        assert_about(&view["fov"], 45.0, 0.0);
        assert_about(&view["focus_distance"], 7.0, 0.0);
    }
}

#[test]
fn it_waits_while_its_clock_does_and_leaves_the_player_the_time_before_and_after() {
    let mut game = theatre(&sequence(SHOTS));
    assert_eq!(game.step(100.0)["views"][0]["camera"], "level/wide");
    assert_eq!([-1.0, 12.0].map(|time| view_at(&mut game, time)["camera"].take()), ["ch0/cam"; 2]);
}

#[test]
fn each_arbiter_of_a_list_takes_the_choice_of_the_next_as_standard() {
    let [first, second] =
        ["{ camera = 'close', seconds = 2 }", "{ camera = 'wide', seconds = 4 }"].map(sequence);
    let mut game = theatre(&format!("[{first}, {second}]"));
    let cameras = [1.0, 3.0, 5.0].map(|time| view_at(&mut game, time)["camera"].take());
    assert_eq!(cameras, ["level/close", "level/wide", "ch0/cam"]);
}
