//! The chains of a geometry that differs from an earlier one in a few places.

use super::{Chain, Chains, Level, simplify, tolerances, trace::Traced};
use crate::map::geometry::{
    Geometry,
    boxes::{Bounds, BoxTree},
    sorted,
};

pub(crate) struct Retracing<'a> {
    /// The new places of two old provinces, if the border between them is as it was.
    pub kept_pair: &'a dyn Fn([u32; 2]) -> Option<[u32; 2]>,
    /// By new place. Any border between two such provinces may be new.
    pub is_touched: &'a [bool],
    /// All of the new borders lie in these.
    pub changed: Vec<Bounds>,
}

impl Chains {
    pub fn retraced(&self, geometry: &Geometry, change: &Retracing<'_>) -> Self {
        let mut traced = Traced { chains: Vec::new(), points: Vec::with_capacity(self.points.len()), step: self.step };
        let mut levels = Vec::with_capacity(self.levels.len());
        for chain in &self.chains {
            let Some(sides) = (change.kept_pair)(chain.sides) else { continue };
            traced.push(&Chain { sides, ..chain.clone() }, &self.points);
            levels.extend_from_slice(&self.levels[chain.points.clone()]);
        }
        let kept = traced.chains.len();
        traced.add_between(geometry, change.is_touched);
        levels.resize(traced.points.len(), Level::MAX);
        let mut chains = Self { step: self.step, ..Self::with_levels(traced.chains, traced.points, levels, self.sag) };

        // An old chain's shortcuts may now pass over a new one.
        let mut due = Vec::from_iter(kept..chains.chains.len());
        change.changed.iter().for_each(|&region| chains.search(region, |at| due.push(at)));
        chains.simplify_again(&sorted(due), geometry);
        chains
    }

    /// Gives new levels to the chains at `due`, which are in order, clear of the others as they are.
    fn simplify_again(&mut self, due: &[usize], geometry: &Geometry) {
        let (bounds, mut known) = (self.tree.leaves(), Vec::new());
        let regions = BoxTree::new(due.iter().map(|&at| bounds[at]).collect());
        let mut near = Traced { chains: Vec::new(), points: Vec::new(), step: self.step };
        for at in (0..bounds.len()).filter(|at| regions.touches(bounds[*at]) && due.binary_search(at).is_err()) {
            near.push(&self.chains[at], &self.points);
            known.extend_from_slice(&self.levels[self.chains[at].points.clone()]);
        }
        due.iter().for_each(|&at| near.push(&self.chains[at], &self.points));
        let levels = simplify::levels(&near.chains, &near.points, &known, tolerances(self.sag, geometry.domain));
        let places = due.iter().flat_map(|&at| self.chains[at].points.clone());
        places.zip(&levels[known.len()..]).for_each(|(place, &level)| self.levels[place] = level);
    }
}
