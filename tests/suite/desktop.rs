//! A real window on a virtual display, driven with xdotool.

use std::{
    cell::RefCell,
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, ExitStatus, Stdio},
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
        command.current_dir(&self.folder).env("DISPLAY", &self.display).env("XDG_STATE_HOME", self.path("state"));
        // With no session bus there is no portal, and file dialogs are zenity's.
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", self.path("no-bus").display()));
        command.env("PATH", format!("{}:{}", self.folder.path().display(), std::env::var("PATH").unwrap()));
        self.app = Some(command.stderr(errors).spawn().unwrap());
    }

    /// Puts a script in the place of the system's file dialog, which answers with the file `name`.
    pub fn choose_in_dialogs(&self, name: &str) {
        self.write("zenity", &format!("#!/bin/sh\necho '{}'\n", self.path(name).display()));
        assert!(Command::new("chmod").arg("+x").arg(self.path("zenity")).status().unwrap().success());
    }

    pub fn use_keyboard(&self, layout: &str) {
        // The keys that xdotool presses are of a device of their own, which takes the layout once it has been used.
        self.input("key Shift_L");
        assert!(Command::new("setxkbmap").args(["-display", &self.display, layout]).status().unwrap().success());
    }

    /// Sends the program a signal, such as `STOP`.
    pub fn signal(&self, name: &str) {
        let line = format!("kill -{name} {}", self.app.as_ref().unwrap().id());
        assert!(Command::new("sh").arg("-c").arg(line).status().unwrap().success());
    }

    /// Gives input that all falls in one frame, as it does when frames are slow.
    pub fn input_at_once(&self, line: &str) {
        self.signal("STOP");
        self.input(line);
        self.signal("CONT");
    }

    /// Ends the program with a signal.
    pub fn end(&mut self, signal: &str) {
        self.signal(signal);
        self.wait_for_end();
    }

    pub fn wait_for_end(&mut self) -> ExitStatus {
        let app = RefCell::new(self.app.take().unwrap());
        self.wait_until("the program ends", |_| app.borrow_mut().try_wait().unwrap().is_some());
        app.into_inner().wait().unwrap()
    }

    /// Asks the window under the cursor to close, as a window manager does.
    #[cfg(target_os = "linux")]
    pub fn close_window(&self) {
        use x11rb::{connection::Connection, protocol::xproto::*};
        let (x, _) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let window = x.query_pointer(x.setup().roots[0].root).unwrap().reply().unwrap().child;
        let request = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        x.send_event(false, window, EventMask::NO_EVENT, request).unwrap().check().unwrap();
    }

    /// Runs xdotool. `line` is split at spaces.
    pub fn input(&self, line: &str) {
        let status = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("the window tests need xdotool (on Debian and Ubuntu: apt install xdotool)").success());
    }

    /// Drops a file on the window as a file manager does: through its proxy if it has one, as a list of URIs alone.
    #[cfg(target_os = "linux")]
    pub fn drop_file(&self, name: &str) {
        use x11rb::{
            connection::Connection,
            protocol::{Event, xproto::*},
            wrapper::ConnectionExt as _,
        };
        let (x, _) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let (root, source) = (x.setup().roots[0].root, x.generate_id().unwrap());
        let window = x.query_pointer(root).unwrap().reply().unwrap().child;
        let proxy = x.get_property(false, window, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1).unwrap().reply().unwrap();
        let proxy = proxy.value32().and_then(|mut windows| windows.next()).unwrap_or(window);
        x.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new()).unwrap();
        x.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
        for (kind, words) in [
            ("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]),
            ("XdndPosition", [source, 0, 300 << 16 | 300, 0, atom("XdndActionCopy")]),
            ("XdndDrop", [source, 0, 0, 0, 0]),
        ] {
            x.send_event(false, proxy, EventMask::NO_EVENT, ClientMessageEvent::new(32, window, atom(kind), words))
                .unwrap();
        }
        self.wait_until("the drop is finished", |_| {
            x.flush().unwrap();
            match x.poll_for_event().unwrap() {
                Some(Event::SelectionRequest(SelectionRequestEvent {
                    time,
                    requestor,
                    selection,
                    target,
                    property,
                    ..
                })) => {
                    let list = format!("{}\r\n", url::Url::from_file_path(self.path(name)).unwrap());
                    x.change_property8(PropMode::REPLACE, requestor, property, target, list.as_bytes()).unwrap();
                    let response_type = SELECTION_NOTIFY_EVENT;
                    let ready = SelectionNotifyEvent {
                        response_type,
                        sequence: 0,
                        time,
                        requestor,
                        selection,
                        target,
                        property,
                    };
                    x.send_event(false, requestor, EventMask::NO_EVENT, ready).unwrap();
                    false
                }
                event => matches!(event, Some(Event::ClientMessage(message)) if message.type_ == atom("XdndFinished")),
            }
        });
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
