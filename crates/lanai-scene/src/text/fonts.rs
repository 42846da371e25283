//! The handle through which all text is measured and drawn.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use fontique::Blob;
use lanai_budget::{Budget, Exceeded};

use super::block::Page;
use super::effects::{Effects, Layer};
use super::engine::Engine;
use super::faces::Faces;
use super::library::Library;
use super::{Available, Intrinsic, InvalidFont, Measured, Paragraph};
use crate::{DisplayList, Rect};

/// Fonts, with bounded caches of shaped text. Clones share both, so give one to every scene on a thread.
///
/// `sans-serif`, `serif` and `monospace` are embedded. Any other character is looked for in the fonts that
/// the host [added](Self::add), and then in the system's. Without the feature `dejavu`, the first font that is
/// added becomes the default.
#[derive(Clone)]
pub struct Fonts(Rc<Shared>);

struct Shared {
    engine: RefCell<Engine>,
    faces: RefCell<Faces>,
    effects: RefCell<Effects>,
    has_system_fonts: bool,
    added: RefCell<Vec<Blob<u8>>>,
    generation: Cell<u32>,
    shaped: Cell<u64>,
}

impl Fonts {
    /// The embedded fonts, and the system's when a character or a named family is missing.
    pub fn new() -> Self {
        Self::with_system_fonts(true)
    }

    /// The embedded fonts alone, so that text looks the same on every machine.
    pub fn embedded() -> Self {
        Self::with_system_fonts(false)
    }

    fn with_system_fonts(has_system_fonts: bool) -> Self {
        Self(Rc::new(Shared {
            engine: RefCell::new(Engine::new(Library::new(has_system_fonts))),
            has_system_fonts,
            added: RefCell::default(),
            faces: RefCell::default(),
            effects: RefCell::default(),
            generation: Cell::new(0),
            shaped: Cell::new(0),
        }))
    }

    /// Adds a TrueType or OpenType file. Styles can name its families, and all text falls back on them.
    pub fn add(&self, bytes: Vec<u8>) -> Result<(), InvalidFont> {
        let engine = &mut *self.0.engine.borrow_mut();
        let file = Blob::from(bytes);
        engine.library.add(file.clone())?;
        self.0.added.borrow_mut().push(file);
        engine.forget();
        self.0.generation.set(self.generation().wrapping_add(1));
        Ok(())
    }

    /// The file that was added at this place, from 0, for a recording.
    #[doc(hidden)]
    pub fn added_file(&self, index: usize) -> Option<Vec<u8>> {
        self.0.added.borrow().get(index).map(|file| file.data().to_vec())
    }

    /// Whether it falls back on the system's fonts, for a recording.
    #[doc(hidden)]
    pub fn has_system_fonts(&self) -> bool {
        self.0.has_system_fonts
    }

    /// A number that changes when a font is added, after which earlier measurements are out of date.
    #[inline]
    pub fn generation(&self) -> u32 {
        self.0.generation.get()
    }

    /// How many times a paragraph has been measured.
    pub fn paragraphs_shaped(&self) -> u64 {
        self.0.shaped.get()
    }

    /// The least and the greatest width of a paragraph, in one pass.
    pub fn intrinsic(&self, paragraph: Paragraph<'_>, budget: &Budget) -> Result<Intrinsic, Exceeded> {
        if paragraph.max_lines > 0 {
            let unwrapped = self.measure(paragraph, Available::MaxContent, budget)?;
            return Ok(Intrinsic { min_width: 0.0, unwrapped });
        }
        self.0.shaped.update(|count| count + 1);
        self.0.engine.borrow_mut().intrinsic(paragraph, budget)
    }

    /// The size of a paragraph that is wrapped to a width.
    pub fn measure(
        &self,
        paragraph: Paragraph<'_>,
        available: Available,
        budget: &Budget,
    ) -> Result<Measured, Exceeded> {
        self.0.shaped.update(|count| count + 1);
        let engine = &mut *self.0.engine.borrow_mut();
        let width = match available {
            Available::MinContent if paragraph.max_lines == 0 => {
                engine.intrinsic(paragraph, budget)?.min_width
            }
            Available::MinContent => 0.0,
            Available::MaxContent => f32::INFINITY,
            Available::Definite(width) => width,
        };
        Ok(engine.fit(paragraph, width, budget)?.0)
    }

    /// Draws as much of a paragraph as is `visible`, from the corner of `content_box` and wrapped to its width.
    pub fn draw(
        &self,
        paragraph: Paragraph<'_>,
        content_box: Rect,
        visible: Rect,
        list: &mut DisplayList,
        budget: &Budget,
    ) -> Result<(), Exceeded> {
        self.with_page(content_box.x, content_box.y, visible, list, |page| {
            self.with_engine(|engine| engine.draw(paragraph, content_box.w, page, budget))
        })
    }

    /// Text is shaped with `file`, and drawn with `whole`.
    pub(super) fn register(&self, name: &str, file: Blob<u8>, whole: Blob<u8>, weight: usize) -> Option<()> {
        let id = file.id();
        self.0.engine.borrow_mut().library.load(name, file, weight)?;
        self.0.faces.borrow_mut().load(id, whole);
        Some(())
    }

    pub(super) fn unregister(&self, name: &str, file: u64) {
        // Should a collection drop it in the middle of shaping, it stays, under a name that nobody knows.
        if let (Ok(mut engine), Ok(mut faces)) =
            (self.0.engine.try_borrow_mut(), self.0.faces.try_borrow_mut())
        {
            engine.library.unload(name);
            engine.forget();
            faces.unload(file);
        }
    }

    pub(super) fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        work(&mut self.0.engine.borrow_mut())
    }

    pub(super) fn with_page<T>(
        &self,
        x: f32,
        y: f32,
        visible: Rect,
        list: &mut DisplayList,
        draw: impl FnOnce(&mut Page<'_>) -> T,
    ) -> T {
        draw(&mut Page {
            x,
            y,
            top: 0.0,
            visible: visible.translate(-x, -y),
            list,
            layer: Layer::Glyphs,
            faces: &mut self.0.faces.borrow_mut(),
            effects: &mut self.0.effects.borrow_mut(),
        })
    }
}

impl Default for Fonts {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fonts").field("generation", &self.generation()).finish_non_exhaustive()
    }
}
