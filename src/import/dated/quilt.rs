//! The pieces of the map, as one era after another cuts them up.
//!
//! The latest era is first, and no later cut moves a line, so a border that stood is where the latest era has it.

use std::{cmp::Reverse, collections::BTreeSet, ops::Range};

use glam::DVec2;

use super::{
    eras::{Eras, Shape},
    mesh::{Mesh, STEP},
    piece::{NOBODY, Piece, UNDRAWN, is_country},
    slivers::{Claim, NARROW_SHARE, Sharing},
};
use crate::{
    Result,
    import::{
        geo::{simplify::simplify, weave::Rings},
        seeding::{Chain, NONE},
    },
    map::geometry::Domain,
};

/// Neighbours of one date that are this many map units apart touch.
const TOUCHING: f64 = 0.025;

pub(super) struct Quilt {
    pub domain: Domain,
    pub pieces: Vec<Piece>,
    /// Their sides are pieces. They run round the map's edge too.
    pub chains: Vec<Chain>,
}

impl Quilt {
    pub fn new(domain: Domain, eras: &Eras, progress: &mut dyn FnMut(&str)) -> Result<Self> {
        let points = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y, DVec2::ZERO].map(|corner| corner * domain.size);
        let chains = vec![Chain { points: points.into(), sides: [0, NONE] }];
        let mut quilt = Self { domain, pieces: vec![Piece::default()], chains };
        let (mut coming, mut present) = (Vec::from_iter(0..eras.shapes.len() as u32), BTreeSet::new());
        let eras_of = |shape: &u32| &eras.shapes[*shape as usize].eras;
        coming.sort_by_key(|shape| Reverse(eras_of(shape).start));
        for batch in batches(eras) {
            present.extend(std::iter::from_fn(|| coming.pop_if(|shape| eras_of(shape).start < batch.end)));
            present.retain(|shape| batch.start < eras_of(shape).end);
            progress(&format!("laying the borders over each other: date {} of {}", batch.end, eras.dates.len()));
            quilt.cut(eras, batch, &present)?;
        }
        Ok(quilt)
    }

    fn cut(&mut self, eras: &Eras, batch: Range<u32>, present: &BTreeSet<u32>) -> Result<()> {
        let (mut rings, shapes) = (Rings::new(self.domain), eras.shapes.len() as u32);
        for &place in present {
            eras.shapes[place as usize].rings.iter().for_each(|ring| rings.add(place, ring));
        }
        rings.close_gaps(TOUCHING, rings.raggedness(TOUCHING));
        // In the mesh, the pieces are numbered after the shapes.
        let mut outlines = rings.chains();
        let renumbered = |chain: Chain| Chain { sides: chain.sides.map(|side| side.saturating_add(shapes)), ..chain };
        outlines.extend(self.chains.drain(..).map(renumbered));
        let mesh = Mesh::new(self.domain, &outlines, NARROW_SHARE * eras.widest_sliver)?;

        let (mut members, mut piece_of) = (vec![Vec::new(); self.pieces.len()], Vec::new());
        let mut touched = vec![Vec::new(); batch.len()];
        for (place, face) in (0_u32..).zip(&mesh.faces) {
            piece_of.push(face.shapes.last().map_or(0, |last| last.saturating_sub(shapes)));
            members[piece_of[place as usize] as usize].push(place);
            let spans = face.shapes.iter().filter_map(|&shape| Some(&eras.shapes.get(shape as usize)?.eras));
            for era in
                spans.flat_map(|eras| [eras.start, eras.end]).chain([batch.start]).filter(|it| batch.contains(it))
            {
                touched[(era - batch.start) as usize].push(place);
            }
        }
        for (era, touched) in batch.zip(touched) {
            for piece in BTreeSet::from_iter(touched.into_iter().map(|face| piece_of[face as usize] as usize)) {
                let (faces, whole) = (std::mem::take(&mut members[piece]), std::mem::take(&mut self.pieces[piece]));
                let claims = faces.iter().map(|&face| claim(&mesh.faces[face as usize].shapes, eras, era)).collect();
                let mut sharing = Sharing::new(&mesh.faces, &faces, claims, eras.widest_sliver);
                let places = std::iter::once(piece).chain(self.pieces.len()..);
                let parts = sharing.settle();
                let pasts = std::iter::repeat_n(whole, parts.len());
                for ((part, place), past) in parts.into_iter().zip(places).zip(pasts) {
                    self.pieces.resize_with(self.pieces.len().max(place + 1), Piece::default);
                    members.resize_with(self.pieces.len(), Vec::new);
                    self.pieces[place] = held(past, sharing.claims[part.members[0]], eras, era);
                    members[place] = part.members.iter().map(|&member| faces[member]).collect();
                    members[place].iter().for_each(|&face| piece_of[face as usize] = place as u32);
                }
            }
        }
        self.chains = mesh.chains(&piece_of);
        // Else each era would leave a point wherever its slivers crossed a border.
        simplify(&mut self.chains, self.domain, STEP);
        Ok(())
    }
}

fn held(mut piece: Piece, claim: Claim, eras: &Eras, era: u32) -> Piece {
    piece.hold(era, claim.holder);
    if piece.shape.is_none_or(|shape| eras.shapes[shape as usize].holder == NOBODY && is_country(claim.holder)) {
        piece.shape = claim.shape.map(|shape| shape.0);
    }
    piece
}

/// Where shapes overlap, one with a country wins, then the smaller, and then the newer.
fn claim(shapes: &[u32], eras: &Eras, era: u32) -> Claim {
    let covers = shapes.iter().filter_map(|&place| Some((place, eras.shapes.get(place as usize)?)));
    let rank = |(_, shape): &(u32, &Shape)| {
        (shape.holder == NOBODY, shape.area.to_bits(), shape.eras.end, Reverse(shape.holder))
    };
    let winner = covers.filter(|(_, shape)| shape.eras.contains(&era)).min_by_key(rank);
    Claim { holder: winner.map_or(UNDRAWN, |it| it.1.holder), shape: winner.map(|(place, shape)| (place, shape.area)) }
}

/// Runs of eras that add little to their first. Each run takes one mesh, so the work follows the size of the source.
fn batches(eras: &Eras) -> Vec<Range<u32>> {
    let mut changes = vec![[0, 0]; eras.dates.len() + 1];
    for shape in &eras.shapes {
        let points: usize = shape.rings.iter().map(Vec::len).sum();
        changes[shape.eras.start as usize][0] += points;
        changes[shape.eras.end as usize][1] += points;
    }
    let (mut batches, mut present, mut room) = (Vec::<Range<u32>>::new(), 0, 0_usize);
    for (era, [come, gone]) in (0..eras.dates.len() as u32).zip(changes) {
        present = present + come - gone;
        match (batches.last_mut(), room.checked_sub(come)) {
            (Some(batch), Some(left)) => (batch.end, room) = (era + 1, left),
            _ => {
                batches.push(era..era + 1);
                room = present / 2;
            }
        }
    }
    batches
}
