//! An editable text: what it holds, and changing that.
//!
//! What is *shown* differs from the text in a password or during composition, and the selection is kept in it.
//! An editor keeps no layout. It asks [`Fonts`] for the hard line that the caret is in and for those that it draws,
//! so neither a keystroke nor an editor that is out of sight pays for the length of the text.

mod commands;
mod difference;
mod history;
mod motion;
mod rows;
mod view;

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

use icu_segmenter::GraphemeClusterSegmenter;
use lanai_budget::{Budget, Exceeded, Held, Limit, LineCause};

pub use self::commands::Command;
use self::difference::{CHUNK, Difference};
use self::history::{Change, History};
pub use self::motion::Motion;
use self::motion::Selection;
use self::rows::{Heights, Starts};
use super::general::{Place, Weight};
use super::hard_lines::{is_neutral, starts_right_to_left};
use super::{Fonts, Paragraph, TextStyle};
use crate::Color;

const MASK: &str = "•";
/// What is behind selected text unless another colour is set.
pub const SELECTION_COLOR: Color = Color::rgba(59, 130, 246, 90);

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
/// Text that is refused for its size leaves it as it was, but for any composition.
pub struct Editor {
    fonts: Fonts,
    budget: Budget,
    options: EditorOptions,
    text: String,
    placeholder: Box<str>,
    /// The bytes of the shown text that an input method is composing, which are not yet part of the text.
    preedit: Option<Range<usize>>,
    history: History,
    focused: bool,
    read_only: bool,
    selection_color: Color,

    /// What is shown, unless that is the text.
    stand_in: Option<String>,
    starts: Starts,
    heights: RefCell<Heights>,
    selection: Selection,
    /// The style of each hard line, and the direction that was asked for.
    style: TextStyle,
    rtl: Option<bool>,
    font_generation: u32,
    /// The width and height of the content box.
    size: [f32; 2],
    scroll: [f32; 2],
    memory: Held,
}

/// A change that an editor may make.
struct Draft {
    /// The bytes of the text that go, and what comes in their place.
    removed: Range<usize>,
    inserted: String,
    preedit: Option<Range<usize>>,
    stand_in: Option<String>,
    /// What that does to the shown text, and the hard lines of it that are then new.
    shown: Difference,
    new_lines: String,
}

impl Editor {
    /// An empty editor.
    pub fn new(fonts: &Fonts, budget: &Budget, options: EditorOptions) -> Result<Self, Exceeded> {
        budget.charge(1)?;
        let (nowrap, break_words) = (!options.multiline, options.multiline);
        Ok(Self {
            fonts: fonts.clone(),
            budget: budget.clone(),
            options,
            text: String::new(),
            placeholder: Box::default(),
            preedit: None,
            history: History::default(),
            focused: false,
            read_only: false,
            selection_color: SELECTION_COLOR,
            stand_in: None,
            starts: Starts::default(),
            heights: RefCell::default(),
            selection: Selection::default(),
            style: TextStyle { nowrap, break_words, rtl: Some(false), ..TextStyle::default() },
            rtl: None,
            font_generation: fonts.generation(),
            size: [0.0; 2],
            scroll: [0.0; 2],
            memory: budget.lease(size_of::<Self>())?,
        })
    }

    /// The text, without any composition.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What is drawn in the text's place: bullets for a password, and any composition.
    pub fn shown_text(&self) -> &str {
        self.stand_in.as_ref().unwrap_or(&self.text)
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
        self.memory.resize(self.bytes(self.text.len() + self.shown_text().len() + placeholder.len(), 0))?;
        self.placeholder = placeholder.into();
        Ok(())
    }

    /// The caret and the selection are drawn only while it has focus. Losing focus drops any composition.
    pub fn set_focused(&mut self, focused: bool) -> Result<(), Exceeded> {
        self.focused = focused;
        self.history.close();
        if focused { Ok(()) } else { self.end_composition() }
    }

    /// Whether it has focus.
    pub fn is_focused(&self) -> bool {
        self.focused
    }

    /// While it is read only, commands can move the caret and select, but not change the text.
    pub fn set_read_only(&mut self, read_only: bool) -> Result<(), Exceeded> {
        self.read_only = read_only;
        if read_only { self.end_composition() } else { Ok(()) }
    }

    /// Whether it is [read only](Self::set_read_only).
    pub fn is_read_only(&self) -> bool {
        self.read_only
    }

