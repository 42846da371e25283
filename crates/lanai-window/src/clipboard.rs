//! The system's clipboard, which is opened when it is first used.

#[derive(Default)]
pub(crate) struct System {
    shared: Option<arboard::Clipboard>,
    /// Stands in under a Wayland compositor with neither data control nor XWayland, which arboard needs.
    own: Option<String>,
}

impl System {
    fn open(&mut self) -> Option<&mut arboard::Clipboard> {
        self.shared = self.shared.take().or_else(|| arboard::Clipboard::new().ok());
        self.shared.as_mut()
    }
}

impl lanai::Clipboard for System {
    fn get(&mut self) -> Option<String> {
        match self.open() {
            Some(shared) => shared.get_text().ok(),
            None => self.own.clone(),
        }
    }

    fn set(&mut self, text: &str) {
        match self.open() {
            Some(shared) => drop(shared.set_text(text)),
            None => self.own = Some(text.to_owned()),
        }
    }
}
