//! The examples, and the Luau in the manual.

use std::fs;

use crate::support::{Folder, repository};

#[test]
fn the_examples_pass_their_tests_and_mount_cleanly() {
    let (folder, examples) = (Folder::with_script(""), repository("examples").display().to_string());
    // The limit is on the clock, and a debug build on a busy machine is many times slower.
    folder.lanai(&format!("test --time-limit 60s {examples}")).succeeds();
    assert!(folder.lanai(&format!("check {examples}")).succeeds().ends_with("0 errors, 0 warnings\n"));
}

/// A block whose first line is `-- NAME.luau` is that file, for later blocks to require. A test is run; any
/// other block is mounted. A block of Fluent names its file in the same way.
#[test]
fn every_block_of_luau_in_the_manual_runs() {
    let pages = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in pages.filter(|page| page.is_file()).chain([repository("README.md")]) {
        let (folder, text) = (Folder::with_script(""), fs::read_to_string(&page).unwrap());
        for block in text.split("```ftl\n# ").skip(1).map(|rest| rest.split_once("```").unwrap().0) {
            let (file, messages) = block.split_once('\n').unwrap();
            folder.write(file, messages);
        }
        for block in text.split("```lua\n").skip(1).map(|rest| rest.split_once("```").unwrap().0) {
            let named = block
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("-- "))
                .filter(|name| name.ends_with(".luau"));
            let file = named.unwrap_or("block.luau");
            folder.write(file, block);
            let outcome = folder
                .lanai(&format!("{} {file}", if file.ends_with(".test.luau") { "test" } else { "check" }));
            assert!(
                outcome.code == 0 && !outcome.stderr.contains("warning"),
                "{}:\n{block}{}",
                page.display(),
                outcome.stderr
            );
            count += 1;
        }
    }
    assert!(count > 5);
}

#[test]
fn the_reference_is_what_the_engine_generates() {
    let generated = Folder::with_script("").lanai("types --reference").succeeds();
    assert!(
        fs::read_to_string(repository("docs/reference.md")).unwrap() == generated,
        "run `lanai types --reference > docs/reference.md`"
    );
}

#[test]
fn the_engine_has_the_members_and_methods_that_the_definitions_have() {
    let definitions = lanai::Ui::builder().definitions();
    let fields = |opens: &str| {
        let lines = definitions
            .lines()
            .skip_while(|line| !line.starts_with(opens))
            .skip(1)
            .take_while(|line| *line != "}");
        let names =
            lines.filter(|line| !line.starts_with("\t---")).filter_map(|line| line.trim().split_once(':'));
        names.map(|(name, _)| format!("'{name}'")).collect::<Vec<_>>().join(",")
    };
    let (ui, task, screen) = (fields("declare ui:"), fields("declare task:"), fields("export type Screen "));
    let folder = Folder::with_script("");
    folder.write(
        "api.test.luau",
        format!(
            "test('members', function()
                 for _, name in {{ {ui} }} do assert(ui[name], name) end
                 for _, name in {{ {screen} }} do assert(mount(ui.row {{}})[name], name) end
                 for _, name in {{ {task} }} do assert(task[name], name) end
                 for name in task do assert(table.find({{ {task} }}, name), name) end
             end)"
        ),
    );
    folder.lanai("test").succeeds();
}

#[test]
fn the_paths_in_the_map_of_the_code_exist() {
    let page = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let paths: Vec<_> =
        page.split('`').skip(1).step_by(2).filter(|code| code.contains('/') && !code.contains(' ')).collect();
    assert!(paths.len() > 10);
    for path in paths {
        assert!(repository(path).exists(), "{path}");
    }
}
