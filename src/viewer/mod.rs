//! The viewer: a workbench for people who make maps.

mod app;
mod follow;
mod host;
mod opening;
mod panels;
mod screen;
mod session;
pub mod window;
mod work;

use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use anyhow::Result;
use macroquad::prelude::*;
use marchland::{Groups, Map, Preset, Style};

use self::{
    app::{App, Departure, Dialog},
    host::News,
    panels::{Bridge, Panels},
    session::Recovery,
};

/// A window that nothing holds to the display's rate still rests between frames.
const LEAST_FRAME_SECONDS: f64 = 1.0 / 250.0;
const LEAST_UNATTENDED_FRAME_SECONDS: f64 = 1.0 / 75.0;
/// A still window sleeps for this share of the time that it has been still, up to a limit.
const SLEEP_SHARE: f64 = 0.04;
const MOST_SLEEP_SECONDS: f64 = 0.25;
/// After a stall, time moves on by no more than this.
const MOST_STEP_SECONDS: f64 = 1.0;

static IS_TERMINATED: AtomicBool = AtomicBool::new(false);

/// Where a style comes from.
#[derive(Clone, PartialEq)]
pub enum StyleSource {
    Preset(Preset),
    File(PathBuf),
}

/// What to open. With no map it is the built-in one.
pub struct Options {
    pub map: Option<PathBuf>,
    /// If `map` is a mod's folder, those that it lies over.
    pub bases: Vec<String>,
    pub style: StyleSource,
    pub shaders: Option<PathBuf>,
    /// The folder that copies of unsaved edits are kept in.
    pub recovery: Option<PathBuf>,
}

pub fn run(size: UVec2, options: Options) -> Result<()> {
    window::open(window::conf("Marchland", size), show(size, options))
}

/// Has the viewer put unsaved edits in a safe place and end, without asking. Any thread may call it.
pub fn terminate() {
    IS_TERMINATED.store(true, Ordering::Relaxed);
}

async fn show(size: UVec2, Options { map, bases, style, shaders, recovery }: Options) -> Result<()> {
    // X11 opens a window of that many pixels, whatever the display's density.
    if cfg!(target_os = "linux") && screen_dpi_scale() > 1.0 {
        request_new_screen_size(size.x as f32, size.y as f32);
    }
    let (mut app, mut bridge) = (App::new(style, shaders, Recovery::new(recovery))?, Bridge::new());
    let mut panels = Panels::new(bridge.context());
    let departure = |path: PathBuf| if path.is_dir() { Departure::Mod(path, bases) } else { Departure::Open(path) };
    app.start(map.map_or(Departure::BuiltIn, departure)).await;
    prevent_quit();
    let (mut last_frame, mut last_input, mut last_change, mut slept) = (get_time(), 0.0, 0.0, 0.0);
    while !app.has_quit {
        if IS_TERMINATED.load(Ordering::Relaxed) {
            panels.finish_input(&mut bridge, &mut app);
            if let Some(session) = app.session.filter(|_| !app.has_quit)
                && app.recovery.keep(&session.editor)?
            {
                eprintln!("the unsaved edits are kept, and the viewer will offer them when it next opens this map");
            }
            return Ok(());
        }
        let start = get_time();
        let seconds = (start - std::mem::replace(&mut last_frame, start)).min(MOST_STEP_SECONDS);
        take_requests(&mut app, |app| panels.finish_input(&mut bridge, app));
        if app.has_quit {
            break;
        }
        app.follow_files();
        if app.is_hidden {
            app.keep_edits(MOST_SLEEP_SECONDS);
            app.map_files.sleep(Duration::from_secs_f64(MOST_SLEEP_SECONDS));
            last_frame = get_time() - slept;
            next_frame().await;
            continue;
        }
        app.notice.take_if(|(_, left)| {
            *left -= seconds;
            *left < 0.0
        });

        let layout = panels.run(&mut bridge, &mut app);
        if !app.has_quit {
            app.keep_edits(seconds);
        }
        app.host.set_state(
            layout.is_typing,
            app.session.as_ref().is_some_and(|session| app.recovery.is_behind(&session.editor)),
        );
        // What ends a long sleep starts from its beginning.
        let step = if slept > LEAST_UNATTENDED_FRAME_SECONDS * 2.0 { seconds - slept } else { seconds };
        app.attempt(|session| session.advance(step.max(0.0), layout.size_px.as_dvec2()));
        clear_background(Color::from_hex(0x141b24));
        match app.session.as_ref().map(|session| app.screen.show(session, layout.corner_px)) {
            Some(Ok(is_new)) if is_new || app.session.as_ref().is_some_and(|session| session.clock.is_playing) => {
                last_change = start
            }
            Some(Err(error)) => app.report(Err(error)),
            _ => {}
        }
        app.session.iter_mut().for_each(|session| app.screen.renderer().palette().clone_into(&mut session.palette));
        bridge.draw();
        if last_change == start {
            panels.count_frame(seconds - slept);
        }

        last_input = if layout.is_attended || app.doing().is_some() { start } else { last_input };
        let least = if start - last_input < 1.0 { LEAST_FRAME_SECONDS } else { LEAST_UNATTENDED_FRAME_SECONDS };
        let still = ((start - last_change.max(last_input)) * SLEEP_SHARE).min(MOST_SLEEP_SECONDS);
        // Input that arrives during a sleep is seen in the next frame. What is new shows first.
        let before = get_time();
        let rest = if start == last_change.max(last_input) { least - (seconds - slept) } else { still.max(least) };
        app.map_files.sleep(Duration::from_secs_f64(rest.max(0.0)));
        slept = get_time() - before;
        next_frame().await;
    }
    Ok(())
}

/// Closing the window, hiding it, and handing it files. `finish_input` comes before whatever may put the map away.
fn take_requests(app: &mut App, mut finish_input: impl FnMut(&mut App)) {
    let dropped = Vec::from_iter(get_dropped_files().into_iter().filter_map(|file| file.path));
    let mut dropped = (!dropped.is_empty()).then_some(News::Paths(dropped));
    while let Some(news) = dropped.take().or_else(|| app.host.news()) {
        if let News::Hidden(is_hidden) = news {
            app.is_hidden = is_hidden;
            continue;
        }
        finish_input(app);
        app.dialog.take_if(|dialog| matches!(dialog, Dialog::Choosing(_)) && !matches!(news, News::Target(_)));
        match news {
            News::Paths(paths) => app.open_paths(paths),
            News::Files(files) => app.open_files(files),
            News::Target(path) => app.take_target(path),
            News::Failed(cause) => app.report(Err(anyhow::anyhow!(cause))),
            News::Cancelled | News::Hidden(_) => {}
        }
    }
    if is_quit_requested() {
        finish_input(app);
        app.ask_to(Departure::Quit);
    }
}

/// What to tell someone whose map has names that `style` cannot spell.
pub fn font_warning(style: &Style, map: &Map) -> Option<String> {
    let letters: String = style.missing_letters(map).chars().take(12).collect();
    (!letters.is_empty()).then(|| format!("no font has letters such as {letters}: add one to the style's `fonts`"))
}

/// What groups provinces by their holders' realms. Any other word is `region` or an attribute.
const REALM: &str = "realm";

/// The groups that the word `by` stands for, or with none, the countries.
pub fn groups(by: Option<&str>, map: &Map, style: &Style) -> marchland::Result<Groups> {
    match by {
        None => Ok(Groups::default()),
        Some(REALM) => Ok(Groups::realms()),
        Some(attribute) => Groups::by_attribute(map, attribute, style),
    }
}
