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
        "crates/lanai/inspector",
        "crates/lanai-bevy",
        "crates/lanai/examples",
        "crates/lanai-bevy/assets",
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

fn messages(report: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(report).unwrap();
    report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["message"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
#[ignore = "needs lanai-typecheck"]
fn each_mistake_gets_one_message_in_plain_words_with_the_nearest_name() {
    let cases = [
        ("ui.row { gapp = 1 }", "unknown prop 'gapp' on ui.row; did you mean 'gap'?"),
        (
            "ui.row({ hovered = { background = 'red' } })",
            "unknown prop 'background' on ui.row; did you mean 'bg'?",
        ),
        ("ui.button { on_clik = function() end }", "did you mean 'on_click'?"),
        ("ui.row { placeholder = 'x' }", "it is for ui.input"),
        ("ui.row { shadow = { blurr = 2 } }", "did you mean 'blur'?"),
        ("ui.canvas { paths = { { d = 'M0 0', fil = 'red' } } }", "did you mean 'fill'?"),
        ("ui.row { id = 'centre', align = 'centre' }", "got \"centre\"; did you mean 'center'?"),
        ("ui.row { wrap = true, gap = true }", "bad value for 'gap': expected a number from 0 up"),
        ("ui.row { w = function() return true end }", "expected a number or a string, got a boolean"),
        ("ui.row { true }", "expected a child: a node, a text"),
        ("ui.input { 'child' }", "no children"),
        ("ui.rwo {}", "ui has no 'rwo'; did you mean 'row'?"),
        ("ui.tween(1, { duraton = 1 })", "unknown field 'duraton'; did you mean 'duration'?"),
        ("ui.tween(1, { easing = 'eas' })", "did you mean 'ease'?"),
        ("ui.each({ { id = 1 } }, 'idd', function() return '' end)", "did you mean 'id'?"),
        (
            "ui.list { items = { { n = 1 } }, key = 'n', row = function(it) return ui.text { it().n } end }",
            "give the items a type",
        ),
        ("print(ui.theme.acent)", "ui.theme has no 'acent'; did you mean 'accent'?"),
        ("kit.tabel {}", "the kit has no 'tabel'; did you mean 'table'?"),
        ("kit.switch { valeu = true }", "kit.switch has no prop 'valeu'; did you mean 'value'?"),
        ("kit.menu { items = { { label = 'A', onclick = print } } }", "did you mean 'on_click'?"),
        ("kit.tabs {}", "this table needs 'options'"),
        ("host.sav(1)", "host has no 'sav'; did you mean 'save'?"),
        ("task.wait('1')", "expected a number, got a string"),
        ("pritn(1)", "did you mean 'print'?"),
    ];
    let start = "--!strict\nlocal host, kit = require('@host'), require('@lanai/kit')\n";
    let folder = Folder::with_script(format!("{start}{}", cases.map(|(line, _)| line).join("\n")));
    folder.write("lanai.d.luau", Ui::builder().declare("save", "(slot: number) -> ()", "").definitions());
    let (_, report) = findings(&folder, "--no-mount");
    let found = messages(&report);
    assert_eq!(found.len(), cases.len(), "{report}");
    for (message, (_, wanted)) in found.iter().zip(cases) {
        assert!(message.contains(wanted), "{message}");
    }

    // The mount finds it too, at the constructor's line.
    let folder = Folder::with_script("--!strict\nreturn ui.row {\n gapp = 1 }");
    assert_eq!(messages(&findings(&folder, "").1), [cases[0].1]);
}

#[test]
#[ignore = "needs lanai-typecheck"]
fn a_handler_may_return_true_or_nothing_in_the_mode_that_a_commented_luaurc_sets() {
    let folder = Folder::with_script(
        "local function on_key(key: string)
             if key == 'a' then return true end
         end
         local function stop(x: number) if x > 0 then return true end end
         local function half(n: number) if n > 0 then return n / 2 end end
         local function on_blur(): boolean if half(1) then return true end end
         return ui.row { on_key = on_key, on_click = stop, on_blur = on_blur,
             on_hover = function(is_inside) if is_inside then return true end end }",
    );
    assert_eq!(findings(&folder, "").0, [5]);
    folder.write(".luaurc", "{\n  // As in Luau.\n  \"languageMode\": \"strict\",\n}");
    let (lines, report) = findings(&folder, "");
    assert_eq!(lines, [5, 6], "{report}");
    folder.write(".luaurc", "{\n  languageMode: 1 }");
    assert_eq!(findings(&folder, "").0, [2, 5]);
}

/// An alias may be written in any case, and Lanai's own names may not. So in capitals they are found as an editor
/// finds them: through the `.luaurc`.
#[test]
#[ignore = "needs lanai-typecheck"]
fn a_new_projects_aliases_lead_to_the_types_of_the_host_and_the_libraries() {
    let folder = Folder::with_script("");
    folder.lanai("new app").succeeds();
    folder.write("app/lanai.d.luau", Ui::builder().declare("save", "(slot: number) -> ()", "").definitions());
    let source = "local host, kit = require('@HOST'), require('@LANAI/kit')
        local i18n, markdown = require('@LANAI/i18n'), require('@LANAI/markdown')
        print(host.save(1), kit.switch { value = true }, i18n.load('a', { 'en' }), markdown.parser()('a'))
        host.save('first')
        kit.switch { value = 1 }
        i18n.load('a', 1)
        markdown.parser()(1)";
    folder.write("app/main.luau", source);
    let (lines, report) = findings(&folder, "--no-mount app/main.luau");
    assert_eq!(lines, [4, 5, 6, 7], "{report}");
}
