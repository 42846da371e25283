//! Which fonts there are: the embedded ones, the host's, and the system's once something is missing.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use fontique::{
    Attributes, Blob, Collection, CollectionOptions, FontInfoOverride, FontStyle, FontWeight, GenericFamily,
    QueryFamily, QueryFont, SourceCache,
};
use parley::{FontContext, FontFamilyName};
use rustc_hash::FxHashMap;
use skrifa::{FontRef, Tag};

use super::symbols::Symbols;
use super::{Paragraph, TextStyle, loaded};

const SANS: &str = "DejaVu Sans";
const SERIF: &str = "DejaVu Serif";
const MONO: &str = "DejaVu Sans Mono";

type Embedded = (&'static str, &'static [fn() -> &'static [u8]]);

const EMBEDDED: &[Embedded] = &[
    #[cfg(feature = "dejavu")]
    (SANS, &[dejavu::sans::regular, dejavu::sans::bold, dejavu::sans::oblique, dejavu::sans::bold_oblique]),
    #[cfg(feature = "dejavu")]
    (SERIF, &[dejavu::serif::regular, dejavu::serif::bold]),
    #[cfg(feature = "dejavu")]
    (MONO, &[dejavu::sans_mono::regular, dejavu::sans_mono::bold]),
    #[cfg(feature = "inter")]
    ("Inter", &[|| damascene_fonts_inter::INTER_VARIABLE, || damascene_fonts_inter::INTER_VARIABLE_ITALIC]),
];

/// Families of one list that are tried. A character that none has is looked for in each.
const MAX_FAMILIES: usize = 8;

/// The error for bytes that hold no font.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidFont;

impl fmt::Display for InvalidFont {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("not a TrueType or OpenType font")
    }
}

impl std::error::Error for InvalidFont {}

pub(super) struct Library {
    pub context: FontContext,
    /// Whether the system's fonts may be used and have not been listed yet.
    system_pending: bool,
    /// The host's families, which back up every font list.
    added: Vec<String>,
    has_color_font: bool,
    symbols: Option<Symbols>,
    /// The fonts that scripts have loaded, by name, with the [weight](super::general::Weight) of a character in each.
    loaded: FxHashMap<Box<str>, usize>,
}

impl Library {
    pub(super) fn new(system: bool) -> Self {
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        for &family in EMBEDDED {
            register(&mut collection, family);
        }
        let context = FontContext { collection, source_cache: SourceCache::default() };
        Self {
            context,
            system_pending: system,
            added: Vec::new(),
            has_color_font: false,
            symbols: None,
            loaded: FxHashMap::default(),
        }
    }

    pub(super) fn add(&mut self, file: Blob<u8>) -> Result<(), InvalidFont> {
        let font = FontRef::from_index(file.data(), 0).map_err(|_| InvalidFont)?;
        let is_color = [b"COLR", b"CBDT", b"sbix"].iter().any(|tag| font.table_data(Tag::new(tag)).is_some());
        let collection = &mut self.context.collection;
        let mut families: Vec<_> =
            collection.register_fonts(file, None).into_iter().map(|(id, _)| id).collect();
        if families.is_empty() {
            return Err(InvalidFont);
        }
        families.sort();
        if is_color {
            collection.append_generic_families(GenericFamily::Emoji, families.iter().copied());
            self.has_color_font = true;
        }
        for id in families {
            let name =
                collection.family_name(id).filter(|name| !self.added.iter().any(|known| known == name));
            self.added.extend(name.map(String::from));
        }
        Ok(())
    }

    /// Adds a file as a family of its own, which backs up no other.
    pub(super) fn load(&mut self, name: &str, file: Blob<u8>, weight: usize) -> Option<()> {
        let info = FontInfoOverride { family_name: Some(name), ..Default::default() };
        self.context.collection.register_fonts(file, Some(info)).first()?;
        self.loaded.insert(name.into(), weight);
        Some(())
    }

    pub(super) fn unload(&mut self, name: &str) {
        self.loaded.remove(name);
        let Some(family) = self.context.collection.family_by_name(name) else { return };
        for font in family.fonts() {
            self.context.collection.unregister_font(family.id(), font.width(), font.style(), font.weight());
        }
    }

    /// How many bytes of plain text a character counts as in the heaviest font that a paragraph names.
    #[inline]
    pub(super) fn weight_of_a_character(&self, paragraph: Paragraph<'_>) -> usize {
        if self.loaded.is_empty() {
            return 1;
        }
        let styles = paragraph.spans.iter().map(|(_, style)| style).chain([paragraph.style]);
        let families =
            styles.flat_map(|style| FontFamilyName::parse_css_list(style.font_list()).map_while(Result::ok));
        let weight = |family| match family {
            FontFamilyName::Named(name) => self.loaded.get(&*name).copied(),
            FontFamilyName::Generic(_) => None,
        };
        families.filter_map(weight).max().unwrap_or(1)
    }

    pub(super) fn uses_system_fonts(&self) -> bool {
        self.system_pending || self.symbols.is_some()
    }

    pub(super) fn has_unlisted_fonts(&self) -> bool {
        self.system_pending
    }

    /// Lists the system's fonts, which is slow, unless that is done or not allowed.
    pub(super) fn load_system_fonts(&mut self) {
        if std::mem::take(&mut self.system_pending) {
            let own: Vec<_> = self.context.collection.family_ids().collect();
            self.context.collection.load_system_fonts();
            self.symbols = Some(Symbols::new(&mut self.context.collection, &own));
        }
    }

    fn system_family(&mut self, generic: GenericFamily) -> Option<Cow<'static, str>> {
        self.load_system_fonts();
        let id = self.context.collection.generic_families(generic).next()?;
        self.context.collection.family_name(id).map(|name| name.to_owned().into())
    }

    /// In a build without DejaVu, it is the host's first, or else another embedded one, or else the system's.
    fn default_family(&mut self) -> Cow<'static, str> {
        if cfg!(feature = "dejavu") {
            return SANS.into();
        }
        let own = self.added.first().cloned().map(Cow::Owned).or(EMBEDDED.first().map(|it| it.0.into()));
        own.or_else(|| self.system_family(GenericFamily::SansSerif)).unwrap_or(SANS.into())
    }

    fn generic_family(&mut self, generic: GenericFamily) -> Cow<'static, str> {
        use GenericFamily::{Monospace, Serif, SystemUi, UiMonospace, UiSerif};
        let found = match generic {
            Serif | UiSerif if cfg!(feature = "dejavu") => Some(SERIF.into()),
            Monospace | UiMonospace if cfg!(feature = "dejavu") => Some(MONO.into()),
            Serif | UiSerif => self.system_family(Serif),
            Monospace | UiMonospace => self.system_family(Monospace),
            SystemUi => self.system_family(SystemUi),
            _ => None,
        };
        found.unwrap_or_else(|| self.default_family())
    }

    /// The index of one of the system's [families](Self::symbol_family) that has a character.
    pub(super) fn find_symbol(&mut self, symbol: char) -> Option<u16> {
        self.load_system_fonts();
        self.symbols.as_mut()?.find(symbol, &mut self.context)
    }

    pub(super) fn symbol_family(&self, index: u16) -> Option<FontFamilyName<'static>> {
        Some(FontFamilyName::Named(self.symbols.as_ref()?.name(index)?.to_owned().into()))
    }

    /// The families to try for a style, in order.
    pub(super) fn families<'a>(&mut self, style: &'a TextStyle, emoji: bool) -> Vec<FontFamilyName<'a>> {
        let mut families = Vec::new();
        if emoji {
            // The default font has outlines for many emoji, and would hide a colour font that came after it.
            if !self.has_color_font {
                self.load_system_fonts();
            }
            families.push(FontFamilyName::Generic(GenericFamily::Emoji));
        }
        for family in
            FontFamilyName::parse_css_list(style.font_list()).map_while(Result::ok).take(MAX_FAMILIES)
        {
            let name = match family {
                // Only by its exact name, which is what its weight goes by.
                FontFamilyName::Named(name)
                    if loaded::is_such_a_name(&name) && !self.loaded.contains_key(&*name) =>
                {
                    continue;
                }
                FontFamilyName::Named(name) => name,
                FontFamilyName::Generic(generic) => self.generic_family(generic),
            };
            if self.context.collection.family_id(&name).is_none() {
                self.load_system_fonts();
            }
            families.push(FontFamilyName::Named(name));
        }
        families.push(FontFamilyName::Named(self.default_family()));
        families.extend(self.added.iter().map(|name| FontFamilyName::Named(Cow::Owned(name.clone()))));
        families
    }

    /// The font that a style uses for every character that it has.
    pub(super) fn first_font(&mut self, style: &TextStyle, emoji: bool) -> Option<QueryFont> {
        let families = self.families(style, emoji);
        let mut query = self.context.collection.query(&mut self.context.source_cache);
        query.set_families(families.iter().map(|family| match family {
            FontFamilyName::Named(name) => QueryFamily::Named(name),
            FontFamilyName::Generic(generic) => QueryFamily::Generic(*generic),
        }));
        query.set_attributes(attributes(style));
        query.first_available_font()
    }
}

fn register(collection: &mut Collection, (family, files): Embedded) {
    let name = FontInfoOverride { family_name: Some(family), ..Default::default() };
    for file in files {
        collection.register_fonts(Blob::new(Arc::new(file())), Some(name));
    }
}

pub(super) fn attributes(style: &TextStyle) -> Attributes {
    Attributes {
        weight: FontWeight::new(style.weight.clamp(1, 1000).into()),
        style: if style.italic { FontStyle::Italic } else { FontStyle::Normal },
        ..Attributes::default()
    }
}
