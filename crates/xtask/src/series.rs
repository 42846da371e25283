//! Turns a patch series into a git repository, one commit a patch, and back.
//!
//! A module of ours is an ordinary file in the vendoring package. In the repository, it and its tests
//! are part of the commit that adds its `mod` line. A commit names any other tests in a line `Tests: NAME`.

use std::path::{Path, PathBuf};

use xshell::{Shell, cmd};
use zgx_patch::{Result, Series};

use crate::upstream;

/// Holds the fingerprint of the package as it was when the two sides last agreed.
const SYNCED: &str = ".git/synced";

pub(crate) struct Export {
    /// Works in the exported repository.
    sh: Shell,
    root: PathBuf,
    package: PathBuf,
    series: Series,
    /// Whether it is only the part that upstream could take.
    is_upstream: bool,
}

impl Export {
    pub(crate) fn new(root: &Path, name: &str) -> Result<Self> {
        let sh = Shell::new()?;
        sh.change_dir(root.join("target").join(name));
        // The user's own settings must not change the patches' text.
        sh.set_var("GIT_CONFIG_GLOBAL", "/dev/null");
        sh.set_var("GIT_CONFIG_NOSYSTEM", "1");
        for role in ["AUTHOR", "COMMITTER"] {
            sh.set_var(format!("GIT_{role}_NAME"), "Lanai");
            sh.set_var(format!("GIT_{role}_EMAIL"), "lanai@example.invalid");
        }
        let whole = name.trim_end_matches("-upstream");
        let package = root.join(format!("vendor/zgx-{whole}"));
        Ok(Self {
            sh,
            root: root.into(),
            series: Series::open(&package)?,
            package,
            is_upstream: whole != name,
        })
    }

    pub(crate) fn export(&self) -> Result<()> {
        let (sh, repository) = (&self.sh, self.sh.current_dir());
        if sh.path_exists(SYNCED) && self.has_unsaved_work()? {
            return Err(format!("{} has changes: refresh, or delete it", repository.display()).into());
        }
        sh.remove_path(&repository)?;
        copy_folder(sh, &self.series.locate(&repository.with_file_name("tmp"))?, &repository)?;
        self.make_standalone()?;
        cmd!(sh, "git init --quiet --initial-branch=main").quiet().run()?;
        sh.write_file(".git/info/exclude", "/target\n/Cargo.lock\n")?;
        cmd!(sh, "git add --all").quiet().run()?;
        cmd!(sh, "git commit --quiet --message=Pristine").quiet().run()?;
        cmd!(sh, "git tag base").quiet().run()?;
        // Before the patches, so that one which no longer applies can be mended here and refreshed.
        self.mark_synced()?;
        for patch in self.series.patches()? {
            let mut text = sh.read_file(&patch)?;
            if self.is_upstream {
                if upstream::is_fork(&text) {
                    break;
                }
                text = upstream::unmarked(&text);
            }
            cmd!(sh, "git am --quiet").stdin(&text).quiet().run()?;
            for (ours, exported) in self.own_files(&text) {
                if ours.exists() {
                    sh.copy_file(ours, &exported)?;
                    if self.is_upstream {
                        upstream::restyle(sh, &exported)?;
                    }
                    cmd!(sh, "git add {exported}").quiet().run()?;
                    cmd!(sh, "git commit --quiet --amend --no-edit").quiet().run()?;
                }
            }
        }
        self.mark_synced()?;
        println!("Exported to {}", repository.display());
        Ok(())
    }

