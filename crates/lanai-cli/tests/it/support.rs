//! Runs the binary in a scratch folder.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub(crate) struct Folder(tempfile::TempDir);

#[derive(Debug, PartialEq)]
pub(crate) struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    /// A folder that holds `main.luau`.
    pub(crate) fn with_script(source: impl AsRef<[u8]>) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("main.luau", source);
        folder
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub(crate) fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), bytes).unwrap();
    }

    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lanai"));
        command.args(args.split_whitespace()).current_dir(&self.0).env("NO_COLOR", "1");
        // Tests that want the type checker ask for it.
        command.env("LANAI_TYPECHECK", "no-such-checker");
        command
    }

    pub(crate) fn lanai(&self, args: &str) -> Outcome {
        Outcome::of(&mut self.command(args))
    }
}

impl Outcome {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let code = output.status.code().expect("lanai was killed by a signal");
        Outcome { code, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub(crate) fn succeeds(self) -> String {
        assert!(self.code == 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub(crate) fn assert_fails(&self, code: i32, cause: &str) {
        assert!(self.code == code && self.stderr.contains(cause), "expected {code} and {cause:?}: {self:#?}");
    }
}

/// A path in the repository. Under Wine it needs its drive, since scratch folders are on another.
pub(crate) fn repository(path: &str) -> PathBuf {
    std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap().join("../..").join(path)
}
