//! `lanai test`.

use crate::support::Folder;

fn folder(tests: &str) -> Folder {
    let folder = Folder::with_script("return function() return ui.row { bg = 'red' } end");
    folder.write("main.test.luau", tests);
    folder
}

#[test]
fn each_failure_is_printed_with_its_line_and_the_rest_still_run() {
    let folder = folder(
        "test('passes', function() end)
         test('asserts', function()
             assert(1 == 2, 'one is not two')
         end)
         test('has a faulty handler', function()
             local screen = mount(ui.text { 'Go', on_click = function() error('in the handler') end })
             screen:click('Go')
         end)",
    );
    folder.write("deeper/broken.test.luau", "test(");
    let outcome = folder.lanai("test");
    let wanted = "FAILED deeper/broken.test.luau\nFAILED main.test.luau:3: asserts\nFAILED main.test.luau:7: has a faulty handler\n1 passed, 3 failed\n";
    assert_eq!(outcome.stdout, wanted);
    outcome.assert_fails(1, "main.test.luau:6");
    assert_eq!(folder.lanai("test main.test.luau --filter pass").succeeds(), "1 passed, 0 failed\n");
}

#[test]
fn a_test_that_reaches_a_limit_fails_alone() {
    let tests = "test('spins', function() mount(function() while true do end end) end) test('passes', function() mount(ui.row {}) end)";
    let outcome = folder(tests).lanai("test --step-limit 100000");
    assert!(outcome.stdout.ends_with("1 passed, 1 failed\n"));
    outcome.assert_fails(3, "step limit");
}

#[test]
fn finding_no_tests_is_a_failure() {
    Folder::with_script("").lanai("test").assert_fails(2, "no *.test.luau file");
    folder("").lanai("test").assert_fails(1, "there are no tests");
    folder("test('a', print)").lanai("test --filter b").assert_fails(2, "no test has");
}

#[test]
fn a_snapshot_is_stored_on_request_and_a_difference_is_drawn() {
    let folder = folder(
        "test('looks', function() mount(require('./main'), { w = 20, h = 10 }):snapshot('plain') end)",
    );
    folder.lanai("test").assert_fails(1, "--update");
    folder.lanai("test --update").succeeds();
    folder.lanai("test").succeeds();

    folder.write("main.luau", "return ui.row { bg = 'red', ui.row { w = 3, bg = 'blue' } }");
    folder.lanai("test").assert_fails(1, "30 pixels differ");
    assert!(folder.path("snapshots/main/plain.diff.png").exists());
    folder.lanai("test --update").succeeds();
    assert!(!folder.path("snapshots/main/plain.diff.png").exists());

    folder.write("main.test.luau", "test('escapes', function() mount(ui.row {}):snapshot('../../out') end)");
    folder.lanai("test --update").assert_fails(1, "a snapshot's name");
}

#[test]
fn snapshots_are_bounded_in_size_and_number() {
    let huge = "test('huge', function() mount(ui.row {}, { w = 5000, h = 5000 }):snapshot('a') end)";
    folder(huge).lanai("test --update").assert_fails(1, "larger than the allocation limit");
    let many = "test('many', function()
        local screen = mount(ui.row {}, { w = 1, h = 1 })
        for i = 1, 501 do screen:snapshot(`{i}`) end
    end)";
    folder(many).lanai("test --update --time-limit 600s").assert_fails(1, "at most 500 snapshots");
}

#[test]
fn each_test_starts_as_if_it_ran_alone() {
    let tests = "
        local count = ui.state(0)
        for i = 1, 3 do
            test(`{i}`, function()
                assert(os.clock() == 0 and count() == 0 and leftover == nil)
                count(1) leftover = true
                local screen = mount(function() return ui.row { w = ui.tween(99, { from = 0, duration = 1e6 }) } end)
                screen:advance(3600)
            end)
        end";
    assert_eq!(folder(tests).lanai("test").succeeds(), "3 passed, 0 failed\n");
}

#[test]
fn no_test_starts_once_its_file_has_had_its_time() {
    let outcome = folder("for i = 1, 9 do test('a', print) end").lanai("test --file-time-limit 0s");
    assert!(outcome.stdout.ends_with("1 passed, 1 failed\n"));
    outcome.assert_fails(3, "whole test file reached (0 ms), with 8 of its tests not run");
}
