//! The panel that shows an error over the interface. It has a scene and a budget of its own, so it works
//! whatever became of the script's.

use lanai_budget::{Budget, Exceeded};
use lanai_sandbox::{Error, printable};
use lanai_scene::text::Fonts;
use lanai_scene::{Color, Content, DisplayList, Fill, Justify, Length, Prop, Rect, Scene, Styles};

use crate::input::{Input, TouchPhase};

const BACKGROUND: Color = Color::rgb(0x2b, 0x12, 0x15);
const ALARM: Color = Color::rgb(0xff, 0x8f, 0x87);
const TEXT: Color = Color::rgb(0xff, 0xf1, 0xf0);
const MUTED: Color = Color::rgb(0xd2, 0xa8, 0xa8);
/// Greys out an interface that no longer answers.
const VEIL: Color = Color::rgba(0x80, 0x80, 0x80, 0x60);

#[derive(Default)]
pub(super) struct Panel {
    error: Option<Error>,
    /// A stopped script's panel cannot be closed.
    is_final: bool,
    /// The script's frame with the panel over it, and the viewport that this is for.
    covered: DisplayList,
    drawn: Option<[f32; 2]>,
    has_changed: bool,
    bounds: Rect,
    pub(super) pointer: [f32; 2],
}

impl Panel {
    pub(super) fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    pub(super) fn show(&mut self, error: Error, is_final: bool) {
        (self.error, self.is_final, self.has_changed) = (Some(error), is_final, true);
    }

    pub(super) fn close(&mut self) {
        if !self.is_final {
            (self.error, self.has_changed) = (None, true);
        }
    }

    pub(super) fn redraw(&mut self) {
        self.has_changed = true;
    }

    pub(super) fn covered(&self) -> Option<&DisplayList> {
        self.drawn.map(|_| &self.covered)
    }

    /// Says whether the panel took the input. A press on it closes it.
    pub(super) fn handle(&mut self, input: &Input) -> bool {
        if let &Input::PointerMoved { x, y } | &Input::Touch { x, y, .. } = input {
            self.pointer = [x, y];
        }
        let is_under = self.error.is_some() && self.bounds.contains(self.pointer[0], self.pointer[1]);
        let is_pressed = is_under
            && matches!(input, Input::PointerDown(..) | Input::Touch { phase: TouchPhase::Start, .. });
        if is_pressed {
            self.close();
        }
        is_pressed
    }

    /// Puts the panel, if there is one, over the script's frame. Returns the damage to both.
    pub(super) fn cover(
        &mut self,
        list: &DisplayList,
        damage: Option<Rect>,
        size: [f32; 2],
        fonts: &Fonts,
    ) -> Option<Rect> {
        let viewport = Rect::new(0.0, 0.0, size[0], size[1]);
        let has_changed =
            std::mem::take(&mut self.has_changed) || self.drawn.is_some_and(|drawn| drawn != size);
        let damage = if has_changed { Some(viewport) } else { damage };
        if damage.is_some() {
            self.drawn = self.error.as_ref().map(|_| size);
            self.covered = if self.drawn.is_some() { list.clone() } else { DisplayList::new() };
            // An error's text is bounded, so this is far within a fresh budget.
            self.bounds = self.draw(viewport, fonts).unwrap_or_default();
        }
        damage
    }

    fn draw(&mut self, viewport: Rect, fonts: &Fonts) -> Result<Rect, Exceeded> {
        use Prop::{
            Bg, Border, BorderColor, Clip, Font, Gap, MaxLines, MinH, P, Rounded, Shrink, TextSize, Weight,
        };
        let Some(error) = &self.error else { return Ok(Rect::default()) };
        let budget = Budget::default();
        let (mut scene, styles) = (Scene::new(fonts.clone(), budget.clone()), Styles::new(budget));
        let mut add = |parent, content, props: &[Prop]| scene.append(parent, content, styles.intern(props)?);
        let px = Length::Px;

        let veil = Bg(Fill::Color(if self.is_final { VEIL } else { VEIL.faded(0.0) }));
        let root =
            add(None, Content::Column, &[veil, P(px(8.0)), Prop::Justify(Justify::End), TextSize(13.0)])?;
        let look = [Bg(Fill::Color(BACKGROUND)), Border(1.0), BorderColor(ALARM), Rounded(8.0), Clip(true)];
        let panel = add(
            Some(root),
            Content::Column,
            &[&look[..], &[P(px(12.0)), Gap(px(6.0)), MinH(px(0.0))]].concat(),
        )?;

        let line = error.line().map_or_else(String::new, |line| format!(":{line}"));
        let place = format!("{}{line}", error.file().unwrap_or("Error"));
        let ending = if self.is_final { "The script is stopped." } else { "Click to close." };
        let texts = [
            (&*place, ALARM, Weight(700)),
            (error.message(), TEXT, Weight(400)),
            (error.source_line().unwrap_or_default().trim(), MUTED, Font(String::from("monospace").into())),
            (ending, MUTED, TextSize(11.0)),
        ];
        for (text, color, style) in texts.into_iter().filter(|(text, ..)| !text.is_empty()) {
            let content = Content::Text(printable(text).to_string().as_str().into());
            add(Some(panel), content, &[Prop::Color(color), style, MaxLines(8), Shrink(0.0)])?;
        }
        scene.layout([viewport.w, viewport.h])?;
        scene.paint(&mut self.covered, viewport)?;
        Ok(scene.bounds(panel).unwrap_or_default())
    }
}
