//! Japanese, composed by Fcitx and Anthy.

use super::session::Printing;
use super::{Desktop, wait_for};
use crate::support::Folder;

const SCRIPT: &str = "
    local function field(name)
        return ui.input { h = 40, password = name == 'secret', focused = { bg = '#00ff00' },
            on_change = function(text) print(`{name}: {text}`) end }
    end
    return ui.column { field('first'), field('second'), field('secret') }";

const PROFILE: &str = "[Groups/0]\nName=Default\nDefault Layout=us\nDefaultIM=anthy\n\
    [Groups/0/Items/0]\nName=keyboard-us\n[Groups/0/Items/1]\nName=anthy\n[GroupOrder]\n0=Default\n";

#[test]
#[ignore = "needs Xvfb, xdotool, D-Bus, fcitx5 and fcitx5-anthy"]
fn japanese_is_composed_in_the_focused_input_alone_and_never_in_a_password() {
    let (desktop, folder) = (Desktop::start(1), Folder::with_script(SCRIPT));
    let _bus = desktop.start_bus(&folder);
    folder.write("session/fcitx5/profile", PROFILE);
    folder.write(
        "session/fcitx5/config",
        "[Behavior]\nActiveByDefault=True\nShowInputMethodInformation=False\n",
    );
    folder.write("session/fcitx5/conf/xim.conf", "UseOnTheSpot=True\n");
    let _fcitx =
        desktop.serve(&folder, "fcitx5 --disable=all --enable=keyboard,xcb,xim,anthy,dbus,classicui");
    // It answers once all its parts are loaded. Asked before it has its name, the bus would start another.
    desktop.call(
        &folder,
        "--dest=org.freedesktop.DBus / org.freedesktop.DBus.GetNameOwner string:org.fcitx.Fcitx5",
    );
    desktop.call(&folder, "--dest=org.fcitx.Fcitx5 /controller org.fcitx.Fcitx.Controller1.State");

    let lanai = Printing::start(desktop.lanai(&folder).env("XMODIFIERS", "@im=fcitx"), &folder);
    // On a busy machine Fcitx may overlook Xlib's greeting until its next event, and Xlib waits for the answer.
    wait_for(false, || {
        desktop.xdotool("key Control_R");
        desktop.windows().is_empty()
    });
    let focus = |y| {
        desktop.click(y);
        wait_for(0x00ff00, || desktop.color(280, y));
    };
    focus(20);
    desktop.xdotool("type nihongo");
    desktop.xdotool("key space Return");
    lanai.expect("first: 日本語");

    desktop.xdotool("type kana");
    desktop.xdotool("key space space space");
    // The text is in the middle of its box, and the candidates are below it.
    wait_for(true, || desktop.windows().iter().any(|(_, top)| (26..45).contains(top)));
    desktop.xdotool("key Escape Escape Escape Escape a Return");
    lanai.expect("first: 日本語あ");

    focus(60);
    desktop.xdotool("type a");
    // Beyond the caret's first place, there is only composed text.
    wait_for(true, || (16..24).any(|x| (52..68).any(|y| desktop.color(x, y) != 0x00ff00)));
    focus(20);
    lanai.expect("second: あ");
    desktop.xdotool("key i Return");
    lanai.expect("first: 日本語あい");

    focus(100);
    desktop.xdotool("type ka");
    lanai.expect("secret: ka");
    focus(60);
    desktop.xdotool("key u Return");
    lanai.expect("second: あう");
}
