//! The system's clipboard, which is opened when it is first used.

#[derive(Default)]
pub(crate) struct System(Option<arboard::Clipboard>);

impl System {
    fn open(&mut self) -> Option<&mut arboard::Clipboard> {
        self.0 = self.0.take().or_else(|| arboard::Clipboard::new().ok());
        self.0.as_mut()
    }
}

impl lanai::Clipboard for System {
    fn get(&mut self) -> Option<String> {
        self.open()?.get_text().ok()
    }

    fn set(&mut self, text: &str) {
        self.open().and_then(|clipboard| clipboard.set_text(text).ok());
    }
}
