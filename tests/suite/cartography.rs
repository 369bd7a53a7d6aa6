//! Each feature of a style, by the pixels that it changes. In these maps a unit is a pixel.

use marchland::{
    Map, MapMode, Preset, Relation, Renderer, Rgba, Snapshot, Style, View,
    glam::{dvec2, uvec2},
};

use crate::kit::*;

/// From west to east, 50 wide each: two red provinces in two regions, a blue one, mountains, sea and a lake.
const STRIP: &str = r##"Map(
    size: (300, 100),
    countries: [(id: "r", color: "#f00"), (id: "b", color: "#00f")],
    provinces: [
        (id: "a", owner: "r", region: "west", attributes: {"terrain": "Forest", "people": 10}, seeds: [(25, 20), (25, 45), (25, 80)]),
        (id: "b", owner: "r", region: "east", attributes: {"terrain": "#123456", "people": 30}, seeds: [(75, 20), (75, 45), (75, 80)]),
        (id: "c", owner: "b", region: "east", seeds: [(125, 20), (125, 45), (125, 80)]),
        (id: "d", kind: Impassable, seeds: [(175, 20), (175, 45), (175, 80)]),
        (id: "e", kind: Sea, seeds: [(225, 20), (225, 45), (225, 80)]),
        (id: "f", kind: Lake, seeds: [(275, 20), (275, 45), (275, 80)]),
    ],
)"##;
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255; 3];

struct Picture(Snapshot);

impl Picture {
    fn at(&self, x: usize, y: usize) -> [u8; 3] {
        let [red, green, blue, _] = self.0.pixels[y * 300 + x];
        [red, green, blue]
    }

    /// The lengths of the whole runs of one channel being on and off, down a column.
    fn runs(&self, x: usize, channel: usize) -> Vec<usize> {
        let column: Vec<bool> = (0..100).map(|y| self.at(x, y)[channel] > 127).collect();
        let runs: Vec<usize> = column.chunk_by(|a, b| a == b).map(<[bool]>::len).collect();
        runs.get(1..runs.len() - 1).unwrap_or_default().to_vec()
    }
}

fn strip() -> Map {
    Map::from_ron(STRIP).unwrap()
}

