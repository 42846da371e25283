//! Turns a host's input into what a test's screen can do: a click from a press and a release, a word from its keys.

use std::time::Duration;

use accesskit::Action;

use super::aim::{self, Purpose};
use super::draft::{Draft, PAUSE};
use crate::host::Ui;
use crate::input::{Button, Input, Key, Modifiers, TouchPhase, is_modifier};
use crate::replay::luau;
use crate::replay::tape::Tape;

/// As the pointer's own: how far and how long apart a press and its release, or two clicks, may be.
const SLOP: f32 = 4.0;
const CLICK_TIME: Duration = Duration::from_millis(500);
/// After a longer pause, typing goes on in a new line.
const TYPING_TIME: Duration = Duration::from_secs(1);

/// What the last of the user's lines does, if the next input may add to it.
enum Open {
    Press { point: [f32; 2], target: String, has_payload: bool, is_second: bool, has_moved: bool },
    Click([f32; 2]),
    Typing(String),
    Wheel(String, f32),
}

#[derive(Default)]
pub(super) struct User {
    pointer: [f32; 2],
    /// When the pointer last moved, unless a line has put it there since.
    moved: Option<Duration>,
    /// The target that a line last put the pointer on, if anything there acts on it.
    hovered: Option<String>,
    /// With its line's place, and the time of its last input.
    open: Option<(Open, usize, Duration)>,
    /// The codes that a line has put down, which also makes their keys and their text.
    held: Vec<String>,
    /// The modifiers that lines have put down for a press.
    modifiers: Vec<&'static str>,
    /// Whether the last line has already made the key and the text that may follow.
    is_key_written: bool,
    is_text_written: bool,
}

/// What a line is written from.
pub(super) struct Moment<'a> {
    pub(super) ui: &'a Ui,
    pub(super) tape: &'a Tape,
    pub(super) draft: &'a mut Draft,
}

fn is_near(a: [f32; 2], b: [f32; 2]) -> bool {
    (a[0] - b[0]).hypot(a[1] - b[1]) < SLOP
}

fn quoted(text: &str) -> String {
    luau::string(text.as_bytes())
}

impl Moment<'_> {
    fn point(&self, point: [f32; 2]) -> String {
        let round = |it: f32| if self.draft.detail.has_all_points { it } else { it.round() };
        let [x, y] = point.map(|it| if it.is_finite() { round(it) } else { -1.0 });
        format!("{{ x = {x}, y = {y} }}")
    }

    fn name(&self, point: [f32; 2], purpose: Purpose) -> Option<String> {
        let name = (!self.draft.detail.has_all_points).then(|| aim::name_at(self.ui, point, purpose));
        name.flatten().map(|name| quoted(&name))
    }

    fn target(&self, point: [f32; 2], purpose: Purpose) -> String {
        self.name(point, purpose).unwrap_or_else(|| self.point(point))
    }

    fn write(&mut self, method: &str, arguments: &str) -> usize {
        self.draft.catch_up(self.tape);
        self.draft.push(format!("screen:{method}({arguments})"))
    }

    /// Replaces a line. What the host has done since stays before it, and no time passes.
    fn rewrite(&mut self, place: usize, method: &str, arguments: &str) -> usize {
        self.draft.strike(place);
        self.draft.push(format!("screen:{method}({arguments})"))
    }
}

