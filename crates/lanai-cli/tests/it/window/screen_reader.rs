//! Through AT-SPI, with the library that the Orca screen reader uses.

use super::{Desktop, wait_for};
use crate::support::{Folder, Outcome};

const SCRIPT: &str = "
    local count = ui.state(0)
    return ui.column {
        ui.button { 'Add', h = 40, on_click = function() count(count() + 1) end },
        ui.input { label = 'Name', h = 40 },
        ui.input { label = 'Secret', password = true, value = 'abc' },
        ui.checkbox { 'Agree' },
        ui.text { function() return `Count {count()}` end },
    }";

#[test]
#[ignore = "needs Xvfb, xdotool, D-Bus, at-spi2-core and pyatspi"]
fn a_screen_reader_reads_a_window_presses_its_controls_and_follows_its_changes() {
    let (desktop, folder) = (Desktop::start(2), Folder::with_script(SCRIPT));
    let _bus = desktop.start_bus(&folder);
    for property in ["IsEnabled", "ScreenReaderEnabled"] {
        let set =
            "--dest=org.a11y.Bus /org/a11y/bus org.freedesktop.DBus.Properties.Set string:org.a11y.Status";
        desktop.call(&folder, &format!("{set} string:{property} variant:boolean:true"));
    }
    let _lanai = desktop.run(&folder);
    let read = |pressed: &[&str]| {
        // Debian's library is for its own Python, which may not be the first on the path.
        let mut python = desktop.program(&folder, "/usr/bin/python3 -c");
        let Outcome { stdout, stderr, code } =
            Outcome::of(python.arg(include_str!("screen_reader.py")).args(pressed));
        if code == 0 { stdout } else { stderr }
    };
    let tree = |name: &str, agree: &str, count: u32| {
        format!(
            "frame main.luau\npush button Add 0 0 600 80\nentry Name {name}\npassword text Secret •••\n\
             check box Agree{agree}\nlabel Count {count}\n"
        )
    };
    wait_for(tree("", "", 0), || read(&[]));

    read(&["Add", "Agree"]);
    desktop.click(60);
    desktop.xdotool("type Ada");
    wait_for(tree("Ada focused", " checked", 1), || read(&[]));
}
