//! Carries out a screen reader's requests, as the user could have with the pointer and keys.

use accesskit::{Action, ActionData, ActionRequest, TextSelection};
use lanai_scene::NodeId;
use lanai_scene::text::Command;
use mlua::ExternalResult;

use super::{node_of, text_runs};
use crate::element::Element;
use crate::input::{Driver, is_reachable};
use crate::props::{Event, PropId, Setting};
use crate::stage::{Handle, Stage, Tier};

const EXPANDED: PropId = PropId::named("expanded");
const ROLE: PropId = PropId::named("role");
const RANGE: PropId = PropId::named("range");
/// How much of its viewport a scroll moves by.
const PAGE: f64 = 0.9;

/// Says whether there was anything to do.
pub(crate) fn act(driver: &Driver, request: &ActionRequest) -> mlua::Result<bool> {
    let stage = driver.stage();
    let is_in_front = |&node: &NodeId| stage.top_modal().is_none_or(|modal| stage.contains(modal, node));
    let Some(node) = node_of(&stage, request.target_node).filter(is_in_front) else { return Ok(false) };
    let control = stage.handle(node).filter(|&handle| is_reachable(&stage, handle));
    drop(stage);
    let page = |x: f64, y: f64| {
        driver
            .scroll_from(node, |[width, height]| [x * PAGE * width, y * PAGE * height])
            .map(|moved| moved.is_some())
    };
    match (request.action, &request.data) {
        (Action::ScrollUp, _) => page(0.0, -1.0),
        (Action::ScrollDown, _) => page(0.0, 1.0),
        (Action::ScrollLeft, _) => page(-1.0, 0.0),
        (Action::ScrollRight, _) => page(1.0, 0.0),
        (Action::ScrollIntoView, _) => driver.reveal(node).map(|()| true),
        (Action::SetScrollOffset, Some(ActionData::SetScrollOffset(to))) => {
            driver.scroll_to(node, [to.x, to.y]).map(|()| true)
        }
        _ => control.map_or(Ok(false), |control| operate(driver, control, request)),
    }
}

pub(crate) fn is_for_password(stage: &Stage, request: &ActionRequest) -> bool {
    node_of(stage, request.target_node).and_then(|node| stage.editor(node)).is_some_and(|it| it.is_password())
}

fn operate(driver: &Driver, control: Handle, request: &ActionRequest) -> mlua::Result<bool> {
    let stage = driver.stage();
    let Some(instance) = stage.resolve(control) else { return Ok(false) };
    let (element, is_expanded) =
        (instance.element, instance.setting(EXPANDED).map(|it| *it == Setting::Flag(true)));
    let (has_range, is_focusable) = (instance.setting(RANGE).is_some(), instance.is_focusable());
    let is_upright = instance.text(ROLE) == Some("spinbutton");
    let path = stage.path(control.node);
    let is_rtl = stage.scene.text_style(control.node).is_some_and(|it| it.rtl == Some(true));
    let [more, less] = match (is_upright, is_rtl) {
        (true, _) => ["ArrowUp", "ArrowDown"],
        (false, false) => ["ArrowRight", "ArrowLeft"],
        (false, true) => ["ArrowLeft", "ArrowRight"],
    };
    drop(stage);
    let done = |outcome: mlua::Result<()>| outcome.map(|()| true);
    let step = |key| {
        driver.send_as(
            control,
            Event::Key,
            if element == Element::Slider { Tier::Skin } else { Tier::Own },
            key,
        )
    };
    match (request.action, element, &request.data) {
        (Action::Click, ..) => driver.activate(control),
        (Action::ShowContextMenu, ..) => driver.ask_for_menu_by_key(&path),
        (Action::Focus, ..) if is_focusable => driver.focus_by_key(Some(control)),
        (Action::Blur, ..) if driver.focused() == Some(control) => done(driver.focus(None)),
        (Action::Expand, ..) if is_expanded == Some(false) => driver.activate(control),
        (Action::Collapse, ..) if is_expanded == Some(true) => driver.activate(control),
        (Action::Increment, ..) if has_range => step(more),
        (Action::Decrement, ..) if has_range => step(less),
        (Action::SetValue, _, &Some(ActionData::NumericValue(value))) if has_range && value.is_finite() => {
            driver.send(control, Event::Set, value).map(|_| true)
        }
        (Action::SetValue, Element::Input, Some(ActionData::Value(text))) => {
            done(driver.retype(control, text))
        }
        (Action::ReplaceSelectedText, Element::Input, Some(ActionData::Value(text))) => {
            done(driver.edit(control, Command::Insert(text)))
        }
        (Action::SetTextSelection, Element::Input, Some(ActionData::SetTextSelection(selection))) => {
            select(driver, control, selection)
        }
        _ => Ok(false),
    }
}

/// The reader does not know a password's real text, so it cannot select in one.
fn select(driver: &Driver, input: Handle, selection: &TextSelection) -> mlua::Result<bool> {
    let stage = driver.stage();
    let Some(editor) = stage.editor(input.node).filter(|editor| !editor.is_password()) else {
        return Ok(false);
    };
    let runs = text_runs::split(editor.shown_text(), &stage.budget).into_lua_err()?;
    let ends =
        text_runs::offset_of(&runs, selection.anchor).zip(text_runs::offset_of(&runs, selection.focus));
    drop(stage);
    let Some((anchor, focus)) = ends else { return Ok(false) };
    driver.edit(input, Command::Select { anchor, focus }).map(|()| true)
}
