//! Turns frames into what the render world draws.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::prelude::*;
use lanai::paint::View;
use lanai::paint::gpu::{Batcher, Batches};

use crate::Interfaces;
use crate::place::Place;

/// The main world's side of one canvas.
pub(crate) struct Sketch {
    pub(crate) is_stale: bool,
    /// Names the canvas, which must get all that this batcher makes and nothing else.
    id: u64,
    batcher: Batcher,
    /// The pixels and scale of the last batches.
    batched: Option<(UVec2, f32)>,
}

impl Default for Sketch {
    fn default() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            is_stale: true,
            id: MADE.fetch_add(1, Ordering::Relaxed),
            batcher: Batcher::new(),
            batched: None,
        }
    }
}

pub(crate) struct Picture {
    pub(crate) canvas: u64,
    pub(crate) batches: Option<Batches>,
    pub(crate) place: Place,
    pub(crate) textures: Vec<AssetId<Image>>,
}

/// What passes between the two worlds. With no renderer, nothing is ever wanted.
#[derive(Resource, Default)]
pub(crate) struct Pictures {
    /// From back to front.
    pub(crate) made: Option<Vec<Picture>>,
    pub(crate) are_wanted: bool,
    /// The renderer has a new device, so no canvas has its atlas.
    pub(crate) are_lost: bool,
}

pub(crate) fn collect(mut interfaces: NonSendMut<Interfaces>, mut pictures: ResMut<Pictures>) {
    if !std::mem::take(&mut pictures.are_wanted) {
        return;
    }
    let are_lost = std::mem::take(&mut pictures.are_lost);
    let mut all: Vec<_> = interfaces.running.values_mut().collect();
    all.sort_by_key(|it| it.stacking_order());
    let made = all.into_iter().map(|running| {
        let (sketch, place) = (&mut running.sketch, running.place.clone());
        if are_lost {
            *sketch = Sketch::default();
        }
        let (shape, mut batches) = (Some((place.pixels, place.scale)), None);
        if place.is_shown() && (sketch.is_stale || sketch.batched != shape) {
            let view = View::new(place.scale, lanai::Color::TRANSPARENT);
            // A failure has stopped the script, and its next frame shows why.
            batches = running.ui.batch(&mut sketch.batcher, place.pixels.into(), &view).unwrap_or_default();
            (sketch.is_stale, sketch.batched) = (false, shape);
        }
        Picture { canvas: sketch.id, batches, place, textures: running.links.textures.clone() }
    });
    pictures.made = Some(made.collect());
}
