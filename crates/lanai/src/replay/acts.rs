//! Does to the interface what its host did.

use std::time::Duration;

use lanai_sandbox::{Error, Result};
use lanai_scene::{InputError, Rect};
use serde::de::IgnoredAny;

use super::Replay;
use crate::host::Ui;
use crate::input::Input;
use crate::journal::{Act, Bytes, FORMAT, ImageData};
use crate::plain::Plain;
use crate::wording::excerpt;

/// What each of the host's images takes, even if it has no pixels.
const IMAGE_BYTES: usize = 2048;

pub(super) fn describe(act: &Act) -> String {
    let text = match act {
        Act::Load(_) => "loading",
        Act::Reload(_) | Act::Restart(_) => "a reload",
        Act::Frame(_) | Act::FirstFrame => "a frame",
        Act::Input(Input::PointerMoved { x, y }) => return format!("the pointer's move to {x}, {y}"),
        Act::Input(Input::PointerDown(..)) => "a press",
        Act::Input(Input::PointerUp(_)) => "a release",
        Act::Input(Input::Wheel { .. }) => "a turn of the wheel",
        Act::Input(Input::Touch { .. }) => "a touch",
        Act::Input(Input::Key(key)) => return format!("the key {}", excerpt(key.to_string().as_bytes())),
        Act::Input(Input::KeyDown { code, .. }) => return format!("{} going down", excerpt(code.as_bytes())),
        Act::Input(Input::KeyUp { code }) => return format!("{} coming up", excerpt(code.as_bytes())),
        Act::Input(Input::Text(text)) => return format!("the typing of {:?}", excerpt(text.as_bytes())),
        Act::Input(_) | Act::Settle | Act::ClosePanel | Act::ForgetClick | Act::Reveal(_) => "an input",
        Act::Call { name, .. } => return format!("a call of the export '{}'", excerpt(name.as_bytes())),
        Act::Console { .. } => "a line in the console",
        Act::DrawingFailed => "drawing",
        _ => "a change by the host",
    };
    text.into()
}

/// The same error may come with more, such as its stack.
fn is_same(a: &Error, b: &Error) -> bool {
    (a.kind(), a.message(), a.file(), a.line()) == (b.kind(), b.message(), b.file(), b.line())
}

impl Replay {
    /// Gives the damage and the errors. `reached` is a limit that the recorded script reached meanwhile. On this machine
    /// it may be reached elsewhere or not at all, so the script is then stopped as it was.
    pub(super) fn perform(&mut self, act: Act, reached: Option<Error>) -> Result<(Option<Rect>, Vec<Error>)> {
        let edited = self.script.1.clone();
        let source = |recorded: Bytes| edited.clone().unwrap_or_else(|| recorded.0.into());
        if let Act::Limits(limits) = &act {
            self.limits = *limits.clone();
        }
        let usual = self.limits.within(&self.allowed);
        let limits =
            if reached.is_some() { self.limits.within_and_timed(&self.allowed) } else { usual.clone() };
        let (mut damage, mut errors, mut is_stopped) = (None, Vec::new(), reached.is_some());
        if let Some(ui) = self.ui.as_mut().filter(|_| reached.is_some() || matches!(act, Act::Limits(_))) {
            ui.set_limits(limits.clone());
        }

        match (act, &mut self.ui) {
            (Act::Font(file), _) => self.add_font(file.0),
            (Act::Image { name, image }, _) => self.add_image(&name, image)?,
            (Act::Load(recorded), _) => {
                let builder = self.builder.take().unwrap_or_default().limits(limits);
                match builder.load(&self.script.0, source(recorded)) {
                    Ok(ui) => self.ui = Some(ui),
                    Err(own) => errors.push(reached.clone().filter(|it| !is_same(it, &own)).unwrap_or(own)),
                }
            }
            (Act::Reload(recorded) | Act::Restart(recorded), Some(ui)) if reached.is_some() => {
                reached.iter().for_each(|error| ui.fail_reload(&recorded.0, error.clone()));
                is_stopped = false;
            }
            // A failure is among the interface's errors.
            (Act::Reload(recorded), Some(ui)) => drop(ui.reload(source(recorded))),
            (Act::Restart(recorded), Some(ui)) => drop(ui.restart(source(recorded))),
            (Act::DrawingFailed, Some(ui)) => {
                let error = reached.clone().or_else(|| ui.stopped().cloned());
                error.inspect(|error| ui.give_up_drawing(error));
            }
            (Act::Call { name, argument }, Some(ui)) => {
                let failure = ui.call::<IgnoredAny>(&name, &argument.unpack::<Plain>()?).err();
                // The host may well have asked for what the script does not export.
                errors.extend(failure.filter(|it| it.line().is_some() && ui.stopped().is_none()));
            }
            (act, Some(ui)) => damage = perform_plain(act, ui),
            (_, None) => {}
        }

        if let Some(ui) = &mut self.ui {
            if let Some(error) = reached {
                if is_stopped && !ui.stopped().is_some_and(|own| is_same(own, &error)) {
                    ui.stop_as_recorded(error);
                }
                ui.set_limits(usual);
            }
            errors.extend(ui.take_errors());
        }
        Ok((damage, errors))
    }

