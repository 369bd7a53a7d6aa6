//! `marchland generate`

use std::path::PathBuf;

use anyhow::Result;
use marchland::generate::{Options, world};

use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The map file to write
    #[arg(short, long, value_name = "MAP")]
    output: PathBuf,
    /// How many provinces of land
    #[arg(long, default_value_t = Options::default().provinces)]
    provinces: usize,
    /// How many countries [default: 14, or one a province if there are fewer]
    #[arg(long)]
    countries: Option<usize>,
    /// Picks the world
    #[arg(long, default_value_t = 1, allow_negative_numbers = true)]
    seed: i64,
    /// Join the east edge to the west
    #[arg(long)]
    wrap: bool,
    /// Replace the map file if there is one
    #[arg(long)]
    force: bool,
}

pub fn run(&Arguments { ref output, provinces, countries, seed, wrap, force }: &Arguments) -> Result<()> {
    output::refuse_to_replace(output, force)?;
    let countries = countries.unwrap_or(Options::default().countries.min(provinces));
    let spec = world(Options { provinces, countries, seed: seed as u64, wrap })?;
    let wrap = if wrap { " --wrap" } else { "" };
    output::save(output, |file| {
        Ok(write!(
            file,
            "// marchland generate --provinces {provinces} --countries {countries} --seed {seed}{wrap}\n{spec}"
        )?)
    })
}
