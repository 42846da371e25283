//! The checks on the patched mlua that `cargo test` does not make.

use std::path::Path;

use xshell::{Shell, cmd};
use zgx_patch::{Result, Series};

use crate::series::{Export, copy_folder};

/// Runs mlua's own tests against the crate that we ship.
///
/// They are built as one test of that crate, so they share the workspace's Luau and link only once.
pub(crate) fn test_upstream(sh: &Shell, harness_arguments: &[&str]) -> Result<()> {
    let copy = sh.current_dir().join("target/mlua-tests");
    let pristine =
        Series::open(&sh.current_dir().join("vendor/zgx-mlua"))?.locate(&copy.with_file_name("tmp"))?;
    sh.remove_path(&copy)?;
    copy_folder(sh, &pristine.join("tests"), &copy.join("tests"))?;
    // Upstream ignores this one too: it compares the messages of one version of rustc.
    sh.remove_path(copy.join("tests/compile.rs"))?;
    let mut modules = String::new();
    for file in sh.read_dir(copy.join("tests"))?.into_iter().filter(|path| path.is_file()) {
        let name = file.file_stem().unwrap_or_default().display();
        // Some run themselves again in a child process, by a name that now starts with their module's.
        let exact = r#""--exact", ""#;
        sh.write_file(&file, sh.read_file(&file)?.replace(exact, &format!("{exact}upstream_{name}::")))?;
        modules += &format!("#[path = {file:?}] mod upstream_{name};\n");
    }
    sh.write_file(copy.join("modules.rs"), modules)?;

    // They name chunks after their own files, and expect those to be `tests/*.rs` in the working folder.
    let remap = format!("--remap-path-prefix={}=", copy.display());
    let build = cmd!(
        sh,
        "cargo rustc -p zgx-mlua --test upstream --message-format=json-render-diagnostics -- {remap}"
    );
    let messages = build.env("MLUA_TESTS", copy.join("modules.rs")).read()?;
    let executable =
        |line| Some(serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?.to_owned());
    let binary = messages.lines().find_map(executable).ok_or("cargo built no test binary")?;
    let _folder = sh.push_dir(copy);
    Ok(cmd!(sh, "{binary} --quiet {harness_arguments...}").run()?)
}

/// Runs the patches' own tests under valgrind.
pub(crate) fn memcheck(sh: &Shell, harness_arguments: &[&str]) -> Result<()> {
    let valgrind = "['valgrind', '--quiet', '--fair-sched=yes', '--error-exitcode=1', '--leak-check=full', \
                    '--show-leak-kinds=definite,indirect', '--errors-for-leak-kinds=definite,indirect']";
    let runner = format!("target.'cfg(all())'.runner = {valgrind}");
    let test =
        cmd!(sh, "cargo test -p zgx-mlua --test it --config {runner} -- --quiet {harness_arguments...}");
    // Capturing a backtrace takes valgrind longer than the tests do.
    Ok(test.env("RUST_BACKTRACE", "0").quiet().run()?)
}

/// Checks that each commit of the upstream part builds with its tests on stock Luau and on Lua 5.4, and runs
/// the last one's tests: all of them on Luau, and on Lua 5.4 those that the patches add.
pub(crate) fn check_upstream_part(sh: &Shell, root: &Path) -> Result<()> {
    const LUAS: [&str; 2] = ["luau,vendored", "lua54,vendored"];
    let _export = enter_export(sh, root, "mlua-upstream")?;
    each_commit(sh, "base..main", |commit| {
        let tests = tests_added(sh, &format!("{commit}^"))?;
        for lua in LUAS {
            let tests = &tests;
            cmd!(sh, "cargo check --quiet --features {lua} --lib {tests...}").quiet().run()?;
        }
        Ok(())
    })?;
    let ([luau, lua54], tests) = (LUAS, tests_added(sh, "base")?);
    cmd!(sh, "cargo test --quiet --features {luau}").run()?;
    cmd!(sh, "cargo test --quiet --features {lua54} {tests...}").run()?;
    Ok(cmd!(sh, "cargo check --quiet --features {luau},async,send,serde").run()?)
}

/// Checks that each commit of the fork part builds.
pub(crate) fn check_fork_part(sh: &Shell, root: &Path) -> Result<()> {
    let _export = enter_export(sh, root, "mlua")?;
    let first = cmd!(sh, "git rev-list --reverse --grep=^Fork: main").read()?;
    let first = first.lines().next().ok_or("the series has no fork part")?;
    each_commit(sh, &format!("{first}^..main"), |_| {
        Ok(cmd!(sh, "cargo check --quiet --features luau").quiet().run()?)
    })?;
    Ok(cmd!(sh, "cargo check --quiet --features luau,async,send,serde").run()?)
}

/// Exports a series and works in it, with our target folder, until the result is dropped.
fn enter_export<'a>(sh: &'a Shell, root: &Path, name: &str) -> Result<impl Sized + 'a> {
    Export::new(root, name)?.export()?;
    Ok((
        sh.push_dir(root.join("target").join(name)),
        sh.push_env("CARGO_TARGET_DIR", root.join("target")),
        sh.push_env("CARGO_PROFILE_DEV_DEBUG", "false"),
    ))
}

fn each_commit(sh: &Shell, range: &str, mut check: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let checked = cmd!(sh, "git rev-list --reverse {range}").read()?.lines().try_for_each(|commit| {
        cmd!(sh, "git checkout --quiet {commit}").quiet().run()?;
        cmd!(sh, "git --no-pager log -1 --format=%s").quiet().run()?;
        check(commit)
    });
    cmd!(sh, "git checkout --quiet main").quiet().run()?;
    checked
}

/// Cargo's options for the tests that came after the commit `since`.
fn tests_added(sh: &Shell, since: &str) -> Result<Vec<String>> {
    let files = cmd!(sh, "git diff --name-only --relative=tests {since} HEAD").read()?;
    Ok(files.lines().map(|file| format!("--test={}", file.trim_end_matches(".rs"))).collect())
}
