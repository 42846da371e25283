//! A gamepad works the interface as keys would, and repeats a direction that is held.

use std::time::Duration;

use super::steps::Step;
use super::{Driver, Key, Modifiers};

const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(100);
/// How far a stick goes to choose a direction, and how far back to give it up. The gap keeps it from flickering.
const PUSHED: f32 = 0.5;
const RELEASED: f32 = 0.3;
/// In pixels a second, with the stick at its edge.
const SCROLL_SPEED: f64 = 1200.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Pad {
    /// The arrow key that is held, and when it next repeats.
    repeat: Option<(&'static str, Duration)>,
    /// The arrow key that the left stick stands for.
    stick: Option<&'static str>,
    /// Where the right stick is held, and the time up to which it has scrolled.
    scrolling: Option<([f32; 2], Duration)>,
}

pub(super) fn is_pushed([x, y]: [f32; 2]) -> bool {
    x.hypot(y) > RELEASED
}

fn key_of_button(code: &str) -> Option<&'static str> {
    Some(match code {
        "PadSouth" => "Enter",
        "PadEast" => "Escape",
        "PadNorth" => "ContextMenu",
        "PadUp" => "ArrowUp",
        "PadRight" => "ArrowRight",
        "PadDown" => "ArrowDown",
        "PadLeft" => "ArrowLeft",
        _ => return None,
    })
}

impl Driver {
    fn press_by_pad(&self, name: &'static str) {
        if name.starts_with("Arrow") {
            self.state().pad.repeat = Some((name, self.sandbox.now().saturating_add(REPEAT_DELAY)));
        }
        self.then(Step::Pad(Key::new(name, Modifiers::default())));
    }

    fn release_by_pad(&self, name: Option<&str>) {
        self.state().pad.repeat.take_if(|(held, _)| Some(*held) == name);
    }

    pub(super) fn pad_button_down(&self, code: &str) {
        key_of_button(code).inspect(|name| self.press_by_pad(name));
    }

    pub(super) fn pad_button_up(&self, code: &str) {
        self.release_by_pad(key_of_button(code));
    }

    /// Only the key that it stands for can be taken, so this gives false.
    pub(super) fn move_by_stick(&self, [x, y]: [f32; 2]) -> bool {
        let ways = [("ArrowUp", -y), ("ArrowRight", x), ("ArrowDown", y), ("ArrowLeft", -x)];
        let before = self.state().pad.stick;
        let kept = ways.into_iter().find(|&(name, reach)| Some(name) == before && reach > RELEASED);
        let furthest =
            ways.into_iter().filter(|&(_, reach)| reach > PUSHED).max_by(|a, b| a.1.total_cmp(&b.1));
        let now = kept.or(furthest).map(|(name, _)| name);
        if now != before {
            self.state().pad.stick = now;
            self.release_by_pad(before);
            now.inspect(|name| self.press_by_pad(name));
        }
        false
    }

    pub(super) fn scroll_by_stick(&self, point: [f32; 2]) -> mlua::Result<bool> {
        let scrolls = is_pushed(point) && self.scroll_origin(self.focused())?.is_some();
        self.state().pad.scrolling =
            scrolls.then(|| (point.map(|it| it.clamp(-1.0, 1.0)), self.sandbox.now()));
        Ok(scrolls)
    }

    pub(super) fn pad_due(&self) -> Option<Duration> {
        let Pad { repeat, scrolling, .. } = self.state().pad;
        repeat.map(|(_, due)| due).into_iter().chain(scrolling.map(|(_, time)| time)).min()
    }

    /// Repeats the direction that is held, at most once a frame, and scrolls by the right stick.
    pub(crate) fn continue_pad(&self) -> mlua::Result<()> {
        let (now, Pad { repeat, scrolling, .. }) = (self.sandbox.now(), self.state().pad);
        if let Some((name, due)) = repeat.filter(|&(_, due)| due <= now) {
            let next = due.saturating_add(REPEAT_INTERVAL);
            self.state().pad.repeat =
                Some((name, if next > now { next } else { now.saturating_add(REPEAT_INTERVAL) }));
            self.then(Step::Pad(Key::new(name, Modifiers::default()).repeated(true)));
        }
        let Some((point, time)) = scrolling else { return Ok(()) };
        self.state().pad.scrolling = Some((point, now));
        let distance = point.map(|it| f64::from(it) * SCROLL_SPEED * now.saturating_sub(time).as_secs_f64());
        self.scroll_origin(self.focused())?
            .map_or(Ok(()), |origin| self.scroll_from(origin, |_| distance).map(drop))
    }
}
