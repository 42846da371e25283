//! An app that is stepped by hand, and gets input as winit would give it.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy::app::{PluginsState, TerminalCtrlCHandlerPlugin};
use bevy::camera::RenderTarget;
use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{PrimaryWindow, WindowEvent};
use bevy::winit::WinitPlugin;
use lanai::{NodeInfo, Ui};
use lanai_bevy::{Interfaces, LanaiPlugin, Script, ScriptError, Source, Taken};

/// Only so that a test that would wait for ever fails.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Resource, Default)]
struct Errors(Vec<String>);

pub(crate) struct Game {
    pub(crate) app: App,
    pub(crate) window: Entity,
    log: Arc<Mutex<Vec<String>>>,
}

#[derive(Default)]
pub(crate) struct Setup<'a> {
    pub(crate) draws: bool,
    /// A folder that is watched. By default the crate's assets, which are not.
    pub(crate) assets: Option<&'a Path>,
}

impl Setup<'_> {
    pub(crate) fn start(self, add: impl FnOnce(&mut App)) -> Game {
        let mut app = App::new();
        let mut settings = WgpuSettings::default();
        settings.backends = settings.backends.filter(|_| self.draws);
        let render = RenderPlugin {
            render_creation: settings.into(),
            synchronous_pipeline_compilation: true,
            ..default()
        };
        let assets = AssetPlugin {
            file_path: self.assets.map_or("assets".into(), |it| it.to_string_lossy().into()),
            watch_for_changes_override: Some(self.assets.is_some()),
            ..default()
        };
        let plugins = DefaultPlugins.set(render).set(assets).disable::<WinitPlugin>().disable::<LogPlugin>();
        app.add_plugins((plugins.disable::<TerminalCtrlCHandlerPlugin>(), LanaiPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(16)))
            .init_resource::<Errors>()
            .add_message::<bevy::a11y::ActionRequest>()
            .add_systems(Last, |mut new: MessageReader<ScriptError>, mut errors: ResMut<Errors>| {
                errors.0.extend(new.read().map(|it| it.error.to_string()));
            });
        add(&mut app);
        while app.plugins_state() == PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        let window =
            app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(app.world()).unwrap();
        let mut game = Game { app, window, log: default() };
        game.step(1);
        game
    }

    pub(crate) fn with_camera(self) -> Game {
        self.start(|app| _ = app.world_mut().spawn(Camera2d))
    }
}

impl Game {
    /// With a camera on a window of 1280 by 720, and no renderer.
    pub(crate) fn new() -> Self {
        Setup::default().with_camera()
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub(crate) fn camera(&mut self) -> Entity {
        self.world().query_filtered::<Entity, With<Camera>>().single(self.app.world()).unwrap()
    }

    pub(crate) fn step(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.app.update());
    }

    #[track_caller]
    pub(crate) fn until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "it never happened: {:?}", self.errors());
            std::thread::sleep(Duration::from_millis(2));
            self.step(1);
        }
    }

    /// A script whose prints go to [`log`](Self::log).
    pub(crate) fn script(&mut self, text: &str) -> Script {
        let (source, log) = (self.world().add_asset(Source::new("test/main.luau", text)), self.log.clone());
        Script::new(source).with(move |builder| {
            let log = log.clone();
            builder.log(move |_, line| log.lock().unwrap().push(line.replace('\t', " ")))
        })
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.world().spawn(bundle).id();
        self.step(2);
        entity
    }

    pub(crate) fn show(&mut self, text: &str, beside: impl Bundle) -> Entity {
        let script = self.script(text);
        let entity = self.spawn((script, beside));
        assert_eq!(self.errors(), [""; 0]);
        entity
    }

    pub(crate) fn log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log.lock().unwrap())
    }

    pub(crate) fn errors(&mut self) -> Vec<String> {
        std::mem::take(&mut self.world().resource_mut::<Errors>().0)
    }

    pub(crate) fn taken(&self) -> &Taken {
        self.app.world().resource()
    }

    pub(crate) fn ui(&self, script: Entity) -> Option<&Ui> {
        self.app.world().non_send::<Interfaces>().get(script)
    }

    pub(crate) fn nodes(&self, script: Entity) -> Vec<NodeInfo> {
        let (mut nodes, mut left) = (Vec::new(), Vec::from_iter(self.ui(script).and_then(Ui::inspect)));
        while let Some(mut node) = left.pop() {
            left.extend(node.children.drain(..).rev());
            nodes.push(node);
        }
        nodes
    }

    pub(crate) fn texts(&self, script: Entity) -> Vec<String> {
        self.nodes(script).into_iter().filter_map(|node| node.text).collect()
    }

    /// Sends an event in both of the forms that Bevy has, and steps.
    pub(crate) fn send<E: Message + Clone + Into<WindowEvent>>(&mut self, event: E) {
        self.world().write_message(event.clone());
        self.world().write_message::<WindowEvent>(event.into());
        self.step(1);
    }

    pub(crate) fn point(&mut self, x: f32, y: f32) {
        let (window, position) = (self.window, Vec2::new(x, y));
        self.world().get_mut::<Window>(window).unwrap().set_cursor_position(Some(position));
        self.send(CursorMoved { window, position, delta: None });
    }

    pub(crate) fn button(&mut self, state: ButtonState) {
        self.send(MouseButtonInput { button: MouseButton::Left, state, window: self.window });
    }

    pub(crate) fn click(&mut self, x: f32, y: f32) {
        self.point(x, y);
        self.button(ButtonState::Pressed);
        self.button(ButtonState::Released);
    }

    pub(crate) fn key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let text = if let Key::Character(text) = &logical_key {
            state.is_pressed().then(|| text.clone())
        } else {
            None
        };
        self.send(KeyboardInput { key_code, logical_key, state, text, repeat: false, window: self.window });
    }

    pub(crate) fn press(&mut self, code: KeyCode, key: Key) {
        self.key(code, key.clone(), ButtonState::Pressed);
        self.key(code, key, ButtonState::Released);
    }

    /// Has a camera draw on an image, whose width must be a multiple of 64.
    pub(crate) fn film(&mut self, camera: Entity, size: UVec2) -> Handle<Image> {
        let mut image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let image = self.world().add_asset(image);
        self.world().entity_mut(camera).insert(RenderTarget::from(image.clone()));
        image
    }

    pub(crate) fn pixels(&mut self, image: &Handle<Image>) -> Vec<u8> {
        self.step(4);
        let read = Arc::new(Mutex::new(None));
        let kept = read.clone();
        let keep = move |done: On<ReadbackComplete>| *kept.lock().unwrap() = Some(done.data.clone());
        let reader = self.world().spawn(Readback::texture(image.clone())).observe(keep).id();
        self.until(|_| read.lock().unwrap().is_some());
        self.world().despawn(reader);
        read.lock().unwrap().take().unwrap()
    }
}
