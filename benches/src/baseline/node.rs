//! The node that every baseline builds, so that they differ only in how they reach the VM.

use std::rc::Rc;

use mlua::{Error, Result, UserData};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Row,
    Column,
    Text,
}

/// The props that the script uses. A prop is its position here.
pub(super) const PROPS: [&str; 8] = ["gap", "px", "py", "rounded", "text_size", "w", "bg", "color"];

/// Finds a prop without atoms, in the fastest way: rustc turns this into a few comparisons.
pub(super) fn prop_named(name: &[u8]) -> Option<u16> {
    Some(match name {
        b"gap" => 0,
        b"px" => 1,
        b"py" => 2,
        b"rounded" => 3,
        b"text_size" => 4,
        b"w" => 5,
        b"bg" => 6,
        b"color" => 7,
        _ => return None,
    })
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node(Rc<Draft>);

impl UserData for Node {}

#[derive(Debug, PartialEq)]
pub(super) struct Draft {
    kind: Kind,
    /// The bits of an `f32`, or a colour.
    props: [u32; PROPS.len()],
    text: String,
    children: Vec<Node>,
}

impl Draft {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, props: [0; _], text: String::new(), children: Vec::new() }
    }

    pub(super) fn set_number(&mut self, prop: Option<u16>, number: f64) -> Result<()> {
        self.set(prop, (number as f32).to_bits())
    }

    pub(super) fn set_color(&mut self, prop: Option<u16>, color: &[u8]) -> Result<()> {
        let [b'#', digits @ ..] = color else { return Err(unexpected()) };
        let rgb = digits.iter().try_fold(0, |rgb, &digit| Some(rgb << 4 | char::from(digit).to_digit(16)?));
        self.set(prop, rgb.ok_or_else(unexpected)?)
    }

    fn set(&mut self, prop: Option<u16>, bits: u32) -> Result<()> {
        self.props[usize::from(prop.ok_or_else(unexpected)?)] = bits;
        Ok(())
    }

    pub(super) fn add_text(&mut self, text: &[u8]) -> Result<()> {
        self.text += str::from_utf8(text).map_err(|_| unexpected())?;
        Ok(())
    }

    pub(super) fn add_child(&mut self, child: &Node) -> Result<()> {
        self.children.push(child.clone());
        Ok(())
    }

    pub(super) fn finish(self) -> Node {
        Node(Rc::new(self))
    }
}

#[cold]
pub(super) fn unexpected() -> Error {
    Error::runtime("not a prop or a child")
}
