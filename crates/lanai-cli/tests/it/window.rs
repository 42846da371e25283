//! `lanai run` on a real X server, with real events. The script's state is read back from the window's pixels.

mod input_method;
mod screen_reader;
mod session;
mod wayland;

use std::fmt::Debug;
use std::fs::DirBuilder;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::DirBuilderExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, MapState, Window};
use x11rb::rust_connection::RustConnection;

use crate::support::{Folder, Outcome};

/// Three bands show the count, the length of the typed text, and the module's colour.
const SCRIPT: &str = "
    local count, text = ui.state(0, 'count'), ui.state('')
    return ui.column {
        ui.button { 'Add', h = 40, on_click = function() count(count() + 1) end },
        ui.input { h = 40, value = text },
        ui.row { h = 20, bg = function() return `rgb({count()} 0 0)` end },
        ui.row { h = 20, bg = function() return `rgb(0 {#text()} 0)` end },
        ui.row { h = 20, bg = require('./parts/colour') },
    }";
const PANEL: u32 = 0x2b1215;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

struct Desktop {
    connection: RustConnection,
    display: String,
    scale: i16,
    _server: Running,
}

impl Desktop {
    fn start(scale: i16) -> Self {
        let mut command = Command::new("Xvfb");
        // On a busy machine a key may stay down long enough to repeat, which `-r` prevents.
        command
            .args(["-displayfd", "1", "-r", "-nolisten", "tcp", "-screen", "0", "1000x800x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let (mut server, mut number) = (Running(command.spawn().unwrap()), String::new());
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        Self {
            connection: RustConnection::connect(Some(&display)).unwrap().0,
            display,
            scale,
            _server: server,
        }
    }

    fn run(&self, folder: &Folder) -> Running {
        Running(self.lanai(folder).stderr(Stdio::null()).spawn().unwrap())
    }

    /// An unoptimised build on a busy machine can take any time.
    fn lanai(&self, folder: &Folder) -> Command {
        let mut command = folder.command("run main.luau --size 300x300 --time-limit 9m");
        self.isolate(&mut command, folder).env("WINIT_X11_SCALE_FACTOR", self.scale.to_string());
        command
    }

    /// Keeps a program from the user's own desktop. Its sockets and settings are in `folder`.
    fn isolate<'a>(&self, command: &'a mut Command, folder: &Folder) -> &'a mut Command {
        for name in ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "AT_SPI_BUS_ADDRESS", "XMODIFIERS"] {
            command.env_remove(name);
        }
        for name in ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"] {
            command.env(name, folder.path("session"));
        }
        DirBuilder::new().recursive(true).mode(0o700).create(folder.path("session")).unwrap();
        let bus = |name: &str| format!("unix:path={}", folder.path(name).display());
        command
            .envs([("DISPLAY", &*self.display), ("GSETTINGS_BACKEND", "memory"), ("LC_ALL", "C.UTF-8")])
            .env("DBUS_SESSION_BUS_ADDRESS", bus("session/bus"))
            .env("DBUS_SYSTEM_BUS_ADDRESS", bus("session/no-bus"))
    }

    /// With no window manager, the window is at the screen's corner.
    fn xdotool(&self, commands: &str) {
        assert!(
            Command::new("xdotool")
                .args(commands.split(' '))
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
    }

    fn click(&self, y: i16) {
        self.xdotool(&format!(
            "search --name main.luau windowfocus --sync mousemove 250 {} click 1",
            y * self.scale
        ));
    }

    /// Each window that shows, with its top.
    fn windows(&self) -> Vec<(Window, i16)> {
        let x = &self.connection;
        let windows = x.query_tree(x.setup().roots[0].root).unwrap().reply().unwrap().children;
        let with_top = |window| {
            let state = x.get_window_attributes(window).ok()?.reply().ok()?.map_state;
            (state == MapState::VIEWABLE).then_some((window, x.get_geometry(window).ok()?.reply().ok()?.y))
        };
        windows.into_iter().filter_map(with_top).collect()
    }

    /// Waits for one to show. xdotool's own search would wait for ever.
    #[track_caller]
    fn first_window(&self) -> Window {
        wait_for(false, || self.windows().is_empty());
        self.windows()[0].0
    }

    fn color(&self, x: i16, y: i16) -> u32 {
        let root = self.connection.setup().roots[0].root;
        let image =
            self.connection.get_image(ImageFormat::Z_PIXMAP, root, x * self.scale, y * self.scale, 1, 1, !0);
        u32::from_le_bytes(image.unwrap().reply().unwrap().data[..4].try_into().unwrap()) & 0xffffff
    }

    /// Waits for a count, a length of text, the module's blue, and whether the error panel is up.
    #[track_caller]
    fn expect(&self, wanted: (u32, u32, u32, bool)) {
        let seen = || {
            (
                self.color(5, 90) >> 16,
                self.color(5, 110) >> 8,
                self.color(5, 130),
                self.color(285, 280) == PANEL,
            )
        };
        wait_for(wanted, seen);
    }
}

