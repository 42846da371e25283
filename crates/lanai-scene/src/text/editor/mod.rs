//! An editable text: what it holds, and keeping its layout in step.
//!
//! parley lays out what is *shown*, which differs from the text in a password or during composition. The
//! selection is kept in the shown text, where parley can move it.

mod commands;
mod history;
mod view;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use icu_segmenter::GraphemeClusterSegmenter;
use lanai_budget::{Budget, Exceeded, Held, Limit};
use parley::{Affinity, Cursor, Selection};

pub use self::commands::{Command, Motion};
use self::history::History;
use super::general::{Shaped, Weight, Wrapping};
use super::{Fonts, Paragraph, TextStyle};
use crate::Color;

const MASK: &str = "•";

/// What kind of editor to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EditorOptions {
    /// Whether it takes newlines and wraps. If not, it scrolls sideways.
    pub multiline: bool,
    /// Whether its text is masked and cannot be copied.
    pub password: bool,
}

/// Text with a caret, a selection and a history. Points and rectangles are relative to its content box.
///
/// After an error it is as it was before the call, but for any composition.
pub struct Editor {
    fonts: Fonts,
    budget: Budget,
    options: EditorOptions,
    text: String,
    placeholder: String,
    preedit: Option<Preedit>,
    history: History,
    focused: bool,
    selection_color: Color,

    shown: String,
    shaped: Shaped,
    selection: Selection,
    style: TextStyle,
    font_generation: u32,
    /// The width and height of the content box.
    size: [f32; 2],
    scroll: [f32; 2],
    memory: Held,
}

/// Text that an input method is composing. It is shown at a place in the text, but is not yet part of it.
#[derive(Clone)]
struct Preedit {
    at: usize,
    text: String,
}

impl Editor {
    /// An empty editor.
    pub fn new(fonts: &Fonts, budget: &Budget, options: EditorOptions) -> Result<Self, Exceeded> {
        let mut editor = Self {
            fonts: fonts.clone(),
            budget: budget.clone(),
            options,
            text: String::new(),
            placeholder: String::new(),
            preedit: None,
            history: History::default(),
            focused: false,
            selection_color: Color::rgba(59, 130, 246, 90),
            shown: String::new(),
            shaped: Shaped::default(),
            selection: Selection::default(),
            style: TextStyle::default(),
            font_generation: fonts.generation(),
            size: [0.0; 2],
            scroll: [0.0; 2],
            memory: budget.lease(0)?,
        };
        editor.show(String::new(), None, [0; 2])?;
        Ok(editor)
    }

    /// The text, without any composition.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What is drawn in the text's place: bullets for a password, and any composition.
    pub fn shown_text(&self) -> &str {
        &self.shown
    }

    /// Whether it takes newlines and wraps.
    pub fn is_multiline(&self) -> bool {
        self.options.multiline
    }

    /// Whether its text is masked.
    pub fn is_password(&self) -> bool {
        self.options.password
    }

    /// What is drawn, faintly, while the text is empty.
    pub fn placeholder(&self) -> &str {
        &self.placeholder
    }

    /// Sets the [placeholder](Self::placeholder).
    pub fn set_placeholder(&mut self, placeholder: &str) -> Result<(), Exceeded> {
        self.admit(placeholder)?;
        self.memory.resize(self.bytes(&self.text, &self.shown) + placeholder.len())?;
        self.placeholder = placeholder.into();
        Ok(())
    }

    /// The caret and the selection are drawn only while it has focus. Losing focus drops any composition.
    pub fn set_focused(&mut self, focused: bool) -> Result<(), Exceeded> {
        self.focused = focused;
        self.history.close();
        if focused { Ok(()) } else { self.end_composition() }
    }

    /// Sets the colour behind selected text.
    pub fn set_selection_color(&mut self, color: Color) {
        self.selection_color = color;
    }

    /// The bytes of [`text`](Self::text) that are selected. An empty range is the caret.
    pub fn selection(&self) -> Range<usize> {
        let [anchor, caret] = self.ends();
        anchor.min(caret)..anchor.max(caret)
    }

    /// The text to put on the clipboard, unless nothing is selected or it is a password.
    pub fn selected_text(&self) -> Option<&str> {
        Some(&self.text[self.selection()]).filter(|text| !text.is_empty() && !self.options.password)
    }

    /// Replaces the text from outside. The caret stays by the text that it was in, and the history is dropped.
    ///
    /// Setting the text that it already has changes nothing, so a binding may write every keystroke back.
    pub fn set_text(&mut self, text: &str) -> Result<(), Exceeded> {
        self.admit(text)?;
        let text = self.clean(text);
        if text == self.text {
            return Ok(());
        }
        let (old, new) = (self.text.as_bytes(), text.as_bytes());
        let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        let ends = self.ends().map(|at| match old.len() - at {
            from_end if from_end <= tail => new.len() - from_end,
            _ if at <= head => at,
            _ => at.min(new.len() - tail),
        });
        let ends = ends.map(|at| text.floor_char_boundary(at));
        self.show(text.into_owned(), None, ends)?;
        self.history = History::default();
        Ok(())
    }