fn styled(fields: &str) -> Renderer {
    renderer(&format!(r##"(base: Plain, sea: "#fff", lake: "#fff", {fields})"##))
}

fn shoot(renderer: &mut Renderer, map: &Map, time: f64) -> Picture {
    Picture(picture(renderer, map, time, &View::of_whole(map.size(), uvec2(300, 100))))
}

fn draw(fields: &str) -> Picture {
    shoot(&mut styled(fields), &strip(), 0.0)
}

#[test]
fn each_kind_of_line_lies_on_its_own_edges_alone() {
    let lake = Map::from_ron(&STRIP.replace("kind: Sea", "kind: Land")).unwrap();
    for (kind, map, expected) in [
        ("region_border", strip(), vec![50]),
        ("country_border", strip(), vec![100, 150]),
        ("impassable_border", strip(), vec![150, 200]),
        ("coast", strip(), vec![200]),
        ("sea_border", strip(), vec![250]),
        ("lake_shore", lake, vec![250]),
    ] {
        let picture = shoot(&mut styled(&format!(r##"{kind}: (width: 4, color: "#0f0")"##)), &map, 0.0);
        let found: Vec<usize> = (1..6)
            .map(|edge| 50 * edge)
            .filter(|&x| picture.at(x - 2, 50) == GREEN && picture.at(x + 1, 50) == GREEN)
            .collect();
        assert_eq!(found, expected, "{kind}");
    }
}

#[test]
fn a_frontier_and_a_front_take_the_line_of_their_countries_relation() {
    let mut renderer = styled(
        r##"war_border: (width: 4, color: "#0f0"), ally_border: (width: 4, color: "#fff"), vassal_border: (width: 4, color: "#ff0")"##,
    );
    let text = STRIP
        .replace("    provinces:", r#"relations: [(countries: ["b", "r"], kind: war, from: 1, until: 5)], provinces:"#);
    let mut map = Map::from_ron(&text).unwrap();
    assert_eq!([0.0, 1.0, 5.0].map(|time| shoot(&mut renderer, &map, time).at(100, 50)), [[0; 3], GREEN, [0; 3]]);
    let [red, blue] = ["r", "b"].map(|id| map.find_country(id).unwrap());
    map.set_relation(red, blue, Relation::Vassalage).unwrap();
    assert_eq!(shoot(&mut renderer, &map, 1.0).at(100, 50), [255, 255, 0]);
    map.set_relation(red, blue, Relation::Alliance).unwrap();
    map.transfer(&[map.find_province("c").unwrap()], red, 0.0, 2.0).unwrap();
    let picture = shoot(&mut renderer, &map, 1.0);
    assert!((108..145).any(|x| picture.at(x, 50) == WHITE));
}

#[test]
fn dashes_keep_their_length_from_one_cell_to_the_next_and_on_both_sides() {
    let picture = draw(r##"country_border: (width: 4, color: "#0f0", dash: 8, gap: 4)"##);
    let runs = picture.runs(98, 1);
    assert!(runs.len() > 14 && runs.windows(2).all(|pair| pair.contains(&8) && pair.contains(&4)), "{runs:?}");
    assert!((0..100).all(|y| picture.at(98, y)[1].abs_diff(picture.at(101, y)[1]) < 20));
}

#[test]
fn lines_can_be_soft_and_take_each_sides_colour() {
    let soft = draw(r##"country_border: (width: 10, softness: 8, color: "#0f0")"##);
    assert!((100..110).all(|x| soft.at(x, 50)[1] > soft.at(x + 1, 50)[1] || x == 109));
    let toned = draw(r##"fill: 0, country_border: (width: 6, color: "#000", tint: 1)"##);
    assert_eq!([toned.at(98, 50), toned.at(101, 50), toned.at(90, 50)], [RED, BLUE, [0xd9, 0xd4, 0xc5]]);
}

#[test]
fn province_lines_fade_with_the_provinces_size_on_screen() {
    let ink = |fade: u32| draw(&format!(r##"province_border: (width: 3, color: "#0f0", fade: {fade})"##)).at(50, 50)[1];
    assert!(ink(20) == 255 && (80..180).contains(&ink(50)) && ink(75) == 0, "{:?}", [20, 50, 75].map(ink));
}

#[test]
fn the_distance_fields_shade_what_they_should() {
    let gradient = draw("fill: 0, gradient: (width: 40, strength: 1)");
    let greens: Vec<u8> = (60..98).map(|x| gradient.at(x, 50)[1]).collect();
    assert!(greens[0] > greens[37] + 150 && greens.windows(2).all(|pair| pair[1] <= pair[0] + 1));
    let glow = draw(r##"impassable: "#000", outer_glow: (width: 20, strength: 1)"##);
    assert!(
        glow.at(152, 50)[2] > 150 && glow.at(152, 50)[0] < 2 && glow.at(175, 50)[2] < 2 && glow.at(140, 50)[2] > 253
    );
    let shallows = draw(r##"shallows: (width: 20, color: "#000")"##);
    assert!(
        shallows.at(202, 50)[0] < 80 && shallows.at(225, 50)[0] > 253 && shallows.at(197, 50)[0].abs_diff(0x8f) < 2
    );
    let [east, west] = [8, -8].map(|x| draw(&format!(r##"shadow: (width: 4, x: {x}, y: 0, color: "#000")"##)));
    assert!(east.at(204, 50)[0] < 2 && east.at(212, 50)[0] > 253 && west.at(204, 50)[0] > 253);
    let ripples = draw(r##"ripples: (width: 40, spacing: 6, color: "#000")"##);
    let dark: Vec<bool> = (202..245).map(|x| ripples.at(x, 50)[0] < 240).collect();
    assert_eq!(dark.chunk_by(|a, b| a == b).filter(|run| run[0]).count(), 4);
}

#[test]
fn a_slow_gradient_is_dithered_and_grain_is_fixed_to_the_map() {
    let slow = draw(r##"shallows: (width: 64, color: "#00000008")"##);
    assert!((205..215).any(|x| (0..100).any(|y| slow.at(x, y) != slow.at(x, 0))));
    let (mut renderer, map) = (styled("grain: 1"), strip());
    let still = shoot(&mut renderer, &map, 0.0);
    let panned = Picture(picture(
        &mut renderer,
        &map,
        0.0,
        &View::of_rect(dvec2(7.0, 0.0), dvec2(300.0, 100.0), uvec2(300, 100)),
    ));
    assert!((0..100).any(|y| still.at(175, y)[0].abs_diff(0x8f) > 8));
    assert!((0..100).all(|y| still.at(175, y)[0].abs_diff(panned.at(168, y)[0]) < 3));
}

#[test]
fn a_map_mode_colours_provinces_keeps_the_lines_and_fades_without_a_jump() {
    let (mut renderer, map) = (styled(r##"ramp: ["#0f0", "#fff"], categories: {"FOREST": "#0f0"}"##), strip());
    let mode = |name: &str, renderer: &Renderer| MapMode::by_attribute(&map, name, renderer.style());
    assert_mentions(mode("terain", &renderer).unwrap_err(), &["did you mean `terrain`"]);
    renderer.set_mode(&mode("terrain", &renderer).unwrap());
    let picture = shoot(&mut renderer, &map, 0.0);
    assert_eq!([25, 75, 100, 125].map(|x| picture.at(x, 50)), [GREEN, [0x12, 0x34, 0x56], [0; 3], [0xd9, 0xd4, 0xc5]]);

    let step = |renderer: &mut Renderer, seconds: f32| {
        renderer.step_fades(seconds);
        shoot(renderer, &map, 0.0).at(75, 50)
    };
    renderer.set_mode(&mode("people", &renderer).unwrap());
    let midway = step(&mut renderer, 0.17);
    assert!(renderer.is_fading() && (100..170).contains(&midway[0]));
    renderer.set_mode(&MapMode::default());
    assert!(step(&mut renderer, 0.0).iter().zip(midway).all(|(now, before)| now.abs_diff(before) < 2));
    assert!(step(&mut renderer, 1.0) == RED && !renderer.is_fading());
}

#[test]
fn occupied_land_is_striped_and_fog_dims() {
    let mut map = Map::from_ron(&STRIP.replace(r#"region: "west""#, r#"occupier: "b""#)).unwrap();
    let mut renderer = styled(r##"fog: (grey: 1, color: "#00000000")"##);
    renderer.set_fog(map.find_province("c"));
    let picture = shoot(&mut renderer, &map, 0.0);
    assert!(picture.runs(25, 2).len() > 6 && picture.runs(75, 2).is_empty());
    assert_eq!(picture.at(125, 50), [28; 3]);
    map.set_occupier(map.find_province("a").unwrap(), None).unwrap();
    assert!(shoot(&mut renderer, &map, 0.0).runs(25, 2).is_empty());
}

#[test]
fn a_highlight_has_no_line_inside() {
    let (mut renderer, map) =
        (styled(r##"selection: (width: 4, color: "#0f0"), hover: (width: 4, color: "#fff")"##), strip());
    let edges = |renderer: &mut Renderer, color: [u8; 3]| {
        let picture = shoot(renderer, &map, 0.0);
        (1..6)
            .map(|edge| 50 * edge)
            .filter(|&x| picture.at(x - 1, 50) == color && picture.at(x - 4, 50) != color)
            .collect::<Vec<_>>()
    };
    renderer.select(map.find_country("r"));
    assert_eq!(edges(&mut renderer, GREEN), [100]);
    renderer.select(None::<marchland::ProvinceId>);
    renderer.hover(["b", "c", "d"].map(|id| map.find_province(id).unwrap()).to_vec());
    assert_eq!(edges(&mut renderer, WHITE), [50, 200]);
}

#[test]
fn a_tiny_country_stays_visible() {
    let mut spec = spec(
        &[(200, 256), (800, 256), (500, 250), (502, 250), (498, 250), (500, 252), (500, 248)]
            .map(|(x, y)| marchland::glam::vec2(x as f32, y as f32)),
        3,
    );
    spec.countries[2].color = Some("#0f0".into());
    spec.provinces[3..].iter_mut().for_each(|province| province.owner = Some("c0".into()));
    let greens = |style: &str| {
        picture(&mut renderer(style), &Map::new(&spec).unwrap(), 0.0, &whole())
            .pixels
            .iter()
            .filter(|pixel| pixel[..3] == GREEN)
            .count()
    };
    assert!(greens("(base: Plain)") == 0 && greens("(base: Plain, tiny_country: 3)") > 12);
}

#[test]
fn colours_that_are_picked_differ_between_neighbours_also_for_colour_blind_eyes() {
    let map = Map::new(&scattered(5, 400, 25)).unwrap();
    let mut style = Preset::ColorSafe.style();
    (style.fill, style.country_border.width, style.province_border.width, style.tiny_country) = (1.0, 0.0, 0.0, 0.0);
    let mut safe = renderer("()");
    safe.set_style(style).unwrap();
    let drawn = |safe: &mut Renderer, province| {
        picture(safe, &map, 0.0, &View::of_rect(map.anchor(province).unwrap().into(), dvec2(0.01, 0.01), uvec2(1, 1)))
            .pixels[0]
    };
    let mut colors = std::collections::HashMap::new();
    for (a, b) in map.provinces().flat_map(|(id, _)| map.neighbours(id).iter().map(move |&next| (id, next))) {
        let owners = [a, b].map(|province| map.owner(province, 0.0).unwrap());
        let [own, other] = owners.map(|owner| map.country(owner).unwrap().color.0);
        let safe = [(a, owners[0]), (b, owners[1])]
            .map(|(province, owner)| *colors.entry(owner).or_insert_with(|| drawn(&mut safe, province)));
        // Without the sense of red against green, these two are what is left.
        let seen = safe.map(|[red, green, blue, _]| [(u32::from(red) + 2 * u32::from(green)) / 3, blue.into()]);
        let differ = (0..3).any(|channel| own[channel].abs_diff(other[channel]) > 30)
            && (0..2).any(|axis| seen[0][axis].abs_diff(seen[1][axis]) > 20);
        assert_eq!(differ, owners[0] != owners[1], "{own:?} {other:?} {safe:?}");
    }
}

#[test]
fn faults_in_a_style_have_their_line() {
    for (field, word) in [
        ("coast: (dash: -1)", "from 0 to 256"),
        ("ripples: (spacng: 3)", "did you mean `spacing`"),
        (r##"ramp: ["#fff", "blue"]"##, "not a colour"),
        (r##"categories: {"a": "#fff", "a": "#000"}"##, "given twice"),
        (r#"fonts: ["style.ron"]"#, "no TrueType"),
    ] {
        assert_mentions(
            Style::load("style.ron", |_| Ok(format!("Style(\n{field})").into())).unwrap_err(),
            &["style.ron:2:", word],
        );
    }
    assert_eq!(Rgba::ramp(&[Rgba::hex(0), Rgba::hex(0x202020), Rgba::hex(0xffffff)], 0.25), Rgba::hex(0x101010));
}

#[test]
fn the_provinces_of_land_that_nobody_holds_show_from_afar() {
    let map = Map::new(&scattered(1, 600, 0)).unwrap();
    let pixels = picture(&mut renderer("()"), &map, 0.0, &whole()).pixels;
    let ground = pixels.iter().map(|pixel| pixel[1]).max().unwrap();
    assert!(pixels.iter().filter(|pixel| pixel[1] < ground - 15).count() > pixels.len() / 10);
}

#[test]
fn a_front_that_is_far_off_sheds_no_light_on_the_gain_beside_its_province() {
    let map = Map::open("maps/tutorial.ron").unwrap();
    let view = View::of_whole(map.size(), uvec2(800, 480));
    let [lit, unlit] = ["()", "(front_glow: (width: 0))"].map(|style| picture(&mut renderer(style), &map, 4.6, &view));
    let differs = |at: &usize| lit.pixels[*at][0].abs_diff(unlit.pixels[*at][0]) > 2;
    let columns = Vec::from_iter((0..lit.pixels.len()).filter(differs).map(|at| at % 800));
    // The border between Ostmark and the Weald lies in these.
    assert!(columns.len() > 500 && !columns.iter().any(|column| (395..430).contains(column)));
}

#[test]
fn a_front_that_overruns_a_gain_has_an_even_light_on_both_sides() {
    let mut map = crate::fronts::strips(false);
    let prize = crate::fronts::block(&map, 4..12);
    map.transfer(&prize, map.find_country("c2"), 0.0, 1.0).unwrap();
    map.transfer(&prize, map.find_country("c0"), 0.0, 1.2).unwrap();
    // Turned a little, so that the front passes through the tiles in every way.
    let view = around(dvec2(600.0, 256.0), 256.0).turned(4.0);
    let holders = numbers(&mut renderer("()"), &map, 0.8, &view, marchland::Layer::Countries);
    let style = r##"(base: Plain, fill: 0, land: "#000", country_border: (width: 0), province_border: (width: 0),
        front_glow: (width: 22, color: "#fff"))"##;
    let pixels = picture(&mut renderer(style), &map, 0.8, &view).pixels;
    for (holders, pixels) in holders.chunks(256).zip(pixels.chunks(256)).skip(16).take(96) {
        let ahead = holders.iter().position(|&holder| holder == 3).unwrap();
        assert!(pixels[ahead - 1][0] > 200 && pixels[ahead][0] > 170, "{:?}", &pixels[ahead - 2..ahead + 2]);
        assert!(pixels[ahead + 24][0] < 5);
    }
}
