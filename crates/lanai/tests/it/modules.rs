//! The crate's top-level modules depend on each other one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Uses = BTreeMap<String, BTreeSet<String>>;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

/// The first name of each path that starts at the crate's root, outside comments and unit tests.
fn names_from_root(source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]").next().unwrap();
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let paths =
            path.strip_prefix('{').map_or(vec![path], |it| it[..it.find('}').unwrap()].split(',').collect());
        names.extend(paths.into_iter().filter_map(|path| words(path).next()).map(str::to_owned));
    }
    names
}

fn names_in(path: &Path) -> Vec<String> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| names_in(&entry.unwrap().path())).collect(),
        Err(_) => names_from_root(&fs::read_to_string(path).unwrap()),
    }
}

fn uses_of_each_module() -> Uses {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(folder.join("lib.rs")).unwrap();
    // `crate::Builder` is a use of the module that it is exported from.
    let module_of = |name: String| {
        let mut exports = root.lines().filter_map(|line| line.strip_prefix("pub use "));
        exports
            .find(|line| words(line).any(|word| word == name))
            .and_then(|line| words(line).next())
            .map_or(name, str::to_owned)
    };
    let mut uses = Uses::new();
    for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        let module = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let used = names_in(&path).into_iter().map(module_of);
        let used = used.filter(|used| *used != module).collect();
        uses.insert(module, used);
    }
    uses
}

/// What is left once every module that uses none of the rest has been taken away, again and again.
fn cycles(mut uses: Uses) -> Uses {
    while let Some(lowest) = uses.iter().find(|(_, used)| used.iter().all(|it| !uses.contains_key(it))) {
        uses.remove(&lowest.0.clone());
    }
    uses
}

#[test]
fn no_modules_use_each_other_in_a_cycle() {
    let mut uses = uses_of_each_module();
    assert_eq!(cycles(uses.clone()), Uses::new());
    uses.get_mut("stage").unwrap().insert("host".into());
    assert!(cycles(uses).contains_key("stage"), "the host's use of the stage was not seen");
}
