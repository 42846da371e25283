//! How a value gets from where it is to where it is going, as a function of time alone. So any frame
//! rate gives the same values, and an animation that nothing shows costs nothing.

use mlua::{StackKind, StackValue};

use super::value::{Animated, Channels};
use crate::props::{self, bad_field, fields, items, word};

/// A spring is at rest once it stays this near its target, in the value's own units.
const REST: f64 = 0.001;

#[derive(Clone, Copy, Debug)]
pub(super) enum Motion {
    Tween(Tween),
    Spring(Spring),
}

#[derive(Clone, Copy, Debug)]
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

/// The control points of a cubic Bézier curve from (0, 0) to (1, 1).
#[derive(Clone, Copy, Debug, PartialEq)]
struct Easing([f32; 4]);

const LINEAR: Easing = Easing([0.0, 0.0, 1.0, 1.0]);
const EASE: Easing = Easing([0.25, 0.1, 0.25, 1.0]);
const EASINGS: &[(&str, Easing)] = &[
    ("linear", LINEAR),
    ("ease", EASE),
    ("ease-in", Easing([0.42, 0.0, 1.0, 1.0])),
    ("ease-out", Easing([0.0, 0.0, 0.58, 1.0])),
    ("ease-in-out", Easing([0.42, 0.0, 0.58, 1.0])),
];
/// Whether each reverses, and whether it alternates.
const DIRECTIONS: &[(&str, (bool, bool))] = &[
    ("normal", (false, false)),
    ("reverse", (true, false)),
    ("alternate", (false, true)),
    ("alternate-reverse", (true, true)),
];

impl Easing {
    #[inline]
    fn at(self, x: f64) -> f64 {
        if self == LINEAR || x <= 0.0 || x >= 1.0 {
            return x;
        }
        let [x1, y1, x2, y2] = self.0.map(f64::from);
        let polynomial = |p1: f64, p2: f64| (1.0 + 3.0 * (p1 - p2), 3.0 * p2 - 6.0 * p1, 3.0 * p1);
        let (a, b, c) = polynomial(x1, x2);
        // Newton's method, kept within a bracket since the slope may be zero.
        let (mut t, mut low, mut high) = (x, 0.0, 1.0);
        for _ in 0..24 {
            let miss = ((a * t + b) * t + c) * t - x;
            if miss.abs() < 1e-5 {
                break;
            }
            *(if miss > 0.0 { &mut high } else { &mut low }) = t;
            let next = t - miss / ((3.0 * a * t + 2.0 * b) * t + c);
            t = if next > low && next < high { next } else { low.midpoint(high) };
        }
        let (a, b, c) = polynomial(y1, y2);
        ((a * t + b) * t + c) * t
    }
}

impl Tween {
    /// How far along it is, from 0 to 1, and whether it has ended.
    #[inline]
    pub(super) fn progress(&self, elapsed: f64) -> (f64, bool) {
        let turns = (elapsed - self.delay).max(0.0) / self.duration;
        // The margin lets ten steps of 0.1 s end a tween of one second.
        let has_ended = elapsed >= self.delay && (turns + 1e-9 >= self.iterations || !turns.is_finite());
        let (turn, within) = match has_ended {
            true if self.iterations.is_finite() => {
                let last = (self.iterations.ceil() - 1.0).max(0.0);
                (last as u64, self.iterations - last)
            }
            true => (0, 1.0),
            false if elapsed < self.delay => (0, 0.0),
            false => (turns as u64, (turns - turns as u64 as f64).min(1.0)),
        };
        let is_backwards = self.reverses != (self.alternates && turn % 2 == 1);
        (self.easing.at(if is_backwards { 1.0 - within } else { within }), has_ended)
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

fn easing(what: &str, value: &StackValue, budget: &lanai_budget::Budget) -> mlua::Result<Easing> {
    if value.kind() != StackKind::Table {
        return word(what, "easing", EASINGS, value);
    }
    let points = items(value, "easing", 4, budget, |point| Ok(props::number(point)))?;
    let points = points.and_then(|points| <[f32; 4]>::try_from(points).ok());
    let points = points.filter(|[x1, _, x2, _]| [x1, x2].iter().all(|x| (0.0..=1.0).contains(*x)));
    points
        .map(Easing)
        .ok_or_else(|| bad_field(what, "easing", "{ x1, y1, x2, y2 }, with each x from 0 to 1", value))
}

/// Reads the options of `ui.tween` or `ui.spring`. Gives the motion, and the value to start from if any.
pub(super) fn read(
    is_spring: bool,
    options: &StackValue,
    budget: &lanai_budget::Budget,
) -> mlua::Result<(Motion, Option<Animated>)> {
    let mut tween = Tween {
        duration: 0.25,
        delay: 0.0,
        easing: EASE,
        iterations: 1.0,
        reverses: false,
        alternates: false,
    };
    let mut spring = Spring { stiffness: 170.0, damping: 26.0, mass: 1.0 };
    let mut from = None;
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
                "easing" => tween.easing = easing(what, value, budget)?,
                "direction" => (tween.reverses, tween.alternates) = word(what, name, DIRECTIONS, value)?,
                "stiffness" => spring.stiffness = positive()?,
                "damping" => spring.damping = amount()?,
                "mass" => spring.mass = positive()?,
                _ => from = Some(Animated::read(value)?),
            }
            Ok(())
        })?;
    }
    Ok((if is_spring { Motion::Spring(spring) } else { Motion::Tween(tween) }, from))
}
