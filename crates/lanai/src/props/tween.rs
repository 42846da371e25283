//! Reads the options of a tween or a transition, and says how far along one is at any time.

use mlua::{ExternalResult, StackValue};

use super::easing::{self, Easing};
use super::{Resources, bad_field, fields, word};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tween {
    pub(crate) duration: f64,
    pub(crate) delay: f64,
    easing: Easing,
    iterations: f64,
    reverses: bool,
    alternates: bool,
}

/// Whether each reverses, and whether it alternates.
const DIRECTIONS: &[(&str, (bool, bool))] = &[
    ("normal", (false, false)),
    ("reverse", (true, false)),
    ("alternate", (false, true)),
    ("alternate-reverse", (true, true)),
];

impl Tween {
    /// The seconds that a transition takes, unless it says.
    pub(crate) const TRANSITION: f64 = 0.2;

    /// One that takes so many seconds, with the usual easing.
    pub(crate) fn lasting(duration: f64, resources: &Resources) -> mlua::Result<Self> {
        let easing = resources.easings.get(easing::EASE, &resources.budget).into_lua_err()?;
        Ok(Self { duration, delay: 0.0, easing, iterations: 1.0, reverses: false, alternates: false })
    }

    /// Takes the options that a table has. `other` gets those among `names` that are not a tween's own.
    pub(crate) fn with_options(
        mut self,
        options: &StackValue,
        (what, names): (&str, &[&'static str]),
        resources: &Resources,
        mut other: impl FnMut(&StackValue) -> mlua::Result<()>,
    ) -> mlua::Result<Self> {
        fields(options, what, names, |name, value| {
            let number = |expected, is_right: fn(f64) -> bool| {
                value
                    .as_number()
                    .filter(|&it| is_right(it))
                    .ok_or_else(|| bad_field(what, name, expected, value))
            };
            match name {
                "duration" => {
                    self.duration = number("a finite number from 0 up", |it| it.is_finite() && it >= 0.0)?
                }
                "delay" => self.delay = number("a finite number", f64::is_finite)?,
                "iterations" => self.iterations = number("a number above 0, or math.huge", |it| it > 0.0)?,
                "direction" => (self.reverses, self.alternates) = word(what, name, DIRECTIONS, value)?,
                "easing" => {
                    let curve = easing::read(what, value, &resources.budget)?;
                    self.easing = resources.easings.get(curve, &resources.budget).into_lua_err()?;
                }
                _ => other(value)?,
            }
            Ok(())
        })?;
        Ok(self)
    }

    /// How far along it is, from 0 to 1, and whether it has ended.
    pub(crate) fn progress(&self, elapsed: f64) -> (f64, bool) {
        let last = if self.iterations.is_finite() { (self.iterations.ceil() - 1.0).max(0.0) } else { 0.0 };
        match self.progress_on_its_way(elapsed) {
            Some(progress) => (progress, false),
            None if elapsed < self.delay => (self.ease(0, 0.0), false),
            None => (self.ease(last as i64, (self.iterations - last).min(1.0)), true),
        }
    }

    /// The same, if it has begun and not ended.
    #[inline(always)]
    pub(crate) fn progress_on_its_way(&self, elapsed: f64) -> Option<f64> {
        let turns = (elapsed - self.delay) / self.duration;
        let turn = turns as i64;
        // The margin lets ten steps of 0.1 s end a tween of one second.
        (turns >= 0.0 && turns + 1e-9 < self.iterations).then(|| self.ease(turn, turns - turn as f64))
    }

    #[inline(always)]
    fn ease(&self, turn: i64, within: f64) -> f64 {
        let is_backwards = self.reverses != (self.alternates && turn & 1 == 1);
        self.easing.at(if is_backwards { 1.0 - within } else { within })
    }
}
