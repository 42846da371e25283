//! An edited script, in the place of the one that was recorded.

use std::io;
use std::rc::Rc;

use lanai_sandbox::{Resolver, join_path};

use super::stand_ins::Host;

/// The edited script's files. What it lacks comes from the same place in the recording.
pub(super) struct Files {
    own: Rc<dyn Resolver>,
    recorded: Host,
    /// The two scripts' folders.
    folders: [String; 2],
}

pub(super) fn folder_of(script: &str) -> String {
    join_path(script, "..")
}

impl Files {
    pub(super) fn new(own: Rc<dyn Resolver>, name: &str, recorded: Host, recorded_name: &str) -> Self {
        Self { own, recorded, folders: [name, recorded_name].map(folder_of) }
    }
}

impl Resolver for Files {
    fn read(&self, path: &str, most: usize) -> io::Result<Option<Vec<u8>>> {
        match (self.own.read(path, most)?, path.strip_prefix(&self.folders[0])) {
            (None, Some(inner)) => self.recorded.read(&join_path(&self.folders[1], inner), most),
            (file, _) => Ok(file),
        }
    }

    fn identity(&self, path: &str) -> String {
        self.own.identity(path)
    }
}
