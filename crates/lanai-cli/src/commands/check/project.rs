//! Reads and compiles a project's scripts, and follows their `require`s.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use lanai::{Limits, libraries};
use lanai_sandbox::{FileResolver, Sandbox, join_path};
use regex_lite::{Match, Regex};

use super::finding::{Finding, Kind};
use crate::failure::Failure;
use crate::files::{self, TEST_ENDING};
use crate::script::Script;

pub(super) const HOST: &str = "@host";

/// A `require` of a fixed path, or else a comment or string, in which the word means nothing.
static REQUIRE: LazyLock<Regex> = LazyLock::new(|| {
    let skipped = r#"(?:--)?\[=*\[(?s:.*?)\]=*\]|--.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\\n])*`|[.:]require"#;
    Regex::new(&format!(
        r#"{skipped}|\brequire\s*\(\s*["']([^"'\\\n]*)["']\s*\)|\brequire\s*["']([^"'\\\n]*)["']"#
    ))
    .expect("it is a regex")
});

pub(super) struct Module {
    pub script: Script,
    /// Its source, as the sandbox reads it.
    pub text: String,
    pub compiles: bool,
    /// The name of the module that each of its requests finds.
    pub requires: BTreeMap<String, String>,
}

pub(super) struct Project {
    pub folder: PathBuf,
    pub modules: BTreeMap<String, Module>,
    /// Those of Lanai's own modules that the scripts need, with what each of their requests finds.
    pub libraries: BTreeMap<&'static str, Vec<(&'static str, &'static str)>>,
    main: String,
}

fn requests(text: &str) -> impl Iterator<Item = Match<'_>> {
    REQUIRE.captures_iter(text).filter_map(|found| found.get(1).or(found.get(2)))
}

impl Project {
    pub(super) fn read(path: &Path, limits: Limits, findings: &mut Vec<Finding>) -> Result<Self, Failure> {
        let main = if path.is_dir() { path.join("main.luau") } else { path.to_owned() };
        let name = |path: &Path| join_path(&path.to_string_lossy(), "");
        let mut pending: Vec<String> =
            files::find(path, &[".luau", ".lua"])?.iter().map(|path| name(path)).collect();
        pending.retain(|name| !name.ends_with(".d.luau"));
        let resolver = FileResolver::for_script(&main).map_err(|error| Failure::file("read", path, error))?;

        let (mut modules, mut needed) = (BTreeMap::new(), Vec::new());
        while let Some(name) = pending.pop() {
            if let Entry::Vacant(entry) = modules.entry(name) {
                let sandbox = Sandbox::builder().limits(limits.clone()).resolver(resolver.clone()).build()?;
                let module =
                    Module::read(Script::open(Path::new(entry.key()), limits.clone())?, &sandbox, findings);
                for (request, found) in &module.requires {
                    match libraries::find("", request) {
                        Some(library) => needed.push(library),
                        None => pending.push(found.clone()),
                    }
                }
                entry.insert(module);
            }
        }
        let mut libraries = BTreeMap::new();
        while let Some(name) = needed.pop() {
            libraries.entry(name).or_insert_with(|| {
                let found = |request: Match<'static>| {
                    Some((request.as_str(), libraries::find(name, request.as_str())?))
                };
                let requires: Vec<_> = requests(libraries::source(name)).filter_map(found).collect();
                needed.extend(requires.iter().map(|&(_, found)| found));
                requires
            });
        }
        Ok(Self { folder: main.with_file_name(""), modules, libraries, main: name(&main) })
    }

    /// The scripts to mount.
    pub(super) fn entries(&self) -> impl Iterator<Item = &Script> {
        let sources = || self.modules.values().filter(|module| !module.script.name.ends_with(TEST_ENDING));
        let required: BTreeSet<&String> = sources().flat_map(|module| module.requires.values()).collect();
        let has_main = self.modules.contains_key(&self.main);
        let is_entry =
            move |name: &String| if has_main { *name == self.main } else { !required.contains(name) };
        sources().map(|module| &module.script).filter(move |script| is_entry(&script.name))
    }

    pub(super) fn line(&self, file: &str, line: Option<u32>) -> Option<String> {
        let text = self.modules.get(file)?.text.lines().nth((line? as usize).checked_sub(1)?)?;
        Some(text[..text.floor_char_boundary(240)].to_owned())
    }
}

impl Module {
    fn read(script: Script, sandbox: &Sandbox, findings: &mut Vec<Finding>) -> Self {
        let error = sandbox.load(&script.name, &script.source).err();
        findings.extend(error.as_ref().map(|error| Finding::of(error, &script.name)));
        let text = lanai_sandbox::source_text(&script.name, &script.source).unwrap_or_default().into_owned();

        let (mut requires, mut line, mut counted) = (BTreeMap::new(), 1, 0);
        for request in requests(&text).filter(|request| request.as_str() != HOST) {
            line +=
                text[std::mem::replace(&mut counted, request.start())..counted].matches('\n').count() as u32;
            let library = libraries::find("", request.as_str()).map(|name| Ok(name.to_owned()));
            match library.unwrap_or_else(|| sandbox.find_module(&script.name, request.as_str())) {
                Ok(found) => drop(requires.insert(request.as_str().to_owned(), found)),
                Err(error) => findings.push(Finding {
                    kind: Kind::Module,
                    line: Some(line),
                    ..Finding::of(&error, &script.name)
                }),
            }
        }
        Self { script, text, compiles: error.is_none(), requires }
    }
}
