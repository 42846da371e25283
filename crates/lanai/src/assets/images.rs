//! Finds and opens the images that a script names, once for as long as any node uses them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use lanai_budget::{Budget, Limit};
use lanai_sandbox::Resolver;
use lanai_scene::{Image, ImageFile, InputError, WeakImage};
use mlua::ExternalError;

/// Looking a file up costs this many steps.
const STEPS_PER_FILE: u64 = 1000;

#[derive(Debug, PartialEq)]
pub(crate) struct LoadedImage(pub(crate) Image);

pub(crate) struct Images {
    budget: Budget,
    files: Rc<dyn Resolver>,
    /// The folder of the entry script, as the resolver spells it.
    folder: String,
    /// Those that the host gave by name.
    given: HashMap<String, Image>,
    loaded: RefCell<HashMap<String, WeakImage>>,
    failure: Rc<RefCell<Option<String>>>,
}

/// One of the script's files.
struct File {
    files: Rc<dyn Resolver>,
    budget: Budget,
    src: String,
    path: String,
    failure: Rc<RefCell<Option<String>>>,
}

impl Images {
    pub(crate) fn new(
        budget: Budget,
        files: Rc<dyn Resolver>,
        script: &str,
        given: &[(String, Image)],
    ) -> Self {
        let folder = script.rfind(std::path::is_separator).map_or("", |end| &script[..=end]).to_owned();
        let given = given.iter().cloned().collect();
        Self { budget, files, folder, given, loaded: RefCell::default(), failure: Rc::default() }
    }

    pub(crate) fn load(&self, src: &str) -> mlua::Result<Rc<LoadedImage>> {
        self.find(src).map(|image| Rc::new(LoadedImage(image)))
    }

    pub(crate) fn find(&self, src: &str) -> mlua::Result<Image> {
        if let Some(image) = self.given.get(src) {
            return Ok(image.clone());
        }
        let path = lanai_sandbox::join_path(&self.folder, src);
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
        self.failure.take().map_or(Ok(()), |message| Err(mlua::Error::runtime(message)))
    }

    fn open(&self, src: &str, path: &str) -> mlua::Result<Image> {
        let fail = |cause: &str| mlua::Error::runtime(message(src, cause));
        if src.starts_with(std::path::is_separator) {
            return Err(fail("its path must start from the script's folder"));
        }
        let (files, budget, failure) = (self.files.clone(), self.budget.clone(), self.failure.clone());
        let file = File { files, budget, src: src.into(), path: path.into(), failure };
        lanai_scene::open_image(file, &self.budget).map_err(|error| match error {
            InputError::Exceeded(exceeded) => exceeded.into_lua_err(),
            InputError::Invalid(cause) => fail(&cause),
        })
    }
}

impl ImageFile for File {
    fn read(&self) -> Result<Vec<u8>, InputError> {
        self.budget.charge(STEPS_PER_FILE)?;
        let most = self.budget.limits().allocation;
        let bytes =
            self.files.read(&self.path, most).map_err(|error| InputError::Invalid(error.to_string()))?;
        let bytes = bytes.ok_or_else(|| InputError::Invalid(format!("there is no file {}", self.path)))?;
        self.budget.at_most(Limit::Allocation, bytes.len(), most)?;
        Ok(bytes)
    }

    fn report(&self, cause: &str) {
        self.failure.replace(Some(message(&self.src, cause)));
    }
}

fn message(src: &str, cause: &str) -> String {
    format!("cannot load the image '{src}': {cause}")
}
