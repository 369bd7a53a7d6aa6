//! The Windows build, under Wine. `.ci/windows` makes it, and runs this.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "suite/desktop.rs"]
mod desktop;

use std::{
    fs,
    io::Read,
    path::Path,
    process::{Child, Command, Stdio},
};

use desktop::Desktop;

const MAP: &str = r##"Map(size: (1000, 600), countries: [(id: "r", color: "#f00"), (id: "b", color: "#00f")], // two
    provinces: [(id: "w", owner: "r", seeds: [(250, 300)]), (id: "e", owner: "b", seeds: [(750, 300)])])"##;

/// Wine's server keeps to the display that it started on, so each test has its own.
struct Wine(Desktop);

impl Wine {
    fn command(&self, program: &str) -> Command {
        let (mut command, build) = (Command::new("wine"), std::env::var("WINDOWS_BUILD").expect("run .ci/windows"));
        command.arg(Path::new(&build).join(program)).current_dir(&self.0.folder).env("DISPLAY", &self.0.display);
        command
    }

    fn succeed(&self, arguments: &[&str]) -> String {
        let output = self.command("marchland.exe").args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn open(&mut self, name: &str) {
        let mut command = self.command("marchland.exe");
        self.0.launch(command.args([name, "--style", "plain", "--size", "1000x600"]));
        self.0.wait_for_pixel(600, 300, 0x0000ff);
        self.0.input("mousemove 100 300 click 1 sleep 1");
    }

    fn paint(&self) {
        self.0.input("key 2 sleep 1 mousemove 600 300 click 1 sleep 1 mousemove 100 300");
        self.0.wait_for_pixel(600, 400, 0xff0000);
    }

    fn hold(&self, name: &str) -> Child {
        let mut holder =
            self.command("hold.exe").arg(name).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        holder.stdout.as_mut().unwrap().read_exact(&mut [0; 4]).unwrap();
        holder
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        for order in ["--kill", "--wait"] {
            Command::new("wineserver").arg(order).status().unwrap();
        }
    }
}

#[test]
fn it_draws_what_linux_draws() {
    let (wine, map) = (Wine(Desktop::new()), fs::canonicalize("maps/continent.ron").unwrap());
    let flags = ["render", map.to_str().unwrap(), "--size", "640x360", "--tilt", "30", "--time", "1200.6", "-o"];
    wine.succeed(&[&flags[..], &["windows.png"]].concat());
    let mut own = Command::new(env!("CARGO_BIN_EXE_marchland"));
    assert!(own.args(flags).arg(wine.0.path("linux.png")).status().unwrap().success());
    let [a, b] =
        ["windows.png", "linux.png"].map(|name| image::open(wine.0.path(name)).unwrap().into_rgb8().into_raw());
    let differing = a.iter().zip(&b).filter(|(a, b)| a.abs_diff(**b) > 4).count();
    assert!(a.len() == b.len() && differing < 300, "{differing} values differ");
}

#[test]
fn a_verbatim_path_finds_its_includes() {
    let wine = Wine(Desktop::new());
    ["maps", "parts"].iter().for_each(|name| fs::create_dir(wine.0.path(name)).unwrap());
    wine.0.write("maps/world.ron", r#"Map(size: (9, 9), include: ["../parts/a.ron"])"#);
    wine.0.write("parts/a.ron", r#"(provinces: [(id: "a", seeds: [(1, 1)])])"#);
    let path = format!(r"\\?\Z:{}", wine.0.path("maps/world.ron").display()).replace('/', r"\");
    assert_eq!(wine.succeed(&["pick", &path, "5,5"]), "a\t-\n");
}

#[test]
fn the_viewer_edits_by_a_german_keyboard_saves_a_file_that_is_held_reloads_and_closes() {
    let mut wine = Wine(Desktop::new());
    wine.0.use_keyboard("de");
    wine.0.write("map.ron", MAP);
    wine.open("map.ron");
    wine.paint();
    wine.0.input("key ctrl+z");
    wine.0.wait_for_pixel(600, 400, 0x0000ff);
    wine.0.input("key ctrl+y");
    wine.0.wait_for_pixel(600, 400, 0xff0000);

    let mut holder = wine.hold("map.ron");
    wine.0.input("key ctrl+s");
    let is_staged = |entry: fs::DirEntry| entry.file_name().to_string_lossy().starts_with(".marchland-");
    wine.0.wait_until("the save waits", |desktop| fs::read_dir(&desktop.folder).unwrap().flatten().any(is_staged));
    assert!(holder.wait().unwrap().success());
    wine.0.wait_until("the map is saved", |desktop| desktop.read("map.ron") == MAP.replace(r#"r: "b""#, r#"r: "r""#));

    wine.0.write("map.ron", &MAP.replace("#00f", "#0ff"));
    wine.0.wait_for_pixel(600, 400, 0x00ffff);
    wine.0.close_window();
    assert!(wine.0.wait_for_end().success());
}

#[test]
fn a_dropped_file_opens_and_a_dropped_folder_is_answered() {
    let mut wine = Wine(Desktop::new());
    wine.0.write("map.ron", MAP);
    wine.open("map.ron");
    wine.0.write("other.ron", &MAP.replace("#00f", "#0ff"));
    wine.0.drop_file("other.ron");
    wine.0.wait_for_pixel(600, 400, 0x00ffff);
    fs::create_dir(wine.0.path("empty")).unwrap();
    wine.0.drop_file("empty");
    wine.0.wait_until("it is said to be no mod", |desktop| desktop.read("errors.log").contains("empty"));
}

#[test]
fn an_edit_outlasts_an_end_from_the_console() {
    let mut wine = Wine(Desktop::new());
    wine.0.write("map.ron", MAP);
    wine.open("map.ron");
    wine.paint();
    wine.0.signal("INT");
    wine.0.wait_for_end();
    assert!(wine.0.read("errors.log").contains("the unsaved edits are kept"), "{}", wine.0.read("errors.log"));
}
