//! The files of a project.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::failure::Failure;

pub(crate) const TEST_ENDING: &str = ".test.luau";
pub(crate) const DEFINITIONS: &str = "lanai.d.luau";
/// What `@host` is to a type checker. The definitions have the type.
pub(crate) const HOST_MODULE: &str = "--!strict\nreturn (nil :: any) :: Host\n";

/// What an editor reads for `@host` and `@lanai`, if those are aliases into `folder`. No run reads them.
pub(crate) fn modules_for_editors(folder: &Path) -> impl Iterator<Item = (PathBuf, &'static str)> {
    let modules = lanai::libraries::for_editors().chain([("host.luau".into(), HOST_MODULE)]);
    modules.map(|(name, source)| (folder.join(name), source))
}

/// `path` if it is a file, or else the files under it with one of these endings, in order of name.
pub(crate) fn find(path: &Path, endings: &[&str]) -> Result<Vec<PathBuf>, Failure> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_script = endings.iter().any(|ending| name.ends_with(ending)) && entry.path().is_file();
        let is_own_folder = entry.file_type().is_dir() && name != "target" && name != "node_modules";
        entry.depth() == 0 || !name.starts_with('.') && (is_script || is_own_folder)
    };
    let mut found = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|error| {
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            Failure::file("read", error.path().unwrap_or(path), cause)
        })?;
        if !entry.path().is_dir() {
            found.push(with_slashes(entry.path().strip_prefix(".").unwrap_or(entry.path())));
        }
    }
    if found.is_empty() {
        return Err(Failure::Usage(format!("there is no *{} file in {}", endings[0], path.display())));
    }
    Ok(found)
}

/// Windows' files are named as modules are, with `/`. Only a path that starts with `\\` may need its backslashes.
fn with_slashes(path: &Path) -> PathBuf {
    match path.to_str() {
        Some(text) if cfg!(windows) && !text.starts_with(r"\\") => text.replace('\\', "/").into(),
        _ => path.to_owned(),
    }
}
