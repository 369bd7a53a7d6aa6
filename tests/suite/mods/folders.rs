//! Folders over folders, their slips, and following them.

use std::{fs, time::Duration};

use image::{ColorType, GrayImage, Luma, Rgb, codecs::bmp::BmpEncoder};
use marchland::{Kind, Watcher, edit::Document, import::Origin};

use super::{Folder, ROWS, europa, stripes};
use crate::{
    desktop::Desktop,
    kit::{assert_mentions, fail, program, succeed},
};

#[test]
fn a_mod_replaces_masks_and_hides_the_files_of_its_bases() {
    let base = europa(&[("history/provinces/4.txt", "owner = AVA"), ("history/provinces/more/5.txt", "owner = AVA")]);
    let first = Folder::new(&[("History/Provinces/2-BIRCH.TXT", "owner = AVA"), ("history/provinces/4.txt", "")]);
    first.write("history/provinces/1.zip", b"PK\x03\x04\xff owner = BOR");
    assert_eq!(first.import(&[&base]).holders(1500.0), "AVA AVA - - AVA");
    let second = Folder::new(&[("history/provinces/4.txt", "owner = BOR")]);
    assert_eq!(second.import(&[&base, &first]).holders(1500.0), "AVA AVA - BOR AVA");
    second.write("descriptor.mod", "replace_path = \"history/provinces/\"");
    assert_eq!(second.import(&[&base, &first]).holders(1500.0), "- - - BOR AVA");
    second.write("descriptor.mod", "");
    second.write(".metadata/metadata.json", r#"{"game_custom_data": {"replace_paths": ["history/provinces/more"]}}"#);
    assert_eq!(second.import(&[&base]).holders(1500.0), "AVA BOR - BOR -");
}

#[test]
fn what_cannot_come_in_is_told_what_to_do() {
    let refusal = |files: &[(&str, &str)], flags: &str| {
        fail(Folder::new(files).path(), &format!("import mod . -o a.ron{flags}"), 1)
    };
    assert_mentions(refusal(&[("history/provinces/1.txt", "")], ""), &["provinces.bmp", "--base"]);
    assert_mentions(refusal(&[("notes.txt", "")], ""), &["import bitmap"]);
    let old = [("map/default.map", ""), ("history/titles/a.txt", ""), ("history/technology/a.txt", "")];
    assert_mentions(refusal(&old, ""), &["Crusader Kings II,", "not supported", "import bitmap"]);
    let (base, other) = (europa(&[]), [("common/history/a.txt", ""), ("map_data/state_regions/a.txt", "")]);
    assert_mentions(refusal(&other, &format!(" --base {}", base.name())), &["Victoria 3", "Europa"]);
}

#[test]
fn slips_of_the_table_and_the_bitmap_are_reported_and_the_rest_comes_in() {
    let rows = format!("{ROWS}6;200;30;30;x\n7;300;1;1\n");
    let folder = europa(&[("map/definition.csv", &rows), ("map/area.txt", "a = { 1 11 12 13 14 15 16 17 }")]);
    let mut image = stripes();
    image[(3, 3)] = Rgb([1, 2, 3]);
    (0..60).for_each(|at| image[(45 + at % 5, at / 5)] = Rgb([0; 3]));
    folder.draw("map/provinces.bmp", image);
    let world = folder.import(&[]);
    let slips = ["csv:7: 6 has the colour of 1 on line 2", "csv:8: this row", "(3, 3)", "area.txt:1", "and 2 more"];
    assert_mentions(&world.notes, &slips);
    assert_eq!((&*world.province_at(3.5, 3.5).id, world.province_at(48.0, 6.0).kind), ("1", Kind::Sea));
}

#[test]
fn no_damage_to_a_script_stops_the_import() {
    let whole =
        "@a = AVA owner = @a name = \"é\" 1500.1.1 = { owner = \"BOR\" c = rgb { 1 2 3 } x = @[ 1 + a ] } # é\n";
    let (folder, mut rng) = (europa(&[("history/provinces/4.txt", &"{".repeat(100_000))]), fastrand::Rng::with_seed(1));
    for _ in 0..200 {
        let mut bytes = whole.repeat(2).into_bytes();
        for _ in 0..rng.usize(1..12) {
            let at = rng.usize(..bytes.len());
            bytes[at] = *rng.choice(b"{}=\"\\#@[.-9\n\xff\0 ").unwrap();
        }
        folder.write("history/provinces/5.txt", &bytes[..rng.usize(..=bytes.len())]);
        assert!(folder.import(&[]).holders(1400.0).starts_with("AVA BOR - -"));
    }
}

#[test]
fn heights_are_the_bytes_of_a_bmp_and_are_shrunk() {
    let (folder, mut bmp) = (europa(&[]), Vec::new());
    let greys = GrayImage::from_fn(5000, 1200, |x, _| Luma([if x < 2500 { 40 } else { 200 }]));
    BmpEncoder::new(&mut bmp).encode_with_palette(&greys, 5000, 1200, ColorType::L8, Some(&[[9; 3]; 256])).unwrap();
    folder.write("map/heightmap.bmp", bmp);
    let heights =
        image::load_from_memory(&folder.import(&[]).spec.terrain.heights.unwrap().bytes).unwrap().into_luma8();
    assert_eq!((heights.dimensions(), [9, 2400].map(|x| heights[(x, 9)][0])), ((2500, 600), [40, 200]));

    folder.write("map/heightmap.bmp", "BM");
    assert_mentions(folder.import(&[]).notes, &["heightmap.bmp", "no heights"]);
}

#[test]
fn an_update_takes_in_lieges_straits_and_heights_and_keeps_edits() {
    let pact =
        |liege: &str, vassal: &str| format!("vassal = {{ first = {liege} second = {vassal} start_date = 1470.1.1 }}");
    let folder = europa(&[("history/diplomacy/a.txt", &pact("AVA", "BOR")), ("map/adjacencies.csv", "2;4;sea")]);
    succeed(folder.path(), "import mod . -o a.ron");
    let text = fs::read_to_string(folder.path().join("a.ron")).unwrap();
    folder.write("a.ron", text.replace("\"Avaria\"", "\"Mine\""));
    folder.write("history/diplomacy/a.txt", pact("BOR", "AVA"));
    folder.write("map/adjacencies.csv", "1;5;sea");
    for height in [10, 20] {
        folder.draw("map/heightmap.bmp", GrayImage::from_pixel(50, 12, Luma([height])));
        succeed(folder.path(), "import mod . -o a.ron --update");
        assert_eq!(image::open(folder.path().join("a.heights.png")).unwrap().into_luma8()[(0, 0)][0], height);
    }
    let document = Document::open(folder.path().join("a.ron")).unwrap();
    let spec = document.spec();
    assert_eq!(Vec::from_iter(spec.country_history.iter().map(|change| &*change.country)), ["AVA"]);
    assert_eq!(spec.crossings, [["1", "5"]]);
    assert!(spec.countries[0].name.as_deref() == Some("Mine") && spec.terrain.heights.is_some());
}

#[test]
fn a_watcher_sees_new_files_and_traces_only_a_changed_bitmap() {
    let folder = europa(&[]);
    let (recipe, mut origin) = (folder.recipe(&[]), Origin::default());
    let watcher = Watcher::new(move |read| {
        let mut has_traced = false;
        let imported = recipe.run_again(&origin, read, |stage| has_traced |= stage.contains("tracing"))?;
        origin.reuse_tracing(&imported.origin);
        Ok((imported.spec.provinces.iter().filter(|it| it.owner.is_some()).count(), has_traced))
    });
    let next = || watcher.wait(Duration::from_secs(60)).unwrap().unwrap();
    assert_eq!(next(), (2, true));
    folder.write("history/provinces/new/4.txt", "owner = AVA");
    assert_eq!(std::iter::repeat_with(next).find(|&seen| seen != (2, false)), Some((3, false)));
    folder.draw("map/next.bmp", image::imageops::flip_horizontal(&stripes()));
    fs::rename(folder.path().join("map/next.bmp"), folder.path().join("map/provinces.bmp")).unwrap();
    assert!(std::iter::repeat_with(next).any(|seen| seen == (3, true)));
}

#[test]
fn the_viewer_follows_a_folder_and_writes_nothing_into_it() {
    let (folder, mut desktop) = (europa(&[]), Desktop::new());
    desktop.write("style.ron", "(base: Plain, hover: (width: 0, fill: \"#00000000\"))");
    desktop.launch(program().args([&folder.name(), "--style", "style.ron", "--size", "1000x600"]));
    let has = |desktop: &Desktop, color: [u8; 3]| desktop.screen().pixels().filter(|it| it.0 == color).count() > 5000;
    desktop.wait_until("the mod shows", |desktop| has(desktop, [255, 0, 0]) && has(desktop, [0, 0, 255]));
    folder.write("history/provinces/1 - Alder.txt", "owner = BOR");
    desktop.wait_until("the border moves", |desktop| !has(desktop, [255, 0, 0]) && has(desktop, [0, 0, 255]));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}
