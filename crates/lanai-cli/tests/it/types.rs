//! The definitions, on Luau's own type checker. `.ci/run` builds that and runs these.

use lanai::Ui;
use serde_json::Value;

use crate::support::{Folder, Outcome, repository};

/// The lines that have a finding, and all that was printed.
fn findings(folder: &Folder, args: &str) -> (Vec<u64>, String) {
    let checker = repository("target/debug/lanai-typecheck");
    let outcome =
        Outcome::of(folder.command(&format!("check --json {args}")).env("LANAI_TYPECHECK", checker));
    let report: Value = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
    assert_eq!(report["types_checked"], true);
    let mut lines: Vec<_> =
        report["findings"].as_array().unwrap().iter().map(|it| it["line"].as_u64().unwrap_or(0)).collect();
    lines.dedup();
    (lines, format!("{report:#}"))
}

#[test]
#[ignore = "needs lanai-typecheck"]
fn the_examples_a_new_project_and_our_own_luau_are_clean() {
    let folder = Folder::with_script("");
    folder.lanai("new fresh").succeeds();
    let ours = [
        "crates/lanai/luau",
        "crates/lanai/kit",
        "crates/lanai/examples",
        "crates/lanai-egui",
        "crates/lanai-sandbox/src",
        "crates/lanai-cli/src",
        "benches/scripts",
        "benches/chart",
    ];
    let ours = ours.map(|path| format!("--no-mount {}", repository(path).display()));
    for args in ours.into_iter().chain([repository("examples").display().to_string(), "fresh".into()]) {
        let (lines, report) = findings(&folder, &args);
        assert!(lines.is_empty(), "{report}");
    }
}

#[test]
#[ignore = "needs lanai-typecheck"]
fn planted_mistakes_are_caught_and_their_right_forms_are_not() {
    let pairs = [
        ("ui.row { gap = 1 }", "ui.row { gapp = 1 }"),
        ("ui.row { align = 'center' }", "ui.row { align = 'centre' }"),
        ("ui.row { w = function() return 5 end }", "ui.row { w = function() return true end }"),
        ("ui.row { hovered = { bg = 'red' } }", "ui.row { hovered = { background = 'red' } }"),
        (
            "ui.button { on_click = function(_x: number) end }",
            "ui.button { on_click = function(_x: string) end }",
        ),
        (
            "ui.input { on_change = function(_text: string) end }",
            "ui.input { on_change = function(_on: boolean) end }",
        ),
        ("ui.row { 'child' }", "ui.input { 'child' }"),
        ("ui.each(items, 'id', row)", "ui.each(items, 'idd', row)"),
        (
            "ui.list { items = items, key = 'id', row = row }",
            "ui.list { items = items, key = 'idd', row = row }",
        ),
        ("items({ { id = 2 } })", "items(5)"),
        ("task.wait(1)", "task.wait('1')"),
        ("mount(ui.row {}):press('Enter')", "mount(ui.row {}):push('Enter')"),
        ("host.save(1)", "host.save('first')"),
    ];
    let start = "--!strict\nlocal host, items = require('@host'), ui.state({ { id = 1 } })\n\
                 local function row(item: () -> { id: number }) return item().id end\n";
    let lines: Vec<_> = pairs.iter().flat_map(|&(right, wrong)| [right, wrong]).collect();
    let folder = Folder::with_script(format!("{start}{}\n", lines.join("\n")));
    folder.write("lanai.d.luau", Ui::builder().declare("save", "(slot: number) -> ()", "").definitions());
    let (found, report) = findings(&folder, "--no-mount");
    assert_eq!(found, (0..pairs.len() as u64).map(|pair| 5 + 2 * pair).collect::<Vec<_>>(), "{report}");
}

#[test]
#[ignore = "needs lanai-typecheck"]
fn a_prop_that_takes_several_kinds_of_table_takes_each_without_a_cast() {
    let folder = Folder::with_script(
        "--!strict
        local kit = require('@lanai/kit')
        local colors, soft = { 'red', 'blue' }, { blur = 4 } :: Shadow
        local fade: Gradient = { stops = colors }
        local many: Shadow = { soft, { y = 2 } }
        soft.y = 1
        ui.row { shadow = { y = 6, blur = 24, color = '#0002' } }
        ui.row { shadow = { { y = 1 }, { y = 6, inset = true } } }
        ui.row { shadow = soft, hovered = { shadow = many } }
        ui.text { text_shadow = { y = 1, color = 'black' } }
        ui.row { bg = { stops = { 'red', 'blue' }, angle = 90 } }
        ui.row { bg = { kind = 'radial', stops = { 'red', { color = 'blue', offset = 0.4 } } } }
        ui.row { bg = { src = 'panel.png', slice = 8, fit = 'cover' } }
        ui.row { bg = fade, hovered = { bg = function(): Gradient return fade end } }
        ui.canvas { paths = { { d = 'M0 0', fill = { stops = { 'red', { color = 'blue', offset = 1 } } } } } }
        kit.radio_group { options = { { value = 'en', label = 'English' }, { value = 'ar' } } }
        kit.radio_group { options = colors }
        ui.row { shadow = { blurr = 2 } }
        ui.row { bg = { stopps = colors } }",
    );
    let (lines, report) = findings(&folder, "--no-mount");
    assert_eq!(lines, [18, 19], "{report}");
}
