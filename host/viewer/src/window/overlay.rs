//! The words over the views: whose each is, what is wrong, and the help.

use super::game::Game;
use super::input::{Controls, HELP};
use super::look::HIGHLIGHT;
use super::picture::area_of;
use super::session::Session;
use crate::world::Moment;
use camkit::View;
use eframe::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, RichText, Vec2, vec2};

const MARGIN: f32 = 8.0;
const TROUBLE: Color32 = Color32::from_rgb(110, 24, 28);
/// The most lines of one error that are shown. The log has it whole.
const MAX_LINES: usize = 12;

/// Names what is in one game's picture.
pub fn label(
    ui: &egui::Ui,
    screen: Rect,
    game: &Game,
    moment: &Moment,
    session: &Session,
    controls: &Controls,
) {
    let painter = ui.painter_at(screen);
    if session.is_flying() {
        name_frusta(&painter, screen, moment);
    } else {
        for view in game.host.frame().views.iter().filter(|view| view.visible) {
            name_view(&painter, screen, view, session, controls);
        }
    }
    if moment.eyes.is_empty() {
        tag(
            &painter,
            screen.center(),
            Align2::CENTER_CENTER,
            "No channel has a core, so there is no view",
            Color32::WHITE,
        );
    }
    if game.timeline.is_recording() {
        tag(
            &painter,
            screen.right_top() + vec2(-MARGIN, MARGIN),
            Align2::RIGHT_TOP,
            &game.title,
            Color32::WHITE,
        );
    }
}

/// Shows what concerns the whole window, in the `room` that the inspector and the timeline leave.
pub fn show(ui: &egui::Ui, room: Rect, session: &Session, controls: &Controls) {
    let (painter, timeline) = (ui.painter_at(room), &session.game.timeline);
    let states = [
        (session.paused, "Paused: P plays, N steps"),
        (
            !session.paused && !timeline.is_live() && !timeline.is_recording(),
            "Playing again: move to take over",
        ),
        (session.is_flying(), "Flying: F returns"),
        (Controls::wants_capture(session) && !controls.captured, "Click to aim"),
        (session.has_unsaved_edits() && !controls.shows_inspector, "Not saved: Ctrl-S saves"),
        (true, "H: controls"),
        (!controls.shows_inspector, "I: inspector"),
    ];
    let hints: Vec<_> = states.into_iter().filter(|(shown, _)| *shown).map(|(_, hint)| hint).collect();
    tag(
        &painter,
        room.left_bottom() + vec2(MARGIN, -MARGIN),
        Align2::LEFT_BOTTOM,
        &hints.join("     "),
        Color32::WHITE,
    );
    if let Some((level, share)) = &session.notices.lock().loading {
        let text = format!("Loading {level}: {:.0}%", share * 100.0);
        tag(&painter, room.center_top() + vec2(0.0, MARGIN), Align2::CENTER_TOP, &text, HIGHLIGHT);
        painter.rect_filled(
            Rect::from_min_size(room.min, vec2(room.width() * *share as f32, 4.0)),
            0.0,
            HIGHLIGHT,
        );
    }
    show_troubles(ui.ctx(), room, session);
    if controls.shows_help {
        show_help(ui.ctx());
    }
}

/// A line of text on a dark plate.
fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: &str, colour: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(14.0), colour);
    let plate = anchor.anchor_size(at, galley.size() + vec2(12.0, 6.0));
    painter.rect_filled(plate, 4.0, Color32::from_black_alpha(150));
    painter.galley(plate.min + vec2(6.0, 3.0), galley, colour);
}

fn name_view(painter: &Painter, screen: Rect, view: &View, session: &Session, controls: &Controls) {
    let area = area_of(view, screen);
    let is_players = view.channel == Some(session.player);
    let whose = match view.channel {
        Some(_) if is_players => "You".to_owned(),
        Some(channel) => format!("Player {}", channel + 1),
        None => view.core.to_string(),
    };
    let camera = view
        .camera
        .as_ref()
        .zip(view.camera_type.as_ref())
        .map_or("no camera".to_owned(), |(name, kind)| format!("{name} ({kind})"));
    let colour = if is_players { HIGHLIGHT } else { Color32::WHITE };
    tag(
        &painter.with_clip_rect(area),
        area.min + vec2(MARGIN, MARGIN),
        Align2::LEFT_TOP,
        &format!("{whose}: {camera}"),
        colour,
    );
    if is_players && controls.captured {
        painter.circle(area.center(), 3.0, Color32::WHITE, (1.0, Color32::BLACK));
    }
}

