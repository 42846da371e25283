//! Fonts that a script brings. Such a file is a stranger's input, and is for that script alone.

mod cost;
mod shaping_copy;

use std::fmt;
use std::hash::{BuildHasher, RandomState};

use fontique::Blob;
use lanai_budget::{Budget, Exceeded, Held};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};

use super::Fonts;

/// The size of the largest font file that a script may load.
pub const MAX_FONT_BYTES: usize = 32 << 20;
/// What the shaper and the caches keep for a font, besides its file.
const OVERHEAD: usize = 256 << 10;
/// How the name of each loaded font starts.
const PREFIX: &str = "loaded-font-";

/// Why a font was not loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FontError {
    /// The file is larger than [`MAX_FONT_BYTES`].
    TooLarge,
    /// It is a compressed web font.
    Compressed,
    /// It is no font, or a damaged one.
    Invalid,
    /// Shaping even a little text by its rules could take too long.
    TooIntricate,
    /// The script's budget has no room for it.
    Limit(Exceeded),
}

impl fmt::Display for FontError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => write!(f, "a font can have at most {} MiB", MAX_FONT_BYTES >> 20),
            Self::Compressed => f.write_str("WOFF fonts are not read: use the .ttf or .otf file"),
            Self::Invalid => f.write_str("not a TrueType or OpenType font, or a damaged one"),
            Self::TooIntricate => {
                f.write_str("its shaping rules are too intricate for a font that a script loads")
            }
            Self::Limit(exceeded) => exceeded.fmt(f),
        }
    }
}

impl std::error::Error for FontError {}

/// A font that styles can [name](Self::name) until this is dropped.
#[derive(Debug)]
pub struct LoadedFont {
    fonts: Fonts,
    name: Box<str>,
    file: u64,
    _memory: Held,
}

impl LoadedFont {
    /// The family's name in a font list. It is random, so that no other script can find the font.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Drop for LoadedFont {
    fn drop(&mut self) {
        self.fonts.unregister(&self.name, self.file);
    }
}

impl Fonts {
    /// Loads a TrueType or OpenType file for one script. Unlike one that is [added](Self::add), it is used only
    /// where it is named, and counts against a budget.
    pub fn load(&self, bytes: Vec<u8>, budget: &Budget) -> Result<LoadedFont, FontError> {
        if bytes.len() > MAX_FONT_BYTES {
            return Err(FontError::TooLarge);
        }
        if bytes.starts_with(b"wOF") {
            return Err(FontError::Compressed);
        }
        let mut memory = budget.lease(bytes.len() + OVERHEAD).map_err(FontError::Limit)?;
        // One of a collection's fonts would be checked, but all would be used.
        let font = FontRef::new(&bytes).ok().filter(is_whole).ok_or(FontError::Invalid)?;
        let weight = cost::weight_of_a_character(&font, budget)?;
        let copy = shaping_copy::of(&font, budget).map_err(FontError::Limit)?;
        memory
            .resize(bytes.len() + OVERHEAD + copy.as_ref().map_or(0, Vec::len))
            .map_err(FontError::Limit)?;

        let whole = Blob::from(bytes);
        let file = copy.map_or_else(|| whole.clone(), Blob::from);
        harfrust::Font::new(file.clone().into_raw_parts().0, 0).ok_or(FontError::Invalid)?;
        let [high, low] = [0, 1].map(|half| RandomState::new().hash_one(half));
        let name: Box<str> = format!("{PREFIX}{high:016x}{low:016x}").into();
        self.register(&name, file.clone(), whole, weight).ok_or(FontError::Invalid)?;
        Ok(LoadedFont { fonts: self.clone(), name, file: file.id(), _memory: memory })
    }
}

/// Whether a family's name may stand for a loaded font. Names are compared in lower case.
pub(super) fn is_such_a_name(name: &str) -> bool {
    name.chars().flat_map(char::to_lowercase).take(PREFIX.len()).eq(PREFIX.chars())
}

/// Whether it has all the tables that text needs, none of them cut short.
fn is_whole(font: &FontRef<'_>) -> bool {
    font.table_directory()
        .table_records()
        .iter()
        .all(|it| it.length() == 0 || font.table_data(it.tag()).is_some())
        && font.head().is_ok_and(|head| (16..=16384).contains(&head.units_per_em()))
        && font.maxp().is_ok_and(|maxp| maxp.num_glyphs() > 0)
        && font.hmtx().is_ok()
        && font.charmap().has_map()
}