    fn add_image(&mut self, name: &str, image: ImageData) -> Result<()> {
        if self.images.insert(name.to_owned()) {
            self.budget.hold(IMAGE_BYTES + name.len())?;
        }
        let image = image.into_recipe().make(&self.budget).map_err(|error| match error {
            InputError::Exceeded(exceeded) => Error::from(exceeded),
            InputError::Invalid(cause) => FORMAT.damaged(&format!("an image cannot be used: {cause}")),
        })?;
        match &mut self.ui {
            Some(ui) => ui.set_image(name, image),
            None => self.builder = self.builder.take().map(|builder| builder.image(name, image)),
        }
        Ok(())
    }

    /// A host's font is trusted, so this one must first pass as a script's.
    fn add_font(&mut self, file: Vec<u8>) {
        let checked =
            self.fonts.load(file.clone(), &self.budget).map(drop).map_err(|error| error.to_string());
        let kept = checked.and_then(|()| self.budget.hold(file.len()).map_err(|error| error.to_string()));
        if let Err(cause) = kept.and_then(|()| self.fonts.add(file).map_err(|error| error.to_string())) {
            let warning = format!("a font of the host's is left out: {cause}");
            self.warnings.extend((!self.warnings.contains(&warning)).then_some(warning));
        }
    }
}

/// The acts that need only the interface.
fn perform_plain(act: Act, ui: &mut Ui) -> Option<Rect> {
    match act {
        Act::Frame(now) => return ui.replay_frame(Some(Duration::from_nanos(now))),
        Act::FirstFrame => return ui.replay_frame(None),
        Act::Input(input) => ui.replay_input(input),
        Act::Resize([width, height]) => ui.resize(width, height),
        Act::Scale(scale) => ui.set_scale(scale),
        Act::SafeArea(insets) => ui.set_safe_area(insets),
        Act::ReducedMotion(is_reduced) => ui.set_reduced_motion(is_reduced),
        Act::Theme(theme) => ui.set_theme(theme.to_theme()),
        Act::RefreshCustom(name) => ui.refresh_custom(&name),
        Act::ContentSize(max_width) => drop(ui.content_size(max_width)),
        Act::Settle => ui.settle(),
        Act::Watch(is_watched) => ui.watch(is_watched),
        Act::Console { code, state } => ui.run_console(&code, state),
        Act::ClosePanel => ui.close_panel(),
        Act::ForgetClick => ui.forget_click(),
        Act::Reveal(place) => {
            let node = ui.driver.stage().boxes().nth(place);
            ui.reveal(node?);
        }
        Act::Load(_)
        | Act::Reload(_)
        | Act::Restart(_)
        | Act::Limits(_)
        | Act::Call { .. }
        | Act::Image { .. }
        | Act::Font(_)
        | Act::DrawingFailed => {}
    }
    None
}
