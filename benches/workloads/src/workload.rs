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
    /// Replaces the `KIND` that the script has.
    pub kind: Option<&'static str>,
    /// How many steps are measured after the first.
    pub steps: usize,
}

const fn workload(name: &'static str, viewport: [f32; 2], steps: usize) -> Workload {
    Workload { name, viewport, size: None, kind: None, steps }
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

/// 2,000 rows of one of the [`ROW_KINDS`].
pub const ROWS: Workload = workload("rows_bench", [1200.0, 900.0], 0);
/// The table of js-framework-benchmark.
pub const TABLE: Workload = workload("table_bench", [1200.0, 900.0], 0);

/// The workloads that both sides run.
pub const SHARED: [Workload; 8] = [MOUNT, CARDS, TEXT_CHANGE, LIST_STATE, ANIME, STARTUP, ROWS, TABLE];

/// What a row of [`ROWS`] can be.
pub const ROW_KINDS: [&str; 11] = [
    "static",
    "japanese",
    "arabic",
    "span",
    "grid",
    "hover_click",
    "live",
    "theme",
    "button",
    "checkbox",
    "input",
];

/// The operations on the [`TABLE`]: each one's name, the action that readies it, and its own.
pub const OPERATIONS: [(&str, &str, &str); 9] = [
    ("create", "clear", "create"),
    ("replace", "create", "create"),
    ("update_every_tenth", "create", "update"),
    ("select", "create", "select"),
    ("swap", "create", "swap"),
    ("remove", "create", "remove"),
    ("create_many", "clear", "create_many"),
    ("append", "create", "append"),
    ("clear", "create", "clear"),
];

/// A runtime that has shown one text, and so has paid what a process pays only once.
pub fn warm<R: Runtime>() -> R {
    let runtime = R::new();
    STARTUP.start(&runtime, &R::script(&STARTUP));
    runtime
}

impl Workload {
    /// One of [`SHARED`], by its name and perhaps a kind after a colon.
    pub fn named(name: &'static str) -> Option<Self> {
        let (name, kind) = name.split_once(':').map_or((name, None), |(name, kind)| (name, Some(kind)));
        SHARED.into_iter().find(|workload| workload.name == name).map(|workload| Self { kind, ..workload })
    }

    /// The same, of another kind.
    #[must_use]
    pub fn of_kind(self, kind: &'static str) -> Self {
        Self { kind: Some(kind), ..self }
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
        let resize = |line: &str| match (self.size, self.kind) {
            (Some(size), _) if line.starts_with("local N = ") => format!("local N = {size}\n"),
            (_, Some(kind)) if line.starts_with("local KIND = ") => format!("local KIND = {kind:?}\n"),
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

    /// A runtime that has run this at a small size, and so has loaded all that it uses.
    pub fn rehearsed<R: Runtime>(&self) -> R {
        let (runtime, small) = (warm::<R>(), self.sized(Some(10)));
        small.start(&runtime, &R::script(&small));
        runtime
    }

    /// The table, ready for one of the [`OPERATIONS`].
    pub fn table_before<R: Runtime>(&self, runtime: &R, operation: usize) -> R::Ui {
        let ((_, first, action), mut ui) = (OPERATIONS[operation], self.start(runtime, &R::script(self)));
        runtime.aim(&mut ui, first);
        runtime.act(&mut ui, first);
        runtime.aim(&mut ui, action);
        ui
    }

    /// Each of the [`OPERATIONS`], on a table of its own. The outcome is that of the first.
    fn run_table<R: Runtime>(&self, meter: &mut Meter) -> Outcome {
        let (runtime, mut first) = (warm::<R>(), None);
        for (index, (name, _, action)) in OPERATIONS.into_iter().enumerate() {
            let mut ui = self.table_before(&runtime, index);
            meter.phase(name, || runtime.act(&mut ui, action));
            first.get_or_insert(runtime.outcome(&mut ui));
        }
        first.unwrap_or_default()
    }

    /// Runs through every phase.
    pub fn run<R: Runtime>(&self, meter: &mut Meter) -> Outcome {
        if self.name == TABLE.name {
            return self.run_table::<R>(meter);
        }
        let script = R::script(self);
        let (runtime, mut ui);
        if self.name == STARTUP.name {
            runtime = meter.phase("first_in_process", warm::<R>);
            ui = meter.phase("start", || self.start(&runtime, &script));
        } else {
            runtime = if self.name == ROWS.name { self.rehearsed::<R>() } else { warm::<R>() };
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
