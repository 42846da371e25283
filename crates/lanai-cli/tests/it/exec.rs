//! `lanai exec`, and through it the flags, exit codes and error format that all commands share.

use std::process::Stdio;

use crate::support::{Folder, Outcome};

fn exec(source: &str, flags: &str) -> Outcome {
    Folder::with_script(source).lanai(&format!("exec main.luau {flags}"))
}

#[test]
fn it_prints_what_the_script_prints_and_then_what_it_returns() {
    let outcome = exec(
        "task.delay(3600, function() print(os.clock()) end) warn('careful') return 1 + 1, 'two', nil",
        "",
    );
    assert_eq!(
        outcome,
        Outcome { code: 0, stdout: "3600\n2\ttwo\tnil\n".into(), stderr: "careful\n".into() }
    );
    assert_eq!(exec("", "").stdout, "");
}

#[test]
fn a_returned_table_is_spelled_out() {
    let outcome = exec(r#"local t = { 1, "a\n", z = {}, ["a b"] = { true } } t.me = t return t"#, "");
    assert_eq!(outcome.stdout, "{ 1, \"a\\n\", [\"a b\"] = { true }, me = <cycle>, z = {} }\n");
}

#[test]
fn an_error_shows_its_place_its_line_and_the_stack() {
    let folder = Folder::with_script("");
    folder.write("app/main.luau", "local lib = require('./lib')\nlib.go()\n");
    folder.write("app/lib.luau", "local lib = {}\nfunction lib.go()\n  error('boom')\nend\nreturn lib\n");
    let expected = "\
error: boom
 --> app/lib.luau:3:3
  |
3 |   error('boom')
  |   ^^^^^^^^^^^^^
  |
  = stack: app/lib.luau:3 in go
           app/main.luau:2
";
    assert_eq!(
        folder.lanai("exec app/main.luau"),
        Outcome { code: 1, stdout: "".into(), stderr: expected.into() }
    );
}

#[test]
fn a_syntax_error_or_a_failed_task_is_a_script_error() {
    exec("\nlocal = 1", "").assert_fails(1, "main.luau:2");
    exec("task.delay(1, function()\n\terror('late')\nend)\nreturn 1", "").assert_fails(1, "main.luau:2");
}

#[test]
fn wrong_usage_and_unreadable_files_exit_with_2() {
    let folder = Folder::with_script("");
    folder.lanai("exec absent.luau").assert_fails(2, "cannot read absent.luau");
    folder.lanai("exec .").assert_fails(2, "cannot read .");
    folder.lanai("exec").assert_fails(2, "<FILE>");
    for flag in ["--time-limit 5", "--memory-limit lots", "--step-limit 1.5"] {
        folder.lanai(&format!("exec main.luau {flag}")).assert_fails(2, "invalid value");
    }
}

#[test]
fn the_help_states_the_real_default_limits() {
    let limits = lanai_sandbox::Limits::default();
    let help = exec("", "--help").stdout;
    assert!(help.contains(&format!("[default: {}MiB]", limits.memory.unwrap() >> 20)));
    assert!(help.contains(&format!("[default: {:?}]", limits.time.unwrap())));
}

#[test]
fn each_limit_flag_is_obeyed() {
    exec("while true do end", "--time-limit 50ms").assert_fails(3, "time limit reached (50 ms)");
    exec("for _ = 1, 1e5 do end", "--step-limit 50000").assert_fails(3, "step limit reached (50000 steps)");
    exec("return #table.create(1e6, 0)", "--memory-limit 8MiB")
        .assert_fails(3, "memory limit reached (8 MiB)");
}

#[test]
fn a_script_that_would_never_end_reaches_a_limit() {
    for source in [
        "while true do task.wait() end",
        "while true do task.wait(1) end",
        "local function again() task.defer(again) end again()",
        "local function again() task.delay(0.5, again) end again()",
        "task.wait(math.huge)",
        "coroutine.yield()",
        "return setmetatable({}, { __tostring = function() while true do end end })",
        "error(setmetatable({}, { __tostring = function() while true do end end }))",
        "local t = {} for _ = 1, 30 do t = { t, t } end return t",
    ] {
        exec(source, "--time-limit 50ms").assert_fails(3, "main.luau");
    }
}

#[test]
fn a_flood_of_output_is_cut_off() {
    let outcome = exec("for _ = 1, 40 do print(string.rep('x', 1e6)) end", "--time-limit 1m");
    assert!(outcome.stdout.len() < 17 << 20 && outcome.stderr.contains("the rest is dropped"));
}

#[test]
fn a_scripts_text_cannot_command_the_terminal() {
    let source = "print('\\27[2J') warn('\\27[2J') error('\\27[2J\\u{9b}') -- \x1b[2J";
    let output = Folder::with_script(source)
        .command("exec main.luau")
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1")
        .output();
    let output = output.unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(text.matches(r"\u{1b}[2J").count(), 4);
    assert!(!text.contains("\x1b[2J") && !text.contains('\u{9b}'));
}

#[test]
fn closed_output_changes_no_exit_code() {
    for (source, code) in [("print(1) return 2", 0), ("warn(1) error(2)", 1)] {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let status =
            Folder::with_script(source).command("exec main.luau").stdout(closed()).stderr(closed()).status();
        assert_eq!(status.unwrap().code(), Some(code));
    }
}
