//! A game's heightmap, as a map's heights.

use std::{io::Cursor, sync::Arc};

use glam::{UVec2, Vec2};
use image::{
    ColorType, DynamicImage, ImageBuffer, ImageDecoder, ImageEncoder, Luma,
    codecs::{bmp::BmpDecoder, png::PngEncoder},
};

use super::{
    files::{File, Files},
    ground::Settings,
    script::Node,
};
use crate::{
    Result,
    import::{Fingerprint, fingerprint},
    limits,
    map::scenery::raster::decode_image,
};

/// Heights are shrunk by a whole factor until no side is longer than this.
const MAX_SIDE: u32 = 4096;
/// A heightmap's shape may be off from the bitmap's by this share.
const ASPECT_SLACK: f32 = 0.02;

type Greys = ImageBuffer<Luma<u16>, Vec<u16>>;

/// A PNG, and what it was made from.
#[derive(Clone, Debug)]
pub(super) struct Heights {
    fingerprints: Vec<Fingerprint>,
    size: UVec2,
    pub png: Arc<[u8]>,
}

/// `packing` is the later games' `heightmap.heightmap`. Heights that cannot be used are a slip.
pub(super) fn read(
    files: &mut Files<'_, '_>,
    (settings, packing): (&Settings, &Node),
    map_size: Vec2,
    last: Option<&Heights>,
) -> Result<Option<Heights>> {
    let plain = settings.file(files, "heightmap", "heightmap.bmp").or_else(|| files.find("map_data/heightmap.png"));
    let [tiles, index] = ["heightmap_file", "indirection_file"].map(|key| files.find(packing.word_of(key)?));
    // The games read only the packed form, so a mod may ship no other.
    let sources: Vec<File> = match (plain, tiles.zip(index)) {
        (plain, Some((tiles, index))) if plain.as_ref().is_none_or(|it| it.layer < tiles.layer) => vec![tiles, index],
        (Some(plain), _) => vec![plain],
        (None, _) => return Ok(None),
    };
    let bytes: Vec<Vec<u8>> = sources.iter().map(|file| files.job.read(&file.name())).collect::<Result<_>>()?;
    let fingerprints = Vec::from_iter(bytes.iter().map(|bytes| fingerprint(bytes)));
    let heights = last.filter(|last| last.fingerprints == fingerprints).cloned().map_or_else(
        || {
            (files.job.progress)("shrinking the heightmap");
            let greys = match &bytes[..] {
                [tiles, index] => unpacked(packing, decode_image(tiles)?.into_luma16(), &decode_image(index)?)
                    .ok_or("does not fit what heightmap.heightmap says of it")?,
                _ => decoded(&bytes[0])?,
            };
            encoded(&shrunk(greys), fingerprints)
        },
        Ok,
    );
    let fits = |size: UVec2| (size.x as f32 / size.y as f32 * map_size.y / map_size.x - 1.0).abs() < ASPECT_SLACK;
    let fault = match heights {
        Ok(heights) if fits(heights.size) => return Ok(Some(heights)),
        Ok(_) => "has another shape than the bitmap of provinces".into(),
        Err(fault) => fault,
    };
    files.slips.add(files.slips.file(&sources[0].name()), format_args!("it {fault}, so the map has no heights"));
    Ok(None)
}

/// In a BMP of 8 bits the games take each byte for the height, whatever colour the palette gives it.
fn decoded(bytes: &[u8]) -> Result<Greys, String> {
    let indexed = BmpDecoder::new(Cursor::new(bytes)).ok().filter(|bmp| {
        let (width, height) = bmp.dimensions();
        bmp.get_palette().is_some() && u64::from(width) * u64::from(height) <= limits::PICTURE_PIXELS
    });
    let Some(mut bmp) = indexed else { return decode_image(bytes).map(DynamicImage::into_luma16) };
    bmp.set_indexed_color(true);
    Ok(DynamicImage::from_decoder(bmp).map_err(|cause| format!("is damaged: {cause}"))?.into_luma16())
}

/// Each pixel of `index` is a square of the map. It has the column and the row of a tile, how many times that is
/// shrunk, and its level. A level's rows count up from its offset, and that from the bottom of `tiles`.
fn unpacked(packing: &Node, tiles: Greys, index: &DynamicImage) -> Option<Greys> {
    let side = packing.word_of("tile_size")?.parse::<u8>().ok()?.checked_sub(1).map(u32::from).filter(|&it| it > 0)?;
    let offset = |level: &Node| level.items().nth(1)?.word.parse::<u32>().ok();
    let offsets: Vec<u32> = packing.get("level_offsets")?.children.iter().map(offset).collect::<Option<_>>()?;
    let index = index.as_rgba8()?;
    let size = UVec2::from(index.dimensions()).saturating_mul(UVec2::splat(side));
    let step = size.max_element().div_ceil(MAX_SIDE);
    let height = |point: UVec2| {
        let [column, row, factor, level] = index.get_pixel(point.x / side, point.y / side).0.map(u32::from);
        let span = side.checked_div(factor).filter(|&span| span > 0)? + 1;
        let top = tiles.height().checked_sub(*offsets.get(level as usize)?)?.checked_sub((row + 1) * span)?;
        let within = (point % side).as_vec2() / factor as f32;
        let corner = UVec2::new(column * span, top) + within.as_uvec2();
        let at = |x: u32, y: u32| Some(f32::from(tiles.get_pixel_checked(corner.x + x, corner.y + y)?[0]));
        let rows = Vec2::new(at(0, 0)?, at(0, 1)?).lerp(Vec2::new(at(1, 0)?, at(1, 1)?), within.x.fract());
        Some((rows.x + (rows.y - rows.x) * within.y.fract()).round() as u16)
    };
    let new = size / step;
    let points = (0..new.y).flat_map(|y| (0..new.x).map(move |x| UVec2::new(x, y) * step + step / 2));
    Greys::from_raw(new.x, new.y, points.map(height).collect::<Option<_>>()?)
}

fn shrunk(greys: Greys) -> Greys {
    let size = UVec2::from(greys.dimensions());
    let new = (size / size.max_element().div_ceil(MAX_SIDE).max(1)).max(UVec2::ONE);
    if new == size { greys } else { image::imageops::thumbnail(&greys, new.x, new.y) }
}

fn encoded(greys: &Greys, fingerprints: Vec<Fingerprint>) -> Result<Heights, String> {
    let (size, mut png) = (UVec2::from(greys.dimensions()), Vec::new());
    let written = PngEncoder::new(&mut png).write_image(bytemuck::cast_slice(greys), size.x, size.y, ColorType::L16);
    written.map_err(|cause| format!("cannot be saved as a PNG: {cause}"))?;
    Ok(Heights { fingerprints, size, png: png.into() })
}
