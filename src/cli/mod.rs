//! The command line.

mod bench;
mod check;
mod context;
mod export;
mod framing;
mod generate;
mod import;
mod imported;
mod overlays;
mod pick;
mod polygons;
mod progress;
mod record;
mod render;
mod sdf;
mod signals;
mod values;
mod view;

use std::{ffi::OsString, io::Write, path::Path};

use anyhow::Result;
use clap::Parser;

/// Exact, smooth borders and moving conquests for strategy maps. With no command, opens the viewer.
#[derive(Parser)]
#[command(name = "marchland", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: view::Arguments,
}

#[derive(Parser)]
#[command(name = "marchland")]
pub enum Command {
    /// Open a map in a window
    View(view::Arguments),
    /// Draw one frame to a PNG, with no window
    Render(render::Arguments),
    /// Write the history as an animated GIF or as numbered PNGs
    Record(record::Arguments),
    /// Report a map's faults
    Check(check::Arguments),
    /// Print the province and the holder at each point
    Pick(pick::Arguments),
    /// Time frames beside the textbook jump-flood pipeline
    Bench(bench::Arguments),
    /// Make a map from a mod, a province bitmap, GeoJSON or an Azgaar world
    #[command(subcommand)]
    Import(Box<import::Arguments>),
    /// Write the borders as GeoJSON or SVG
    Export(export::Arguments),
    /// Make a world
    Generate(generate::Arguments),
    /// Bake the signed distance field of a mask
    Sdf(sdf::Arguments),
}

impl Command {
    pub fn of_process() -> Self {
        let words: Vec<_> = std::env::args_os().map(pick::shield).collect();
        // A bare word that names no file is a command, so that a mistyped one gets a suggestion.
        let is_bare = |word: &OsString| word.to_string_lossy().chars().all(|c| c.is_ascii_alphabetic());
        if words.get(1).is_some_and(|word| is_bare(word) && !Path::new(word).exists()) {
            return Self::parse_from(words);
        }
        let line = CommandLine::parse_from(words);
        line.command.unwrap_or(Self::View(line.view))
    }

    pub fn run(self) -> Result<()> {
        match self {
            Command::View(arguments) => view::run(arguments),
            Command::Render(arguments) => render::run(arguments),
            Command::Record(arguments) => record::run(arguments),
            Command::Check(arguments) => check::run(&arguments),
            Command::Pick(arguments) => pick::run(&arguments),
            Command::Bench(arguments) => bench::run(arguments),
            Command::Import(arguments) => import::run(*arguments),
            Command::Export(arguments) => export::run(arguments),
            Command::Sdf(arguments) => sdf::run(arguments),
            Command::Generate(arguments) => generate::run(&arguments),
        }
    }
}

fn print_json(value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(value)?)?)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn no_two_flags_or_groups_clash() {
        super::CommandLine::command().debug_assert();
    }
}
