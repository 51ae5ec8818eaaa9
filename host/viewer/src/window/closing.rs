//! Keeps the window open over unsaved edits, until the designer has said what becomes of them.

use super::session::Session;
use eframe::egui::{self, Modal, ViewportCommand};

#[derive(Default, PartialEq)]
pub enum Closing {
    #[default]
    No,
    Asking,
    Agreed,
}

impl Closing {
    pub fn close(&mut self, context: &egui::Context) {
        *self = Self::Agreed;
        context.send_viewport_cmd(ViewportCommand::Close);
    }

    pub fn hold_back(&mut self, context: &egui::Context, session: &Session) {
        if context.input(|input| input.viewport().close_requested())
            && *self != Self::Agreed
            && session.has_unsaved_edits()
        {
            *self = Self::Asking;
            context.send_viewport_cmd(ViewportCommand::CancelClose);
        }
    }

    pub fn ask(&mut self, context: &egui::Context, session: &mut Session) {
        if *self != Self::Asking {
            return;
        }
        let question = Modal::new(egui::Id::unique("closing")).show(context, |ui| {
            ui.label("Some edits are not saved.");
            ui.horizontal(|ui| {
                ["Save and close", "Close without saving", "Stay"].map(|text| ui.button(text).clicked())
            })
            .inner
        });
        let [saves, discards, stays] = question.inner;
        if saves {
            session.save();
        }
        if discards || !session.has_unsaved_edits() {
            self.close(context);
        } else if saves || stays || question.should_close() {
            *self = Self::No;
        }
    }
}
