//! The event loop: passes input in, makes frames when they are due, and otherwise sleeps.

use std::time::{Duration, Instant};

use lanai::accesskit::{Affine, TreeUpdate};
use lanai::{Input, Key, Modifiers, Ui};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::WindowId;

use crate::ime::InputMethod;
use crate::input::Translator;
use crate::screen::Screen;
use crate::watch::Watch;
use crate::{Error, FrameHook};

/// A save is several changes to files. They are looked at this long after the first.
const SAVE_TIME: Duration = Duration::from_millis(50);

/// What other threads tell the loop.
pub(crate) enum Message {
    Wake,
    FilesTouched,
    ReducedMotion(bool),
    #[cfg(feature = "gamepad")]
    Pad(Input),
    Reader(accesskit_winit::WindowEvent),
}

impl From<accesskit_winit::Event> for Message {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::Reader(event.window_event)
    }
}

pub(crate) struct App {
    pub(crate) outcome: Result<(), Error>,
    ui: Ui,
    watch: Option<Watch>,
    title: String,
    on_frame: FrameHook,
    proxy: EventLoopProxy<Message>,
    screen: Option<Screen>,
    translator: Translator,
    input_method: InputMethod,
    /// The zero of the interface's clock, by which the times below are told.
    start: Instant,
    last_frame: Duration,
    next_frame: Option<Duration>,
    look_at_files: Option<Duration>,
    reader_is_behind: bool,
}

impl App {
    pub(crate) fn new(
        ui: Ui,
        watch: Option<Watch>,
        title: String,
        on_frame: FrameHook,
        proxy: EventLoopProxy<Message>,
    ) -> Self {
        let (screen, translator, last_frame, next_frame, look_at_files, reader_is_behind) =
            Default::default();
        let (outcome, start) = (Ok(()), Instant::now());
        Self {
            outcome,
            ui,
            watch,
            title,
            on_frame,
            proxy,
            screen,
            translator,
            input_method: InputMethod::default(),
            start,
            last_frame,
            next_frame,
            look_at_files,
            reader_is_behind,
        }
    }

    /// Asks for a frame as soon as the display can show one.
    fn wake(&mut self) {
        self.next_frame = Some(Duration::ZERO);
    }

    fn interval(&self) -> Duration {
        self.screen.as_ref().map_or(Duration::ZERO, |screen| screen.interval)
    }

    /// The timers of a handler, or of a reloaded script, count from the last frame, which may be long ago.
    fn catch_up(&mut self) {
        if self.start.elapsed() > self.last_frame + 2 * self.interval() {
            self.frame();
        }
    }

    fn handle(&mut self, input: &Input) {
        self.catch_up();
        match &self.watch {
            Some(watch) if *input == Input::Key(Key::new("F5", Modifiers::default())) => {
                drop(self.ui.restart(watch.source()))
            }
            _ => drop(self.ui.handle(input)),
        }
        self.wake();
    }

    fn frame(&mut self) {
        let Some(screen) = &mut self.screen else { return };
        let (size, now) = (screen.logical_size(), self.start.elapsed());
        // A minimised window may have no size, at which lists would unmount their rows.
        if size.width > 0.0 && size.height > 0.0 {
            self.ui.resize(size.width, size.height);
        }
        self.ui.set_scale(screen.window.scale_factor() as f32);
        let frame = self.ui.frame(now);
        screen.follow(&frame);
        self.input_method.follow(&screen.window, &frame);
        self.reader_is_behind |= frame.has_changed;
        (self.last_frame, self.next_frame) = (now, frame.next);
        (self.on_frame)(&mut self.ui);
        self.ui.take_errors().iter().for_each(|error| eprintln!("{error:#}"));
    }

    /// Does all that is due, and says when more will be.
    fn turn(&mut self) -> Result<Option<Duration>, Error> {
        let now = self.start.elapsed();
        if let Some(watch) = &mut self.watch {
            // A file may have been saved between being read and being watched.
            let is_due = watch.follow_new_paths() | self.look_at_files.take_if(|due| *due <= now).is_some();
            if is_due && watch.take_change() {
                let source = watch.source().to_vec();
                self.catch_up();
                // A failure is shown in the window, and reported after the frame.
                self.ui.reload(source).ok();
                self.wake();
            }
        }
        if self.frame_due().is_some_and(|due| due <= now) {
            self.frame();
        }
        let Some(screen) = &mut self.screen else { return Ok(None) };
        if std::mem::take(&mut self.reader_is_behind) {
            let scale = screen.window.scale_factor();
            screen.reader.update_if_active(|| for_window(self.ui.accessibility(), &self.title, scale));
        }
        if !screen.show(&mut self.ui)? {
            self.wake();
        }
        Ok(self.frame_due().into_iter().chain(self.look_at_files).min())
    }

    fn frame_due(&self) -> Option<Duration> {
        self.next_frame.map(|next| next.max(self.last_frame + self.interval()))
    }

    fn fail(&mut self, events: &ActiveEventLoop, error: Error) {
        self.outcome = Err(error);
        events.exit();
    }
}

/// Gives the root the window's title, and the device pixels that AccessKit wants.
fn for_window(mut update: TreeUpdate, title: &str, scale: f64) -> TreeUpdate {
    let root = update.tree.as_ref().map(|tree| tree.root);
    for (_, node) in update.nodes.iter_mut().filter(|(id, _)| Some(*id) == root) {
        node.set_label(title);
        node.set_transform(Affine::scale(scale));
    }
    update
}

impl ApplicationHandler<Message> for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match Screen::open(events, &self.title, self.ui.size(), self.proxy.clone()) {
            Ok(screen) => self.screen = Some(screen),
            Err(error) => self.fail(events, error),
        }
        self.frame();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        screen.reader.process_event(&screen.window, &event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            // While a window is being resized, Windows sends this but never lets the loop wait.
            WindowEvent::RedrawRequested => {
                screen.expose();
                self.about_to_wait(events);
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                screen.window.request_redraw();
                self.reader_is_behind = true;
                self.frame();
            }
            _ => {
                let inputs = self.translator.translate(&event, screen.window.scale_factor());
                self.input_method
                    .translate(&event)
                    .iter()
                    .chain(&inputs)
                    .for_each(|input| self.handle(input));
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        match message {
            Message::Wake => self.wake(),
            Message::ReducedMotion(is_reduced) => self.ui.set_reduced_motion(is_reduced),
            // Every program hears a pad, whichever has focus.
            #[cfg(feature = "gamepad")]
            Message::Pad(input) => {
                if self.screen.as_ref().is_some_and(|screen| screen.window.has_focus()) {
                    self.handle(&input);
                }
            }
            Message::FilesTouched => {
                self.look_at_files = self.look_at_files.or(Some(self.start.elapsed() + SAVE_TIME))
            }
            Message::Reader(accesskit_winit::WindowEvent::ActionRequested(request)) => {
                self.handle(&Input::Action(request))
            }
            Message::Reader(_) => self.reader_is_behind = true,
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match self.turn() {
            Ok(due) => events.set_control_flow(
                due.map_or(ControlFlow::Wait, |due| ControlFlow::WaitUntil(self.start + due)),
            ),
            Err(error) => self.fail(events, error),
        }
    }
}
