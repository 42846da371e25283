//! How a value gets from where it is to where it is going, as a function of time alone. So any frame
//! rate gives the same values, and an animation that nothing shows costs nothing.

use mlua::{StackKind, StackValue};

use super::value::{Animated, Channels};
use crate::props::{Resources, Tween, bad_field, fields};

/// A spring is at rest once it stays this near its target, in the value's own units.
const REST: f64 = 0.001;

pub(super) enum Motion {
    Tween(Tween),
    Spring(Spring),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Spring {
    stiffness: f64,
    damping: f64,
    mass: f64,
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
    resources: &Resources,
) -> mlua::Result<(Motion, Option<Animated>)> {
    let mut from = None;
    let start_from = |value: &StackValue| Animated::read(value).map(|value| from = Some(value));
    let options = Some(options).filter(|options| options.kind() != StackKind::Nil);
    let motion = if is_spring {
        Motion::Spring(read_spring(options, start_from)?)
    } else {
        const NAMES: &[&str] = &["duration", "delay", "easing", "iterations", "direction", "from"];
        let tween = Tween::lasting(0.25, resources)?;
        Motion::Tween(match options {
            Some(options) => {
                tween.with_options(options, ("ui.tween's options", NAMES), resources, start_from)?
            }
            None => tween,
        })
    };
    Ok((motion, from))
}

fn read_spring(
    options: Option<&StackValue>,
    mut start_from: impl FnMut(&StackValue) -> mlua::Result<()>,
) -> mlua::Result<Spring> {
    const WHAT: &str = "ui.spring's options";
    let mut spring = Spring { stiffness: 170.0, damping: 26.0, mass: 1.0 };
    let Some(options) = options else { return Ok(spring) };
    fields(options, WHAT, &["stiffness", "damping", "mass", "from"], |name, value| {
        let number = |expected, is_right: fn(f64) -> bool| {
            let number = value.as_number().filter(|&it| it.is_finite() && is_right(it));
            number.ok_or_else(|| bad_field(WHAT, name, expected, value))
        };
        match name {
            "stiffness" => spring.stiffness = number("a finite number above 0", |it| it > 0.0)?,
            "mass" => spring.mass = number("a finite number above 0", |it| it > 0.0)?,
            "damping" => spring.damping = number("a finite number from 0 up", |it| it >= 0.0)?,
            _ => start_from(value)?,
        }
        Ok(())
    })?;
    Ok(spring)
}
