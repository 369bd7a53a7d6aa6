//! The line field: how much of each pixel each kind of line covers.

use crate::{
    Result,
    gpu::{Gpu, Output, Program, uniforms},
    render::frame::{
        Frame,
        capsules::{Capsules, Placing, READS, Strokes, spec},
        features::Features,
        tables::Draw,
    },
    shaders::layout,
};

uniforms! {
    struct Uniforms { placing: Placing, strokes: Strokes, u_line_dashes: [[f32; 4]; layout("LINE_KINDS") as usize] }
}

pub(crate) struct Lines {
    edges: Capsules<Uniforms>,
    paths: Program<Uniforms>,
    crossings: Program<Uniforms>,
}

impl Lines {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        let edges =
            Capsules::new(gpu, "passes/line.frag", Output::Most, &[features.defines(), vec!["LINES"]].concat())?;
        let crossings = spec("passes/crossing.vert", "passes/line.frag", Output::Most);
        let paths = Program::new(
            gpu,
            spec("passes/chain.vert", "passes/line.frag", Output::Most),
            &features.bare(&["LINES", "DASHES", "PATHS"]),
        )?;
        Ok(Self { edges, paths, crossings: Program::new(gpu, crossings, &features.bare(&["LINES", "DASHES"]))? })
    }

    pub fn run(&self, frame @ Frame { plan, camera, request, tables, .. }: &Frame<'_>) {
        if !request.product.is_picture() {
            return;
        }
        let surface = frame.fields.inked(plan);
        frame.gpu.mark("lines");
        let eras = if tables.plots.powers.realm_fade > 0.0 { &[false, true][..] } else { &[false] };
        for (sheet, &is_former) in
            (0..plan.lines.sheets as i32).flat_map(|sheet| eras.iter().map(move |era| (sheet, era)))
        {
            let uniforms = Uniforms {
                placing: Placing::of(frame),
                strokes: Strokes::of(frame, sheet, is_former),
                u_line_dashes: plan.lines.dashes(),
            };
            let rows = surface.rows(sheet as u32 * camera.size.y, camera.size.y);
            self.edges.draw(rows, frame, Draw::Lines, &uniforms);
            if request.has_paths() && !is_former {
                let paths = &tables.paths;
                let textures = READS.map(|name| match name {
                    "u_legs" => paths.legs.texture(),
                    "u_arcs" => paths.arcs.texture(),
                    name => frame.textures([name])[0],
                });
                self.paths.draw_each(rows, &textures, &uniforms, &tables.capsules, paths.batches(Draw::Lines));
            }
            let crossings = &tables.pieces.crossing_batches;
            self.crossings.draw_each(rows, &frame.textures(READS), &uniforms, &tables.capsules, crossings);
        }
    }
}
