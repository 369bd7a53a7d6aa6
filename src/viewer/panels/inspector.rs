//! The inspector: the renderer's own fields, and the label flood one pass at a time.

use egui::{Color32, Painter, Pos2, Stroke, Ui};
use marchland::{Inspection, glam::DVec2};

use crate::viewer::screen::Screen;

pub fn controls(ui: &mut Ui, shows_seeds: &mut bool, screen: &mut Screen) {
    let steps: Vec<u32> = screen.renderer().label_flood().iter().flat_map(|flood| flood.steps()).collect();
    ui.checkbox(shows_seeds, "Seeds");
    ui.radio_value(&mut screen.inspection, None, "The picture");
    ui.radio_value(&mut screen.inspection, Some(Inspection::Labels), "Label field");
    ui.radio_value(&mut screen.inspection, Some(Inspection::Distance), "Distance field");
    if ui.radio(matches!(screen.inspection, Some(Inspection::Flood(_))), "The flood, pass by pass").clicked() {
        screen.inspection = Some(Inspection::Flood(1));
    }
    let lesson: String = match &mut screen.inspection {
        None => return,
        Some(Inspection::Labels) => {
            "Each pixel's province. It starts from the flood's answer, and walks to the true nearest seed.".into()
        }
        Some(Inspection::Distance) => "Pixels to the nearest frontier, with a contour every 8.".into(),
        Some(Inspection::Flood(passes)) => {
            ui.add(egui::Slider::new(passes, 0..=steps.len()).text("passes"));
            let next = steps.get(*passes).map_or("The flood is done.".into(), |step| {
                format!("The next pass has a step of {step}: the texel under the cursor takes the nearest seed that its nine taps know.")
            });
            format!("{next} A red cross marks a texel whose seed is not the nearest.")
        }
    };
    ui.weak(lesson);
}

/// Outlines the nine texels that the one at `map_pos` reads in the next pass.
pub fn taps(painter: &Painter, screen: &Screen, map_pos: DVec2, point_of: impl Fn(DVec2) -> Pos2) {
    let (Some(Inspection::Flood(passes)), Some(flood)) = (screen.inspection, screen.renderer().label_flood()) else {
        return;
    };
    let Some(step) = flood.steps().nth(passes) else { return };
    let here = ((map_pos - flood.corner) / flood.texel_side).floor();
    let square = |texel: DVec2| {
        let corner = flood.corner + texel.clamp(DVec2::ZERO, flood.size.as_dvec2() - 1.0) * flood.texel_side;
        egui::Rect::from_min_max(point_of(corner), point_of(corner + flood.texel_side))
    };
    for tap in 0..9 {
        let tapped = square(here + DVec2::new(f64::from(tap % 3 - 1), f64::from(tap / 3 - 1)) * f64::from(step));
        painter
            .line_segment([square(here).center(), tapped.center()], Stroke::new(1.0, Color32::from_white_alpha(150)));
        for stroke in [Stroke::new(3.5, Color32::BLACK), Stroke::new(2.0, Color32::WHITE)] {
            painter.rect_stroke(tapped, 0.0, stroke, egui::StrokeKind::Outside);
        }
    }
}
