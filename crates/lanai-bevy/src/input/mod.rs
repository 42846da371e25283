//! Shares Bevy's input among the interfaces. Each is offered an event in turn, until one takes it.

mod clipboard;
mod focus;
mod keyboard;
mod pad;
mod pointer;
mod taken;

use std::time::Duration;

use bevy::a11y::ActionRequest;
use bevy::ecs::message::MessageCursor;
use bevy::input::gamepad::{GamepadAxisChangedEvent, GamepadButtonStateChangedEvent, GamepadConnectionEvent};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use lanai::accesskit::Action;
use lanai::{Input, Modifiers};

pub(crate) use clipboard::LentClipboard;
pub(crate) use focus::{follow_focus, owner};
use taken::Press;
pub use taken::Taken;

use crate::place::{self, Eye};
use crate::{Interfaces, NoInput, access};

/// A handler's timers count from the last frame. After a longer sleep than this, input gets a frame first.
const SLEEP: Duration = Duration::from_millis(250);

/// What is remembered from one event to the next.
#[derive(Default)]
pub(crate) struct Held {
    keys: Vec<(KeyCode, bevy::input::keyboard::Key)>,
    /// The scripts that have heard of each press, and so must hear of its release.
    presses: HashMap<Press, Vec<Entity>>,
    pointer: pointer::Pointer,
    sticks: [Vec2; 2],
}

#[derive(Default)]
pub(crate) struct Unread {
    window: MessageCursor<WindowEvent>,
    buttons: MessageCursor<GamepadButtonStateChangedEvent>,
    axes: MessageCursor<GamepadAxisChangedEvent>,
    connections: MessageCursor<GamepadConnectionEvent>,
    requests: MessageCursor<ActionRequest>,
}

fn read<M: Message + Clone>(cursor: &mut MessageCursor<M>, world: &World) -> Vec<M> {
    world.get_resource().map(|messages| cursor.read(messages).cloned().collect()).unwrap_or_default()
}

struct Router<'a> {
    world: &'a mut World,
    interfaces: &'a mut Interfaces,
    held: &'a mut Held,
    taken: &'a mut Taken,
    eyes: Vec<Eye>,
}

pub(crate) fn feed(world: &mut World, mut held: Local<Held>, mut unread: Local<Unread>) {
    let mut taken = std::mem::take(&mut *world.resource_mut::<Taken>());
    taken.next_frame();
    Interfaces::scope(world, |world, interfaces| {
        let eyes = place::eyes(world);
        let mut router = Router { world, interfaces, held: &mut held, taken: &mut taken, eyes };
        for event in read(&mut unread.window, router.world) {
            router.window_event(event);
        }
        router.follow_scene();
        let (buttons, axes) = (read(&mut unread.buttons, router.world), read(&mut unread.axes, router.world));
        router.pads(&buttons, &axes);
        if read(&mut unread.connections, router.world).iter().any(GamepadConnectionEvent::disconnected) {
            router.release_pads();
        }
        let requests: Vec<_> = (router.world.get_resource().into_iter())
            .flat_map(|messages| unread.requests.read(messages).map(|it| it.0.clone()).collect::<Vec<_>>())
            .collect();
        requests.iter().for_each(|request| router.reader(request));
        router.taken.is_typing = router.typist().is_some();
    });
    *world.resource_mut() = taken;
}

impl Router<'_> {
    fn window_event(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::CursorMoved(it) => self.move_pointer(Some((it.window, it.position))),
            WindowEvent::CursorLeft(_) => self.leave_window(),
            WindowEvent::MouseButtonInput(it) => self.button(&it),
            WindowEvent::MouseWheel(it) => self.wheel(&it),
            WindowEvent::TouchInput(it) => self.touch(&it),
            WindowEvent::KeyboardInput(it) => self.keyboard(&it),
            WindowEvent::Ime(it) => self.input_method(it),
            WindowEvent::WindowFocused(it) if !it.focused => self.cancel(),
            _ => {}
        }
    }

    fn accepts_input(&self, script: Entity) -> bool {
        self.interfaces.running.get(&script).is_some_and(|it| it.place.is_shown())
            && self.world.get::<NoInput>(script).is_none()
    }

    /// Says whether the script took it.
    fn send(&mut self, script: Entity, input: &Input) -> bool {
        let Some(running) = self.interfaces.running.get_mut(&script) else { return false };
        let time = self.world.resource::<Time<Real>>().elapsed();
        if time > running.shown.time + SLEEP {
            self.interfaces.clipboard.lend(self.world, || running.frame(time));
        }
        // These are frequent, and can neither copy nor paste.
        if matches!(input, Input::PointerMoved { .. } | Input::Wheel { .. }) {
            return running.ui.handle(input);
        }
        self.interfaces.clipboard.lend(self.world, || running.ui.handle(input))
    }

    fn send_to_all(&mut self, input: &Input) {
        for script in self.interfaces.running.keys().copied().collect::<Vec<_>>() {
            self.send(script, input);
        }
    }

    /// Offers a press to each script in turn, and gives the one that took it.
    fn offer(
        &mut self,
        press: Press,
        scripts: impl IntoIterator<Item = Entity>,
        mut send: impl FnMut(&mut Self, Entity) -> bool,
    ) -> Option<Entity> {
        let mut heard = self.held.presses.remove(&press).unwrap_or_default();
        let taker = scripts.into_iter().find(|&script| {
            if !heard.contains(&script) {
                heard.push(script);
            }
            send(self, script)
        });
        self.held.presses.insert(press, heard);
        self.taken.press(press, taker.is_some());
        taker
    }

    fn release(&mut self, press: Press, input: &Input) {
        for script in self.held.presses.remove(&press).unwrap_or_default() {
            self.send(script, input);
        }
        self.taken.release(press);
    }

    fn cancel(&mut self) {
        self.send_to_all(&Input::Cancel);
        *self.held = Held { pointer: std::mem::take(&mut self.held.pointer), ..default() };
        self.taken.release_all();
    }

    fn modifiers(&self) -> Modifiers {
        keyboard::modifiers(&self.held.keys)
    }

    fn reader(&mut self, request: &accesskit::ActionRequest) {
        if let Some((script, request)) = access::translate_request(self.world, request)
            && self.accepts_input(script)
            && self.send(script, &Input::Action(request.clone()))
            && request.action == Action::Focus
        {
            self.give_focus(Some(script), bevy::input_focus::FocusCause::Navigated);
        }
    }
}
