//! The advances of text in one font, script and direction, from pairs of glyphs and from words.
//!
//! Where the font's [`Rules`] prove that two neighbours only kern, the pair decides the first one's advance.
//! Around any other pair, the text is shaped out to characters that no rule mentions, and that word is kept.

use harfrust::{Buffer, ClusterLevel, Direction, Feature, ShapeOptions, ShapePlan, ShaperFont, Tag};
use icu_properties::props::{
    DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup as Group, JoiningType, Script,
};
use icu_properties::{CodePointMapData, CodePointSetData, PropertyNamesShort};
use lanai_budget::Budget;
use parley::FontData;
use parley_engine::FontInstance;
use rustc_hash::FxHashMap;
use skrifa::{FontRef, MetadataProvider};

use super::analysis::Mark;
use super::char_map::CharMap;
use crate::text::TextStyle;
use crate::text::rules::Rules;

/// In place of an advance, for a character that is in the cluster of the one before.
pub(super) const JOINED: i32 = i32::MIN;

/// What parley turns off where letters are spaced.
const OPTIONAL_LIGATURES: [&[u8; 4]; 4] = [b"liga", b"clig", b"dlig", b"hlig"];

/// The scripts whose letters the shaper treats by the font's rules alone.
const SIMPLE: [Script; 13] = [
    Script::Common,
    Script::Latin,
    Script::Greek,
    Script::Cyrillic,
    Script::Armenian,
    Script::Georgian,
    Script::Ethiopic,
    Script::Hebrew,
    Script::Han,
    Script::Hiragana,
    Script::Katakana,
    Script::Bopomofo,
    Script::Hangul,
];

/// A character that has one glyph, its own, unless a rule changes it.
#[derive(Clone, Copy)]
struct Letter {
    glyph: u32,
    advance: i32,
    starts_rules: bool,
    kerns: bool,
}

pub(super) struct Advances {
    file: FontData,
    font: harfrust::Font,
    plan: ShapePlan,
    features: Vec<Feature>,
    direction: Direction,
    script: harfrust::Script,
    language: Option<harfrust::Language>,
    /// Whether the direction is not the script's. The shaper then turns a run round, unless it has a digit.
    is_backwards: bool,
    rules: Rules,
    letters: CharMap<Option<Letter>>,
    /// By glyph.
    pairs: FxHashMap<u64, Option<i32>>,
    separators: FxHashMap<u32, bool>,
    words: FxHashMap<Box<[char]>, Box<[i32]>>,
    buffer: Buffer,
    /// About what its tables take.
    pub bytes: usize,
}

impl Advances {
    pub(super) fn new(instance: &FontInstance, script: Script, rtl: bool, style: &TextStyle) -> Option<Self> {
        let file = instance.font.clone();
        let tables = FontRef::from_index(file.data.data(), file.index).ok().filter(Rules::is_opentype)?;
        let variations = (instance.synthesis.variation_settings().iter())
            .map(|&(tag, value)| harfrust::font::Variation { tag, value });
        let font = harfrust::Font::new(file.data.clone().into_raw_parts().0, file.index)?;
        let font = font.instance_builder().variations(variations).build();

        let off =
            OPTIONAL_LIGATURES.iter().filter(|_| style.used_letter_spacing() != 0.0).map(|&&tag| (tag, 0));
        let given = style.used_features().iter().map(|feature| (feature.tag.to_bytes(), feature.value));
        let features: Vec<_> = off
            .chain(given.clone())
            .map(|(tag, value)| Feature::new(Tag::new(&tag), value.into(), ..))
            .collect();
        let turned_on: Vec<_> =
            given.filter(|&(_, value)| value != 0).map(|(tag, _)| skrifa::Tag::new(&tag)).collect();
        let rules = Rules::for_any_script(&tables, &turned_on);

        let name = PropertyNamesShort::<Script>::new().get(script)?.as_bytes().try_into().ok()?;
        let script = harfrust::Script::from_iso15924_tag(Tag::new(name))?;
        let direction = if rtl { Direction::RightToLeft } else { Direction::LeftToRight };
        let language = style.lang.and_then(|lang| lang.as_str().parse().ok());
        let mut buffer = Buffer::new();
        buffer.set_script(Some(script));
        buffer.guess_segment_properties();
        Some(Self {
            plan: ShapePlan::new(&font, direction, Some(script), language.as_ref(), &features),
            is_backwards: buffer.direction() != direction,
            file,
            font,
            features,
            direction,
            script,
            language,
            rules,
            letters: CharMap::default(),
            pairs: FxHashMap::default(),
            separators: FxHashMap::default(),
            words: FxHashMap::default(),
            buffer,
            bytes: 32 << 10,
        })
    }

