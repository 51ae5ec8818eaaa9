//! The host, for `js/index.ts` to wrap. All but kits and configs crosses as the protocol's JSON.

use camkit::{Cast, Error, Hit, Host, Options, Physics, protocol};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use wasm_bindgen::prelude::*;

/// What the config is called in errors.
const CONFIG: &str = "camkit.toml";

#[wasm_bindgen]
extern "C" {
    /// The game's physics. It must not throw.
    #[wasm_bindgen(typescript_type = "{ cast(cast: string): Float64Array | undefined }")]
    pub type Caster;

    /// Returns a hit's distance and normal.
    #[wasm_bindgen(method, js_name = cast)]
    fn ask(this: &Caster, cast: &str) -> Option<Vec<f64>>;
}

impl Physics for Caster {
    fn cast(&self, Cast { from, to, radius, layers, channel, camera, target, .. }: &Cast) -> Option<Hit> {
        let layers = Vec::from_iter(layers.iter());
        let cast = json!({
            "from": from, "to": to, "radius": radius, "layers": layers, "channel": channel, "camera": camera, "target": target,
        });
        let [distance, normal @ ..] = <[f64; 4]>::try_from(self.ask(&cast.to_string())?).ok()?;
        Some(Hit { distance, normal })
    }
}

/// Each method returns the protocol's reply.
#[wasm_bindgen]
pub struct RawHost {
    host: Host,
    files: Arc<Mutex<HashMap<String, String>>>,
}

#[wasm_bindgen]
impl RawHost {
    /// A host in its lobby.
    pub fn create() -> Self {
        let files = Arc::<Mutex<HashMap<String, String>>>::default();
        let given = files.clone();
        let read = move |path: &str| {
            let text = given.lock().unwrap_or_else(PoisonError::into_inner).get(path).cloned();
            text.map(String::into_bytes)
                .ok_or_else(|| io::Error::other("it is not among the includes that were given"))
        };
        Self { host: Host::new(Options::default().packed_files(read)), files }
    }

    /// `paths` and `texts` are the files that it may include.
    pub fn load(&mut self, config: String, paths: Vec<String>, texts: Vec<String>) -> String {
        let paths = paths.iter().map(|path| path.trim_start_matches("./").to_owned());
        let put =
            |files| std::mem::replace(&mut *self.files.lock().unwrap_or_else(PoisonError::into_inner), files);
        let last = put(paths.zip(texts).chain([(CONFIG.to_owned(), config)]).collect());
        reply(self.host.load(CONFIG).map(|()| Value::Null).inspect_err(|_| drop(put(last))))
    }

    /// Takes a `.wasm` kit.
    pub fn load_kit(&mut self, module: &[u8]) -> String {
        reply(self.host.load_kit(module).map(|()| Value::Null))
    }

    /// Answers one request.
    pub fn call(&mut self, request: &str) -> String {
        let mut reply = Vec::new();
        protocol::serve(&mut self.host, request.as_bytes(), &mut reply).expect("memory takes any write");
        String::from_utf8_lossy(&reply).into_owned()
    }

    /// The protocol's `step` cannot take a callback.
    pub fn step(&mut self, dt: f64, real_dt: f64, caster: Option<Caster>) -> String {
        let physics = caster.as_ref().map(|caster| caster as &dyn Physics);
        reply(self.host.step_real(dt, real_dt, physics).map(|frame| json!(frame)))
    }
}

/// Each method's name, help and schema, from which the package's types are made.
#[wasm_bindgen]
pub fn methods() -> String {
    let describe = |method: &protocol::Method| json!({ "name": method.name, "help": method.help, "params": method.params });
    Value::from_iter(protocol::methods().iter().map(describe)).to_string()
}

fn reply(outcome: Result<Value, Error>) -> String {
    let refuse =
        |error: Error| json!({ "error": { "message": error.to_string(), "data": { "kind": error.kind() } } });
    outcome.map_or_else(refuse, |result| json!({ "result": result })).to_string()
}
