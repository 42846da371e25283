//! Reads a font's lookups to prove that none of its rules can fire in a text.
//!
//! The first rule to fire sees the glyphs as the character map gave them, so its first glyph and a neighbour
//! match a pair in the text. If no pair matches any rule in that way, nothing happens but plain kerning.
//! (harfrust's `unsafe_to_concat` flag would be less work, but it misses rules that fail on their input.)

mod search;

use std::collections::BTreeSet;

use skrifa::raw::tables::layout::{FeatureList, FeatureVariations, ScriptList};
use skrifa::raw::types::BigEndian;
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{FontRef, GlyphId, Tag};

use self::search::{Search, Test};
use crate::text::alphabet::Script;

/// What the shaper turns on for horizontal, left-to-right text in these scripts.
const DEFAULT_FEATURES: [&[u8; 4]; 22] = [
    b"rvrn", b"ltra", b"ltrm", b"rand", b"Harf", b"HARF", b"Buzz", b"BUZZ", b"abvm", b"blwm", b"ccmp",
    b"locl", b"mark", b"mkmk", b"rlig", b"calt", b"clig", b"curs", b"dist", b"kern", b"liga", b"rclt",
];

/// What it turns on besides for other scripts and directions.
const SCRIPT_FEATURES: [&[u8; 4]; 32] = [
    b"rtla", b"rtlm", b"stch", b"isol", b"fina", b"fin2", b"fin3", b"medi", b"med2", b"init", b"mset",
    b"nukt", b"akhn", b"rphf", b"rkrf", b"pref", b"blwf", b"abvf", b"half", b"pstf", b"vatu", b"cjct",
    b"pres", b"abvs", b"blws", b"psts", b"haln", b"cfar", b"ljmo", b"vjmo", b"tjmo", b"chws",
];

/// The indices of the lookups that one script runs.
pub(super) struct Rules {
    substitutions: Vec<u16>,
    positionings: Vec<u16>,
}

impl Rules {
    /// Whether the font shapes by OpenType lookups alone, and by the same ones in every instance.
    pub(super) fn understands(font: &FontRef<'_>) -> bool {
        Self::is_opentype(font)
            && !font.gsub().is_ok_and(|gsub| gsub.feature_variations().is_some())
            && !font.gpos().is_ok_and(|gpos| gpos.feature_variations().is_some())
    }

    /// Whether the font shapes by OpenType lookups alone.
    pub(super) fn is_opentype(font: &FontRef<'_>) -> bool {
        [b"morx", b"mort", b"kerx", b"trak"].iter().all(|tag| font.table_data(Tag::new(tag)).is_none())
    }

    /// Every lookup that may run in any script, language and instance, with some further features turned on.
    pub(super) fn for_any_script(font: &FontRef<'_>, further: &[Tag]) -> Self {
        let wanted = |tag: Tag| {
            let bytes = &tag.to_be_bytes();
            DEFAULT_FEATURES.contains(&bytes) || SCRIPT_FEATURES.contains(&bytes) || further.contains(&tag)
        };
        let gsub = font.gsub().and_then(|gsub| {
            all_lookups(
                gsub.script_list()?,
                gsub.feature_list()?,
                gsub.feature_variations().transpose()?,
                &wanted,
            )
        });
        let gpos = font.gpos().and_then(|gpos| {
            all_lookups(
                gpos.script_list()?,
                gpos.feature_list()?,
                gpos.feature_variations().transpose()?,
                &wanted,
            )
        });
        Self { substitutions: gsub.unwrap_or_default(), positionings: gpos.unwrap_or_default() }
    }

    /// Whether a glyph may be kerned against the next.
    pub(super) fn kerns(&self, font: &FontRef<'_>, glyph: u32) -> Option<bool> {
        let mut search = Search::new(Some(GlyphId::new(glyph)), &|_, _| false);
        search.positionings(font, &self.positionings).ok()?;
        Some(search.kerns || font.table_data(Tag::new(b"kern")).is_some())
    }

    pub(super) fn new(font: &FontRef<'_>, script: Script) -> Self {
        let gsub = font.gsub().and_then(|gsub| lookups(gsub.script_list()?, gsub.feature_list()?, script));
        let gpos = font.gpos().and_then(|gpos| lookups(gpos.script_list()?, gpos.feature_list()?, script));
        Self { substitutions: gsub.unwrap_or_default(), positionings: gpos.unwrap_or_default() }
    }

