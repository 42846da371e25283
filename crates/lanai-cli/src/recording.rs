//! The file to which `lanai run` records.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use bytesize::ByteSize;
use lanai::Recorder;

use crate::failure::Failure;

const FIRST_WORDS: &[u8] = b"lanai recording ";

/// Keeps an older recording until there is something to put in its place.
struct Replacement {
    file: File,
    has_old_content: bool,
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.has_old_content) {
            self.file.set_len(0)?;
            self.file.rewind()?;
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub(crate) fn start(path: &Path, limit: Option<ByteSize>) -> Result<Recorder, Failure> {
    let unwritable = |error| Failure::file("write", path, error);
    let file =
        File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(unwritable)?;
    let (length, mut start) = (file.metadata().map_err(unwritable)?.len(), Vec::new());
    (&file).take(length.min(FIRST_WORDS.len() as u64)).read_to_end(&mut start).map_err(unwritable)?;
    // Two arguments in the wrong order must not cost a script, or its storage.
    if !FIRST_WORDS.starts_with(&start) {
        return Err(Failure::file("record to", path, "it holds something other than a recording"));
    }
    let recorder = Recorder::new(Replacement { file, has_old_content: length > 0 });
    Ok(limit.iter().map(ByteSize::as_u64).fold(recorder, Recorder::size_limit))
}
