//! A walk over the rules in a font's lookups, which shows each as the glyphs that it wants.

use skrifa::raw::tables::gpos::{CursivePos, PairPos, PositionSubtables as Pos};
use skrifa::raw::tables::gsub::{
    AlternateSubst, LigatureSubst, MultipleSubst, ReverseChainSingleSubst, SingleSubst,
    SubstitutionSubtables as Sub,
};
use skrifa::raw::tables::layout::{
    ChainedSequenceContext as Chain, ClassDef, CoverageTable, LookupFlag, SequenceContext,
};
use skrifa::raw::types::{BigEndian, GlyphId16};
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{FontRef, GlyphId};

/// What a rule wants at one place.
pub(super) enum Slot<'a> {
    Glyph(GlyphId16),
    Class(&'a Option<ClassDef<'a>>, u16),
    Set(CoverageTable<'a>),
    /// Stands for a rule whose reach is not known.
    Anything,
}

impl Slot<'_> {
    pub(super) fn takes(&self, glyph: GlyphId) -> bool {
        match self {
            Self::Glyph(wanted) => GlyphId::from(*wanted) == glyph,
            Self::Class(classes, wanted) => class_of(classes, glyph) == u32::from(*wanted),
            Self::Set(coverage) => coverage.get(glyph).is_some(),
            Self::Anything => true,
        }
    }
}

fn class_of(classes: &Option<ClassDef<'_>>, glyph: GlyphId) -> u32 {
    classes.as_ref().map_or(0, |classes| classes.get(glyph))
}

/// A question about what a rule wants behind and ahead of its first glyph, each from the nearest outwards.
pub(super) type Test<'a> = &'a dyn Fn(&[Slot<'_>], &[Slot<'_>]) -> bool;

/// Puts a test to the rules that start at `first`, or to all of them.
pub(super) struct Search<'a> {
    first: Option<GlyphId>,
    test: Test<'a>,
    /// Whether the current lookup passes over letters, so that any glyph may be a neighbour.
    skips: bool,
    pub found: bool,
    /// Whether a table of plain kerning has the first glyph.
    pub kerns: bool,
}

type Read = Result<(), ReadError>;

/// Formats for more than 65,535 glyphs are left to the general path.
const WIDE: Read = Err(ReadError::InvalidFormat(0));

impl<'t> Search<'t> {
    pub(super) fn new(first: Option<GlyphId>, test: Test<'t>) -> Self {
        Self { first, test, skips: false, found: false, kerns: false }
    }

    pub(super) fn substitutions(&mut self, font: &FontRef<'_>, indices: &[u16]) -> Read {
        for &index in indices {
            let lookup = font.gsub()?.lookup_list()?.lookups().get(index.into())?;
            self.enter(lookup.lookup_flag());
            match lookup.subtables()? {
                Sub::Single(tables) => tables.iter().try_for_each(|table| match table? {
                    SingleSubst::Format1(table) => self.simple(table.coverage()?, &[]),
                    SingleSubst::Format2(table) => self.simple(table.coverage()?, &[]),
                    _ => WIDE,
                }),
                Sub::Multiple(tables) => tables.iter().try_for_each(|table| match table? {
                    MultipleSubst::Format1(table) => self.simple(table.coverage()?, &[]),
                    _ => WIDE,
                }),
                Sub::Alternate(tables) => tables.iter().try_for_each(|table| match table? {
                    AlternateSubst::Format1(table) => self.unknown(table.coverage()?),
                    _ => WIDE,
                }),
                Sub::Reverse(tables) => tables.iter().try_for_each(|table| match table? {
                    ReverseChainSingleSubst::Format1(table) => self.unknown(table.coverage()?),
                    _ => WIDE,
                }),
                Sub::Ligature(tables) => tables.iter().try_for_each(|table| {
                    let LigatureSubst::Format1(table) = table? else { return WIDE };
                    for set in self.sets(table.coverage()?, table.ligature_set_count(), None) {
                        for ligature in table.ligature_sets().get(set)?.ligatures().iter() {
                            self.rule(glyphs(&[]), glyphs(ligature?.component_glyph_ids()));
                        }
                    }
                    Ok(())
                }),
                Sub::Contextual(tables) => tables.iter().try_for_each(|table| self.context(table?)),
                Sub::ChainContextual(tables) => tables.iter().try_for_each(|table| self.chain(table?)),
                Sub::EmptyExtension => Ok(()),
            }?;
        }
        Ok(())
    }

    pub(super) fn positionings(&mut self, font: &FontRef<'_>, indices: &[u16]) -> Read {
        for &index in indices {
            let lookup = font.gpos()?.lookup_list()?.lookups().get(index.into())?;
            self.enter(lookup.lookup_flag());
            match lookup.subtables()? {
                Pos::Pair(tables) => tables.iter().try_for_each(|table| match table? {
                    PairPos::Format1(table) => self.pair(table.coverage()?, table.value_format2().is_empty()),
                    PairPos::Format2(table) => self.pair(table.coverage()?, table.value_format2().is_empty()),
                    _ => WIDE,
                }),
                Pos::Cursive(tables) => tables.iter().try_for_each(|table| match table? {
                    CursivePos::Format1(table) if self.skips => self.unknown(table.coverage()?),
                    CursivePos::Format1(table) => {
                        self.simple(table.coverage()?, &[Slot::Set(table.coverage()?)])
                    }
                    _ => WIDE,
                }),
                Pos::Contextual(tables) => tables.iter().try_for_each(|table| self.context(table?)),
                Pos::ChainContextual(tables) => tables.iter().try_for_each(|table| self.chain(table?)),
                // The rest move one glyph or attach marks, which shows when a pair is shaped.
                _ => Ok(()),
            }?;
        }
        Ok(())
    }

