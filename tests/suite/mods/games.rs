//! What each game's files mean.

use image::{GrayImage, Luma, Rgb, Rgba, RgbaImage};
use marchland::{Attribute, Kind};

use super::{COLORS, Folder, ROWS, europa, stripes};
use crate::kit::assert_mentions;

fn text(word: &str) -> Attribute {
    Attribute::Text(word.into())
}

#[test]
fn europa_has_dated_owners_subjects_areas_and_straits() {
    let world = europa(&[
        ("common/bookmarks/a.txt", "bookmark = { date = 1600.1.1 } bookmark = { date = 1450.1.1 }"),
        (
            "history/provinces/4.txt",
            "1500.7 = { owner = BOR } 1400.1.1. = { owner = AVA } 1500.8.1.12 = { owner = --- }",
        ),
        ("history/provinces/north/5.txt", "1599.12.1 = { owner = AVA } 1599.12.1 = { owner = BOR#late\n}"),
        (
            "history/diplomacy/a.txt",
            "vassal = { first = AVA second = BOR start_date = 1470.1.1 end_date = 1490.1.1 }
            union = { first = BOR second = AVA start_date = 1480.1.1 end_date = 1485.1.1 }
            march = { first = BOR second = AVA start_date = 1490.1.1 end_date = 9999.1.1 }",
        ),
        ("map/climate.txt", "impassable = { 5 }"),
        ("map/area.txt", "west_coast_area = { color = { 4 5 3 } 1 2 }"),
        ("map/region.txt", "north_region = { areas = { west_coast_area } }"),
        ("map/adjacencies.csv", "From;To;Type\n2;4;sea;3\n4;2;sea;3\n1;2;impassable;-1\n-1;-1;;"),
    ])
    .import(&[]);
    assert_mentions(&world.notes, &["Europa Universalis IV", "a.txt:2: AVA would be its own liege"]);
    assert_eq!(world.spec.timeline.start, 1450.0);
    assert_eq!([1450.0, 1600.0].map(|time| world.holders(time)), ["AVA BOR - AVA -", "AVA BOR - - BOR"]);
    let [first, second] = [&world.spec.history[0], &world.spec.history[1]];
    assert!(first.duration > 0.0 && first.at + first.duration < second.at && second.duration == 1.0);
    assert_eq!([1460.0, 1482.0, 1495.0].map(|time| world.liege("BOR", time)), [None, Some("AVA"), None]);
    assert_eq!(world.liege("AVA", 20_000.0), Some("BOR"));
    let [alder, .., waste] = &world.spec.provinces[..] else { panic!() };
    assert_eq!((alder.name.as_deref(), alder.region.as_deref()), (Some("Alder"), Some("North")));
    assert_eq!((&alder.attributes["area"], waste.kind), (&text("West Coast"), Kind::Impassable));
    assert!(world.spec.provinces[3].attributes.is_empty());
    assert_eq!((world.name("BOR", 0.0), world.color("BOR", 0.0)), ("borea", [0, 0, 255]));
    assert_eq!(world.spec.crossings, [["2", "4"]]);
    assert!(world.spec.wrap && world.spec.geography.is_some_and(|it| it.bounds[2] - it.bounds[0] == 360.0));
}

#[test]
fn victoria_2_is_turned_right_way_up_and_named_from_tables() {
    let folder = Folder::new(&[
        ("map/default.map", "definitions = \"../mod/Mine/map/Rows.csv\" sea_starts = { 3 }"),
        ("map/rows.csv", &format!("{ROWS};255;255;255;lake;x")),
        ("map/region.txt", "AVA_1 = { 1 2 } for_scripts = { 1 }"),
        ("common/countries.txt", "AVA = \"countries/a.txt\"\n=======\nBOR = \"countries/a.txt\""),
        ("common/countries/a.txt", "color = { 1 1 1 }"),
        ("history/provinces/north/1 - a.txt", "owner = AVA"),
        ("history/provinces/north/2 - b.txt", "owner = BOR"),
        ("localisation/text.csv", "AVA;Old;Vieux;x\nAVA_1;The \"North;x"),
    ]);
    folder.write("localisation/00.csv", b"AVA;\xa7YAv\xe1ria\xa7!;x");
    let mut image = stripes();
    (0..30).for_each(|at| image[(at % 10, at / 10)] = Rgb([255; 3]));
    folder.draw("map/provinces.bmp", image);
    let world = folder.import(&[]);
    assert!(world.notes.ends_with("read as Victoria 2"), "{}", world.notes);
    assert_eq!([1.5, 10.5].map(|y| world.province_at(5.0, y).kind), [Kind::Land, Kind::Lake]);
    assert_eq!((world.name("AVA", 0.0), world.color("BOR", 0.0)), ("Avária", [1, 1, 1]));
    assert_eq!(world.spec.provinces[0].attributes["state"], text("The \"North"));
}

