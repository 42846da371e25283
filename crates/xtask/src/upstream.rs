//! What sets the part of the mlua series that upstream could take apart from the whole.

use xshell::{Shell, cmd};
use zgx_patch::Result;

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
