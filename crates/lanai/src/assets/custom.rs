//! Elements that the host measures and paints.

use std::fmt;
use std::rc::Rc;

use lanai_paint::{CustomBox, Surface};
use lanai_scene::text::Available;

use crate::wording::did_you_mean;

/// An element that the host measures and paints, such as a map or a 3D view. A script places it with
/// `ui.custom { name = "map" }`.
pub trait Custom {
    /// The width and height that it would like, if it may be at most so wide. That may be 0 or infinite.
    fn measure(&self, max_width: f32) -> [f32; 2];

    /// Draws it, when Lanai draws the pixels. A host with its own renderer finds it in the display list as
    /// [`Item::Custom`](crate::display::Item::Custom), whose `id` counts from 0 in the order of adding.
    fn paint(&self, area: &CustomBox, target: &mut Surface<'_>) {
        let _ = (area, target);
    }
}

pub(crate) struct HostElement {
    id: u64,
    name: String,
    element: Box<dyn Custom>,
}

impl lanai_scene::Custom for HostElement {
    fn id(&self) -> u64 {
        self.id
    }

    fn measure(&self, width: Available) -> [f32; 2] {
        self.element.measure(match width {
            Available::MinContent => 0.0,
            Available::MaxContent => f32::INFINITY,
            Available::Definite(width) => width,
        })
    }
}

impl PartialEq for HostElement {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for HostElement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Customs(Vec<Rc<HostElement>>);

impl Customs {
    pub(crate) fn add(&mut self, name: &str, element: Box<dyn Custom>) {
        self.0.push(Rc::new(HostElement { id: self.0.len() as u64, name: name.to_owned(), element }));
    }

    pub(crate) fn named(&self, name: &str) -> mlua::Result<Rc<HostElement>> {
        self.0.iter().rfind(|custom| custom.name == name).cloned().ok_or_else(|| {
            let help = did_you_mean(name.as_bytes(), self.0.iter().map(|custom| &*custom.name));
            mlua::Error::runtime(format!("the host has no custom element '{name}'{help}"))
        })
    }

    pub(crate) fn paint(&self, area: &CustomBox, target: &mut Surface<'_>) {
        self.0.get(area.id as usize).inspect(|custom| custom.element.paint(area, target));
    }
}
