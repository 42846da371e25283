//! Lets a program hand its interface to Luau scripts that it need not trust.
//!
//! ```
//! let script = r#"return ui.row { gap = 8, ui.text { "Hi" } }"#;
//! let mut ui = lanai::Ui::builder().size(200.0, 100.0).load("hello.luau", script)?;
//! ui.first_frame()?;
//! let png: Vec<u8> = ui.to_pixmap(2.0)?.to_png();
//! # assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), lanai::Error>(())
//! ```
//!
//! Start from [`Ui`] and its [`Builder`]. `docs/embedding.md` is the guide.
#![forbid(unsafe_code)]

mod access;
mod animation;
mod archive;
mod assets;
mod element;
mod extensions;
mod frame;
mod grants;
mod host;
mod input;
mod journal;
mod kernel;
#[doc(hidden)]
pub mod libraries;
mod node;
mod place;
mod plain;
mod props;
pub mod replay;
mod serial;
mod stage;
pub mod testing;
mod theme;
mod types;
mod wording;

pub use accesskit;
pub use assets::{Custom, CustomData};
pub use cursor_icon::CursorIcon;
pub use frame::Frame;
pub use grants::{Data, Events, HostError, List, Queue, Reply, Storage};
pub use host::{Builder, NodeInfo, Quota, Ui, Usage};
pub use input::{Button, Clipboard, Input, Key, Modifiers, TouchPhase};
pub use journal::Recorder;
pub use kernel::Pass;
pub use lanai_budget::{Budget, Limit, Limits};
pub use lanai_paint as paint;
pub use lanai_sandbox as sandbox;
pub use lanai_sandbox::{Error, ErrorKind, Result};
pub use lanai_scene::text::Fonts;
pub use lanai_scene::{Color, DisplayList, Image, Rect, Work};
pub use theme::Theme;
pub use types::reference;

/// All that a [`DisplayList`] is made of, for a host that draws one with its own renderer.
pub mod display {
    pub use lanai_scene::{
        Bitmap, Brush, Face, Glyph, GlyphRun, Gradient, GradientKind, ImageContent, Item, Placed,
        PlacedGradient, Radii, RunStyle, Shadow, Shape, Step, Stop, Texture, kurbo, peniko,
    };
}
