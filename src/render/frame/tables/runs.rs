//! Chains that carry one line end to end make a *run*, along which dashes go on from one to the next.

use glam::DVec2;

use super::{legs::arc_steps, plots::Plots};
use crate::{
    Result,
    gpu::{Gpu, Mirrored, Record, Uploader},
    map::{
        geometry::{
            Geometry,
            chains::{Chain, Level},
        },
        ids::Revision,
    },
};

pub(super) struct Runs {
    /// `u_runs` in `shaders/passes/chain.vert`.
    pub table: Mirrored,
    /// Of each chain, in a level and in the next.
    lengths: Vec<[u32; 2]>,
    /// The ends of all chains, sorted by junction: twice a chain's place, plus 1 for its last end.
    ends: Vec<u32>,
    /// What those are for, and the plots that the table is for.
    made_from: Option<(Revision, Level, Revision)>,
}

impl Runs {
    pub fn new(gpu: &Gpu) -> Self {
        Self { table: Mirrored::new(gpu), lengths: Vec::new(), ends: Vec::new(), made_from: None }
    }

    pub fn update(&mut self, uploader: &Uploader, geometry: &Geometry, plots: &Plots, level: Level) -> Result<()> {
        let (chains, inputs) = (geometry.chains(), (geometry.revision, level, plots.revision));
        let last = self.made_from.take();
        let junction = |end: &u32| chains.chains[*end as usize / 2].junctions[*end as usize % 2];
        if last.is_none_or(|last| last.0 != inputs.0) {
            self.ends = (0..2 * chains.chains.len() as u32).collect();
            self.ends.sort_by_key(junction);
        }
        if last.is_none_or(|last| (last.0, last.1) != (inputs.0, level)) {
            let mut vertices = Vec::new();
            let length = |chain: &Chain| {
                chains.detail(chain, level, &mut vertices);
                arc_steps(vertices.last().map_or(DVec2::ZERO, |end| end.arcs), level)
            };
            self.lengths = chains.chains.iter().map(length).collect();
        }
        if last != Some(inputs) {
            // Two ends are joined if theirs are the only two chains at their junction with that line.
            let line = |end: u32| line(&chains.chains[end as usize / 2], plots);
            let mut joins = vec![None; self.ends.len()];
            for meeting in self.ends.chunk_by(|a, b| junction(a) == junction(b)).filter(|meeting| meeting.len() <= 8) {
                for &end in meeting {
                    let mut alike = meeting.iter().filter(|&&other| other != end && line(other) == line(end));
                    joins[end as usize] = alike.next().filter(|_| alike.next().is_none()).map(|&other| other as usize);
                }
            }
            self.table.set(uploader, &self.follow(&joins))?;
        }
        self.made_from = Some(inputs);
        Ok(())
    }

    fn follow(&self, joins: &[Option<usize>]) -> Vec<Record> {
        let mut records: Vec<Option<Record>> = vec![None; self.lengths.len()];
        // What the loose ends leave over are rings.
        for start in (0..joins.len()).filter(|&end| joins[end].is_none()).chain(0..joins.len()) {
            // Runs start anywhere in a dash, so that a mesh of short ones is as dark as a long one.
            let mut arcs = [(start as u32).wrapping_mul(0x9e37_79b1) >> 8; 2];
            let mut entry = Some(start);
            while let Some(end) = entry.filter(|end| records[end / 2].is_none()) {
                let beyond = [0, 1].map(|level| arcs[level].wrapping_add(self.lengths[end / 2][level]));
                let [own, next] = if end % 2 == 0 { arcs } else { beyond };
                records[end / 2] = Some([own, next, end as u32 % 2, 0]);
                (arcs, entry) = (beyond, joins[end ^ 1]);
            }
        }
        records.into_iter().flatten().collect()
    }
}

/// Chains for which this is equal have one kind of line.
fn line(chain: &Chain, plots: &Plots) -> [u32; 3] {
    let [[a, a_region], [b, b_region]] = chain.sides.map(|side| plots.outward(side).traits);
    [a.min(b), a.max(b), u32::from(a == b && a_region != b_region)]
}
