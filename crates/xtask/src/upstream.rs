//! What sets the part of the mlua series that upstream could take apart from the whole.

use std::path::Path;

use xshell::{Shell, cmd};
use zgx_patch::Result;

use crate::series::Export;

/// The sections of the manifest that only examples and benchmarks need. They take longer to build than all else.
const DROPPED: [&str; 8] = [
    "[example]",
    "[bench]",
    ".criterion",
    ".http-body-util",
    ".hyper",
    ".hyper-util",
    ".reqwest",
    ".rustyline",
];

/// Whether a patch needs our Luau. So does each one after it.
pub(crate) fn is_fork(patch: &str) -> bool {
    patch.contains("\nSubject: [PATCH] Fork: ")
}

/// A patch or a source file without the marks, which mean nothing upstream. No line comes or goes.
pub(crate) fn unmarked(text: &str) -> String {
    let text = text.replace(" // zgx patch\n", "\n");
    let mut parts = text.split("zgx patch: ");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |all, part| {
        let (initial, rest) = part.split_at(part.ceil_char_boundary(1));
        all + &initial.to_uppercase() + rest
    })
}

/// Makes one of our own files read as upstream's do.
pub(crate) fn restyle(sh: &Shell, file: &str) -> Result<()> {
    sh.write_file(file, unmarked(&sh.read_file(file)?))?;
    // It warns of the settings in upstream's rustfmt.toml that need a nightly compiler.
    Ok(cmd!(sh, "rustfmt --edition=2024 {file}").quiet().ignore_stderr().run()?)
}

/// Trims the published crate in the working folder, and has cargo find new tests as in upstream's repository.
pub(crate) fn keep_only_library_and_tests(sh: &Shell) -> Result<()> {
    let manifest = sh.read_file("Cargo.toml")?.replace("autotests = false\n", "");
    let is_kept = |section: &&str| {
        let header = section.lines().next().unwrap_or_default();
        !DROPPED.iter().any(|name| header.ends_with(&format!("{name}]")))
    };
    sh.write_file("Cargo.toml", manifest.split("\n[").filter(is_kept).collect::<Vec<_>>().join("\n["))?;
    Ok(["examples", "benches"].into_iter().try_for_each(|folder| sh.remove_path(folder))?)
}

/// Counts what three of the upstream patches save on stock Luau, and prints the rows of the table in PATCHES.md.
pub(crate) fn savings(sh: &Shell, root: &Path) -> Result<()> {
    const ROWS: [&str; 4] =
        ["stock calls", "for_each_borrowed", "create_userdata_relaxed", "set_memory_alarm"];
    const MANIFEST: &str = "[workspace]\n[package]\nname = 'savings'\nedition = '2024'\n\
        [[bin]]\nname = 'savings'\npath = '../../vendor/zgx-mlua/savings.rs'\n\
        [dependencies]\nmlua = { path = '../mlua-upstream', features = ['luau', 'vendored'] }\n";
    Export::new(root, "mlua-upstream")?.export()?;
    sh.write_file("target/mlua-savings/Cargo.toml", MANIFEST)?;
    cmd!(sh, "cargo build --release --manifest-path target/mlua-savings/Cargo.toml --target-dir target")
        .run()?;
    let profile = "target/mlua-savings/callgrind.out";
    let mut results = Vec::new();
    for (patches, row) in ROWS.iter().enumerate() {
        let (patches, script) = (patches.to_string(), "benches/scripts/mount_bench.luau");
        let count = cmd!(sh, "valgrind --quiet --tool=callgrind --toggle-collect=savings::measured");
        let count = count.arg(format!("--callgrind-out-file={profile}"));
        results.push(count.args(["target/release/savings", &patches, script]).read()?);
        let profile = sh.read_file(profile)?;
        let total = profile
            .lines()
            .find_map(|line| line.strip_prefix("totals: "))
            .ok_or("callgrind gave no total")?;
        println!("{row}: {:.0} M instructions", total.parse::<f64>()? / 1e6);
    }
    results.dedup();
    if results.len() == 1 { Ok(()) } else { Err(format!("the results differ: {results:?}").into()) }
}
