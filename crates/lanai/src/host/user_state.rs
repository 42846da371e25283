//! Where the user is in an interface, in terms that outlive an edit to its script.

use std::collections::HashMap;

use lanai_scene::NodeId;

use crate::frame;
use crate::input::{Driver, fingerprint, is_reachable};
use crate::props::PropId;
use crate::stage::Stage;

const ID: PropId = PropId::named("id");
const LABEL: PropId = PropId::named("label");

/// A node's kind, its id or label, and how many such nodes come before it.
type Mark = (&'static str, Option<String>, usize);

pub(super) struct UserState {
    scrolls: HashMap<Mark, [f64; 2]>,
    /// With the fingerprint of what the input held before the user typed.
    typed: HashMap<Mark, (u64, String)>,
    focus: Option<Mark>,
}

/// The nodes that can be scrolled or focused, in tree order.
fn marks(stage: &Stage) -> Vec<(Mark, NodeId)> {
    let mut counts = HashMap::new();
    let mark = |node| {
        let instance = stage.instance(node);
        let kind = match stage.scene.scroll_state(node) {
            Some(_) => "scroll",
            None => instance.filter(|it| it.is_focusable())?.element.name(),
        };
        let name = instance.and_then(|it| it.text(ID).or(it.text(LABEL)));
        let before = *counts.entry((kind, name)).and_modify(|count| *count += 1).or_insert(0);
        Some(((kind, name.map(str::to_owned), before), node))
    };
    stage.scene.descendants(None).filter_map(mark).collect()
}

impl UserState {
    pub(super) fn of(driver: &Driver) -> Self {
        let stage = &*driver.stage();
        let mut found = Self { scrolls: HashMap::new(), typed: HashMap::new(), focus: None };
        for (mark, node) in marks(stage) {
            let offset = stage.scene.scroll_state(node).map(|state| state.offset);
            found
                .scrolls
                .extend(offset.filter(|&offset| offset != [0.0; 2]).map(|offset| (mark.clone(), offset)));
            let typed = driver
                .state()
                .typed_in
                .iter()
                .find(|(input, _)| stage.handle(node) == Some(*input))
                .map(|(_, before)| *before)
                .zip(stage.editor(node));
            found
                .typed
                .extend(typed.map(|(before, editor)| (mark.clone(), (before, editor.text().to_owned()))));
            if stage.is_focused(node) {
                found.focus = Some(mark);
            }
        }
        found
    }

    pub(super) fn restore(mut self, driver: &Driver) -> mlua::Result<()> {
        // Typing can change what there is to scroll, and scrolling can mount inputs.
        self.retype(driver)?;
        let scrolls = marks(&driver.stage());
        for (mark, node) in scrolls {
            self.scrolls.get(&mark).map_or(Ok(()), |&offset| driver.scroll_to(node, offset))?;
        }
        frame::update(driver)?;
        self.retype(driver)?;

        let stage = driver.stage();
        let focus = marks(&stage).into_iter().find(|(mark, _)| Some(mark) == self.focus.as_ref());
        let focus =
            focus.and_then(|(_, node)| stage.handle(node)).filter(|&focus| is_reachable(&stage, focus));
        drop(stage);
        focus.map_or(Ok(()), |focus| driver.move_focus(Some(focus)))?;
        frame::update(driver)
    }

    /// Types again in the inputs that start as they did before. Any other has had its first value edited, or
    /// is bound to a state that was kept.
    fn retype(&mut self, driver: &Driver) -> mlua::Result<()> {
        let stage = driver.stage();
        let starts_alike = |(mark, node)| {
            let (before, text) = self.typed.remove(&mark)?;
            stage.editor(node).filter(|editor| fingerprint(editor.text()) == before)?;
            Some((stage.handle(node)?, text))
        };
        let inputs: Vec<_> = marks(&stage).into_iter().filter_map(starts_alike).collect();
        drop(stage);
        inputs.into_iter().try_for_each(|(input, text)| driver.retype(input, &text))?;
        frame::update(driver)
    }
}
