//! Keeps an interface for each script: starts it, reloads it and ends it.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use lanai::sandbox::{Level, printable};
use lanai::{Quota, Ui};

use crate::access::Mirror;
use crate::files::{Folder, Watched};
use crate::frame::Shown;
use crate::grants::Links;
use crate::input::LentClipboard;
use crate::pictures::Sketch;
use crate::place::{Place, Spot};
use crate::{Script, SharedQuota, Source};

/// The running interfaces. They cannot leave the main thread, so ask for `NonSendMut<Interfaces>`.
#[derive(Default)]
pub struct Interfaces {
    pub(crate) running: BTreeMap<Entity, Running>,
    /// Scripts that failed to load and do not show errors, each with its files. An edit starts them again.
    failed: BTreeMap<Entity, Folder>,
    pub(crate) quotas: Vec<(SharedQuota, Quota)>,
    pub(crate) clipboard: LentClipboard,
}

pub(crate) struct Running {
    pub(crate) ui: Ui,
    pub(crate) serial: u64,
    /// The game's real time when the script's clock was at zero.
    pub(crate) start: Duration,
    pub(crate) links: Links,
    pub(crate) place: Place,
    pub(crate) shown: Shown,
    pub(crate) sketch: Sketch,
    pub(crate) mirror: Mirror,
    folder: Folder,
}

impl Running {
    /// From back to front, for drawing and for keys alike.
    pub(crate) fn stacking_order(&self) -> (Option<(isize, i32)>, u64) {
        (if let Spot::Over { order, .. } = self.place.spot { Some(order) } else { None }, self.serial)
    }
}

/// An error that a script has had. It is also logged.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct ScriptError {
    /// The entity with the [`Script`].
    pub script: Entity,
    /// What went wrong, and where.
    pub error: lanai::Error,
}

impl Interfaces {
    /// A script's interface, once it has loaded.
    pub fn get(&self, script: Entity) -> Option<&Ui> {
        self.running.get(&script).map(|running| &running.ui)
    }

    /// The same, as to call what it exports, change its limits or give it input of your own.
    pub fn get_mut(&mut self, script: Entity) -> Option<&mut Ui> {
        self.running.get_mut(&script).map(|running| &mut running.ui)
    }

    /// Bevy's `resource_scope` is only for what is `Send`.
    pub(crate) fn scope(world: &mut World, work: impl FnOnce(&mut World, &mut Self)) {
        let mut interfaces = std::mem::take(&mut *world.non_send_mut::<Self>());
        work(world, &mut interfaces);
        *world.non_send_mut() = interfaces;
    }

    fn quota(&mut self, shared: &SharedQuota) -> &Quota {
        let at = self.quotas.iter().position(|(known, _)| known.is(shared)).unwrap_or_else(|| {
            self.quotas.push((shared.clone(), shared.start()));
            self.quotas.len() - 1
        });
        &self.quotas[at].1
    }

    fn start(
        &mut self,
        world: &World,
        entity: Entity,
        script: &Script,
        source: &Source,
    ) -> lanai::Result<()> {
        let (server, name) = (world.resource::<AssetServer>(), source.name());
        let (folder, mut links, place) = (Folder::new(server, source), Links::default(), Place::default());
        let mut builder = Ui::builder()
            .files(folder.clone())
            .clipboard(self.clipboard.clone())
            .log(logger(name.clone()))
            .epoch(SystemTime::now())
            .keep_state(server.watching_for_changes())
            .show_errors(true)
            .tab_leaves(true);
        if let Some(size) = crate::place::first_size(world, entity) {
            builder = builder.size(size.x, size.y);
        }
        if let Some(shared) = &script.quota {
            builder = builder.quota(self.quota(shared));
        }
        let builder = script.grants.iter().fold(builder, |builder, grant| grant(builder, &mut links, world));
        let ui = builder.load(&name, &source.text).inspect_err(|_| {
            self.failed.insert(entity, folder.clone());
        })?;
        let (serial, start) = (script.serial, world.resource::<Time<Real>>().elapsed());
        let (shown, sketch, mirror) = Default::default();
        self.running
            .insert(entity, Running { ui, serial, start, links, place, shown, sketch, mirror, folder });
        Ok(())
    }
}

impl std::fmt::Debug for Interfaces {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map().entries(self.running.iter().map(|(script, running)| (script, &running.ui))).finish()
    }
}

fn logger(script: String) -> impl Fn(Level, &str) {
    move |level, line| match level {
        Level::Warn => warn!("{script}: {}", printable(line)),
        _ => info!("{script}: {}", printable(line)),
    }
}

fn report(script: Entity, error: lanai::Error) -> ScriptError {
    error!("{error:#}");
    ScriptError { script, error }
}

pub(crate) fn start_and_stop(world: &mut World, scripts: &mut QueryState<(Entity, Ref<Script>)>) {
    Interfaces::scope(world, |world, interfaces| {
        scripts.update_archetypes(world);
        let is_current = |entity| scripts.get_manual(world, entity).is_ok_and(|(_, it)| !it.is_changed());
        interfaces.running.retain(|&entity, _| is_current(entity));
        interfaces.failed.retain(|&entity, _| is_current(entity));
        interfaces.quotas.retain(|(shared, _)| !shared.is_alone());

        let mut errors = Vec::new();
        for (entity, script) in scripts.iter_manual(world) {
            if !interfaces.running.contains_key(&entity)
                && !interfaces.failed.contains_key(&entity)
                && let Some(source) = world.resource::<Assets<Source>>().get(&script.source)
                && let Err(error) = interfaces.start(world, entity, &script, source)
            {
                errors.push(report(entity, error));
            }
        }
        world.write_message_batch(errors);
    });
}

fn modified<A: Asset>(events: &mut MessageReader<AssetEvent<A>>) -> Vec<AssetId<A>> {
    events
        .read()
        .filter_map(|event| if let AssetEvent::Modified { id } = event { Some(*id) } else { None })
        .collect()
}

pub(crate) fn reload(
    mut interfaces: NonSendMut<Interfaces>,
    mut source_events: MessageReader<AssetEvent<Source>>,
    mut file_events: MessageReader<AssetEvent<Watched>>,
    sources: Res<Assets<Source>>,
    scripts: Query<(Entity, &Script)>,
) {
    let (edited, files) = (modified(&mut source_events), modified(&mut file_events));
    for (entity, script) in &scripts {
        let is_edited = |folder: &Folder| {
            edited.contains(&script.source.id()) || files.iter().any(|&file| folder.has_read(file))
        };
        if interfaces.failed.get(&entity).is_some_and(is_edited) {
            interfaces.failed.remove(&entity);
        }
        if let Some(running) = interfaces.running.get_mut(&entity).filter(|it| is_edited(&it.folder))
            && let Some(source) = sources.get(&script.source)
        {
            // A failure leaves the old script running, and is among its errors.
            running.ui.reload(&source.text).ok();
        }
    }
}

pub(crate) fn report_errors(mut interfaces: NonSendMut<Interfaces>, mut errors: MessageWriter<ScriptError>) {
    for (&script, running) in &mut interfaces.running {
        errors.write_batch(running.ui.take_errors().into_iter().map(|error| report(script, error)));
    }
}
