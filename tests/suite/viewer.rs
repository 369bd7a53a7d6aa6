//! The viewer's main paths, in a real window.

use crate::{
    desktop::Desktop,
    kit::{assert_mentions, program, succeed},
};

const MAP: &str = r##"Map(size: (1000, 600), countries: [(id: "r", color: "#f00"), (id: "b", color: "#00f")], // two
    provinces: [(id: "w", owner: "r", seeds: [(250, 300)]), (id: "e", owner: "b", seeds: [(750, 300)])])"##;
const BANNER: [u8; 3] = [0x6e, 0x1c, 0x1c];

/// Opens `text` with the panels hidden, so that a pixel is a map unit.
fn open(text: &str) -> Desktop {
    let mut desktop = Desktop::new();
    desktop.write("map.ron", text);
    desktop.write("style.ron", "(base: Plain, hover: (width: 0, fill: \"#00000000\"), selection: (fill: \"#0f0\"))");
    desktop.launch(program().args(["map.ron", "--style", "style.ron", "--size", "1000x600"]));
    desktop.wait_for_pixel(990, 450, 0x1b212a);
    desktop.input("mousemove 400 500 key h");
    desktop
}

fn has_banner(desktop: &Desktop) -> bool {
    desktop.screen().pixels().any(|pixel| pixel.0 == BANNER)
}

#[test]
fn it_pans_zooms_selects_and_fits() {
    let desktop = open(MAP);
    desktop.wait_for_pixel(990, 10, 0x0000ff);
    desktop.input("mousemove 400 300 mousedown 1 mousemove 500 300 mouseup 1");
    desktop.wait_for_pixel(590, 300, 0xff0000);
    desktop.input("click 4");
    desktop.wait_for_pixel(620, 300, 0xff0000);
    desktop.input("key f");
    desktop.wait_for_pixel(504, 300, 0x0000ff);
    desktop.input("mousemove 100 100 click 1");
    desktop.wait_for_pixel(200, 300, 0x00ff00);
    desktop.input("mousemove 900 100 mousedown 1 sleep 2 mouseup 1");
    desktop.wait_for_pixel(800, 300, 0x00ff00);
}

#[test]
fn the_wheel_pans_while_shift_is_held_and_no_longer() {
    let desktop = open(MAP);
    desktop.wait_for_pixel(990, 10, 0x0000ff);
    desktop.input("keydown Shift_L click 4 keyup Shift_L");
    desktop.wait_for_pixel(990, 10, 0x20242b);
    assert_eq!(desktop.screen()[(504, 300)].0, [0, 0, 255]);
    desktop.input("click 4");
    desktop.wait_for_pixel(504, 300, 0xff0000);
}

#[test]
#[cfg(target_os = "linux")]
fn a_dropped_map_opens_and_any_other_file_leaves_the_map_alone() {
    let desktop = open(MAP);
    desktop.wait_for_pixel(990, 10, 0x0000ff);
    desktop.write("notes.txt", "hello");
    desktop.drop_file("notes.txt");
    desktop.wait_until("the banner shows", has_banner);
    assert_eq!(desktop.screen()[(990, 10)].0, [0, 0, 255]);
    desktop.write("Łódź 1%.ron", &MAP.replace("#00f", "#0ff"));
    desktop.drop_file("Łódź 1%.ron");
    desktop.wait_for_pixel(990, 10, 0x00ffff);
}

#[test]
fn a_broken_map_opens_to_its_message_and_a_broken_save_keeps_the_last_good_one() {
    let desktop = open(&MAP.replace("size", "sise"));
    desktop.wait_until("the banner shows", has_banner);
    desktop.write("map.ron", MAP);
    desktop.wait_for_pixel(990, 590, 0x0000ff);
    assert!(!has_banner(&desktop));
    desktop.write("map.ron", &MAP.replace("owner: \"b\"", "owner: \"q\""));
    desktop.wait_until("the banner shows", has_banner);
    assert_eq!(desktop.screen()[(990, 590)].0, [0, 0, 255]);
    assert_mentions(
        desktop.read("errors.log"),
        &["map.ron:1:5: unknown field `sise`", "map.ron:2:", "unknown country `q`"],
    );
}

