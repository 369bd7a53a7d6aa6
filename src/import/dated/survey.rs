//! How large each piece is, and what lies beside it.

use std::collections::BTreeMap;

use glam::DVec2;

use super::quilt::Quilt;
use crate::{import::seeding::NONE, map::geometry::polygon::length};

#[derive(Clone, Default)]
pub(super) struct Measure {
    pub area: f64,
    /// The pieces beside it, with the length of their border, the longest first.
    pub beside: Vec<(usize, f64)>,
    /// A point of its outline.
    pub point: DVec2,
}

impl Measure {
    pub fn around(&self) -> f64 {
        self.beside.iter().map(|next| next.1).sum()
    }

    pub fn width(&self) -> f64 {
        2.0 * self.area / self.around()
    }
}

impl Quilt {
    pub fn survey(&self) -> Vec<Measure> {
        let (mut measures, mut borders) = (vec![Measure::default(); self.pieces.len()], BTreeMap::<_, f64>::new());
        for chain in &self.chains {
            let area: f64 = chain.points.windows(2).map(|step| step[0].perp_dot(step[1]) / 2.0).sum();
            let [left, right] = chain.sides;
            for (own, other, area) in [(left, right, area), (right, left, -area)].into_iter().filter(|it| it.0 != NONE)
            {
                let measure = &mut measures[own as usize];
                (measure.area, measure.point) = (measure.area + area, chain.points[0]);
                *borders.entry((own, other)).or_default() += length(&chain.points);
            }
        }
        for ((own, other), length) in borders.into_iter().filter(|((_, other), _)| *other != NONE) {
            measures[own as usize].beside.push((other as usize, length));
        }
        measures.iter_mut().for_each(|measure| measure.beside.sort_by(|a, b| b.1.total_cmp(&a.1)));
        measures
    }

    /// Makes one piece of those that have one of `groups`, which count from 0. It is like the largest of them.
    pub fn join(&mut self, groups: &[usize]) {
        let (measures, mut order) = (self.survey(), Vec::from_iter(0..groups.len()));
        order.sort_by(|&a, &b| measures[a].area.total_cmp(&measures[b].area));
        let mut joined = vec![Default::default(); groups.iter().max().map_or(0, |last| last + 1)];
        order.into_iter().for_each(|piece| joined[groups[piece]] = std::mem::take(&mut self.pieces[piece]));
        self.pieces = joined;
        for chain in &mut self.chains {
            chain.sides = chain.sides.map(|side| groups.get(side as usize).map_or(NONE, |&group| group as u32));
        }
        self.chains.retain(|chain| chain.sides[0] != chain.sides[1]);
    }
}
