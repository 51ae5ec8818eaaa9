//! The methods: what each takes, and the few that need the host's files or clock.

use super::refusal::{INVALID_PARAMS, METHOD_NOT_FOUND, Refusal};
use crate::Host;
use camkit_core::{At, Command, Error, ErrorKind, Result};
use serde_json::{Value, json};
use std::sync::LazyLock;

const MAX_STEPS: u32 = 1_000_000;

/// One method of the protocol.
#[doc(hidden)]
#[allow(missing_docs, reason = "it serves the camkit command alone")]
pub struct Method {
    pub name: String,
    pub help: String,
    /// A JSON Schema.
    pub params: Value,
    /// If it is an MCP tool too: whether that only reads.
    pub tool_reads: Option<bool>,
}

/// Every method, as the manager's commands describe themselves.
#[doc(hidden)]
pub fn methods() -> &'static [Method] {
    static METHODS: LazyLock<Vec<Method>> = LazyLock::new(|| {
        let all = Command::schema();
        let describe = |command: &Value| {
            let (name, params) = command["properties"].as_object()?.iter().next()?;
            let (name, mut params, help) = (
                name.clone(),
                for_calls(params.clone()),
                command["description"].as_str()?.replace('\n', " "),
            );
            if params.to_string().contains("$ref") {
                params["definitions"] = all["definitions"].clone();
            }
            Some(Method {
                name,
                help,
                params,
                tool_reads: command["x-tool"].as_str().map(|tool| tool == "reads"),
            })
        };
        all["oneOf"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|command| describe(command).expect("each command has a doc"))
            .collect()
    });
    &METHODS
}

/// Fits a derived schema to calls. A param with a default may be left out. A table is written as in a config, except
/// that any key of it may be null, which counts as leaving it out.
fn for_calls(mut params: Value) -> Value {
    let Some(mut properties) = params.get_mut("properties").map(Value::take) else { return params };
    if let Some(Value::Array(required)) = params.get_mut("required") {
        required.retain(|name| name.as_str().is_some_and(|name| properties[name].get("default").is_none()));
    }
    let each = properties.as_object_mut().into_iter().flat_map(|properties| properties.values_mut());
    for table in each.filter_map(Value::as_object_mut).filter(|param| param.contains_key("properties")) {
        // A rule against two keys together would count a null one.
        table.shift_remove("not");
        for (_, key) in table["properties"].as_object_mut().into_iter().flatten() {
            match key.get_mut("anyOf").and_then(Value::as_array_mut) {
                Some(forms) => forms.push(json!({ "type": "null" })),
                None => key["type"] = json!([key["type"], "null"]),
            }
        }
    }
    params["properties"] = properties;
    params
}

pub fn read(method: &str, params: &Value) -> Result<Command, Refusal> {
    Command::read(method, params).map_err(|error| {
        let known = methods().iter().map(|method| &method.name);
        match known.clone().any(|name| name == method) {
            true => Refusal(INVALID_PARAMS, error),
            false => Refusal(METHOD_NOT_FOUND, Error::unknown("method", method, known)),
        }
    })
}

pub fn run(host: &mut Host, command: Command) -> Result<Value> {
    match command {
        Command::Step { dt, count, real_dt } => {
            Ok(json!(host.run([dt, real_dt.unwrap_or(dt)], check_count(count.unwrap_or(1))?, None)?))
        }
        Command::Frame {} => Ok(json!(host.frame())),
        Command::Reload {} => {
            host.reload();
            Ok(describe_problems(host))
        }
        Command::BeginLoadStage { config: Some(config) } => {
            host.begin_load_stage_with(host.beside_config(&config)).map(|()| json!({}))
        }
        Command::LoadStageComplete { config: Some(config) } => {
            if host.is_loading_stage() {
                host.load(host.beside_config(&config))?;
            }
            host.load_stage_complete().map(|()| json!({}))
        }
        Command::SaveProps { camera } => Ok(json!({ "file": host.save_props(&camera.0)?.to_string_lossy() })),
        Command::ExportTypes {} => Ok(host.export_types()),
        command => command.run(host),
    }
}

/// What `reload` returns.
pub fn describe_problems(host: &Host) -> Value {
    json!({ "config_error": host.config_error(), "kit_problems": host.kit_problems().collect::<Vec<_>>() })
}

pub fn check_count(count: u32) -> Result<u32> {
    let refuse = || {
        ErrorKind::OutOfRange.because(format!("{count} is out of range: it must be from 1 to {MAX_STEPS}"))
    };
    Some(count).filter(|count| (1..=MAX_STEPS).contains(count)).ok_or_else(refuse).at("count")
}
