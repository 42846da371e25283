//! Changing a node in place, and working out which passes the change concerns.

use std::mem::discriminant;

use lanai_budget::Exceeded;

use super::{Content, Flags, Node, NodeId};
use crate::style::Change;
use crate::text::{Editor, TextStyle};
use crate::{Prop, Scene, StyleRef};

/// What matters to a box's host even when the box is not in its flow.
#[derive(Clone, Copy, PartialEq)]
struct Role {
    flows: bool,
    is_hidden: bool,
    zoom: f32,
}

impl Role {
    #[inline]
    fn of(node: &Node) -> Self {
        Self { flows: node.flows(), is_hidden: node.is_hidden(), zoom: node.layout().zoom }
    }
}

impl Scene {
    /// Replaces a node's style.
    pub fn set_style(&mut self, node: NodeId, style: StyleRef) -> Result<(), Exceeded> {
        let Some(old) = self.nodes.get(node).filter(|old| old.style != style) else { return Ok(()) };
        // Where nothing has been laid out, it is quicker to assume a change than to look for one.
        let is_new = !old.is(Flags::SHOWN) && !self.nodes[old.host].is(Flags::SHOWN);
        let (role, old, new) = (Role::of(old), old.style.get(), style.get());
        let (layout, text) = (is_new || old.layout != new.layout, old.text != new.text);
        if layout || old.look != new.look {
            self.touch(node);
        }
        self.nodes[node].style = style;
        self.note_order(node);
        self.reflow_around(node);
        if layout {
            self.invalidate_box(node, role);
        }
        if text { self.inherit(node, false) } else { Ok(()) }
    }

    /// Changes one prop of one node. Colours, opacity and transforms cause no layout, and after the first time
    /// no allocation either, so this is the way to animate them.
    #[inline(always)]
    pub fn set_prop(&mut self, node: NodeId, prop: &Prop) -> Result<(), Exceeded> {
        let Some(target) = self.nodes.get_mut(node) else { return Ok(()) };
        self.damage.touch(node, target);
        if !matches!(target.content, Content::Span) && target.style.apply_in_place(prop) {
            Ok(())
        } else {
            self.set_any_prop(node, prop)
        }
    }

    #[inline(never)]
    fn set_any_prop(&mut self, id: NodeId, prop: &Prop) -> Result<(), Exceeded> {
        let node = &mut self.nodes[id];
        let role = Role::of(node);
        match node.style.apply(prop, &self.budget)? {
            Change::Look => self.note_order(id),
            Change::Layout => self.invalidate_box(id, role),
            Change::Text => self.inherit(id, false)?,
        }
        self.reflow_around(id);
        Ok(())
    }

    /// Replaces what a node shows. Nothing can become, or stop being, a group, a scroll or an overlay.
    pub fn set_content(&mut self, node: NodeId, content: Content) -> Result<(), Exceeded> {
        let Some(old) = self.nodes.get(node).map(|node| &node.content) else { return Ok(()) };
        let is_fixed =
            |it: &Content| matches!(it, Content::Group | Content::Scroll | Content::Overlay { .. });
        let is_only_inside = match (old, &content) {
            (Content::Text(old), Content::Text(new)) if old == new => return Ok(()),
            (Content::Image(_), _) => false,
            (old, new) if discriminant(old) == discriminant(new) => true,
            (old, new) if is_fixed(old) || is_fixed(new) => return Ok(()),
            _ => false,
        };
        if is_fixed(old) != is_fixed(&content) {
            return Ok(());
        }
        if matches!(content, Content::Overlay { .. }) {
            self.damage.everything();
        }
        self.touch(node);
        self.nodes.replace_content(node, content)?;
        self.reflow_around(node);
        if is_only_inside {
            self.invalidate(node, Flags::STALE);
        } else {
            self.invalidate_box(node, Role::of(&self.nodes[node]));
        }
        Ok(())
    }

    /// Lends out a node's editor to be changed.
    pub fn edit<T>(&mut self, node: NodeId, change: impl FnOnce(&mut Editor) -> T) -> Option<T> {
        let Content::Editor(editor) = &mut self.nodes.get_mut(node)?.content else { return None };
        let result = change(editor);
        if editor.is_multiline() {
            self.invalidate(node, Flags::STALE);
        }
        self.touch(node);
        Some(result)
    }

    /// Has a node measured and drawn again, as when the host's element in it has changed.
    pub fn remeasure(&mut self, node: NodeId) {
        if self.nodes.get(node).is_some() {
            self.touch(node);
            self.invalidate(node, Flags::STALE);
        }
    }

    /// The text style in force at a node.
    pub fn text_style(&self, node: NodeId) -> Option<&TextStyle> {
        Some(&self.nodes.get(node)?.inherited.style)
    }

    /// Notes a change to what a node's host reads of it, as well as to its insides.
    fn invalidate_box(&mut self, id: NodeId, before: Role) {
        let after = Role::of(&self.nodes[id]);
        if after.is_hidden && !before.is_hidden {
            self.withdraw(id);
        }
        if after.zoom != before.zoom {
            self.invalidate_overlays();
        }
        self.invalidate(id, Flags::STALE);
        if after.flows || after != before {
            self.invalidate(self.nodes[id].host, Flags::STALE);
        }
    }

    /// Tells a node's host if its children can no longer be drawn in the order that they have.
    #[inline]
    pub(crate) fn note_order(&mut self, id: NodeId) {
        let node = &self.nodes[id];
        if node.look().z() != 0.0 || node.layout().sticky {
            let host = node.host;
            self.nodes[host].flags |= Flags::REORDERS;
        }
    }

    /// Passes text styles down from `top`, as far as they differ or else `everywhere`.
    pub(crate) fn inherit(&mut self, top: NodeId, everywhere: bool) -> Result<(), Exceeded> {
        let mut id = top;
        loop {
            let changed = self.inherit_at(id).inspect_err(|_| self.layout.distrust())?;
            match self.nodes.after(id, top, changed || everywhere).some() {
                Some(next) => id = next,
                None => return Ok(()),
            }
        }
    }

    fn inherit_at(&mut self, id: NodeId) -> Result<bool, Exceeded> {
        self.budget.charge(1)?;
        let node = &self.nodes[id];
        let new = node.style.inherit(&self.nodes[node.parent].inherited, &self.budget)?;
        let old = &node.inherited.style;
        if new.style == *old {
            return Ok(false);
        }
        let has_text = matches!(node.content, Content::Text(_) | Content::Editor(_));
        let reflows = has_text && new.reflows(old);
        let (turns, host) = (new.style.rtl != old.rtl, node.host);
        let takes_color = match &node.content {
            Content::Image(image) => image.has_current_color(),
            // Scroll bars have the colour of the text.
            Content::Canvas(_) | Content::Scroll => true,
            _ => has_text,
        };
        if takes_color || node.layout().has_border || node.look().may_have_current_color() {
            self.touch(id);
        }
        if reflows || turns {
            self.invalidate(id, Flags::STALE);
        }
        if turns {
            self.invalidate(host, Flags::STALE_BODY);
        }
        self.nodes[id].inherited = new;
        Ok(true)
    }
}
