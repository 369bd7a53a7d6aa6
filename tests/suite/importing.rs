//! Bitmaps, GeoJSON and Azgaar's cells come in with their shapes.

use std::io::{Cursor, Write};

use image::{ImageFormat, Rgb, RgbImage};
use marchland::{
    Kind, Map, Result,
    glam::{DVec2, dvec2},
    import::{GeoOptions, Imported, Projection, Recipe, Source, Tables},
};
use serde_json::{Value, json};

use crate::kit::*;

pub fn encoded(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn import(source: Source, bytes: &[u8]) -> Result<Imported> {
    Recipe { source, tables: Tables::default() }.run(|_| Ok(bytes.to_vec()), |_| {})
}

pub fn bitmap(bytes: &[u8], wrap: bool) -> Result<Imported> {
    import(Source::Bitmap { image: "map.png".into(), table: None, wrap }, bytes)
}

/// The map as its files load again, with no file system.
pub fn loaded(imported: Imported) -> Map {
    let document = imported.into_document("maps/world.ron").unwrap();
    Map::load("maps/world.ron", |name| Ok(document.files()[name].to_vec())).unwrap()
}

fn painted(width: u32, height: u32, wrap: bool, color: impl Fn(u32, u32) -> u8) -> Map {
    let image = RgbImage::from_fn(width, height, |x, y| {
        Rgb([color(x, y).wrapping_mul(67), color(x, y), color(x, y).wrapping_mul(151)])
    });
    let map = loaded(bitmap(&encoded(&image, ImageFormat::Png), wrap).unwrap());
    for (x, y, Rgb([red, green, blue])) in image.enumerate_pixels() {
        assert_eq!(
            at(&map, f64::from(x) + 0.5, f64::from(y) + 0.5),
            format!("{red:02x}{green:02x}{blue:02x}"),
            "({x}, {y})"
        );
    }
    map
}

pub fn at(map: &Map, x: f64, y: f64) -> &str {
    map.province_at(dvec2(x, y)).map_or("-", |id| &map.province(id).unwrap().id)
}

#[test]
fn no_pixel_changes_province_however_ragged_the_bitmap() {
    for (seed, size, wrap) in [(1, (40, 30), false), (2, (40, 30), true), (3, (1, 1), true), (4, (17_000, 2), false)] {
        let noise = |x: u32, y: u32, grain: u32| {
            fastrand::Rng::with_seed(seed << 40 | u64::from(x / grain) << 20 | u64::from(y / grain)).u8(..4)
        };
        painted(size.0, size.1, wrap, |x, y| if noise(x, y, 7) == 0 { noise(x, y, 1) } else { noise(x + y, y, 5) });
    }
}

/// Where the first border lies, down the column at `x`.
fn border_y(map: &Map, x: f64) -> f64 {
    (1..).map(|step| f64::from(step) / 100.0).find(|&y| at(map, x, y) != at(map, x, 0.0)).unwrap()
}

#[test]
fn staircases_become_lines_and_curves_and_corners_stay_sharp() {
    for slope in [1.0 / 37.0, 1.0 / 6.3, 0.71] {
        let map = painted(200, 160, false, |x, y| u8::from(f64::from(y) + 0.5 > 9.3 + slope * (f64::from(x) + 0.5)));
        let worst =
            (40..160).map(|x| (border_y(&map, x.into()) - 9.3 - slope * f64::from(x)).abs()).fold(0.0, f64::max);
        assert!(worst < 0.2, "{slope}: {worst}");
    }
    let disc = painted(80, 80, false, |x, y| u8::from(dvec2(x.into(), y.into()).distance(DVec2::splat(39.5)) < 30.0));
    assert!(
        (20..60).all(|x| (dvec2(x.into(), border_y(&disc, x.into())).distance(DVec2::splat(40.0)) - 30.0).abs() < 0.3)
    );
    let square = painted(30, 30, false, |x, y| u8::from((10..20).contains(&x) && (10..20).contains(&y)));
    assert!([10.03, 15.0, 19.97].iter().all(|&x| (border_y(&square, x) - 10.0).abs() < 0.02));
}

#[test]
fn four_that_meet_at_a_point_are_not_all_neighbours_and_the_seam_joins() {
    for wrap in [false, true] {
        let map = painted(30, 20, wrap, |x, y| (x / 10 + y / 10 * 3) as u8);
        let corner = map.province_at(dvec2(1.0, 1.0)).unwrap();
        assert_eq!(map.neighbours(corner).len(), 2 + usize::from(wrap));
    }
}

#[test]
fn a_blurred_bitmap_is_told_from_a_map() {
    let soft = RgbImage::from_fn(60, 60, |x, y| {
        Rgb([200, (255.0 * (f64::from(y) - 20.0 - f64::from(x) / 9.0).clamp(0.0, 1.0)) as u8, 30])
    });
    assert_mentions(bitmap(&encoded(&soft, ImageFormat::Bmp), false).unwrap_err(), &["map.png", "antialiasing"]);
    assert_mentions(bitmap(&[0xff, 0xd8, 0xff, 0xe0, 0, 0], false).unwrap_err(), &["JPEG"]);
}

pub fn feature(id: &str, polygons: Value) -> Value {
    json!({"type": "Feature", "properties": {"code": id, "NAME": format!("Land {id}"), "country": "X"}, "geometry": {"type": "MultiPolygon", "coordinates": polygons}})
}

pub fn square(west: f64, south: f64, east: f64, north: f64) -> Value {
    json!([[west, south], [east, south], [east, north], [west, north], [west, south]])
}

pub fn geojson(features: &[Value], options: GeoOptions) -> Result<Imported> {
    let text = serde_json::to_string_pretty(&json!({"type": "FeatureCollection", "features": features})).unwrap();
    import(Source::GeoJson("world.json".into(), options), text.as_bytes())
}

pub fn world() -> GeoOptions {
    GeoOptions {
        projection: Some(Projection::Equirectangular),
        bounds: Some([-180.0, -90.0, 180.0, 90.0]),
        ..Default::default()
    }
}

pub fn under(map: &Map, longitude: f64, latitude: f64) -> &str {
    at(map, (longitude + 180.0) * 10.0, (90.0 - latitude) * 10.0)
}

#[test]
fn holes_windings_the_180th_meridian_and_the_poles() {
    let features = [
        feature("ring", json!([[square(0.0, 0.0, 40.0, 40.0), square(10.0, 10.0, 30.0, 30.0)]])),
        feature("enclave", json!([[square(20.0, 10.0, 10.0, 20.0)]])),
        feature("across", json!([[square(170.0, 0.0, -170.0, 10.0)]])),
        feature("cut", json!([[square(170.0, 50.0, 180.0, 60.0)]])),
        feature("cut", json!([[square(-180.0, 50.0, -170.0, 55.0)]])),
        feature("south", json!([[square(-180.0, -90.0, 180.0, -70.0)]])),
        feature("north", json!([[[[0, 80], [120, 80], [-120, 80], [0, 80]]]])),
    ];
    let map = loaded(geojson(&features, world()).unwrap());
    let places = [
        (5.0, 5.0),
        (15.0, 15.0),
        (25.0, 25.0),
        (179.0, 5.0),
        (-179.0, 5.0),
        (90.0, 5.0),
        (-179.99, 52.0),
        (-179.99, 57.0),
        (179.99, 57.0),
        (3.0, -80.0),
        (-60.0, 85.0),
    ];
    let expected = ["ring", "enclave", "sea", "across", "across", "sea", "cut", "sea", "cut", "south", "north"];
    assert_eq!(places.map(|(longitude, latitude)| under(&map, longitude, latitude)), expected);
    let ring = map.find_province("ring").unwrap();
    assert!(
        map.wraps()
            && (map.area(ring) / 120_000.0 - 1.0).abs() < 1e-4
            && map.province(ring).unwrap().name.as_deref() == Some("Land ring")
    );
}

#[test]
fn slivers_close_and_overlaps_go_to_one_side() {
    let wobble = |phase: f64, step: usize| {
        (0..=120).step_by(step).map(move |y| json!([10.0 + 0.02 * (f64::from(y) + phase).sin(), f64::from(y) / 4.0]))
    };
    let half = |x: f64, border: Vec<Value>| json!([[([border, vec![json!([x, 30]), json!([x, 0])]].concat())]]);
    let map = loaded(
        geojson(
            &[feature("w", half(0.0, wobble(0.0, 3).collect())), feature("e", half(20.0, wobble(2.0, 5).collect()))],
            world(),
        )
        .unwrap(),
    );
    let [west, east] = ["w", "e"].map(|id| map.find_province(id).unwrap());
    assert!((map.border_length(west, east) - 300.0).abs() < 2.0, "{}", map.border_length(west, east));
    assert!(
        (10..2990).all(|y| (-9..9).all(|x| under(&map, 10.0 + f64::from(x) / 200.0, f64::from(y) / 100.0) != "sea"))
    );
}

#[test]
fn sharp_corners_are_exact_and_take_few_seeds() {
    let mut rng = fastrand::Rng::with_seed(1);
    let teeth = Vec::from_iter((0..=1000).map(|tooth| dvec2(f64::from(tooth) / 100.0, 10.0 + rng.f64() / 4.0)));
    let ring = teeth.iter().map(DVec2::to_array).chain([[10.0, 0.0], [0.0, 0.0]]);
    let saw = feature("saw", json!([[Vec::from_iter(ring)]]));
    let map = loaded(geojson(&[saw], GeoOptions { tolerance: Some(0.0), ..world() }).unwrap());
    for middle in teeth.windows(2).map(|ends| ends[0].midpoint(ends[1])) {
        assert_eq!([-0.01, 0.01].map(|up| under(&map, middle.x, middle.y + up)), ["saw", "sea"], "at {middle}");
    }
    let count = map.seeds(map.find_province("saw").unwrap()).len();
    assert!(count < 12_000, "{count}");
}

#[test]
fn features_on_top_of_each_other_leave_their_ground_to_the_first() {
    let copies = (0..1000).map(|index| feature(&format!("p{index}"), json!([[square(0.0, 0.0, 40.0, 40.0)]])));
    let map = loaded(geojson(&Vec::from_iter(copies), world()).unwrap());
    assert_eq!([under(&map, 39.9, 20.0), under(&map, 40.1, 20.0)], ["p0", "sea"]);
}

#[test]
fn a_region_and_a_plane_get_bounds_that_suit_them() {
    let fiji = loaded(
        geojson(
            &[feature("a", json!([[square(177.0, -19.0, 179.0, -17.0)], [square(-180.0, -17.0, -179.0, -16.0)]]))],
            GeoOptions::default(),
        )
        .unwrap(),
    );
    assert!(
        !fiji.wraps() && fiji.area(fiji.find_province("a").unwrap()) > 0.3 * f64::from(fiji.size().x * fiji.size().y)
    );
    let plane = [
        feature("low", json!([[square(5e5, 4e6, 6e5, 4.1e6)]])),
        feature("high", json!([[square(5e5, 4.1e6, 6e5, 4.2e6)]])),
    ];
    let map = loaded(geojson(&plane, GeoOptions::default()).unwrap());
    assert_eq!([at(&map, 900.0, 900.0), at(&map, 900.0, 2700.0), at(&map, 5.0, 5.0)], ["high", "low", "sea"]);
}

#[test]
fn geojson_reads_the_same_however_it_was_saved() {
    let text =
        json!({"type": "FeatureCollection", "features": [feature("Besançon", json!([[square(0.0, 0.0, 9.0, 9.0)]]))]})
            .to_string();
    let mut gzipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzipped.write_all(text.as_bytes()).unwrap();
    let marked = format!("\u{feff}{text}\r\n");
    let forms =
        [gzipped.finish().unwrap(), marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into_bytes()];
    let read = |bytes: &[u8]| import(Source::GeoJson("a".into(), GeoOptions::default()), bytes).unwrap().spec;
    assert!(forms.iter().all(|form| read(form) == read(text.as_bytes())));
    let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
    assert_mentions(
        import(Source::GeoJson("a".into(), GeoOptions::default()), &latin).unwrap_err(),
        &["a:1:", "UTF-8"],
    );
}

#[test]
fn faults_in_geojson_name_the_feature() {
    let sound = || feature("a", json!([[square(0.0, 0.0, 9.0, 9.0)]]));
    let changed = |pointer: &str, value: Value| {
        let mut other = sound();
        *other.pointer_mut(pointer).unwrap() = value;
        geojson(&[sound(), other], GeoOptions { id: Some("CODE".into()), ..Default::default() })
    };
    assert_mentions(
        changed("/geometry/coordinates/0/0/1/0", Value::Null).unwrap_err(),
        &["world.json:", "feature 2 (Land a)", "null"],
    );
    assert_mentions(changed("/properties/country", json!("Y")).unwrap_err(), &["feature 2", "feature 1", "`a`"]);
    assert_mentions(changed("/geometry", Value::Null).unwrap().notes.join("\n"), &["feature 2", "no geometry"]);
    assert_mentions(changed("/properties/code", Value::Null).unwrap_err(), &["feature 2", "has no `code`", "--id"]);
    assert_mentions(changed("/properties", json!([1])).unwrap_err(), &["feature 2", "not an object"]);
}

#[test]
fn azgaars_cells_become_provinces_states_seas_and_lakes() {
    let cells = [
        ("ocean", 0, 0),
        ("island", 3, 7),
        ("island", 3, 7),
        ("lake", 0, 0),
        ("island", 4, 0),
        ("island", 0, 0),
        ("ocean", 0, 0),
    ];
    let cell = |(index, (kind, state, province)): (i32, (&str, i32, i32))| {
        let properties = json!({"id": index, "type": kind, "state": state, "province": province, "population": 5, "neighbors": [index - 1, index + 1]});
        json!({"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": [square(index.into(), 0.0, f64::from(index + 1), 1.0)]}})
    };
    let text =
        json!({"type": "FeatureCollection", "features": (0..).zip(cells).map(cell).collect::<Vec<_>>()}).to_string();
    let map = loaded(import(Source::Azgaar("cells".into()), text.as_bytes()).unwrap());
    let describe = |index: i32| {
        let id = map.province_at(dvec2((f64::from(index) + 0.5) * 3600.0 / 7.0, 200.0)).unwrap();
        (map.province(id).unwrap().kind, map.owner(id, 0.0).map_or("-", |owner| &map.country(owner).unwrap().id))
    };
    assert_eq!(
        [0, 2, 3, 4, 5].map(describe),
        [(Kind::Sea, "-"), (Kind::Land, "3"), (Kind::Lake, "-"), (Kind::Land, "4"), (Kind::Land, "-")]
    );
    assert_eq!((map.provinces().len(), map.countries().len()), (6, 2));
}

