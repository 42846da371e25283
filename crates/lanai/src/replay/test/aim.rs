//! Finds the id or the text by which a test can aim where the user did.

use lanai_scene::NodeId;

use crate::element::Element;
use crate::host::Ui;
use crate::input::POINTER_EVENTS;
use crate::props::{Event, PropId};
use crate::stage::Stage;
use crate::testing::{find_text, texts_in, visible_middle};

const ID: PropId = PropId::named("id");
/// How the ids start that the kit makes up. They change when a widget is added before theirs.
const KIT_ID: &str = "kit:";
/// A longer text is no name to read.
pub(super) const MAX_NAME: usize = 80;
/// Each name that is tried is looked for in the whole tree.
const MAX_TRIED: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Press,
    Wheel,
}

fn is_readable(name: &str) -> bool {
    (1..=MAX_NAME).contains(&name.len()) && !name.contains('\n')
}

/// Whether anything would act on the pointer there.
pub(super) fn has_receiver(ui: &Ui, point: [f32; 2]) -> bool {
    receiver(&ui.driver.stage(), point, Purpose::Press).is_some()
}

/// The node that would act on the pointer at a point.
fn receiver(stage: &Stage, [x, y]: [f32; 2], purpose: Purpose) -> Option<NodeId> {
    stage.containers(stage.scene.hit(x, y)?).find(|&node| match (purpose, stage.instance(node)) {
        (Purpose::Wheel, it) => {
            stage.scene.scroll_state(node).is_some() || it.is_some_and(|it| it.listens(Event::Wheel))
        }
        (Purpose::Press, it) => {
            it.is_some_and(|it| it.is_control() || POINTER_EVENTS.iter().any(|&event| it.listens(event)))
        }
    })
}

/// A name whose middle has the same receiver as the point.
pub(super) fn name_at(ui: &Ui, point: [f32; 2], purpose: Purpose) -> Option<String> {
    let stage = &*ui.driver.stage();
    let (hit, wanted) = (stage.scene.hit(point[0], point[1])?, receiver(stage, point, purpose));
    // On these, where matters.
    if wanted
        .and_then(|it| stage.instance(it))
        .is_some_and(|it| matches!(it.element, Element::Slider | Element::Canvas))
        && purpose == Purpose::Press
    {
        return None;
    }
    let id = |node| stage.instance(node)?.text(ID).filter(|id| !id.starts_with(KIT_ID));
    let is_label = |&node: &NodeId| stage.editor(node).is_none();
    let inside = stage.lineage_to(hit, |node| Some(node) == wanted).filter(|_| wanted.is_some());
    let names = (wanted.and_then(id).into_iter())
        .chain(Some(hit).filter(is_label).and_then(|hit| stage.text_at(hit)))
        .chain(inside.filter_map(id))
        .chain(wanted.filter(is_label).into_iter().flat_map(|node| texts_in(stage, node)))
        .chain(stage.containers(hit).filter_map(id));
    let leads_there = |name: &&str| {
        let by_id = ui.sandbox().enter(|_| Ok(stage.find_id(name).ok().flatten())).ok().flatten();
        let middle = by_id.or_else(|| find_text(stage, name)).and_then(|node| visible_middle(stage, node));
        middle.is_some_and(|middle| receiver(stage, middle, purpose) == wanted)
    };
    names.filter(|name| is_readable(name)).take(MAX_TRIED).find(leads_there).map(str::to_owned)
}

/// Whether a press there picks something up.
pub(super) fn has_payload(ui: &Ui, [x, y]: [f32; 2]) -> bool {
    let stage = &*ui.driver.stage();
    let path = stage.scene.hit(x, y).into_iter().flat_map(|hit| stage.containers(hit));
    path.filter_map(|node| stage.instance(node)).any(|it| it.listens(Event::Payload))
}

/// Whether the script would hear a physical key go down or come up.
pub(super) fn hears_physical_keys(ui: &Ui) -> bool {
    let (path, stage) = (ui.driver.key_path(), ui.driver.stage());
    let mut nodes = path.into_iter().filter_map(|handle| stage.resolve(handle));
    nodes.any(|it| it.listens(Event::KeyDown) || it.listens(Event::KeyUp))
}

/// The middle of the node that a recorded request of a screen reader is for.
pub(super) fn middle_of(ui: &Ui, node: accesskit::NodeId) -> Option<[f32; 2]> {
    let stage = &*ui.driver.stage();
    visible_middle(stage, stage.boxes().nth(node.0.try_into().ok()?)?)
}

/// The texts on screen that are short enough to name, and are not in an input.
pub(super) fn labels(ui: &Ui) -> Vec<String> {
    let stage = &*ui.driver.stage();
    let nodes =
        stage.scene.unhidden_descendants(Some(stage.root)).filter(|&node| stage.editor(node).is_none());
    let texts = nodes.filter_map(|node| stage.text_at(node)).filter(|it| is_readable(it));
    texts.map(str::to_owned).collect()
}
