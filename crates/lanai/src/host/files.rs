//! The one way by which a VM reads modules, images, fonts and translations.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::rc::Rc;

use lanai_sandbox::Resolver;

use super::Ui;

/// A resolver may have no end of files.
const MAX_LISTED: usize = 20_000;

#[derive(Clone)]
pub(super) struct Files {
    resolver: Option<Rc<dyn Resolver>>,
    read: Rc<RefCell<BTreeSet<String>>>,
}

impl Files {
    pub(super) fn new(resolver: Option<Rc<dyn Resolver>>, script: &str) -> Self {
        Self { resolver, read: Rc::new(RefCell::new([script.to_owned()].into())) }
    }
}

impl Resolver for Files {
    fn read(&self, path: &str, most: usize) -> io::Result<Option<Vec<u8>>> {
        let file = self.resolver.as_ref().map_or(Ok(None), |resolver| resolver.read(path, most));
        if matches!(file, Ok(Some(_))) && self.read.borrow().len() < MAX_LISTED {
            self.read.borrow_mut().insert(path.to_owned());
        }
        file
    }

    fn identity(&self, path: &str) -> String {
        self.resolver.as_ref().map_or_else(|| path.to_owned(), |resolver| resolver.identity(path))
    }
}

impl Ui {
    /// The script's name, and the path of each module, image, font and translation that it has read so far, in
    /// order of name. A host can watch these, and [reload](Self::reload).
    pub fn files_read(&self) -> Vec<String> {
        self.runtime.files.read.borrow().iter().cloned().collect()
    }
}
