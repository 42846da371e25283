//! Draws a Lanai interface with wgpu, into a host's pass or texture.
//!
//! Make one [`Renderer`] for a device and one [`Canvas`] for each interface, and give the canvas what
//! [`Ui::batch`](lanai::Ui::batch) makes. All of these can go to another thread.
#![forbid(unsafe_code)]

mod canvas;
mod renderer;
mod target;

pub use canvas::{Canvas, Work};
pub use renderer::{Renderer, Unsupported};
pub use target::{Encoding, Target};
pub use wgpu;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/gpu.md")]
struct Manual;
