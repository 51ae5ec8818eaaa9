use super::*;
use crate::window::time::Timeline;
use crate::window::tuning::Sheet;
use camkit::{Change, Options};
use glam::{DVec2, DVec3};

/// It is exact in binary, and so are its sums.
const FRAME: f64 = 1.0 / 16.0;
const GAME: &str = "manager = { primary_rig = 'r', target = 'hero' }
values.heat = 0
rigs.r.cameras.cam = { type = 'follow', props = { offset = [0, 2, 5], half_life = 0.05 } }
world.targets.hero.mover = { type = 'walk', props = { relative_to = 'world' } }";

fn with_session(test: impl FnOnce(&mut Session)) {
    let mut host = Host::new(Options::default());
    host.load_str(GAME).and_then(|()| host.start()).unwrap();
    let game = Game { timeline: Timeline::live(&mut host), host: &mut host, title: String::new() };
    test(&mut Session::new(game, Notices::default()));
}

/// Plays with the stick held, and returns the eye of each frame.
fn play(session: &mut Session, stick: DVec2, seconds: f64) -> Vec<DVec3> {
    let frame = |_| {
        session.hold(BTreeMap::from([(0, Held { movement: stick, ..Held::default() })]));
        session.step(FRAME);
        eye(session)
    };
    (0..(seconds / FRAME) as usize).map(frame).collect()
}

fn eye(session: &Session) -> DVec3 {
    session.view().unwrap().position.into()
}

fn hero(session: &Session) -> DVec3 {
    serde_json::from_value::<[f64; 3]>(
        session.host().describe_entity("world/hero").unwrap()["position"].take(),
    )
    .unwrap()
    .into()
}

fn arrive(session: &mut Session) {
    session.step(FRAME);
    while session.game.timeline.now() < session.game.timeline.goal() {
        session.step(FRAME);
    }
}

fn scrub(session: &mut Session, time: f64) {
    session.scrub_to(time);
    arrive(session);
}

fn set_height(session: &mut Session, height: f64) {
    let (key, value) = ("offset".to_owned(), serde_json::json!([0, height, 5]));
    let change = Change { table: Some("props"), key, value, ..Change::default() };
    Sheet::of("ch0/cam", session.host()).unwrap().change(change, session);
    arrive(session);
}

/// The top of the graph of speed, to the nearest tenth. The hero walks at 4 m/s.
fn peak_speed(session: &Session) -> f64 {
    let speeds = session.game.timeline.speeds.within(0.0..=f64::MAX).map(|(_, [speed, _])| speed);
    (speeds.fold(0.0, f64::max) * 10.0).round() / 10.0
}

#[test]
fn scrubbing_shows_each_frame_as_it_was_in_any_order() {
    with_session(|session| {
        let eyes = [play(session, DVec2::X, 3.0), play(session, DVec2::Y, 3.0)].concat();
        for frame in [70, 3, 95, 40, 41, 39, 0] {
            scrub(session, (frame + 1) as f64 * FRAME);
            assert_eq!(eye(session), eyes[frame], "frame {frame}");
        }
    });
}

#[test]
fn the_past_shows_and_plays_with_a_new_setting_and_then_goes_live() {
    with_session(|session| {
        let eyes = play(session, DVec2::X, 6.0);
        scrub(session, 4.0);
        set_height(session, 7.0);
        assert!(eye(session).abs_diff_eq(eyes[63] + DVec3::Y * 5.0, 1e-6), "{}", eye(session));

        session.toggle_pause();
        let again = play(session, DVec2::ZERO, 2.0);
        assert!(again.iter().zip(&eyes[64..]).all(|(new, old)| new.abs_diff_eq(old + DVec3::Y * 5.0, 1e-6)));
        assert!(session.game.timeline.is_live());
        play(session, DVec2::ZERO, 1.0);
        assert_eq!(hero(session), DVec3::X * 24.0, "the stick that was held then is not held now");
    });
}

