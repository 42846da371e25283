//! An egui app with three plugins. One loops for ever, and is stopped; the other two go on.
//!
//! `cargo run -p lanai-egui --example plugins`

use std::time::Duration;

use lanai::{Builder, Data, Limits};
use lanai_egui::Script;

struct App {
    volume: Data<f64>,
    plugins: Vec<(&'static str, Script)>,
}

impl App {
    fn new(context: &egui::Context) -> lanai::Result<Self> {
        let mut limits = Limits::default();
        (limits.time, limits.memory) = (Some(Duration::from_millis(500)), Some(16 << 20));
        let load = |name, source, grant: &dyn Fn(Builder) -> Builder| {
            Script::new(context, |builder| grant(builder.limits(limits.clone())).load(name, source))
                .map(|script| (name, script))
        };
        // Only the mixer is granted the volume.
        let volume = Data::new(0.6);
        let grant_volume = |builder: Builder| {
            let changed = volume.clone();
            builder.data("volume", &volume).function("set_volume", move |level: f64| {
                changed.set(level);
                Ok(())
            })
        };
        let plugins = vec![
            load("mixer.luau", include_str!("mixer.luau"), &grant_volume)?,
            load("runaway.luau", include_str!("runaway.luau"), &|builder| builder)?,
            load("stopwatch.luau", include_str!("stopwatch.luau"), &|builder| builder)?,
        ];
        Ok(Self { volume, plugins })
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        egui::CentralPanel::default().show(ui, |ui| {
            let mut level = self.volume.read(|level| *level);
            if ui.add(egui::Slider::new(&mut level, 0.0..=1.0).text("The host's own volume")).changed() {
                self.volume.set(level);
            }
            ui.separator();
            ui.columns(self.plugins.len(), |columns| {
                for (ui, (name, script)) in columns.iter_mut().zip(&mut self.plugins) {
                    ui.label(*name);
                    ui.add(script);
                }
            });
        });
    }
}

fn main() -> eframe::Result {
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_inner_size([840.0, 320.0]),
        ..Default::default()
    };
    eframe::run_native("Plugins", options, Box::new(|creation| Ok(Box::new(App::new(&creation.egui_ctx)?))))
}
