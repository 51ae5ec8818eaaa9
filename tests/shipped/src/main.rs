//! Plays two seconds, and prints the last frame.

use camkit::{Host, Options, serde_json::json};

fn main() -> camkit::Result<()> {
    let mut host = Host::new(Options::default());
    host.link(camkit_ride::register())?;
    host.link(camkit_cinema::register())?;
    host.load_str(include_str!("../camkit.toml"))?;
    host.start()?;
    for _ in 0..120 {
        host.step(1.0 / 60.0)?;
    }
    println!("{}", json!(host.frame()));
    Ok(())
}