    /// Replaces `out` with an advance in font units, or [`JOINED`], for each character of a run.
    pub(super) fn of(
        &mut self,
        run: &[char],
        marks: &[Mark],
        out: &mut Vec<i32>,
        budget: &Budget,
    ) -> Option<()> {
        out.clear();
        let (mut done, mut letter) = (0, self.letter(*run.first()?, budget));
        while out.len() < run.len() {
            let at = out.len();
            let next = run.get(at + 1).map(|&c| self.letter(c, budget));
            let advance = match (letter, next) {
                _ if self.is_backwards && !run[at..].iter().take(2).any(|c| c.is_numeric()) => None,
                (Some(a), None) => {
                    (!a.starts_rules).then_some(a.advance).or_else(|| self.pair(a, None, run, at, budget))
                }
                (Some(a), Some(Some(b))) if !(a.kerns || a.starts_rules || b.starts_rules) => Some(a.advance),
                (Some(a), Some(Some(b))) => self.pair(a, Some(b), run, at, budget),
                _ => None,
            };
            if let Some(advance) = advance {
                out.push(advance);
                letter = next.flatten();
                continue;
            }
            let start = (done + 1..=at).rfind(|&it| self.separates(run, marks, it, budget)).unwrap_or(done);
            let end = (at + 1..run.len()).find(|&it| self.separates(run, marks, it, budget));
            out.truncate(start);
            self.word(&run[start..end.map_or(run.len(), |end| end + 1)], out, budget)?;
            if let Some(end) = end {
                (done, letter) = (end, self.letter(run[end], budget));
                // The separator's advance is left to what follows it, so the word must not have changed it.
                (out.pop()? == letter?.advance).then_some(())?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn letter(&mut self, c: char, budget: &Budget) -> Option<Letter> {
        match self.letters.get(c) {
            Some(&known) => known,
            None => self.add_letter(c, budget),
        }
    }

    #[cold]
    fn add_letter(&mut self, c: char, budget: &Budget) -> Option<Letter> {
        budget.check().ok()?;
        let letter = self.learn_letter(c);
        self.bytes += self.letters.insert(c, letter);
        letter
    }

    fn learn_letter(&mut self, c: char) -> Option<Letter> {
        let category = CodePointMapData::<GeneralCategory>::new().get(c);
        let is_simple = SIMPLE.contains(&CodePointMapData::<Script>::new().get(c));
        // Old Korean letters are put together into syllables.
        let is_jamo =
            matches!(c, '\u{1100}'..='\u{11ff}' | '\u{a960}'..='\u{a97f}' | '\u{d7b0}'..='\u{d7ff}');
        if !(is_simple || category == GeneralCategory::DecimalNumber)
            || Group::Mark.union(Group::Format).union(Group::ModifierSymbol).contains(category)
            || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
            || is_jamo
            || joins(c)
        {
            return None;
        }
        self.shape(&[c])?;
        let ([info], [position]) = (self.buffer.glyph_infos(), self.buffer.glyph_positions()) else {
            return None;
        };
        let (glyph, advance, tables) = (info.glyph_id, position.x_advance, self.tables()?);
        // Lookups may skip a mark, which has no advance, and so join glyphs that are not neighbours.
        if advance <= 0 || tables.charmap().map(c).map_or(0, |nominal| nominal.to_u32()) != glyph {
            return None;
        }
        let (starts_rules, kerns) = (self.rules.start_at(&tables, glyph)?, self.rules.kerns(&tables, glyph)?);
        Some(Letter { glyph, advance, starts_rules, kerns })
    }

    /// The advance of the letter `a`, which is `at` a place in a run, if it depends on nothing but the next.
    #[inline(always)]
    fn pair(
        &mut self,
        a: Letter,
        b: Option<Letter>,
        run: &[char],
        at: usize,
        budget: &Budget,
    ) -> Option<i32> {
        let key = u64::from(a.glyph) << 32 | u64::from(b.map_or(u32::MAX, |b| b.glyph));
        match self.pairs.get(&key) {
            Some(&known) => known,
            None => self.add_pair(key, (a, b), &run[at..run.len().min(at + 2)], budget),
        }
    }

    #[cold]
    fn add_pair(
        &mut self,
        key: u64,
        (a, b): (Letter, Option<Letter>),
        text: &[char],
        budget: &Budget,
    ) -> Option<i32> {
        budget.check().ok()?;
        let advance = self.learn_pair(a, b, text);
        self.bytes += 32;
        *self.pairs.entry(key).or_insert(advance)
    }

    fn learn_pair(&mut self, a: Letter, b: Option<Letter>, text: &[char]) -> Option<i32> {
        let tables = self.tables()?;
        if a.starts_rules && self.rules.fire_before(&tables, a.glyph, b.map_or(0, |b| b.glyph))? {
            return None;
        }
        let Some(b) = b else { return Some(a.advance) };
        if b.starts_rules && self.rules.fire_after(&tables, b.glyph, a.glyph)? {
            return None;
        }
        match *self.by_character(text)? {
            [first, second] if second == b.advance => Some(first),
            _ => None,
        }
    }

    /// Whether no rule reaches across the character `at` a place in a run.
    #[inline]
    fn separates(&mut self, run: &[char], marks: &[Mark], at: usize, budget: &Budget) -> bool {
        let is_grapheme = marks[at..].iter().take(2).all(|mark| mark.has(Mark::STARTS_GRAPHEME));
        // The question takes a walk over all the rules, which is not worth it for each letter.
        let is_likely = matches!(run[at], '\0'..='@' | '\u{2000}'..='\u{206f}' | '\u{3000}'..='\u{3002}');
        if self.is_backwards || !is_grapheme || !is_likely {
            return false;
        }
        let Some(Letter { glyph, .. }) = self.letter(run[at], budget) else { return false };
        if let Some(&known) = self.separators.get(&glyph) {
            return known;
        }
        let separates = self.tables().and_then(|tables| self.rules.mention(&tables, glyph)) == Some(false);
        *self.separators.entry(glyph).or_insert(separates)
    }

    fn word(&mut self, word: &[char], out: &mut Vec<i32>, budget: &Budget) -> Option<()> {
        if let Some(known) = self.words.get(word) {
            out.extend_from_slice(known);
            return Some(());
        }
        budget.check().ok()?;
        let advances = self.by_character(word)?;
        out.extend_from_slice(&advances);
        self.bytes += 96 + 8 * word.len();
        self.words.insert(word.into(), advances);
        Some(())
    }

    fn by_character(&mut self, text: &[char]) -> Option<Box<[i32]>> {
        self.shape(text)?;
        let mut advances = vec![JOINED; text.len()];
        for (info, position) in self.buffer.glyph_infos().iter().zip(self.buffer.glyph_positions()) {
            let sum = advances.get_mut(info.cluster as usize)?;
            *sum = if *sum == JOINED { position.x_advance } else { sum.checked_add(position.x_advance)? };
        }
        (*advances.first()? != JOINED).then(|| advances.into())
    }

    fn shape(&mut self, text: &[char]) -> Option<()> {
        let buffer = &mut self.buffer;
        buffer.clear();
        buffer.set_cluster_level(ClusterLevel::MonotoneCharacters);
        for (index, &c) in (0..).zip(text) {
            buffer.push(c.into(), index);
        }
        buffer.set_direction(self.direction);
        buffer.set_script(Some(self.script));
        buffer.set_language(self.language.clone());
        let options = ShapeOptions::new().plan(Some(&self.plan)).features(&self.features);
        harfrust::shape(&ShaperFont::new(&self.font), buffer, options).ok()
    }

    fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.file.data.data(), self.file.index).ok()
    }
}

/// Whether a character takes part in the joining of Arabic and the scripts like it.
pub(super) fn joins(c: char) -> bool {
    !c.is_ascii() && CodePointMapData::<JoiningType>::new().get(c) != JoiningType::NonJoining
}
