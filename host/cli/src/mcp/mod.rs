//! `camkit mcp`: an MCP server on stdio for the running game.

mod stdio;
mod tools;

use crate::platform::{take_stdin, take_stdout};
use crate::remote::SocketArgs;
use anyhow::{Result, anyhow, ensure};
use base64::Engine;
use camkit::{CallError, Client, ErrorKind};
use clap::Args;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;
use stdio::Stdio;
use tokio::sync::Mutex;
use tools::{DEFAULT_WIDTH, MAX_SIDE, Screenshot};

const INSTRUCTIONS: &str = "Steers the cameras of a game that is running under `camkit play` or that embeds camkit. \
    Start with `dump` or `explain` to learn the entities' names, and use `screenshot` to judge a shot. \
    Units are metres, seconds and degrees. Edits to the game's TOML config apply while it runs.";

#[derive(Args)]
pub struct Mcp {
    #[command(flatten)]
    socket: SocketArgs,
}

impl Mcp {
    pub fn run(self) -> Result<()> {
        // A graphics driver may print, and stdout is the protocol's.
        let stdio = Stdio::new(take_stdin()?, take_stdout()?);
        let server = Server(Arc::new(Mutex::new(Game { socket: self.socket, client: None })));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
        let outcome = runtime.block_on(async {
            match server.serve(stdio).await {
                Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
                // Once the input has ended, this waits 5 s at most for the calls that are left.
                serving => Ok(serving?.waiting().await.map(drop)?),
            }
        });
        // Dropping it would wait for a call to a game that has stopped.
        runtime.shutdown_background();
        outcome
    }
}

/// Calls take their turns at the game in the order that they came.
struct Server(Arc<Mutex<Game>>);

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("camkit", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::all()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if tools::all().iter().all(|tool| tool.name != request.name) {
            return Err(ErrorData::invalid_params(format!("there is no tool `{}`", request.name), None));
        }
        let turn = context.ct.run_until_cancelled(self.0.clone().lock_owned()).await;
        let Some(mut game) = turn.filter(|_| !context.ct.is_cancelled()) else {
            // rmcp sends no reply to a call that was cancelled.
            return Err(ErrorData::internal_error("the call was cancelled", None));
        };
        let arguments = Value::Object(request.arguments.unwrap_or_default());
        let work = move || game.use_tool(&request.name, &arguments);
        let result = match tokio::task::spawn_blocking(work).await.map_err(anyhow::Error::from).flatten() {
            Ok(content) => CallToolResult::success(vec![content]),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(format!("{error:#}"))]),
        };
        Ok(result.into())
    }
}

/// A tool error that begins with its kind, as the protocol names it.
fn refusal(kind: ErrorKind, cause: String) -> anyhow::Error {
    anyhow!("{}: {cause}", json!(kind).as_str().unwrap_or_default())
}

/// The game, which may start after the server does, and may end and start again.
struct Game {
    socket: SocketArgs,
    /// It is kept between calls, so that events queue up for `frame`.
    client: Option<Client>,
}

impl Game {
    fn use_tool(&mut self, name: &str, arguments: &Value) -> Result<ContentBlock> {
        if name == tools::SCREENSHOT {
            let picture = self.screenshot(arguments)?;
            return Ok(ContentBlock::image(
                base64::engine::general_purpose::STANDARD.encode(picture),
                "image/png",
            ));
        }
        let result = self.call(name, arguments)?;
        if let Some(error) = result["config_error"].as_str() {
            let cause = format!("the edit is refused, and the last good config plays on:\n{error}");
            return Err(refusal(ErrorKind::Config, cause));
        }
        Ok(ContentBlock::text(result.to_string()))
    }

    /// A call is sent again only if the old connection has closed. After a timeout the game may still make it.
    fn call(&mut self, method: &str, params: &Value) -> Result<Value> {
        let outcome = match self.client.as_mut().map(|client| client.call(method, params)) {
            None | Some(Err(CallError::Unreachable(_))) => {
                self.client = None;
                self.client.insert(self.socket.connect()?).call(method, params)
            }
            Some(outcome) => outcome,
        };
        // The late reply would pass for that of the next call.
        self.client.take_if(|_| matches!(outcome, Err(CallError::TimedOut(_))));
        outcome.map_err(|error| match self.client.as_ref().and_then(Client::refusal_kind) {
            Some(kind) => refusal(kind, error.to_string()),
            None => error.into(),
        })
    }

    /// Draws here and not in the game, which may be headless and must not wait for it.
    fn screenshot(&mut self, arguments: &Value) -> Result<Vec<u8>> {
        let Screenshot { width, height } = Screenshot::deserialize(arguments).map_err(|error| {
            refusal(ErrorKind::Invalid, format!("it takes a `width` and a `height` in pixels: {error}"))
        })?;
        ensure!(
            [width, height].iter().flatten().all(|side| (1..=MAX_SIDE).contains(side)),
            refusal(ErrorKind::OutOfRange, format!("`width` and `height` are from 1 to {MAX_SIDE} pixels"))
        );
        let width = width.unwrap_or(DEFAULT_WIDTH);

        let (world, scene) =
            (self.call("describe_world", &json!({}))?, self.call("describe_scene", &json!({}))?);
        let [across, down] = [0, 1].map(|axis| scene["screen"][axis].as_f64().unwrap_or(1.0));
        let height = height.unwrap_or((f64::from(width) * down / across).round() as u32);
        camkit_viewer::screenshot(
            &scene,
            camkit_viewer::Scenery::read(&world)?,
            [width, height],
            true,
            Vec::new(),
        )
    }
}
