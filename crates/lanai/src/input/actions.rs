//! Carries out a screen reader's requests, as the user could have with the pointer and keys.

use accesskit::{Action, ActionData, ActionRequest};
use lanai_scene::NodeId;
use lanai_scene::text::Command;

use super::Driver;
use super::targets::is_reachable;
use crate::element::Element;
use crate::props::{Event, PropId};
use crate::stage::{Handle, Stage, Tier};

const EXPANDED: PropId = PropId::named("expanded");
/// How much of its viewport a scroll moves by.
const PAGE: f64 = 0.9;

/// A node's index, and then 16 bits of its serial, to tell it from the next with that index.
pub(crate) fn access_id(stage: &Stage, node: NodeId) -> accesskit::NodeId {
    let serial = stage.handle(node).map_or(0, |handle| handle.serial as u16);
    accesskit::NodeId(u64::from(serial) << 32 | node.index() as u64)
}

fn node_of(stage: &Stage, id: accesskit::NodeId) -> Option<NodeId> {
    let node = NodeId::from_index(id.0 as u32 as usize);
    (stage.scene.content(node).is_some() && access_id(stage, node) == id).then_some(node)
}

impl Driver {
    /// Says whether there was anything to do.
    pub(super) fn act(&self, request: &ActionRequest) -> mlua::Result<bool> {
        let stage = self.stage();
        let is_in_front = |&node: &NodeId| stage.top_modal().is_none_or(|modal| stage.contains(modal, node));
        let Some(node) = node_of(&stage, request.target_node).filter(is_in_front) else { return Ok(false) };
        let control = stage.handle(node).filter(|&handle| is_reachable(&stage, handle));
        drop(stage);
        let page =
            |x: f64, y: f64| self.scroll_from(node, |[width, height]| [x * PAGE * width, y * PAGE * height]);
        match (request.action, &request.data) {
            (Action::ScrollUp, _) => page(0.0, -1.0),
            (Action::ScrollDown, _) => page(0.0, 1.0),
            (Action::ScrollLeft, _) => page(-1.0, 0.0),
            (Action::ScrollRight, _) => page(1.0, 0.0),
            (Action::ScrollIntoView, _) => self.reveal(node).map(|()| true),
            (Action::SetScrollOffset, Some(ActionData::SetScrollOffset(to))) => {
                self.scroll_to(node, [to.x, to.y]).map(|()| true)
            }
            _ => control.map_or(Ok(false), |control| self.operate(control, request)),
        }
    }

    fn operate(&self, control: Handle, request: &ActionRequest) -> mlua::Result<bool> {
        let stage = self.stage();
        let Some(instance) = stage.resolve(control) else { return Ok(false) };
        let (element, is_expanded) = (instance.element, instance.flag(EXPANDED));
        let (is_focusable, has_focus) = (instance.is_focusable(), self.focused() == Some(control));
        drop(stage);
        let done = |outcome: mlua::Result<()>| outcome.map(|()| true);
        match (request.action, element, &request.data) {
            (Action::Click, ..) => self.activate(control),
            (Action::Focus, ..) if is_focusable => self.focus_by_key(Some(control)),
            (Action::Blur, ..) if has_focus => done(self.focus(None)),
            (Action::Expand, Element::Select, _) if !is_expanded => self.activate(control),
            (Action::Collapse, Element::Select, _) if is_expanded => self.activate(control),
            (Action::Increment, Element::Slider, _) => {
                self.send_as(control, Event::Key, Tier::Skin, "ArrowRight")
            }
            (Action::Decrement, Element::Slider, _) => {
                self.send_as(control, Event::Key, Tier::Skin, "ArrowLeft")
            }
            (Action::SetValue, Element::Slider, &Some(ActionData::NumericValue(value)))
                if value.is_finite() =>
            {
                self.send(control, Event::Set, value).map(|_| true)
            }
            (Action::SetValue, Element::Input, Some(ActionData::Value(text))) => {
                done(self.retype(control, text))
            }
            (Action::ReplaceSelectedText, Element::Input, Some(ActionData::Value(text))) => {
                done(self.edit(control, Command::Insert(text)))
            }
            _ => Ok(false),
        }
    }
}
