//! What a node is, apart from its style and children.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use lanai_budget::Held;
use smol_str::SmolStr;

use crate::text::{Available, Editor};
use crate::{Image, NodeId, Rect, Shape, StyleRef};

/// The kind of a node, and what it shows.
///
/// The children of a text, image, canvas, editor or custom node are all positioned absolutely, but for those
/// that [stand in a text](Text::with_inlines).
#[non_exhaustive]
pub enum Content {
    /// A flex container whose children run from left to right.
    Row,
    /// A flex container whose children run from top to bottom.
    Column,
    /// A grid, filled row by row.
    Grid,
    /// A column that scrolls on both axes. Its children do not shrink, and add to no minimum size.
    Scroll,
    /// A column that takes no room, and is drawn above everything, outside every clip.
    Overlay {
        /// Where it sits.
        side: Side,
        /// Whether it dims what is behind it, and keeps the pointer from it.
        modal: bool,
    },
    /// No box at all, as `display: contents`: its children are laid out as its parent's.
    Group,
    /// A paragraph.
    Text(Text),
    /// A part of its parent [text](Text::with_inlines), which takes this node's text props, background and corners.
    ///
    /// Its box is that of its first line, but it is hit on all of them.
    Span,
    /// A picture, which keeps its shape where its style leaves a side open.
    Image(Image),
    /// Paths, in the coordinates of the content box.
    Canvas(Rc<[Shape]>),
    /// Editable text.
    Editor(Box<Editor>),
    /// An element that the host measures and paints.
    Custom(Rc<dyn Custom>),
}

/// Where an overlay sits. It flips to the other side if that has more room, and stays in the viewport.
///
/// Along the side, it follows its `align_self`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    /// Above its parent.
    Top,
    /// Below its parent.
    #[default]
    Bottom,
    /// Left of its parent.
    Left,
    /// Right of its parent.
    Right,
    /// In the middle of the viewport.
    Center,
}

/// An element that the host measures, and paints where the display list has [`Item::Custom`](crate::Item::Custom).
pub trait Custom {
    /// What the display list calls it.
    fn id(&self) -> u64;

    /// The width and height of its content.
    fn measure(&self, width: Available) -> [f32; 2];
}

/// A string, with optional spans. Cloning it copies no more than 24 bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Text(Repr);

#[derive(Clone, Debug, PartialEq)]
enum Repr {
    Plain(SmolStr),
    Rich(Rc<Rich>),
}

#[derive(Debug, PartialEq)]
struct Rich {
    text: SmolStr,
    spans: Vec<Span>,
    inlines: Option<Box<Inlines>>,
}

#[derive(Debug)]
struct Inlines {
    /// In the order of their ids.
    nodes: Vec<(Range<usize>, NodeId)>,
    /// Each one's box on each of its lines, in the same order, as last laid out.
    boxes: RefCell<Option<Boxes>>,
}

type Boxes = (Vec<(NodeId, Rect)>, Held);

impl PartialEq for Inlines {
    fn eq(&self, other: &Self) -> bool {
        self.nodes == other.nodes
    }
}

/// Part of a [`Text`] with text props of its own. Where spans overlap, the later one counts.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// Which bytes.
    pub range: Range<usize>,
    /// Laid over the node's style. Only its text props, background and corners count.
    pub style: StyleRef,
}

impl Text {
    /// A text with spans.
    pub fn with_spans(text: &str, spans: Vec<Span>) -> Self {
        Self::with_inlines(text, spans, Vec::new())
    }

    /// A text with spans, and with ranges that children of its node stand for.
    ///
    /// Such a child is a [`Content::Span`], or a [`Content::Image`] whose range is one U+FFFC.
    pub fn with_inlines(text: &str, spans: Vec<Span>, mut nodes: Vec<(Range<usize>, NodeId)>) -> Self {
        if spans.is_empty() && nodes.is_empty() {
            return text.into();
        }
        nodes.sort_by_key(|&(_, node)| node);
        let inlines = (!nodes.is_empty()).then(|| Box::new(Inlines { nodes, boxes: RefCell::default() }));
        Self(Repr::Rich(Rc::new(Rich { text: text.into(), spans, inlines })))
    }

