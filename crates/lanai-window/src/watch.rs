//! Notices when a script, or a file that it has asked for, is saved.
//!
//! Editors save in place, by rename and through links. So folders are watched rather than files, and what
//! counts is whether a file's bytes differ.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use lanai::ErrorKind;
use lanai::sandbox::{FileResolver, Resolver, join_path};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::Error;

/// A script can ask for any number of files that there are not.
const MAX_FILES: usize = 50_000;

fn digest(bytes: Option<&Vec<u8>>) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

/// Serves a script's folder, and remembers what it has served.
#[derive(Clone)]
pub(crate) struct Files(Rc<Served>);

struct Served {
    folder: FileResolver,
    /// For each path, the most bytes that were wanted, and a digest of the answer.
    answers: RefCell<BTreeMap<String, (usize, u64)>>,
    has_new_paths: Cell<bool>,
}

impl Resolver for Files {
    fn identity(&self, path: &str) -> String {
        self.0.folder.identity(path)
    }

    fn read(&self, path: &str, most: usize) -> io::Result<Option<Vec<u8>>> {
        let (bytes, mut answers) = (self.0.folder.read(path, most)?, self.0.answers.borrow_mut());
        if answers.len() < MAX_FILES
            && answers.insert(path.to_owned(), (most, digest(bytes.as_ref()))).is_none()
        {
            self.0.has_new_paths.set(true);
        }
        Ok(bytes)
    }
}

pub(crate) struct Watch {
    script: PathBuf,
    source: Vec<u8>,
    files: Files,
    watcher: RecommendedWatcher,
}

impl Watch {
    /// `touched` is called, on another thread, when anything is written near the files.
    pub(crate) fn new(script: &Path, touched: impl Fn() + Send + 'static) -> Result<Self, Error> {
        let unreadable = |error| {
            let error = lanai::Error::new(ErrorKind::Unreadable, format!("cannot read the script: {error}"));
            error.in_file(&script.to_string_lossy())
        };
        let folder = FileResolver::for_script(script).map_err(unreadable)?;
        let files =
            Files(Rc::new(Served { folder, answers: RefCell::default(), has_new_paths: Cell::new(true) }));
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
                touched();
            }
        });
        let source = fs::read(script).map_err(unreadable)?;
        Ok(Self { script: script.into(), source, files, watcher: watcher.map_err(Error::system)? })
    }

    pub(crate) fn files(&self) -> Files {
        self.files.clone()
    }

    /// The script as it was last seen.
    pub(crate) fn source(&self) -> &[u8] {
        &self.source
    }

    /// Starts to watch where the script has asked for new files, and says whether there were any.
    pub(crate) fn follow_new_paths(&mut self) -> bool {
        self.files.0.has_new_paths.take().then(|| self.watch_folders()).is_some()
    }

    fn watch_folders(&mut self) {
        let answers = self.files.0.answers.borrow();
        // Scripts' paths lose the two slashes that start a Windows share's, so they are put back under the folder.
        let folder = self.script.parent().unwrap_or(Path::new(""));
        let spelled = join_path(&folder.to_string_lossy(), "");
        let paths = answers
            .keys()
            .filter_map(|path| Some(folder.join(path.strip_prefix(&spelled)?.trim_start_matches('/'))))
            .chain([self.script.clone()])
            .filter_map(|path| std::path::absolute(path).ok());
        // Both where a link is and where it leads; and for a missing file, as near as there is a folder.
        let places = paths.flat_map(|path| [path.canonicalize().ok(), Some(path)]).flatten();
        let folders: BTreeSet<_> = places
            .filter_map(|path| path.ancestors().skip(1).find_map(|it| it.canonicalize().ok()))
            .collect();
        for folder in folders {
            if let Err(error) = self.watcher.watch(&folder, RecursiveMode::NonRecursive) {
                eprintln!("saves in {} will not be noticed: {error}", folder.display());
            }
        }
    }

    /// Whether any file differs from when it was last read. A script that is missing is between two saves.
    pub(crate) fn take_change(&mut self) -> bool {
        self.watch_folders();
        let Ok(source) = fs::read(&self.script) else { return false };
        let mut has_changed = std::mem::replace(&mut self.source, source) != self.source;
        for (path, (most, known)) in self.files.0.answers.borrow_mut().iter_mut() {
            let now = digest(self.files.0.folder.read(path, *most).ok().flatten().as_ref());
            has_changed |= std::mem::replace(known, now) != now;
        }
        has_changed
    }
}
