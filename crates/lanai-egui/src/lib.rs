//! A Lanai script as a widget of an egui app. It uses only `lanai`'s public API, so it also shows how to
//! embed a script in any other engine.
//!
//! ```
//! let context = egui::Context::default();
//! let source = r#"return ui.button { "Hello" }"#;
//! let mut script = lanai_egui::Script::new(&context, |builder| builder.load("hello.luau", source))?;
//!
//! let mut output = context.run_ui(Default::default(), |ui| {
//!     ui.add_sized([200.0, 40.0], &mut script);
//! });
//! # output.textures_delta.clear();
//! # Ok::<(), lanai::Error>(())
//! ```
#![forbid(unsafe_code)]

mod access;
mod canvas;
mod input;
mod keys;

use std::time::{Duration, SystemTime};

use egui::{Context, Response, Sense, Widget};
use lanai::{Builder, Theme};

use access::Graft;
use canvas::Canvas;
use input::{Clipboard, Feeder};

/// A running script. Keep it between frames, and add `&mut script` to an [`egui::Ui`], whose available
/// space it fills.
pub struct Script {
    interface: lanai::Ui,
    feeder: Feeder,
    canvas: Canvas,
    graft: Graft,
    /// egui's time when the script was first shown.
    start: Option<f64>,
    is_dark: bool,
}

fn theme(is_dark: bool) -> Theme {
    if is_dark { Theme::DARK } else { Theme::LIGHT }
}

impl Script {
    /// `load` gets a builder that is tied to egui, adds what the script is granted, and loads it. A script
    /// that fails shows why in its own space.
    pub fn new(
        context: &Context,
        load: impl FnOnce(Builder) -> lanai::Result<lanai::Ui>,
    ) -> lanai::Result<Self> {
        let (clipboard, woken, is_dark) =
            (Clipboard::new(context), context.clone(), context.theme() == egui::Theme::Dark);
        let builder = lanai::Ui::builder()
            .show_errors(true)
            .tab_leaves(true)
            .theme(theme(is_dark))
            .epoch(SystemTime::now());
        let interface = load(builder.clipboard(clipboard.clone()).waker(move || woken.request_repaint()))?;
        let (canvas, graft, start) = Default::default();
        Ok(Self { interface, feeder: Feeder::new(clipboard), canvas, graft, start, is_dark })
    }

    /// The interface, as to take its errors or reload it.
    pub fn interface(&mut self) -> &mut lanai::Ui {
        &mut self.interface
    }

    fn describe_surroundings(&mut self, ui: &egui::Ui, rect: egui::Rect) {
        // A minimised window or a closed panel has no size, at which lists would unmount their rows.
        if rect.is_positive() {
            self.interface.resize(rect.width(), rect.height());
        }
        self.interface.set_scale(ui.ctx().pixels_per_point());
        self.interface.set_reduced_motion(ui.style().animation_time == 0.0);
        // Only the screen's own insets count, however far the widget has been scrolled past them.
        let (screen, safe) = (ui.ctx().viewport_rect(), ui.ctx().content_rect());
        let seen =
            (ui.ctx().layer_transform_to_global(ui.layer_id()).unwrap_or_default() * rect).intersect(screen);
        self.interface.set_safe_area([
            safe.top() - seen.top(),
            seen.right() - safe.right(),
            seen.bottom() - safe.bottom(),
            safe.left() - seen.left(),
        ]);
        if std::mem::replace(&mut self.is_dark, ui.visuals().dark_mode) != self.is_dark {
            self.interface.set_theme(theme(self.is_dark));
        }
    }

    /// Makes a frame at egui's time, and notes what it has changed.
    fn frame(&mut self, ui: &egui::Ui) -> lanai::Frame<'_> {
        let time = ui.input(|input| input.time);
        let now = Duration::try_from_secs_f64(time - *self.start.get_or_insert(time)).unwrap_or_default();
        let frame = self.interface.frame(now);
        self.canvas.follow(&frame);
        self.graft.is_stale |= frame.has_changed;
        frame.next.inspect(|next| ui.ctx().request_repaint_after(next.saturating_sub(now)));
        frame
    }
}

impl Widget for &mut Script {
    fn ui(self, ui: &mut egui::Ui) -> Response {
        let (id, rect) =
            ui.allocate_space(ui.available_size_before_wrap().min(ui.ctx().content_rect().size()));
        self.describe_surroundings(ui, rect);
        let inputs = self.feeder.gather(ui, id, rect);
        if !inputs.is_empty() {
            // A handler's timers count from the last frame, which may be long ago.
            self.frame(ui);
        }
        self.feeder.feed(&mut self.interface, ui, id, &inputs);
        let response = ui.interact(rect, id, Sense::click_and_drag());
        self.feeder.follow_focus(&mut self.interface, ui, id);

        input::show_pointer_and_caret(&self.frame(ui), ui, &response);
        self.canvas.show(&mut self.interface, ui, rect);
        self.graft.attach(&mut self.interface, ui.ctx(), &response);
        response
    }
}

impl std::fmt::Debug for Script {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Script").field("interface", &self.interface).finish_non_exhaustive()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/embedding.md")]
#[doc = include_str!("../../../docs/replay.md")]
#[doc = include_str!("../../../docs/inspector.md")]
#[doc = include_str!("../../../docs/sandbox.md")]
struct Manual;