    fn admit(&self, text: &str) -> Result<(), Exceeded> {
        self.budget.at_most(Limit::ParagraphSize, text.len(), self.budget.limits().paragraph_size)?;
        self.budget.charge(text.len() as u64)
    }

    /// Makes every line ending a `\n`, or a space if there is only one line.
    fn clean<'a>(&self, text: &'a str) -> Cow<'a, str> {
        const ENDINGS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
        if !text.contains(ENDINGS) {
            return text.into();
        }
        text.replace("\r\n", "\n").replace(ENDINGS, if self.options.multiline { "\n" } else { " " }).into()
    }

    /// The anchor and the caret, in the text.
    fn ends(&self) -> [usize; 2] {
        [self.selection.anchor(), self.selection.focus()].map(|cursor| self.to_text(cursor.index()))
    }

    fn to_text(&self, shown: usize) -> usize {
        match &self.preedit {
            Some(preedit) => preedit.at,
            None if self.options.password => {
                graphemes(&self.text).nth(shown / MASK.len()).unwrap_or(self.text.len())
            }
            None => self.text.floor_char_boundary(shown),
        }
    }

    fn to_shown(&self, at: usize) -> usize {
        match self.options.password {
            true => graphemes(&self.text).take_while(|&boundary| boundary < at).count() * MASK.len(),
            false => at,
        }
    }

    fn appearance(&self, text: &str, preedit: Option<&Preedit>) -> String {
        match preedit {
            Some(Preedit { at, text: composed }) => [&text[..*at], composed, &text[*at..]].concat(),
            None if self.options.password => MASK.repeat(graphemes(text).count().saturating_sub(1)),
            None => text.into(),
        }
    }

    /// Whether a text may be laid out. What the user types past the limit is dropped, and is no fault of the script.
    fn has_room_for(&self, text: &str, preedit: Option<&Preedit>) -> bool {
        text.len() <= self.budget.limits().paragraph_size
            && Weight::of(Paragraph::new(&self.appearance(text, preedit), &self.style))
                .is_allowed(&self.budget)
    }

    fn bytes(&self, text: &str, shown: &str) -> usize {
        let layout = Weight::of(Paragraph::new(shown, &self.style)).bytes();
        size_of::<Self>() + layout + self.history.bytes() + self.placeholder.len() + 2 * text.len()
    }

    /// Takes a new text and composition, lays them out, and selects between `ends`.
    fn show(&mut self, text: String, preedit: Option<Preedit>, ends: [usize; 2]) -> Result<(), Exceeded> {
        let shown = self.appearance(&text, preedit.as_ref());
        let paragraph = Paragraph::new(&shown, &self.style);
        self.budget.charge(1 + shown.len() as u64)?;
        // The old layout lives until the new one is made.
        let _both = Weight::of(paragraph).admit(&self.budget)?;
        self.memory.resize(self.bytes(&text, &shown))?;

        let wrapping = if self.options.multiline { Wrapping::Anywhere } else { Wrapping::Never };
        self.shaped =
            self.fonts.with_engine(|engine| engine.general.build(paragraph, wrapping, &mut engine.library));
        (self.text, self.preedit, self.shown) = (text, preedit, shown);
        self.font_generation = self.fonts.generation();
        self.wrap();
        let [anchor, caret] = ends.map(|at| self.cursor_at(self.to_shown(at)));
        self.select(Selection::new(anchor, caret));
        Ok(())
    }

    /// The place at or after a byte: typing before a combining mark joins it, and the caret goes past both.
    fn cursor_at(&self, shown: usize) -> Cursor {
        let layout = self.shaped.layout();
        let cursor = Cursor::from_byte_index(layout, shown, Affinity::Downstream);
        match cursor.downstream_cluster(layout) {
            Some(cluster) if cursor.index() < shown => {
                Cursor::from_byte_index(layout, cluster.text_range().end, Affinity::Downstream)
            }
            _ => cursor,
        }
    }

    fn end_composition(&mut self) -> Result<(), Exceeded> {
        if self.preedit.is_some() { self.show(self.text.clone(), None, self.ends()) } else { Ok(()) }
    }
}

/// The boundaries between graphemes, with both ends of the text.
fn graphemes(text: &str) -> impl Iterator<Item = usize> {
    GraphemeClusterSegmenter::new().segment_str(text)
}

impl fmt::Debug for Editor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Editor")
            .field("shown", &self.shown)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
