//! The fields of the map as a whole: its size, its warp and its timeline.

use egui::Ui;
use marchland::{Timeline, WarpSpec, edit::Edit};

use crate::viewer::{
    panels::form::{Form, number},
    session::{Calendar, Session},
};

pub(super) fn show(ui: &mut Ui, form: &mut Form, session: &Session) {
    let spec = session.spec();
    let (size, mut wrap, timeline) = (spec.size, spec.wrap, spec.timeline);
    form.text(ui, "Width", &size.x.to_string(), |text| Ok(Edit::SetSize { size: size.with_x(number(text)?), wrap }));
    form.text(ui, "Height", &size.y.to_string(), |text| Ok(Edit::SetSize { size: size.with_y(number(text)?), wrap }));
    form.row(ui, "Wraps", |ui| {
        ui.checkbox(&mut wrap, "East joins west").changed().then_some(Edit::SetSize { size, wrap })
    });

    let warp = spec.warp.unwrap_or(WarpSpec { amplitude: 0.0, wavelength: size.max_element() / 16.0, seed: 0 });
    ui.weak("Warp, which bends all borders");
    form.text(ui, "Amplitude", &warp.amplitude.to_string(), |text| {
        Ok(Edit::SetWarp(Some(WarpSpec { amplitude: number(text)?, ..warp }).filter(|warp| warp.amplitude != 0.0)))
    });
    if spec.warp.is_some() {
        form.text(ui, "Wavelength", &warp.wavelength.to_string(), |text| {
            Ok(Edit::SetWarp(Some(WarpSpec { wavelength: number(text)?, ..warp })))
        });
        form.text(ui, "Noise seed", &warp.seed.to_string(), |text| {
            Ok(Edit::SetWarp(Some(WarpSpec { seed: number(text)?, ..warp })))
        });
    }

    ui.weak("Timeline");
    let start = Calendar::of(session.map()).show(timeline.start);
    form.text(ui, "Starts", &start, |text| {
        Ok(Edit::SetTimeline(Timeline { start: Calendar::read(text)?, ..timeline }))
    });
    form.text(ui, "Per second", &timeline.per_second.to_string(), |text| {
        Ok(Edit::SetTimeline(Timeline { per_second: number(text)?, ..timeline }))
    });
}
