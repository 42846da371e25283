//! What interfaces ask of a window: an input method at the caret, and the pointer's shape.

use bevy::input_focus::InputFocus;
use bevy::prelude::*;
use bevy::window::{CursorIcon, SystemCursorIcon};

use crate::{Interfaces, Taken, input, place};

/// `turned_on` is the window whose input method is on for a script. The game's own setting is left alone.
pub(crate) fn show_caret(world: &mut World, mut turned_on: Local<Option<Entity>>) {
    let script = input::owner(world, world.resource::<InputFocus>().get());
    let running = script.and_then(|script| world.non_send::<Interfaces>().running.get(&script));
    // An input method's window would show a password.
    let wanted = running.filter(|it| !it.shown.is_password).and_then(|running| {
        let caret = running.shown.caret?;
        running.place.on_screen(&place::eyes(world), Vec2::new(caret.x, caret.bottom()))
    });
    let before = std::mem::replace(&mut *turned_on, wanted.map(|(window, _)| window));
    if let Some(mut window) =
        before.filter(|_| before != *turned_on).and_then(|it| world.get_mut::<Window>(it))
    {
        window.ime_enabled = false;
    }
    if let Some((window, at)) = wanted
        && let Some(mut window) = world.get_mut::<Window>(window)
        && (window.ime_enabled, window.ime_position) != (true, at)
    {
        (window.ime_enabled, window.ime_position) = (true, at);
    }
}

/// `borrowed` is the window whose pointer has a script's shape, with the shape that the game had given it.
pub(crate) fn show_cursor(
    mut commands: Commands,
    mut borrowed: Local<Option<(Entity, CursorIcon)>>,
    interfaces: NonSend<Interfaces>,
    taken: Res<Taken>,
    cursors: Query<Option<&CursorIcon>, With<Window>>,
) {
    let shape = taken.pointer().and_then(|script| shape(interfaces.running.get(&script)?.shown.cursor));
    let wanted = taken.window.zip(shape);
    if let Some((window, own)) = borrowed.take_if(|(window, _)| wanted.is_none_or(|(to, _)| to != *window)) {
        commands.entity(window).try_insert(own);
    }
    if let Some((window, shape)) = wanted
        && let Ok(current) = cursors.get(window)
        && current != Some(&shape.into())
    {
        borrowed.get_or_insert_with(|| (window, current.cloned().unwrap_or_default()));
        commands.entity(window).try_insert(CursorIcon::from(shape));
    }
}

fn shape(icon: lanai::CursorIcon) -> Option<SystemCursorIcon> {
    macro_rules! same {
        ($($name:ident)*) => {
            match icon {
                $(lanai::CursorIcon::$name => Some(SystemCursorIcon::$name),)*
                _ => None,
            }
        };
    }
    same! {
        Pointer Text Move Grab Grabbing Crosshair Cell Help Wait Progress NotAllowed Copy ColResize RowResize
        EwResize NsResize NeswResize NwseResize ZoomIn ZoomOut
    }
}
