//! The short path: text in one style, whose characters are all in the alphabet and in the style's first font.
//!
//! In such text a glyph nearly always depends on nothing but its own character and the next. `rules` proves
//! from the font's lookups where that holds, `pairs` keeps what the shaper said about each pair, and `words`
//! keeps the few words where it does not hold. `lines` then wraps as parley would.

mod cell;
mod lines;
mod pairs;
mod shaper;
#[cfg(test)]
mod tests;
mod words;

use std::rc::Rc;

use lanai_budget::Budget;
use parley::FontData;
use parley_engine::FontInstance;
use rustc_hash::FxHashMap;

use self::lines::{Composed, Strut};
use self::pairs::Pairs;
use self::shaper::Shaper;
use super::library::Library;
use super::style::MAX_FONT_LIST;
use super::{Paragraph, TextAlign, TextStyle};

const MAX_STYLES: usize = 512;
const MAX_FONTS: usize = 24;

#[derive(Default)]
pub(super) struct ShortPath {
    /// The paragraph that was last shaped.
    pub block: Composed,
    styles: FxHashMap<StyleKey, Resolved>,
    /// In font units, so every size shares one table.
    fonts: Vec<(FontInstance, Option<Pairs>)>,
}

/// The font list's address, the line height and size, the weight, and italic.
type StyleKey = (usize, u64, u16, bool);

struct Resolved {
    font: usize,
    strut: Rc<Strut>,
    /// Keeps the address in the key from being reused.
    _list: Option<Rc<str>>,
}

impl ShortPath {
    /// Shapes a paragraph into [`block`](Self::block), unless it needs the general path.
    #[inline]
    pub(super) fn shape(
        &mut self,
        paragraph: Paragraph<'_>,
        library: &mut Library,
        budget: &Budget,
    ) -> Option<()> {
        let style = paragraph.style;
        let is_adjusted = style.letter_spacing != 0.0 || style.features.is_some() || style.lang.is_some();
        if !paragraph.spans.is_empty()
            || style.align == TextAlign::Justify
            || style.rtl == Some(true)
            || is_adjusted
        {
            return None;
        }
        let key = key(style);
        let resolved = match self.styles.get(&key) {
            Some(resolved) => resolved,
            None => {
                let resolved = self.resolve(style, library)?;
                self.styles.entry(key).or_insert(resolved)
            }
        };
        self.block.strut = Some(resolved.strut.clone());
        self.block.wrapping = paragraph.wrapping(style);
        self.fonts[resolved.font].1.as_mut()?.compose(paragraph.text, &mut self.block.cells, budget)
    }

    #[cold]
    fn resolve(&mut self, style: &TextStyle, library: &mut Library) -> Option<Resolved> {
        if style.font.as_ref().is_some_and(|list| list.len() > MAX_FONT_LIST) {
            return None;
        }
        // The other paths weigh text against the rules of its font.
        if library.weight_of_a_character(Paragraph::new("", style)) > 1 {
            return None;
        }
        if self.styles.len() >= MAX_STYLES || self.fonts.len() >= MAX_FONTS {
            self.styles.clear();
            self.fonts.truncate(MAX_FONTS / 2);
        }
        let found = library.first_font(style, false)?;
        let instance =
            FontInstance { font: FontData::new(found.blob.clone(), found.index), synthesis: found.synthesis };
        let font = self.fonts.iter().position(|(known, _)| *known == instance).unwrap_or_else(|| {
            self.fonts.push((instance.clone(), Shaper::new(found).map(Pairs::new)));
            self.fonts.len() - 1
        });
        Some(Resolved { font, strut: Rc::new(Strut::new(instance, style)?), _list: style.font.clone() })
    }
}

fn key(style: &TextStyle) -> StyleKey {
    let list = style.font.as_ref().map_or(0, |list| list.as_ptr().addr());
    let line_height = style.used_line_height().map_or(u32::MAX, f32::to_bits);
    (list, u64::from(line_height) << 32 | u64::from(style.size.to_bits()), style.weight, style.italic)
}
