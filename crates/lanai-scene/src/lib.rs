//! Styles, the retained tree, layout, text and hit testing, down to a display list.
#![forbid(unsafe_code)]
