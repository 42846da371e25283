//! The file in which `lanai run` keeps what a script stores.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use lanai::Storage;

use crate::failure::Failure;
use crate::output::replace_file;

const QUOTA: usize = 1 << 20;
/// A script that stores in every frame has its file written only this often.
const PAUSE: Duration = Duration::from_millis(250);

pub(crate) struct StorageFile {
    path: PathBuf,
    pub storage: Storage,
    saved_version: u64,
}

impl StorageFile {
    /// A file that cannot be used is an error, so that it is never written over. None is made until something is stored.
    pub(crate) fn open(path: PathBuf) -> Result<Self, Failure> {
        let mut bytes = Vec::new();
        let storage =
            match File::open(&path).and_then(|file| file.take(2 * QUOTA as u64).read_to_end(&mut bytes)) {
                Err(error) if error.kind() == ErrorKind::NotFound => Storage::new(QUOTA),
                Err(error) => return Err(Failure::file("read", &path, error)),
                Ok(_) => Storage::from_bytes(&bytes, QUOTA).map_err(|error| {
                    Failure::file(
                        "read",
                        &path,
                        format!("{error}. It is left as it is: move it away to start afresh"),
                    )
                })?,
            };
        Ok(Self { path, saved_version: storage.version(), storage })
    }

    /// Saves changes after each frame that it is told of, until there can be no more. What could not be written is
    /// tried again, and is a failure only if the last try fails too.
    pub(crate) fn keep_saved(mut self, frames: &Receiver<()>) -> Result<(), Failure> {
        let mut has_warned = false;
        while frames.recv().is_ok() {
            match self.save() {
                Ok(false) => continue,
                Ok(true) => has_warned = false,
                Err(failure) if !std::mem::replace(&mut has_warned, true) => failure.print(),
                Err(_) => {}
            }
            std::thread::sleep(PAUSE);
        }
        self.save().map(drop)
    }

    /// Says whether there was a change to write.
    fn save(&mut self) -> Result<bool, Failure> {
        let version = self.storage.version();
        if version == self.saved_version {
            return Ok(false);
        }
        replace_file(&self.path, &self.storage.to_bytes())?;
        self.saved_version = version;
        Ok(true)
    }
}

#[cfg(test)]
#[test]
fn a_write_that_failed_is_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("later/main.storage");
    let Ok(mut file) = StorageFile::open(path.clone()) else { panic!("a missing file is no error") };
    lanai::Ui::builder()
        .storage(&file.storage)
        .load("main.luau", "ui.store('a', 1) return ui.row {}")
        .unwrap();
    assert!(file.save().is_err());
    std::fs::create_dir(folder.path().join("later")).unwrap();
    assert!(matches!([file.save(), file.save()], [Ok(true), Ok(false)]) && path.is_file());
}