fn name_frusta(painter: &Painter, screen: Rect, moment: &Moment) {
    let Some(eye) = moment.eyes.first() else { return };
    let focal_length = f64::from(screen.height()) / 2.0 / eye.zoom.half_height(1.0);
    for frustum in &moment.frusta {
        let seen = eye.rotation.inverse() * (frustum.position - eye.position);
        if seen.z < -eye.near {
            let offset = seen.truncate() * focal_length / -seen.z;
            tag(
                painter,
                screen.center() + vec2(offset.x as f32, -offset.y as f32 - 14.0),
                Align2::CENTER_BOTTOM,
                &frustum.name,
                if frustum.live { Color32::WHITE } else { Color32::GRAY },
            );
        }
    }
}

/// Each stays until it is mended.
fn show_troubles(context: &egui::Context, screen: Rect, session: &Session) {
    let refused = session.games().filter_map(|game| game.host.config_error());
    let config =
        refused.map(|error| ("The edit is refused, and the last good config plays on".to_owned(), error));
    let kits = session.games().flat_map(|game| game.host.kit_problems());
    let kits = kits.map(|problem| ("A kit is in trouble".to_owned(), problem));
    let notices = session.notices.lock();
    let kits =
        kits.chain(notices.errors.iter().map(|(heading, message)| (heading.clone(), message.as_str())));
    let call =
        session.refusal.as_deref().map(|cause| ("That was refused (Esc dismisses this)".to_owned(), cause));
    let troubles: Vec<_> = config.chain(kits).chain(call).collect();
    if troubles.is_empty() {
        return;
    }
    let area = egui::Area::new(egui::Id::unique("troubles"))
        .fixed_pos(screen.min + vec2(MARGIN, 40.0))
        .interactable(false);
    area.show(context, |ui| {
        egui::Frame::NONE.fill(TROUBLE).corner_radius(4.0).inner_margin(10.0).show(ui, |ui| {
            ui.set_width((screen.width() - 2.0 * MARGIN - 20.0).max(0.0));
            for (heading, message) in troubles {
                ui.label(RichText::new(heading).color(Color32::WHITE).size(15.0));
                let shown = message.lines().take(MAX_LINES).collect::<Vec<_>>().join("\n");
                ui.label(RichText::new(shown).monospace().color(Color32::WHITE));
            }
        });
    });
}

/// It shrinks to fit a small window, where it covers the inspector too.
fn show_help(context: &egui::Context) {
    const PADDING: f32 = 16.0;
    const GAP: Vec2 = vec2(24.0, 6.0);
    let painter =
        context.layer_painter(egui::LayerId::new(egui::Order::Foreground, egui::Id::unique("help")));
    let lay_out = |scale: f32| {
        let font = FontId::proportional(14.0 * scale);
        let text = |text: &str, colour| painter.layout_no_wrap(text.to_owned(), font.clone(), colour);
        let rows = HELP.map(|(keys, action)| [text(keys, HIGHLIGHT), text(action, Color32::WHITE)]);
        let [keys, actions] =
            [0, 1].map(|column| rows.iter().fold(Vec2::ZERO, |most, row| most.max(row[column].size())));
        let pitch = keys + GAP * scale;
        let size =
            vec2(pitch.x + actions.x, pitch.y * HELP.len() as f32) + Vec2::splat(2.0 * PADDING * scale);
        (rows, pitch, size)
    };
    let window = context.content_rect().shrink(MARGIN);
    // Whole tenths keep a resize from filling the font atlas with sizes.
    let scale = (((window.size() / lay_out(1.0).2).min_elem() * 10.0).floor() / 10.0).clamp(0.2, 1.0);
    let (rows, pitch, size) = lay_out(scale);
    let plate = Rect::from_center_size(window.center(), size);
    painter.rect_filled(plate, 6.0, Color32::from_gray(27));
    for (index, [keys, action]) in rows.into_iter().enumerate() {
        let corner = plate.min + Vec2::splat(PADDING * scale) + vec2(0.0, pitch.y * index as f32);
        painter.galley(corner, keys, HIGHLIGHT);
        painter.galley(corner + vec2(pitch.x, 0.0), action, Color32::WHITE);
    }
}
