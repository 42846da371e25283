//! An estimate of what parley will spend on a hard line, made first because parley cannot be interrupted.

use icu_properties::CodePointMapData;
use icu_properties::props::{BidiClass, Script};
use lanai_budget::{Budget, Exceeded, Held, LineCause};

use crate::text::Paragraph;
use crate::text::library::Library;
use crate::text::words::needs_dictionary;

/// A span or a tab starts a run, and looks up its fonts.
const SPAN: usize = 32;
/// A script that was not used lately needs a shaping plan, and parley keeps only a few.
const NEW_SCRIPT: usize = 64;
const RECENT_SCRIPTS: usize = 4;
/// An emoji font tries dozens of ligatures at each joiner.
const JOINER: usize = 8;
/// Each mark looks back over the marks before it, each first-strong isolate looks on through the text, and each
/// word that a dictionary finds moves the rest of its stretch.
const SCANNED_PER_UNIT: usize = 1024;

const BYTES_PER_LAYOUT: usize = 2048;
const BYTES_PER_UNIT: usize = 128;
const BYTES_PER_RUN: usize = 384;

/// parley counts styles in 16 bits, and a span makes up to three.
const MAX_SPANS: usize = u16::MAX as usize / 3 - 1;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::text) struct Weight {
    bytes: usize,
    /// Spans and tabs.
    spans: usize,
    /// The length of plain text that takes as long as its marks and changes of script.
    intricacy: usize,
    /// The length of plain text that takes as long as its font's rules.
    font: usize,
    /// At most how many runs or lines it is cut into before it is wrapped.
    runs: usize,
}

impl Weight {
    /// The weight of this text with a paragraph's spans and fonts.
    #[inline]
    pub(in crate::text) fn styled(self, paragraph: Paragraph<'_>, library: &Library) -> Self {
        let font = match library.weight_of_a_character(paragraph) {
            1 => 0,
            each => (paragraph.text.chars().count() + self.intricacy)
                .saturating_mul(each - 1)
                .min(usize::MAX / 1024),
        };
        Self { spans: self.spans + paragraph.spans.len(), font, ..self }
    }

    pub(in crate::text) fn of_text(text: &str) -> Self {
        let (bytes, spans) = (text.len(), text.bytes().filter(|&byte| byte == b'\t').count());
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t' | b'\n')) {
            return Self { bytes, spans, intricacy: 0, font: 0, runs: 1 };
        }
        let (mut units, mut runs, mut unspaced) = (0, 0, 0);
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
            unspaced = if needs_dictionary(c) { unspaced + 1 } else { 0 };
            let scanned = if class == BidiClass::FirstStrongIsolate { text.len() } else { marks + unspaced };
            units += scanned / SCANNED_PER_UNIT + if c == '\u{200d}' { JOINER } else { 0 };
            if !matches!(script, Script::Common | Script::Inherited) && !recent.contains(&script) {
                if recent.len() == RECENT_SCRIPTS {
                    recent.remove(0);
                    units += NEW_SCRIPT;
                }
                recent.push(script);
            }
        }
        Self { bytes, spans, intricacy: units, font: 0, runs }
    }

    /// The length of plain text that takes as long.
    fn units(self) -> usize {
        self.bytes + SPAN * self.spans + self.intricacy + self.font
    }

    /// The memory that shaping it takes.
    pub(in crate::text) fn bytes(self) -> usize {
        BYTES_PER_LAYOUT + BYTES_PER_UNIT * self.units() + BYTES_PER_RUN * self.runs
    }

    /// Why it is too heavy for one line, if it is.
    pub(in crate::text) fn excess(self, budget: &Budget) -> Option<LineCause> {
        let allowed = budget.limits().line_size();
        if self.units() <= allowed && self.spans <= MAX_SPANS {
            None
        } else if self.bytes > allowed {
            Some(LineCause::Length)
        } else if self.font > self.intricacy.max(SPAN * self.spans) {
            Some(LineCause::Font)
        } else if SPAN * self.spans >= self.intricacy {
            Some(LineCause::Spans)
        } else {
            Some(LineCause::Intricacy)
        }
    }

    /// Refuses a line that is too heavy, and leases the memory for one that is not.
    pub(in crate::text) fn admit(self, budget: &Budget) -> Result<Held, Exceeded> {
        match self.excess(budget) {
            Some(cause) => Err(budget.exceed_line(cause)),
            None => budget.lease(self.bytes()),
        }
    }
}
