//! `camkit check`.

use crate::print::{self, say};
use crate::types::TypeArgs;
use anyhow::{Result, bail};
use camkit::Event;
use clap::Args;
use serde_json::{Value, json};
use std::io;
use std::path::PathBuf;

#[derive(Args)]
pub struct Check {
    /// The config to check
    config: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    types: TypeArgs,
}

impl Check {
    pub fn run(self) -> Result<()> {
        // Starting the config for real finds just what play would.
        let mut host = self.types.host()?;
        if let Err(first) = host.load(&self.config) {
            // The first comes with notes on the kits, so it is told as it is.
            let is_first =
                |error: &String| first.to_string().starts_with(&camkit::in_lines(error).to_string());
            let others = host.list_errors(&self.config).into_iter().filter(|error| !is_first(error));
            bail!(print::Several([first.to_string()].into_iter().chain(others).collect()));
        }
        host.start()?;
        let warning = |event: &Event| match event {
            Event::Warning { message, .. } | Event::KitRejected { message, .. } => Some(message.clone()),
            _ => None,
        };
        let mut warnings: Vec<_> = host.pending_events().iter().filter_map(warning).collect();
        host.check_room_to_dump()?;
        let dump = host.dump();
        // A kit's code first runs in a step. That step's warnings are of targets that the game has yet to create.
        warnings.extend(host.step(1.0 / 60.0)?.events.iter().filter_map(|event| match event {
            Event::KitFault { kit, message, .. } => Some(format!("a fault in `{kit}`: {message}")),
            _ => None,
        }));
        let report = json!({
            "tier": dump["tier"],
            "channels": dump["channels"],
            "rigs": dump["rigs"],
            "kits": dump["kits"],
            "missing_targets": dump["missing_targets"],
            "warnings": warnings,
        });

        Ok(if self.json { print::json(&report) } else { self.print(&report) }?)
    }

    fn print(&self, report: &Value) -> io::Result<()> {
        let meaning = match report["tier"].as_u64() {
            Some(1) => "one rig, spawned for channel 0",
            Some(2) => "cameras placed in the level",
            _ => "a rig for each channel",
        };
        say!("{}: tier {} ({meaning})", self.config.display(), report["tier"])?;
        for channel in items(&report["channels"]) {
            let name = channel["name"].as_str().map(|name| format!(" ({name})")).unwrap_or_default();
            let facts = [("rig", "rig"), ("core", "core"), ("target", "target"), ("winner", "starts on")];
            let mut facts: Vec<_> = facts
                .iter()
                .filter_map(|(key, label)| Some(format!("{label} {}", channel[key].as_str()?)))
                .collect();
            facts.extend((channel["active"] == false).then(|| "no view at startup".to_owned()));
            say!("channel {}{name}: {}", channel["channel"], facts.join(", "))?;
        }
        for rig in items(&report["rigs"]) {
            let camera = |camera: &Value| {
                format!(
                    "{} ({}, priority {})",
                    text(&camera["name"]),
                    text(&camera["type"]),
                    camera["priority"]
                )
            };
            say!(
                "rig {}: {}",
                text(&rig["name"]),
                items(&rig["cameras"]).map(camera).collect::<Vec<_>>().join(", ")
            )?;
        }
        for kit in items(&report["kits"]) {
            say!("kit {} {}", text(&kit["name"]), text(&kit["version"]))?;
        }
        for target in items(&report["missing_targets"]) {
            say!("note: the target `{}` is not in `[world]`, so the game must create it", text(target))?;
        }
        items(&report["warnings"])
            .try_for_each(|warning| print::lines(format_args!("warning: {}", text(warning))))
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
