//! The tools that an agent is offered. Each but `screenshot` is the protocol's method of the same name.

use rmcp::model::{Tool, ToolAnnotations};
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, json_schema};
use serde::Deserialize;
use serde_json::{Value, json};

pub const SCREENSHOT: &str = "screenshot";
pub const DEFAULT_WIDTH: u32 = 960;
pub const MAX_SIDE: u32 = 4096;

/// Draws the game's views as they are now, and returns a PNG image. It works whether or not the game has a window.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Screenshot {
    /// Pixels.
    #[schemars(range(min = 1, max = MAX_SIDE), extend("default" = DEFAULT_WIDTH), transform = plain_integer)]
    pub width: Option<u32>,
    /// Pixels. The default keeps the shape of the game's screen.
    #[schemars(range(min = 1, max = MAX_SIDE), transform = plain_integer)]
    pub height: Option<u32>,
}

/// Strict clients refuse a `format` that is not standard.
fn plain_integer(schema: &mut Schema) {
    schema.remove("format");
    schema.insert("type".to_owned(), json!("integer"));
}

pub fn all() -> Vec<Tool> {
    let methods = camkit::protocol::methods().iter();
    let tools = methods
        .filter_map(|method| Some(tool(&method.name, &method.help, &method.params, method.tool_reads?)));
    let screenshot = schemars::schema_for!(Screenshot).to_value();
    let help = screenshot["description"].as_str().unwrap_or_default();
    tools.chain([tool(SCREENSHOT, help, &screenshot, true)]).collect()
}

/// Some clients want `properties` and `required` even where they are empty, and nothing more beside them.
fn tool(name: &str, help: &str, params: &Value, only_reads: bool) -> Tool {
    let mut schema = json_schema!({
        "type": "object",
        "properties": params.get("properties").unwrap_or(&json!({})),
        "required": params.get("required").unwrap_or(&json!([])),
        "additionalProperties": false,
    });
    RecursiveTransform(drop_vast_bounds).transform(&mut schema);
    let tool = Tool::new(name.to_owned(), help.to_owned(), rmcp::model::object(schema.to_value()));
    if only_reads { tool.with_annotations(ToolAnnotations::new().read_only(true)) } else { tool }
}

/// The bounds that every number has would only crowd out the help.
fn drop_vast_bounds(schema: &mut Schema) {
    for bound in ["minimum", "maximum"] {
        if schema.get(bound).and_then(Value::as_f64).is_some_and(|bound| bound.abs() >= f64::from(i32::MAX)) {
            schema.remove(bound);
        }
    }
}
