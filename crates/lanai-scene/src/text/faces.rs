//! The display list's description of each font instance, made once and shared by its runs.

use std::rc::Rc;

use fontique::Synthesis;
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
pub(super) struct Faces(FxHashMap<(u64, u32, u16, bool), Rc<Face>>);

impl Faces {
    pub(super) fn get(&mut self, font: &FontData, synthesis: &Synthesis, style: &TextStyle) -> Rc<Face> {
        if self.0.len() >= MAX_FACES {
            self.0.clear();
        }
        let key = (font.data.id(), font.index, style.weight, style.italic);
        self.0.entry(key).or_insert_with(|| Rc::new(describe(font, synthesis, style))).clone()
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
