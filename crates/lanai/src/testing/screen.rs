//! Sends an interface real input, on a virtual clock.

use std::time::Duration;

use lanai_sandbox::Result;

use crate::{Button, Input, Ui};

/// The virtual display's frame time.
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// A long wait takes longer frames rather than more than this many.
const MAX_FRAMES: u32 = 600;

/// An interface under test. A target is an id, or else a whole text. Each method lets the interface
/// settle before it returns, and fails with the script's first error.
#[derive(Debug)]
pub struct Screen {
    pub(super) ui: Ui,
    /// The codes of the keys that are down.
    pub(super) held: Vec<String>,
}

/// Where to send the pointer: a `&str` or a `[x, y]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// The node with this id, or else with this whole text.
    Name(String),
    /// A point of the viewport.
    Point([f32; 2]),
}

impl From<&str> for Target {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl From<[f32; 2]> for Target {
    fn from(point: [f32; 2]) -> Self {
        Self::Point(point)
    }
}

impl Screen {
    /// Takes over an interface, and makes its first frame.
    pub fn new(mut ui: Ui) -> Result<Self> {
        ui.first_frame()?;
        Ok(Self::unsettled(ui))
    }

    pub(super) fn unsettled(ui: Ui) -> Self {
        Self { ui, held: Vec::new() }
    }

    /// The interface, for what the screen has no method for.
    pub fn ui(&mut self) -> &mut Ui {
        &mut self.ui
    }

    /// Makes a frame at the present time.
    pub fn settle(&mut self) -> Result<()> {
        self.ui.first_frame().map(drop)
    }

    /// A point on the target. One that is out of sight is scrolled to first.
    fn aim(&mut self, target: impl Into<Target>) -> Result<[f32; 2]> {
        match target.into() {
            Target::Name(name) => self.aim_at_name(&name),
            Target::Point(point) => Ok(point),
        }
    }

    /// Sends any inputs, in order.
    pub fn send(&mut self, inputs: impl IntoIterator<Item = Input>) -> Result<()> {
        for input in inputs {
            if self.ui.stopped().is_some() {
                break;
            }
            self.ui.handle(&input);
        }
        self.settle()
    }

    /// Moves the pointer to the target.
    pub fn hover(&mut self, target: impl Into<Target>) -> Result<()> {
        let [x, y] = self.aim(target)?;
        self.send([Input::PointerMoved { x, y }])
    }

    fn click_times(&mut self, target: impl Into<Target>, times: usize) -> Result<()> {
        self.hover(target)?;
        // No virtual time passes between two calls, yet they are not a double click.
        self.ui.forget_click();
        let click =
            [Input::PointerDown(Button::Primary, self.modifiers()), Input::PointerUp(Button::Primary)];
        self.send(std::iter::repeat_n(click, times).flatten())
    }

    /// Clicks the target.
    pub fn click(&mut self, target: impl Into<Target>) -> Result<()> {
        self.click_times(target, 1)
    }

    /// Clicks the target twice, quickly.
    pub fn double_click(&mut self, target: impl Into<Target>) -> Result<()> {
        self.click_times(target, 2)
    }

    /// Clicks the target with the secondary button.
    pub fn right_click(&mut self, target: impl Into<Target>) -> Result<()> {
        self.hover(target)?;
        self.send([
            Input::PointerDown(Button::Secondary, self.modifiers()),
            Input::PointerUp(Button::Secondary),
        ])
    }

    /// Presses on the target, and holds.
    pub fn pointer_down(&mut self, target: impl Into<Target>) -> Result<()> {
        self.hover(target)?;
        self.ui.forget_click();
        self.send([Input::PointerDown(Button::Primary, self.modifiers())])
    }

    /// Lets go where the pointer is.
    pub fn pointer_up(&mut self) -> Result<()> {
        self.send([Input::PointerUp(Button::Primary)])
    }

    /// Presses on one target, moves to another, and lets go.
    pub fn drag(&mut self, from: impl Into<Target>, to: impl Into<Target>) -> Result<()> {
        let start = self.aim(from)?;
        self.pointer_down(start)?;
        let [x, y] = self.aim(to)?;
        let halfway = Input::PointerMoved { x: x.midpoint(start[0]), y: y.midpoint(start[1]) };
        self.send([halfway, Input::PointerMoved { x, y }, Input::PointerUp(Button::Primary)])
    }

    /// Turns the wheel over the target, by `dy` pixels towards the end.
    pub fn scroll(&mut self, target: impl Into<Target>, dy: f32) -> Result<()> {
        self.hover(target)?;
        self.send([Input::Wheel { dx: 0.0, dy }])
    }

    /// Changes the viewport.
    pub fn resize(&mut self, width: f32, height: f32) -> Result<()> {
        self.ui.resize(width, height);
        self.settle()
    }

    /// The text on the interface's clipboard.
    pub fn clipboard(&mut self) -> Option<String> {
        self.ui.driver.clipboard.borrow_mut().get()
    }

    /// Lets time pass, with frames for as long as the interface asks for them.
    pub fn advance(&mut self, time: Duration) -> Result<()> {
        self.settle()?;
        let (end, step) = (self.ui.now().saturating_add(time), FRAME.max(time / MAX_FRAMES));
        while self.ui.now() < end && self.ui.stopped().is_none() {
            let next = self.ui.next_frame().map_or(end, |next| next.max(self.ui.now().saturating_add(step)));
            self.ui.frame(next.min(end));
        }
        self.settle()
    }
}