#[test]
fn a_new_setting_in_the_past_is_no_spike_in_the_graph_of_speed() {
    with_session(|session| {
        play(session, DVec2::X, 6.0);
        scrub(session, 4.0);
        set_height(session, 7.0);
        assert_eq!(peak_speed(session), 4.0);
    });
}

#[test]
fn a_restart_is_no_spike_in_the_graph_of_speed_live_or_played_again() {
    with_session(|session| {
        play(session, DVec2::X, 6.0);
        session.restart();
        play(session, DVec2::X, 3.0);
        assert_eq!(peak_speed(session), 4.0);
        scrub(session, 7.0);
        assert_eq!(peak_speed(session), 4.0);

        session.toggle_pause();
        session.restart();
        play(session, DVec2::ZERO, 1.0);
        assert_eq!(peak_speed(session), 4.0, "it was restarted from the past");
    });
}

#[test]
fn a_warp_is_no_spike_in_the_graph_of_speed() {
    with_session(|session| {
        play(session, DVec2::X, 3.0);
        let far = camkit::Transform::at([500.0, 0.0, 0.0]);
        session.call(|host| host.warp_target("hero", far));
        play(session, DVec2::X, 1.0);
        assert_eq!((eye(session).x > 400.0, peak_speed(session)), (true, 4.0));
    });
}

#[test]
fn the_first_moment_shows_a_new_setting_though_nothing_leads_up_to_it() {
    with_session(|session| {
        play(session, DVec2::ZERO, 3.0);
        scrub(session, 0.0);
        set_height(session, 7.0);
        assert_eq!(eye(session), DVec3::new(0.0, 7.0, 5.0));
    });
}

#[test]
fn moving_in_the_past_goes_on_from_there() {
    with_session(|session| {
        play(session, DVec2::X, 6.0);
        scrub(session, 2.0);
        session.toggle_pause();
        play(session, DVec2::Y, 1.0);
        assert!(session.game.timeline.is_live() && *session.game.timeline.span().end() <= 3.0);
        assert!(hero(session).x == 8.0 && hero(session).z < -3.0, "{}", hero(session));
    });
}

#[test]
fn the_last_minute_is_kept_and_little_more() {
    with_session(|session| {
        let eyes = play(session, DVec2::X, 70.0);
        assert!((9.0..=10.0).contains(session.game.timeline.span().start()));
        scrub(session, 10.0);
        assert_eq!(eye(session), eyes[159]);
    });
}

#[test]
fn slow_motion_passes_its_share_of_time() {
    with_session(|session| {
        session.change_speed(false);
        session.change_speed(false);
        play(session, DVec2::X, 2.0);
        assert_eq!(hero(session), DVec3::X * 2.0);
    });
}

#[test]
fn a_restart_puts_back_what_calls_have_changed_and_keeps_edits() {
    with_session(|session| {
        play(session, DVec2::X, 1.0);
        session.call(|host| host.set_value("heat", 3.0, None));
        set_height(session, 7.0);
        session.restart();
        play(session, DVec2::ZERO, 2.0);
        assert_eq!((hero(session), session.host().value("heat", 0).unwrap()), (DVec3::ZERO, 0.0));
        assert!((eye(session).y - 7.0).abs() < 1e-6);
    });
}

#[test]
fn a_drag_is_undone_and_redone_as_one() {
    with_session(|session| {
        session.toggle_pause();
        set_height(session, 3.0);
        session.history.close();
        [4.0, 5.0, 6.0].into_iter().for_each(|height| set_height(session, height));
        let states = [History::undo, History::undo, History::undo, History::redo, History::redo].map(|go| {
            session.edit(go);
            arrive(session);
            (eye(session).y, session.has_unsaved_edits())
        });
        assert_eq!(states, [(3.0, true), (2.0, false), (2.0, false), (3.0, true), (6.0, true)]);
    });
}