    /// A pair that moves its second glyph also keeps that glyph from starting a pair.
    fn pair(&mut self, coverage: CoverageTable<'_>, moves_first_only: bool) -> Read {
        self.kerns |= self.covers(&coverage);
        if moves_first_only && !self.skips { Ok(()) } else { self.unknown(coverage) }
    }

    fn context(&mut self, table: SequenceContext<'_>) -> Read {
        match table {
            SequenceContext::Format1(table) => {
                for index in self.sets(table.coverage()?, table.seq_rule_set_count(), None) {
                    let Some(set) = table.seq_rule_sets().get(index) else { continue };
                    for rule in set?.seq_rules().iter() {
                        self.rule(glyphs(&[]), glyphs(rule?.input_sequence()));
                    }
                }
            }
            SequenceContext::Format2(table) => {
                let input = table.class_def().ok();
                for index in self.sets(table.coverage()?, table.class_seq_rule_set_count(), Some(&input)) {
                    let Some(set) = table.class_seq_rule_sets().get(index) else { continue };
                    for rule in set?.class_seq_rules().iter() {
                        self.rule(glyphs(&[]), classes(&input, rule?.input_sequence()));
                    }
                }
            }
            SequenceContext::Format3(table) if self.covers(&table.coverages().get(0)?) => {
                let ahead = table.coverages().iter().skip(1).map(|set| set.map_or(Slot::Anything, Slot::Set));
                self.rule(glyphs(&[]), ahead);
            }
            SequenceContext::Format3(_) => {}
            _ => return WIDE,
        }
        Ok(())
    }

    fn chain(&mut self, table: Chain<'_>) -> Read {
        match table {
            Chain::Format1(table) => {
                for index in self.sets(table.coverage()?, table.chained_seq_rule_set_count(), None) {
                    let Some(set) = table.chained_seq_rule_sets().get(index) else { continue };
                    for rule in set?.chained_seq_rules().iter() {
                        let rule = rule?;
                        let ahead = glyphs(rule.input_sequence()).chain(glyphs(rule.lookahead_sequence()));
                        self.rule(glyphs(rule.backtrack_sequence()), ahead);
                    }
                }
            }
            Chain::Format2(table) if self.covers(&table.coverage()?) => {
                let (before, input) = (table.backtrack_class_def().ok(), table.input_class_def().ok());
                let after = table.lookahead_class_def().ok();
                for index in
                    self.sets(table.coverage()?, table.chained_class_seq_rule_set_count(), Some(&input))
                {
                    let Some(set) = table.chained_class_seq_rule_sets().get(index) else { continue };
                    for rule in set?.chained_class_seq_rules().iter() {
                        let rule = rule?;
                        let ahead = classes(&input, rule.input_sequence())
                            .chain(classes(&after, rule.lookahead_sequence()));
                        self.rule(classes(&before, rule.backtrack_sequence()), ahead);
                    }
                }
            }
            Chain::Format3(table) if self.covers(&table.input_coverages().get(0)?) => {
                let set = |coverage: Result<_, _>| coverage.map_or(Slot::Anything, Slot::Set);
                let ahead = table.input_coverages().iter().skip(1).chain(table.lookahead_coverages().iter());
                self.rule(table.backtrack_coverages().iter().map(set), ahead.map(set));
            }
            Chain::Format2(_) | Chain::Format3(_) => {}
            _ => return WIDE,
        }
        Ok(())
    }

    fn enter(&mut self, flag: LookupFlag) {
        self.skips =
            flag.contains(LookupFlag::IGNORE_BASE_GLYPHS) || flag.contains(LookupFlag::IGNORE_LIGATURES);
    }

    fn covers(&self, coverage: &CoverageTable<'_>) -> bool {
        self.first.is_none_or(|first| coverage.get(first).is_some())
    }

    /// Which of a table's `count` rule sets to search. They are indexed by class if there are classes.
    fn sets(
        &self,
        coverage: CoverageTable<'_>,
        count: u16,
        classes: Option<&Option<ClassDef<'_>>>,
    ) -> std::ops::Range<usize> {
        let Some(first) = self.first else { return 0..count.into() };
        let index =
            coverage.get(first).map(|index| classes.map_or(index, |classes| class_of(classes, first)));
        index.filter(|&index| index < count.into()).map_or(0..0, |index| index as usize..index as usize + 1)
    }

    fn rule<'a>(&mut self, behind: impl Iterator<Item = Slot<'a>>, ahead: impl Iterator<Item = Slot<'a>>) {
        let ahead = self.skips.then_some(Slot::Anything).into_iter().chain(ahead);
        self.found = self.found || (self.test)(&behind.collect::<Vec<_>>(), &ahead.collect::<Vec<_>>());
    }

    fn simple(&mut self, coverage: CoverageTable<'_>, ahead: &[Slot<'_>]) -> Read {
        self.found |= self.covers(&coverage) && (self.test)(&[], ahead);
        Ok(())
    }

    fn unknown(&mut self, coverage: CoverageTable<'_>) -> Read {
        self.simple(coverage, &[Slot::Anything])
    }
}

fn glyphs<'a>(ids: &'a [BigEndian<GlyphId16>]) -> impl Iterator<Item = Slot<'a>> {
    ids.iter().map(|id| Slot::Glyph(id.get()))
}

fn classes<'a>(table: &'a Option<ClassDef<'a>>, ids: &'a [BigEndian<u16>]) -> impl Iterator<Item = Slot<'a>> {
    ids.iter().map(move |id| Slot::Class(table, id.get()))
}
