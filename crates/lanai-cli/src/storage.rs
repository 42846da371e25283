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

    /// Saves changes after each frame that it is told of, until there can be no more.
    pub(crate) fn keep_saved(mut self, frames: &Receiver<()>) {
        while frames.recv().is_ok() {
            if self.save() {
                std::thread::sleep(PAUSE);
            }
        }
        self.save();
    }

    /// Says whether there was a change to write.
    fn save(&mut self) -> bool {
        let version = self.storage.version();
        let has_changed = std::mem::replace(&mut self.saved_version, version) != version;
        if has_changed && let Err(failure) = replace_file(&self.path, &self.storage.to_bytes()) {
            failure.print();
        }
        has_changed
    }
}
