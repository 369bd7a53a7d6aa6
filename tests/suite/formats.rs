//! TopoJSON, sequences and Azgaar's full JSON come in, and each file finds its importer.

use std::io::{Cursor, Write};

use marchland::{
    Attribute, Kind, MapSpec, Result,
    glam::dvec2,
    import::{GeoOptions, Source},
};
use serde_json::{Value, json};

use crate::{
    importing::{at, encoded, feature, import, loaded, square, under, world},
    kit::*,
};

/// Two squares with a side in common, and a hole in the eastern.
fn topology() -> Value {
    json!({
        "type": "Topology",
        "transform": {"scale": [10, 5], "translate": [-20, 0]},
        "arcs": [
            [[3, 0], [0, 6]], [[3, 6], [-3, 0], [0, -6], [3, 0]], [[3, 0], [3, 0], [0, 6], [-3, 0]],
            [[4, 2], [1, 0], [0, 2], [-1, 0], [0, -2]],
        ],
        "objects": {
            "all": {"type": "Polygon", "id": "both", "arcs": [[1, 2]]},
            "parts": {"type": "GeometryCollection", "geometries": [
                {"type": "Polygon", "id": "w", "properties": {"name": "West"}, "arcs": [[0, 1]]},
                {"type": "MultiPolygon", "id": 7, "arcs": [[[2, -1], [-4]]]},
                {"type": null, "id": "none"},
            ]},
        },
    })
}

fn polygons(bytes: impl AsRef<[u8]>, options: GeoOptions) -> Result<marchland::import::Imported> {
    import(Source::GeoJson("a.json".into(), options), bytes.as_ref())
}

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn topojson_has_arcs_objects_and_a_grid() {
    let text = topology().to_string();
    let mut plain = topology();
    plain["transform"] = Value::Null;
    plain["arcs"] = json!([
        [[10, 0], [10, 30]],
        [[10, 30], [-20, 30], [-20, 0], [10, 0]],
        [[10, 0], [40, 0], [40, 30], [10, 30]],
        square(20.0, 10.0, 30.0, 20.0)
    ]);
    for bytes in [text.clone().into_bytes(), plain.to_string().into(), zipped(&[("x/a.TopoJSON", text.as_bytes())])] {
        let imported = polygons(bytes, world()).unwrap();
        assert_mentions(imported.notes.join("\n"), &["`parts` is taken", "all, parts"]);
        let map = loaded(imported);
        assert_eq!([-25.0, 0.0, 15.0, 25.0].map(|longitude| under(&map, longitude, 15.0)), ["sea", "w", "7", "sea"]);
    }
    let object = |name: &str| polygons(&text, GeoOptions { object: Some(name.into()), ..world() });
    assert_eq!(under(&loaded(object("ALL").unwrap()), 25.0, 15.0), "both");
    assert_mentions(object("part").unwrap_err(), &["no object `part`", "`parts`"]);
}

#[test]
fn faults_in_topojson_have_a_place() {
    let changed = |pointer: &str, value: Value| {
        let mut topology = topology();
        *topology.pointer_mut(pointer).unwrap() = value;
        topology["arcs"].as_array_mut().unwrap().push(json!(vec![[0, 0]; 10_000]));
        polygons(format!("{topology:#}"), world()).unwrap_err()
    };
    let arcs = "/objects/parts/geometries/0/arcs";
    assert_mentions(changed(arcs, json!([[i64::MIN]])), &["a.json:", "feature 1 (w, West)", "only 5"]);
    assert_mentions(changed(arcs, json!([0])), &["feature 1", "is no Polygon"]);
    assert_mentions(changed(arcs, json!([vec![4; 2000]])), &["limit of 10000000"]);
    assert_mentions(changed("/arcs/1/0", json!([1])), &["arc 1", "missing"]);
    assert_mentions(changed("/transform/scale", json!([1e300, 1])), &["too large"]);
    assert_mentions(changed("/objects", json!(3)), &["a.json:", "not TopoJSON"]);
}

#[test]
fn sequences_read_as_a_collection_and_y_may_run_down() {
    let [a, b] = [("a", 0.0), ("b", 10.0)].map(|(id, y)| feature(id, json!([[square(0.0, y, 20.0, y + 10.0)]])));
    let spec = |text: String| -> MapSpec { polygons(text, world()).unwrap().spec };
    let whole = json!({"type": "FeatureCollection", "features": [a, b]}).to_string();
    assert!(
        [format!("{a}\r\n{b}\r\n"), format!("\x1e{a}\n\x1e{b}\n")].map(spec) == [0; 2].map(|_| spec(whole.clone()))
    );
    let flat = GeoOptions { y_down: true, bounds: Some([0.0, 0.0, 40.0, 40.0]), ..GeoOptions::default() };
    let map = loaded(polygons(&whole, flat).unwrap());
    assert_eq!([450.0, 1350.0, 3000.0].map(|y| at(&map, 900.0, y)), ["a", "b", "sea"]);
    assert_mentions(polygons(&whole, GeoOptions { y_down: true, ..world() }).unwrap_err(), &["--y-down"]);
}

