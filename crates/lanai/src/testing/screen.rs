//! Finds nodes by id or text, and sends them real input on a virtual clock.

use std::time::Duration;

use lanai_sandbox::Result;
use lanai_scene::{NodeId, Rect};

use super::failure;
use crate::stage::Stage;
use crate::{Button, Input, Key, Modifiers, Ui};

/// The virtual display's frame time.
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// A long wait takes longer frames rather than more than this many.
const MAX_FRAMES: u32 = 600;
/// How many of the texts on screen an error about a missing target lists.
const LISTED_TEXTS: usize = 12;

/// An interface under test. A target is an id, or else a whole text. Each method lets the interface
/// settle before it returns, and fails with the script's first error.
#[derive(Debug)]
pub struct Screen {
    ui: Ui,
}

/// A node that [`Screen::find`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// Where it is in the viewport.
    pub bounds: Rect,
    /// The texts in it, joined by spaces.
    pub text: String,
    /// Whether it has focus or, for a text, whether the control that it labels has.
    pub focused: bool,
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

fn texts_in(stage: &Stage, node: NodeId) -> impl Iterator<Item = &str> {
    let nodes = std::iter::once(node).chain(stage.scene.descendants(Some(node)));
    nodes.filter_map(|node| stage.text_at(node)).filter(|text| !text.is_empty())
}

/// Of equal texts, one in the topmost overlay is what the user would mean.
fn find_text(stage: &Stage, text: &str) -> Option<NodeId> {
    let first_in = |root| stage.scene.descendants(Some(root)).find(|&node| stage.text_at(node) == Some(text));
    stage.scene.overlays().last().and_then(|&overlay| first_in(overlay)).or_else(|| first_in(stage.root))
}

/// The middle of as much of a node as scrolls and the viewport show.
fn visible_middle(stage: &Stage, node: NodeId) -> Option<[f32; 2]> {
    let scrolls = stage.containers(node).skip(1).filter(|&node| stage.scene.scroll_state(node).is_some());
    let viewport = Rect::new(0.0, 0.0, stage.size[0], stage.size[1]);
    let seen = scrolls
        .filter_map(|scroll| stage.scene.bounds(scroll))
        .chain([viewport])
        .fold(stage.scene.bounds(node)?, Rect::intersection);
    (!seen.is_empty()).then_some([seen.x + seen.w / 2.0, seen.y + seen.h / 2.0])
}

impl Screen {
    /// Takes over an interface, and makes its first frame.
    pub fn new(mut ui: Ui) -> Result<Self> {
        ui.first_frame()?;
        Ok(Self { ui })
    }

    pub(super) fn unsettled(ui: Ui) -> Self {
        Self { ui }
    }

    /// The interface, for what the screen has no method for.
    pub fn ui(&mut self) -> &mut Ui {
        &mut self.ui
    }

    /// Makes a frame at the present time.
    pub fn settle(&mut self) -> Result<()> {
        self.ui.first_frame().map(drop)
    }

    /// Every text that is not empty, and what inputs show, in tree order.
    pub fn texts(&mut self) -> Result<Vec<String>> {
        self.settle()?;
        let stage = self.ui.driver.stage();
        Ok(texts_in(&stage, stage.root).map(str::to_owned).collect())
    }

    fn locate(&mut self, target: &str) -> Result<Option<NodeId>> {
        self.settle()?;
        let stage = self.ui.driver.stage();
        Ok(stage.find_id(target)?.or_else(|| find_text(&stage, target)))
    }

    /// The target, if it is mounted.
    pub fn find(&mut self, target: &str) -> Result<Option<Found>> {
        let Some(node) = self.locate(target)? else { return Ok(None) };
        let stage = self.ui.driver.stage();
        let is_stop = |&node: &NodeId| stage.instance(node).is_some_and(|it| it.is_tab_stop());
        let labelled = stage.text_at(node).and_then(|_| stage.lineage(node).find(is_stop));
        Ok(Some(Found {
            bounds: stage.scene.bounds(node).unwrap_or_default(),
            text: texts_in(&stage, node).collect::<Vec<_>>().join(" "),
            focused: self
                .ui
                .driver
                .focused()
                .is_some_and(|focus| focus.node == node || Some(focus.node) == labelled),
        }))
    }

    /// A point on the target. One that is out of sight is scrolled to first.
    fn aim(&mut self, target: impl Into<Target>) -> Result<[f32; 2]> {
        match target.into() {
            Target::Name(name) => self.aim_at_name(&name),
            Target::Point(point) => Ok(point),
        }
    }

    fn aim_at_name(&mut self, target: &str) -> Result<[f32; 2]> {
        let Some(node) = self.locate(target)? else {
            let texts = self.texts()?;
            let more = if texts.len() > LISTED_TEXTS { " and more" } else { "" };
            let texts = &texts[..texts.len().min(LISTED_TEXTS)];
            return Err(failure(format!(
                "no node has the id or text {target:?}; the screen shows {texts:?}{more}"
            )));
        };
        if let Some(point) = visible_middle(&self.ui.driver.stage(), node) {
            return Ok(point);
        }
        self.ui.enter(|ui| ui.driver.reveal(node));
        let node = self.locate(target)?;
        let point = node.and_then(|node| visible_middle(&self.ui.driver.stage(), node));
        point.ok_or_else(|| {
            failure(format!(
                "the pointer cannot reach {target:?}: it has no size, or is outside the viewport"
            ))
        })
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
        self.ui.driver.state().last_click = None;
        let click =
            [Input::PointerDown(Button::Primary, Modifiers::default()), Input::PointerUp(Button::Primary)];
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

    /// Presses on one target, moves to another, and lets go.
    pub fn drag(&mut self, from: impl Into<Target>, to: impl Into<Target>) -> Result<()> {
        let start = self.aim(from)?;
        self.hover(start)?;
        self.ui.driver.state().last_click = None;
        self.send([Input::PointerDown(Button::Primary, Modifiers::default())])?;
        let [x, y] = self.aim(to)?;
        let halfway = Input::PointerMoved { x: x.midpoint(start[0]), y: y.midpoint(start[1]) };
        self.send([halfway, Input::PointerMoved { x, y }, Input::PointerUp(Button::Primary)])
    }

    /// Types each character of `text`.
    pub fn type_text(&mut self, text: &str) -> Result<()> {
        let keys = text.chars().map(|character| match character {
            '\n' => "Enter".to_owned(),
            '\t' => "Tab".to_owned(),
            other => other.to_string(),
        });
        self.send(keys.flat_map(|name| keystroke(Key::new(&name, Modifiers::default()))))
    }

    /// Presses a key such as `"Enter"`, `"a"` or `"Shift+Tab"`.
    pub fn press(&mut self, key: &str) -> Result<()> {
        let help = || {
            failure(format!("{key:?} is not a key: write one such as \"Enter\", \"a\" or \"Ctrl+Shift+Z\""))
        };
        self.send(keystroke(Key::parse(key).ok_or_else(help)?))
    }

    /// Turns the wheel over the target, by `dy` pixels towards the end.
    pub fn scroll(&mut self, target: impl Into<Target>, dy: f32) -> Result<()> {
        self.hover(target)?;
        self.send([Input::Wheel { dx: 0.0, dy }])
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

fn keystroke(key: Key) -> impl Iterator<Item = Input> {
    let text = key.typed().map(|text| Input::Text(text.to_owned()));
    std::iter::once(Input::Key(key)).chain(text)
}
