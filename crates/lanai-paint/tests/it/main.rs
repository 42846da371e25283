//! What painting promises, checked on pixels and on SVG.

mod arbitrary;
mod batches;
mod boxes;
mod dashboard;
mod groups;
mod images;
mod limits;
mod paths;
mod pixmaps;
mod support;
mod svg;
mod text;
