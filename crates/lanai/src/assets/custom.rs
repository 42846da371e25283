//! Elements that the host measures and paints.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;
use std::rc::{Rc, Weak};

use lanai_budget::{Budget, Held};
use lanai_paint::{CustomBox, Surface};
use lanai_sandbox::{Error, ErrorKind, Result};
use lanai_scene::text::Available;
use mlua::StackValue;
use serde::de::DeserializeOwned;

use crate::plain::{self, Plain};
use crate::wording::did_you_mean;

/// An element that the host measures and paints, such as a map or a 3D view. A script places it with
/// `ui.custom { name = "map" }`.
pub trait Custom {
    /// The width and height that it would like, if it may be at most so wide. That may be 0 or infinite.
    fn measure(&self, max_width: f32) -> [f32; 2];

    /// Draws it, when Lanai draws the pixels. A host with its own renderer finds it in the display list as
    /// [`Item::Custom`](crate::display::Item::Custom), whose `id` counts from 0 in the order of adding. For a node
    /// with `data`, that is the id's low 32 bits, and [`Ui::custom_data`](crate::Ui::custom_data) has the data.
    fn paint(&self, area: &CustomBox, target: &mut Surface<'_>) {
        let _ = (area, target);
    }

    /// Called in place of [`measure`](Self::measure) for a node that has `data`.
    fn measure_with(&self, data: &CustomData, max_width: f32) -> [f32; 2] {
        let _ = data;
        self.measure(max_width)
    }

    /// Called in place of [`paint`](Self::paint) for a node that has `data`.
    fn paint_with(&self, data: &CustomData, area: &CustomBox, target: &mut Surface<'_>) {
        let _ = data;
        self.paint(area, target);
    }
}

/// A copy of the `data` that a script gave to `ui.custom`.
#[derive(Clone, Debug)]
pub struct CustomData(Rc<Copied>);

#[derive(Debug)]
struct Copied {
    /// From 1. It is the high half of the ids of the nodes that have it.
    number: u32,
    value: Plain,
    _held: Held,
}

impl CustomData {
    /// The data as a Rust type. It is the script's, so it may not be what you expect. An empty table is an array.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(self.0.value.clone())
            .map_err(|error| Error::new(ErrorKind::Runtime, format!("bad data for ui.custom: {error}")))
    }

    pub(crate) fn number(&self) -> u32 {
        self.0.number
    }
}

impl PartialEq for CustomData {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || self.0.value == other.0.value
    }
}

#[derive(Clone)]
pub(crate) struct HostElement {
    index: u32,
    name: Rc<str>,
    element: Rc<dyn Custom>,
    data: Option<CustomData>,
}

impl HostElement {
    pub(crate) fn with_data(&self, data: &CustomData) -> Rc<Self> {
        Rc::new(Self { data: Some(data.clone()), ..self.clone() })
    }

    /// Whether a node with this id shows it, with any data.
    pub(crate) fn has_id(&self, id: u64) -> bool {
        id as u32 == self.index
    }
}

impl lanai_scene::Custom for HostElement {
    fn id(&self) -> u64 {
        u64::from(self.data.as_ref().map_or(0, |data| data.0.number)) << 32 | u64::from(self.index)
    }

    fn measure(&self, width: Available) -> [f32; 2] {
        let width = match width {
            Available::MinContent => 0.0,
            Available::MaxContent => f32::INFINITY,
            Available::Definite(width) => width,
        };
        match &self.data {
            Some(data) => self.element.measure_with(data, width),
            None => self.element.measure(width),
        }
    }
}

impl PartialEq for HostElement {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl fmt::Debug for HostElement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Customs {
    elements: RefCell<Vec<Rc<HostElement>>>,
    /// The data that one VM's nodes have, by its number.
    data: RefCell<HashMap<u32, Weak<Copied>>>,
    last_number: Cell<u32>,
}

impl Customs {
    pub(crate) fn add(&self, name: &str, element: Rc<dyn Custom>) {
        let elements = &mut *self.elements.borrow_mut();
        let index = elements.len() as u32;
        elements.push(Rc::new(HostElement { index, name: name.into(), element, data: None }));
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.elements.borrow().iter().map(|custom| custom.name.to_string()).collect()
    }

    /// Replaces each element by what `wrap` makes of it and its index.
    pub(crate) fn wrap(&mut self, wrap: impl Fn(u32, Rc<dyn Custom>) -> Rc<dyn Custom>) {
        for custom in self.elements.get_mut().iter_mut().map(Rc::make_mut) {
            custom.element = wrap(custom.index, custom.element.clone());
        }
    }

    pub(crate) fn named(&self, name: &str) -> mlua::Result<Rc<HostElement>> {
        let elements = self.elements.borrow();
        elements.iter().rfind(|custom| *custom.name == *name).cloned().ok_or_else(|| {
            let help = did_you_mean(name.as_bytes(), elements.iter().map(|custom| &*custom.name));
            mlua::Error::runtime(format!("the host has no custom element '{name}'{help}"))
        })
    }

    pub(crate) fn read_data(&self, given: &StackValue, budget: &Budget) -> mlua::Result<CustomData> {
        let (value, _held) = plain::read(given, "'data'", budget)?;
        self.last_number.update(|number| number.checked_add(1).unwrap_or(1));
        let copied = Rc::new(Copied { number: self.last_number.get(), value, _held });
        let mut data = self.data.borrow_mut();
        if data.len() == data.capacity() {
            data.retain(|_, data| data.strong_count() > 0);
            // Without room to spare, a nearly full table would be swept for each entry.
            let count = data.len();
            data.reserve(count);
        }
        data.insert(copied.number, Rc::downgrade(&copied));
        Ok(CustomData(copied))
    }

    pub(crate) fn data_of(&self, id: u64) -> Option<CustomData> {
        self.data.borrow().get(&((id >> 32) as u32))?.upgrade().map(CustomData)
    }

    pub(crate) fn paint(&self, area: &CustomBox, target: &mut Surface<'_>) {
        let Some(custom) = self.elements.borrow().iter().find(|it| it.has_id(area.id)).cloned() else {
            return;
        };
        match self.data_of(area.id) {
            Some(data) => custom.element.paint_with(&data, area, target),
            None => custom.element.paint(area, target),
        }
    }
}
