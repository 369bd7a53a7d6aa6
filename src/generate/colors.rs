//! The countries' colours. No two that ever touch have the same.

use super::countries::Homelands;
use crate::{Rgba, map::palette};

pub(super) struct Colors {
    pub of: Vec<Rgba>,
    /// The countries that each touches at any time.
    neighbours: Vec<Vec<usize>>,
}

impl Colors {
    /// The map as it starts counts most, so later `neighbours` only part those that would be the same.
    pub fn new(homelands: &Homelands, neighbours: Vec<Vec<usize>>) -> Self {
        let of = palette::complete(vec![None; neighbours.len()], &homelands.neighbours, &palette::inks());
        let is_own =
            |country: usize| neighbours[country].iter().all(|&other| other > country || of[other] != of[country]);
        let kept = (0..of.len()).map(|country| is_own(country).then_some(of[country])).collect();
        Self { of: palette::complete(kept, &neighbours, &palette::inks()), neighbours }
    }

    /// Gives `country` a colour that it does not have.
    pub fn change(&mut self, country: usize) -> Rgba {
        let kept = self.of.iter().enumerate().map(|(other, &color)| (other != country).then_some(color)).collect();
        let inks = Vec::from_iter(palette::inks().into_iter().filter(|&ink| ink != self.of[country]));
        self.of = palette::complete(kept, &self.neighbours, &inks);
        self.of[country]
    }
}
