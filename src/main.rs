//! The `marchland` program: a viewer and commands, built on the library's public API alone.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a web page has the viewer alone"))]

#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod output;
mod saving;
mod viewer;
mod worlds;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    // A reader such as `head` may leave before the output ends.
    let is_cut_short = |error: &std::io::Error| error.kind() == std::io::ErrorKind::BrokenPipe;
    match cli::Command::of_process().run() {
        Err(error) if !error.downcast_ref().is_some_and(is_cut_short) => {
            eprintln!("error: {}", marchland::tooling::Printable(&format!("{error:#}")));
            std::process::ExitCode::FAILURE
        }
        _ => std::process::ExitCode::SUCCESS,
    }
}

#[cfg(target_arch = "wasm32")]
fn main() -> anyhow::Result<()> {
    let style = viewer::StyleSource::Preset(marchland::Preset::default());
    viewer::run(
        marchland::glam::UVec2::ONE,
        viewer::Options { map: None, bases: Vec::new(), style, shaders: None, recovery: Some("copies".into()) },
    )
}
