//! Compares a screen with a stored PNG.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use lanai_paint::Pixmap;
use lanai_sandbox::{Error, Result};
use lanai_scene::InputError;

use super::{Screen, failure};

/// How far a channel may stray, since processors round antialiased edges differently.
const TOLERANCE: u8 = 2;
const MAX_NAME: usize = 100;
/// Each may write two files.
const MAX_IN_A_FILE: usize = 500;
/// The endings of what a failed comparison leaves beside the stored image.
const NEW: &str = "new.png";
const DIFFERENCE: &str = "diff.png";

fn cannot(verb: &str, path: &Path, cause: impl std::fmt::Display) -> Error {
    failure(format!("cannot {verb} {}: {cause}", path.display()))
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(cannot("remove", path, error)),
        _ => Ok(()),
    }
}

/// Replaces the file rather than writing through it, since it could be a link.
fn store(path: &Path, pixmap: &Pixmap) -> Result<()> {
    remove(path)?;
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| File::create_new(path)?.write_all(&pixmap.to_png()));
    written.map_err(|error| cannot("write", path, error))
}

impl Screen {
    /// Compares the screen with the PNG at `path`. If they differ it fails, and leaves the screen beside
    /// that file as `NAME.new.png` and the difference as `NAME.diff.png`. With `update` it stores the screen.
    pub fn snapshot(&mut self, path: impl AsRef<Path>, update: bool) -> Result<()> {
        let path = path.as_ref();
        let (new, difference) = (path.with_extension(NEW), path.with_extension(DIFFERENCE));
        self.settle()?;
        // A larger one could be stored, but never read back.
        let [width, height] = self.ui().size();
        if f64::from(width) * f64::from(height) * 4.0
            > self.ui().sandbox().budget().limits().allocation as f64
        {
            return Err(failure(format!(
                "a snapshot of {width} by {height} is larger than the allocation limit"
            )));
        }
        let pixmap = self.ui().to_pixmap(1.0)?;
        remove(&new).and(remove(&difference))?;

        let cause = match self.stored(path).map(|stored| stored.map(|it| it.difference(&pixmap, TOLERANCE))) {
            Ok(Some(found)) if found.pixels == 0 => return Ok(()),
            _ if update => return store(path, &pixmap),
            Ok(Some(found)) => {
                store(&difference, &found.image)?;
                format!(
                    "{} pixels differ from {}: see {}",
                    found.pixels,
                    path.display(),
                    difference.display()
                )
            }
            Ok(None) => format!("there is no snapshot {}", path.display()),
            Err(error) => return Err(error),
        };
        store(&new, &pixmap)?;
        Err(failure(format!("{cause}. If {} is right, store it with --update", new.display())))
    }

    fn stored(&mut self, path: &Path) -> Result<Option<Pixmap>> {
        if !path.is_file() {
            return Ok(None);
        }
        let (sandbox, mut bytes) = (self.ui().sandbox(), Vec::new());
        let most = sandbox.budget().limits().allocation as u64;
        let read = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
        read.map_err(|error| cannot("read", path, error))?;
        sandbox.enter(|_| Ok(Pixmap::from_png(&bytes, sandbox.budget())))?.map(Some).map_err(|error| {
            match error {
                InputError::Exceeded(exceeded) => exceeded.into(),
                invalid => cannot("read", path, invalid),
            }
        })
    }
}

/// The snapshots of one test file: `snapshots/menu/open.png` is what `menu.test.luau` calls "open".
pub(super) struct Snapshots {
    folder: PathBuf,
    update: bool,
    taken: Cell<usize>,
}

impl Snapshots {
    pub(super) fn of_test_file(path: &Path, update: bool) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem.strip_suffix(".test").unwrap_or(&stem).trim_start_matches('.');
        Self { folder: path.with_file_name("snapshots").join(stem), update, taken: Cell::new(0) }
    }

    pub(super) fn check(&self, screen: &mut Screen, name: &str) -> Result<()> {
        let is_plain = |character: char| character.is_alphanumeric() || " -_".contains(character);
        if name.is_empty() || name.len() > MAX_NAME || !name.chars().all(is_plain) {
            return Err(failure(format!(
                "a snapshot's name is 1 to {MAX_NAME} letters, digits, spaces, '-' and '_'"
            )));
        }
        if let Some(link) = self.folder.ancestors().take(2).find(|folder| folder.is_symlink()) {
            return Err(cannot(
                "keep snapshots in",
                link,
                "it is a link, which could lead out of the test's folder",
            ));
        }
        if self.taken.replace(self.taken.get() + 1) >= MAX_IN_A_FILE {
            return Err(failure(format!("a test file can take at most {MAX_IN_A_FILE} snapshots")));
        }
        screen.snapshot(self.folder.join(name).with_extension("png"), self.update)
    }
}