impl User {
    /// Call it before the interface has the input. `pasted` is what the clipboard gave it.
    pub(super) fn input(&mut self, input: &Input, pasted: Option<&str>, at: &mut Moment) {
        let (is_key_written, is_text_written) =
            (std::mem::take(&mut self.is_key_written), std::mem::take(&mut self.is_text_written));
        match *input {
            Input::PointerMoved { x, y } => self.move_to([x, y], at),
            Input::PointerDown(Button::Primary, held) => self.press(held, at),
            Input::PointerUp(Button::Primary) => self.release(at),
            Input::PointerDown(Button::Secondary, _) => {
                self.moved = None;
                self.write_alone("right_click", &at.target(self.pointer, Purpose::Press), at);
            }
            Input::Touch { phase, x, y, .. } => {
                self.move_to([x, y], at);
                match phase {
                    TouchPhase::Start => self.press(Modifiers::default(), at),
                    TouchPhase::End => self.release(at),
                    _ => {}
                }
            }
            Input::Wheel { dy, .. } if dy.is_normal() => self.scroll(dy, at),
            Input::KeyDown { ref code, .. } => {
                let is_wanted =
                    code.starts_with("Pad") || self.held.contains(code) || aim::hears_physical_keys(at.ui);
                if is_wanted {
                    self.held.extend((!self.held.contains(code)).then(|| code.clone()));
                    self.write_alone("key_down", &quoted(code), at);
                    (self.is_key_written, self.is_text_written) = (true, true);
                }
            }
            Input::KeyUp { ref code } if self.held.contains(code) => {
                self.held.retain(|held| held != code);
                self.write_alone("key_up", &quoted(code), at);
            }
            Input::Key(_) if pasted.is_some() => self.type_text(pasted.unwrap_or_default(), at),
            Input::Key(_) if is_key_written => self.is_text_written = is_text_written,
            Input::Key(ref key) => self.key(key, at),
            Input::Text(ref text) if !is_text_written && !text.chars().all(char::is_control) => {
                self.type_text(text, at);
            }
            Input::Action(ref request) if request.action == Action::Click => {
                if let Some(point) = aim::middle_of(at.ui, request.target_node) {
                    self.write_alone("click", &at.target(point, Purpose::Press), at);
                }
            }
            _ => {}
        }
    }

    /// Call it before a frame. A pointer that has come to rest is worth a line, as it may bring up a tooltip.
    pub(super) fn frame(&mut self, now: Duration, at: &mut Moment) {
        if self.moved.is_some_and(|moved| now.saturating_sub(moved) >= PAUSE) {
            self.finish_move(at);
        }
    }

    /// Puts the pointer where it is, unless it is on the same thing as before.
    pub(super) fn finish_move(&mut self, at: &mut Moment) {
        let is_pressed = matches!(self.open, Some((Open::Press { .. }, ..)));
        if self.moved.take().is_some() && !is_pressed {
            let target = at.target(self.pointer, Purpose::Press);
            let hovered = aim::has_receiver(at.ui, self.pointer).then(|| target.clone());
            if std::mem::replace(&mut self.hovered, hovered.clone()) != hovered {
                self.write_alone("hover", &target, at);
            }
        }
    }

    /// Writes a line that nothing is added to. A press stays open until its release.
    fn write_alone(&mut self, method: &str, arguments: &str, at: &mut Moment) {
        at.write(method, arguments);
        self.open.take_if(|(open, ..)| !matches!(open, Open::Press { .. }));
    }

    fn move_to(&mut self, point: [f32; 2], at: &mut Moment) {
        if std::mem::replace(&mut self.pointer, point) == point {
            return;
        }
        self.moved = Some(at.draft.now);
        if let Some((Open::Press { point: start, has_moved, .. }, ..)) = &mut self.open {
            *has_moved |= !is_near(*start, point);
        }
        if at.draft.detail.has_all_points {
            self.moved = None;
            at.write("hover", &at.point(point));
        }
    }

