//! The general path: any text, through parley. Recent results are kept, since drawing asks for them again.

mod build;
mod draw;
mod geometry;
mod hyphens;
mod shaped;
mod weight;

use std::hash::{Hash, Hasher};
use std::ops::Range;

use lanai_budget::{Budget, Exceeded};
use parley::LayoutContext;
use rustc_hash::{FxHashMap, FxHasher};

pub(super) use self::build::{base_direction, wants_emoji};
pub(crate) use self::geometry::Area;
pub(super) use self::geometry::{Caret, Place};
pub(super) use self::shaped::Shaped;
pub(super) use self::weight::Weight;
use super::library::Library;
use super::{Paragraph, TextStyle};

/// What the cache may hold beside its largest entry, which would otherwise push out the rest on every frame.
const CACHE_BYTES: usize = 8 << 20;

#[derive(Default)]
pub(super) struct GeneralPath {
    /// Made when first needed: many interfaces never leave the short path.
    context: Option<Box<LayoutContext<build::SpanIndex>>>,
    cache: FxHashMap<u64, Box<Entry>>,
    cached_bytes: usize,
    largest_entry: usize,
}

struct Entry {
    text: Box<str>,
    style: TextStyle,
    spans: Box<[(Range<usize>, TextStyle)]>,
    max_lines: u32,
    weight: Weight,
    shaped: Shaped,
}

impl Entry {
    fn is_for(&self, paragraph: Paragraph<'_>) -> bool {
        let kept =
            Paragraph { text: &self.text, style: &self.style, spans: &self.spans, max_lines: self.max_lines };
        kept.text == paragraph.text
            && kept.max_lines == paragraph.max_lines
            && styles(kept).eq(styles(paragraph))
    }
}

/// A paragraph's styles without their paint, so that a change of colour shapes nothing.
fn styles(paragraph: Paragraph<'_>) -> impl Iterator<Item = impl Eq + Hash> {
    let spans = paragraph.spans.iter().map(|(range, style)| (range.clone(), style));
    [(0..0, paragraph.style)].into_iter().chain(spans).map(|(range, style)| (range, style.shape_key()))
}

impl GeneralPath {
    /// Shapes a paragraph or finds it. The budget pays the same either way, since other scenes share the cache.
    pub(super) fn cached(
        &mut self,
        paragraph: Paragraph<'_>,
        library: &mut Library,
        budget: &Budget,
    ) -> Result<&mut Shaped, Exceeded> {
        let mut hasher = FxHasher::default();
        (paragraph.text, paragraph.max_lines).hash(&mut hasher);
        styles(paragraph).for_each(|style| style.hash(&mut hasher));
        let key = hasher.finish();

        let found = self.cache.remove(&key).filter(|entry| entry.is_for(paragraph));
        let weight = found
            .as_ref()
            .map_or_else(|| Weight::of_text(paragraph.text).styled(paragraph, library), |entry| entry.weight);
        let _memory = weight.admit(budget)?;
        let entry = found.unwrap_or_else(|| {
            self.make_room(paragraph, weight);
            let Paragraph { text, style, spans, max_lines } = paragraph;
            let shaped = self.build(paragraph, library);
            Box::new(Entry {
                text: text.into(),
                style: style.clone(),
                spans: spans.into(),
                max_lines,
                weight,
                shaped,
            })
        });
        Ok(&mut self.cache.entry(key).insert_entry(entry).into_mut().shaped)
    }

    fn make_room(&mut self, paragraph: Paragraph<'_>, weight: Weight) {
        let styles = paragraph.spans.iter().map(|(_, style)| style).chain([paragraph.style]);
        let font_lists: usize = styles.filter_map(|style| style.font.as_deref()).map(str::len).sum();
        let bytes = weight.bytes() + font_lists;
        if self.cached_bytes + bytes > CACHE_BYTES + self.largest_entry.max(bytes) {
            self.cache.clear();
            (self.cached_bytes, self.largest_entry) = (0, 0);
        }
        self.cached_bytes += bytes;
        self.largest_entry = self.largest_entry.max(bytes);
    }
}
