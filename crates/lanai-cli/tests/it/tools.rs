//! `lanai new`, `repl` and `profile`.

use std::fs::{self, File};

use crate::support::{Folder, Outcome};

#[test]
fn a_new_project_renders_passes_its_test_and_overwrites_nothing() {
    let folder = Folder::with_script("mine");
    folder.lanai("new app").succeeds();
    folder.lanai("render app/main.luau -o out.png --size 300x200").succeeds();
    assert_eq!(folder.lanai("test app").succeeds(), "1 passed, 0 failed\n");
    assert_eq!(
        fs::read_to_string(folder.path("app/lanai.d.luau")).unwrap(),
        folder.lanai("types").succeeds()
    );

    folder.lanai("new .").assert_fails(2, "main.luau is already there");
    assert_eq!(fs::read_to_string(folder.path("main.luau")).unwrap(), "mine");
    assert!(!folder.path(".luaurc").exists());
}

#[test]
fn the_modules_for_editors_can_be_written_again_and_no_run_reads_them() {
    let folder = Folder::with_script("");
    folder.lanai("new app").succeeds();
    let read = |file| fs::read_to_string(folder.path(file)).unwrap();
    let (kit, host) = (read("app/.lanai/kit/init.luau"), read("app/.lanai/host.luau"));
    folder.write("app/.lanai/kit/init.luau", "error('stale')");
    fs::remove_file(folder.path("app/.lanai/host.luau")).unwrap();
    folder.lanai("check app").succeeds();

    folder.lanai("types --modules app/.lanai").succeeds();
    assert_eq!((read("app/.lanai/kit/init.luau"), read("app/.lanai/host.luau")), (kit, host));
}

#[test]
fn the_console_drives_a_live_session_and_survives_mistakes() {
    let folder = Folder::with_script(
        "count = ui.state(0) return ui.button { count, id = 'add', on_click = function() count(count() + 1) end }",
    );
    let typed = ":click add\ncount()\nfor i = 1, 2 do\n count(count() * 10)\nend\nerror('oops')\nwhile true do end\n\
                 local _ = task.delay(5, count, 'late')\n:texts\n:advance 5\n:texts\n:quit\nprint('unread')\n";
    folder.write("typed", typed);
    let outcome = Outcome::of(
        folder
            .command("repl main.luau --step-limit 999999 --time-limit 9m")
            .stdin(File::open(folder.path("typed")).unwrap()),
    );
    assert!(outcome.stderr.contains("oops") && outcome.stderr.contains("step limit"), "{outcome:#?}");
    assert_eq!(outcome.succeeds(), "1\n100\nlate\n");
}

#[test]
fn a_profile_names_the_passes_the_function_that_allocates_and_the_limits() {
    let folder = Folder::with_script(
        "local kept = {}
         local function hoard() for i = 1, 300 do kept[i] = buffer.create(10240) end end
         hoard()
         return ui.text { function() return #kept end }",
    );
    let report = folder.lanai("profile main.luau --size 99x99 --memory-limit 8MiB").succeeds();
    let line = |text: &str| {
        report.lines().find(|line| line.contains(text)).unwrap_or_else(|| panic!("no {text} in {report}"))
    };
    assert!(line("main.luau:2 hoard").contains(" MiB") && line("script ").contains(" MiB"), "{report}");
    assert!(line("layout").contains(" ms") && line("memory").contains("8.0 MiB"), "{report}");
}
