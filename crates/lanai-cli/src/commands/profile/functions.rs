//! Shares the script's pass among its functions, by looking at the stack every so often.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use lanai::{Builder, Pass};
use lanai_sandbox::Sandbox;
use lanai_sandbox::mlua::{self, Lua};

use super::Cost;

/// The stack is looked at once this much time has passed, or memory has grown by this much.
const INTERVAL: Duration = Duration::from_micros(10);
const GROWTH: usize = 2048;
const SEARCHED_FRAMES: usize = 16;

#[derive(Default)]
pub(super) struct Functions {
    /// By name and place.
    pub(super) costs: HashMap<String, Cost>,
    pub(super) most_steps: u64,
    /// The time and memory up to which all is accounted for, while the script's pass runs.
    counted: Option<(Instant, usize)>,
}

impl Functions {
    pub(super) fn watch(this: &Rc<RefCell<Self>>, builder: Builder) -> Builder {
        let this = this.clone();
        builder.trace(move |pass, sandbox| {
            if pass == Pass::Compile {
                let this = this.clone();
                sandbox.on_safepoint(move |lua| this.borrow_mut().sample(lua));
            }
            let mut this = this.borrow_mut();
            this.most_steps = this.most_steps.max(sandbox.budget().steps_used());
            this.counted = (pass == Pass::Script).then(|| (Instant::now(), sandbox.memory_used()));
        })
    }

    fn sample(&mut self, lua: &Lua) {
        let Some((since, before)) = self.counted else { return };
        let memory = Sandbox::of(lua).memory_used();
        let (time, bytes) = (since.elapsed(), memory.saturating_sub(before));
        if time < INTERVAL && bytes < GROWTH {
            return;
        }
        let running = (0..SEARCHED_FRAMES)
            .map_while(|level| lua.inspect_stack(level, script_function))
            .flatten()
            .next();
        let cost = self.costs.entry(running.unwrap_or_else(|| "(Lanai's own Luau)".into())).or_default();
        cost.time += time;
        cost.bytes += bytes;
        self.counted = Some((Instant::now(), memory));
    }
}

fn script_function(frame: &mlua::debug::Debug) -> Option<String> {
    let source = frame.source();
    // Rust's frames and those of trusted chunks are in brackets.
    let file = source.short_src.filter(|label| !label.starts_with('['))?;
    let name = frame.names().name.map_or_else(String::new, |name| format!(" {name}"));
    Some(format!("{file}:{}{name}", source.line_defined?))
}
