//! Keeps track of one texture that holds glyphs, images and whatever the CPU painted.
//!
//! When it is full, what the last frame did not use is dropped. If that is not enough, the frame starts again
//! with an empty one, which is larger if that is allowed.

use std::any::Any;

use etagere::{AllocId, AtlasAllocator, size2};
use lanai_scene::Color;
use rustc_hash::FxHashMap;

use super::{Stop, Upload};
use crate::raster::MaskKey;
use crate::raster::area::Area;

const MIN_SIDE: i32 = 256;
const MAX_SIDE: i32 = 4096;
/// Blank entries take no room, so their number needs a bound of its own.
const MAX_ENTRIES: usize = 1 << 15;

/// A glyph's mask, and the era of its face's number.
pub(super) type GlyphKey = (MaskKey, u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub(super) source: Source,
    /// The bits of the transform that it was painted with, less the whole pixels that this moves by.
    pub(super) transform: [u32; 6],
    /// The part that was painted, if not all.
    pub(super) crop: Option<Area>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source {
    /// An image's id, and which of its halved copies.
    Bitmap(u64, usize),
    Vector(u64),
    /// By their address.
    Shapes(usize),
    ClipPath(usize),
    Glyph {
        face: u16,
        era: u32,
        id: u32,
        color: Color,
    },
    /// Something that is never found again.
    Once(u64),
}

/// Where something is in the atlas.
#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    /// The pixels that it has, from its own origin.
    pub(super) place: Area,
    /// From those to the atlas's.
    pub(super) offset: [i32; 2],
}

struct Entry {
    region: Region,
    id: Option<AllocId>,
    last_frame: u64,
    /// Keeps the address in its key from being given to anything else.
    _owner: Option<Box<dyn Any>>,
}

pub(super) struct Atlas {
    allocator: AtlasAllocator,
    max_side: i32,
    glyphs: FxHashMap<GlyphKey, Entry>,
    others: FxHashMap<Key, Entry>,
    uploads: Vec<Upload>,
    frame: u64,
    /// Whether it holds only what this frame needs.
    is_fresh: bool,
    serial: u64,
}

impl Default for Atlas {
    fn default() -> Self {
        let (glyphs, others, uploads, frame, serial) = Default::default();
        let allocator = AtlasAllocator::new(size2(MIN_SIDE, MIN_SIDE));
        Self { allocator, max_side: MIN_SIDE, glyphs, others, uploads, frame, is_fresh: true, serial }
    }
}

impl Atlas {
    /// From now on it grows to at most this many bytes.
    pub(super) fn begin_frame(&mut self, max_bytes: usize) {
        let side = 1_usize << (max_bytes / 4).isqrt().max(1).ilog2();
        self.max_side = (side.min(MAX_SIDE as usize) as i32).max(self.side());
        self.frame += 1;
        self.is_fresh = self.entries() == 0;
    }

    /// Empties it, to make room for something with a side this long, unless that cannot help.
    pub(super) fn start_again(&mut self, needed: i32) -> bool {
        if needed > self.max_side || (self.is_fresh && self.side() == self.max_side) {
            return false;
        }
        let side = ((needed.max(2 * self.side()) as u32).next_power_of_two() as i32).min(self.max_side);
        let allocator = AtlasAllocator::new(size2(side, side));
        *self = Self { allocator, max_side: self.max_side, frame: self.frame, ..Self::default() };
        true
    }

    pub(super) fn size(&self) -> [u32; 2] {
        [self.side() as u32; 2]
    }

    fn side(&self) -> i32 {
        self.allocator.size().width
    }

    fn entries(&self) -> usize {
        self.glyphs.len() + self.others.len()
    }

    pub(super) fn take_uploads(&mut self) -> Vec<Upload> {
        std::mem::take(&mut self.uploads)
    }

    pub(super) fn once(&mut self) -> Source {
        self.serial += 1;
        Source::Once(self.serial)
    }

    /// Fails if an area could not fit even if nothing else were there.
    pub(super) fn check_size(&self, area: Area) -> Result<(), Stop> {
        if longer_side(area) > self.side() { Err(Stop::AtlasFull(longer_side(area))) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn glyph(&mut self, key: &GlyphKey) -> Option<Region> {
        self.glyphs.get_mut(key).map(|entry| entry.touch(self.frame))
    }

    pub(super) fn get(&mut self, key: &Key) -> Option<Region> {
        self.others.get_mut(key).map(|entry| entry.touch(self.frame))
    }

    pub(super) fn add_glyph(
        &mut self,
        key: GlyphKey,
        place: Area,
        pixels: Vec<[u8; 4]>,
    ) -> Result<Region, Stop> {
        let entry = self.store(place, pixels)?;
        Ok(self.glyphs.entry(key).or_insert(entry).region)
    }

    pub(super) fn add(
        &mut self,
        (key, _owner): (Key, Option<Box<dyn Any>>),
        place: Area,
        pixels: Vec<[u8; 4]>,
    ) -> Result<Region, Stop> {
        let entry = Entry { _owner, ..self.store(place, pixels)? };
        Ok(self.others.entry(key).or_insert(entry).region)
    }

    fn store(&mut self, place: Area, pixels: Vec<[u8; 4]>) -> Result<Entry, Stop> {
        let entry = self.allocate(place).or_else(|| {
            self.drop_unused();
            self.allocate(place)
        });
        let entry = entry.ok_or(Stop::AtlasFull(longer_side(place)))?;
        if !place.is_empty() {
            let Area { x0, y0, x1, y1 } = place.translate(entry.region.offset[0], entry.region.offset[1]);
            let (origin, size) = ([x0 as u32, y0 as u32], [(x1 - x0) as u32, (y1 - y0) as u32]);
            self.uploads.push(Upload { origin, size, pixels });
        }
        Ok(entry)
    }

    fn allocate(&mut self, place: Area) -> Option<Entry> {
        let blank = Entry { region: Region::default(), id: None, last_frame: self.frame, _owner: None };
        if self.entries() >= MAX_ENTRIES {
            return None;
        }
        if place.is_empty() {
            return Some(blank);
        }
        let room = self.allocator.allocate(size2(place.x1 - place.x0, place.y1 - place.y0))?;
        let offset = [room.rectangle.min.x - place.x0, room.rectangle.min.y - place.y0];
        Some(Entry { region: Region { place, offset }, id: Some(room.id), ..blank })
    }

    fn drop_unused(&mut self) {
        let Self { allocator, frame, .. } = self;
        let mut keep = |entry: &Entry| {
            let is_used = entry.last_frame + 1 >= *frame;
            if let Some(id) = entry.id.filter(|_| !is_used) {
                allocator.deallocate(id);
            }
            is_used
        };
        self.glyphs.retain(|_, entry| keep(entry));
        self.others.retain(|_, entry| keep(entry));
    }
}

impl Entry {
    #[inline]
    fn touch(&mut self, frame: u64) -> Region {
        self.last_frame = frame;
        self.region
    }
}

fn longer_side(area: Area) -> i32 {
    (area.x1 - area.x0).max(area.y1 - area.y0)
}
