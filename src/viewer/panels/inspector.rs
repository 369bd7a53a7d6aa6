//! The inspector: the renderer's own fields, and the label flood one pass at a time.

use egui::{Color32, Painter, Pos2, Stroke, Ui};
use marchland::{glam::DVec2, tooling::Inspection};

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
pub fn taps(painter: &Painter, screen: &Screen, map_pos: DVec2, point_of: impl Fn(DVec2) -> Option<Pos2>) {
    let (Some(Inspection::Flood(passes)), Some(flood)) = (screen.inspection, screen.renderer().label_flood()) else {
        return;
    };
    let Some(step) = flood.steps().nth(passes) else { return };
    let here = ((map_pos - flood.corner) / flood.texel_side).floor();
    let corner = |texel: DVec2| flood.corner + texel.clamp(DVec2::ZERO, flood.size.as_dvec2() - 1.0) * flood.texel_side;
    let within = |texel: DVec2, share: DVec2| point_of(corner(texel) + share * flood.texel_side);
    for tap in 0..9 {
        let tapped = here + DVec2::new(f64::from(tap % 3 - 1), f64::from(tap / 3 - 1)) * f64::from(step);
        if let [Some(from), Some(to)] = [here, tapped].map(|texel| within(texel, DVec2::splat(0.5))) {
            painter.line_segment([from, to], Stroke::new(1.0, Color32::from_white_alpha(150)));
        }
        let square = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].into_iter().map(|share| within(tapped, share));
        let Some(square) = square.collect::<Option<Vec<Pos2>>>() else { continue };
        for stroke in [Stroke::new(3.5, Color32::BLACK), Stroke::new(2.0, Color32::WHITE)] {
            painter.add(egui::Shape::closed_line(square.clone(), stroke));
        }
    }
}
