//! What parley finds out about a text before it looks at fonts: graphemes, line breaks, directions and scripts.
//!
//! That depends on the properties of letters and digits, not on which they are. So results are kept by the
//! text's pattern, in which each stands for all that have its properties.

use icu_properties::props::{
    BidiClass, EastAsianWidth, Emoji, GeneralCategory, GeneralCategoryGroup as Group, GraphemeClusterBreak,
    IndicConjunctBreak, LineBreak, Script,
};
use icu_properties::{CodePointMapData, CodePointSetData};
use parley::LineBreakContext;
use parley_engine::{Analysis, AnalysisDataSources, AnalysisOptions, Analyzer};
use rustc_hash::FxHashMap;

use super::char_map::CharMap;
use crate::text::alphabet::{Class, breaks_between, breaks_in_alphabet, classify};
use crate::text::general::{Weight, base_direction};
use crate::text::words::{dictionaries_for, needs_dictionary};

const MAX_BYTES: usize = 1 << 20;

/// What is known about one character.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// Its own, or that of the letters before it.
    pub script: Script,
    flags: u8,
}

impl Mark {
    pub(super) const BREAK_BEFORE: u8 = 1;
    pub(super) const STARTS_GRAPHEME: u8 = 2;
    /// Its script or level of embedding is not that of the character before.
    pub(super) const STARTS_RUN: u8 = 4;
    pub(super) const RTL: u8 = 8;
    /// It is not at the paragraph's own level.
    pub(super) const EMBEDDED: u8 = 16;
    pub(super) const IGNORABLE: u8 = 32;

    #[inline]
    pub(super) fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

#[derive(Default)]
pub(super) struct Analysed {
    pub marks: Vec<Mark>,
    pub weight: Weight,
}

type Properties = (
    Script,
    BidiClass,
    LineBreak,
    GraphemeClusterBreak,
    GeneralCategory,
    EastAsianWidth,
    IndicConjunctBreak,
    usize,
    bool,
);

#[derive(Default)]
pub(super) struct Analyses {
    /// What each character is in a pattern. Those that only the general path takes have nothing.
    stand_ins: CharMap<Option<char>>,
    first_with: FxHashMap<Properties, char>,
    /// The key is the direction and the pattern.
    indices: FxHashMap<Box<[char]>, usize>,
    known: Vec<Analysed>,
    bytes: usize,
    pattern: Vec<char>,
    ascii: Analysed,
    parley: (Analyzer, Analysis),
}

impl Analyses {
    pub(super) fn get(&mut self, text: &str, rtl: Option<bool>) -> Option<&Analysed> {
        if rtl != Some(true) && text.is_ascii() {
            return self.of_ascii(text);
        }
        if self.bytes > MAX_BYTES {
            *self = Self::default();
        }
        self.pattern.clear();
        self.pattern.push(rtl.map_or('?', |rtl| if rtl { '<' } else { '>' }));
        for c in text.chars() {
            let stand_in = match self.stand_ins.get(c) {
                Some(&known) => known,
                None => self.learn(c),
            };
            self.pattern.push(stand_in?);
        }
        let index = match self.indices.get(&self.pattern[..]) {
            Some(&index) => index,
            None => self.analyse(text, rtl),
        };
        Some(&self.known[index])
    }

    fn of_ascii(&mut self, text: &str) -> Option<&Analysed> {
        self.ascii.marks.clear();
        let mut before = '\n';
        for byte in text.bytes() {
            let c = match byte {
                b' '..=b'~' | b'\n' => char::from(byte),
                b'\t' => ' ',
                _ => return None,
            };
            let flags =
                Mark::STARTS_GRAPHEME | if breaks_in_alphabet(before, c) { Mark::BREAK_BEFORE } else { 0 };
            self.ascii.marks.push(Mark { script: Script::Latin, flags });
            before = c;
        }
        self.ascii.weight = Weight::of_text(text);
        Some(&self.ascii)
    }

    #[cold]
    fn learn(&mut self, c: char) -> Option<char> {
        let category = CodePointMapData::<GeneralCategory>::new().get(c);
        let is_pictograph = !c.is_ascii() && CodePointSetData::new::<Emoji>().contains(c);
        let stand_in = match c {
            '\n' | '\t' => Some(c),
            // A soft hyphen, a fraction slash, an image's place and other line breaks.
            '\u{ad}' | '\u{2044}' | '\u{fffc}' | '\u{2028}' | '\u{2029}' => None,
            _ if c.is_control() => None,
            _ if needs_dictionary(c) || is_pictograph => Some(c),
            _ if !Group::Letter.union(Group::DecimalNumber).contains(category) => Some(c),
            _ => {
                let properties = (
                    CodePointMapData::new().get(c),
                    CodePointMapData::new().get(c),
                    CodePointMapData::new().get(c),
                    CodePointMapData::new().get(c),
                    category,
                    CodePointMapData::new().get(c),
                    CodePointMapData::new().get(c),
                    c.len_utf8(),
                    classify(c) == Class::Outside,
                );
                Some(*self.first_with.entry(properties).or_insert(c))
            }
        };
        self.bytes += self.stand_ins.insert(c, stand_in);
        stand_in
    }

    #[cold]
    fn analyse(&mut self, text: &str, rtl: Option<bool>) -> usize {
        let (analyzer, analysis) = &mut self.parley;
        let options = AnalysisOptions {
            base_direction: base_direction(rtl),
            line_break_override: Some(&|at: LineBreakContext| breaks_between(at.before, at.after)),
            ..AnalysisOptions::default()
        };
        let sources = AnalysisDataSources::new(dictionaries_for(text));
        analyzer.analyze(&text.replace('\t', " "), &options, analysis, &sources);

        let is_real =
            |script: &Script| !matches!(*script, Script::Common | Script::Inherited | Script::Unknown);
        let first = analysis.char_info().iter().map(|info| info.script).find(is_real);
        let (base, mut last) = (analysis.paragraph_level(), None);
        let marks = analysis.char_info().iter().enumerate().map(|(index, info)| {
            let level = analysis.bidi_levels().get(index).copied().unwrap_or(base);
            let inherited = last.map(|(script, _)| script).or(first).unwrap_or(Script::Latin);
            let script = Some(info.script).filter(is_real).unwrap_or(inherited);
            let flags = [
                (Mark::BREAK_BEFORE, info.is_soft_wrap_opportunity()),
                (Mark::STARTS_GRAPHEME, info.is_grapheme_start()),
                (Mark::STARTS_RUN, last.replace((script, level)) != Some((script, level))),
                (Mark::RTL, level.is_rtl()),
                (Mark::EMBEDDED, level != base),
                (Mark::IGNORABLE, info.is_default_ignorable()),
            ];
            Mark {
                script,
                flags: flags.into_iter().filter(|&(_, is_set)| is_set).map(|(flag, _)| flag).sum(),
            }
        });
        self.known.push(Analysed { marks: marks.collect(), weight: Weight::of_text(text) });
        self.bytes += 128 + 8 * self.pattern.len();
        self.indices.insert(self.pattern[..].into(), self.known.len() - 1);
        self.known.len() - 1
    }
}