#[test]
fn hearts_of_iron_has_states_puppets_and_names_that_follow_governments() {
    let kinds = ["land", "land", "sea", "land", "lake"].into_iter().zip(COLORS).zip(1..);
    let rows: String =
        kinds.map(|((kind, [r, g, b]), id)| format!("{id};{r};{g};{b};{kind};false;plains;1\n")).collect();
    let folder = Folder::new(&[
        ("map/definition.csv", &rows),
        (
            "history/states/1.txt",
            "state = { id = 1 history = { owner = AVA } } 1939.1.1 = { owner = BOR } } provinces = { 1 2 5 } }",
        ),
        ("history/states/2.txt", "state = { id = 2 name = \"Isle\n history = { owner = BOR\n provinces = { 4 77 }"),
        (
            "history/countries/AVA - Avaria.txt",
            "set_politics = { ruling_party = red }
            if = { limit = { has_dlc = \"More\" } set_autonomy = { target = BOR autonomous_state = autonomy_puppet } }
            1941.1.1 = { set_cosmetic_tag = NEW end_puppet = BOR transfer_state = 2 }",
        ),
        ("common/countries/colors.txt", "AVA = { color = rgb { 279 13 20 } } BOR = { color = HSV { 0.5 1.0 0.8 } }"),
        ("common/countries/cosmetic.txt", "NEW = { color = { 9 8 7 } }"),
        (
            "localisation/a_l_english.yml",
            "\u{feff}l_english:\n AVA_red:0 \"Red $AVA$\" # \"old\"\n AVA: \"Old\"\n NEW:1 \"$NEW$\"",
        ),
        ("localisation/replace/a_l_english.yml", "l_english:\n AVA:0 \"Avaria\""),
    ]);
    folder.draw("map/provinces.bmp", stripes());
    let world = folder.import(&[]);
    let slips = ["1.txt:1: a `}` closes nothing", "2.txt:1: a quotation mark", "2.txt:3: the map has no province 77"];
    assert_mentions(&world.notes, &slips);
    assert_eq!([1936.0, 1945.0].map(|time| world.holders(time)), ["AVA AVA - BOR -", "BOR BOR - AVA -"]);
    assert_eq!([1936.0, 1945.0].map(|time| world.liege("BOR", time)), [Some("AVA"), None]);
    assert_eq!([1936.0, 1945.0].map(|time| world.name("AVA", time)), ["Red Avaria", "New"]);
    assert_eq!([1936.0, 1945.0].map(|time| world.color("AVA", time)), [[255, 13, 20], [9, 8, 7]]);
    assert_eq!(world.color("BOR", 0.0), [0, 204, 204]);
}

#[test]
fn victoria_3_has_split_states_subjects_and_packed_heights() {
    let folder = Folder::new(&[
        ("map_data/default.map", "wrap_x = no sea_starts = { x1E1EC8 }"),
        (
            "map_data/state_regions/0.txt",
            "STATE_NORTH = { provinces = { \"xC81E1E\" x1ec81e } } STATE_ISLE = { provinces = { xC8C81E } }",
        ),
        ("map_data/adjacencies.csv", "From;To;Type\nx1EC81E,xC8C81E,sea,-1"),
        (
            "map_data/heightmap.heightmap",
            "heightmap_file = \"map_data/packed.png\" indirection_file = \"map_data/index.png\"
            tile_size = 3 level_offsets = { { 0 0 } { 0 3 } }",
        ),
        (
            "common/history/states/0.txt",
            "STATES = { s:STATE_NORTH = { create_state = { country = c:AVA owned_provinces = { xC81E1E } }
            create_state = { country = c:BOR } } s:STATE_ISLE = { create_state = { country = c:COR } } }",
        ),
        (
            "common/history/diplomacy/0.txt",
            "DIPLOMACY = { c:AVA ?= { create_diplomatic_pact = { country = c:BOR type = thrall }
            create_diplomatic_pact = { country = c:COR type = rivalry } } }",
        ),
        ("common/subject_types/0.txt", "subject_type_thrall = { diplomatic_action = thrall }"),
        ("common/named_colors/0.txt", "colors = { moss = hsv360{ 120 100 40 } }"),
        (
            "common/country_definitions/0.txt",
            "@half = 0.4 AVA = { color = \"moss\" } BOR = { color = { 0.2 @half 0.6 } }
            REPLACE:COR = { color = { 1 0 0 } } UNUSED = { color = { 1 1 1 } }",
        ),
    ]);
    folder.draw("map_data/provinces.png", stripes());
    folder.draw("map_data/packed.png", GrayImage::from_fn(3, 5, |x, y| Luma([if y < 2 { 100 * x as u8 } else { 7 }])));
    folder.draw(
        "map_data/index.png",
        RgbaImage::from_fn(25, 6, |x, _| Rgba(if x < 9 { [0, 0, 1, 0] } else { [0, 0, 2, 1] })),
    );
    let world = folder.import(&[]);
    assert_eq!((&*world.holders(1836.0), world.spec.countries.len()), ("AVA BOR - COR -", 3));
    assert_eq!(["AVA", "BOR", "COR"].map(|id| world.color(id, 0.0)), [[0, 102, 0], [51, 102, 153], [255, 0, 0]]);
    assert_eq!(["BOR", "COR"].map(|id| world.liege(id, 1836.0)), [Some("AVA"), None]);
    assert_eq!((world.spec.wrap, world.spec.geography, world.spec.crossings.len()), (false, None, 1));
    let heights = image::load_from_memory(&world.spec.terrain.heights.unwrap().bytes).unwrap().into_luma8();
    assert_eq!((heights.dimensions(), [5, 20, 21].map(|x| heights[(x, 3)][0])), ((50, 12), [7, 0, 50]));
}

