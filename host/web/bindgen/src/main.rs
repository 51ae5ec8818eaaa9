//! Writes a module's JavaScript bindings: `camkit-web-bindgen MODULE FOLDER`.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("give a module and a folder")
    };
    Bindgen::new().input_path(module).web(true)?.typescript(true).remove_name_section(true).generate(folder)
}
