//! One font instance in harfrust, set up as parley sets it up.

use fontique::QueryFont;
use harfrust::{Buffer, ClusterLevel, Direction, ShapeOptions, ShapePlan, ShaperFont, Tag};
use skrifa::FontRef;

use crate::text::alphabet::Script;
use crate::text::rules::Rules;

pub(super) struct Shaper {
    found: QueryFont,
    font: harfrust::Font,
    plans: [Option<ShapePlan>; 3],
    /// The lookups that each script runs.
    rules: [Option<Rules>; 3],
    buffer: Buffer,
}

/// A glyph that sits on the pen and moves it forward.
#[derive(Clone, Copy)]
pub(super) struct PlainGlyph {
    pub id: u16,
    pub advance: u16,
    /// The index of its first character.
    pub cluster: usize,
}

impl Shaper {
    /// Fails for a font with tables whose reach [`Rules`] cannot tell.
    pub(super) fn new(found: QueryFont) -> Option<Self> {
        if !Rules::understands(&FontRef::from_index(found.blob.data(), found.index).ok()?) {
            return None;
        }
        let variations = (found.synthesis.variation_settings().iter())
            .map(|&(tag, value)| harfrust::font::Variation { tag, value });
        let file = harfrust::Font::new(found.blob.clone().into_raw_parts().0, found.index)?;
        let font = file.instance_builder().variations(variations).build();
        Some(Self {
            found,
            font,
            plans: Default::default(),
            rules: Default::default(),
            buffer: Buffer::new(),
        })
    }

    /// A character's glyph before any rule has run, or 0 if the font lacks it.
    pub(super) fn nominal_glyph(&self, c: char) -> u32 {
        self.found.charmap().and_then(|charmap| charmap.map(c)).unwrap_or(0)
    }

    /// Asks a question of the lookups for a script. `None` means that they could not be read.
    pub(super) fn ask(
        &mut self,
        script: Script,
        question: impl FnOnce(&Rules, &FontRef<'_>) -> Option<bool>,
    ) -> Option<bool> {
        let tables = FontRef::from_index(self.found.blob.data(), self.found.index).ok()?;
        question(self.rules[script as usize].get_or_insert_with(|| Rules::new(&tables, script)), &tables)
    }

    /// Shapes text in one script. Fails unless every glyph is plain and has characters of its own.
    pub(super) fn shape(
        &mut self,
        script: Script,
        text: impl Iterator<Item = char>,
    ) -> Option<Vec<PlainGlyph>> {
        let tag = Tag::new([b"Latn", b"Grek", b"Cyrl"][script as usize]);
        let (direction, writing) = (Direction::LeftToRight, harfrust::Script::from_iso15924_tag(tag));
        let plan = self.plans[script as usize]
            .get_or_insert_with(|| ShapePlan::new(&self.font, direction, writing, None, &[]));
        let buffer = &mut self.buffer;
        buffer.clear();
        buffer.set_cluster_level(ClusterLevel::MonotoneCharacters);
        for (index, c) in (0..).zip(text) {
            buffer.push(c.into(), index);
        }
        buffer.set_direction(direction);
        buffer.set_script(writing);
        harfrust::shape(&ShaperFont::new(&self.font), buffer, ShapeOptions::new().plan(Some(plan))).ok()?;

        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, position)| {
            let (id, advance) = (info.glyph_id.try_into().ok()?, position.x_advance.try_into().ok()?);
            // Lookups may skip a mark, which has no advance, and so join glyphs that are not neighbours.
            let plain = position.x_offset == 0 && position.y_offset == 0 && advance > 0;
            plain.then_some(PlainGlyph { id, advance, cluster: info.cluster as usize })
        });
        glyphs.collect::<Option<Vec<_>>>().filter(|glyphs| glyphs.is_sorted_by(|a, b| a.cluster < b.cluster))
    }
}
