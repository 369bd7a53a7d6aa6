//! Where a front is: the line along which its arrival field equals its progress.

use glam::{DVec2, UVec2};

use super::arrival::{BLOCK_SAMPLES, Patch};

/// Traces one patch on a lattice of triangles, as `faceted_lead` in `shaders/fronts.glsl` reads it.
pub(crate) struct Contour<'a> {
    pub patch: &'a Patch,
    pub progress: f64,
    /// The side of the lattice's squares in samples: a power of two, up to `BLOCK_SAMPLES`.
    pub facet: f64,
}

impl Contour<'_> {
    /// Gives each piece, from the patch's centre in seed space. It leaves out squares, each a middle and half a side,
    /// that are not `wanted`.
    pub fn trace(&self, wanted: &impl Fn(DVec2, f64) -> bool, piece: &mut impl FnMut([DVec2; 2])) {
        let columns = self.patch.arrival.extent().x.div_ceil(BLOCK_SAMPLES);
        for (block, _) in (0..).zip(&self.patch.ranges).filter(|(_, range)| range.contains(&(self.progress as f32))) {
            let corner = UVec2::new(block % columns, block / columns) * BLOCK_SAMPLES;
            self.descend(corner.as_dvec2(), BLOCK_SAMPLES.into(), f64::INFINITY, wanted, piece);
        }
    }

    fn in_seed_space(&self, point: DVec2) -> DVec2 {
        (point - self.patch.arrival.extent().as_dvec2() / 2.0) * self.patch.spacing
    }

    /// The field changes by no more than `slope` a sample, along each axis of the square.
    fn descend(
        &self,
        corner: DVec2,
        side: f64,
        mut slope: f64,
        wanted: &impl Fn(DVec2, f64) -> bool,
        piece: &mut impl FnMut([DVec2; 2]),
    ) {
        let (arrival, middle) = (&self.patch.arrival, corner + side / 2.0);
        if !corner.cmplt(arrival.extent().as_dvec2()).all()
            || !wanted(self.in_seed_space(middle), side / 2.0 * self.patch.spacing)
        {
            return;
        }
        if side <= self.facet {
            return self.cross(corner, side, piece);
        }
        if side >= 1.0 {
            let range = arrival.range(corner.as_uvec2(), side as u32);
            if !range.contains(&(self.progress as f32)) {
                return;
            }
            slope = f64::from(range.end() - range.start());
        } else if (arrival.at(middle) - self.progress).abs() > slope * side {
            return;
        }
        for step in [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE] {
            self.descend(corner + step * side / 2.0, side / 2.0, slope, wanted, piece);
        }
    }

    fn cross(&self, corner: DVec2, side: f64, piece: &mut impl FnMut([DVec2; 2])) {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]
            .map(|step| corner + step * side)
            .map(|point| (point, self.progress - self.patch.arrival.at(point)));
        for triangle in [[0, 1, 2], [0, 2, 3]] {
            let mut crossings = (0..3).filter_map(|side| {
                let [(from, lead), (to, next)] = [side, (side + 1) % 3].map(|at| corners[triangle[at]]);
                ((lead >= 0.0) != (next >= 0.0)).then(|| self.in_seed_space(from.lerp(to, lead / (lead - next))))
            });
            if let (Some(from), Some(to)) = (crossings.next(), crossings.next()) {
                piece([from, to]);
            }
        }
    }
}
