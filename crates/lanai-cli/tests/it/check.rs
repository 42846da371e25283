//! `lanai check`, without the type checker.

use serde_json::Value;

use crate::support::Folder;

#[test]
fn one_run_reports_every_kind_of_mistake() {
    let folder = Folder::with_script(
        "-- require('./in_a_comment')
         local function later() return require('./absent') end
         return ui.column { gapp = 1, w = 'wide',
             ui.image { src = 'absent.png' },
             ui.button { ui.canvas {} }, ui.button { 'Named' }, ui.input { placeholder = 'Named' },
             ui.text { function() return {} end },
         }",
    );
    folder.write("lib/unused.luau", "return {\n");
    let outcome = folder.lanai("check --json");
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let brief = |it: &Value| {
        format!("{} {} {}:{}", it["severity"], it["kind"], it["file"], it["line"]).replace('"', "")
    };
    let found: Vec<_> = report["findings"].as_array().unwrap().iter().map(brief).collect();
    let wanted = [
        "error syntax lib/unused.luau:2",
        "error module main.luau:2",
        "error runtime main.luau:3",
        "error runtime main.luau:3",
        "error runtime main.luau:4",
        "warning accessibility main.luau:5",
        "error runtime main.luau:6",
    ];
    assert_eq!(
        (outcome.code, &report["types_checked"], found),
        (1, &Value::Bool(false), wanted.map(String::from).to_vec())
    );

    let outcome = folder.lanai("check");
    assert_eq!(outcome.stdout, "2 files checked: 6 errors, 1 warning\n");
    outcome.assert_fails(1, "lanai-typecheck is not installed");
}

#[test]
fn a_file_is_checked_with_what_it_requires_and_a_limit_exits_with_three() {
    let folder = Folder::with_script("return require('./lib/part')");
    folder.write("lib/part.luau", "return require('../leaf')");
    folder.write("leaf.luau", "return ui.text { 'fine' }");
    folder.write("spin.luau", "while true do end");
    assert_eq!(folder.lanai("check main.luau").succeeds(), "3 files checked: 0 errors, 0 warnings\n");
    folder.lanai("check spin.luau --step-limit 99999").assert_fails(3, "step limit");
    folder.lanai("check spin.luau --no-mount").succeeds();
}

#[test]
fn a_message_that_a_locale_lacks_is_reported() {
    let folder = Folder::with_script(
        "local words = require('@lanai/i18n').load('text', { 'en' }) return ui.text { words.text('a') }",
    );
    folder.write("text/en.ftl", "a = A\nb = B\n    .title = T\n");
    folder.write("text/en-GB.ftl", "a = Eh\n");
    folder.write("text/fr.ftl", "a = A\nb = B\n");
    folder.write("text/pl.ftl", "a = A\nb = }\n");
    let report: Value = serde_json::from_str(&folder.lanai("check --json").stdout).unwrap();
    let brief = |it: &Value| format!("{} {}:{}", it["kind"], it["file"], it["line"]).replace('"', "");
    let found: Vec<_> = report["findings"].as_array().unwrap().iter().map(brief).collect();
    assert_eq!(found, ["translation text/fr.ftl:null", "syntax text/pl.ftl:2"]);
    let message = "the locale fr lacks the message 'b.title', which is at text/en.ftl:2";
    assert_eq!(report["findings"][0]["message"], message);
}
