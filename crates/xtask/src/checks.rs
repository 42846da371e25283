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
    let valgrind = "['valgrind', '--quiet', '--error-exitcode=1', '--leak-check=full', \
                    '--show-leak-kinds=definite,indirect', '--errors-for-leak-kinds=definite,indirect']";
    let runner = format!("target.'cfg(all())'.runner = {valgrind}");
    let test =
        cmd!(sh, "cargo test -p zgx-mlua --test it --config {runner} -- --quiet {harness_arguments...}");
    // Capturing a backtrace takes valgrind longer than the tests do.
    Ok(test.env("RUST_BACKTRACE", "0").quiet().run()?)
}

/// Checks that each commit of the exported mlua compiles alone, and that the last leaves plain Lua unbroken.
pub(crate) fn check_export(sh: &Shell, root: &Path) -> Result<()> {
    Export::new(root, "mlua")?.export()?;
    let _folder = sh.push_dir("target/mlua");
    let _target = sh.push_env("CARGO_TARGET_DIR", root.join("target/mlua-check"));
    let check = |features: &str| cmd!(sh, "cargo check --quiet --features {features}").run();
    let checked = cmd!(sh, "git rev-list --reverse base..main").read()?.lines().try_for_each(|commit| {
        cmd!(sh, "git checkout --quiet {commit}").run()?;
        check("luau")
    });
    cmd!(sh, "git checkout --quiet main").run()?;
    checked?;
    Ok(["luau,async,send,serde", "lua54,ffi/external"].into_iter().try_for_each(check)?)
}
