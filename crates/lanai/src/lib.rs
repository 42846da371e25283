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
#![forbid(unsafe_code)]

mod animation;
mod element;
mod host;
mod images;
mod input;
mod kernel;
mod node;
mod place;
mod props;
mod stage;
pub mod testing;
mod theme;

pub use cursor_icon::CursorIcon;
pub use host::{Builder, Frame, NodeInfo, Ui};
pub use input::{Button, Clipboard, Input, Key, Modifiers};
pub use lanai_budget::{Limit, Limits};
pub use lanai_paint as paint;
pub use lanai_sandbox as sandbox;
pub use lanai_sandbox::{Error, ErrorKind, Result};
pub use lanai_scene::text::Fonts;
pub use lanai_scene::{Color, DisplayList, Image, Rect};
pub use theme::Theme;
