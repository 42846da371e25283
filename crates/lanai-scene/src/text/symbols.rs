//! Finding a font for a symbol. fontique falls back by script, and symbols have none.

use fontique::{Collection, FamilyId};
use parley::FontContext;
use rustc_hash::FxHashMap;

/// Opening a family takes the system milliseconds, so only the likeliest are searched.
const MAX_FAMILIES: usize = 64;
const MAX_KNOWN: usize = 4096;

/// Words in the names of families that tend to have symbols, from the likeliest.
const LIKELY: [&str; 10] =
    ["symbol", "math", "music", "emoji", "dingbat", "unicode", "unifont", "nerd", "awesome", "free"];

pub(super) struct Symbols {
    families: Vec<(String, FamilyId)>,
    known: FxHashMap<char, Option<u16>>,
}

impl Symbols {
    /// Lists the collection's families but for the library's `own`.
    pub(super) fn new(collection: &mut Collection, own: &[FamilyId]) -> Self {
        let ids: Vec<_> = collection.family_ids().filter(|id| !own.contains(id)).collect();
        let mut families: Vec<_> =
            ids.into_iter().filter_map(|id| Some((collection.family_name(id)?.to_owned(), id))).collect();
        // Of the rest, a short name is more often that of a font for all purposes.
        families.sort_by_cached_key(|(name, _)| {
            let name = name.to_lowercase();
            (LIKELY.iter().position(|word| name.contains(word)).unwrap_or(LIKELY.len()), name.len(), name)
        });
        families.truncate(MAX_FAMILIES);
        Self { families, known: FxHashMap::default() }
    }

    pub(super) fn find(&mut self, symbol: char, context: &mut FontContext) -> Option<u16> {
        if self.known.len() >= MAX_KNOWN {
            self.known.clear();
        }
        *self.known.entry(symbol).or_insert_with(|| {
            let mut glyph = |id| {
                let family = context.collection.family(id)?;
                let font = family.default_font()?;
                let file = font.load(Some(&mut context.source_cache))?;
                font.charmap_index().charmap(file.data())?.map(symbol)
            };
            self.families.iter().position(|&(_, id)| glyph(id).unwrap_or(0) != 0).map(|index| index as u16)
        })
    }

    pub(super) fn name(&self, index: u16) -> Option<&str> {
        Some(&self.families.get(usize::from(index))?.0)
    }
}

#[cfg(test)]
mod tests {
    use fontique::{CollectionOptions, SourceCache};

    use super::*;

    #[test]
    fn a_symbol_is_found_in_whichever_family_has_it() {
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        for file in [damascene_fonts_inter::INTER_VARIABLE, dejavu::sans::regular()] {
            collection.register_fonts(file.to_vec().into(), None);
        }
        let mut symbols = Symbols::new(&mut collection, &[]);
        let context = &mut FontContext { collection, source_cache: SourceCache::default() };
        let found = ['\u{e000}', '\u{2800}', '\u{10fffd}'].map(|symbol| symbols.find(symbol, context));
        assert_eq!(found.map(|it| symbols.name(it?)), [Some("Inter Variable"), Some("DejaVu Sans"), None]);
    }
}
