//! The time of each pass, in the script's latest frames.

use std::collections::VecDeque;
use std::time::Instant;

use serde::Serialize;

use crate::Pass;

const KEPT_FRAMES: usize = 60;
/// As `inspector/frames.luau` names them.
const PASSES: [Pass; 6] =
    [Pass::Script, Pass::Mount, Pass::Animation, Pass::Layout, Pass::DisplayList, Pass::Paint];
const PAINT: usize = PASSES.len() - 1;

#[derive(Clone, Serialize)]
pub(super) struct Sample {
    /// For each pass, with the input that came before the frame.
    milliseconds: [f64; PASSES.len()],
    repainted: Option<[f32; 4]>,
}

#[derive(Default)]
pub(super) struct Timings {
    samples: VecDeque<Sample>,
    /// The place of the pass that is running, and when it began.
    running: Option<(usize, Instant)>,
    /// Since the last frame.
    spent: [f64; PASSES.len()],
    /// Whether that frame is the last sample, and had something to paint.
    awaits_paint: bool,
}

impl Timings {
    pub(super) fn switch(&mut self, next: Pass) {
        let now = Instant::now();
        if let Some((pass, since)) = self.running {
            self.spent[pass] += (now - since).as_secs_f64() * 1000.0;
        }
        self.running = PASSES.iter().position(|&pass| pass == next).map(|pass| (pass, now));
    }

    /// Keeps the frame if the script had work in it, and says whether any sample has changed.
    pub(super) fn end_frame(&mut self, has_worked: bool, repainted: Option<[f32; 4]>) -> bool {
        let mut milliseconds = std::mem::take(&mut self.spent);
        // A frame is painted after it has been made.
        let painting = std::mem::take(&mut milliseconds[PAINT]);
        let was_painted = std::mem::replace(&mut self.awaits_paint, has_worked && repainted.is_some());
        if let Some(last) = self.samples.back_mut().filter(|_| was_painted) {
            last.milliseconds[PAINT] = painting;
        }
        if has_worked {
            self.samples.push_back(Sample { milliseconds, repainted });
        }
        if self.samples.len() > KEPT_FRAMES {
            self.samples.pop_front();
        }
        has_worked || was_painted
    }

    pub(super) fn samples(&self) -> Vec<Sample> {
        self.samples.iter().cloned().collect()
    }
}
