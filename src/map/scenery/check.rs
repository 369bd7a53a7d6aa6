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
        findings.require(&path!["places", index], "rank", rank, 1..=10);
    }
}

pub(crate) fn check_routes(routes: &[Route], findings: &mut Findings) {
    let (count, most) = (routes.iter().map(|route| route.points.len().max(1)).sum::<usize>(), limits::ROUTE_POINTS);
    if count > most {
        return findings.add(&path!["routes"], || format!("the routes have {count} points, and the limit is {most}"));
    }
    for (index, route) in routes.iter().enumerate() {
        findings.require(&path!["routes", index], "width", route.width, 0.0..=64.0);
        findings.require(&path!["routes", index], "travelled", route.travelled, 0.0..=1.0);
        if let Some(place) = route.points.iter().position(|point| !point.is_finite()) {
            findings.add(&path!["routes", index, "points", place], || "this is not a pair of finite numbers".into());
        }
        check_span(route.from, route.until, &path!["routes", index, "until"], findings);
    }
}

pub(in crate::map) fn check_span(from: Option<f64>, until: Option<f64>, path: &[Step], findings: &mut Findings) {
    let (from, until) = (from.unwrap_or(f64::MIN), until.unwrap_or(f64::MAX));
    if !(from.is_finite() && until.is_finite() && from <= until) {
        findings.add(path, || "`from` and `until` must be finite, and in that order".into());
    }
}
