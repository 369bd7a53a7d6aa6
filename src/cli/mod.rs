//! The command line.

mod bench;
mod check;
mod context;
mod generate;
mod pick;
mod render;
pub mod values;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::viewer;

/// Exact, smooth borders and moving conquests for strategy maps. With no command, opens the viewer.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: viewer::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Open a map in a window
    View(viewer::Arguments),
    /// Draw one frame to a PNG, with no window
    Render(render::Arguments),
    /// Report a map's faults
    Check(check::Arguments),
    /// Print the province and the holder at each point
    Pick(pick::Arguments),
    /// Time frames beside the textbook jump-flood pipeline
    Bench(bench::Arguments),
    /// Make a world
    Generate(generate::Arguments),
}

impl Arguments {
    pub fn of_process() -> Self {
        Self::parse_from(std::env::args_os().map(pick::shield))
    }

    pub fn run(self) -> Result<()> {
        match self.command.unwrap_or(Command::View(self.view)) {
            Command::View(arguments) => viewer::run(arguments),
            Command::Render(arguments) => render::run(arguments),
            Command::Check(arguments) => check::run(&arguments),
            Command::Pick(arguments) => pick::run(&arguments),
            Command::Bench(arguments) => bench::run(arguments),
            Command::Generate(arguments) => generate::run(&arguments),
        }
    }
}
