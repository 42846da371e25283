//! Finds and opens the images that a script names, once for as long as any node uses them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use lanai_budget::{Exceeded, Held};
use lanai_scene::{Image, ImageFile, ImageSlot, InputError, Scene, WeakImage};
use mlua::ExternalResult;

use super::{Folder, load_error};

/// The most images that a script can be waiting for, since each may cost the host a download.
const MAX_AWAITED: usize = 4096;
/// What waiting for one takes, besides its name.
const AWAITED_BYTES: usize = 1024;

/// Says whether the host will give the image of this name.
pub(crate) type LateImages = Rc<dyn Fn(&str) -> bool>;

#[derive(Debug, PartialEq)]
pub(crate) struct LoadedImage(pub(crate) Image);

pub(crate) struct Images {
    pub(crate) folder: Folder,
    /// Those that the host gave by name, or will.
    given: RefCell<HashMap<String, ImageSlot>>,
    late: Option<LateImages>,
    awaited: RefCell<HashMap<String, Held>>,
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
    pub(crate) fn new(folder: Folder, given: &[(String, Image)], late: Option<LateImages>) -> Self {
        let slots = given.iter().map(|(name, image)| (name.clone(), ImageSlot::new(Some(image.clone()))));
        Self {
            folder,
            given: RefCell::new(slots.collect()),
            late,
            awaited: RefCell::default(),
            loaded: RefCell::default(),
            failure: Rc::default(),
        }
    }

    pub(crate) fn load(&self, src: &str) -> mlua::Result<Rc<LoadedImage>> {
        self.find(src).map(|image| Rc::new(LoadedImage(image)))
    }

    pub(crate) fn find(&self, src: &str) -> mlua::Result<Image> {
        if let Some(slot) = self.given.borrow().get(src) {
            return Ok(slot.image());
        }
        if let Some(image) = self.await_from_host(src)? {
            return Ok(image);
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

    fn await_from_host(&self, src: &str) -> mlua::Result<Option<Image>> {
        let Some(will_give) = &self.late else { return Ok(None) };
        if self.awaited.borrow().len() >= MAX_AWAITED {
            let cause = format!("{MAX_AWAITED} images are already awaited from the host");
            return Err(load_error("image", src, InputError::Invalid(cause)));
        }
        let held = self.folder.budget.lease(AWAITED_BYTES + 2 * src.len()).into_lua_err()?;
        Ok(will_give(src).then(|| {
            self.awaited.borrow_mut().insert(src.to_owned(), held);
            self.slot(src).image()
        }))
    }

    fn slot(&self, name: &str) -> ImageSlot {
        self.given.borrow_mut().entry(name.to_owned()).or_insert_with(|| ImageSlot::new(None)).clone()
    }

    /// Adds or replaces one of the host's.
    pub(crate) fn give(&self, name: &str, image: Image, scene: &mut Scene) -> Result<(), Exceeded> {
        self.awaited.borrow_mut().remove(name);
        self.slot(name).fill(image, scene)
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
