//! Reads the values that have parts: fills, shadows, paths, grid tracks and points.

mod fills;
mod geometry;
mod paths;
mod shadows;
mod tracks;

pub(super) use fills::background;
pub(super) use geometry::{origin, point, slice, source};
pub(crate) use paths::Drawing;
pub(super) use paths::drawing;
pub(super) use shadows::shadows;
pub(super) use tracks::tracks;

const COLOR: &str = "a CSS colour";
const NUMBER: &str = "a finite number";
const AMOUNT: &str = "a finite number from 0 up";
const FLAG: &str = "true or false";
