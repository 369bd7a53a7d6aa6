//! What the tools draw over the map: seeds, handles, the line that is being drawn, and the brush.

use egui::{Color32, Painter, Pos2, Shape, Stroke};
use marchland::{
    edit::Entry,
    glam::{DVec2, Vec2},
};

use crate::viewer::session::{Session, Subject, Tool};

/// With more dots than this in view, only those that are selected are drawn.
const MAX_DOTS: usize = 12_000;

/// Gives where a point of the map shows, if it is in sight.
pub trait Projection: Fn(DVec2) -> Option<Pos2> + Clone {}
impl<T: Fn(DVec2) -> Option<Pos2> + Clone> Projection for T {}

pub fn show(painter: &Painter, point_of: impl Projection, shows_seeds: bool, session: &Session) {
    let (map, tools) = (session.map(), &session.tools);
    if map.province_at(Vec2::ZERO).is_none() {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO].map(|corner| corner * map.size());
        let edge = corners.windows(2).flat_map(|side| (0..=32).map(|part| side[0].lerp(side[1], part as f32 / 32.0)));
        line(painter, &point_of, edge, Color32::from_gray(150));
    }
    if shows_seeds || tools.tool == Tool::Seeds {
        let (provinces, selected) = (&session.spec().provinces, session.selected_province().map(|id| id.index()));
        let moved = |seed| tools.dragged_seed().filter(|(from, _)| *from == seed).map_or(seed, |(_, to)| to);
        let seeds = provinces
            .iter()
            .enumerate()
            .flat_map(|(index, it)| it.seeds.iter().map(move |&seed| (Some(index) == selected, moved(seed))));
        dots(painter, &point_of, seeds);
    }
    let selected = if let Some(Subject::Entry(entry)) = &session.selection {
        entry.place(session.spec()).map(|_| entry)
    } else {
        None
    };
    if tools.tool == Tool::Place {
        dots(painter, &point_of, map.places().iter().map(|place| (false, place.at)));
    }
    match tools.moved().or(selected) {
        Some(Entry::Place(place)) => dots(painter, &point_of, [(true, place.at)].into_iter()),
        Some(Entry::Path(path)) => {
            line(painter, &point_of, path.points.iter().copied(), Color32::GOLD);
            dots(painter, &point_of, path.points.iter().map(|&point| (false, point)));
        }
        _ => {}
    }
    if let Some(drawn) = tools.line().filter(|_| tools.tool != Tool::Brush) {
        let closing = drawn.points.first().filter(|_| tools.tool == Tool::Found);
        line(painter, &point_of, drawn.points.iter().chain(closing).copied(), Color32::WHITE);
    }
}

/// The rim of the brush, as it lies on the ground.
pub fn brush(painter: &Painter, point_of: impl Projection, centre: DVec2, radius: f64) {
    let rim = (0..=48)
        .map(|step| (centre + DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 48.0) * radius).as_vec2());
    line(painter, &point_of, rim, Color32::WHITE);
}

fn line(painter: &Painter, point_of: &impl Projection, points: impl Iterator<Item = Vec2>, color: Color32) {
    let shown = Vec::from_iter(points.map(|point| point_of(point.into())));
    // A step from one copy of a map that wraps to another is not drawn.
    let goes_on = |a: &Option<Pos2>, b: &Option<Pos2>| {
        a.zip(*b).is_some_and(|(a, b)| a.distance(b) < painter.clip_rect().size().length())
    };
    for stroke in [Stroke::new(3.0, Color32::from_black_alpha(170)), Stroke::new(1.4, color)] {
        painter
            .extend(shown.chunk_by(goes_on).map(|part| Shape::line(part.iter().flatten().copied().collect(), stroke)));
    }
}

fn dots(painter: &Painter, point_of: &impl Projection, points: impl Iterator<Item = (bool, Vec2)> + Clone) {
    let in_view = points.filter_map(|(is_selected, point)| Some((is_selected, point_of(point.into())?)));
    let is_crowded = in_view.clone().nth(MAX_DOTS).is_some();
    for (is_selected, point) in in_view.filter(|(is_selected, _)| *is_selected || !is_crowded).take(MAX_DOTS) {
        let (radius, fill) = if is_selected { (4.5, Color32::GOLD) } else { (2.5, Color32::WHITE) };
        painter.circle(point, radius, fill, Stroke::new(1.0, Color32::BLACK));
    }
    if is_crowded {
        let corner = painter.clip_rect().left_top() + egui::Vec2::splat(8.0);
        let font = egui::FontId::default();
        painter.text(corner, egui::Align2::LEFT_TOP, "Zoom in to see them all.", font, Color32::WHITE);
    }
}
