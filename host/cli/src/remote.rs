//! The commands that talk to a running game: `camkit call` and `camkit play camera`.

use crate::print::{self, say};
use anyhow::{Context, Result};
use camkit::{CallError, Client};
use clap::Args;
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(Args, Clone)]
pub struct SocketArgs {
    /// The control socket [default: $CAMKIT_SOCKET, or a private one that clients find by themselves]
    #[arg(long = "socket", value_name = "PATH", global = true)]
    pub path: Option<PathBuf>,
}

impl SocketArgs {
    pub fn connect(&self) -> Result<Client, CallError> {
        Client::connect(self.path.as_deref())
    }
}

#[derive(Args)]
pub struct Call {
    /// A method of the protocol, such as `explain` or `set_priority`
    method: String,
    /// Its params, as a JSON object
    #[arg(value_name = "JSON", value_parser = parse_params)]
    params: Option<Value>,
    #[command(flatten)]
    socket: SocketArgs,
}

fn parse_params(text: &str) -> Result<Value> {
    Some(serde_json::from_str(text)?)
        .filter(Value::is_object)
        .context("params are named, so they go in an object")
}

impl Call {
    pub fn run(self) -> Result<()> {
        let result = self.socket.connect()?.call(&self.method, &self.params.unwrap_or_else(|| json!({})))?;
        Ok(print::json(&result)?)
    }
}

#[derive(Args)]
pub struct Camera {
    /// The type to cut to [default: list the types]
    #[arg(value_name = "TYPE")]
    camera_type: Option<String>,
    /// The channel to pick on
    #[arg(long, value_name = "N", default_value_t = 0)]
    channel: u32,
    /// Go back to the channel's own cameras
    #[arg(long, conflicts_with = "camera_type")]
    release: bool,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

impl Camera {
    pub fn run(self, socket: &SocketArgs) -> Result<()> {
        let (mut game, channel) = (socket.connect()?, self.channel);
        if self.camera_type.is_some() || self.release {
            game.call("pick_camera", &json!({ "type": self.camera_type, "channel": channel }))?;
            return Ok(match self.camera_type {
                Some(name) => {
                    say!("Channel {channel} now draws a `{name}` camera; `--release` undoes this")
                }
                None => say!("Channel {channel} draws its own cameras again"),
            }?);
        }

        let listed = game.call("list_cameras", &json!({}))?;
        if self.json {
            return Ok(print::json(&listed)?);
        }
        let cameras = listed.as_array().into_iter().flatten();
        let width =
            cameras.clone().filter_map(|camera| camera["name"].as_str()).map(str::len).max().unwrap_or(0);
        for camera in cameras {
            let [name, description] =
                ["name", "description"].map(|key| camera[key].as_str().unwrap_or_default());
            let kit = camera["kit"].as_str().map(|kit| format!(" (from the {kit} kit)")).unwrap_or_default();
            say!("{name:width$}  {description}{kit}")?;
        }
        Ok(())
    }
}
