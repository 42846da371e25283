//! Loads the panel's script, with all that it is granted. `inspector/subject.luau` has the types of those.

use std::collections::HashMap;
use std::rc::Rc;

use lanai_budget::Limits;
use lanai_sandbox::Result;
use mlua::ExternalResult;

use super::subject::{Request, Subject};
use super::{details, outline};
use crate::frame;
use crate::grants::{Data, Events};
use crate::host::{Builder, Ui};
use crate::theme::Theme;

macro_rules! sources {
    ($($file:literal)*) => {
        [$(($file, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/inspector/", $file))),)*]
    };
}

/// The id of the panel's node through which the script is seen.
const CLEAR: &str = "clear";

pub(super) fn load(
    inspected: &Ui,
    subject: &Rc<Subject>,
    tick: &Data<u64>,
    repaints: &Events<[f32; 4]>,
) -> Result<Ui> {
    let sources = HashMap::from(
        sources!("main.luau" "console.luau" "frames.luau" "marks.luau" "nodes.luau" "parts.luau" "states.luau" "subject.luau"),
    );
    // It waits for the script's VM, which has a limit of its own, and all that it is given is bounded.
    let mut limits = Limits::default();
    limits.time = None;
    let [width, height] = inspected.size();
    let mut builder = Ui::builder().size(width, height).limits(limits).theme(Theme::DARK).show_errors(true);
    builder =
        builder.fonts(inspected.driver.kernel.fonts.clone()).data("tick", tick).events("repaints", repaints);
    builder.clipboard = Some(inspected.driver.clipboard.clone());

    let main = sources["main.luau"];
    let mut panel = grant(builder, subject).files(sources).load("main.luau", main)?;
    panel.try_enter(|panel| frame::update(&panel.driver))?;
    Ok(panel)
}

fn grant(builder: Builder, subject: &Rc<Subject>) -> Builder {
    macro_rules! functions {
        ($($name:literal => |$subject:ident, $arguments:tt: $type:ty| $body:expr,)*) => {
            builder$(.function($name, {
                let $subject = subject.clone();
                move |$arguments: $type| Ok($body)
            }))*
        };
    }
    functions! {
        "node_at" => |it, (x, y): (f32, f32)| it.look(|driver| Ok(outline::node_at(&driver.stage(), x, y))),
        "path" => |it, id: u64| it.look(|driver| Ok(outline::path(&driver.stage(), id))),
        "outline" => |it, (open, chosen): (Vec<u64>, u64)| it.look(|driver| outline::rows(&driver.stage(), &open, chosen).into_lua_err()),
        "boxes" => |it, id: u64| it.look(|driver| Ok(details::boxes(&driver.stage(), id))),
        "details" => |it, id: u64| it.look(|driver| details::of(driver, id)),
        "states" => |it, (): ()| it.look(details::states),
        "log" => |it, after: u64| it.log.after(after),
        "frames" => |it, (): ()| it.frames(),
        "run" => |it, code: String| it.ask(Request::Run(code)),
        "write" => |it, (state, code): (u64, String)| it.ask(Request::Write(state, code)),
        "close" => |it, (): ()| it.ask(Request::Close),
    }
}

pub(super) fn clear_size(panel: &Ui) -> Option<[f32; 2]> {
    let stage = panel.driver.stage();
    let node = panel.sandbox().enter(|_| Ok(stage.find_id(CLEAR).ok().flatten())).ok()??;
    stage.scene.size(node)
}