    fn press(&mut self, held: Modifiers, at: &mut Moment) {
        let (point, now, Modifiers { ctrl, alt, shift, meta }) = (self.pointer, at.draft.now, held);
        let target = at.target(point, Purpose::Press);
        let first_click = match self.open.take() {
            Some((Open::Click(last), line, time))
                if is_near(last, point) && now.saturating_sub(time) <= CLICK_TIME =>
            {
                Some(line)
            }
            _ => None,
        };
        for (is_held, code) in
            [(ctrl, "ControlLeft"), (alt, "AltLeft"), (shift, "ShiftLeft"), (meta, "MetaLeft")]
        {
            let is_down =
                self.held.iter().any(|it| it.starts_with(&code[..3])) || self.modifiers.contains(&code);
            if is_held && !is_down {
                self.modifiers.push(code);
                at.write("key_down", &quoted(code));
            }
        }
        let line = first_click.unwrap_or_else(|| at.write("pointer_down", &target));
        (self.moved, self.hovered) = (None, Some(target.clone()));
        let (has_payload, is_second) = (aim::has_payload(at.ui, point), first_click.is_some());
        self.open =
            Some((Open::Press { point, target, has_payload, is_second, has_moved: false }, line, now));
    }

    fn release(&mut self, at: &mut Moment) {
        let Some((Open::Press { point, target, has_payload, is_second, has_moved }, line, time)) =
            self.open.take()
        else {
            return;
        };
        let end = at.name(self.pointer, Purpose::Press).filter(|_| has_payload);
        match end {
            _ if is_second => drop(at.rewrite(line, "double_click", &target)),
            _ if !has_moved && at.draft.now.saturating_sub(time) <= CLICK_TIME => {
                self.open = Some((Open::Click(point), at.rewrite(line, "click", &target), time));
            }
            Some(end) if has_moved => drop(at.rewrite(line, "drag", &format!("{target}, {end}"))),
            _ if has_moved && !at.draft.detail.has_all_points => {
                at.rewrite(line, "drag", &format!("{}, {}", at.point(point), at.point(self.pointer)));
            }
            _ => drop(at.write("pointer_up", "")),
        }
        self.moved = None;
        for code in std::mem::take(&mut self.modifiers) {
            self.write_alone("key_up", &quoted(code), at);
        }
    }

    /// The open line and its place, if the next input is soon enough to be added to it.
    fn recent(&mut self, time: Duration, at: &Moment) -> Option<(Open, usize)> {
        let (open, line, last) = self.open.take_if(|(open, ..)| !matches!(open, Open::Press { .. }))?;
        (at.draft.now == last || at.draft.now.saturating_sub(last) < time && !at.draft.detail.has_all_changes)
            .then_some((open, line))
    }

    fn scroll(&mut self, dy: f32, at: &mut Moment) {
        let (target, line, dy) = match self.recent(PAUSE, at) {
            Some((Open::Wheel(target, before), line)) if self.moved.is_none() && before * dy > 0.0 => {
                let dy = (before + dy).clamp(f32::MIN, f32::MAX);
                (target.clone(), at.rewrite(line, "scroll", &format!("{target}, {dy}")), dy)
            }
            _ => {
                let target = at.target(self.pointer, Purpose::Wheel);
                (target.clone(), at.write("scroll", &format!("{target}, {dy}")), dy)
            }
        };
        self.moved = None;
        self.open.get_or_insert((Open::Wheel(target, dy), line, at.draft.now));
    }

    fn key(&mut self, key: &Key, at: &mut Moment) {
        match key.typed() {
            // In an input, the text that follows says what was typed.
            Some(_) if at.ui.driver.caret().is_some() => {}
            Some(text) if !key.modifiers.shift => {
                self.type_text(text, at);
                self.is_text_written = true;
            }
            _ if is_modifier(&key.name) || key.name == "Dead" => {}
            _ => {
                self.write_alone("press", &quoted(&key.to_string()), at);
                self.is_text_written = key.typed().is_some();
            }
        }
    }

    fn type_text(&mut self, text: &str, at: &mut Moment) {
        let (typed, line) = match self.recent(TYPING_TIME, at) {
            Some((Open::Typing(before), line)) if before.len() < aim::MAX_NAME => {
                let typed = before + text;
                (typed.clone(), at.rewrite(line, "type", &quoted(&typed)))
            }
            _ => (text.to_owned(), at.write("type", &quoted(text))),
        };
        self.open.get_or_insert((Open::Typing(typed), line, at.draft.now));
    }
}
