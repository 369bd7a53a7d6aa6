//! The ground of generated worlds.

use std::collections::HashSet;

use marchland::{
    Attribute, Kind, Map, MapSpec, PathKind,
    edit::Document,
    generate::{Options, landscape, world},
    glam::Vec2,
};

/// The built-in map, and a world that wraps.
fn worlds() -> [(MapSpec, Map); 2] {
    let mut round = world(Options { provinces: 120, countries: 6, seed: 4, wrap: true }).unwrap();
    landscape(&mut round, 4, "round").unwrap();
    [Document::open("maps/continent.ron").unwrap().spec().clone(), round].map(|spec| {
        let map = Map::new(&spec).unwrap();
        (spec, map)
    })
}

fn kind_at(map: &Map, point: Vec2) -> Kind {
    map.province(map.province_at(point).unwrap()).unwrap().kind
}

/// From 0 to 1.
fn heights(spec: &MapSpec) -> impl Fn(Vec2) -> f32 {
    let greys = image::load_from_memory(&spec.terrain.heights.as_ref().unwrap().bytes).unwrap().into_luma16();
    move |point| {
        let texel = (point / spec.size * Vec2::new(greys.width() as f32, greys.height() as f32)).as_uvec2();
        f32::from(greys.get_pixel(texel.x % greys.width(), texel.y).0[0]) / 65535.0
    }
}

#[test]
fn rivers_run_down_to_the_sea_roads_join_towns_over_land_and_arrows_lead_into_conquests() {
    for (spec, map) in worlds() {
        let of_kind =
            |kind| Vec::from_iter(spec.paths.iter().filter(|path| path.kind == kind).map(|path| &path.points));
        let (rivers, roads, height) = (of_kind(PathKind::River), of_kind(PathKind::Road), heights(&spec));
        assert!(rivers.len() > 10 && roads.len() > 30);
        for (index, river) in rivers.iter().enumerate() {
            let mouth = river[river.len() - 1];
            let is_tributary = rivers[..index].iter().any(|other| other.contains(&mouth));
            assert!(is_tributary || kind_at(&map, mouth) == Kind::Sea, "a river ends at {mouth}");
            // A bend may cut into the side of the valley.
            let rise = river.windows(2).map(|step| height(step[1]) - height(step[0])).fold(0.0, f32::max);
            assert!(height(river[0]) >= height(mouth) && rise < 0.04, "the river to {mouth} climbs by {rise}");
        }

        let ends = Vec::from_iter(roads.iter().flat_map(|road| [road[0], road[road.len() - 1]]));
        for &end in &ends {
            let is_fork = ends.iter().filter(|&&other| other == end).count() >= 3;
            assert!(is_fork || spec.places.iter().any(|place| place.at == end), "a road ends at {end}");
        }
        for &point in roads.iter().copied().flatten().chain(spec.places.iter().map(|place| &place.at)) {
            assert_eq!(kind_at(&map, point), Kind::Land, "{point}");
        }
        let capitals = spec.places.iter().filter(|place| place.rank == 1).map(|place| map.holder_at(place.at, 0.0));
        assert!(capitals.eq(map.countries().map(|(id, _)| Some(id))));
        let names = spec.provinces.iter().flat_map(|own| &own.name).chain(spec.places.iter().map(|own| &own.name));
        assert_eq!(HashSet::<_>::from_iter(names).len(), spec.provinces.len() + spec.places.len());

        assert_eq!(spec.routes.len(), spec.history.len());
        for (route, change) in spec.routes.iter().zip(&spec.history) {
            let [tail, tip] = [0, 2].map(|at| map.province_at(route.points[at]).unwrap());
            assert_eq!(map.owner(tail, change.at - 0.01), map.find_country(change.to.as_ref().unwrap()));
            assert!(change.provinces.contains(&map.province(tip).unwrap().id) && route.from == Some(change.at));
        }
    }
}

#[test]
fn heights_and_colours_agree_with_the_provinces() {
    let document = Document::open("maps/continent.ron").unwrap();
    let (spec, map) = (document.spec(), document.map());
    let picture = image::load_from_memory(&spec.terrain.picture.as_ref().unwrap().bytes).unwrap().into_rgb8();
    let red = |point: Vec2| {
        let texel = (point / spec.size * Vec2::new(picture.width() as f32, picture.height() as f32)).as_uvec2();
        f32::from(picture.get_pixel(texel.x, texel.y).0[0])
    };
    let mean = |terrain: &str, value: &dyn Fn(Vec2) -> f32| {
        let wanted = Attribute::Text(terrain.into());
        let provinces = spec.provinces.iter().filter(|own| own.attributes.get("terrain") == Some(&wanted));
        let values =
            Vec::from_iter(provinces.map(|own| value(map.anchor(map.find_province(&own.id).unwrap()).unwrap())));
        values.iter().sum::<f32>() / values.len() as f32
    };
    let height = heights(spec);
    assert!(["farmland", "hills", "mountains"].map(|terrain| mean(terrain, &height)).is_sorted_by(|a, b| 1.5 * a < *b));
    assert!(
        ["forest", "plains", "steppe", "desert"].map(|terrain| mean(terrain, &red)).is_sorted_by(|a, b| a + 15.0 < *b)
    );
}

#[test]
fn any_map_gets_a_landscape() {
    for text in [
        "Map(size: (0.5, 0.001))",
        "Map(size: (90000, 900), provinces: [(id: 1, seeds: [(5, 5)])])",
        "Map(size: (10, 900), wrap: true, provinces: [(id: 1, kind: Lake, seeds: [(5, 5)])])",
    ] {
        let mut spec = Document::load("map.ron", |_| Ok(text.into()), None).unwrap().spec().clone();
        landscape(&mut spec, 1, "map").unwrap();
        assert!(spec.terrain.heights.is_some() && Map::new(&spec).is_ok(), "{text}");
    }
}

/// `RENEW_GOLDEN=1` replaces it.
#[test]
fn the_example_game_has_the_landscape_of_its_provinces() {
    let shipped = Document::open("maps/isle.ron").unwrap();
    let mut made = shipped.spec().clone();
    landscape(&mut made, 1, "isle").unwrap();
    if std::env::var_os("RENEW_GOLDEN").is_some() {
        let text = std::fs::read_to_string("maps/isle.ron").unwrap();
        std::fs::write("maps/isle.ron", format!("{}\n{made}", text.lines().next().unwrap())).unwrap();
        for file in made.terrain.files().into_iter().filter_map(|(_, file)| file) {
            std::fs::write(format!("maps/{}", file.name), &file.bytes).unwrap();
        }
    }
    assert!(made == *Document::open("maps/isle.ron").unwrap().spec());
}
