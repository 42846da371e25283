//! The game's interfaces, and what each is granted.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use lanai_bevy::lanai::{Builder, Limits, Recorder, Theme};
use lanai_bevy::{Interfaces, Overlay, Panel, Script, SharedQuota};
use serde::Serialize;

use crate::game::{Buy, Chart, Found, Hold};

/// Each with its height.
const MODS: [(&str, f32); 3] = [("radar", 262.0), ("forecast", 124.0), ("scrapbook", 190.0)];

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Report>()
        .add_systems(Startup, (own_scripts, mods))
        .add_systems(Update, (report, drift));
}

#[derive(Resource)]
pub(crate) struct ModRules {
    pub(crate) quota: SharedQuota,
    pub(crate) limits: Limits,
    /// The folder to record in.
    pub(crate) recordings: Option<PathBuf>,
}

impl Default for ModRules {
    fn default() -> Self {
        let mut limits = Limits::default();
        limits.time = Some(Duration::from_millis(250));
        limits.load_time = Some(Duration::from_secs(2));
        limits.memory = Some(8 << 20);
        Self { quota: SharedQuota::new(Duration::from_millis(2)), limits, recordings: None }
    }
}

#[derive(Component)]
pub(crate) struct Mod(pub(crate) &'static str);

fn script(assets: &AssetServer, folder: &str) -> Script {
    Script::new(assets.load(format!("{folder}/main.luau"))).with(|builder| builder.theme(Theme::DARK))
}

fn own_scripts(mut commands: Commands, assets: Res<AssetServer>, mut images: ResMut<Assets<Image>>) {
    commands.spawn(
        script(&assets, "hud").resource::<Hold>("hold").resource::<Report>("mods").reads::<Found>("found"),
    );

    let panel = Panel::new(&mut images, Vec2::new(300.0, 190.0), 2.0);
    let sprite = Sprite { image: panel.image(), custom_size: Some(panel.size()), ..default() };
    let dock = script(&assets, "dock").resource::<Hold>("hold").writes("buy", |_, order: Buy| order);
    commands.spawn((dock, panel, sprite, Transform::from_xyz(10.0, 120.0, 1.0)));
}

/// Mods may look, but have no way to buy.
fn mods(mut commands: Commands, assets: Res<AssetServer>, rules: Res<ModRules>) {
    let mut top = 20.0;
    for (name, height) in MODS {
        let (limits, file) =
            (rules.limits.clone(), rules.recordings.as_ref().map(|it| it.join(format!("{name}.lanai"))));
        let script = script(&assets, &format!("mods/{name}"))
            .resource::<Chart>("chart")
            .reads::<Found>("found")
            .quota(&rules.quota)
            .with(move |builder| record(builder.limits(limits.clone()), file.as_ref()));
        let place = Overlay::anchored(Vec2::X, Vec2::new(-20.0, top), Vec2::new(270.0, height));
        commands.spawn((Mod(name), script, place));
        top += height + 12.0;
    }
}

fn record(builder: Builder, file: Option<&PathBuf>) -> Builder {
    match file.map(Recorder::create) {
        Some(Ok(recorder)) => builder.record(&recorder),
        Some(Err(error)) => {
            error!("cannot record to {file:?}: {error}");
            builder
        }
        None => builder,
    }
}

/// How each mod is doing, for the HUD.
#[derive(Resource, Clone, Default, PartialEq, Serialize)]
struct Report(Vec<Status>);

#[derive(Clone, PartialEq, Serialize)]
struct Status {
    name: &'static str,
    /// The percentage of frames in which it has run.
    share: u64,
    is_stopped: bool,
}

fn report(interfaces: NonSend<Interfaces>, mods: Query<(Entity, &Mod)>, mut report: ResMut<Report>) {
    let statuses = mods.iter().filter_map(|(entity, &Mod(name))| {
        let (usage, is_stopped) = interfaces.get(entity).map(|ui| (ui.usage(), ui.stopped().is_some()))?;
        let share = (100 * usage.frames).checked_div(usage.frames + usage.frames_put_off)?;
        Some(Status { name, share, is_stopped })
    });
    report.set_if_neq(Report(statuses.collect()));
}

fn drift(mut dock: Single<&mut Transform, With<Panel>>, time: Res<Time>) {
    dock.rotation = Quat::from_rotation_z(0.07 + 0.02 * time.elapsed_secs().sin());
}
