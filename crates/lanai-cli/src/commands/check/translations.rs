//! Compares the Fluent files of each folder, to find the messages that a locale lacks.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use lanai::{Budget, Limits, libraries};
use lanai_sandbox::join_path;

use super::finding::{Finding, Kind, Severity};
use super::project::Project;
use crate::failure::Failure;
use crate::files;

struct Locale {
    name: String,
    file: String,
    /// The line of each message.
    messages: BTreeMap<String, u32>,
}

impl Locale {
    /// Whether `other` is this locale, or a broader one: a file for `en-GB` need hold only what differs from `en`.
    fn includes(&self, other: &Self) -> bool {
        self.name
            .strip_prefix(&other.name)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(['-', '_']))
    }
}

pub(super) fn check(project: &Project, limits: &Limits) -> Result<Vec<Finding>, Failure> {
    if !project.modules.values().any(|module| module.requires.contains_key("@lanai/i18n")) {
        return Ok(Vec::new());
    }
    let (mut findings, mut folders) = (Vec::new(), BTreeMap::<PathBuf, Vec<Locale>>::new());
    // A file that is missing is reported by the script that loads it.
    for path in files::find(&Path::new(".").join(&project.folder), &[".ftl"]).unwrap_or_default() {
        let (file, mut source) = (join_path(&path.to_string_lossy(), ""), Vec::new());
        File::open(&path)
            .and_then(|it| it.take((limits.source_size as u64).saturating_add(1)).read_to_end(&mut source))
            .map_err(|error| Failure::file("read", &path, error))?;
        match libraries::messages_in(&file, &source, &Budget::new(limits.clone())) {
            Ok(messages) => {
                let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                let locale = Locale { name, file, messages: messages.into_iter().collect() };
                folders.entry(path.with_file_name("")).or_default().push(locale);
            }
            Err(error) => findings.push(Finding::of(&error, &file)),
        }
    }
    folders.values().for_each(|locales| find_missing(locales, &mut findings));
    Ok(findings)
}

fn find_missing(locales: &[Locale], findings: &mut Vec<Finding>) {
    let mut all = BTreeMap::new();
    for locale in locales {
        for (id, line) in &locale.messages {
            all.entry(id).or_insert((&locale.file, line));
        }
    }
    for locale in locales {
        let own: Vec<_> = locales.iter().filter(|other| locale.includes(other)).collect();
        let missing = all.iter().filter(|(id, _)| !own.iter().any(|it| it.messages.contains_key(**id)));
        findings.extend(missing.map(|(id, (file, line))| Finding {
            severity: Severity::Warning,
            kind: Kind::Translation,
            file: locale.file.clone(),
            line: None,
            message: format!(
                "the locale {} lacks the message '{id}', which is at {file}:{line}",
                locale.name
            ),
        }));
    }
}