#[test]
fn painting_undoing_and_saving_change_one_word_and_quitting_asks_first() {
    let desktop = open(MAP);
    desktop.wait_for_pixel(990, 10, 0x0000ff);
    desktop.input("key 2 sleep 1 mousemove 700 300 click 1");
    desktop.wait_for_pixel(990, 300, 0xff0000);
    desktop.input("key ctrl+z");
    desktop.wait_for_pixel(990, 300, 0x0000ff);
    desktop.input("key ctrl+shift+z");
    desktop.wait_for_pixel(990, 300, 0xff0000);
    desktop.input("key ctrl+q");
    desktop.wait_for_pixel(650, 300, 0x1b212a);
    assert_eq!(desktop.read("map.ron"), MAP);
    desktop.input("key Return");
    desktop.wait_until("the map is saved", |desktop| {
        desktop.read("map.ron") == MAP.replace("owner: \"b\"", "owner: \"r\"")
    });
}

/// Opens a map of five countries, with the panels showing.
fn open_with_panels(desktop: &mut Desktop) -> String {
    let text = MAP.replace("#00f\")", r#"#00f"), (id: "c"), (id: "d"), (id: "e")"#);
    desktop.write("map.ron", &text);
    desktop.launch(program().args(["map.ron", "--style", "plain", "--size", "1000x600"]));
    desktop.wait_for_pixel(600, 300, 0x0000ff);
    text
}

#[track_caller]
fn wait_for_file(desktop: &Desktop, text: &str) {
    desktop.wait_until(&format!("the file holds {text}"), |desktop| desktop.read("map.ron") == text);
}

#[test]
fn clicks_and_keys_in_one_frame_act_in_their_order() {
    let mut desktop = Desktop::new();
    let text = open_with_panels(&mut desktop);
    let painted = text.replace("owner: \"b\"", "owner: \"r\"");
    // Ctrl+Alt+Z is how Windows sends AltGr+Z.
    desktop.input_at_once("key 2 mousemove 600 300 click 1 key ctrl+alt+z ctrl+s");
    wait_for_file(&desktop, &painted);
    desktop.input_at_once("key ctrl+z ctrl+s");
    wait_for_file(&desktop, &text);
    desktop.input_at_once("mousedown 1 key ctrl+s mouseup 1");
    wait_for_file(&desktop, &painted);
    desktop.choose_in_dialogs("ab");
    desktop.input_at_once("key ctrl+shift+s");
    desktop.wait_until("the copy is saved", |desktop| desktop.read("ab.ron") == painted);
}

#[test]
#[cfg(target_os = "linux")]
fn a_double_click_selects_a_country_and_closing_asks_about_a_name_typed_without_enter() {
    let mut desktop = Desktop::new();
    let text = open_with_panels(&mut desktop);
    desktop.input_at_once("mousemove 803 117 click --repeat 2 --delay 1 1 mousemove 900 270 click 1 key x y");
    desktop.close_window();
    desktop.wait_for_pixel(650, 300, 0x1b212a);
    desktop.input("key Return");
    wait_for_file(&desktop, &text.replace(r#"(id: "d")"#, r#"(id: "d", name: "xy")"#));
}

#[test]
fn a_name_typed_without_enter_is_copied_and_does_not_replace_one_from_disk_unasked() {
    let mut desktop = Desktop::new();
    let text = open_with_panels(&mut desktop);
    desktop.input_at_once("mousemove 803 117 click 1 mousemove 900 270 click 1 key x y");
    desktop.wait_until("there is a copy of the name", |desktop| {
        let entries = std::fs::read_dir(desktop.path("state/marchland")).into_iter().flatten().flatten();
        let copies = entries.filter(|entry| entry.path().extension().is_some_and(|ending| ending == "unsaved"));
        copies.flat_map(|entry| std::fs::read(entry.path())).any(|bytes| bytes.windows(2).any(|pair| pair == b"xy"))
    });
    let theirs = text.replace(r#"(id: "d")"#, r#"(id: "d", name: "Disk")"#);
    desktop.write("map.ron", &theirs);
    desktop.wait_for_pixel(15, 70, 0x5e4712);
    desktop.input("key ctrl+s");
    desktop.wait_for_pixel(600, 300, 0x1b212a);
    assert_eq!(desktop.read("map.ron"), theirs);
}

#[test]
#[cfg(target_os = "linux")]
fn a_dead_key_puts_its_accent_on_the_next_letter() {
    let mut desktop = Desktop::new();
    desktop.use_keyboard("de");
    let text = open_with_panels(&mut desktop);
    desktop.input("mousemove 803 117 click 1 sleep 1 mousemove 900 270 click 1 sleep 1");
    desktop.input("key --delay 300 z dead_acute e e Return ctrl+s");
    wait_for_file(&desktop, &text.replace(r#"(id: "d")"#, r#"(id: "d", name: "zée")"#));
}

#[test]
fn the_brush_moves_a_border_and_the_map_is_saved_with_its_seed_file() {
    let desktop = open(MAP);
    desktop.wait_for_pixel(990, 10, 0x0000ff);
    desktop.input("key 6 sleep 1 mousemove 450 300 mousedown 1 sleep 0.5 mousemove 600 300 sleep 0.5 mouseup 1");
    desktop.input("key 1 Escape ctrl+s");
    desktop.wait_until("the map names its seeds", |desktop| desktop.read("map.ron").contains("map.seeds"));
    assert_mentions(desktop.read("map.ron"), &["// two"]);
    assert_eq!(succeed(&desktop.folder, "pick map.ron 590,300 590,330"), "w\tr\ne\tb\n");
}

#[test]
fn a_tools_settings_do_not_move_the_map() {
    let mut desktop = Desktop::new();
    open_with_panels(&mut desktop);
    desktop.input("key 2 mousemove 600 300 click 1 mousemove 100 400");
    desktop.wait_for_pixel(600, 300, 0xff0000);
    desktop.wait_for_pixel(740, 65, 0xff0000);
}

#[test]
fn edits_outlast_a_kill() {
    let mut desktop = Desktop::new();
    let text = open_with_panels(&mut desktop);
    let copies = |desktop: &Desktop| {
        let entries = std::fs::read_dir(desktop.path("state/marchland")).into_iter().flatten().flatten();
        entries.filter(|entry| entry.path().extension().is_some_and(|ending| ending == "unsaved")).count()
    };
    desktop.input("key 2 mousemove 600 300 click 1 mousemove 100 400");
    desktop.wait_until("there is a copy", |desktop| copies(desktop) == 1);
    desktop.end("KILL");
    desktop.wait_for_pixel(600, 300, 0x000000);
    open_with_panels(&mut desktop);
    desktop.wait_for_pixel(15, 70, 0x5e4712);
    desktop.input("mousemove 60 79 click 1 key ctrl+s");
    wait_for_file(&desktop, &text.replace("owner: \"b\"", "owner: \"r\""));
    desktop.wait_until("the copy is gone", |desktop| copies(desktop) == 0);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_map_is_drawn_to_a_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("marchland-1.png"), "mine").unwrap();
    std::fs::write(path("map.ron"), MAP).unwrap();
    assert_mentions(succeed(&folder, "--style plain --size 320x180"), &["no display", "marchland-2.png"]);
    assert_mentions(succeed(&folder, "map.ron --style plain --size 100x60"), &["marchland-3.png"]);
    let picture = |name: &str| image::open(path(name)).unwrap().to_rgb8();
    assert!(picture("marchland-2.png").pixels().any(|pixel| pixel.0 == [0xc4, 0x57, 0x4a]));
    assert_eq!(picture("marchland-3.png")[(90, 30)].0, [0, 0, 255]);
    assert_eq!(std::fs::read(path("marchland-1.png")).unwrap(), b"mine");
}

#[test]
fn a_shader_reloads_and_one_that_does_not_compile_keeps_the_last_good_program() {
    let mut desktop = Desktop::new();
    assert!(std::process::Command::new("cp").args(["-r", "shaders"]).arg(desktop.path("")).status().unwrap().success());
    desktop.write("map.ron", MAP);
    desktop.launch(program().args(["map.ron", "--style", "plain", "--size", "1000x600", "--shaders", "shaders"]));
    desktop.wait_for_pixel(100, 300, 0xff0000);
    desktop.write("shaders/passes/composite.frag", "out vec4 o_color; void main() { o_color = vec4(1, 0, 1, 1); }");
    desktop.wait_for_pixel(100, 300, 0xff00ff);
    desktop.write("shaders/passes/composite.frag", "oops");
    desktop.wait_until("the banner shows", has_banner);
    assert_eq!(desktop.screen()[(100, 400)].0, [255, 0, 255]);
    assert_mentions(desktop.read("errors.log"), &["passes/composite.frag"]);
}

#[test]
fn the_built_in_map_plays_its_wars() {
    let mut desktop = Desktop::new();
    desktop.launch(program().args(["--style", "plain", "--size", "1000x600"]));
    desktop.wait_until("the map shows", |desktop| desktop.screen().pixels().any(|pixel| pixel.0 == [0xc4, 0x57, 0x4a]));
    let first = desktop.screen();
    desktop.wait_until("land changes hands", |desktop| {
        desktop.screen().pixels().zip(first.pixels()).filter(|(a, b)| a != b).count() > 3000
    });
}
