//! All that the panel says of one node, and of the named states.

use accesskit::{Action, Role, Toggled};
use lanai_scene::{NodeId, Rect};
use mlua::{ExternalResult, LuaString, Value};
use serde::{Deserialize, Serialize};

use super::outline::{find, name_of};
use super::spelling::{self, quoted};
use crate::access;
use crate::element::Element;
use crate::host::inspect::kind_of;
use crate::input::Driver;
use crate::stage::{Listed, ListedValue, Stage};

/// A paragraph may have any number of live parts.
const MOST_PROPS: usize = 200;

/// A state or another source, as `luau/inspecting.luau` tells of it.
#[derive(Serialize, Deserialize)]
pub(super) struct Fact {
    id: Option<u64>,
    name: String,
    value: String,
    place: Option<String>,
    depth: u32,
}

#[derive(Default, Serialize)]
struct Entry {
    name: String,
    value: String,
    is_live: bool,
    reads: Vec<Fact>,
}

#[derive(Serialize)]
pub(super) struct Details {
    kind: &'static str,
    name: Option<String>,
    /// The line that made it or, if that is not known, the nearest node around it.
    place: Option<String>,
    is_own_place: bool,
    props: Vec<Entry>,
    /// Those that a control has unless the script says otherwise.
    defaults: Vec<Entry>,
    told: Vec<Entry>,
}

/// A node's box in the viewport, and that of its content.
pub(super) fn boxes(stage: &Stage, id: u64) -> Option<[[f32; 4]; 2]> {
    let node = find(stage, id)?;
    let boxes = [stage.scene.bounds(node)?, stage.in_viewport(node, stage.scene.content_box(node)?)?];
    Some(boxes.map(|Rect { x, y, w, h }| [x, y, w, h]))
}

pub(super) fn states(driver: &Driver) -> mlua::Result<Vec<Fact>> {
    Ok(driver.sandbox.from_value(driver.call("inspecting", "states", ())?)?)
}

pub(super) fn of(driver: &Driver, id: u64) -> mlua::Result<Option<Details>> {
    let stage = driver.stage();
    let Some(node) = find(&stage, id) else { return Ok(None) };
    let place =
        stage.lineage(node).find_map(|it| Some((stage.instance(it)?.place()?.to_string(), it == node)));
    let mut details = Details {
        kind: kind_of(&stage, node),
        name: name_of(&stage, node),
        is_own_place: place.as_ref().is_some_and(|(_, is_own)| *is_own),
        place: place.map(|(place, _)| place),
        props: Vec::new(),
        defaults: Vec::new(),
        told: told(&stage, node)?,
    };
    let (listing, own) = (stage.listing(node), stage.instance(node).map(|it| it.element));
    drop(stage);
    for listed in listing.iter().take(MOST_PROPS) {
        let mut entry = entry(driver, listed)?;
        if listed.giver == Element::Span && own != Some(Element::Span) {
            entry.name.insert_str(0, "span.");
        }
        if listed.giver == Element::Skin { &mut details.defaults } else { &mut details.props }.push(entry);
    }
    for entries in [&mut details.props, &mut details.defaults] {
        entries.sort_by(|a, b| a.name.cmp(&b.name));
    }
    Ok(Some(details))
}

fn entry(driver: &Driver, listed: &Listed) -> mlua::Result<Entry> {
    let (name, mut value) = spelling::of_listed(listed);
    let mut reads = Value::Nil;
    if let Some(((mount, function, _), keys)) = &listed.live {
        reads = driver.call("inspecting", "reads", (*mount, *function, keys.clone()))?;
    } else if let ListedValue::Kept((mount, at, _)) = listed.value {
        let text: LuaString;
        (text, reads) = driver.call("inspecting", "kept", (mount, at))?;
        value = text.to_string_lossy();
    }
    let reads = if reads.is_nil() { Vec::new() } else { driver.sandbox.from_value(reads)? };
    Ok(Entry { name, value, is_live: listed.live.is_some(), reads })
}

/// What a screen reader is told. For a text that names a control, that is the control.
fn told(stage: &Stage, node: NodeId) -> mlua::Result<Vec<Entry>> {
    let tree = access::describe(stage).into_lua_err()?;
    let Some(node) = tree.of(stage, node) else { return Ok(Vec::new()) };
    let (label, value) =
        if node.role() == Role::Label { (node.value(), None) } else { (node.label(), node.value()) };
    let flag = |is_on: bool| is_on.then(|| "true".to_owned());
    let fields = [
        ("role", Some(quoted(access::name_of_role(node.role())))),
        ("label", label.map(quoted)),
        ("description", node.description().map(quoted)),
        ("value", value.map(quoted).or(node.numeric_value().map(|number| number.to_string()))),
        ("placeholder", node.placeholder().map(quoted)),
        ("checked", node.toggled().map(|it| (it == Toggled::True).to_string())),
        ("selected", node.is_selected().map(|it| it.to_string())),
        ("expanded", node.is_expanded().map(|it| it.to_string())),
        ("level", node.level().map(|level| (level + 1).to_string())),
        ("disabled", flag(node.is_disabled())),
        ("focusable", flag(node.supports_action(Action::Focus))),
    ];
    let entry =
        |(name, value): (&str, _)| Some(Entry { name: name.into(), value: value?, ..Entry::default() });
    Ok(fields.into_iter().filter_map(entry).collect())
}
