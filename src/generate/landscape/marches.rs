//! An arrow for each conquest in a map's history, from inside the taker's land to the far side of what it takes.

use glam::Vec2;

use super::survey::Survey;
use crate::{ChangeSpec, ProvinceId, Rgba, Route};

/// How much black goes into the taker's colour.
const SHADE: f32 = 0.42;

pub(super) fn march(survey: &Survey<'_>, change: &ChangeSpec) -> Option<Route> {
    let (map, before) = (survey.map, change.at.next_down());
    let taker = map.find_country(change.to.as_ref().filter(|_| change.duration > 0.0)?)?;
    let prize: Vec<ProvinceId> = change.provinces.iter().filter_map(|id| map.find_province(id)).collect();
    let origin = map.anchor(*prize.first()?)?;
    let anchor = |province: ProvinceId| map.anchor(province).map_or(origin, |own| map.nearest_copy(own, origin));
    let middle =
        |provinces: &[ProvinceId]| provinces.iter().map(|&id| anchor(id)).sum::<Vec2>() / provinces.len() as f32;
    let best = |provinces: &[ProvinceId], worth: &dyn Fn(Vec2) -> f32| {
        provinces.iter().map(|&id| anchor(id)).max_by(|&a, &b| worth(a).total_cmp(&worth(b)))
    };
    let held_around = |provinces: &[ProvinceId]| -> Vec<ProvinceId> {
        let around = provinces.iter().flat_map(|&province| map.neighbours(province)).copied();
        around.filter(|&next| map.owner(next, before) == Some(taker)).collect()
    };

    let front = held_around(&prize);
    let (front_middle, prize_middle) = (middle(&front), middle(&prize));
    let camp = best(&front, &|point| -point.distance(front_middle))?;
    let ahead = (prize_middle - camp).try_normalize()?;
    let onward = |point: Vec2, ahead: Vec2| (point - camp).dot(ahead) - 0.8 * (point - camp).perp_dot(ahead).abs();
    let tip = best(&prize, &|point| onward(point, ahead))?;
    let rear = [held_around(&front), front].concat();
    let tail = best(&rear, &|point| onward(point, -ahead) - 0.1 * point.distance(camp))?;
    // It bows toward the camp, by enough to show and no more.
    let across = (tip - tail).perp();
    let bow = (camp - tail).dot(across) / across.length_squared();
    let bend = tail.lerp(tip, 0.5) + across * bow.abs().clamp(0.08, 0.16).copysign(bow);

    let points = [tail, bend, tip].map(|point| survey.on_map(survey.in_texels(point)));
    let color = map.country_color(taker, change.at)?.mix(Rgba::hex(0), SHADE);
    (tail != tip).then(|| Route {
        from: Some(change.at),
        until: Some(change.at + change.duration),
        ..Route::new(points, color)
    })
}
