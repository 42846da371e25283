//! What a screen reader is told of one node, and what it is offered.

use accesskit::{Action, Live, Node};
use lanai_scene::NodeId;

use crate::element::{Element, Elements};
use crate::props::{Event, PropId, Setting};
use crate::stage::{Instance, Stage};

const LABEL: PropId = PropId::named("label");
const DESCRIPTION: PropId = PropId::named("description");
const CHECKED: PropId = PropId::named("checked");
const SELECTED: PropId = PropId::named("selected");
const EXPANDED: PropId = PropId::named("expanded");
const READ_ONLY: PropId = PropId::named("read_only");
const LEVEL: PropId = PropId::named("level");
const RANGE: PropId = PropId::named("range");
const ANNOUNCE: PropId = PropId::named("announce");

/// Whether the script has said anything about a node that is only for screen readers.
pub(super) fn is_described(instance: &Instance) -> bool {
    [LABEL, DESCRIPTION, CHECKED, SELECTED, EXPANDED, LEVEL, RANGE, ANNOUNCE]
        .iter()
        .any(|&it| instance.setting(it).is_some())
}

pub(super) fn describe_settings(instance: &Instance, node: &mut Node) {
    if let Some(label) = instance.text(LABEL) {
        node.set_label(label);
    }
    if let Some(&Setting::Flag(is_checked)) = instance.setting(CHECKED) {
        node.set_toggled(is_checked.into());
    }
    if let Some(&Setting::Flag(is_selected)) = instance.setting(SELECTED) {
        node.set_selected(is_selected);
    }
    if let Some(&Setting::Level(level)) = instance.setting(LEVEL) {
        // AccessKit counts from 0.
        node.set_level(usize::from(level) - 1);
    }
    if instance.flag(READ_ONLY) {
        node.set_read_only();
    }
    if let Some(description) = instance.text(DESCRIPTION) {
        node.set_description(description);
    }
    match instance.text(ANNOUNCE) {
        Some("polite") => node.set_live(Live::Polite),
        Some("assertive") => node.set_live(Live::Assertive),
        Some(_) => node.set_live(Live::Off),
        None => {}
    }
    if let Some(&Setting::Flag(is_expanded)) = instance.setting(EXPANDED) {
        node.set_expanded(is_expanded);
    }
    if let Some(Setting::Range(range)) = instance.setting(RANGE) {
        let [value, least, most, step] = **range;
        node.set_numeric_value(value);
        node.set_min_numeric_value(least);
        node.set_max_numeric_value(most);
        if step > 0.0 {
            node.set_numeric_value_step(step);
        }
    }
}

pub(super) fn describe_actions(stage: &Stage, id: NodeId, instance: &Instance, node: &mut Node) {
    if stage.is_modal(id) {
        node.set_modal();
    }
    if stage.is_disabled(id) {
        return node.set_disabled();
    }
    let own: &[Action] = match instance.element {
        Element::Input => &[Action::SetValue, Action::ReplaceSelectedText, Action::SetTextSelection],
        Element::Slider => &[Action::SetValue],
        element if Elements::CONTROLS.has(element) || instance.listens(Event::Click) => &[Action::Click],
        _ => &[],
    };
    let offered = [
        (true, own),
        (instance.is_focusable(), &[Action::Focus, Action::Blur]),
        (
            instance.setting(EXPANDED).is_some() && own.contains(&Action::Click),
            &[Action::Expand, Action::Collapse],
        ),
        (
            instance.setting(RANGE).is_some() && instance.listens(Event::Key),
            &[Action::Increment, Action::Decrement],
        ),
        (instance.listens(Event::ContextMenu), &[Action::ShowContextMenu]),
    ];
    offered
        .iter()
        .filter(|(applies, _)| *applies)
        .flat_map(|(_, actions)| *actions)
        .for_each(|&action| node.add_action(action));
}

pub(super) fn describe_scrolling(stage: &Stage, id: NodeId, node: &mut Node) {
    let Some(state) = stage.scene.scroll_state(id) else { return };
    let ([x, y], [x_max, y_max]) = (state.offset, state.range());
    node.set_clips_children();
    node.set_scroll_x(x);
    node.set_scroll_y(y);
    node.set_scroll_x_min(0.0);
    node.set_scroll_y_min(0.0);
    node.set_scroll_x_max(x_max);
    node.set_scroll_y_max(y_max);
    for action in [
        Action::ScrollUp,
        Action::ScrollDown,
        Action::ScrollLeft,
        Action::ScrollRight,
        Action::SetScrollOffset,
    ] {
        node.add_action(action);
    }
}