#[test]
fn in_crusader_kings_a_county_follows_its_holders_highest_title() {
    let folder = Folder::new(&[
        ("map_data/definition.csv", ROWS),
        ("map_data/default.map", "sea_zones = RANGE { 3 3 }"),
        (
            "common/landed_titles/0.txt",
            "k_north = { d_west = { c_alder = { b_old_town = { province = 1 } }
            c_birch = { b_b = { province = 2 } } } d_isle = { c_dune = { b_d = { province = 4 }
            c_elm = { b_e = { province = 5 } } } }",
        ),
    ]);
    folder.draw("map_data/provinces.png", stripes());
    let waste =
        Folder::new(&[("common/landed_titles/0.txt", "c_alder = { b_a = { province = 1 } }")]).import(&[&folder]);
    assert_eq!([5.0, 15.0, 25.0].map(|x| waste.province_at(x, 6.0).kind), [Kind::Land, Kind::Impassable, Kind::Sea]);
    let unheld = folder.import(&[]);
    assert_eq!(
        (&*unheld.holders(900.0), unheld.liege("c_elm", 900.0)),
        ("c_alder c_birch - c_dune c_elm", Some("d_isle"))
    );

    folder.write(
        "history/titles/0.txt",
        "k_north = { 1000.1 = { holder = \"210036\" } 1090.1.1 = { holder = none } }
        c_alder = { 990.1.1 = { holder = 210036 } }
        c_birch = { 1050.1.1 = { holder = 210036 } 990.1.1 = { holder = word.1001 liege = c_alder }
        d_isle = { 990.1.1 = { holder = ola liege = K_north } } 1080.1.1 = { liege = 0 name = FREE } }
        c_dune = { 990.1.1 = { holder = ola } }",
    );
    folder.write("localization/english/a_l_english.yml", "l_english:\n FREE: \"#bold Free#! Isle\"");
    let world = folder.import(&[]);
    assert_eq!(world.spec.timeline.start, 990.0);
    assert_eq!(world.holders(990.0), "c_alder c_birch - d_isle d_isle");
    assert_eq!(world.holders(1060.0), "k_north k_north - d_isle d_isle");
    assert_eq!(world.holders(1099.0), "c_alder c_alder - d_isle d_isle");
    assert_eq!([995.0, 1005.0].map(|time| world.liege("c_birch", time)), [None, Some("k_north")]);
    assert_eq!([995.0, 1005.0, 1085.0].map(|time| world.liege("d_isle", time)), [None, Some("k_north"), None]);
    assert_eq!([1000.0, 1085.0].map(|time| world.name("d_isle", time)), ["Isle", "Free Isle"]);
    assert_eq!(world.spec.provinces[0].name.as_deref(), Some("Old Town"));
    let elm = &world.spec.provinces[4].attributes;
    assert_eq!(["county", "duchy", "kingdom"].map(|tier| elm[tier].clone()), ["Elm", "Isle", "North"].map(text));
}
