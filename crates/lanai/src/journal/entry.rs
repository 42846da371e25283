//! The entries of a recording. Their names and fields are the format, so they can only be added to, with a new version.

use std::time::Duration;

use lanai_budget::Limit;
use lanai_sandbox::{Error, ErrorKind};
use lanai_scene::{Image, Recipe};
use serde::de::Visitor;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::input::InputDef;
use super::{Packed, RecordedLimits, RecordedTheme};
use crate::archive::Format;
use crate::input::Input;

pub(crate) const FORMAT: Format = Format { name: "recording", version: 1 };

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    Act(Act),

    File {
        path: String,
        content: Content,
    },
    /// The path leads to a file that has been read by another.
    SameFile {
        path: String,
        same_as: String,
    },
    LateImage {
        name: String,
        will_give: bool,
    },
    /// `data` is the number of the node's data, or 0.
    Measured {
        element: u32,
        data: u32,
        width: f32,
        size: [f32; 2],
    },
    Pasted(Option<String>),
    Storage {
        quota: u64,
        values: Packed,
    },
    Data {
        name: String,
        change: Change,
    },
    Event {
        name: String,
        value: Packed,
    },
    EventsLost(u64),
    /// `call` counts the function's calls from 0. `round` is 0 if the caller did not wait.
    Answer {
        name: String,
        call: u64,
        round: u32,
        result: Result<Packed, String>,
    },

    Error {
        file: Option<String>,
        line: Option<u32>,
    },
    Limit(Reached),
    /// The last entry of a recording that had no more room.
    Full {
        is_mid_act: bool,
    },
}

/// Something that the host does to an interface.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Act {
    Load(Bytes),
    Reload(Bytes),
    Restart(Bytes),
    /// In nanoseconds on the script's clock.
    Frame(u64),
    FirstFrame,
    Input(#[serde(with = "InputDef")] Input),
    Resize([f32; 2]),
    Scale(f32),
    SafeArea([f32; 4]),
    ReducedMotion(bool),
    Theme(Box<RecordedTheme>),
    Limits(Box<RecordedLimits>),
    Call {
        name: String,
        argument: Packed,
    },
    Image {
        name: String,
        image: ImageData,
    },
    Font(Bytes),
    RefreshCustom(String),
    ContentSize(f32),
    /// Runs the passes with no frame, so that it is known where the next input will go.
    Settle,
    ClosePanel,
    /// The inspector starts or stops noting states, by which its console knows them.
    Watch(bool),
    /// A line in the console, or a value for the state with this number.
    Console {
        code: String,
        state: Option<u64>,
    },
    DrawingFailed,
    /// A test's screen keeps two clicks apart, or scrolls to the box at this place in tree order.
    ForgetClick,
    Reveal(usize),
}

pub(crate) fn nanos(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}

/// What a resolver gave.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Content {
    Bytes(Bytes),
    Missing,
    Forbidden(String),
    Unreadable(String),
}

/// What happens to a VM's copy of the host's data. Indices are from 0.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Change {
    /// The script's first reading.
    Fetch(Packed),
    Replace(Packed),
    Insert(usize),
    Remove(usize),
    Set(usize, Packed),
    /// The end of a list's changes.
    Patched,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ImageData {
    Pixels { width: u32, height: u32, rgba: Bytes },
    Svg(Bytes),
    Texture { key: u64, width: u32, height: u32 },
}

impl ImageData {
    pub(crate) fn of(image: &Image) -> Self {
        match Recipe::of(image) {
            Recipe::Pixels(width, height, rgba) => Self::Pixels { width, height, rgba: Bytes(rgba) },
            Recipe::Svg(file) => Self::Svg(Bytes(file)),
            Recipe::Texture(key, width, height) => Self::Texture { key, width, height },
        }
    }

    pub(crate) fn into_recipe(self) -> Recipe {
        match self {
            Self::Pixels { width, height, rgba } => Recipe::Pixels(width, height, rgba.0),
            Self::Svg(file) => Recipe::Svg(file.0),
            Self::Texture { key, width, height } => Recipe::Texture(key, width, height),
        }
    }
}

/// A limit that was reached. Whether a replay reaches it too can depend on the machine.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Reached {
    limit: String,
    message: String,
    file: Option<String>,
    line: Option<u32>,
}

const LIMITS: [(Limit, &str); 12] = [
    (Limit::Time, "time"),
    (Limit::Steps, "steps"),
    (Limit::Memory, "memory"),
    (Limit::Allocation, "allocation"),
    (Limit::SourceSize, "source_size"),
    (Limit::TreeDepth, "tree_depth"),
    (Limit::NodeCount, "node_count"),
    (Limit::ParagraphSize, "paragraph_size"),
    (Limit::GridTracks, "grid_tracks"),
    (Limit::GridSpans, "grid_spans"),
    (Limit::ImageSize, "image_size"),
    (Limit::Paint, "paint"),
];

impl Reached {
    pub(super) fn of(error: &Error) -> Option<Self> {
        let (_, name) = LIMITS.iter().find(|(limit, _)| error.kind() == ErrorKind::Limit(*limit))?;
        let (message, file) = (error.message().to_owned(), error.file().map(str::to_owned));
        Some(Self { limit: (*name).to_owned(), message, file, line: error.line() })
    }

    pub(crate) fn to_error(&self) -> Option<Error> {
        let (limit, _) = LIMITS.iter().find(|(_, name)| *name == self.limit)?;
        let error = Error::new(ErrorKind::Limit(*limit), &self.message);
        Some(match (&self.file, self.line) {
            (Some(file), Some(line)) => error.at_line(file, line),
            (Some(file), None) => error.in_file(file),
            (None, _) => error,
        })
    }
}

/// A byte string, which serde would otherwise write as an array.
#[derive(Clone, PartialEq)]
pub(crate) struct Bytes(pub(crate) Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Taker;
        impl Visitor<'_> for Taker {
            type Value = Bytes;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("bytes")
            }

            fn visit_byte_buf<E>(self, bytes: Vec<u8>) -> Result<Bytes, E> {
                Ok(Bytes(bytes))
            }
        }
        deserializer.deserialize_byte_buf(Taker)
    }
}
