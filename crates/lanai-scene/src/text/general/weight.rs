//! An estimate of what parley will spend on a paragraph, made first because parley cannot be interrupted.

use icu_properties::CodePointMapData;
use icu_properties::props::Script;
use lanai_budget::{Budget, Exceeded, Held, Limit};

use crate::text::Paragraph;

/// A span starts a run, and looks up its fonts.
const SPAN: usize = 32;
/// A script that was not used lately needs a shaping plan, and parley keeps only a few.
const NEW_SCRIPT: usize = 128;
const RECENT_SCRIPTS: usize = 4;

const BYTES_PER_LAYOUT: usize = 2048;
const BYTES_PER_UNIT: usize = 128;

/// The length of plain text that costs as much as a paragraph does.
#[derive(Clone, Copy, Debug)]
pub(in crate::text) struct Weight(usize);

impl Weight {
    pub(in crate::text) fn of(paragraph: Paragraph<'_>) -> Self {
        let mut weight = paragraph.text.len() + SPAN * paragraph.spans.len();
        let mut recent = Vec::new();
        for c in paragraph.text.chars().filter(|c| !c.is_ascii()) {
            let script = CodePointMapData::<Script>::new().get(c);
            if !matches!(script, Script::Common | Script::Inherited) && !recent.contains(&script) {
                if recent.len() == RECENT_SCRIPTS {
                    recent.remove(0);
                    weight += NEW_SCRIPT;
                }
                recent.push(script);
            }
        }
        Self(weight)
    }

    /// The memory that shaping it takes.
    pub(in crate::text) fn bytes(self) -> usize {
        BYTES_PER_LAYOUT + BYTES_PER_UNIT * self.0
    }

    pub(in crate::text) fn is_allowed(self, budget: &Budget) -> bool {
        self.0 <= budget.limits().paragraph_size
    }

    /// Refuses a paragraph that is too heavy, and leases the memory for one that is not.
    pub(in crate::text) fn admit(self, budget: &Budget) -> Result<Held, Exceeded> {
        budget.at_most(Limit::ParagraphSize, self.0, budget.limits().paragraph_size)?;
        budget.lease(self.bytes())
    }
}
