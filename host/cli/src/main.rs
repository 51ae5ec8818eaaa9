//! The `camkit` command.

mod audit;
mod build;
mod check;
mod files;
mod headless;
mod kit;
mod loading;
mod mcp;
mod platform;
mod play;
mod print;
mod project;
mod remote;
mod replay;
mod serve;
mod shot;
mod types;

use anyhow::Result;
use camkit::{Options, in_lines, one_line};
use camkit_viewer::Notices;
use clap::{Args, CommandFactory, Parser, Subcommand};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use tracing_subscriber::fmt::format::debug_fn;

/// Game cameras from TOML and camera kits, both reloaded during play.
#[derive(Parser)]
#[command(name = "camkit", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a config or a recording in a window, and reload configs and kits as they change
    Play(play::Play),
    /// Validate a config, and print its tier, channels, rigs and warnings
    Check(check::Check),
    /// Speak JSON-RPC on stdin and stdout; time moves only on `step`
    Serve(serve::Serve),
    /// Send any method to the running game, and print the result
    Call(remote::Call),
    /// Draw a config's views as a PNG, with no display
    Shot(shot::Shot),
    /// Play a recording again, and say whether its frames are the same
    Replay(replay::Replay),
    /// Measure a run's shots, and fail if they are past given limits
    Audit(audit::Audit),
    /// Serve the running game to an agent, as an MCP server on stdio
    Mcp(mcp::Mcp),
    /// Write a starter project
    New(project::New),
    /// Print the config's JSON Schema, with the kits' props
    Schema(project::Schema),
    /// Write, check and install kits
    #[command(subcommand)]
    Kit(kit::Kit),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Load a library and exit, for a host that does not trust it yet
    #[command(hide = true)]
    Probe { library: PathBuf },
    /// Run a library for a host that isolates it
    #[command(hide = true)]
    HostKit { library: PathBuf },
    /// Run one check of one registration, for `kit check`
    #[command(hide = true)]
    Trial { library: PathBuf, registration: usize, check: String },
}

/// The flags of every command that takes a config.
#[derive(Args)]
struct KitArgs {
    /// Also load the kits in this folder
    #[arg(long = "kits", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl KitArgs {
    fn options(&self) -> Options {
        for folder in self.folders.iter().filter(|folder| !folder.exists()) {
            print::warning(format_args!("the kit folder {} does not exist", one_line(folder.display())));
        }
        let options =
            Options::default().probe_with_this_program().on_progress(loading::reporter(Notices::default()));
        self.folders.iter().fold(options, Options::kits)
    }
}

/// The flags of every command that runs a config.
#[derive(Args)]
struct RunArgs {
    #[command(flatten)]
    kits: KitArgs,
    /// Do not watch the config and the kits for changes
    #[arg(long)]
    no_watch: bool,
}

impl RunArgs {
    /// The options of a host that logs to stderr.
    fn options(&self) -> Options {
        let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        tracing_subscriber::fmt()
            // A Windows console has to be asked to show colours.
            .with_writer(anstream::stderr)
            .with_ansi(colour)
            .fmt_fields(debug_fn(|out, _, text| write!(out, "{}", in_lines(format_args!("{text:?}")))))
            .with_target(false)
            .without_time()
            .log_internal_errors(false)
            .init();
        self.kits.options().watch(!self.no_watch)
    }
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Play(play) => play.run(),
        Command::Check(check) => check.run(),
        Command::Serve(serve) => serve.run(),
        Command::Call(call) => call.run(),
        Command::Shot(shot) => shot.run(),
        Command::Replay(replay) => replay.run(),
        Command::Audit(audit) => audit.run(),
        Command::Mcp(mcp) => mcp.run(),
        Command::New(new) => new.run(),
        Command::Schema(schema) => schema.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "camkit", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Command::Kit(kit) => kit.run(),
        Command::HostKit { library } => Ok(camkit::host_kit(&library, platform::take_stdout()?)?),
        Command::Trial { library, registration, check } => {
            Ok(camkit::validate::trial_here(&library, registration, &check)?)
        }
        Command::Probe { library } => Ok(camkit::probe_here(&library)?),
    }
}

/// A complaint about the arguments quotes them, so it is made again from those that are safe to show.
fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let shown = std::env::args_os().map(|word| one_line(word.display()).to_string());
        Cli::try_parse_from(shown).err().unwrap_or(error).exit()
    })
}

fn main() -> ExitCode {
    platform::keep_exit_statuses();
    match run(parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has all that they want, as with `| head`.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            print::error(&error);
            ExitCode::FAILURE
        }
    }
}