    /// Whether any rule starts at a glyph.
    pub(super) fn start_at(&self, font: &FontRef<'_>, glyph: u32) -> Option<bool> {
        self.any(font, Some(glyph), &|_, _| true)
    }

    /// Whether a rule may fire at a glyph, given the next one.
    pub(super) fn fire_before(&self, font: &FontRef<'_>, glyph: u32, next: u32) -> Option<bool> {
        self.any(font, Some(glyph), &|behind, ahead| {
            ahead.first().map_or(behind.is_empty(), |slot| slot.takes(next.into()))
        })
    }

    /// Whether a rule that only looks back may fire at a glyph, given the previous one.
    pub(super) fn fire_after(&self, font: &FontRef<'_>, glyph: u32, previous: u32) -> Option<bool> {
        self.any(font, Some(glyph), &|behind, ahead| {
            ahead.is_empty() && behind.first().is_some_and(|slot| slot.takes(previous.into()))
        })
    }

    /// Whether a glyph has any place in any rule. If not, no rule reaches across it.
    pub(super) fn mention(&self, font: &FontRef<'_>, glyph: u32) -> Option<bool> {
        let takes: Test<'_> =
            &|behind, ahead| behind.iter().chain(ahead).any(|slot| slot.takes(glyph.into()));
        Some(self.start_at(font, glyph)? || self.any(font, None, takes)?)
    }

    fn any(&self, font: &FontRef<'_>, first: Option<u32>, test: Test<'_>) -> Option<bool> {
        let mut search = Search::new(first.map(GlyphId::new), test);
        search.substitutions(font, &self.substitutions).ok()?;
        search.positionings(font, &self.positionings).ok()?;
        Some(search.found)
    }
}

fn all_lookups(
    scripts: ScriptList<'_>,
    features: FeatureList<'_>,
    variations: Option<FeatureVariations<'_>>,
    wanted: &dyn Fn(Tag) -> bool,
) -> Result<Vec<u16>, ReadError> {
    let mut required = BTreeSet::new();
    for script in (0..scripts.script_count()).filter_map(|index| scripts.get(index).ok()) {
        let named =
            (0..script.lang_sys_count()).filter_map(|index| Some(script.lang_sys(index).ok()?.element));
        let languages = named.chain(script.default_lang_sys().and_then(Result::ok));
        required.extend(languages.map(|language| language.required_feature_index()));
    }
    let mut lookups = BTreeSet::new();
    for index in 0..features.feature_count() {
        if let Ok(feature) = features.get(index)
            && (wanted(feature.tag) || required.contains(&index))
        {
            lookups.extend(feature.lookup_list_indices().iter().map(BigEndian::get));
        }
    }
    if let Some(variations) = variations {
        for record in variations.feature_variation_records() {
            let Some(Ok(table)) = record.feature_table_substitution(variations.offset_data()) else {
                continue;
            };
            let features =
                table.substitutions().iter().filter_map(|it| it.alternate_feature(table.offset_data()).ok());
            lookups.extend(features.flat_map(|feature| feature.lookup_list_indices()).map(BigEndian::get));
        }
    }
    Ok(lookups.into_iter().collect())
}

fn lookups(
    scripts: ScriptList<'_>,
    features: FeatureList<'_>,
    script: Script,
) -> Result<Vec<u16>, ReadError> {
    let mut lookups = Vec::new();
    // This falls back on the default script, as the shaper does.
    let Some(selected) = scripts.select(&[Tag::new([b"latn", b"grek", b"cyrl"][script as usize])]) else {
        return Ok(lookups);
    };
    let script = scripts.get(selected.index)?;
    let named = script.lang_sys_index_for_tag(Tag::new(b"dflt"));
    let named = named.map(|index| script.lang_sys(index).map(|language| language.element));
    let Some(language) = named.or(script.default_lang_sys()).transpose()? else { return Ok(lookups) };
    let required = language.required_feature_index();
    for index in language.feature_indices().iter().map(BigEndian::get).chain([required]) {
        if let Ok(feature) = features.get(index)
            && (index == required || DEFAULT_FEATURES.contains(&&feature.tag.to_be_bytes()))
        {
            lookups.extend(feature.lookup_list_indices().iter().map(BigEndian::get));
        }
    }
    Ok(lookups)
}
