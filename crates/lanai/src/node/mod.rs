//! Nodes: the immutable descriptions that scripts build.
//!
//! What a call site gives each time is in a [`Template`], which its nodes share. A node adds only its
//! children and the values that differ. It holds no Luau value: its userdata carries one flat array with those of
//! its whole subtree, through an edge that the collector traces. A node's run of that array has the values that
//! its template keeps, then its children's, then any region's function, and last the context that it was made in.

mod cache;
mod children;
mod draft;
mod factory;
mod fields;
mod paragraph;
mod plain;
mod template;
mod variants;

use std::rc::Rc;

use lanai_budget::Held;
use lanai_scene::Text;
use smallvec::SmallVec;

pub(crate) use factory::{Built, Factory};
pub(crate) use paragraph::{BYTES_PER_STEP, text_of};
pub(crate) use template::{Layer, Source, Template};
pub(crate) use variants::VariantKey;

use crate::element::Element;
use crate::props::Setting;
use crate::theme::Palette;

/// What a script holds. Dropping one borrows nothing, since the collector may do so inside a constructor.
pub(crate) struct Node {
    pub(crate) template: Rc<Template>,
    body: Body,
}

/// Most leaves need no allocation.
enum Body {
    Empty,
    /// A text that keeps nothing on the heap.
    Short(Text),
    Detailed(Rc<Detail>),
}

struct Detail {
    inside: Inside,
    /// Levels and nodes in the subtree. They are bounded as it is built, so a walk or a drop may recurse.
    depth: u16,
    count: u32,
    /// The length of its run of Luau values.
    values: u32,
    has_fill: bool,
    /// The values of the template's [`Source::Own`] layers.
    settings: Box<[Setting]>,
    /// The theme that the template's tokens are read from.
    palette: Option<Rc<Palette>>,
    _held: Held,
}

enum Inside {
    Children(SmallVec<[Node; 2]>),
    /// A paragraph that cannot change.
    Text(Text),
    Parts(Box<[Part]>),
}

/// A part of a paragraph.
pub(crate) enum Part {
    Text(Text),
    /// A function, which is the next of the node's Luau values.
    Live,
    /// Or an image.
    Span(Node),
}

impl Clone for Node {
    #[inline(always)]
    fn clone(&self) -> Self {
        let body = match &self.body {
            Body::Empty => Body::Empty,
            Body::Short(text) => Body::Short(text.clone()),
            Body::Detailed(detail) => Body::Detailed(detail.clone()),
        };
        Self { template: self.template.clone(), body }
    }
}

impl Detail {
    /// With the reference counts, and the allocator's own header.
    const BYTES: usize = size_of::<(Self, [usize; 3])>();
}

impl Node {
    /// A node with nothing but its template.
    pub(crate) fn of(template: Rc<Template>) -> Self {
        Self { template, body: Body::Empty }
    }

    #[inline]
    fn detail(&self) -> Option<&Detail> {
        if let Body::Detailed(detail) = &self.body { Some(detail) } else { None }
    }

    #[inline]
    pub(crate) fn element(&self) -> Element {
        self.template.element
    }

    #[inline]
    pub(crate) fn children(&self) -> &[Node] {
        match self.detail() {
            Some(Detail { inside: Inside::Children(children), .. }) => children,
            _ => &[],
        }
    }

    /// Its paragraph, if that cannot change.
    #[inline]
    pub(crate) fn text(&self) -> Option<&Text> {
        match (&self.body, self.detail()) {
            (Body::Short(text), _) | (_, Some(Detail { inside: Inside::Text(text), .. })) => Some(text),
            _ => None,
        }
    }

    /// Its paragraph, if that is put together when it is mounted.
    #[inline]
    pub(crate) fn parts(&self) -> &[Part] {
        match self.detail() {
            Some(Detail { inside: Inside::Parts(parts), .. }) => parts,
            _ => &[],
        }
    }

    /// How many Luau values it and its subtree have.
    #[inline]
    pub(crate) fn value_count(&self) -> u32 {
        self.detail().map_or(0, |detail| detail.values)
    }

    /// Whether it is a region with a function that gives it children.
    #[inline]
    pub(crate) fn has_fill(&self) -> bool {
        self.detail().is_some_and(|detail| detail.has_fill)
    }

    pub(crate) fn settings(&self) -> &[Setting] {
        self.detail().map_or(&[], |detail| &detail.settings)
    }

    pub(crate) fn palette(&self) -> Option<&Rc<Palette>> {
        self.detail()?.palette.as_ref()
    }

    /// Whether, once mounted, it is more than a box in the scene.
    #[inline]
    pub(crate) fn needs_instance(&self) -> bool {
        self.template.needs_instance
            || self.detail().is_some_and(|it| it.has_fill || matches!(it.inside, Inside::Parts(_)))
    }

    /// Whether, in a paragraph, it is mounted as a node of its own: an image, or a span that is more than a style.
    #[inline]
    pub(crate) fn is_inline(&self) -> bool {
        let template = &self.template;
        template.element == Element::Image || template.is_named_or_interactive
    }

    /// The depth of its subtree, and the nodes in it.
    #[inline]
    fn size(&self) -> (usize, usize) {
        self.detail().map_or((1, 1), |detail| (detail.depth.into(), detail.count as usize))
    }
}

impl Inside {
    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        match self {
            Self::Children(children) if children.spilled() => children.capacity() * size_of::<Node>(),
            Self::Children(_) => 0,
            Self::Text(text) => text.heap_bytes(),
            Self::Parts(parts) => {
                let text = |part: &Part| if let Part::Text(text) = part { text.heap_bytes() } else { 0 };
                size_of_val(&**parts) + parts.iter().map(text).sum::<usize>()
            }
        }
    }
}

#[cfg(test)]
#[test]
fn a_node_stays_small() {
    assert_eq!([size_of::<Node>(), size_of::<Detail>()], [32, 136]);
}
