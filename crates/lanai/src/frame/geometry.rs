//! Calls `on_resize` and `on_scroll`.

use super::Reaction;
use crate::input::Driver;
use crate::place::error_at;
use crate::props::{Event, PropId};
use crate::stage::Handle;
use crate::wording::excerpt;

const ID: PropId = PropId::named("id");

/// A handler may resize other nodes, whose handlers may resize more.
pub(super) const PASS: Reaction = Reaction { give_up: Some(report_loop), ..Reaction::new(run, 20) };

/// The nodes whose sizes are not what they were last told, with the new ones.
fn take_resized(driver: &Driver) -> Vec<(Handle, [f32; 2])> {
    let (stage, watched) = (driver.stage(), &mut driver.state().watched);
    let is_news = |(handle, told): &mut (Handle, Option<[f32; 2]>)| {
        let size = stage.resolve(*handle).and(stage.scene.size(handle.node))?;
        (told.replace(size) != Some(size)).then_some((*handle, size))
    };
    watched.sizes.iter_mut().filter_map(is_news).collect()
}

/// The same for scrolls, with their offsets and then their greatest offsets.
fn take_scrolled(driver: &Driver) -> Vec<(Handle, [[f64; 2]; 2])> {
    let (stage, watched) = (driver.stage(), &mut driver.state().watched);
    let is_news = |(handle, told): &mut (Handle, [f64; 2])| {
        let state = stage.resolve(*handle).and(stage.scene.scroll_state(handle.node))?;
        (std::mem::replace(told, state.offset) != state.offset)
            .then_some((*handle, [state.offset, state.range()]))
    };
    watched.offsets.iter_mut().filter_map(is_news).collect()
}

fn run(driver: &Driver) -> mlua::Result<()> {
    let (resized, scrolled) = (take_resized(driver), take_scrolled(driver));
    for (handle, [w, h]) in resized {
        let changes = driver.stage().changes;
        driver.send(handle, Event::Resize, (w, h))?;
        if driver.stage().changes != changes {
            driver.state().watched.last_to_act = Some(handle);
        }
    }
    for (handle, [[x, y], [max_x, max_y]]) in scrolled {
        driver.send(handle, Event::Scroll, (x, y, max_x, max_y))?;
    }
    Ok(())
}

/// Names a node that is still changing. All that are count as told, so the loop ends here.
fn report_loop(driver: &Driver) {
    let (resized, suspect) = (take_resized(driver), driver.state().watched.last_to_act);
    let resized = resized.iter().find(|it| Some(it.0) == suspect).or(resized.first());
    let resized = resized.map(|it| (it.0, "on_resize", "size"));
    let scrolled = take_scrolled(driver).first().map(|it| (it.0, "on_scroll", "offset"));
    let (stage, Some((handle, event, what))) = (driver.stage(), resized.or(scrolled)) else { return };
    let Some(instance) = stage.resolve(handle) else { return };
    let id = instance.text(ID).map(|id| format!(" '{}'", excerpt(id.as_bytes()))).unwrap_or_default();
    let (element, place) =
        (instance.element.name(), stage.lineage(handle.node).find_map(|it| stage.instance(it)?.place()));
    let error = error_at(
        place,
        format!("{event} of the {element}{id} is in a loop: its {what} changes again each time"),
    );
    if let Err(error) = driver.sandbox.enter(|_| Err::<(), _>(error)) {
        driver.sandbox.report(error);
    }
}
