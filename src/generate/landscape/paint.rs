//! The colours of the ground, with no light or shade on them.

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec4, vec3};

use super::{
    grid::{Grid, chance, ease},
    survey::{Noise, Survey},
    towns::Town,
};

/// Texels of the picture to one of the heights, along a side.
const FINENESS: f32 = 1.5;
/// In texels of the heights.
const FIELD_WIDTH: f32 = 3.2;

const MEADOW: Vec3 = vec3(104.0, 142.0, 70.0);
const STRAW: Vec3 = vec3(178.0, 170.0, 104.0);
const RED_EARTH: Vec3 = vec3(196.0, 150.0, 102.0);
const BROADLEAF: Vec3 = vec3(62.0, 98.0, 50.0);
const CONIFER: Vec3 = vec3(46.0, 78.0, 58.0);
const SCRUB: Vec3 = vec3(104.0, 116.0, 66.0);
const ALP: Vec3 = vec3(146.0, 140.0, 100.0);
const ROCK: Vec3 = vec3(130.0, 124.0, 116.0);
const SNOW: Vec3 = vec3(240.0, 243.0, 248.0);
const SAND: Vec3 = vec3(208.0, 196.0, 150.0);
const CROPS: [Vec3; 5] = [
    vec3(198.0, 182.0, 104.0),
    vec3(118.0, 150.0, 70.0),
    vec3(160.0, 170.0, 86.0),
    vec3(164.0, 144.0, 96.0),
    vec3(132.0, 160.0, 80.0),
];

struct Painter<'a> {
    heights: &'a Grid<f32>,
    snow_line: f32,
    /// Of open ground.
    colors: Grid<Vec3>,
    /// Woods, fields, drought and cold.
    covers: Grid<Vec4>,
    /// How much of what is near is land.
    land: Grid<f32>,
    valleys: Grid<f32>,
    /// How far each cell stands above those around it.
    crests: Grid<f32>,
    mottle: Noise,
}

pub(super) fn picture(
    survey: &Survey<'_>,
    heights: &Grid<f32>,
    rivers: &Grid<f32>,
    towns: &[Town],
    rng: &mut Rng,
) -> Grid<[u8; 3]> {
    let (span, cells) = (survey.span, survey.biomes.shape);
    let mut settled = cells.fill(|_| 0.0);
    let worth = (0.2 * span / cells.step) * (0.2 * span / cells.step);
    towns.iter().for_each(|town| settled[town.cell] = worth * (11.0 - f32::from(town.place.rank)));
    let settled = settled.blurred(0.2 * span);
    let mut colors = survey.chart(|biome| biome.color).blurred(0.4 * span);
    let mut covers = survey.chart(|own| Vec4::new(own.woods, own.fields, own.drought, own.cold)).blurred(0.3 * span);
    let [damp, groves] = [2.2, 0.9].map(|waves| Noise::new(survey.shape, waves * span, 3, 0.6, rng));
    for cell in 0..cells.len() {
        let (centre, cover) = (cells.centre(cell), covers[cell]);
        let (damp, town, down) = (damp.at(centre), settled[cell].min(1.0), centre.y / survey.shape.size.y as f32);
        let parched = STRAW.lerp(RED_EARTH, ease(0.4, 0.9, cover.z));
        colors[cell] = colors[cell]
            .lerp(parched, 0.55 * ease(0.0, -0.9, damp))
            .lerp(MEADOW, 0.5 * ease(0.0, 0.9, damp) * (1.0 - cover.z));
        // A continent lies in the north, so its southern tundra is only moor.
        let polar = if survey.shape.wrap { (1.0 - 2.0 * down).abs() } else { 1.0 - 2.0 * down };
        covers[cell] = Vec4::new(
            cover.x + 0.2 * groves.at(centre) + 0.06 * damp - 0.4 * town,
            (0.6 * cover.y * (1.0 - groves.at(centre)) + town) * (1.0 - 0.8 * cover.z.max(cover.w)),
            cover.z,
            0.45 * cover.w + 0.6 * ease(0.55, 1.0, polar),
        );
    }
    let halves = survey.kinds.shape;
    let lower = halves.fill(|cell| heights.at(halves.centre(cell)));
    let around = lower.clone().blurred(4.0);
    let painter = Painter {
        heights,
        snow_line: snow_line(heights, span),
        colors,
        covers,
        land: halves.fill(|cell| f32::from(u8::from(!survey.kinds[cell].is_water()))).blurred(2.0),
        valleys: rivers.clone().blurred(4.0),
        crests: halves.fill(|cell| lower[cell] - around[cell]),
        mottle: Noise::new(survey.shape, 11.0, 3, 0.75, rng),
    };
    let shape = survey.shape.with_step(1.0 / FINENESS);
    shape.fill(|index| {
        let color = painter.color(shape.centre(index), chance(index) - 0.5);
        [color.x as u8, color.y as u8, color.z as u8]
    })
}

