//! The label field: seeds scattered into a coarse grid and flooded, so that every walk starts next to its goal.

use std::cell::RefCell;

use glam::{DVec2, Vec2};
use miniquad::PrimitiveType;

use crate::{
    Result,
    flood::passes::Flooder,
    gpu::{Gpu, Output, Program, ProgramSpec, Surface, uniforms},
    map::ids::Revision,
    render::frame::{
        Frame,
        camera::{Camera, CameraUniforms},
        fields::{LabelFlood, LabelGrid},
        tables::Cells,
    },
    shaders::{self, layouts},
};

layouts!(RIM_POINTS);
/// At this many points of each side, the rim is given its true nearest seed, which stands for all that are off screen.
const SIDE_POINTS: usize = RIM_POINTS as usize / 4;

uniforms! {
    struct Uniforms { u_camera: CameraUniforms, u_labels: LabelGrid, u_rim: [[i32; 4]; SIDE_POINTS], u_rim_size: Vec2 }
}

/// The cells at the rim of a rectangle. They serve until that has moved as far as they are apart.
struct Rim {
    geometry: Revision,
    around: (DVec2, DVec2),
    cells: [u32; 4 * SIDE_POINTS],
}

impl Rim {
    fn new(cells: &Cells, around @ (min, max): (DVec2, DVec2)) -> Self {
        let cell = |index: usize| {
            let along = (index % SIDE_POINTS) as f64 / SIDE_POINTS as f64;
            let share = [[along, 0.0], [1.0, along], [1.0 - along, 1.0], [0.0, 1.0 - along]][index / SIDE_POINTS];
            let cell = cells.geometry.locate(min + (max - min) * DVec2::from(share));
            cell.map_or(0, |cell| cells.addresses[cell as usize])
        };
        Self { geometry: cells.geometry.revision, around, cells: std::array::from_fn(cell) }
    }
}

/// Draws seeds as points.
pub(crate) struct Scatter {
    program: Program<Uniforms>,
    rim: RefCell<Option<Rim>>,
}

impl Scatter {
    pub fn new(gpu: &Gpu, fragment: &'static str) -> Result<Self> {
        let cover = shaders::cover(fragment, &["u_geometry"], Output::Replace);
        let spec = ProgramSpec { vertex: "passes/scatter.vert", primitive: PrimitiveType::Points, ..cover };
        Ok(Self { program: Program::new(gpu, spec, &[])?, rim: RefCell::new(None) })
    }

    pub fn draw(&self, surface: Surface, cells: &Cells, camera: &Camera, grid: LabelGrid) {
        let ((min, max), texel_side) = (camera.seen, f64::from(grid.texels_per_unit).recip());
        let (mut rim, apart) = (self.rim.borrow_mut(), (max - min).min_element() / SIDE_POINTS as f64);
        rim.take_if(|Rim { geometry, around, .. }| {
            *geometry != cells.geometry.revision
                || !(around.0.abs_diff_eq(min, apart) && around.1.abs_diff_eq(max, apart))
        });
        let u_rim = bytemuck::cast(rim.get_or_insert_with(|| Rim::new(cells, camera.seen)).cells);
        let u_rim_size = ((max - min) / texel_side).as_vec2();
        let uniforms = Uniforms { u_camera: camera.uniforms, u_labels: grid, u_rim, u_rim_size };
        let seeds = cells.thinned(texel_side, min.y..max.y);
        self.program.draw(surface, &[cells.table.texture()], &uniforms, &cells.scatter_order, seeds);
    }
}

pub(crate) struct Labels(Scatter);

impl Labels {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Scatter::new(gpu, "scatter.frag").map(Self)
    }

    pub fn run(&self, flooder: &Flooder, Frame { gpu, request, camera, tables, fields, .. }: &mut Frame<'_>) {
        let (size, cells) = (fields.labels.size(), &tables.cells);
        let grid = LabelGrid::over(camera, size, fields.labels.encoding.unit);
        gpu.mark("scatter");
        flooder.clear(&fields.labels);
        self.0.draw(fields.labels.surface(), cells, camera, grid);

        gpu.mark("flood labels");
        // A texel's seed is no farther than the widest cell. If that is off the field, so near is the rim.
        let widest = cells.geometry.widest * f64::from(grid.texels_per_unit);
        let reach = (widest as u32).max(size.max_element() / SIDE_POINTS as u32 / 2).saturating_add(2);
        let texel_side = f64::from(grid.texels_per_unit).recip();
        let corner = camera.origin + grid.centre.as_dvec2() - size.as_dvec2() * texel_side / 2.0;
        let flood = LabelFlood { corner, texel_side, size, reach: reach.min(size.max_element() - 1) };
        flooder.flood(&mut fields.labels, flood.steps().take(request.product.pass_limit()));
        (fields.label_grid, fields.label_flood) = (grid, Some(flood));
    }
}