#[track_caller]
fn wait_for<T: PartialEq<W> + Debug, W: Debug>(wanted: W, mut look: impl FnMut() -> T) {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        match look() {
            seen if seen == wanted => return,
            seen => assert!(Instant::now() < deadline, "there is still {seen:?}, and not {wanted:?}"),
        }
        thread::sleep(Duration::from_millis(20));
    }
}

fn project() -> Folder {
    let folder = Folder::with_script(SCRIPT);
    folder.write("parts/colour.luau", "return '#000001'");
    folder
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn state_survives_saves_of_the_script_and_its_modules_even_broken_ones() {
    let (desktop, folder) = (Desktop::start(1), project());
    let _lanai = desktop.run(&folder);
    desktop.expect((0, 0, 1, false));
    for y in [20, 20, 60] {
        desktop.click(y);
    }
    desktop.xdotool("type abc");
    desktop.expect((2, 3, 1, false));

    folder.write("parts/colour.luau", "return '#000002'");
    desktop.expect((2, 3, 2, false));
    desktop.xdotool("type d");
    desktop.expect((2, 4, 2, false));

    folder.write("main.luau", "return ui.column {");
    desktop.expect((2, 4, 2, true));
    desktop.click(20);
    desktop.expect((3, 4, 2, true));

    folder.write("saved.tmp", SCRIPT.replace("./parts/colour", "./later/colour"));
    fs::rename(folder.path("saved.tmp"), folder.path("main.luau")).unwrap();
    folder.write("later/colour.luau", "return '#000003'");
    desktop.expect((3, 4, 3, false));

    desktop.xdotool("key F5");
    desktop.expect((0, 0, 3, false));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn f12_opens_the_inspector_whose_pick_is_no_click_and_closes_it() {
    const INSPECTOR: u32 = 0x1a1d24;
    let (desktop, folder) = (Desktop::start(1), project());
    let _lanai = desktop.run(&folder);
    desktop.expect((0, 0, 1, false));
    desktop.click(20);
    desktop.expect((1, 0, 1, false));
    desktop.xdotool("key F12");
    wait_for(INSPECTOR, || desktop.color(296, 296));
    desktop.xdotool("mousemove 20 20 click 1 mousemove 60 20 click 1 key F12");
    wait_for(0xffffff, || desktop.color(296, 296));
    desktop.expect((2, 0, 1, false));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_at_twice_the_scale_takes_input_uses_the_clipboard_resizes_and_then_sleeps() {
    let (desktop, folder) = (Desktop::start(2), project());
    let lanai = desktop.run(&folder);
    desktop.expect((0, 0, 1, false));
    desktop.click(60);
    desktop.xdotool("key a b ctrl+a ctrl+c End ctrl+v ctrl+v");
    desktop.expect((0, 6, 1, false));

    desktop.xdotool("search --name main.luau windowsize --sync 900 700");
    desktop.click(20);
    desktop.expect((1, 6, 1, false));
    assert_eq!(desktop.color(440, 130), 1);

    // Each time that the loop wakes, the kernel counts a switch.
    let switches = || {
        thread::sleep(Duration::from_millis(500));
        let status = fs::read_to_string(format!("/proc/{}/status", lanai.0.id())).unwrap();
        status.lines().filter(|line| line.contains("ctxt_switches")).collect::<String>()
    };
    assert!((0..20).any(|_| switches() == switches()));
}

#[test]
#[cfg(feature = "gpu")]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_window_draws_on_the_gpu_and_says_so_only_when_it_cannot() {
    let (desktop, folder) = (Desktop::start(1), project());
    // This build of wgpu has no OpenGL.
    for (backend, blue) in [("vulkan", 1), ("gl", 2)] {
        folder.write("parts/colour.luau", format!("return '#00000{blue}'"));
        let mut command = folder.command("run main.luau --size 300x300");
        command.env("DISPLAY", &desktop.display).env_remove("WAYLAND_DISPLAY").env("WGPU_BACKEND", backend);
        command.env("WINIT_X11_SCALE_FACTOR", "1").stderr(fs::File::create(folder.path("errors")).unwrap());
        let _lanai = Running(command.spawn().unwrap());
        desktop.expect((0, 0, blue, false));
        let errors = fs::read_to_string(folder.path("errors")).unwrap();
        assert_eq!(errors.contains("drawing on the CPU"), backend == "gl", "{errors}");
    }
}

#[test]
fn with_no_display_it_points_to_render() {
    let folder = project();
    let mut command = folder.command("run main.luau");
    let outcome =
        Outcome::of(command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET"));
    outcome.assert_fails(2, "no display to open a window on: draw it with `lanai render main.luau");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_sends_other_buttons_modifiers_and_physical_keys() {
    let folder = Folder::with_script(
        "local count, text, seen = ui.state(0), ui.state(''), ui.state(0)
        local function add(n) count(count() + n) end
        ui.shortcut('Ctrl+Alt+T', function() ui.copy('four') end)
        return ui.column {
            on_key_down = function(code) if code == 'KeyW' then seen(1) end end,
            on_key_up = function(code) if code == 'KeyW' then seen(ui.viewport().scale) end end,
            ui.row { h = 40, on_context_menu = function() add(1) end,
                on_click = function() add(if ui.modifiers().shift then 10 else 100) end,
                on_release = function(_, _, button) add(if button == 'middle' then 30 else 0) end },
            ui.input { h = 40, value = text },
            ui.row { h = 20, bg = function() return `rgb({count()} 0 0)` end },
            ui.row { h = 20, bg = function() return `rgb(0 {#text()} 0)` end },
            ui.row { h = 20, bg = function() return `rgb(0 0 {seen()})` end },
        }",
    );
    let desktop = Desktop::start(2);
    let _lanai = desktop.run(&folder);
    desktop.first_window();
    desktop.click(20);
    desktop.xdotool("click 3 click 2 keydown shift click 1 keyup shift keydown w");
    desktop.expect((141, 0, 1, false));
    desktop.xdotool("keyup w");
    desktop.click(60);
    desktop.xdotool("key ctrl+alt+t shift+Insert");
    desktop.expect((141, 4, 2, false));
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn shortcuts_work_under_a_russian_layout_and_a_chord_types_nothing() {
    let (desktop, folder) = (Desktop::start(1), project());
    let mut layout = Command::new("setxkbmap");
    Outcome::of(desktop.isolate(layout.arg("ru"), &folder)).succeeds();
    let _lanai = desktop.run(&folder);
    desktop.expect((0, 0, 1, false));
    desktop.click(60);
    // By their codes: 37 is Ctrl and 64 is Alt, and 38, 54, 55 and 52 are where A, C, V and Z would be.
    desktop.xdotool("key 38 37+64+38 37+38 37+54 End 37+55 37+55");
    desktop.expect((0, 6, 1, false));
    desktop.xdotool("key 37+38 BackSpace");
    desktop.expect((0, 0, 1, false));
    desktop.xdotool("key 37+52");
    desktop.expect((0, 6, 1, false));
}

#[test]
fn a_damaged_storage_file_is_refused_and_kept() {
    let folder = Folder::with_script("ui.store('a', 1) return ui.row {}");
    folder.write("main.storage", "lanai storage 1\nscribbled over");
    folder.lanai("run main.luau").assert_fails(2, "cannot read main.storage: the storage file is damaged");
    assert_eq!(fs::read(folder.path("main.storage")).unwrap(), b"lanai storage 1\nscribbled over");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_that_is_killed_leaves_a_recording_of_what_it_showed_and_what_it_stored() {
    let (desktop, folder) = (Desktop::start(1), project());
    folder.write(
        "main.luau",
        SCRIPT.replace("count(count() + 1)", "count(count() + 1) ui.store('count', count())"),
    );
    let lanai = Running(desktop.lanai(&folder).args(["--record", "run.lanai"]).spawn().unwrap());
    desktop.expect((0, 0, 1, false));
    for y in [20, 20, 60] {
        desktop.click(y);
    }
    desktop.xdotool("type abc");
    desktop.expect((2, 3, 1, false));
    folder.write("parts/colour.luau", "return '#000002'");
    desktop.expect((2, 3, 2, false));
    let stored = || {
        let storage = lanai::Storage::from_bytes(&fs::read(folder.path("main.storage")).ok()?, 1000).unwrap();
        lanai::Ui::builder()
            .storage(&storage)
            .load("a.luau", "assert(ui.stored('count') == 2) return ui.row {}")
            .ok()
    };
    wait_for(true, || stored().is_some());
    drop(lanai);

    folder.lanai("replay run.lanai --time-limit 9m -o last.png").succeeds();
    let last =
        lanai::paint::Pixmap::from_png(&fs::read(folder.path("last.png")).unwrap(), &Default::default())
            .unwrap();
    let [count, text, colour] = [90, 110, 130].map(|y| last.pixel(5, y).unwrap());
    assert_eq!((count.r, text.g, colour.b), (2, 3, 2));
    let said = folder.lanai("replay run.lanai --time-limit 9m --to-test run.test.luau").succeeds();
    assert_eq!(said, "wrote run.test.luau, which passes\n");
}
