//! The last pass: from the fields to the picture, or to one field as numbers.

use glam::Vec2;

use crate::{
    Result,
    gpu::{Format, Gpu, Output, Program, Surface, Target, uniforms},
    render::frame::{
        Frame,
        camera::CameraUniforms,
        effects::{Effects, closeness},
        features::Features,
        fields::LabelGrid,
        layer::Layer,
        lines::Inks,
        request::Product,
    },
    shaders::cover,
};

const PICTURE_READS: [&str; 12] = [
    "u_plots",
    "u_near_depths",
    "u_near",
    "u_tiles",
    "u_lines",
    "u_outlines",
    "u_frontiers",
    "u_shores",
    "u_bands",
    "u_noise",
    "u_picture",
    "u_relief",
];
const OTHER_READS: [&str; 9] = [
    "u_geometry",
    "u_plots",
    "u_fronts",
    "u_arrivals",
    "u_label_field",
    "u_blocks",
    "u_near_depths",
    "u_near",
    "u_frontiers",
];
/// The shaders of the layers of numbers, and of the diagrams.
const OTHERS: [&str; 2] = ["passes/layer.frag", "passes/inspect.frag"];

uniforms! {
    struct Picture {
        u_camera: CameraUniforms,
        u_to_field: Vec2,
        u_near_slice: i32,
        u_has_outlines: i32,
        inks: Inks,
        effects: Effects,
        u_uv_per_px: Vec2,
        u_band_inverses_px: [f32; 4],
        u_shore_reach_px: f32,
    }
    struct Other { u_camera: CameraUniforms, u_to_field: Vec2, u_near_slice: i32, u_labels: LabelGrid, u_mode: i32 }
}

pub(crate) struct Composite {
    features: Features,
    /// By whether the view is flat and whether there is terrain, each compiled when it is first needed. What a shader
    /// can do costs time even where it is not done, so each is there without the overlays, and with them.
    pictures: [[Option<[Program<Picture>; 2]>; 2]; 2],
    others: [Program<Other>; 2],
}

impl Composite {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        let [numbers, diagrams] =
            OTHERS.map(|name| Program::new(gpu, cover(name, &OTHER_READS, Output::Replace), &features.bare(&[])));
        Ok(Self { features, pictures: Default::default(), others: [numbers?, diagrams?] })
    }

    /// Compiles the pictures for a kind of frame, unless they are there, and says whether it did.
    pub fn prepare(&mut self, gpu: &Gpu, is_flat: bool, has_terrain: bool) -> Result<bool> {
        let slot @ None = &mut self.pictures[usize::from(is_flat)][usize::from(has_terrain)] else { return Ok(false) };
        let [bare, overlaid] = [false, true].map(|has_overlays| {
            let more = [(is_flat, "FLAT"), (has_terrain, "TERRAIN"), (has_overlays, "OVERLAYS")];
            let more = more.into_iter().filter_map(|(is_on, name)| is_on.then_some(name));
            let defines = Vec::from_iter(self.features.defines().into_iter().chain(more));
            Program::new(gpu, cover("passes/composite.frag", &PICTURE_READS, Output::Blend), &defines)
        });
        *slot = Some([bare?, overlaid?]);
        Ok(true)
    }

    pub fn run(&mut self, surface: Surface, frame @ Frame { camera, plan, .. }: &Frame<'_>) -> Result<()> {
        let (u_camera, u_to_field) = (camera.uniforms, (camera.guard - surface.corner).as_vec2());
        let u_near_slice = frame.fields.near_slice;
        frame.gpu.mark("composite");
        let (place, u_mode) = match frame.request.product {
            Product::Layer(Layer::Map | Layer::Ground) => {
                let uniforms = Picture {
                    u_camera,
                    u_to_field,
                    u_near_slice,
                    u_has_outlines: (plan.outline_reach_px > 0.0).into(),
                    inks: plan.lines.inks(closeness(frame.request, frame.tables)),
                    effects: Effects::new(frame.request, camera, frame.tables),
                    u_uv_per_px: Vec2::new(1.0, 0.5) / camera.size.as_vec2(),
                    u_band_inverses_px: plan.band_inverses_px,
                    u_shore_reach_px: plan.shores_px.unwrap_or_default(),
                };
                let (needed, textures) =
                    (usize::from(frame.tables.plots.has_overlays()), frame.textures(PICTURE_READS));
                let (is_flat, has_terrain) = (frame.request.sight.is_flat, frame.tables.terrain.is_shown());
                let is_new = self.prepare(frame.gpu, is_flat, has_terrain)?;
                if let Some(pictures) = &self.pictures[usize::from(is_flat)][usize::from(has_terrain)] {
                    // Drivers finish compiling at the first draw, which had better not be that of the first hover.
                    if is_new {
                        pictures[1 - needed].cover(
                            Target::new(frame.gpu, Format::Rgba8).surface(),
                            &textures,
                            &uniforms,
                        );
                    }
                    pictures[needed].cover(surface, &textures, &uniforms);
                }
                return Ok(());
            }
            Product::Layer(layer) => (0, layer as i32),
            Product::Inspection(inspection) => (1, inspection.mode()),
        };
        let uniforms = Other { u_camera, u_to_field, u_near_slice, u_labels: frame.fields.label_grid, u_mode };
        self.others[place].cover(surface, &frame.textures(OTHER_READS), &uniforms);
        Ok(())
    }
}