#[test]
fn a_repainted_bitmap_updates_the_ground_and_keeps_hand_edits() {
    let mut desk = crate::desktop::Desktop::new();
    let paint = |desk: &crate::desktop::Desktop, stripes: &[u8]| {
        let image = RgbImage::from_fn(10 * stripes.len() as u32, 10, |x, _| Rgb([stripes[x as usize / 10]; 3]));
        std::fs::write(desk.path("map.bmp"), encoded(&image, ImageFormat::Bmp)).unwrap();
    };
    paint(&desk, &[0x11, 0x55, 0x99]);
    succeed(&desk.folder, "import bitmap map.bmp -o world.ron");
    assert_mentions(fail(&desk.folder, "import bitmap map.bmp -o world.ron", 1), &["--update", "--force"]);
    let edited =
        desk.read("world.ron").replace(r#"(id: "111111", "#, "// Mine.\n        (id: \"west\", name: \"West\", ");
    desk.write("world.ron", &edited);

    desk.launch(program().args("import bitmap map.bmp -o world.ron --watch".split(' ')));
    desk.wait_until("it is watching", |desk| desk.read("errors.log").contains("waiting"));
    assert_eq!(desk.read("world.ron"), edited);
    paint(&desk, &[0x11, 0x11, 0xdd, 0x99]);
    desk.wait_until("it has updated", |desk| desk.read("errors.log").matches("waiting").count() == 2);
    let added = "\"999999\"]),\n        (id: \"dddddd\", shapes: [\"dddddd\"]),\n";
    assert_eq!(desk.read("world.ron"), edited.replace("(30, 10)", "(40, 10)").replace("\"999999\"]),\n", added));
    assert_eq!(succeed(&desk.folder, "pick world.ron 15,5 25,5 35,5"), "west\t-\ndddddd\t-\n999999\t-\n");
    assert_mentions(desk.read("errors.log"), &["`555555` is no longer"]);

    std::fs::write(desk.path("world.seeds"), b"Marchland seeds\n\x03").unwrap();
    assert_mentions(fail(&desk.folder, "check world.ron", 1), &["world.ron:4:", "world.seeds is version 3"]);
}

#[test]
fn the_earth_that_ships_opens_and_has_no_history() {
    let earth = Map::open("maps/earth.ron").unwrap();
    let france = earth.find_country("France").unwrap();
    assert!(earth.wraps() && earth.history_span().is_none() && earth.provinces_of(france, 0.0).count() > 90);
    let (globe, size) = (earth.geography().unwrap(), earth.size().as_dvec2());
    let waters = [(3.0, 56.0, "north-sea"), (33.0, -1.0, "lake-victoria"), (179.99, -30.0, "south-pacific-ocean")];
    for (longitude, latitude, id) in waters {
        let point = globe.share_at(dvec2(longitude, latitude)) * size;
        assert_eq!(at(&earth, point.x, point.y), id);
    }
    assert!(earth.provinces().all(|(_, province)| province.kind != Kind::Sea || province.name.is_some()));
    let is_dry = |at| !earth.province(earth.province_at(at).unwrap()).unwrap().kind.is_water();
    assert!(earth.places().len() > 200 && earth.places().iter().all(|place| is_dry(place.at)));
    let mut nile = earth.paths().iter().filter(|path| path.name.as_deref() == Some("Nile")).peekable();
    assert!(nile.peek().is_some() && nile.all(|path| path.points[0].y > path.points.last().unwrap().y));
}
