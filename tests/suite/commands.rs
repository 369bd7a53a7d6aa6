//! The commands, as a script would use them.

use std::fs;

use tempfile::TempDir;

use crate::kit::*;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("maps/tutorial.ron", folder.path().join("map.ron")).unwrap();
    folder
}

#[test]
fn render_writes_each_layer_with_no_display() {
    let folder = folder();
    let render = |flags: &str| {
        succeed(&folder, &format!("render map.ron -o out.png {flags}"));
        image::open(folder.path().join("out.png")).unwrap()
    };
    let picture = render("--style plain").into_rgb8();
    assert_eq!((picture.dimensions(), picture[(400, 450)].0), ((1920, 1080), [0xc4, 0x57, 0x4a]));
    let close = "--size 20x20 --view 360,190,20,20";
    assert_eq!(render(&format!("{close} --layer provinces")).into_rgb8()[(10, 10)].0, [0, 0, 4]);
    assert_eq!(render(&format!("{close} --layer countries --time 3.9")).into_rgb8()[(10, 10)].0, [0, 0, 2]);
    let distances = render("--size 80x45 --view -0,-0,800,450 --layer distance").into_luma16();
    assert!(distances.pixels().any(|pixel| pixel[0] < 256) && distances.pixels().any(|pixel| pixel[0] > 10 * 256));
}

#[test]
fn pick_takes_negative_numbers_and_flags_in_any_order() {
    assert_eq!(succeed(folder(), "pick map.ron -5,3 370,200 --time -1 315,320"), "-\t-\nostmark\tARV\nmoor\t-\n");
}

#[test]
fn check_describes_the_map() {
    let about: serde_json::Value = serde_json::from_str(&succeed(folder(), "check map.ron --json")).unwrap();
    assert_eq!(about["size"], serde_json::json!([800.0, 450.0]));
    let lake = serde_json::json!({"id": "mere", "name": "Still Mere", "owner": null, "kind": "Lake",
        "neighbours": ["ostmark", "weald", "belgard", "corr", "southcape"], "crossings": []});
    assert_eq!(about["provinces"][10], lake);
}

#[test]
fn groups_stand_in_for_countries() {
    let folder = folder();
    let map = r#"(size: (30, 10), countries: [(id: "A"), (id: "B", liege: "C"), (id: "C")], provinces: [
        (id: 1, owner: "A", region: "west", attributes: {"faith": "Sun"}, seeds: [(5, 5)]),
        (id: 2, owner: "B", region: "west", attributes: {"faith": "Moon"}, seeds: [(15, 5)]),
        (id: 3, owner: "C", region: "east", seeds: [(25, 5)])], crossings: [(3, 1)])"#;
    fs::write(folder.path().join("row.ron"), map).unwrap();
    for (by, numbers) in [("realm", [1, 3, 3]), ("region", [2, 2, 1]), ("faith", [2, 1, 0])] {
        succeed(&folder, &format!("render row.ron -o out.png --size 30x10 --layer countries --group-by {by}"));
        let layer = image::open(folder.path().join("out.png")).unwrap().into_rgb8();
        assert_eq!([5, 15, 25].map(|x| layer[(x, 5)][2]), numbers, "{by}");
    }
    for command in ["render row.ron -o out.png", "record row.ron -o out.gif --to 1", "bench row.ron"] {
        assert_mentions(fail(&folder, &format!("{command} --group-by fath"), 1), &["`fath`", "faith"]);
    }
    let about: serde_json::Value = serde_json::from_str(&succeed(&folder, "check row.ron --json")).unwrap();
    assert_eq!([0, 1].map(|country| about["countries"][country]["liege"].as_str()), [None, Some("C")]);
    assert_eq!([0, 1, 2].map(|end| about["provinces"][end]["crossings"].to_string()), [r#"["3"]"#, "[]", r#"["1"]"#]);
}

#[test]
fn letters_that_only_a_later_name_has_are_warned_of() {
    let folder = folder();
    let map = r#"(size: (9, 9), countries: [(id: "A")], country_history: [(at: 5, country: "A", name: "国")])"#;
    fs::write(folder.path().join("later.ron"), map).unwrap();
    assert_mentions(fail(&folder, "render later.ron -o out.png --size 9x9", 0), &["no font has letters such as 国"]);
}

#[test]
fn bench_reports_both_pipelines_and_each_pass() {
    let figures: serde_json::Value =
        serde_json::from_str(&succeed(folder(), "bench map.ron --size 160x90 --frames 2 --json")).unwrap();
    assert!(figures["frame_ms"]["p99"].as_f64() > Some(0.0) && figures["textbook_ms"]["median"].as_f64() > Some(0.0));
    assert_mentions(&figures["passes_ms"], &["flood labels", "flood frontiers", "composite"]);
}

#[test]
fn a_failed_command_leaves_the_output_as_it_was() {
    let folder = folder();
    fs::write(folder.path().join("out.png"), "precious").unwrap();
    for (flags, status, word) in [
        ("--size 0x10", 2, "--size"),
        ("--view 0,0,0,0", 2, "--view"),
        ("--time NaN", 2, "--time"),
        ("--size 30000x30000", 1, "limit"),
        ("--style Atlass", 1, "did you mean `Atlas`"),
        ("--style map.ron", 1, "map.ron:2"),
    ] {
        assert_mentions(fail(&folder, &format!("render map.ron -o out.png {flags}"), status), &[word]);
    }
    assert_eq!(fs::read(folder.path().join("out.png")).unwrap(), b"precious");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn with_a_bad_display_or_no_driver_the_message_says_what_to_install() {
    let folder = folder();
    let output = program().current_dir(&folder).env("DISPLAY", "nonsense").args(["view", "map.ron"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_mentions(String::from_utf8_lossy(&output.stderr), &["display", "apt install"]);
    let mut command = program();
    let output = command
        .current_dir(&folder)
        .env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
        .args(["render", "map.ron", "-o", "x.png"])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_mentions(String::from_utf8_lossy(&output.stderr), &["apt install"]);
}

#[test]
fn slips_on_the_command_line_are_named() {
    assert_mentions(fail(folder(), "rendr map.ron", 2), &["'render'"]);
    assert_mentions(fail(folder(), "render map.ron -o map.ron", 1), &[".png"]);
}

#[test]
fn record_writes_the_history_from_its_first_frame_to_its_last() {
    use image::AnimationDecoder;
    let (folder, flags) = (folder(), "--size 80x45 --style plain --seconds 1 --fps 5");
    succeed(&folder, &format!("record map.ron -o war.png {flags}"));
    succeed(&folder, &format!("record map.ron -o war.gif {flags}"));
    let file = fs::File::open(folder.path().join("war.gif")).unwrap();
    let frames = image::codecs::gif::GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!(frames.len(), 5);
    for (frame, weald) in [(0, [0x4f, 0x86, 0xc0]), (4, [0xc4, 0x57, 0x4a])] {
        assert_eq!(
            image::open(folder.path().join(format!("war-000{}.png", frame + 1))).unwrap().into_rgb8()[(46, 13)].0,
            weald
        );
        assert!(frames[frame].buffer()[(46, 13)].0.iter().zip(weald).all(|(got, wanted)| got.abs_diff(wanted) < 6));
    }
}
