//! Finds and decodes the images that a script names, once for as long as any node uses them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use lanai_budget::{Budget, Limit};
use lanai_sandbox::Resolver;
use lanai_scene::{Image, InputError};
use mlua::{ExternalError, ExternalResult};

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
    given: HashMap<String, Rc<LoadedImage>>,
    loaded: RefCell<HashMap<String, Weak<LoadedImage>>>,
}

impl Images {
    pub(crate) fn new(
        budget: Budget,
        files: Rc<dyn Resolver>,
        script: &str,
        given: &[(String, Image)],
    ) -> Self {
        let folder = script.rfind(std::path::is_separator).map_or("", |end| &script[..=end]).to_owned();
        let given =
            given.iter().map(|(name, image)| (name.clone(), Rc::new(LoadedImage(image.clone())))).collect();
        Self { budget, files, folder, given, loaded: RefCell::default() }
    }

    pub(crate) fn load(&self, src: &str) -> mlua::Result<Rc<LoadedImage>> {
        if let Some(image) = self.given.get(src) {
            return Ok(image.clone());
        }
        let path = lanai_sandbox::join_path(&self.folder, src);
        if let Some(image) = self.loaded.borrow().get(&path).and_then(Weak::upgrade) {
            return Ok(image);
        }
        let image = Rc::new(LoadedImage(self.decode(src, &path)?));
        let mut loaded = self.loaded.borrow_mut();
        if loaded.len() == loaded.capacity() {
            loaded.retain(|_, image| image.strong_count() > 0);
        }
        loaded.insert(path, Rc::downgrade(&image));
        Ok(image)
    }

    fn decode(&self, src: &str, path: &str) -> mlua::Result<Image> {
        let fail = |cause: &dyn std::fmt::Display| {
            mlua::Error::runtime(format!("cannot load the image '{src}': {cause}"))
        };
        if src.starts_with(std::path::is_separator) {
            return Err(fail(&"its path must start from the script's folder"));
        }
        self.budget.charge(STEPS_PER_FILE).into_lua_err()?;
        let most = self.budget.limits().allocation;
        let bytes = self.files.read(path, most).map_err(|error| fail(&error))?;
        let bytes = bytes.ok_or_else(|| fail(&format_args!("there is no file {path}")))?;
        self.budget.at_most(Limit::Allocation, bytes.len(), most).into_lua_err()?;
        let _file = self.budget.lease(bytes.len()).into_lua_err()?;
        Image::decode(&bytes, &self.budget).map_err(|error| match error {
            InputError::Exceeded(exceeded) => exceeded.into_lua_err(),
            invalid => fail(&invalid),
        })
    }
}
