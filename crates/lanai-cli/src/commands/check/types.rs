//! Runs Luau's type checker, which is a program of its own: `typecheck/src/main.cpp` has the protocol.

use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use lanai::{Ui, libraries};

use super::finding::{Finding, Kind, Severity};
use super::project::{HOST, Project};
use super::wording::{Context, Plain};
use super::{fields, handlers};
use crate::failure::Failure;
use crate::files::{DEFINITIONS, HOST_MODULE};

const PROGRAM: &str = "lanai-typecheck";

/// The one that `LANAI_TYPECHECK` names, or that is beside `lanai`, or else on the path.
fn program() -> PathBuf {
    let file = format!("{PROGRAM}{}", env::consts::EXE_SUFFIX);
    let beside =
        || env::current_exe().ok().map(|lanai| lanai.with_file_name(file)).filter(|path| path.exists());
    env::var_os("LANAI_TYPECHECK").map(PathBuf::from).or_else(beside).unwrap_or(PROGRAM.into())
}

/// The mode of scripts that name none. A `.luaurc` that cannot be read is a warning.
fn language_mode(project: &Project, findings: &mut Vec<Finding>) -> String {
    let file = project.folder.join(".luaurc");
    let config = fs::read(&file).ok().and_then(|bytes| {
        let warn = |error: &serde_json::Error| {
            let (file, line) = (file.display().to_string(), u32::try_from(error.line()).ok());
            let message = format!("it is not JSON, so it is not used: {error}");
            findings.push(Finding { severity: Severity::Warning, kind: Kind::Syntax, file, line, message });
        };
        lanai_sandbox::parse_luaurc(&bytes).inspect_err(warn).ok()
    });
    config.as_ref().and_then(|config| config["languageMode"].as_str()).unwrap_or("nonstrict").to_owned()
}

fn write_records(project: &Project, definitions: &str, mode: &str, out: &mut impl Write) -> io::Result<()> {
    let mut record = |fields: &[&str]| fields.iter().try_for_each(|field| write!(out, "{field}\0"));
    record(&["definitions", DEFINITIONS, definitions.trim_start_matches('\u{feff}')])?;
    record(&["module", HOST, "strict", HOST_MODULE])?;
    for (name, requires) in &project.libraries {
        record(&["module", name, "strict", libraries::source(name)])?;
        requires.iter().try_for_each(|(request, found)| record(&["require", name, request, found]))?;
    }
    for (name, module) in project.modules.iter().filter(|(_, module)| module.compiles) {
        record(&["module", name, mode, &module.text])?;
        record(&["require", name, HOST, HOST])?;
        module.requires.iter().try_for_each(|(request, found)| record(&["require", name, request, found]))?;
    }
    Ok(())
}

/// Adds to `findings`, and says whether the checker is installed.
pub(super) fn check(project: &Project, findings: &mut Vec<Finding>) -> Result<bool, Failure> {
    // A host gives its scripters definitions that have its own functions' types.
    let definitions =
        fs::read_to_string(project.folder.join(DEFINITIONS)).unwrap_or_else(|_| Ui::builder().definitions());
    let Some(found) = run(project, &definitions, &language_mode(project, findings))? else {
        return Ok(false);
    };
    let (libraries, modules) = (project.libraries.keys(), project.modules.values());
    let declarations = [&*definitions].into_iter().chain(libraries.map(|name| libraries::source(name)));
    let declarations: Vec<_> = declarations.chain(modules.map(|module| &*module.text)).collect();
    for of_file in found.chunk_by(|a, b| a.file == b.file) {
        let source = project.modules.get(&of_file[0].file).map_or("", |module| &module.text);
        let context = Context { source, fields: fields::find(source), declarations: &declarations };
        let messages: Vec<_> = of_file.iter().map(|it| (&*it.message, it.line.unwrap_or(0))).collect();
        for finding in of_file.iter().filter(|it| !handlers::is_harmless(it, source)) {
            if let Some(plain) = context.reword(&finding.message, finding.line.unwrap_or(0), &messages) {
                add(findings, finding, plain);
            }
        }
    }
    Ok(true)
}

/// A mistake that the mount has met too is reported once.
fn add(findings: &mut Vec<Finding>, found: &Finding, Plain { message, line_in_a_run }: Plain) {
    let start = message.split(';').next().unwrap_or_default();
    let is_same = |it: &&mut Finding| {
        let is_there = it.file == found.file && it.line.is_some() && it.line == line_in_a_run;
        it.kind == Kind::Runtime && is_there && it.message.starts_with(start)
    };
    match findings.iter_mut().find(is_same) {
        Some(same) => same.message = message,
        None => findings.push(Finding { file: found.file.clone(), message, ..*found }),
    }
}

/// Gives `None` if the checker is not installed.
fn run(project: &Project, definitions: &str, mode: &str) -> Result<Option<Vec<Finding>>, Failure> {
    let program = program();
    let failed = |cause: &dyn std::fmt::Display| Failure::file("run", &program, cause);
    let input = tempfile::tempfile().and_then(|mut file| {
        write_records(project, definitions, mode, &mut file).and(file.rewind()).map(|()| file)
    });
    let output = match Command::new(&program).stdin(input.map_err(|error| failed(&error))?).output() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        output => output.map_err(|error| failed(&error))?,
    };
    if !output.status.success() {
        return Err(failed(&format_args!(
            "{} {}",
            output.status,
            String::from_utf8_lossy(&output.stderr).trim()
        )));
    }
    let text = String::from_utf8_lossy(&output.stdout);
    let fields: Vec<&str> = text.split('\0').collect();
    let finding = |&[severity, file, line, message]: &[&str; 4]| Finding {
        severity: if severity == "error" { Severity::Error } else { Severity::Warning },
        kind: Kind::Type,
        file: file.to_owned(),
        line: line.parse().ok(),
        message: message.to_owned(),
    };
    // A host's definitions may be older than the kit, which is nothing that a script's author can mend.
    let is_own = |finding: &Finding| !project.libraries.contains_key(&*finding.file);
    Ok(Some(fields.as_chunks().0.iter().map(finding).filter(is_own).collect()))
}