    /// Sets the colour behind selected text.
    pub fn set_selection_color(&mut self, color: Color) {
        self.selection_color = color;
    }

    /// The bytes of [`text`](Self::text) that are selected. An empty range is the caret.
    pub fn selection(&self) -> Range<usize> {
        let [anchor, caret] = self.anchor_and_focus();
        anchor.min(caret)..anchor.max(caret)
    }

    /// The text to put on the clipboard, unless nothing is selected or it is a password.
    pub fn selected_text(&self) -> Option<&str> {
        Some(&self.text[self.selection()]).filter(|text| !text.is_empty() && !self.options.password)
    }

    /// Replaces the text from outside. The caret stays by the text that it was in.
    ///
    /// Setting the text that it already has changes nothing, so a binding may write every keystroke back. A write
    /// that answers an edit is undone with that edit. Any other is a step of its own, once there are steps.
    pub fn set_text(&mut self, text: &str) -> Result<(), Exceeded> {
        self.budget.charge(1 + (text.len() / CHUNK) as u64)?;
        if text == self.text {
            return Ok(());
        }
        self.admit(text)?;
        let text = self.clean(text);
        if text == self.text {
            return Ok(());
        }
        let (difference, selection) = (Difference::between(&self.text, &text), self.anchor_and_focus());
        let ends = selection.map(|at| text.floor_char_boundary(difference.follow(at)));
        let draft = self.draft(difference.old.clone(), &text[difference.new], None);
        self.make_room(&draft)?;
        if !self.history.is_empty() {
            let (removed, inserted) = (self.text[draft.removed.clone()].into(), draft.inserted.clone());
            let change = Change { at: draft.removed.start, removed, inserted, selection };
            if self.history.take_unanswered() || self.history.would_redo(&change) {
                self.history.amend(&change, &self.text)
            } else {
                self.history.record(change, false)
            }
        }
        self.take(draft, ends);
        Ok(())
    }