    pub(crate) fn refresh(&self) -> Result<()> {
        let sh = &self.sh;
        if !sh.path_exists(SYNCED) {
            return Err("there is nothing to refresh from: export first".into());
        }
        if self.is_dirty()? {
            return Err(format!("{} has changes that are not committed", sh.current_dir().display()).into());
        }
        if sh.read_file(SYNCED)? != self.fingerprint()? {
            let package = self.package.display();
            return Err(format!("{package} changed after the export, and refreshing would undo that").into());
        }
        let mut excluded = Vec::new();
        for (ours, exported) in self.own_files(&cmd!(sh, "git log --format=%B --patch base..HEAD").read()?) {
            if sh.path_exists(&exported) {
                sh.write_file(ours, sh.read_file(&exported)?)?;
                excluded.push(format!(":!{exported}"));
            }
        }
        for patch in self.series.patches()? {
            sh.remove_path(patch)?;
        }
        let folder = self.package.join("patches");
        let plain = ["--zero-commit", "--no-signature", "--no-stat", "--no-numbered"];
        cmd!(sh, "git format-patch {plain...} -o {folder} base -- . {excluded...}").quiet().run()?;
        self.mark_synced()
    }

    /// Gives the pristine crate a workspace of its own, and those of our crates that its patches need.
    fn make_standalone(&self) -> Result<()> {
        let sh = &self.sh;
        if self.package.ends_with("zgx-mlua") {
            upstream::keep_only_library_and_tests(sh)?;
        }
        if self.is_upstream {
            return Ok(sh.write_file("Cargo.toml", sh.read_file("Cargo.toml")? + "\n[workspace]\n")?);
        }
        let ours = sh.read_file(self.root.join("Cargo.toml"))?;
        let settings = &ours[ours.find("[workspace.package]").ok_or("the workspace has no settings")?..];
        let workspace = "\n[workspace]\nresolver = \"3\"\n\n";
        sh.write_file("Cargo.toml", sh.read_file("Cargo.toml")? + workspace + settings)?;
        if self.package.ends_with("zgx-mlua") {
            for folder in ["vendor/zgx-luau", "vendor/zgx-mlua-sys", "vendor/zgx-patch"] {
                copy_folder(sh, &self.root.join(folder), Path::new(folder))?;
            }
        }
        Ok(())
    }

    /// For each module or test that `diff` declares, where its source and tests are: in the package, and exported.
    fn own_files(&self, diff: &str) -> Vec<(PathBuf, String)> {
        let modules = diff.lines().filter_map(|line| {
            line.strip_prefix("Tests: ").or_else(|| line.strip_prefix("+mod ")?.split(';').next())
        });
        let places = |module| {
            [("src", "src"), ("tests/it", "tests")].map(|(ours, exported)| {
                (self.package.join(format!("{ours}/{module}.rs")), format!("{exported}/{module}.rs"))
            })
        };
        modules.flat_map(places).collect()
    }

    /// A hash of every file that refreshing overwrites.
    fn fingerprint(&self) -> Result<String> {
        let mut text = String::new();
        for patch in self.series.patches()? {
            let patch = self.sh.read_file(patch)?;
            text.extend(self.own_files(&patch).iter().filter_map(|(ours, _)| self.sh.read_file(ours).ok()));
            text += &patch;
        }
        Ok(cmd!(self.sh, "git hash-object --stdin").stdin(text).read()?)
    }

    fn mark_synced(&self) -> Result<()> {
        cmd!(self.sh, "git update-ref refs/synced HEAD").quiet().run()?;
        Ok(self.sh.write_file(SYNCED, self.fingerprint()?)?)
    }

    fn is_dirty(&self) -> Result<bool> {
        Ok(!cmd!(self.sh, "git status --porcelain").read()?.is_empty())
    }

    fn has_unsaved_work(&self) -> Result<bool> {
        let commit = |name: &str| cmd!(self.sh, "git rev-parse {name}").read();
        Ok(self.is_dirty()? || commit("HEAD")? != commit("refs/synced")?)
    }
}

/// Copies a folder, but for cargo's bookkeeping.
pub(crate) fn copy_folder(sh: &Shell, from: &Path, to: &Path) -> Result<()> {
    sh.create_dir(to)?;
    for path in sh.read_dir(from)? {
        let name = path.strip_prefix(from)?;
        if path.is_dir() {
            copy_folder(sh, &path, &to.join(name))?;
        } else if !name.to_string_lossy().starts_with(".cargo") {
            sh.copy_file(&path, to)?;
        }
    }
    Ok(())
}
