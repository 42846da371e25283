//! The props that ease a node's changes, its coming and its going.

use std::rc::Rc;

use super::boxed;
use crate::props::Kind::*;
use crate::props::{PropInfo, Reader, Setting, States, Tween, if_table};

const TRANSITION: Reader = Reader {
    expected: "a number of seconds from 0 up, or a table such as { duration = 0.2, easing = \"ease-out\" }",
    luau_type: "number | Transition",
    read: |value, cx| {
        const OPTIONS: (&str, &[&str]) = ("a transition", &["duration", "delay", "easing"]);
        let tween = match value.as_number().filter(|seconds| seconds.is_finite() && *seconds >= 0.0) {
            Some(seconds) => Some(Tween::lasting(seconds, cx)?),
            None => if_table(value, || {
                Tween::lasting(Tween::TRANSITION, cx)?.with_options(value, OPTIONS, cx, |_| Ok(()))
            })?,
        };
        Ok(tween.map(Rc::new).map(Setting::Transition))
    },
};

#[rustfmt::skip]
pub(super) const ROWS: &[PropInfo] = &[
    boxed("transition", Read(&TRANSITION),
        "Eases each later change of `bg`, `color`, `border_color`, `rounded`, `opacity` and the transforms, over so many seconds."),
    boxed("enter", Layers(States::ENTERING), "Props to come from when it is mounted, over its transition or else 0.2 s."),
    boxed("exit", Layers(States::LEAVING),
        "Props to go to when its branch or row is removed. Until then it keeps its place, but takes no input and runs no script."),
    boxed("animate_moves", Flag, "Glides when layout moves it in its parent."),
];