/// The height that only the tops of the ranges pass.
fn snow_line(heights: &Grid<f32>, span: f32) -> f32 {
    let mut land: Vec<f32> = heights.values.iter().step_by(7).copied().filter(|&height| height > 0.001).collect();
    land.sort_by(f32::total_cmp);
    land.get(land.len() * 980 / 1000).map_or(span, |&height| height.max(0.12 * span))
}

impl Painter<'_> {
    /// `grain` is the texel's own chance, around 0.
    fn color(&self, position: Vec2, grain: f32) -> Vec3 {
        let (open, land) = (self.colors.at(position), self.land.at(position));
        // What lies under the sea never shows, and costs no bytes if it is smooth.
        if land < 0.01 {
            return open;
        }
        let [woods, fields, drought, cold] = self.covers.at(position).to_array();
        let (mottle, crest) = (self.mottle.at(position), self.crests.at(position));
        let (height, valley) = (self.heights.at(position) / self.snow_line, ease(0.0, 0.11, self.valleys.at(position)));

        let mut color = open.lerp(STRAW.lerp(RED_EARTH, drought), 0.4 * ease(0.0, 0.8, crest));
        color = color.lerp(MEADOW, (0.45 + 0.45 * drought) * ease(0.0, 1.0, valley * (1.0 + 0.5 * mottle)));
        color *= 1.0 + 0.045 * mottle + 0.025 * grain;
        let tilled = (fields + 0.6 * valley * drought) * ease(0.4, 0.15, height);
        if tilled > 0.1 {
            let field = self.field(position);
            let crop = CROPS[(chance(field + 1) * 4.99) as usize];
            color = color.lerp(crop, 0.55 * ease(0.0, 0.3, tilled - 0.1 - 0.7 * chance(field)));
        }

        let alpine = height + 0.25 * cold + 0.07 * mottle + 0.08 * crest;
        let wooded = woods + 0.17 * mottle + 0.1 * grain + 0.25 * ease(0.05, 0.3, height) * (1.0 - drought)
            - 0.12 * crest
            - 0.15 * valley * (1.0 - 2.0 * drought)
            - 0.9 * ease(0.42, 0.88, alpine);
        let trees = BROADLEAF.lerp(CONIFER, ease(0.1, 0.6, height + cold + 0.1 * mottle)).lerp(SCRUB, drought);
        color = color.lerp(ALP, 0.7 * ease(0.35, 0.65, alpine) * (1.0 - drought));
        color = color.lerp(trees * (1.0 + 0.26 * grain - 0.08 * mottle), 0.9 * ease(0.46, 0.58, wooded));
        color = color.lerp(ROCK * (1.0 + 0.1 * mottle + 0.08 * grain), ease(0.58, 0.92, alpine + 0.08 * grain));
        color = color.lerp(SAND, 0.5 * ease(0.85, 0.55, land) * ease(0.1, 0.02, height) * ease(-0.6, 0.4, mottle));
        let frost = 0.85 * ease(0.78, 1.1, cold + 0.4 * height + 0.08 * mottle + 0.15 * crest - 0.15 * wooded);
        // Snow lies in the gullies, and slides off the steepest faces.
        let rise = |way: Vec2| self.heights.at(position + way) - self.heights.at(position - way);
        let steepness =
            if alpine > 0.8 { Vec2::new(rise(Vec2::X), rise(Vec2::Y)).length() / self.snow_line } else { 0.0 };
        color.lerp(
            SNOW,
            ease(0.95, 1.2, alpine + 0.12 * mottle + 0.1 * grain - 0.05 * crest - 1.1 * steepness).max(frost),
        )
    }

    /// A number for the field at `position`. Each has the ground that is nearest to a point of a jittered grid.
    fn field(&self, position: Vec2) -> usize {
        let fields = self.heights.shape.with_step(FIELD_WIDTH);
        let reach = |field: usize| {
            let point = fields.centre(field) + FIELD_WIDTH * (Vec2::new(chance(3 * field), chance(5 * field)) - 0.5);
            let step = fields.shortest(point - position);
            // Measured so, fields have square corners.
            (step.x + 0.4 * step.y).abs().max((step.y - 0.4 * step.x).abs()).to_bits()
        };
        let corners = [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]];
        let near = corners.map(|corner| fields.index_at(position + FIELD_WIDTH * Vec2::from(corner)));
        near.into_iter().min_by_key(|&field| reach(field)).unwrap_or_default()
    }
}
