//! Carries out `ui.scroll_to`, now that what it names has been laid out.

use lanai_scene::NodeId;
use mlua::ExternalResult;

use super::Reaction;
use crate::input::Driver;

/// An `on_scroll` handler may ask again.
pub(super) const PASS: Reaction = Reaction::new(run, 24);

fn run(driver: &Driver) -> mlua::Result<()> {
    let requests = std::mem::take(&mut driver.stage_mut().requests.scrolls);
    for request in requests {
        let Some(node) = driver.stage().find_id(&request.id).into_lua_err()? else { continue };
        let Some(state) = driver.stage().scene.scroll_state(node) else { continue };
        let [x, y] = [0, 1].map(|axis| request.offset[axis].unwrap_or(state.offset[axis]));
        match (request.index, driver.list_id(node)) {
            (None, _) => driver.scroll_to(node, [x, y])?,
            (Some(index), None) => driver.scroll_to(node, [x, top_of_child(driver, node, index)?])?,
            (Some(index), Some(list)) => {
                driver.scroll_to(node, [x, state.offset[1]])?;
                driver.call::<()>("lists", "jump", (list, index))?;
            }
        }
    }
    Ok(())
}

/// An index past the last child stands for the end.
fn top_of_child(driver: &Driver, scroll: NodeId, index: f64) -> mlua::Result<f64> {
    let (stage, before) = (driver.stage(), (index - 1.0) as usize);
    stage.budget.charge(before.min(stage.scene.node_count()) as u64).into_lua_err()?;
    let child = stage.scene.child_boxes(Some(scroll)).nth(before);
    let top =
        child.and_then(|child| Some(stage.scene.layout_box(child)?.y - stage.scene.window(scroll, child).y));
    Ok(top.map_or(f64::MAX, f64::from))
}
