//! The label field: seeds scattered into a coarse grid and flooded, so that every walk starts next to its goal.

use glam::DVec2;
use miniquad::PrimitiveType;

use crate::{
    Result,
    flood::passes::Flooder,
    gpu::{Gpu, Indices, Output, Program, ProgramSpec, Surface, uniforms},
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
    struct Uniforms { u_camera: CameraUniforms, u_labels: LabelGrid, u_to_rim: i32, u_rim: [[i32; 4]; SIDE_POINTS] }
}

/// Draws seeds as points.
pub(crate) struct Scatter {
    program: Program<Uniforms>,
    rim: Indices,
}

impl Scatter {
    pub fn new(gpu: &Gpu, fragment: &'static str) -> Result<Self> {
        let cover = shaders::cover(fragment, &["u_geometry"], Output::Replace);
        let spec = ProgramSpec { vertex: "passes/scatter.vert", primitive: PrimitiveType::Points, ..cover };
        Ok(Self {
            program: Program::new(gpu, spec, &[])?,
            rim: Indices::new(gpu, &Vec::from_iter(0..4 * SIDE_POINTS as u32)),
        })
    }

    pub fn draw(&self, surface: Surface, cells: &Cells, camera: &Camera, grid: LabelGrid) {
        let (min, max) = camera.seen;
        let rim: [u32; 4 * SIDE_POINTS] = std::array::from_fn(|index| {
            let along = (index % SIDE_POINTS) as f64 / SIDE_POINTS as f64;
            let share = [[along, 0.0], [1.0, along], [1.0 - along, 1.0], [0.0, 1.0 - along]][index / SIDE_POINTS];
            let cell = cells.geometry.locate(min + (max - min) * DVec2::from(share));
            cell.map_or(0, |cell| cells.addresses[cell as usize])
        });
        let (textures, mut uniforms) = (
            [cells.table.texture()],
            Uniforms { u_camera: camera.uniforms, u_labels: grid, u_to_rim: 1, u_rim: bytemuck::cast(rim) },
        );
        self.program.draw(surface, &textures, &uniforms, &self.rim, std::iter::once(0..rim.len()));
        uniforms.u_to_rim = 0;
        let seeds = cells.thinned(f64::from(grid.texels_per_unit).recip(), min.y..max.y);
        self.program.draw(surface, &textures, &uniforms, &cells.scatter_order, seeds);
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
        // A texel's seed is no farther than the widest cell. If that is off the field, a point of the rim is as near.
        let widest = cells.geometry.widest * f64::from(grid.texels_per_unit);
        let reach = ((widest + 2.0) as u32).saturating_add(size.max_element() / SIDE_POINTS as u32 / 2 + 1);
        let texel_side = f64::from(grid.texels_per_unit).recip();
        let corner = camera.origin + grid.centre.as_dvec2() - size.as_dvec2() * texel_side / 2.0;
        let flood = LabelFlood { corner, texel_side, size, reach: reach.min(size.max_element() - 1) };
        flooder.flood(&mut fields.labels, flood.steps().take(request.product.pass_limit()));
        (fields.label_grid, fields.label_flood) = (grid, Some(flood));
    }
}
