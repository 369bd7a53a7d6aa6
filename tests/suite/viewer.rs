//! The viewer's main paths, in a real window.

use crate::{desktop::Desktop, kit::program};

const MAP: &str = r##"Map(size: (1000, 600), countries: [(id: "r", color: "#f00"), (id: "b", color: "#00f")],
    provinces: [(id: "w", owner: "r", seeds: [(250, 300)]), (id: "e", owner: "b", seeds: [(750, 300)])])"##;

#[test]
fn it_pans_zooms_and_follows_the_windows_size() {
    let mut desktop = Desktop::new();
    desktop.write("map.ron", MAP);
    desktop.launch(program().args(["map.ron", "--style", "plain", "--size", "1000x600"]));
    desktop.wait_for_pixel(510, 300, 0x0000ff);
    desktop.input("mousemove 400 300 sleep 1 mousedown 1 sleep 1 mousemove 500 300 sleep 1 mouseup 1");
    desktop.wait_for_pixel(590, 300, 0xff0000);
    desktop.input("click 4");
    desktop.wait_for_pixel(620, 300, 0xff0000);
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
