//! The terrain on the GPU, as `shaders/effects/terrain.glsl` reads it.

mod noise;
mod picture;
mod relief;

use std::{rc::Rc, sync::Arc};

use glam::UVec2;

pub(crate) use self::noise::SIDE as NOISE_SIDE;
use self::{picture::Picture, relief::Relief};
use crate::{
    gpu::{Gpu, Image},
    map::scenery::raster::Raster,
    render::frame::{features::Feature, request::Request},
};

#[derive(Default)]
pub(crate) struct Terrain {
    pub picture: Option<Rc<Picture>>,
    pub relief: Option<Rc<Relief>>,
    /// With whether it has the paper's grain, and the terrain's detail.
    pub noise: Option<(Image, [bool; 2])>,
}

impl Terrain {
    /// Uploads what the style shows and is not there yet. Renderers on one GPU share an upload.
    pub fn update(&mut self, gpu: &Gpu, &Request { map, style, marks, features, product, .. }: &Request<'_>) {
        if !product.is_picture() {
            return;
        }
        let source = |place: usize, strength: f32| {
            marks.terrain[place].as_ref().or(map.scenery.terrain[place].as_ref()).filter(|_| strength > 0.0)
        };
        let key = |raster: &Arc<Raster>| Key { raster: Arc::clone(raster), wraps: map.wraps() };
        self.picture = source(0, style.picture).map(key).map(|key| {
            let known = self.picture.take().filter(|own| own.key == key);
            let known = known.or_else(|| gpu.shared::<Picture>().find(|other| other.key == key));
            known.unwrap_or_else(|| gpu.share(Picture::new(gpu, key)))
        });
        self.picture.iter().for_each(|picture| picture.follow_coast(map));
        self.relief = source(1, style.relief).map(key).map(|key| {
            let known = self.relief.take().filter(|own| own.key == key);
            let known = known.or_else(|| gpu.shared::<Relief>().find(|other| other.key == key));
            known.unwrap_or_else(|| gpu.share(Relief::new(gpu, key, map.size())))
        });
        let needs = [features.has(Feature::GRAIN), style.detail > 0.0 && self.is_shown()];
        if self.noise.as_ref().map_or([false; 2], |noise| noise.1) != needs {
            self.noise = (needs != [false; 2]).then(|| (noise::tile(gpu, needs), needs));
        }
    }

    pub fn is_shown(&self) -> bool {
        self.picture.is_some() || self.relief.is_some()
    }
}

/// What an upload was made from.
struct Key {
    raster: Arc<Raster>,
    wraps: bool,
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.raster, &other.raster) && self.wraps == other.wraps
    }
}

/// The size of a texture for a raster of `size`, and how many of its texels make one of that, across and down.
fn fitted(size: UVec2, gpu: &Gpu) -> (UVec2, UVec2) {
    let factors = (size + gpu.max_side() - 1) / gpu.max_side();
    ((size + factors - 1) / factors, factors)
}

/// The means of the blocks of `factors` texels that make row `y` of a raster, of `size`, when it is shrunk.
fn shrunk_row<const N: usize>(size: UVec2, factors: UVec2, y: u32, texel: impl Fn(usize) -> [f32; N]) -> Vec<[f32; N]> {
    let rows = y * factors.y..((y + 1) * factors.y).min(size.y);
    let mean = |left: u32| {
        let columns = left..(left + factors.x).min(size.x);
        let places = rows.clone().flat_map(|y| columns.clone().map(move |x| y as usize * size.x as usize + x as usize));
        let sums = places.map(&texel).fold([0.0; N], |sums, texel| std::array::from_fn(|at| sums[at] + texel[at]));
        sums.map(|sum| sum / (rows.len() * columns.len()) as f32)
    };
    (0..size.x).step_by(factors.x as usize).map(mean).collect()
}
