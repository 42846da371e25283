//! How a value gets from where it is to where it is going, as a function of time alone. So any frame
//! rate gives the same values, and an animation that nothing shows costs nothing.

use mlua::{ExternalResult, StackKind, StackValue};

use super::easing::{self, Easing, Easings};
use super::value::{Animated, Channels};
use crate::props::{bad_field, fields, word};

/// A spring is at rest once it stays this near its target, in the value's own units.
const REST: f64 = 0.001;

pub(super) enum Motion {
    Tween(Tween),
    Spring(Spring),
}

pub(super) struct Tween {
    duration: f64,
    pub(super) delay: f64,
    easing: Easing,
    iterations: f64,
    reverses: bool,
    alternates: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Spring {
    stiffness: f64,
    damping: f64,
    mass: f64,
}

/// Whether each reverses, and whether it alternates.
const DIRECTIONS: &[(&str, (bool, bool))] = &[
    ("normal", (false, false)),
    ("reverse", (true, false)),
    ("alternate", (false, true)),
    ("alternate-reverse", (true, true)),
];

impl Tween {
    /// How far along it is, from 0 to 1, and whether it has ended.
    pub(super) fn progress(&self, elapsed: f64) -> (f64, bool) {
        let last = if self.iterations.is_finite() { (self.iterations.ceil() - 1.0).max(0.0) } else { 0.0 };
        match self.progress_on_its_way(elapsed) {
            Some(progress) => (progress, false),
            None if elapsed < self.delay => (self.ease(0, 0.0), false),
            None => (self.ease(last as i64, (self.iterations - last).min(1.0)), true),
        }
    }

    /// The same, if it has begun and not ended.
    #[inline(always)]
    pub(super) fn progress_on_its_way(&self, elapsed: f64) -> Option<f64> {
        let turns = (elapsed - self.delay) / self.duration;
        // The margin lets ten steps of 0.1 s end a tween of one second.
        (turns >= 0.0 && turns + 1e-9 < self.iterations)
            .then(|| self.ease(turns as i64, turns - turns as i64 as f64))
    }

    #[inline(always)]
    fn ease(&self, turn: i64, within: f64) -> f64 {
        let is_backwards = self.reverses != (self.alternates && turn & 1 == 1);
        self.easing.at(if is_backwards { 1.0 - within } else { within })
    }
}

impl Spring {
    /// The distance from the target and the velocity, `t` seconds after they were `x` and `v`.
    fn solve(&self, x: f64, v: f64, t: f64) -> (f64, f64) {
        let decay = self.damping / (2.0 * self.mass);
        let natural = self.stiffness / self.mass;
        let excess = decay * decay - natural;
        let rate = excess.abs().sqrt();
        // The damped oscillator's two basic solutions: they start from (1, -decay) and from (0, 1).
        let (even, odd) = if rate * t < 1e-6 {
            ((-decay * t).exp(), t * (-decay * t).exp())
        } else if excess < 0.0 {
            let (envelope, (sin, cos)) = ((-decay * t).exp(), (rate * t).sin_cos());
            (envelope * cos, envelope * sin / rate)
        } else {
            let (slow, fast) = ((-natural / (decay + rate) * t).exp(), (-(decay + rate) * t).exp());
            ((slow + fast) / 2.0, (slow - fast) / (2.0 * rate))
        };
        (x * even + (v + decay * x) * odd, v * even - (decay * v + natural * x) * odd)
    }

    /// The position and velocity after `elapsed`, or `None` once it is at rest.
    pub(super) fn state(
        &self,
        from: Channels,
        velocity: Channels,
        to: Channels,
        elapsed: f64,
    ) -> Option<(Channels, Channels)> {
        let solved: [_; 4] = std::array::from_fn(|i| self.solve(from[i] - to[i], velocity[i], elapsed));
        // Its energy only falls, and bounds how far it can still swing.
        let reach = |&(x, v): &(f64, f64)| x * x + v * v * self.mass / self.stiffness;
        let energy: f64 = solved.iter().map(reach).sum();
        (energy.is_finite() && energy > REST * REST)
            .then(|| (std::array::from_fn(|i| to[i] + solved[i].0), solved.map(|it| it.1)))
    }
}

/// Reads the options of `ui.tween` or `ui.spring`. Gives the motion, and the value to start from if any.
pub(super) fn read(
    is_spring: bool,
    options: &StackValue,
    easings: &Easings,
    budget: &lanai_budget::Budget,
) -> mlua::Result<(Motion, Option<Animated>)> {
    let mut tween = Tween {
        duration: 0.25,
        delay: 0.0,
        easing: Easing::LINEAR,
        iterations: 1.0,
        reverses: false,
        alternates: false,
    };
    let mut spring = Spring { stiffness: 170.0, damping: 26.0, mass: 1.0 };
    let (mut from, mut curve) = (None, easing::EASE);
    let (what, names): (_, &[_]) = if is_spring {
        ("ui.spring's options", &["stiffness", "damping", "mass", "from"])
    } else {
        ("ui.tween's options", &["duration", "delay", "easing", "iterations", "direction", "from"])
    };
    if options.kind() != StackKind::Nil {
        fields(options, what, names, |name, value| {
            let number = |expected, is_right: fn(f64) -> bool| {
                value
                    .as_number()
                    .filter(|&number| is_right(number))
                    .ok_or_else(|| bad_field(what, name, expected, value))
            };
            let positive = || number("a finite number above 0", |it| it.is_finite() && it > 0.0);
            let amount = || number("a finite number from 0 up", |it| it.is_finite() && it >= 0.0);
            match name {
                "duration" => tween.duration = amount()?,
                "delay" => tween.delay = number("a finite number", f64::is_finite)?,
                "iterations" => tween.iterations = number("a number above 0, or math.huge", |it| it > 0.0)?,
                "easing" => curve = easing::read(what, value, budget)?,
                "direction" => (tween.reverses, tween.alternates) = word(what, name, DIRECTIONS, value)?,
                "stiffness" => spring.stiffness = positive()?,
                "damping" => spring.damping = amount()?,
                "mass" => spring.mass = positive()?,
                _ => from = Some(Animated::read(value)?),
            }
            Ok(())
        })?;
    }
    if !is_spring {
        tween.easing = easings.get(curve, budget).into_lua_err()?;
    }
    Ok((if is_spring { Motion::Spring(spring) } else { Motion::Tween(tween) }, from))
}
