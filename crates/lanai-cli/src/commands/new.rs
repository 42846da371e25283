//! `lanai new`: a small project to start from.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use lanai::Ui;

use crate::failure::Failure;
use crate::files::{DEFINITIONS, modules_for_editors};
use crate::output::to_stdout;

/// Makes a project with a script, a test, and settings that give an editor completion
#[derive(clap::Args)]
pub(crate) struct New {
    /// The folder to make. If it exists, it must have none of the project's files
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl New {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let definitions = Ui::builder().definitions();
        let files = [
            ("main.luau", include_str!("../../template/main.luau")),
            ("main.test.luau", include_str!("../../template/test.luau")),
            (".luaurc", include_str!("../../template/luaurc.json")),
            (".vscode/settings.json", include_str!("../../template/settings.json")),
            (".vscode/extensions.json", include_str!("../../template/extensions.json")),
            (DEFINITIONS, &definitions),
        ];
        let modules = modules_for_editors(&self.folder.join(".lanai")).collect::<Vec<_>>();
        let files = [&files.map(|(name, text)| (self.folder.join(name), text))[..], &modules].concat();
        if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(Failure::Usage(format!("{} is already there, so nothing was made", path.display())));
        }
        for (path, text) in &files {
            let made = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create_new(path));
            made.and_then(|mut file| file.write_all(text.as_bytes()))
                .map_err(|error| Failure::file("write", path, error))?;
        }
        let folder = self.folder.display();
        to_stdout(|out| {
            writeln!(out, "Made {folder}. In it, try:\n\n  lanai run main.luau\n  lanai test\n  lanai check")
        })
    }
}
