//! What each workload is, and the phases that it runs through.

use std::path::Path;
use std::time::Duration;

use crate::{Meter, Outcome, Runtime};

/// The time from one step to the next: 120 Hz.
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 120);

/// A script, and what is done with it.
#[derive(Clone, Copy, Debug)]
pub struct Workload {
    /// Also the name of its script in `benches/scripts`.
    pub name: &'static str,
    /// The viewport's width and height.
    pub viewport: [f32; 2],
    /// Replaces the `N` that the script has.
    pub size: Option<usize>,
    /// How many steps are measured after the first.
    pub steps: usize,
}

const fn workload(name: &'static str, viewport: [f32; 2], steps: usize) -> Workload {
    Workload { name, viewport, size: None, steps }
}

/// 20,000 rows of two texts.
pub const MOUNT: Workload = workload("mount_bench", [1200.0, 900.0], 0);
/// 3,000 cards of varied styles, with wrapped text in three alphabets.
pub const CARDS: Workload = workload("cards_bench", [1200.0, 900.0], 0);
/// One text changes among 20,000 rows.
pub const TEXT_CHANGE: Workload = workload("text_change_bench", [1200.0, 900.0], 100);
/// One flag flips among 4,000 messages that are filtered, counted and listed.
pub const LIST_STATE: Workload = workload("list_state_bench", [800.0, 600.0], 200);
/// 1,000 dots move and fade.
pub const ANIME: Workload = workload("anime_bench", [1200.0, 900.0], 600);
/// One text.
pub const STARTUP: Workload = workload("startup_bench", [800.0, 600.0], 0);

/// The table of js-framework-benchmark, which only Lanai runs.
pub const TABLE: Workload = workload("table_bench", [1200.0, 900.0], 0);

/// The workloads that both sides run.
pub const SHARED: [Workload; 6] = [MOUNT, CARDS, TEXT_CHANGE, LIST_STATE, ANIME, STARTUP];

/// A runtime that has shown one text, and so has paid what a process pays only once.
pub fn warm<R: Runtime>() -> R {
    let runtime = R::new();
    STARTUP.start(&runtime, &R::script(&STARTUP));
    runtime
}

impl Workload {
    /// One of [`SHARED`].
    pub fn named(name: &str) -> Option<Self> {
        SHARED.into_iter().find(|workload| workload.name == name)
    }

    /// The same at another size, or at its script's own.
    #[must_use]
    pub fn sized(self, size: Option<usize>) -> Self {
        Self { size, ..self }
    }

    /// Reads the script from `benches/scripts`.
    pub fn script(&self) -> String {
        self.script_in(&Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("scripts"))
            .expect("it has a script")
    }

    /// Reads the script, if `folder` has one.
    pub fn script_in(&self, folder: &Path) -> Option<String> {
        let script = std::fs::read_to_string(folder.join(self.name).with_extension("luau")).ok()?;
        let resize = |line: &str| match self.size {
            Some(size) if line.starts_with("local N = ") => format!("local N = {size}\n"),
            _ => format!("{line}\n"),
        };
        Some(script.lines().map(resize).collect())
    }

    /// Builds and mounts.
    pub fn start<R: Runtime>(&self, runtime: &R, script: &str) -> R::Ui {
        let mut ui = runtime.build(script, self);
        runtime.mount(&mut ui);
        ui
    }

    /// Runs through every phase.
    pub fn run<R: Runtime>(&self, meter: &mut Meter) -> Outcome {
        let script = R::script(self);
        let (runtime, mut ui);
        if self.name == STARTUP.name {
            runtime = meter.phase("first_in_process", warm::<R>);
            ui = meter.phase("start", || self.start(&runtime, &script));
        } else {
            runtime = warm::<R>();
            ui = meter.phase("build", || runtime.build(&script, self));
            meter.phase("mount", || runtime.mount(&mut ui));
        }
        if self.steps > 0 {
            meter.phase("first_step", || runtime.step(&mut ui));
            meter.repeat("step", self.steps, || runtime.step(&mut ui));
        }
        // Reading the outcome takes memory of its own.
        meter.bytes = crate::resident_bytes("VmHWM");
        let outcome = runtime.outcome(&mut ui);
        meter.phase("teardown", || drop(ui));
        outcome
    }
}
