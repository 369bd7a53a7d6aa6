//! A shapefile comes in as its GeoJSON would, zipped or not.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Write},
};

use marchland::{
    Result,
    import::{GeoOptions, Imported, Recipe, Source, Tables},
};
use shapefile::{Point, Polygon, PolygonRing, ShapeWriter};

use crate::{
    importing::{loaded, under, world},
    kit::*,
};

type Files = BTreeMap<String, Vec<u8>>;

/// Three squares, of which the first has a hole. Each of `rows` is a mark of deletion, an id of 3 and a name of 8 bytes.
fn files(rows: [&[u8; 12]; 3]) -> Files {
    let ring = |west: f64, side: f64| {
        let corners = [(0.0, 0.0), (0.0, side), (side, side), (side, 0.0), (0.0, 0.0)];
        corners.map(|(x, y)| Point::new(west + x, y - side / 2.0)).to_vec()
    };
    let (mut shp, mut shx) = (Cursor::new(Vec::new()), Cursor::new(Vec::new()));
    let mut writer = ShapeWriter::with_shx(&mut shp, &mut shx);
    for west in [0.0, 20.0, 40.0] {
        let hole = (west == 0.0).then(|| PolygonRing::Inner(ring(5.0, 10.0)));
        let rings = hole.into_iter().chain([PolygonRing::Outer(ring(west, 20.0))]);
        writer.write_shape(&Polygon::with_rings(rings.collect())).unwrap();
    }
    drop(writer);
    let mut dbf = [&[3, 99, 1, 1, 3, 0, 0, 0, 97, 0, 12][..], &[0; 21]].concat();
    for (name, length) in [(b"ID\0\0\0\0\0\0\0\0\0N", 3), (b"NAME\0\0\0\0\0\0\0C", 8)] {
        dbf.extend([&name[..], &[0, 0, 0, 0, length], &[0; 15]].concat());
    }
    dbf.push(0x0d);
    dbf.extend(rows.into_iter().flatten());
    let parts = [("shp", shp.into_inner()), ("shx", shx.into_inner()), ("dbf", dbf), ("cpg", b"1252\r\n".into())];
    parts.into_iter().map(|(ending, bytes)| (format!("a.{ending}"), bytes)).collect()
}

fn sound() -> Files {
    files([b"   1\xc9gypte  ", b"*  2Gone    ", b"   3Oak     "])
}

fn zipped(files: &Files) -> Files {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        for name in [format!("folder/{}", name.to_uppercase()), format!("__MACOSX/._{name}")] {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
    }
    Files::from([("a.zip".into(), zip.finish().unwrap().into_inner())])
}

fn import(name: &str, files: &Files, options: GeoOptions) -> Result<Imported> {
    let read = |name: &str| files.get(name).cloned().ok_or(io::ErrorKind::NotFound.into());
    Recipe { source: Source::GeoJson(name.into(), options), tables: Tables::default() }.run(read, |_| {})
}

#[test]
fn holes_encodings_and_deleted_rows() {
    let mut bare = sound();
    bare.retain(|name, _| ["a.shp", "a.dbf"].contains(&&**name));
    for (name, files) in [("a.shp", sound()), ("a.zip", zipped(&sound())), ("a.shp", bare)] {
        let map = loaded(import(name, &files, world()).unwrap());
        assert_eq!([2.0, 10.0, 30.0, 50.0].map(|longitude| under(&map, longitude, 0.0)), ["1", "sea", "sea", "3"]);
        assert_eq!(map.province(map.find_province("1").unwrap()).unwrap().name.as_deref(), Some("Égypte"));
    }
}

#[test]
fn no_damaged_byte_panics() {
    for (name, files) in [("a.shp", sound()), ("a.zip", zipped(&sound()))] {
        // An unknown property ends each import as soon as the files are read.
        let options = GeoOptions { id: Some("none".into()), ..world() };
        let bytes = files.iter().flat_map(|(file, bytes)| (0..bytes.len()).map(move |at| (file, at)));
        for ((file, at), byte) in bytes.flat_map(|place| [(place, 0), (place, 0xff)]) {
            let mut damaged = files.clone();
            damaged.get_mut(file).unwrap()[at] = byte;
            assert_mentions(import(name, &damaged, options.clone()).unwrap_err(), &[name]);
        }
    }
}

#[test]
fn projected_coordinates_are_flat_however_small() {
    let mut files = sound();
    assert!(import("a.shp", &files, GeoOptions::default()).unwrap().spec.geography.is_some());
    files.insert("a.prj".into(), br#"PROJCS["Grid",GEOGCS["WGS 84"]]"#.into());
    assert!(import("a.shp", &files, GeoOptions::default()).unwrap().spec.geography.is_none());
}

#[test]
fn what_is_missing_damaged_or_too_large_is_named() {
    let refusal = |name: &str, mut files: Files, change: &dyn Fn(&mut Files)| {
        change(&mut files);
        import(name, &files, world()).unwrap_err()
    };
    assert_mentions(refusal("a.shp", sound(), &|files| drop(files.remove("a.dbf"))), &["a.dbf", "missing"]);
    assert_mentions(refusal("a.dbf", sound(), &|_| {}), &["give the .shp"]);
    assert_mentions(refusal("a.shp", sound(), &|files| files.get_mut("a.dbf").unwrap()[4] = 2), &["one row for each"]);
    assert_mentions(refusal("a.shp", sound(), &|files| files.get_mut("a.dbf").unwrap()[7] = 9), &["limit"]);
    for name in ["a.shp", "a.dbf"] {
        assert_mentions(refusal("a.shp", sound(), &|files| files.get_mut(name).unwrap().truncate(120)), &["cut short"]);
    }
    let twice = |files: &mut Files| {
        files.insert("b.shp".into(), Vec::new());
        *files = zipped(files);
    };
    assert_mentions(refusal("a.zip", sound(), &twice), &["A.SHP", "B.SHP"]);
    let swollen = |files: &mut Files| {
        let zip = files.get_mut("a.zip").unwrap();
        let entry = zip.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
        zip[entry + 27] = 0x40;
    };
    assert_mentions(refusal("a.zip", zipped(&sound()), &swollen), &["limit of 256 MB"]);
}
