//! An estimate of what parley will spend on a paragraph, made first because parley cannot be interrupted.

use icu_properties::CodePointMapData;
use icu_properties::props::{BidiClass, Script};
use lanai_budget::{Budget, Exceeded, Held, Limit};

use crate::text::Paragraph;

/// A span starts a run, and looks up its fonts.
const SPAN: usize = 32;
/// A script that was not used lately needs a shaping plan, and parley keeps only a few.
const NEW_SCRIPT: usize = 128;
const RECENT_SCRIPTS: usize = 4;
/// An emoji font tries dozens of ligatures at each joiner.
const JOINER: usize = 8;
/// Each mark looks back over the marks before it, and each first-strong isolate looks on through the text.
const SCANNED_PER_UNIT: usize = 1024;

const BYTES_PER_LAYOUT: usize = 2048;
const BYTES_PER_UNIT: usize = 128;
const BYTES_PER_RUN: usize = 384;

#[derive(Clone, Copy, Debug)]
pub(in crate::text) struct Weight {
    /// The length of plain text that takes as long.
    units: usize,
    /// At most how many runs or lines it is cut into before it is wrapped.
    runs: usize,
}

impl Weight {
    pub(in crate::text) fn of(Paragraph { text, spans, .. }: Paragraph<'_>) -> Self {
        let (mut units, mut runs) = (text.len() + SPAN * spans.len(), 0);
        let (mut recent, mut previous, mut marks) = (Vec::new(), None, 0);
        for c in text.chars() {
            let script = CodePointMapData::<Script>::new().get(c);
            let class = CodePointMapData::<BidiClass>::new().get(c);
            runs += usize::from(previous.replace((script, class)) != Some((script, class)) || c.is_control());
            marks = if matches!(class, BidiClass::NonspacingMark | BidiClass::BoundaryNeutral) {
                marks + 1
            } else {
                0
            };
            let scanned = if class == BidiClass::FirstStrongIsolate { text.len() } else { marks };
            units += scanned / SCANNED_PER_UNIT + if c == '\u{200d}' { JOINER } else { 0 };
            if !matches!(script, Script::Common | Script::Inherited) && !recent.contains(&script) {
                if recent.len() == RECENT_SCRIPTS {
                    recent.remove(0);
                    units += NEW_SCRIPT;
                }
                recent.push(script);
            }
        }
        Self { units, runs }
    }

    /// The memory that shaping it takes.
    pub(in crate::text) fn bytes(self) -> usize {
        BYTES_PER_LAYOUT + BYTES_PER_UNIT * self.units + BYTES_PER_RUN * self.runs
    }

    pub(in crate::text) fn is_allowed(self, budget: &Budget) -> bool {
        self.units <= budget.limits().paragraph_size
    }

    /// Refuses a paragraph that is too heavy, and leases the memory for one that is not.
    pub(in crate::text) fn admit(self, budget: &Budget) -> Result<Held, Exceeded> {
        budget.at_most(Limit::ParagraphSize, self.units, budget.limits().paragraph_size)?;
        budget.lease(self.bytes())
    }
}
