//! What can be limited, and by how much.

use std::fmt;
use std::time::Duration;

/// How much a script may use. Start from [`Limits::default`] and change fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Wall time for each entry from the host.
    pub time: Option<Duration>,
    /// Wall time for all of loading, where that needs more than [`time`](Self::time): running the script, and
    /// making and painting its first frame.
    pub load_time: Option<Duration>,
    /// Deterministic steps for each entry from the host.
    pub steps: Option<u64>,
    /// Live bytes: the VM's heap plus all that Rust holds for the script.
    pub memory: Option<usize>,
    /// Bytes in one string or other allocation.
    pub allocation: usize,
    /// Bytes of source in one script or module.
    pub source_size: usize,
    /// Nested calls in one coroutine. Passing it is an ordinary "stack overflow" error.
    pub call_depth: usize,
    /// Levels in the node tree.
    pub tree_depth: usize,
    /// Nodes in the tree.
    pub node_count: usize,
    /// Bytes of text in one paragraph or input. See also [`line_size`](Self::line_size).
    pub paragraph_size: usize,
}

const PARAGRAPH_SIZE: usize = 4 << 20;
const LINE_SIZE: usize = 256 << 10;

impl Limits {
    /// The limits of an entry that is part of loading.
    #[must_use]
    pub fn while_loading(&self) -> Self {
        Self { time: self.time.map(|time| time.max(self.load_time.unwrap_or_default())), ..self.clone() }
    }

    /// Bytes of text from one line break to the next, which are shaped in one go that cannot be stopped.
    ///
    /// This is 256 KiB by default. If a host sets [`paragraph_size`](Self::paragraph_size), it is that.
    #[inline]
    pub fn line_size(&self) -> usize {
        if self.paragraph_size == PARAGRAPH_SIZE { LINE_SIZE } else { self.paragraph_size }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Some(Duration::from_secs(5)),
            load_time: None,
            steps: None,
            memory: Some(256 << 20),
            allocation: 64 << 20,
            source_size: 2 << 20,
            call_depth: 20_000,
            tree_depth: 128,
            node_count: 1_000_000,
            paragraph_size: PARAGRAPH_SIZE,
        }
    }
}

/// One kind of limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::time`].
    Time,
    /// [`Limits::steps`].
    Steps,
    /// [`Limits::memory`].
    Memory,
    /// [`Limits::allocation`].
    Allocation,
    /// [`Limits::source_size`].
    SourceSize,
    /// [`Limits::tree_depth`].
    TreeDepth,
    /// [`Limits::node_count`].
    NodeCount,
    /// [`Limits::paragraph_size`].
    ParagraphSize,
    /// The columns, or rows, of one grid.
    GridTracks,
    /// The spans of one grid's children, each squared, added up.
    GridSpans,
    /// The pixels or complexity of one image.
    ImageSize,
    /// The estimated cost of drawing one frame.
    Paint,
}

/// Why text that is within [`Limits::paragraph_size`] is too much for [one line](Limits::line_size).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineCause {
    /// It has too many bytes.
    Length,
    /// It has too many spans and tabs.
    Spans,
    /// It changes script too often, or has too many marks, joiners or words without spaces in a row.
    Intricacy,
    /// Its font has many rules.
    Font,
}

/// The error of every pass that pays into a budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exceeded {
    /// Which limit was reached.
    pub limit: Limit,
    /// What it allowed, in its own unit (milliseconds for time).
    pub allowed: u64,
    pub(crate) line: Option<LineCause>,
}

impl fmt::Display for Exceeded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, unit) = match self.limit {
            Limit::Time => ("time", "ms"),
            Limit::Steps => ("step", "steps"),
            Limit::Memory => ("memory", "bytes"),
            Limit::Allocation => ("allocation", "bytes"),
            Limit::SourceSize => ("source size", "bytes"),
            Limit::TreeDepth => ("tree depth", "levels"),
            Limit::NodeCount => ("node count", "nodes"),
            Limit::ParagraphSize => ("paragraph size", "bytes"),
            Limit::GridTracks => ("grid track", "tracks"),
            Limit::GridSpans => ("grid span", "tracks, squared and summed"),
            Limit::ImageSize => ("image size", "pixels"),
            // It stands for several caps, each in a unit of its own.
            Limit::Paint => return f.write_str("paint limit reached (too large or too intricate to draw)"),
        };
        write!(f, "{name} limit reached (")?;
        match (unit, self.allowed) {
            ("bytes", n) if n > 0 && n % (1 << 20) == 0 => write!(f, "{} MiB", n >> 20),
            ("bytes", n) if n > 0 && n % (1 << 10) == 0 => write!(f, "{} KiB", n >> 10),
            (_, n) => write!(f, "{n} {unit}"),
        }?;
        if let Some(cause) = self.line {
            f.write_str(" between two line breaks")?;
            f.write_str(match cause {
                LineCause::Length => "",
                LineCause::Spans => ", and this line has too many spans or tabs, which count extra",
                LineCause::Intricacy => {
                    ", and this line has too many marks, unspaced words or changes of script, which count extra"
                }
                LineCause::Font => ", and this line is in a font whose many rules make it count extra",
            })?;
        }
        f.write_str(")")
    }
}

impl std::error::Error for Exceeded {}
