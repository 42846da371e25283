//! A font without its outlines, for the shaper.
//!
//! To place a mark that no rule places, the shaper measures two glyphs, and cannot be interrupted. In most kinds of
//! font that runs a program of the font's own, which may take milliseconds each time.

use lanai_budget::{Budget, Exceeded};
use skrifa::{FontRef, Tag};

/// A font with none of these has each glyph's box written out.
const SLOW: [&[u8; 4]; 8] = [b"CBDT", b"CFF ", b"CFF2", b"COLR", b"EBDT", b"VARC", b"fvar", b"sbix"];
/// In the order that a font lists them.
#[rustfmt::skip]
const NEEDED: [&[u8; 4]; 16] = [
    b"GDEF", b"GPOS", b"GSUB", b"HVAR", b"MVAR", b"OS/2", b"avar", b"cmap",
    b"fvar", b"head", b"hhea", b"hmtx", b"kern", b"maxp", b"name", b"post",
];

/// Gives `None` for a font that is safe to shape as it is.
pub(super) fn of(font: &FontRef<'_>, budget: &Budget) -> Result<Option<Vec<u8>>, Exceeded> {
    let table = |tag| font.table_data(Tag::new(tag)).map(|data| (tag, data.as_bytes()));
    if SLOW.into_iter().all(|tag| table(tag).is_none()) {
        return Ok(None);
    }
    let tables: Vec<_> = NEEDED.into_iter().filter_map(table).collect();
    let mut offset = 12 + 16 * tables.len();
    let size = offset + tables.iter().map(|(_, data)| data.len()).sum::<usize>();
    let _room = budget.lease(size)?;

    let mut copy = Vec::with_capacity(size);
    copy.extend([0, 1, 0, 0, 0, tables.len() as u8, 0, 0, 0, 0, 0, 0]);
    for (tag, data) in &tables {
        let checksum = [0; 4];
        copy.extend(
            [**tag, checksum, (offset as u32).to_be_bytes(), (data.len() as u32).to_be_bytes()]
                .as_flattened(),
        );
        offset += data.len();
    }
    tables.iter().for_each(|(_, data)| copy.extend_from_slice(data));
    Ok(Some(copy))
}

#[cfg(test)]
#[test]
fn a_variable_font_keeps_its_rules_and_widths_and_loses_its_outlines() {
    let budget = Budget::default();
    assert_eq!(of(&FontRef::new(dejavu::sans::regular()).unwrap(), &budget), Ok(None));

    let whole = FontRef::new(damascene_fonts_inter::INTER_VARIABLE).unwrap();
    let copy = of(&whole, &budget).unwrap().unwrap();
    let table = |font: &FontRef<'_>, tag| font.table_data(Tag::new(tag)).map(|it| it.as_bytes().to_vec());
    let font = FontRef::new(&copy).unwrap();
    assert!([b"GPOS", b"HVAR", b"cmap"].iter().all(|tag| table(&font, tag) == table(&whole, tag)));
    assert_eq!((table(&font, b"glyf"), table(&font, b"gvar")), (None, None));
}
