//! The oldest OpenGL and OpenGL ES that are claimed draw as the newest does, and older ones are told so.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::{
    desktop::Desktop,
    kit::{assert_mentions, program},
};

/// The program, with Mesa held to these versions of OpenGL, of GLSL and of OpenGL ES.
fn held_to(versions: [&str; 3]) -> Command {
    let (mut command, names) = (program(), ["GL", "GLSL", "GLES"].map(|name| format!("MESA_{name}_VERSION_OVERRIDE")));
    command.envs(names.into_iter().zip(versions));
    command
}

#[test]
fn opengl_3_3_and_opengl_es_3_draw_the_same_picture() {
    let folder = tempfile::tempdir().unwrap();
    let picture = |mut command: Command| {
        let path = folder.path().join("map.png");
        let line = "render maps/continent.ron --size 320x180 --view 500,300,480,270 --tilt 30 --time 1200.6 -o";
        let output = command.args(line.split(' ')).arg(&path).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        image::open(path).unwrap().into_rgb8().into_raw()
    };
    let newest = picture(program());
    for versions in [["3.3", "330", "2.0"], ["2.1", "300", "3.0"]] {
        let differing = picture(held_to(versions)).iter().zip(&newest).filter(|(a, b)| a.abs_diff(**b) > 4).count();
        assert!(differing < 100, "{differing} values differ with {versions:?}");
    }
}

#[test]
fn opengl_3_2_is_told_what_it_lacks() {
    let old = || held_to(["3.2COMPAT", "150", "2.0"]);
    let mut desktop = Desktop::new();
    let output = old().args(["render", "maps/tutorial.ron", "-o"]).arg(desktop.path("map.png")).output().unwrap();
    assert_mentions(String::from_utf8_lossy(&output.stderr), &["OpenGL 3.3", "install"]);
    desktop.launch(&mut old());
    desktop.wait_until("the viewer says so", |desktop| desktop.read("errors.log").contains("needs OpenGL 3.3"));
}
