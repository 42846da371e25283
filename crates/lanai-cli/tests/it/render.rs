//! `lanai render`.

use std::fs;

use lanai::paint::Pixmap;
use lanai::{Budget, Color};

use crate::support::Folder;

const SCRIPT: &str = "return ui.column { p = 10,\n\tui.row { h = 20, bg = 'red' },\n\t'a < b',\n}\n";

fn read(folder: &Folder, file: &str) -> Pixmap {
    Pixmap::from_png(&fs::read(folder.path(file)).unwrap(), &Budget::default()).unwrap()
}

#[test]
fn a_png_has_the_size_and_scale_that_were_asked_for() {
    let folder = Folder::with_script(SCRIPT);
    folder.lanai("render main.luau -o out.png --size 100x60 --scale 1.5").succeeds();
    let image = read(&folder, "out.png");
    assert_eq!((image.width(), image.height()), (150, 90));
    assert_eq!([image.pixel(14, 20), image.pixel(15, 20)], [Some(Color::WHITE), Some(Color::rgb(255, 0, 0))]);

    folder.lanai("render main.luau -o lines.png --size 100x60 --outline").succeeds();
    assert_ne!(read(&folder, "lines.png").pixel(0, 30), Some(Color::WHITE));
}

#[test]
fn text_stays_text_in_an_svg() {
    let folder = Folder::with_script(SCRIPT);
    folder.lanai("render main.luau -o out.svg").succeeds();
    assert!(fs::read_to_string(folder.path("out.svg")).unwrap().contains(">a &lt; b</text>"));
}

#[test]
fn crlf_and_a_byte_order_mark_change_nothing() {
    let folder = Folder::with_script(SCRIPT);
    folder.write("windows.luau", format!("\u{feff}{}", SCRIPT.replace('\n', "\r\n")));
    for name in ["main", "windows"] {
        folder.lanai(&format!("render {name}.luau -o {name}.png --size 100x60")).succeeds();
    }
    assert!(read(&folder, "main.png") == read(&folder, "windows.png"));
}

#[test]
fn a_failure_names_its_cause_and_leaves_the_old_image() {
    let cases: [(&[u8], _, _); 8] = [
        (b"return ui.text { 'caf\xe9' }", 1, "not UTF-8"),
        (b"", 1, "is empty"),
        (b"local x = 1", 1, "returned nothing"),
        (b"return {}", 1, "returned a table"),
        (b"\nreturn ui.row { gapp = 1 }", 1, "main.luau:2"),
        (b"return ui.row { w = function() return true end }", 1, "bad value for 'w'"),
        (b"while true do end", 3, "step limit"),
        (b"return ui.image { src = '../outside.png' }", 1, "outside the script's folder"),
    ];
    for (source, code, cause) in cases {
        let folder = Folder::with_script(source);
        folder.write("out.png", "old");
        folder.lanai("render main.luau -o out.png --step-limit 100000").assert_fails(code, cause);
        assert_eq!(fs::read(folder.path("out.png")).unwrap(), b"old");
    }
}

#[test]
fn wrong_usage_exits_with_two() {
    let folder = Folder::with_script(SCRIPT);
    folder.lanai("render absent.luau -o out.png").assert_fails(2, "cannot read absent.luau");
    folder.lanai("render main.luau -o out.gif").assert_fails(2, ".png or .svg");
    folder.lanai("render main.luau -o out.png --size 0x9").assert_fails(2, "such as 800x600");
    folder.lanai("render main.luau -o absent/out.png").assert_fails(2, "cannot write absent/out.png");
}

#[test]
#[cfg(unix)]
fn the_deepest_tree_is_drawn_whatever_stack_the_main_thread_has() {
    let folder = Folder::with_script(
        "local node = ui.text { 'leaf' } for _ = 2, 128 do node = ui.button { node, p = 0 } end return node",
    );
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -s 192 && exec \"$0\" render main.luau -o out.png --size 9x9 --time-limit 9m"]);
    crate::support::Outcome::of(shell.arg(env!("CARGO_BIN_EXE_lanai")).current_dir(folder.path("")))
        .succeeds();
    assert_eq!(read(&folder, "out.png").width(), 9);
}
