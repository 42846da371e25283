//! The display list's description of each font instance, made once and shared by its runs.

use std::rc::Rc;

use fontique::{Blob, Synthesis};
use parley::FontData;
use rustc_hash::FxHashMap;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

use super::TextStyle;
use crate::Face;

const MAX_FACES: usize = 256;
/// Characters of a family's name, which SVG repeats for each run.
const MAX_NAME: usize = 128;

/// By file, index in the file, weight and italic: the last two decide what is synthesised.
#[derive(Default)]
pub(super) struct Faces {
    known: FxHashMap<(u64, u32, u16, bool), Rc<Face>>,
    /// The files that scripts have loaded, each by the id of the one that is shaped in its place.
    loaded: FxHashMap<u64, Blob<u8>>,
}

impl Faces {
    pub(super) fn get(&mut self, font: &FontData, synthesis: &Synthesis, style: &TextStyle) -> Rc<Face> {
        if self.known.len() >= MAX_FACES {
            self.known.clear();
        }
        let key = (font.data.id(), font.index, style.weight, style.italic);
        let new = || match self.loaded.get(&key.0) {
            Some(whole) => {
                Face { is_loaded: true, ..describe(&FontData::new(whole.clone(), 0), synthesis, style) }
            }
            None => describe(font, synthesis, style),
        };
        self.known.entry(key).or_insert_with(|| Rc::new(new())).clone()
    }

    pub(super) fn load(&mut self, file: u64, whole: Blob<u8>) {
        self.loaded.insert(file, whole);
    }

    pub(super) fn unload(&mut self, file: u64) {
        self.loaded.remove(&file);
        self.known.retain(|key, _| key.0 != file);
    }
}

fn describe(font: &FontData, synthesis: &Synthesis, style: &TextStyle) -> Face {
    let mut face = Face::new(font.clone(), "");
    if let Ok(tables) = FontRef::from_index(font.data.data(), font.index) {
        let name = [StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::FAMILY_NAME]
            .into_iter()
            .find_map(|id| tables.localized_strings(id).english_or_first());
        face.family = name.iter().flat_map(|name| name.chars()).take(MAX_NAME).collect();
        let location = tables.axes().location(synthesis.variation_settings().iter().copied());
        face.coords = location.coords().iter().map(|coord| coord.to_bits()).collect();
    }
    face.embolden = synthesis.embolden();
    face.skew = synthesis.skew().unwrap_or(0.0);
    face.weight = style.weight;
    face.italic = style.italic;
    face
}
