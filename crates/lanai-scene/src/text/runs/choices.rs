//! Which font each style uses for each grapheme. parley is asked once, so fallback is exactly its own.

use icu_properties::props::Script;
use parley::{FontData, Language};
use parley_engine::{FontInstance, FontMetrics};
use rustc_hash::FxHashMap;
use skrifa::FontRef;
use skrifa::raw::TableProvider;

use super::char_map::CharMap;
use crate::text::TextStyle;
use crate::text::block::LineBox;
use crate::text::general::{Shaped, wants_emoji};
use crate::text::library::Library;
use crate::text::style::MAX_FONT_LIST;

/// The font of a grapheme in a style.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    /// An index of [`Choices::fonts`].
    pub font: u32,
    /// Pixels to a font unit.
    pub scale: f32,
    pub line: LineBox,
}

/// The addresses of the font list and the features, the size and line height, the spacing, and the rest.
type StyleKey = (usize, usize, u64, u32, u16, bool, Option<Language>);

pub(super) struct Style {
    /// It also keeps the addresses in the key from being reused.
    pub style: TextStyle,
    /// The box of its first font.
    pub line: LineBox,
    /// The same for styles with the same features and language.
    pub settings: u32,
    letters: Vec<(Script, CharMap<Choice>)>,
    longer: FxHashMap<Script, FxHashMap<Box<[char]>, Choice>>,
}

#[derive(Default)]
pub(super) struct Choices {
    pub styles: Vec<Style>,
    indices: FxHashMap<StyleKey, usize>,
    pub fonts: Vec<FontInstance>,
    /// About what its tables take.
    pub bytes: usize,
}

impl Choices {
    /// The index in [`styles`](Self::styles) of one that shapes as this does.
    #[inline]
    pub(super) fn style(&mut self, style: &TextStyle, library: &mut Library) -> Option<usize> {
        let line_height = style.used_line_height().map_or(u32::MAX, f32::to_bits);
        let key = (
            style.font.as_ref().map_or(0, |list| list.as_ptr().addr()),
            style.features.as_ref().map_or(0, |list| list.as_ptr().addr()),
            u64::from(style.size.to_bits()) << 32 | u64::from(line_height),
            style.letter_spacing.to_bits(),
            style.weight,
            style.italic,
            style.lang,
        );
        self.indices.get(&key).copied().or_else(|| self.add_style(key, style, library))
    }

    #[cold]
    fn add_style(&mut self, key: StyleKey, style: &TextStyle, library: &mut Library) -> Option<usize> {
        if style.font.as_ref().is_some_and(|list| list.len() > MAX_FONT_LIST) {
            return None;
        }
        let is_spaced = |style: &TextStyle| style.used_letter_spacing() != 0.0;
        let is_alike = |Style { style: other, .. }: &Style| {
            (other.used_features(), other.lang, is_spaced(other))
                == (style.used_features(), style.lang, is_spaced(style))
        };
        let settings = self.styles.iter().position(is_alike).unwrap_or(self.styles.len()) as u32;
        let line = first_line_box(style, false, library)?;
        let (letters, longer) = Default::default();
        self.styles.push(Style { style: style.clone(), line, settings, letters, longer });
        self.bytes += 4096;
        Some(*self.indices.entry(key).or_insert(self.styles.len() - 1))
    }

    #[inline(always)]
    pub(super) fn get(&self, style: usize, script: Script, grapheme: &[char]) -> Option<Choice> {
        let style = &self.styles[style];
        match grapheme {
            &[c] => style.letters.iter().find(|(it, _)| *it == script)?.1.get(c).copied(),
            _ => style.longer.get(&script)?.get(grapheme).copied(),
        }
    }

    /// Notes the font that parley gave to a grapheme, which is at a byte of what it shaped.
    #[cold]
    pub(super) fn learn(
        &mut self,
        (style, script, grapheme): (usize, Script, &[char]),
        (shaped, byte): (&mut Shaped, usize),
        library: &mut Library,
    ) -> Option<Choice> {
        let (run, known) = (shaped.run_at(byte)?, &mut self.styles[style]);
        let instance = FontInstance { font: run.font().clone(), synthesis: run.synthesis() };
        let head = FontRef::from_index(instance.font.data.data(), instance.font.index).ok()?.head().ok()?;
        let scale = known.style.used_size() / f32::from(head.units_per_em());

        let mut boxes = Vec::new();
        for (index, &c) in grapheme.iter().enumerate() {
            let is_emoji = wants_emoji(c, grapheme.get(index + 1).copied());
            boxes.push(if is_emoji { first_line_box(&known.style, true, library)? } else { known.line });
        }
        // Only a line height that is left to the font is also left to the fonts that back it up.
        boxes.extend(
            known.style.line_height.is_none().then(|| LineBox::new(run.font_metrics(), &known.style)),
        );

        let font = self.fonts.iter().position(|font| *font == instance).unwrap_or_else(|| {
            self.fonts.push(instance);
            self.fonts.len() - 1
        });
        let choice = Choice { font: font as u32, scale, line: boxes.into_iter().reduce(LineBox::union)? };
        if let &[c] = grapheme {
            let index = known.letters.iter().position(|(it, _)| *it == script).unwrap_or_else(|| {
                known.letters.push((script, CharMap::default()));
                known.letters.len() - 1
            });
            self.bytes += known.letters[index].1.insert(c, choice);
        } else {
            known.longer.entry(script).or_default().insert(grapheme.into(), choice);
            self.bytes += 48 + size_of_val(grapheme);
        }
        Some(choice)
    }
}

fn first_line_box(style: &TextStyle, emoji: bool, library: &mut Library) -> Option<LineBox> {
    let found = library.first_font(style, emoji)?;
    let font = FontInstance { font: FontData::new(found.blob, found.index), synthesis: found.synthesis };
    Some(LineBox::new(&FontMetrics::from_font_instance(&font, style.used_size(), &[])?, style))
}
