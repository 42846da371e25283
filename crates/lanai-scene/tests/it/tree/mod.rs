//! Styles, the tree, layout, and what is seen of it.

mod boxes;
mod drawing;
mod geometry;
mod images;
mod limits;
mod overlays;
mod properties;
mod random;
mod scrolling;
mod stage;
mod structure;
mod work;
