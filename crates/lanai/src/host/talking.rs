//! What a host sends to a running script, and asks of it.

use std::rc::Rc;
use std::time::Instant;

use lanai_sandbox::{Error, ErrorKind, Result};
use lanai_scene::{Content, Image};
use mlua::{ExternalResult, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Ui;
use crate::grants::MAX_EVENTS;
use crate::journal::{Act, Entry, ImageData, Packed};
use crate::{CustomData, frame, plain};

impl Ui {
    /// Calls a function that the script has given to `ui.export`, with one argument, and gives its first result.
    /// Values pass by serde. What the call changes shows in the next frame.
    ///
    /// # Errors
    /// If there is no such export, it fails or waits, its result is not an `R`, or the script is stopped.
    pub fn call<R: DeserializeOwned>(
        &mut self,
        name: &str,
        argument: &(impl Serialize + ?Sized),
    ) -> Result<R> {
        let argument = plain::of(argument)?;
        self.note(|| Act::Call { name: name.into(), argument: Packed::of(&argument) });
        let outlook = |ui: &Self| (ui.driver.stage().changes, ui.next_frame());
        let before = outlook(self);
        let outcome = self.try_enter(|Self { driver, .. }| {
            let missing = || Error::new(ErrorKind::Runtime, format!("the script does not export '{name}'"));
            if !driver.kernel.has_loaded("messages") {
                return Err(missing().into());
            }
            driver.note_handlers_ran();
            let (exists, result): (bool, Value) =
                driver.call("messages", "call", (name, driver.sandbox.to_value(&argument)?))?;
            let result = driver.sandbox.from_value(exists.then_some(result).ok_or_else(missing)?);
            Ok(result.map_err(|error| match error.kind() {
                ErrorKind::Limit(_) => error,
                kind => Error::new(kind, format!("bad result from the export '{name}': {}", error.message())),
            })?)
        });
        if outlook(self) != before {
            self.wake();
        }
        outcome
    }

    /// Asks the host for a frame, since it may have just made its last for a while.
    fn wake(&self) {
        self.runtime.settings.waker.iter().for_each(|wake| wake());
    }

    /// Gives the script the events that were sent before now, or under a quota, as many as it can afford.
    #[cold]
    pub(super) fn deliver_events(&self) -> mlua::Result<()> {
        let (inbox, driver, began) = (&self.runtime.inbox, &*self.driver, Instant::now());
        let (count, lost) = inbox.take_count();
        if lost > 0 {
            self.journal().note(|| Entry::EventsLost(lost));
            let message = format!("{lost} of the host's events were lost, since {MAX_EVENTS} were waiting");
            driver.sandbox.report(Error::new(ErrorKind::Runtime, message).in_file(&self.runtime.script));
        }
        for (name, event) in std::iter::from_fn(|| inbox.pop()).take(count) {
            self.journal().note(|| Entry::Event { name: name.to_string(), value: Packed::of(&*event) });
            if driver.kernel.has_loaded("messages") {
                driver.note_handlers_ran();
                driver.call::<()>("messages", "deliver", (&*name, driver.sandbox.to_value(&*event)?))?;
            }
            let steps = driver.sandbox.budget().steps_used();
            if self.account.share.as_ref().is_some_and(|share| share.has_had_enough(began.elapsed(), steps)) {
                break;
            }
        }
        Ok(())
    }

    /// Adds an [image](crate::Builder::image), or replaces the one of this name wherever it is shown.
    pub fn set_image(&mut self, name: &str, image: Image) {
        self.note(|| Act::Image { name: name.into(), image: ImageData::of(&image) });
        let given = &mut Rc::make_mut(&mut self.runtime.settings).images;
        given.retain(|(known, _)| known != name);
        given.push((name.to_owned(), image.clone()));
        self.enter(|Self { driver, .. }| {
            let images = &driver.kernel.factory.resources.images;
            images.give(name, image, &mut driver.stage_mut().scene).into_lua_err()
        });
        self.wake();
    }

    /// Has the [custom element](crate::Builder::custom) of this name measured and drawn again in the next frame.
    pub fn refresh_custom(&mut self, name: &str) {
        self.note(|| Act::RefreshCustom(name.into()));
        let Ok(element) = self.driver.kernel.factory.resources.customs.named(name) else { return };
        self.wake();
        let scene = &mut self.driver.stage_mut().scene;
        let shows_it =
            |&node: &_| matches!(scene.content(node), Some(Content::Custom(it)) if element.has_id(it.id()));
        let nodes: Vec<_> = scene.descendants(None).filter(shows_it).collect();
        nodes.into_iter().for_each(|node| scene.remeasure(node));
    }

    /// The `data` of an [`Item::Custom`](crate::display::Item::Custom) in the frame that was just made, for a host
    /// with its own renderer.
    pub fn custom_data(&self, id: u64) -> Option<CustomData> {
        self.driver.kernel.factory.resources.customs.data_of(id)
    }

    /// The size that the script's root would like, if it may be at most so wide. Pass it to [`resize`](Self::resize)
    /// to fit a surface to its content. It lays everything out again, so ask only after a frame that
    /// [has changed](crate::Frame::has_changed). A script that is stopped keeps the size that it has.
    pub fn content_size(&mut self, max_width: f32) -> [f32; 2] {
        self.note(|| Act::ContentSize(max_width));
        let size = self.enter(|Self { driver, .. }| {
            frame::update(driver)?;
            let stage = &mut *driver.stage_mut();
            let Some(root) = stage.root_box() else { return Ok(Some([0.0; 2])) };
            stage.scene.natural_size(root, max_width).map(Some).into_lua_err()
        });
        size.unwrap_or_else(|| self.size())
    }
}
