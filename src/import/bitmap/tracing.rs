//! A bitmap's seeds by colour. No table has a part in them, so they last for as long as the bitmap is the same.

use std::{collections::HashMap, sync::Arc};

use glam::{IVec2, Vec2};

use super::{borders, lines, pixels::Pixels};
use crate::{
    Result,
    import::{
        Fingerprint, Job, fingerprint,
        seeding::{Borders, Waters},
    },
};

/// How a bitmap is to be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::import) struct Way {
    pub wraps: bool,
    pub is_upside_down: bool,
}

/// All the pixels of one colour.
pub(in crate::import) struct Patch {
    pub color: u32,
    /// Its first pixel, as a paint program counts.
    pub first: IVec2,
    pub min: IVec2,
    pub max: IVec2,
    /// The place of a patch that it touches.
    pub beside: Option<usize>,
    pub seeds: Vec<Vec2>,
}

pub(in crate::import) struct Tracing {
    made_from: (Fingerprint, Way),
    pub patches: Vec<Patch>,
    /// Without their chains and witnesses, which the seeds stand for.
    pub borders: Borders,
}

impl std::fmt::Debug for Tracing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Tracing").field("made_from", &self.made_from).finish_non_exhaustive()
    }
}

impl Tracing {
    /// That of the file `image`, which is `last` if that still holds.
    pub fn of(image: &str, way: Way, last: Option<Arc<Self>>, job: &mut Job<'_>) -> Result<Arc<Self>> {
        let bytes = job.read(image)?;
        let made_from = (fingerprint(&bytes), way);
        if let Some(last) = last.filter(|last| last.made_from == made_from) {
            return Ok(last);
        }
        let mut pixels = Pixels::decode(image, &bytes)?;
        drop(bytes);
        let mut firsts = pixels.colors(image)?;
        // Black is no province's, and some mods draw their borders in it.
        let black = Vec::from_iter(firsts.iter().map(|first| first.0).filter(|&color| color == 0));
        lines::erase(&mut pixels, &mut firsts, &black);
        pixels.number(&firsts.iter().map(|first| first.0).zip(0..).collect::<HashMap<_, _>>());
        let mut patches = patches(&pixels, &firsts);
        if way.is_upside_down {
            pixels.values.reverse();
            pixels.values.chunks_mut(pixels.size.x as usize).for_each(<[u32]>::reverse);
        }

        let mut borders = borders(image, pixels, way.wraps, job)?;
        let waters = Waters { first: patches.len() as u32, is_open: vec![false; patches.len()], ..Waters::default() };
        patches.iter_mut().zip(borders.seeds(&waters, job)?).for_each(|(patch, seeds)| patch.seeds = seeds);
        (borders.chains, borders.witnesses) = Default::default();
        Ok(Arc::new(Self { made_from, patches, borders }))
    }
}

fn patches(pixels: &Pixels, firsts: &[(u32, IVec2)]) -> Vec<Patch> {
    let patch = |&(color, first): &(u32, IVec2)| {
        let others = [IVec2::NEG_X, IVec2::NEG_Y].map(|step| pixels.at(first + step) as usize);
        let beside = others.into_iter().find(|&other| other < firsts.len());
        Patch { color, first, min: first, max: first, beside, seeds: Vec::new() }
    };
    let mut patches = Vec::from_iter(firsts.iter().map(patch));
    for (y, row) in (0..).zip(pixels.values.chunks(pixels.size.x as usize)) {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let patch = &mut patches[run[0] as usize];
            patch.min.x = patch.min.x.min(x);
            x += run.len() as i32;
            patch.max = patch.max.max(IVec2::new(x - 1, y));
        }
    }
    patches
}
