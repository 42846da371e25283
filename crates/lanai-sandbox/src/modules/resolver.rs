//! Where modules' source comes from.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::path::join;

/// A tree of source files. The sandbox applies Luau's path rules, and asks for whole file names.
pub trait Resolver {
    /// The bytes of the file `path`, or `None` if there is no such file.
    ///
    /// The path is built from the name of the requiring script. It has `/` between its parts, and `..`
    /// only at its start. A file of more than `most` bytes will be refused, so one byte more is enough.
    fn read(&self, path: &str, most: usize) -> io::Result<Option<Vec<u8>>>;

    /// A name that all paths to the file `path` share, so that it is one module. It is asked only of a path
    /// that was read. The default suits a tree where each file has one path.
    fn identity(&self, path: &str) -> String {
        path.to_owned()
    }
}

/// Modules held in memory, by paths such as `lib/list.luau`.
impl<K: std::borrow::Borrow<str> + Eq + std::hash::Hash, V: AsRef<[u8]>> Resolver for HashMap<K, V> {
    fn read(&self, path: &str, _: usize) -> io::Result<Option<Vec<u8>>> {
        Ok(self.get(path).map(|source| source.as_ref().to_vec()))
    }
}

/// The files in one script's folder and below it. Neither `..` nor a link leads out.
#[derive(Clone, Debug)]
pub struct FileResolver {
    /// The folder as scripts' names spell it.
    spelled: PathBuf,
    real: PathBuf,
}

impl FileResolver {
    /// Serves the folder that holds `script`. Run the script with the same path as its name.
    pub fn for_script(script: impl AsRef<Path>) -> io::Result<Self> {
        let folder = script.as_ref().parent().unwrap_or(Path::new(""));
        // Without its slash, the root of a drive would mean the working folder on that drive.
        let spelled = join(&folder.to_string_lossy(), "");
        let spelled = if spelled.is_empty() { spelled } else { spelled + "/" }.into();
        Ok(Self { spelled, real: folder.join(".").canonicalize()? })
    }

    /// Where the file `path` really is, if there is one.
    fn find(&self, path: &str) -> io::Result<Option<PathBuf>> {
        let outside = || io::Error::new(ErrorKind::PermissionDenied, "it is outside the script's folder");
        // Refused before the disk is asked, so that a script cannot learn what exists out there.
        let inner = Path::new(path).strip_prefix(&self.spelled).map_err(|_| outside())?;
        // To Windows, a part with a colon is on another drive, or is a file's hidden stream.
        let has_colon = cfg!(windows) && inner.to_string_lossy().contains(':');
        if has_colon || !inner.components().all(|part| matches!(part, std::path::Component::Normal(_))) {
            return Err(outside());
        }
        // Each link is checked before anything behind it is looked up, for the same reason.
        let mut real = self.real.clone();
        for part in inner {
            real = match real.join(part).canonicalize() {
                Ok(next) if next.starts_with(&self.real) => next,
                Ok(_) => return Err(outside()),
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                    return Ok(None);
                }
                Err(error) => return Err(error),
            };
        }
        // Opening a pipe or a device could block for ever.
        Ok(real.is_file().then_some(real))
    }
}

impl Resolver for FileResolver {
    fn read(&self, path: &str, most: usize) -> io::Result<Option<Vec<u8>>> {
        let Some(real) = self.find(path)? else { return Ok(None) };
        let mut source = Vec::new();
        File::open(real)?.take((most as u64).saturating_add(1)).read_to_end(&mut source)?;
        Ok(Some(source))
    }

    /// Sees through links, and through the case of letters where the file system ignores it.
    fn identity(&self, path: &str) -> String {
        self.find(path)
            .ok()
            .flatten()
            .map_or_else(|| path.to_owned(), |real| real.to_string_lossy().into_owned())
    }
}
