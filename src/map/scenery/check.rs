//! Finds the faults of paths, places and routes.

use glam::Vec2;

use super::spec::{PathSpec, PlaceSpec, Route};
use crate::{
    map::{geometry::is_on_map, limits},
    source::{Findings, Step, path},
};

fn check_point(point: Vec2, size: Vec2, path: &[Step], findings: &mut Findings) {
    if !(point.is_finite() && is_on_map(point, size)) {
        findings.add(path, || {
            format!("the point ({}, {}) lies outside the map's `size`, ({}, {})", point.x, point.y, size.x, size.y)
        });
    }
}

pub(in crate::map) fn check_paths(paths: &[PathSpec], size: Vec2, findings: &mut Findings) {
    for (index, PathSpec { points, .. }) in paths.iter().enumerate() {
        if points.len() < 2 {
            findings.add(&path!["paths", index, "points"], || "a path needs at least two points".into());
        }
        for (place, &point) in points.iter().enumerate() {
            check_point(point, size, &path!["paths", index, "points", place], findings);
        }
    }
}

pub(in crate::map) fn check_places(places: &[PlaceSpec], size: Vec2, findings: &mut Findings) {
    for (index, &PlaceSpec { at, rank, .. }) in places.iter().enumerate() {
        check_point(at, size, &path!["places", index, "at"], findings);
        if !(1..=10).contains(&rank) {
            findings.add(&path!["places", index, "rank"], || format!("`rank` is {rank}, and must be from 1 to 10"));
        }
    }
}

pub(crate) fn check_routes(routes: &[Route], findings: &mut Findings) {
    let (count, most) = (routes.iter().map(|route| route.points.len().max(1)).sum::<usize>(), limits::ROUTE_POINTS);
    if count > most {
        return findings.add(&path!["routes"], || format!("the routes have {count} points, and the limit is {most}"));
    }
    for (index, route) in routes.iter().enumerate() {
        for (field, value, most) in [("width", route.width, 64.0), ("travelled", route.travelled, 1.0)] {
            if !(0.0..=most).contains(&value) {
                findings.add(&path!["routes", index, field], || {
                    format!("`{field}` is {value}, and must be from 0 to {most}")
                });
            }
        }
        if let Some(place) = route.points.iter().position(|point| !point.is_finite()) {
            findings.add(&path!["routes", index, "points", place], || "this is not a pair of finite numbers".into());
        }
        let (from, until) = (route.from.unwrap_or(f64::MIN), route.until.unwrap_or(f64::MAX));
        if !(from.is_finite() && until.is_finite() && from <= until) {
            findings.add(&path!["routes", index, "until"], || {
                "`from` and `until` must be finite, and in that order".into()
            });
        }
    }
}
