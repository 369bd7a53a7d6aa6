//! A real window on a virtual display, driven with xdotool.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

use image::RgbImage;
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Desktop {
    pub folder: TempDir,
    pub display: String,
    server: Child,
    app: Option<Child>,
    /// Software rendering needs the cores to itself to keep up with input.
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1000x600x24", "-fbdir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("the window tests need Xvfb (on Debian and Ubuntu: apt install xvfb)");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { folder, display: format!(":{}", number.trim()), server, app: None, _turn: turn }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Starts `command` in the folder, with its standard error going to `errors.log` there.
    pub fn launch(&mut self, command: &mut Command) {
        let errors = fs::File::create(self.path("errors.log")).unwrap();
        self.app =
            Some(command.current_dir(&self.folder).env("DISPLAY", &self.display).stderr(errors).spawn().unwrap());
    }

    /// Runs xdotool. `line` is split at spaces.
    pub fn input(&self, line: &str) {
        let status = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("the window tests need xdotool (on Debian and Ubuntu: apt install xdotool)").success());
    }

    pub fn screen(&self) -> RgbImage {
        // Xvfb keeps the screen in an XWD file, which ends with the pixels.
        let dump = fs::read(self.path("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - 4 * 1000 * 600..].chunks(4).flat_map(|bgr| [bgr[2], bgr[1], bgr[0]]);
        RgbImage::from_vec(1000, 600, pixels.collect()).unwrap()
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            if start.elapsed() > PATIENCE {
                let shot = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("last-window.png");
                self.screen().save(&shot).unwrap();
                panic!("waited in vain until {what}; see {}\n{}", shot.display(), self.read("errors.log"));
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    #[track_caller]
    pub fn wait_for_pixel(&self, x: u32, y: u32, color: u32) {
        self.wait_until(&format!("({x}, {y}) is #{color:06x}"), |desktop| {
            desktop.screen()[(x, y)].0 == color.to_be_bytes()[1..]
        });
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        if let Some(app) = &mut self.app {
            let _ = app.kill();
            let _ = app.wait();
        }
        // Asked to end, and not killed, Xvfb removes its socket.
        let _ = Command::new("sh").arg("-c").arg(format!("kill {}", self.server.id())).status();
        let _ = self.server.wait();
    }
}