#[test]
fn the_sizes_in_a_zip_count_together() {
    let mut zip = zipped(&[("a.shp", b"x"), ("a.dbf", b"x")]);
    for entry in Vec::from_iter((0..zip.len()).filter(|&at| zip[at..].starts_with(b"PK\x01\x02"))) {
        zip[entry + 27] = 0x09;
    }
    assert_mentions(polygons(zip, world()).unwrap_err(), &["limit of 256 MB"]);
}

/// A column of three cells: a lake at the top, a province, and the sea.
fn full_export() -> Value {
    let cell = |row: u32, feature: u32, state: u32| {
        let corners = [0, 1, 3, 2].map(|corner| 2 * row + corner);
        json!({"v": corners, "c": [], "f": feature, "state": state, "province": state, "culture": state, "pop": 2.5})
    };
    json!({
        "info": {"width": 10, "height": 30}, "settings": {"populationRate": "1000"}, "biomesData": {"name": ["Taiga"]},
        "pack": {
            "cells": [cell(0, 3, 0), cell(1, 2, 1), cell(2, 1, 0)],
            "vertices": Vec::from_iter((0..8).map(|at| json!({"p": [at % 2 * 14 - 2, at / 2 * 10]}))),
            "features": [0, {"type": "ocean"}, {"type": "island", "name": "Isle"}, {"type": "lake", "name": "Mere"}],
            "states": [{"name": "Neutrals"}, {"name": "Avar", "color": "#66c2a5"}],
            "provinces": [0, {"name": "Char"}], "cultures": [{}, {"name": "Koryo"}],
        },
    })
}

#[test]
fn azgaars_full_json_has_names_and_colours() {
    let read = |export: &Value| import(Source::Azgaar("a.json".into()), export.to_string().as_bytes());
    let map = loaded(read(&full_export()).unwrap());
    let [lake, land, sea] =
        [0.5, 1.5, 2.5].map(|y| map.province(map.province_at(dvec2(0.5, y) * 1200.0).unwrap()).unwrap());
    let got = [lake, land, sea].map(|province| (province.kind, province.name.as_deref()));
    assert_eq!(got, [(Kind::Lake, Some("Mere")), (Kind::Land, Some("Char")), (Kind::Sea, None)]);
    let facts = ["biome", "culture", "population"].map(|name| land.attributes[name].clone());
    assert_eq!(facts, [Attribute::Text("Taiga".into()), Attribute::Text("Koryo".into()), Attribute::Number(2500.0)]);
    let state = map.country(map.find_country("1").unwrap()).unwrap();
    assert_eq!((state.name.as_deref(), &*state.color.to_string(), map.size().x), (Some("Avar"), "#66c2a5", 1200.0));

    let mut damaged = full_export();
    damaged["pack"]["cells"][1]["v"][0] = json!(99);
    assert_mentions(read(&damaged).unwrap_err(), &["a.json:1", "feature 2", "vertex"]);
    assert_mentions(read(&json!({"info": {}, "settings": {}, "pack": {}})).unwrap_err(), &["Full JSON"]);
}

#[test]
fn a_file_given_to_the_wrong_importer_is_told_the_right_one() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("geojson", feature("a", json!([[square(0.0, 0.0, 9.0, 9.0)]])).to_string().into_bytes()),
        ("topojson", topology().to_string().into()),
        ("azgaar", full_export().to_string().into()),
        ("shapefile", zipped(&[("a.shp", b"")])),
        ("bitmap", encoded(&image::RgbImage::new(2, 2), image::ImageFormat::Png)),
    ];
    for (right, bytes) in &files {
        std::fs::write(folder.path().join("file"), bytes).unwrap();
        for (wrong, _) in files.iter().filter(|file| file.0 != *right) {
            assert_mentions(fail(&folder, &format!("import {wrong} file -o w.ron"), 1), &[&format!("import {right}")]);
        }
        assert_mentions(fail(&folder, &format!("import {right} . -o w.ron"), 1), &["import mod"]);
    }
}
