//! A game that draws a script's frames into its own pixels, over its world. It has a queue of calls, a custom
//! element, and input that the interface may or may not take.
//!
//! `cargo run -p lanai --example pixel_buffer` plays one second and writes `pixel_buffer.png`.

use std::time::Duration;

use lanai::paint::{CustomBox, Painter, Surface, View};
use lanai::{Budget, Color, Custom, Data, Input, Key, Modifiers, Queue, Ui};

const WIDTH: u32 = 640;
const HEIGHT: u32 = 360;

struct World {
    health: u32,
    /// How far the hero has walked.
    x: f32,
}

impl World {
    fn color_at(&self, x: u32, y: u32) -> [u8; 4] {
        let horizon = 250.0 + 30.0 * ((x as f32 + self.x) / 70.0).sin();
        if y as f32 > horizon {
            [46, 110, 72, 255]
        } else {
            [90 + (y / 3) as u8, 150 + (y / 4) as u8, 230, 255]
        }
    }
}

struct Map;

impl Custom for Map {
    fn measure(&self, _: f32) -> [f32; 2] {
        [92.0, 92.0]
    }

    fn paint(&self, area: &CustomBox, target: &mut Surface<'_>) {
        for y in area.clip.y as u32..area.clip.bottom() as u32 {
            for x in area.clip.x as usize..area.clip.right() as usize {
                let is_land = (x as f32 / 9.0).sin() + (y as f32 / 13.0).cos() > 0.2;
                target.row(y)[x] = if is_land { [196, 178, 120, 255] } else { [40, 90, 150, 255] };
            }
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World { health: 40, x: 0.0 };
    let (health, potions) = (Data::new(world.health), Queue::new());
    let builder = Ui::builder().size(WIDTH as f32, HEIGHT as f32).custom("map", Map);
    let builder = builder.data("health", &health).queued_function("heal", &potions, |amount: u32| amount);
    let mut ui = builder.load("hud.luau", include_str!("hud.luau"))?;

    // The interface has a layer of its own, in which only what has changed is painted again.
    let (mut painter, mut layer) = (Painter::new(), vec![0; (WIDTH * HEIGHT * 4) as usize]);
    for tick in 0..60 {
        let key = Key::new(if tick == 10 { "Enter" } else { "d" }, Modifiers::default());
        if !ui.handle(&Input::Key(key)) {
            world.x += 2.0;
        }
        for (amount, reply) in potions.drain() {
            world.health = world.health.saturating_add(amount).min(100);
            reply.send(());
        }
        health.set(world.health);

        if let Some(damage) = ui.frame(Duration::from_secs(tick) / 60).damage {
            let target = Surface::new(WIDTH, HEIGHT, &mut layer).ok_or("the layer has the wrong size")?;
            ui.paint(&mut painter, target, &View::new(1.0, Color::rgba(0, 0, 0, 0)).with_damage(damage))?;
        }
        ui.take_errors().iter().for_each(|error| eprintln!("{error:#}"));
    }

    let mut picture = lanai::paint::Pixmap::new(WIDTH, HEIGHT, &Budget::default())?;
    let mut screen = Surface::from(&mut picture);
    for (index, over) in (0..).zip(layer.as_chunks::<4>().0) {
        let (x, y) = (index % WIDTH, index / WIDTH);
        let showing = |under: u8| (u32::from(under) * u32::from(255 - over[3]) / 255) as u8;
        screen.row(y)[x as usize] =
            std::array::from_fn(|channel| over[channel] + showing(world.color_at(x, y)[channel]));
    }
    Ok(std::fs::write("pixel_buffer.png", picture.to_png())?)
}
