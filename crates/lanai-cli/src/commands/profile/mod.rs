//! `lanai profile`: where a script's time and memory go.
//!
//! The script runs twice, alike. The first run is at full speed, and times the passes. The second is watched
//! at every call and loop, to count steps and to share the script's own pass among its functions.

mod functions;
mod passes;
mod report;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use lanai::paint::{Painter, Pixmap, View};
use lanai::{Budget, Builder, Limits, Ui};

use crate::failure::Failure;
use crate::output::to_stdout;
use crate::script::{Script, ScriptArgs, Viewport};
use functions::Functions;
use passes::Passes;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// How much more time the watched run is allowed.
const SLOWDOWN: u32 = 50;

/// Shows where a load and its frames spend time and memory, and how near each limit came
#[derive(clap::Args)]
pub(crate) struct Profile {
    /// How many frames to make after the first, at 60 a second of virtual time
    #[arg(long, value_name = "N", default_value = "60")]
    frames: u32,
    #[command(flatten)]
    viewport: Viewport,
    #[command(flatten)]
    script: ScriptArgs,
}

/// Time spent, and bytes by which memory grew.
#[derive(Clone, Copy, Default)]
struct Cost {
    time: Duration,
    bytes: usize,
}

impl Profile {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let script = self.script.open()?;
        let passes = Rc::new(RefCell::new(Passes::default()));
        let tracer = passes.clone();
        let builder = script
            .builder(&self.viewport)
            .trace(move |pass, sandbox| tracer.borrow_mut().switch(pass, sandbox));
        let (mut tree, mut load) = (None, Default::default());
        let outcome =
            self.play(&script, builder, |ui| (tree, load) = (ui.inspect(), passes.borrow_mut().take_costs()));

        let mut limits: Limits = script.limits.clone();
        limits.time = limits.time.map(|time| time.saturating_mul(if outcome.is_ok() { SLOWDOWN } else { 1 }));
        limits.steps = limits.steps.or(Some(u64::MAX));
        let functions = Rc::new(RefCell::new(Functions::default()));
        let watched =
            Functions::watch(&functions, script.builder(&self.viewport).limits(limits).log(|_, _| {}));
        // It fails as the first run did, if at all, and what it saw until then is worth showing.
        self.play(&script, watched, |_| {}).ok();

        let report = report::Report {
            script: &script,
            frames: self.frames,
            load,
            passes: passes.take(),
            functions: functions.take(),
            tree,
        };
        to_stdout(|out| report.write(out))?;
        Ok(outcome?)
    }

    /// Loads the script and draws its frames. `loaded` is called after the first.
    fn play(&self, script: &Script, builder: Builder, loaded: impl FnOnce(&Ui)) -> lanai::Result<()> {
        let [width, height] = self.viewport.size.map(|side| side as u32);
        let (mut painter, mut pixmap) = (Painter::new(), Pixmap::new(width, height, &Budget::default())?);
        let mut ui = script.show(builder)?;
        let start = ui.now();
        let view = View::new(1.0, ui.frame(start).background);
        ui.paint(&mut painter, &mut pixmap, &view)?;
        loaded(&ui);
        for number in 1..=self.frames {
            if let Some(damage) = ui.frame(start + FRAME * number).damage {
                ui.paint(&mut painter, &mut pixmap, &view.with_damage(damage))?;
            }
            ui.take_errors().into_iter().next().map_or(Ok(()), Err)?;
        }
        Ok(())
    }
}
