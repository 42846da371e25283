//! Draws a display list as pixels or as SVG.
//!
//! ```
//! use lanai_budget::Budget;
//! use lanai_paint::{Painter, Pixmap, View};
//! use lanai_scene::{Color, DisplayList, Item, Radii, Rect};
//!
//! let mut list = DisplayList::new();
//! list.push(Item::Fill { rect: Rect::new(8.0, 8.0, 48.0, 16.0), radii: Radii::all(4.0), color: Color::BLACK });
//!
//! let budget = Budget::default();
//! let mut pixmap = Pixmap::new(128, 64, &budget)?;
//! Painter::new().paint(&list, &mut pixmap, &View::new(2.0, Color::WHITE), &budget)?;
//! assert_eq!(pixmap.pixel(64, 32), Some(Color::BLACK));
//! # Ok::<(), lanai_budget::Exceeded>(())
//! ```
#![forbid(unsafe_code)]

pub mod gpu;
mod outline;
mod pixmap;
mod raster;
mod svg;
mod view;

pub use pixmap::{Difference, Pixmap, Surface};
pub use raster::{CustomBox, Painter};
pub use svg::to_svg;
pub use view::View;
