//! Plays the recorded script beside an edited one, to find the first step in which they differ.

use lanai::paint::{Painter, Pixmap, View};
use lanai::replay::{Output, Replay, Step};
use lanai::{Budget, ErrorKind, Rect, Ui};

/// How much of a text is quoted, in characters.
const QUOTED: usize = 200;

pub(super) struct Comparison {
    recorded: Replay,
    /// The recorded script's and the edited one's. Only what is damaged is painted again.
    pictures: [Option<Pixmap>; 2],
    painter: Painter,
    /// An error's panel names its file and line, which an edit may well move.
    has_had_error: bool,
    difference: Option<String>,
}

impl Comparison {
    pub(super) fn new(recorded: Replay) -> Self {
        Self {
            recorded,
            pictures: [None, None],
            painter: Painter::new(),
            has_had_error: false,
            difference: None,
        }
    }

    /// Call it after each of the edited script's steps.
    pub(super) fn follow(&mut self, step: &Step, edited: &mut Replay) -> lanai::Result<()> {
        if self.difference.is_some() {
            return Ok(());
        }
        let Some(recorded) = self.recorded.step()? else { return Ok(()) };
        self.has_had_error |= step.outputs.iter().any(|it| matches!(it, Output::Error(_)));
        let damage = [recorded.damage, step.damage];
        let difference = first_unequal(&recorded.outputs, &step.outputs, is_same)
            .map(|both| both.map(|output| output.map_or_else(|| "does nothing more".into(), describe)))
            .or_else(|| damage.iter().any(Option::is_some).then(|| self.look(edited, damage)).flatten());
        self.difference = difference.map(|[recorded, edited]| {
            let (time, action) = (super::moment(step), &step.action);
            format!("first differs at {time}, in {action}\n  recorded: {recorded}\n  edited:   {edited}")
        });
        Ok(())
    }

    pub(super) fn verdict(self) -> String {
        self.difference.unwrap_or_else(|| "the edited script does not differ".into())
    }

    fn look(&mut self, edited: &mut Replay, damage: [Option<Rect>; 2]) -> Option<[String; 2]> {
        let (recorded_texts, edited_texts) = (self.recorded.texts(), edited.texts());
        if let Some(both) = first_unequal(&recorded_texts, &edited_texts, String::eq) {
            return Some(both.map(|text| {
                text.map_or_else(|| "shows no more".into(), |it| format!("shows {}", quote(it)))
            }));
        }
        if self.has_had_error {
            return None;
        }
        let uis = [self.recorded.ui()?, edited.ui()?];
        for ((ui, picture), damage) in uis.into_iter().zip(&mut self.pictures).zip(damage) {
            *picture = repaint(ui, picture.take(), damage, &mut self.painter);
        }
        let [Some(recorded), Some(edited)] = &self.pictures else { return None };
        let rows = recorded.data().chunks(4).zip(edited.data().chunks(4));
        let at = (recorded.data() != edited.data()).then(|| rows.take_while(|(a, b)| a == b).count())? as u32;
        let (x, y) = (at % recorded.width(), at / recorded.width());
        Some([recorded, edited].map(|it| format!("has {} at {x}, {y}", it.pixel(x, y).unwrap_or_default())))
    }
}

/// Gives none if it is too costly to draw.
fn repaint(ui: &mut Ui, last: Option<Pixmap>, damage: Option<Rect>, painter: &mut Painter) -> Option<Pixmap> {
    let [width, height] = ui.size().map(|length| length.round().max(1.0) as u32);
    let view = View::new(1.0, lanai::Color::WHITE);
    let (mut picture, view) = match last.filter(|last| (last.width(), last.height()) == (width, height)) {
        Some(last) if damage.is_none() => return Some(last),
        Some(last) => (last, view.with_damage(damage)),
        None => (Pixmap::new(width, height, &Budget::default()).ok()?, view),
    };
    ui.paint(painter, &mut picture, &view).ok().map(|()| picture)
}

/// The first two that differ, of which one may be past its end.
fn first_unequal<'a, T>(
    a: &'a [T],
    b: &'a [T],
    is_same: impl Fn(&T, &T) -> bool,
) -> Option<[Option<&'a T>; 2]> {
    let at = a.iter().zip(b).take_while(|(a, b)| is_same(a, b)).count();
    (at < a.len().max(b.len())).then(|| [a.get(at), b.get(at)])
}

/// An edit moves lines, and the two scripts do not have the same time limit.
fn is_same(a: &Output, b: &Output) -> bool {
    match (a, b) {
        (Output::Error(a), Output::Error(b)) => {
            a.kind() == b.kind() && (matches!(a.kind(), ErrorKind::Limit(_)) || a.message() == b.message())
        }
        _ => a == b,
    }
}

fn quote(text: &str) -> String {
    let start: String = text.chars().take(QUOTED).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

fn describe(output: &Output) -> String {
    match output {
        Output::Printed(_, line) => format!("prints {}", quote(line)),
        Output::Called(call) => format!("calls {call}"),
        Output::Error(error) => format!("fails with {error}"),
        other => format!("{other:?}"),
    }
}
