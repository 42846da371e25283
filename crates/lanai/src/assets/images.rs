//! Finds and opens the images that a script names, once for as long as any node uses them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use lanai_scene::{Image, ImageFile, InputError, WeakImage};

use super::{Folder, load_error};

#[derive(Debug, PartialEq)]
pub(crate) struct LoadedImage(pub(crate) Image);

pub(crate) struct Images {
    pub(crate) folder: Folder,
    /// Those that the host gave by name.
    given: HashMap<String, Image>,
    loaded: RefCell<HashMap<String, WeakImage>>,
    failure: Rc<RefCell<Option<mlua::Error>>>,
}

/// One of the script's files.
struct File {
    folder: Folder,
    src: String,
    path: String,
    failure: Rc<RefCell<Option<mlua::Error>>>,
}

impl Images {
    pub(crate) fn new(folder: Folder, given: &[(String, Image)]) -> Self {
        Self {
            folder,
            given: given.iter().cloned().collect(),
            loaded: RefCell::default(),
            failure: Rc::default(),
        }
    }

    pub(crate) fn load(&self, src: &str) -> mlua::Result<Rc<LoadedImage>> {
        self.find(src).map(|image| Rc::new(LoadedImage(image)))
    }

    pub(crate) fn find(&self, src: &str) -> mlua::Result<Image> {
        if let Some(image) = self.given.get(src) {
            return Ok(image.clone());
        }
        let path = self.folder.path_of(src).map_err(|error| load_error("image", src, error))?;
        if let Some(image) = self.loaded.borrow().get(&path).and_then(WeakImage::upgrade) {
            return Ok(image);
        }
        let image = self.open(src, &path)?;
        let mut loaded = self.loaded.borrow_mut();
        if loaded.len() == loaded.capacity() {
            loaded.retain(|_, image| image.upgrade().is_some());
        }
        loaded.insert(path, WeakImage::new(&image));
        Ok(image)
    }

    /// Fails, once, if a large image turned out to be bad when it was drawn.
    pub(crate) fn check(&self) -> mlua::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    fn open(&self, src: &str, path: &str) -> mlua::Result<Image> {
        let (folder, failure) = (self.folder.clone(), self.failure.clone());
        let file = File { folder, src: src.into(), path: path.into(), failure };
        lanai_scene::open_image(file, &self.folder.budget).map_err(|error| load_error("image", src, error))
    }
}

impl ImageFile for File {
    fn read(&self) -> Result<Vec<u8>, InputError> {
        self.folder.read(&self.path, usize::MAX)
    }

    fn report(&self, cause: &str) {
        self.failure.replace(Some(load_error("image", &self.src, InputError::Invalid(cause.into()))));
    }
}
