//! The props that a transition eases, as values that can be blended.

use lanai_scene::{Color, Fill, NodeId, Prop, Scene};

use super::value::Animated;

/// Each is the place of its value in a [`Paint`].
pub(super) const TRANSLATION: [usize; 2] = [0, 1];
pub(super) const COUNT: usize = 9;

/// A value for each, unless it is of a kind that cannot be blended, as a gradient is.
pub(super) type Paint = [Option<Animated>; COUNT];

/// What a node would have with these style props.
pub(super) fn of(props: &[Prop], scene: &Scene, node: NodeId) -> Paint {
    let inherited =
        scene.parent(node).and_then(|parent| scene.text_style(parent)).map_or(Color::BLACK, |it| it.color);
    let own =
        props.iter().rev().find_map(|prop| if let Prop::Color(color) = prop { Some(*color) } else { None });
    let text = own.map_or(inherited, |color| color.or_current(inherited));
    let number = |number: f32| Some(Animated::of_number(number.into()));
    let color = |color: Color| Some(Animated::of_color(color.or_current(text)));
    let [zero, one] = [0.0, 1.0].map(number);
    let mut paint = [zero, zero, one, zero, one, zero, color(Color::TRANSPARENT), color(text), color(text)];
    for prop in props {
        match *prop {
            Prop::TranslateX(value) => paint[0] = number(value),
            Prop::TranslateY(value) => paint[1] = number(value),
            Prop::Scale(value) => paint[2] = number(value),
            Prop::Rotate(value) => paint[3] = number(value),
            Prop::Opacity(value) => paint[4] = number(value),
            Prop::Rounded(value) => paint[5] = number(value),
            Prop::Corners(_) => paint[5] = None,
            Prop::Bg(Fill::Color(value)) => paint[6] = color(value),
            Prop::Bg(_) => paint[6] = None,
            Prop::BorderColor(value) => paint[7] = color(value),
            _ => {}
        }
    }
    paint
}

/// The prop that gives a node the value at this place in a [`Paint`].
pub(super) fn prop(place: usize, value: Animated) -> Prop {
    let number = value.number();
    match place {
        0 => Prop::TranslateX(number),
        1 => Prop::TranslateY(number),
        2 => Prop::Scale(number),
        3 => Prop::Rotate(number),
        4 => Prop::Opacity(number.max(0.0)),
        5 => Prop::Rounded(number.max(0.0)),
        6 => Prop::Bg(Fill::Color(value.color())),
        7 => Prop::BorderColor(value.color()),
        _ => Prop::Color(value.color()),
    }
}
