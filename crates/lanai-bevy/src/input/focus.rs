//! Which interface gets keys first. Bevy's `InputFocus` says, so the game's own widgets take part.

use bevy::input_focus::{FocusCause, InputFocus};
use bevy::prelude::*;
use lanai::Input;

use super::Router;
use crate::access::Described;
use crate::{Interfaces, NoInput, Script};

/// The script that an entity is, or is a screen reader's node of.
pub(crate) fn owner(world: &World, entity: Option<Entity>) -> Option<Entity> {
    let entity = world.get_entity(entity?).ok()?;
    if entity.contains::<Script>() {
        Some(entity.id())
    } else {
        entity.get::<Described>().map(|it| it.script)
    }
}

/// Whether something of the game's own has focus. Bevy gives it to the window when nothing does.
fn is_with_game(world: &World) -> bool {
    let focus = world.resource::<InputFocus>().get();
    owner(world, focus).is_none()
        && focus.and_then(|it| world.get_entity(it).ok()).is_some_and(|it| !it.contains::<Window>())
}

impl Router<'_> {
    pub(super) fn focused(&self) -> Option<Entity> {
        owner(self.world, self.world.resource::<InputFocus>().get()).filter(|&it| self.accepts_input(it))
    }

    /// The script in which the user is typing.
    pub(super) fn typist(&self) -> Option<Entity> {
        self.focused().filter(|script| self.interfaces.running[script].shown.caret.is_some())
    }

    pub(super) fn give_focus(&mut self, script: Option<Entity>, cause: FocusCause) {
        let before = owner(self.world, self.world.resource::<InputFocus>().get());
        if before == script {
            return;
        }
        if let Some(before) = before {
            self.send(before, &Input::Blur);
        }
        let mut focus = self.world.resource_mut::<InputFocus>();
        match script {
            Some(script) => focus.set(script, cause),
            None => focus.clear(),
        }
    }

    /// Those to offer a key to: from front to back, or the other way, but starting at the one with focus.
    pub(super) fn key_order(&self, backwards: bool) -> Vec<Entity> {
        if is_with_game(self.world) {
            return Vec::new();
        }
        let mut scripts: Vec<_> =
            self.interfaces.running.keys().copied().filter(|&it| self.accepts_input(it)).collect();
        scripts.sort_by_key(|script| self.interfaces.running[script].stacking_order());
        if !backwards {
            scripts.reverse();
        }
        let focused = self.focused();
        let first = scripts.iter().position(|&script| Some(script) == focused).unwrap_or(0);
        scripts.rotate_left(first);
        scripts
    }
}

/// Tells a script that the game has taken focus from it, and gives focus to an input that has asked for it.
pub(crate) fn follow_focus(world: &mut World, mut last: Local<Option<Entity>>) {
    Interfaces::scope(world, |world, interfaces| {
        let is_open = |world: &World, script, running: &crate::running::Running| {
            running.place.is_shown() && world.get::<NoInput>(script).is_none()
        };
        let holder = owner(world, world.resource::<InputFocus>().get());
        let mut focused = holder
            .filter(|&it| interfaces.running.get(&it).is_some_and(|running| is_open(world, it, running)));
        // No script can take the keys while the user types in another.
        let mut is_free =
            !is_with_game(world) && focused.is_none_or(|it| interfaces.running[&it].shown.caret.is_none());
        for (&script, running) in &mut interfaces.running {
            if std::mem::take(&mut running.shown.caret_is_new) && is_free && is_open(world, script, running) {
                (focused, is_free) = (Some(script), false);
            }
        }
        if focused != holder {
            let mut focus = world.resource_mut::<InputFocus>();
            match focused {
                Some(script) => focus.set(script, FocusCause::Navigated),
                None => focus.clear(),
            }
        }
        let before = std::mem::replace(&mut *last, focused);
        for lost in [before, holder].into_iter().flatten().filter(|&it| Some(it) != focused) {
            interfaces.get_mut(lost).map(|ui| ui.handle(&Input::Blur));
        }
    });
}
