//! Times repainting a busy interface at 1920 x 1080: `cargo bench -p lanai-paint`.

#[path = "../tests/it/dashboard.rs"]
mod dashboard;

use std::time::{Duration, Instant};

use lanai_budget::Budget;
use lanai_paint::{Painter, Pixmap, View};
use lanai_scene::{Color, DisplayList, Item, Radii, Rect};

const FRAMES: u16 = 200;

fn main() {
    let view = View::new(1.0, Color::WHITE);
    let scrolled = |frame| dashboard::build(f32::from(frame) * 3.0);
    time("first frame", view, true, scrolled);
    time("scroll step, all repainted", view, false, scrolled);
    time("scroll step at 4K", View::new(2.0, Color::WHITE), false, scrolled);
    time("a damaged button", view.with_damage(Rect::new(300.0, 200.0, 100.0, 32.0)), false, scrolled);
    time("1,000 translucent dots", view, false, dots);
}

fn dots(frame: u16) -> DisplayList {
    let mut list = DisplayList::new();
    for dot in 0..1000_u16 {
        let rect = Rect::new(
            f32::from(dot % 40) * 45.0 + f32::from(frame) * 0.3,
            f32::from(dot / 40) * 40.0,
            12.0,
            12.0,
        );
        list.push(Item::Fill { rect, radii: Radii::all(6.0), color: Color::rgba(40, 90, 250, 150) });
    }
    list
}

fn time(name: &str, view: View, is_cold: bool, build: impl Fn(u16) -> DisplayList) {
    let budget = Budget::default();
    let mut pixmap = Pixmap::new(1920 * view.scale as u32, 1080 * view.scale as u32, &budget).unwrap();
    let mut painter = Painter::new();
    let paint = |frame| {
        let list = build(frame);
        if is_cold {
            painter = Painter::new();
        }
        let start = Instant::now();
        painter.paint(&list, &mut pixmap, &view, &budget).unwrap();
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..FRAMES).map(paint).collect();
    times.sort();
    println!("{name:28} median {:>9.2?}   fastest {:>9.2?}", times[times.len() / 2], times[0]);
}
