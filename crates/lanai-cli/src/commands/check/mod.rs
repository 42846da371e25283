//! `lanai check`: finds mistakes without opening a window.

mod fields;
mod finding;
mod handlers;
mod mounting;
mod project;
mod translations;
mod types;
mod wording;

use std::path::PathBuf;

use annotate_snippets::Level;

use crate::failure::{self, Failure};
use crate::output::{print_json, to_stdout};
use crate::script::{LimitArgs, Viewport};
use finding::Severity;
use project::Project;

const NO_CHECKER: &str = "types were not checked, because lanai-typecheck is not installed: \
                          run `cargo install --path typecheck` in Lanai's repository";

/// Finds syntax errors, wrong props, missing files, unnamed controls, missing translations and wrong types
///
/// Every script is compiled. Then the file that was named, or the folder's main.luau, is mounted; in a folder
/// with no main.luau, each script that only tests require is.
#[derive(clap::Args)]
pub(crate) struct Check {
    /// A script, or a folder of them
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Prints {types_checked, findings: [{severity, kind, file, line, message}]}
    #[arg(long)]
    json: bool,
    /// Runs nothing, as for a library, or a script that needs its host
    #[arg(long)]
    no_mount: bool,
    #[command(flatten)]
    viewport: Viewport,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Check {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let mut findings = Vec::new();
        let project = Project::read(&self.path, self.limits.limits(), &mut findings)?;
        for entry in project.entries().filter(|_| !self.no_mount) {
            findings.extend(mounting::check(entry, &self.viewport));
        }
        findings.extend(translations::check(&project, &self.limits.limits())?);
        let types_checked = types::check(&project, &mut findings)?;
        // The mount meets a syntax error or a missing module again, and a loop repeats its mistakes.
        findings.sort_by_key(|it| (it.file.clone(), it.line, it.message.clone()));
        findings.dedup_by(|a, b| (&a.file, a.line, &a.message) == (&b.file, b.line, &b.message));

        let errors = findings.iter().filter(|it| it.severity == Severity::Error).count();
        if self.json {
            print_json(&serde_json::json!({ "types_checked": types_checked, "findings": findings }))?;
        } else {
            findings
                .iter()
                .for_each(|finding| finding.print(project.line(&finding.file, finding.line).as_deref()));
            if !types_checked {
                failure::print(failure::excerpt(Level::NOTE, NO_CHECKER, None));
            }
            let [files, errors, warnings] =
                [("file", project.modules.len()), ("error", errors), ("warning", findings.len() - errors)]
                    .map(|(noun, count)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
            to_stdout(|out| writeln!(out, "{files} checked: {errors}, {warnings}"))?;
        }
        match findings.iter().any(|it| it.kind == finding::Kind::Limit) {
            true => Err(Failure::Reported(3)),
            false if errors > 0 => Err(Failure::Reported(1)),
            false => Ok(()),
        }
    }
}
