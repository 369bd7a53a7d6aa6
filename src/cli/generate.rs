//! `marchland generate`

use std::{fs, path::PathBuf};

use anyhow::Result;
use marchland::generate::Options;

use crate::{
    output, saving,
    worlds::{self, UNTITLED},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The map file to write. The terrain's two files go beside it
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
    /// Replace the files if they are there
    #[arg(long)]
    force: bool,
}

pub fn run(&Arguments { ref output, provinces, countries, seed, wrap, force }: &Arguments) -> Result<()> {
    output::refuse_to_replace(output, force)?;
    let countries = countries.unwrap_or(Options::default().countries.min(provinces));
    let files = worlds::generated(Options { provinces, countries, seed: seed as u64, wrap })?;
    let mut due = Vec::new();
    for (name, bytes) in files.iter().filter(|(name, _)| *name != UNTITLED) {
        // Another map made with the same flags may have these files already, and someone may have painted on them.
        let path = output::real_folder(&saving::real_path(output)).join(name);
        if !fs::read(&path).is_ok_and(|old| old == **bytes) {
            output::refuse_to_replace(&path, force)?;
            due.push((path, &bytes[..]));
        }
    }
    due.push((output.clone(), &files[UNTITLED]));
    output::save_together(&Vec::from_iter(due.iter().map(|(path, bytes)| (path.as_path(), *bytes))), None)
}
