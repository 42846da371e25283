//! The benchmarks that only Lanai runs.

use std::hint::black_box;

use lanai::paint::gpu::{Batcher, Batches};
use lanai::paint::{Painter, Pixmap, View};
use lanai::testing::Screen;
use lanai::{Data, Input, Rect, Ui};
use lanai_workloads::{Meter, resident_bytes, warm};

use crate::Lanai;
use crate::bands::Bands;

/// The examples that are drawn: each one's name, its file, and the id of what scrolls in it.
pub const EXAMPLES: [(&str, &str, &str); 5] = [
    ("dashboard", "dashboard", "requests"),
    ("cells", "7guis/cells", "sheet"),
    ("chat", "chat/main", "messages"),
    ("editor", "editor/main", "rows"),
    ("game", "game/main", "list"),
];

/// An example at 1920 by 1080, drawn once, with the pointer over what scrolls.
pub struct Drawn {
    screen: Screen,
    painter: Painter,
    batcher: Batcher,
    pixmap: Pixmap,
    view: View,
    /// How far the wheel turns for a step.
    step: f32,
}

impl Drawn {
    /// One of the [`EXAMPLES`].
    pub fn new(example: usize) -> Self {
        let (_, file, list) = EXAMPLES[example];
        let file = format!("{}/../examples/{file}.luau", env!("CARGO_MANIFEST_DIR"));
        let mut screen = warm::<Lanai>()
            .builder([1920.0, 1080.0])
            .load_file(file)
            .and_then(Screen::new)
            .expect("it loads");
        screen.hover(list).expect("it has the list");
        let ui: &mut Ui = screen.ui();
        let (pixmap, view) =
            (ui.to_pixmap(1.0).expect("it draws"), View::new(1.0, ui.frame(ui.now()).background));
        let (painter, batcher) = Default::default();
        let mut drawn = Self { screen, painter, batcher, pixmap, view, step: 48.0 };
        drawn.repaint();
        drawn.rebatch();
        drawn
    }

    /// Draws all of its pixels.
    pub fn repaint(&mut self) {
        self.paint(self.view);
    }

    /// Turns the wheel, the other way once it is at an end, and draws what that changes.
    pub fn scroll(&mut self) {
        let damage = self.turn_wheel();
        self.paint(self.view.with_damage(damage));
    }

    /// Makes all of its batches for a GPU. The background changes each time, so that they are never the last ones.
    pub fn rebatch(&mut self) -> Batches {
        self.view.background.b ^= 1;
        let batches = self.screen.ui().batch(&mut self.batcher, [1920, 1080], &self.view);
        batches.expect("it draws").expect("it has changed")
    }

    fn turn_wheel(&mut self) -> Rect {
        let ui = self.screen.ui();
        let mut turn = |dy| {
            ui.handle(&Input::Wheel { dx: 0.0, dy });
            ui.frame(ui.now()).damage
        };
        let damage = turn(self.step).or_else(|| {
            self.step = -self.step;
            turn(self.step)
        });
        damage.expect("it has scrolled")
    }

    fn paint(&mut self, view: View) {
        self.screen.ui().paint(&mut self.painter, &mut self.pixmap, &view).expect("it draws");
    }
}

/// Each of the [`EXAMPLES`]: all of its pixels, and a turn of the wheel with its pixels.
pub fn frames(meter: &mut Meter) {
    for (index, (name, ..)) in EXAMPLES.into_iter().enumerate() {
        let mut drawn = Drawn::new(index);
        meter.repeat(&format!("{name}_repaint"), 10, || drawn.repaint());
        meter.repeat(&format!("{name}_scroll"), 40, || drawn.scroll());
    }
}

/// Each of the [`EXAMPLES`]: all of its batches for a GPU, and a turn of the wheel with its batches.
pub fn batches(meter: &mut Meter) {
    for (index, (name, ..)) in EXAMPLES.into_iter().enumerate() {
        let mut drawn = Drawn::new(index);
        meter.repeat(&format!("{name}_batches"), 10, || drop(drawn.rebatch()));
        let Batches { passes, quads, atlas_size: [side, _], .. } = drawn.rebatch();
        let draws: usize = passes.iter().map(|pass| pass.draws.len()).sum();
        eprintln!("{name}: {} quads, {draws} draw calls, an atlas of {side} x {side}", quads.len());
        meter.repeat(&format!("{name}_scroll"), 40, || {
            drawn.turn_wheel();
            drawn.rebatch();
        });
    }
}

/// All of the dashboard's pixels: from Lanai's painter, and from vello_cpu at once and in bands.
pub fn painters(meter: &mut Meter) {
    const REPEATS: usize = 5;
    let mut drawn = Drawn::new(0);
    meter.repeat("lanai", REPEATS, || drawn.repaint());
    let ui = drawn.screen.ui();
    let list = ui.frame(ui.now()).list;
    for (name, rows, has_atlas) in
        [("vello_whole", 1080, false), ("vello_whole_with_atlas", 1080, true), ("vello_bands", 120, true)]
    {
        let mut bands = Bands::new([1920, 1080], rows, has_atlas);
        bands.paint(list, drawn.view.background);
        meter.repeat(name, REPEATS, || bands.paint(list, drawn.view.background));
        // It snaps no edges to pixels, so its picture is only close.
        let differing =
            bands.pixels().iter().zip(drawn.pixmap.data()).filter(|(a, b)| a.abs_diff(**b) > 32).count();
        assert!(differing < drawn.pixmap.data().len() / 100, "{name} differs in {differing} bytes");
    }
}

/// Holds small plugins, each with its first frame made, and gives the resident bytes that each one adds.
pub fn plugins(meter: &mut Meter, count: usize) -> u64 {
    let source = include_str!("../scripts/plugin.luau");
    let builder = warm::<Lanai>()
        .builder([240.0, 160.0])
        .data("score", &Data::new(7))
        .function("award", |points: u32| Ok(points));
    let start = || builder.clone().load("plugin.luau", source).and_then(Screen::new).expect("it loads");
    let (mut plugins, before) = (vec![start()], resident_bytes("VmRSS"));
    meter.repeat("start", count, || plugins.push(start()));
    let added = resident_bytes("VmRSS").zip(before).map_or(0, |(after, before)| after - before);
    black_box(plugins);
    added / count as u64
}
