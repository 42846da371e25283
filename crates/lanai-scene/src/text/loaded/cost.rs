//! The most that a font's rules can make the shaper do for one character.
//!
//! The shaper cannot be interrupted. Rules can turn one glyph into thousands, and try thousands of rules on each.

use lanai_budget::Budget;
use rustc_hash::FxHashMap;
use skrifa::raw::tables::gpos::PositionSubtables as Pos;
use skrifa::raw::tables::gsub::{LigatureSubst, MultipleSubst, SubstitutionSubtables as Sub};
use skrifa::raw::tables::layout::{
    ChainedSequenceContext as Chain, FeatureList, FeatureVariations, ScriptList, SequenceContext as Context,
    SequenceLookupRecord,
};
use skrifa::raw::types::BigEndian;
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{FontRef, Tag};

use super::FontError;

/// So many tries of a rule take about as long as all that is done for a byte of plain text.
const TRIES_PER_UNIT: u64 = 2048;
/// With more, a line could hardly hold a sentence.
const MAX_WEIGHT: u64 = 2048;
/// The parts of a font that are looked at. Parts can be shared, so a small file may have any number.
const MAX_PARTS: u64 = 1 << 20;
const MAX_DEPTH: usize = 8;

/// The worst that a lookup can do at one glyph.
#[derive(Clone, Copy)]
struct Cost {
    tries: u64,
    /// How many glyphs it may become.
    growth: u64,
}

impl Cost {
    const NONE: Self = Self { tries: 0, growth: 1 };

    fn then(self, next: Self) -> Self {
        Self { tries: self.tries.saturating_add(next.tries), growth: self.growth.saturating_mul(next.growth) }
    }

    fn or(self, other: Self) -> Self {
        Self { tries: self.tries.max(other.tries), growth: self.growth.max(other.growth) }
    }
}

impl From<ReadError> for FontError {
    fn from(_: ReadError) -> Self {
        Self::Invalid
    }
}

/// How many bytes of plain text one character in this font counts as.
pub(super) fn weight_of_a_character(font: &FontRef<'_>, budget: &Budget) -> Result<usize, FontError> {
    // Apple's tables are programs, whose cost cannot be read.
    if [b"morx", b"mort", b"kerx"].iter().any(|tag| font.table_data(Tag::new(tag)).is_some()) {
        return Err(FontError::TooIntricate);
    }
    let kerning = font.kern().map_or(0, |kern| kern.subtables().take(MAX_PARTS as usize).count());
    let mut total = Cost { tries: kerning as u64, growth: 1 };
    let mut walk = Walk { font, budget, positions: false, known: FxHashMap::default(), parts: 0 };
    if let Ok(gsub) = font.gsub() {
        total = total.then(walk.table(
            gsub.script_list()?,
            gsub.feature_list()?,
            gsub.feature_variations().transpose()?,
        )?);
    }
    if let Ok(gpos) = font.gpos() {
        (walk.positions, walk.known) = (true, FxHashMap::default());
        total = total.then(walk.table(
            gpos.script_list()?,
            gpos.feature_list()?,
            gpos.feature_variations().transpose()?,
        )?);
    }
    // Each glyph also takes memory, and a pass of each later step.
    let weight = total.tries.saturating_add(TRIES_PER_UNIT / 8).saturating_mul(total.growth) / TRIES_PER_UNIT;
    if weight > MAX_WEIGHT { Err(FontError::TooIntricate) } else { Ok(weight.max(1) as usize) }
}

struct Walk<'a> {
    font: &'a FontRef<'a>,
    budget: &'a Budget,
    /// Whether it is in the table of positions, or of substitutions.
    positions: bool,
    known: FxHashMap<u16, Cost>,
    parts: u64,
}

/// The cost of a lookup's subtables so far: all are tried, and then one rule is applied.
struct Tally {
    tries: u64,
    applied: Cost,
    depth: usize,
}

