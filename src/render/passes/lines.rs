//! The line field: how much of each pixel each kind of line covers.

use crate::{
    Result,
    gpu::{Gpu, Output, uniforms},
    render::frame::{
        Frame,
        capsules::{Capsules, Edges, Placing, Strokes},
        features::Features,
        marks::Highlight,
        tables::Draw,
    },
    shaders::layout,
};

uniforms! {
    struct Uniforms { placing: Placing, strokes: Strokes, u_line_dashes: [[f32; 4]; layout("LINE_KINDS") as usize] }
}

pub(crate) struct Lines(Capsules<Uniforms>);

impl Lines {
    pub fn new(gpu: &Gpu, features: Features) -> Result<Self> {
        Capsules::new(gpu, "passes/line.frag", Output::Most, &[features.defines(), vec!["LINES"]].concat()).map(Self)
    }

    pub fn clear(&self, frame: &Frame<'_>) {
        frame.gpu.clear(frame.fields.lines.surface().pass);
    }

    pub fn run(&self, frame @ Frame { plan, camera, request, .. }: &Frame<'_>, edges: Edges) {
        if !request.product.is_picture() {
            return;
        }
        let surface = frame.fields.lines.surface();
        frame.gpu.mark(["line chains", "line fronts"][edges as usize]);
        let is_marked = [&request.marks.hover, &request.marks.selection] != [&Highlight::None; 2];
        let marks = plan.lines.mark_sheet.filter(|_| is_marked).map(|sheet| (sheet, true));
        for (sheet, is_of_marks) in (0..plan.lines.sheets as i32).map(|sheet| (sheet, false)).chain(marks) {
            let uniforms = Uniforms {
                placing: Placing::of(frame),
                strokes: Strokes::of(frame, sheet, is_of_marks),
                u_line_dashes: plan.lines.dashes((camera.unit() / camera.units_per_px) as f32),
            };
            let rows = surface.rows(sheet as u32 * camera.size.y, camera.size.y);
            self.0.draw(rows, frame, edges, if is_of_marks { Draw::Marks } else { Draw::Lines }, &uniforms);
        }
    }
}