    /// Whether it has neither spans nor inline nodes.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self.0, Repr::Plain(_))
    }

    #[inline]
    fn own_inlines(&self) -> Option<&Inlines> {
        if let Repr::Rich(rich) = &self.0 { rich.inlines.as_deref() } else { None }
    }

    /// The ranges that child nodes stand for.
    #[inline]
    pub fn inlines(&self) -> &[(Range<usize>, NodeId)] {
        self.own_inlines().map_or(&[], |inlines| &inlines.nodes)
    }

    pub(crate) fn range_of(&self, node: NodeId) -> Option<Range<usize>> {
        let index = self.inlines().binary_search_by_key(&node, |&(_, node)| node).ok()?;
        Some(self.inlines()[index].0.clone())
    }

    pub(crate) fn set_boxes(&self, boxes: Vec<(NodeId, Rect)>, held: Held) {
        if let Some(inlines) = self.own_inlines() {
            inlines.boxes.replace(Some((boxes, held)));
        }
    }

    pub(crate) fn with_boxes<T>(&self, read: impl FnOnce(&[(NodeId, Rect)]) -> Option<T>) -> Option<T> {
        read(&self.own_inlines()?.boxes.borrow().as_ref()?.0)
    }

    /// The whole string.
    #[inline]
    pub fn as_str(&self) -> &str {
        match &self.0 {
            Repr::Plain(text) => text,
            Repr::Rich(rich) => &rich.text,
        }
    }

    /// Its spans, in the order given.
    #[inline]
    pub fn spans(&self) -> &[Span] {
        match &self.0 {
            Repr::Plain(_) => &[],
            Repr::Rich(rich) => &rich.spans,
        }
    }

    /// The bytes that it and its clones keep on the heap.
    #[inline]
    pub fn heap_bytes(&self) -> usize {
        const RC: usize = 2 * size_of::<usize>();
        let string = |text: &SmolStr| if text.is_heap_allocated() { RC + text.len() } else { 0 };
        match &self.0 {
            Repr::Plain(text) => string(text),
            Repr::Rich(rich) => {
                let inlines = self.own_inlines().map_or(0, |it| size_of_val(it) + size_of_val(&it.nodes[..]));
                RC + size_of_val(&**rich) + string(&rich.text) + size_of_val(&rich.spans[..]) + inlines
            }
        }
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::from("")
    }
}

impl From<&str> for Text {
    #[inline]
    fn from(text: &str) -> Self {
        Self(Repr::Plain(text.into()))
    }
}

impl Content {
    /// Whether it lays children out in a flow.
    #[inline]
    pub(crate) fn is_container(&self) -> bool {
        matches!(self, Self::Row | Self::Column | Self::Grid | Self::Scroll | Self::Overlay { .. })
    }

    /// The bytes that a mounted node holds for it. Images, shapes and editors are counted by their makers.
    #[inline]
    pub(crate) fn heap_bytes(&self) -> usize {
        match self {
            Self::Text(text) => text.heap_bytes(),
            Self::Scroll => 2 * size_of::<(crate::NodeId, crate::view::Scrolled)>(),
            _ => 0,
        }
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row => f.write_str("Row"),
            Self::Column => f.write_str("Column"),
            Self::Grid => f.write_str("Grid"),
            Self::Scroll => f.write_str("Scroll"),
            Self::Overlay { side, modal } => write!(f, "Overlay {{ side: {side:?}, modal: {modal} }}"),
            Self::Group => f.write_str("Group"),
            Self::Text(text) => write!(f, "Text({:?})", text.as_str()),
            Self::Span => f.write_str("Span"),
            Self::Image(image) => write!(f, "Image({:?})", image.size()),
            Self::Canvas(shapes) => write!(f, "Canvas({} shapes)", shapes.len()),
            Self::Editor(_) => f.write_str("Editor"),
            Self::Custom(custom) => write!(f, "Custom({})", custom.id()),
        }
    }
}
