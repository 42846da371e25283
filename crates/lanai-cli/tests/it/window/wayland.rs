//! Under Weston, which is itself a window on the X server, where it gets input and its pixels are read.

use super::{Desktop, Running, project, wait_for};

#[test]
#[ignore = "needs Xvfb, xdotool and weston"]
fn a_wayland_window_is_drawn_takes_input_and_reloads_at_either_scale() {
    for scale in [1, 2] {
        let (desktop, folder) = (Desktop::start(scale), project());
        // A client repeats keys by its own clock, so on a busy machine it would type some twice.
        folder.write("weston.ini", "[keyboard]\nrepeat-rate=0\n");
        let config = folder.path("weston.ini").display().to_string();
        let weston = format!(
            "weston --config={config} --backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --socket=wayland \
             --idle-time=0 --width=300 --height=300 --scale={scale}"
        );
        let _weston = desktop.serve(&folder, &weston);
        wait_for(true, || std::os::unix::net::UnixStream::connect(folder.path("session/wayland")).is_ok());
        let mut lanai = desktop.lanai(&folder);
        let _lanai = Running(lanai.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland").spawn().unwrap());
        desktop.expect((0, 0, 1, false));

        let click = |y: i16| desktop.xdotool(&format!("mousemove {} {} click 1", 250 * scale, y * scale));
        desktop.xdotool(&format!("windowfocus --sync {}", desktop.first_window()));
        // A client may draw before it has asked for input, which is lost until then. So wait for a hover to show.
        let (plain, mut xs) = (desktop.color(250, 20), [240, 260].into_iter().cycle());
        wait_for(true, || {
            desktop.xdotool(&format!("mousemove {} {}", xs.next().unwrap() * scale, 20 * scale));
            desktop.color(250, 20) != plain
        });
        [20, 20, 60].into_iter().for_each(click);
        desktop.expect((2, 0, 1, false));
        desktop.xdotool("type abc");
        desktop.expect((2, 3, 1, false));
        desktop.xdotool("key ctrl+a ctrl+c End ctrl+v");
        desktop.expect((2, 6, 1, false));

        folder.write("parts/colour.luau", "return '#000002'");
        desktop.expect((2, 6, 2, false));
    }
}
