//! The baseline: flood labels at full size, mark the pixels where the holder changes, and flood again.
//!
//! It uses the renderer's own flood shader on the narrowest format that will do, and floods frontiers and shores only
//! as far as the style needs. It draws no glow and no names, and its lines snap to pixels.

use glam::IVec2;

use crate::{
    Layer, Map, Result, Style, View,
    flood::passes::{Encoding, Field, Flooder, halving},
    gpu::{Format, Gpu, Output, Program, Surface, Target, uniforms},
    map::ids::Revision,
    render::{
        frame::{
            camera::{Camera, CameraUniforms},
            features::Features,
            fields::LabelGrid,
            marks::Marks,
            plan::Plan,
            request::{Product, Request},
            sight::Sight,
            tables::Tables,
        },
        passes::labels::Scatter,
    },
    shaders,
};

const ENCODING: Encoding = Encoding::short(1);

uniforms! {
    struct Uniforms { u_camera: CameraUniforms, u_labels: LabelGrid, u_last: IVec2, u_shores_px: f32 }
}

pub(super) struct Textbook {
    tables: Tables,
    flooder: Flooder,
    marks: Marks,
    style: Style,
    style_revision: Revision,
    field: Field,
    shores: Field,
    seeds: Target,
    labels: Target,
    scatter_offsets: Scatter,
    scatter_cells: Scatter,
    find_labels: Program<Uniforms>,
    find_frontiers: Program<Uniforms>,
    composite: Program<Uniforms>,
}

impl Textbook {
    pub fn new(gpu: &Gpu, map: &Map, style: &Style, is_globe: bool) -> Result<Self> {
        let defines = Features::new(style, is_globe).bare(&[]);
        let program = |name, samplers| Program::new(gpu, shaders::cover(name, samplers, Output::Replace), &defines);
        Ok(Self {
            tables: Tables::new(gpu, map)?,
            flooder: Flooder::new(gpu, &[])?,
            marks: Marks::default(),
            style: style.clone(),
            style_revision: Revision::next(),
            shores: Field::new(gpu, ENCODING),
            field: Field::new(gpu, ENCODING),
            seeds: Target::new(gpu, Format::R32I),
            labels: Target::new(gpu, Format::R32I),
            scatter_offsets: Scatter::new(gpu, "textbook/scatter_offset.frag")?,
            scatter_cells: Scatter::new(gpu, "textbook/scatter_cell.frag")?,
            find_labels: program(
                "textbook/labels.frag",
                &["u_geometry", "u_plots", "u_fronts", "u_arrivals", "u_offsets", "u_seeds"],
            )?,
            find_frontiers: program("textbook/frontiers.frag", &["u_plots", "u_labels"])?,
            composite: program("textbook/composite.frag", &["u_plots", "u_labels", "u_frontiers", "u_shores"])?,
        })
    }

    pub fn draw_to(&mut self, surface: Surface, map: &Map, time: f64, view: &View) -> Result<()> {
        let (style, marks) = (&self.style, &self.marks);
        let features = Features::new(style, view.globe().is_some());
        let (product, style_revision) = (Product::Layer(Layer::Map), self.style_revision);
        let request = Request {
            map,
            time,
            view,
            sight: &Sight::new(view),
            product,
            style,
            style_revision,
            marks,
            features,
            fade_seconds: f32::INFINITY,
        };
        let plan = Plan::new(&request);
        self.tables.update(&request)?;
        let camera =
            self.tables.aim_fronts(&request, &Camera::new(&request, &Plan { guard_px: 0, ..plan }, 0..view.size.y)?)?;
        self.field.resize(view.size)?;
        self.seeds.resize(view.size)?;
        self.labels.resize(view.size)?;
        let grid = LabelGrid::over(&camera, view.size, ENCODING.unit);
        let mut uniforms =
            Uniforms { u_camera: camera.uniforms, u_labels: grid, u_last: view.size.as_ivec2() - 1, u_shores_px: 0.0 };
        let [geometry, plots, fronts, arrivals] =
            ["u_geometry", "u_plots", "u_fronts", "u_arrivals"].map(|name| self.tables.texture(name));

        self.flooder.clear(&self.field);
        self.scatter_offsets.draw(self.field.surface(), &self.tables.cells, &camera, grid);
        self.scatter_cells.draw(self.seeds.surface(), &self.tables.cells, &camera, grid);
        self.flooder.flood(&mut self.field, halving(view.size.max_element() - 1));
        let textures = [geometry, plots, fronts, arrivals, self.field.texture(), self.seeds.texture()];
        self.find_labels.cover(self.labels.surface(), &textures, &uniforms);

        self.find_frontiers.cover(self.field.surface(), &[plots, self.labels.texture()], &uniforms);
        self.flooder.flood(&mut self.field, halving(plan.frontiers_px as u32));
        if let Some(reach_px) = plan.shores_px {
            uniforms.u_shores_px = reach_px;
            self.shores.resize(view.size)?;
            self.find_frontiers.cover(self.shores.surface(), &[plots, self.labels.texture()], &uniforms);
            self.flooder.flood(&mut self.shores, halving(reach_px as u32));
        }
        self.composite.cover(
            surface,
            &[plots, self.labels.texture(), self.field.texture(), self.shores.texture()],
            &uniforms,
        );
        Ok(())
    }
}

#[cfg(all(test, feature = "headless"))]
mod tests {
    use glam::UVec2;

    use super::*;
    use crate::Rgba;

    /// A baseline that drew nothing would be no baseline.
    #[test]
    fn it_draws_each_country_and_the_line_between() {
        let text = r##"Map(size: (200, 100), countries: [(id: 1, color: "#f00"), (id: 2, color: "#00f")],
            provinces: [(id: 1, owner: 1, seeds: [(50, 50)]), (id: 2, owner: 2, seeds: [(150, 50)])])"##;
        let (map, gpu, size) = (Map::from_ron(text).unwrap(), Gpu::headless().unwrap(), UVec2::new(200, 100));
        let mut target = Target::new(&gpu, Format::Rgba8);
        target.resize(size).unwrap();
        let view = View::of_whole(map.size(), size);
        Textbook::new(&gpu, &map, &Style::default(), false)
            .unwrap()
            .draw_to(target.surface(), &map, 0.0, &view)
            .unwrap();
        let row = &target.read()[200 * 50..][..200];
        assert!(row[20][0] > row[20][2] + 100 && row[180][2] > row[180][0] + 100);
        assert!(row[98..102].contains(&Rgba::hex(0).0));
    }
}