    /// Says that the last edit has had any answer that it is going to get from [`set_text`](Self::set_text).
    pub fn end_answer(&self) {
        self.history.take_unanswered();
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

    /// The end of the selection that stays and the end that moves, as bytes of [`text`](Self::text).
    pub fn anchor_and_focus(&self) -> [usize; 2] {
        [self.selection.anchor, self.selection.caret].map(|place| self.to_text(place.byte))
    }

    fn to_text(&self, shown: usize) -> usize {
        match &self.preedit {
            Some(preedit) => preedit.start,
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

    /// A change to the text, with any composition after what it inserts.
    fn draft(&self, removed: Range<usize>, inserted: &str, composed: Option<&str>) -> Draft {
        let (before, after) = (&self.text[..removed.start], &self.text[removed.end..]);
        let end = removed.start + inserted.len();
        // Only a stand-in takes a copy of the whole text.
        let whole = self.stand_in.is_some() || composed.is_some() || self.options.password;
        let mut whole = whole.then(|| [before, inserted, composed.unwrap_or(""), after].concat());
        if let Some(text) = whole.as_mut().filter(|_| self.options.password) {
            *text = MASK.repeat(graphemes(text).count().saturating_sub(1));
        }
        let old = self.shown_text();
        let shown = match &whole {
            Some(new) => Difference::between(old, new),
            None => Difference { old: removed.clone(), new: removed.start..end },
        };
        let line_of = |byte| self.starts.range(self.starts.row_of(byte), old.len());
        let new_lines = [
            &old[line_of(shown.old.start).start..shown.old.start],
            whole.as_ref().map_or(inserted, |new| &new[shown.new.clone()]),
            &old[shown.old.end..line_of(shown.old.end).end],
        ];
        Draft {
            new_lines: new_lines.concat(),
            preedit: composed.map(|composed| end..end + composed.len()),
            stand_in: whole.filter(|_| composed.is_some() || self.options.password),
            removed,
            inserted: inserted.into(),
            shown,
        }
    }

    /// The lengths that a draft gives the text and the shown text.
    fn lengths(&self, draft: &Draft) -> [usize; 2] {
        let text = self.text.len() - draft.removed.len() + draft.inserted.len();
        [text, draft.stand_in.as_ref().map_or(text, String::len)]
    }

    /// Why one of a draft's lines is too much to lay out, if one is.
    fn excess(&self, draft: &Draft) -> Option<LineCause> {
        self.fonts.with_engine(|engine| {
            let weight =
                |line| Weight::of_text(line).styled(Paragraph::new(line, &self.style), &engine.library);
            draft.new_lines.split('\n').find_map(|line| weight(line).excess(&self.budget))
        })
    }

    /// What the user types past a limit is dropped, and is no fault of the script.
    fn has_room_for(&self, draft: &Draft) -> bool {
        self.lengths(draft).iter().all(|&len| len <= self.budget.limits().paragraph_size)
            && self.excess(draft).is_none()
    }

    fn bytes(&self, text: usize, more_lines: usize) -> usize {
        let lines = if self.options.multiline { self.starts.count() + more_lines } else { 0 };
        size_of::<Self>()
            + self.history.bytes()
            + self.placeholder.len()
            + text
            + lines * Starts::BYTES_PER_LINE
    }

    /// Makes a draft's change, and selects between `ends` of the new text.
    fn commit(&mut self, draft: Draft, ends: [usize; 2]) -> Result<(), Exceeded> {
        self.make_room(&draft)?;
        self.take(draft, ends);
        Ok(())
    }

    /// Pays for a draft, or refuses it.
    fn make_room(&mut self, draft: &Draft) -> Result<(), Exceeded> {
        let [text, shown] = self.lengths(draft);
        self.budget.charge((1 + shown / CHUNK + draft.new_lines.len()) as u64)?;
        if let Some(cause) = self.excess(draft) {
            return Err(self.budget.exceed_line(cause));
        }
        let newlines = draft.new_lines.bytes().filter(|&byte| byte == b'\n').count();
        self.memory.resize(self.bytes(text + shown, newlines))
    }

    fn take(&mut self, draft: Draft, ends: [usize; 2]) {
        // A text of numbers would be searched to its end for a letter at each keystroke.
        let has_no_direction = |text: &str| text.bytes().all(|byte| is_neutral(byte) && byte != b'\n');
        let keeps_direction = has_no_direction(&self.shown_text()[draft.shown.old.clone()]);

        self.text.replace_range(draft.removed, &draft.inserted);
        self.text.shrink_to(2 * self.text.len());
        (self.preedit, self.stand_in) = (draft.preedit, draft.stand_in);
        let inserted = &self.stand_in.as_ref().unwrap_or(&self.text)[draft.shown.new];
        let (rows, count) = self.starts.replace(draft.shown.old, inserted);
        self.heights.get_mut().replace(rows, count);
        if !(keeps_direction && has_no_direction(inserted)) {
            self.find_direction();
        }
        self.select_bytes(ends);
    }

    fn find_direction(&mut self) {
        let rtl = self.rtl.or_else(|| Some(starts_right_to_left(self.shown_text())));
        if std::mem::replace(&mut self.style.rtl, rtl) != rtl {
            self.heights.take();
        }
    }

    /// Selects between two bytes of the text.
    fn select_bytes(&mut self, ends: [usize; 2]) {
        let [anchor, caret] = ends.map(|at| self.place_from(self.to_shown(at)));
        self.select(Selection::new(anchor, caret));
    }

    /// The place at or after a byte: typing before a combining mark joins it, and the caret goes past both.
    fn place_from(&self, byte: usize) -> Place {
        let shown = self.shown_text();
        let byte = shown.ceil_char_boundary(byte);
        if byte == 0 || shown.as_bytes().get(byte - 1..=byte).is_none_or(<[u8]>::is_ascii) {
            return Place::before(byte);
        }
        let line = self.starts.range(self.starts.row_of(byte), shown.len());
        let mut boundaries = graphemes(&shown[line.clone()]).map(|at| line.start + at);
        Place::before(boundaries.find(|&at| at >= byte).unwrap_or(line.end))
    }

    fn end_composition(&mut self) -> Result<(), Exceeded> {
        if self.preedit.is_some() {
            self.commit(self.draft(0..0, "", None), self.anchor_and_focus())?;
        }
        Ok(())
    }
}

/// The boundaries between graphemes, with both ends of the text.
fn graphemes(text: &str) -> impl Iterator<Item = usize> {
    GraphemeClusterSegmenter::new().segment_str(text)
}

impl fmt::Debug for Editor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Editor")
            .field("shown", &self.shown_text())
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
