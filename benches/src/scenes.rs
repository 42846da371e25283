//! The benchmarks that only Lanai runs.

use std::hint::black_box;

use lanai::paint::{Painter, View};
use lanai::testing::Screen;
use lanai::{Button, Data, Input, Modifiers, Ui};
use lanai_workloads::{Meter, TABLE, resident_bytes, warm};

use crate::Lanai;

/// The operations of js-framework-benchmark: each one's name, the button that readies it, and what it clicks.
pub const OPERATIONS: [(&str, &str, &str); 9] = [
    ("create", "clear", "create"),
    ("replace", "create", "create"),
    ("update_every_tenth", "create", "update"),
    ("select", "create", "label"),
    ("swap", "create", "swap"),
    ("remove", "create", "×"),
    ("create_many", "clear", "create_many"),
    ("append", "create", "append"),
    ("clear", "create", "clear"),
];

/// A table with the pointer over what one of [`OPERATIONS`] clicks.
pub fn table_before(operation: usize, size: Option<usize>) -> Screen {
    let (_, first, target) = OPERATIONS[operation];
    let ui = warm::<Lanai>().builder(TABLE.viewport).load(TABLE.name, TABLE.sized(size).script());
    let mut screen = ui.and_then(Screen::new).expect("it loads");
    screen.click(first).expect("it is readied");
    match target {
        "label" => screen.hover([200.0, 110.0]),
        target => screen.hover(target),
    }
    .expect("the target is there");
    screen
}

/// Clicks where the pointer is, and makes the next frame.
pub fn click(screen: &mut Screen) {
    let ui = screen.ui();
    ui.handle(&Input::PointerDown(Button::Primary, Modifiers::default()));
    ui.handle(&Input::PointerUp(Button::Primary));
    assert!(ui.frame(ui.now()).damage.is_some() && ui.take_errors().is_empty());
}

/// Each of [`OPERATIONS`], from the click to a frame that is ready to draw.
pub fn table(meter: &mut Meter, size: Option<usize>) {
    for (index, (name, ..)) in OPERATIONS.iter().enumerate() {
        let mut screen = table_before(index, size);
        meter.phase(name, || click(&mut screen));
    }
}

/// The dashboard and the spreadsheet at 1920 by 1080: all of its pixels, and a turn of the wheel with its pixels.
pub fn frames(meter: &mut Meter) {
    for (name, file, list) in [("dashboard", "dashboard", "requests"), ("cells", "7guis/cells", "sheet")] {
        let file = format!("{}/../examples/{file}.luau", env!("CARGO_MANIFEST_DIR"));
        let mut screen = warm::<Lanai>()
            .builder([1920.0, 1080.0])
            .load_file(file)
            .and_then(Screen::new)
            .expect("it loads");
        screen.hover(list).expect("it has the list");
        let (ui, mut painter) = (screen.ui(), Painter::new());
        let (mut pixmap, view) =
            (ui.to_pixmap(1.0).expect("it draws"), View::new(1.0, ui.frame(ui.now()).background));
        let mut paint =
            |ui: &mut Ui, view: View| ui.paint(&mut painter, &mut pixmap, &view).expect("it draws");
        paint(ui, view);
        meter.repeat(&format!("{name}_repaint"), 10, || paint(ui, view));
        meter.repeat(&format!("{name}_scroll"), 40, || {
            ui.handle(&Input::Wheel { dx: 0.0, dy: 48.0 });
            let damage = ui.frame(ui.now()).damage.expect("it has scrolled");
            paint(ui, view.with_damage(damage));
        });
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
