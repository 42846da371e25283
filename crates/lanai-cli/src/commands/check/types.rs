//! Runs Luau's type checker, which is a program of its own: `typecheck/src/main.cpp` has the protocol.

use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use lanai::{Ui, libraries};

use super::finding::{Finding, Kind, Severity};
use super::project::{HOST, Project};
use crate::failure::Failure;
use crate::files::DEFINITIONS;

const PROGRAM: &str = "lanai-typecheck";

/// The one that `LANAI_TYPECHECK` names, or that is beside `lanai`, or else on the path.
fn program() -> PathBuf {
    let file = format!("{PROGRAM}{}", env::consts::EXE_SUFFIX);
    let beside =
        || env::current_exe().ok().map(|lanai| lanai.with_file_name(file)).filter(|path| path.exists());
    env::var_os("LANAI_TYPECHECK").map(PathBuf::from).or_else(beside).unwrap_or(PROGRAM.into())
}

fn write_records(project: &Project, out: &mut impl Write) -> io::Result<()> {
    let mut record = |fields: &[&str]| fields.iter().try_for_each(|field| write!(out, "{field}\0"));
    // A host gives its scripters definitions that have its own functions' types.
    let definitions =
        fs::read_to_string(project.folder.join(DEFINITIONS)).unwrap_or_else(|_| Ui::builder().definitions());
    record(&["definitions", DEFINITIONS, definitions.trim_start_matches('\u{feff}')])?;
    record(&["module", HOST, "strict", "return (nil :: any) :: Host"])?;
    for (name, requires) in &project.libraries {
        record(&["module", name, "strict", libraries::source(name)])?;
        requires.iter().try_for_each(|(request, found)| record(&["require", name, request, found]))?;
    }

    let config = fs::read_to_string(project.folder.join(".luaurc")).unwrap_or_default();
    let config: Option<serde_json::Value> = serde_json::from_str(config.trim_start_matches('\u{feff}')).ok();
    let mode = config.as_ref().and_then(|config| config["languageMode"].as_str()).unwrap_or("nonstrict");
    for (name, module) in project.modules.iter().filter(|(_, module)| module.compiles) {
        record(&["module", name, mode, &module.text])?;
        record(&["require", name, HOST, HOST])?;
        module.requires.iter().try_for_each(|(request, found)| record(&["require", name, request, found]))?;
    }
    Ok(())
}

/// Gives `None` if the checker is not installed.
pub(super) fn check(project: &Project) -> Result<Option<Vec<Finding>>, Failure> {
    let program = program();
    let failed = |cause: &dyn std::fmt::Display| Failure::file("run", &program, cause);
    let input = tempfile::tempfile()
        .and_then(|mut file| write_records(project, &mut file).and(file.rewind()).map(|()| file));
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