impl Walk<'_> {
    fn count(&mut self, parts: usize) -> Result<(), FontError> {
        self.parts += parts as u64;
        self.budget.charge(parts as u64).map_err(FontError::Limit)?;
        if self.parts > MAX_PARTS { Err(FontError::TooIntricate) } else { Ok(()) }
    }

    /// A script can turn on any feature, so all count.
    fn table(
        &mut self,
        scripts: ScriptList<'_>,
        features: FeatureList<'_>,
        variations: Option<FeatureVariations<'_>>,
    ) -> Result<Cost, FontError> {
        for index in 0..scripts.script_count() {
            let script = scripts.get(index)?;
            self.count(1 + usize::from(script.lang_sys_count()))?;
        }
        let mut used = std::collections::BTreeSet::new();
        for index in 0..features.feature_count() {
            let lookups = features.get(index)?.lookup_list_indices();
            self.count(1 + lookups.len())?;
            used.extend(lookups.iter().map(BigEndian::get));
        }
        for (variations, record) in variations
            .iter()
            .flat_map(|it| it.feature_variation_records().iter().map(move |record| (it, record)))
        {
            self.count(1)?;
            let Some(table) = record.feature_table_substitution(variations.offset_data()).transpose()? else {
                continue;
            };
            for substitution in table.substitutions() {
                let lookups = substitution.alternate_feature(table.offset_data())?.lookup_list_indices();
                self.count(1 + lookups.len())?;
                used.extend(lookups.iter().map(BigEndian::get));
            }
        }
        used.into_iter().try_fold(Cost::NONE, |total, index| Ok(total.then(self.lookup(index, 0)?)))
    }

    fn lookup(&mut self, index: u16, depth: usize) -> Result<Cost, FontError> {
        if let Some(&known) = self.known.get(&index) {
            return Ok(known);
        }
        if depth > MAX_DEPTH {
            return Err(FontError::TooIntricate);
        }
        let tally = &mut Tally { tries: 1, applied: Cost::NONE, depth };
        let count = if self.positions {
            match self.font.gpos()?.lookup_list()?.lookups().get(index.into())?.subtables()? {
                Pos::Contextual(tables) => {
                    tables.iter().try_for_each(|it| self.context(it?, tally)).map(|()| tables.len())?
                }
                Pos::ChainContextual(tables) => {
                    tables.iter().try_for_each(|it| self.chain(it?, tally)).map(|()| tables.len())?
                }
                Pos::Single(tables) => tables.len(),
                Pos::Pair(tables) => tables.len(),
                Pos::Cursive(tables) => tables.len(),
                Pos::MarkToBase(tables) => tables.len(),
                Pos::MarkToLig(tables) => tables.len(),
                Pos::MarkToMark(tables) => tables.len(),
                Pos::EmptyExtension => 0,
            }
        } else {
            match self.font.gsub()?.lookup_list()?.lookups().get(index.into())?.subtables()? {
                Sub::Multiple(tables) => {
                    tables.iter().try_for_each(|it| self.multiple(it?, tally)).map(|()| tables.len())?
                }
                Sub::Ligature(tables) => {
                    tables.iter().try_for_each(|it| self.ligatures(it?, tally)).map(|()| tables.len())?
                }
                Sub::Contextual(tables) => {
                    tables.iter().try_for_each(|it| self.context(it?, tally)).map(|()| tables.len())?
                }
                Sub::ChainContextual(tables) => {
                    tables.iter().try_for_each(|it| self.chain(it?, tally)).map(|()| tables.len())?
                }
                Sub::Single(tables) => tables.len(),
                Sub::Alternate(tables) => tables.len(),
                Sub::Reverse(tables) => tables.len(),
                Sub::EmptyExtension => 0,
            }
        };
        tally.tries += count as u64;
        // The shaper reads all of a subtable's coverage when it first meets it.
        self.count(64 * count)?;
        let cost = Cost { tries: tally.tries, growth: 1 }.then(tally.applied);
        Ok(*self.known.entry(index).or_insert(cost))
    }

    fn multiple(&mut self, table: MultipleSubst<'_>, tally: &mut Tally) -> Result<(), FontError> {
        let MultipleSubst::Format1(table) = table else { return Err(FontError::TooIntricate) };
        self.count(table.sequence_count().into())?;
        for sequence in table.sequences().iter() {
            tally.applied = tally.applied.or(Cost { tries: 0, growth: sequence?.glyph_count().into() });
        }
        Ok(())
    }

    fn ligatures(&mut self, table: LigatureSubst<'_>, tally: &mut Tally) -> Result<(), FontError> {
        let LigatureSubst::Format1(table) = table else { return Err(FontError::TooIntricate) };
        self.sets(table.ligature_sets().iter().map(Some), tally, |walk, set, tally| {
            set.ligatures().iter().map(|it| walk.rule(it?.component_glyph_ids().len(), &[], tally)).sum()
        })
    }

    fn context(&mut self, table: Context<'_>, tally: &mut Tally) -> Result<(), FontError> {
        match table {
            Context::Format1(table) => self.sets(table.seq_rule_sets().iter(), tally, |walk, set, tally| {
                set.seq_rules()
                    .iter()
                    .map(|it| {
                        let it = it?;
                        walk.rule(it.input_sequence().len(), it.seq_lookup_records(), tally)
                    })
                    .sum()
            }),
            Context::Format2(table) => {
                self.sets(table.class_seq_rule_sets().iter(), tally, |walk, set, tally| {
                    set.class_seq_rules()
                        .iter()
                        .map(|it| {
                            let it = it?;
                            walk.rule(it.input_sequence().len(), it.seq_lookup_records(), tally)
                        })
                        .sum()
                })
            }
            Context::Format3(table) => {
                tally.tries += self.rule(table.glyph_count().into(), table.seq_lookup_records(), tally)?;
                Ok(())
            }
            _ => Err(FontError::TooIntricate),
        }
    }

    fn chain(&mut self, table: Chain<'_>, tally: &mut Tally) -> Result<(), FontError> {
        match table {
            Chain::Format1(table) => {
                self.sets(table.chained_seq_rule_sets().iter(), tally, |walk, set, tally| {
                    set.chained_seq_rules()
                        .iter()
                        .map(|it| {
                            let it = it?;
                            let length = it.backtrack_sequence().len()
                                + it.input_sequence().len()
                                + it.lookahead_sequence().len();
                            walk.rule(length, it.seq_lookup_records(), tally)
                        })
                        .sum()
                })
            }
            Chain::Format2(table) => {
                self.sets(table.chained_class_seq_rule_sets().iter(), tally, |walk, set, tally| {
                    set.chained_class_seq_rules()
                        .iter()
                        .map(|it| {
                            let it = it?;
                            let length = it.backtrack_sequence().len()
                                + it.input_sequence().len()
                                + it.lookahead_sequence().len();
                            walk.rule(length, it.seq_lookup_records(), tally)
                        })
                        .sum()
                })
            }
            Chain::Format3(table) => {
                let counts =
                    [table.backtrack_glyph_count(), table.input_glyph_count(), table.lookahead_glyph_count()];
                tally.tries +=
                    self.rule(counts.map(usize::from).iter().sum(), table.seq_lookup_records(), tally)?;
                Ok(())
            }
            _ => Err(FontError::TooIntricate),
        }
    }

    /// A glyph tries the rules of one of a subtable's sets.
    fn sets<T>(
        &mut self,
        sets: impl Iterator<Item = Option<Result<T, ReadError>>>,
        tally: &mut Tally,
        tries: impl Fn(&mut Self, T, &mut Tally) -> Result<u64, FontError>,
    ) -> Result<(), FontError> {
        let mut most = 0;
        for set in sets {
            self.count(1)?;
            if let Some(set) = set {
                most = most.max(tries(self, set?, tally)?);
            }
        }
        tally.tries += most;
        Ok(())
    }

    /// Notes what a rule that matches so many glyphs applies, and returns what it costs to try.
    fn rule(
        &mut self,
        length: usize,
        applies: &[SequenceLookupRecord],
        tally: &mut Tally,
    ) -> Result<u64, FontError> {
        self.count(1 + length / 8 + applies.len())?;
        let mut applied = Cost::NONE;
        for record in applies {
            applied = applied.then(self.lookup(record.lookup_list_index(), tally.depth + 1)?);
        }
        tally.applied = tally.applied.or(applied);
        Ok(1 + length as u64 / 4)
    }
}
