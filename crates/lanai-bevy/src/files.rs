//! A script as an asset, and its modules and images through the asset server.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path};
use std::rc::Rc;

use bevy::asset::io::{AssetReaderError, Reader};
use bevy::asset::{AssetLoader, AssetPath, AssetServerMode, AsyncReadExt, LoadContext};
use bevy::prelude::*;
use bevy::tasks::block_on;
use lanai::sandbox::Resolver;

/// A script's own limit is not known while its asset loads, and is usually far less.
const MAX_SOURCE: usize = 64 << 20;
/// Where a file system ignores case, a script can spell one file in any number of ways.
const MAX_WATCHED: usize = 4096;

pub(crate) fn plugin(app: &mut App) {
    app.init_asset::<Source>().register_asset_loader(SourceLoader);
    app.init_asset::<Watched>().register_asset_loader(WatchedLoader);
}

/// The text of a script, from a `.luau` file.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Source {
    pub(crate) path: AssetPath<'static>,
    pub(crate) text: Vec<u8>,
}

impl Source {
    /// A script from memory. Errors call it `path`, and it can read the assets in that folder.
    pub fn new(path: impl Into<AssetPath<'static>>, text: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    pub(crate) fn name(&self) -> String {
        self.path.path().to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

async fn read_at_most(reader: &mut dyn Reader, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take((most as u64).saturating_add(1)).read_to_end(&mut bytes).await?;
    Ok(bytes)
}

#[derive(TypePath)]
struct SourceLoader;

impl AssetLoader for SourceLoader {
    type Asset = Source;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> io::Result<Source> {
        let text = read_at_most(reader, MAX_SOURCE).await?;
        if text.len() > MAX_SOURCE {
            return Err(io::Error::other(format!("a script may have at most {} MiB", MAX_SOURCE >> 20)));
        }
        Ok(Source::new(context.path().clone(), text))
    }

    fn extensions(&self) -> &[&str] {
        &["luau"]
    }
}

/// Stands for any file that a script has read, so that the server tells of its changes. It keeps no bytes.
#[derive(Asset, TypePath)]
pub(crate) struct Watched;

#[derive(TypePath)]
struct WatchedLoader;

impl AssetLoader for WatchedLoader {
    type Asset = Watched;
    type Settings = ();
    type Error = io::Error;

    async fn load(&self, _: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> io::Result<Watched> {
        Ok(Watched)
    }
}

/// The assets in one script's folder and below it. `require` cannot wait, so they are read on the spot.
#[derive(Clone)]
pub(crate) struct Folder {
    server: AssetServer,
    script: AssetPath<'static>,
    watched: Rc<RefCell<HashMap<String, Handle<Watched>>>>,
}

impl Folder {
    pub(crate) fn new(server: &AssetServer, script: &Source) -> Self {
        Self { server: server.clone(), script: script.path.clone(), watched: Rc::default() }
    }

    pub(crate) fn has_read(&self, file: AssetId<Watched>) -> bool {
        self.watched.borrow().values().any(|handle| handle.id() == file)
    }

    fn holds(&self, path: &Path) -> bool {
        let inner = path.strip_prefix(self.script.path().parent().unwrap_or(Path::new("")));
        inner.is_ok_and(|inner| inner.components().all(|part| matches!(part, Component::Normal(_))))
    }

    fn watch(&self, path: &str) {
        let mut watched = self.watched.borrow_mut();
        if self.server.watching_for_changes() && watched.len() < MAX_WATCHED && !watched.contains_key(path) {
            // Not parsed, since a `#` or `://` in a file's name would mean something else.
            let asset = AssetPath::from_path_buf(path.into()).with_source(self.script.source().clone_owned());
            watched.insert(path.to_owned(), self.server.load(asset));
        }
    }
}

impl Resolver for Folder {
    fn read(&self, path: &str, most: usize) -> io::Result<Option<Vec<u8>>> {
        if !self.holds(Path::new(path)) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is outside the script's folder"));
        }
        let source = self.server.get_source(self.script.source()).map_err(io::Error::other)?;
        let files = match self.server.mode() {
            AssetServerMode::Unprocessed => source.reader(),
            AssetServerMode::Processed => source.processed_reader().map_err(io::Error::other)?,
        };
        let read = async { Ok(read_at_most(&mut *files.read(Path::new(path)).await?, most).await?) };
        match block_on(read) {
            Ok(bytes) => {
                self.watch(path);
                Ok(Some(bytes))
            }
            Err(AssetReaderError::NotFound(_)) => Ok(None),
            Err(AssetReaderError::Io(error))
                if matches!(error.kind(), ErrorKind::IsADirectory | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }
}
