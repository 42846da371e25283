//! The benchmarks that only Lanai runs.

use std::hint::black_box;

use lanai::paint::{Painter, Pixmap, View};
use lanai::testing::Screen;
use lanai::{Data, Input, Ui};
use lanai_workloads::{Meter, resident_bytes, warm};

use crate::Lanai;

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
        let mut drawn = Self { screen, painter: Painter::new(), pixmap, view, step: 48.0 };
        drawn.repaint();
        drawn
    }

    /// Draws all of its pixels.
    pub fn repaint(&mut self) {
        self.paint(self.view);
    }

    /// Turns the wheel, the other way once it is at an end, and draws what that changes.
    pub fn scroll(&mut self) {
        let ui = self.screen.ui();
        let mut turn = |dy| {
            ui.handle(&Input::Wheel { dx: 0.0, dy });
            ui.frame(ui.now()).damage
        };
        let damage = turn(self.step).or_else(|| {
            self.step = -self.step;
            turn(self.step)
        });
        let damage = damage.expect("it has scrolled");
        self.paint(self.view.with_damage(damage));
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
