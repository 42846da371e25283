//! Ties what a script finds in `@host` to the world's resources, messages and images.

use std::sync::Arc;

use bevy::ecs::change_detection::Tick;
use bevy::prelude::*;
use lanai::{Builder, Data, Events, Queue, Ui};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Interfaces;

pub(crate) type Grant = Arc<dyn Fn(Builder, &mut Links, &World) -> Builder + Send + Sync>;
type Reader = Box<dyn FnMut(&World, &mut Ui)>;
type Writer = Box<dyn Fn(&mut World, Entity)>;

/// What carries values between the world and one interface, each frame.
#[derive(Default)]
pub(crate) struct Links {
    readers: Vec<Reader>,
    writers: Vec<Writer>,
    /// A texture's key is its place here.
    pub(crate) textures: Vec<AssetId<Image>>,
}

pub(crate) fn resource<R: Resource + Clone + Serialize>(
    name: &str,
    builder: Builder,
    links: &mut Links,
    world: &World,
) -> Builder {
    let changed =
        |world: &World| -> Option<Tick> { world.get_resource_ref::<R>().map(|it| it.last_changed()) };
    let (data, mut seen) = (Data::new(world.get_resource::<R>().cloned()), changed(world));
    let builder = builder.data(name, &data);
    links.readers.push(Box::new(move |world, _| {
        if std::mem::replace(&mut seen, changed(world)) != seen {
            data.set(world.get_resource::<R>().cloned());
        }
    }));
    builder
}

pub(crate) fn reader<M: Message + Clone + Serialize>(
    name: &str,
    builder: Builder,
    links: &mut Links,
    world: &World,
) -> Builder {
    let events = Events::<M>::new();
    let mut cursor =
        world.get_resource::<Messages<M>>().map(Messages::get_cursor_current).unwrap_or_default();
    let (builder, name) = (builder.events(name, &events), name.to_owned());
    let mut is_behind = false;
    links.readers.push(Box::new(move |world, _| {
        let Some(messages) = world.get_resource::<Messages<M>>() else {
            return warn_once!("a script reads `{name}`, but the app has not called `add_message` for it");
        };
        for message in cursor.read(messages) {
            let is_lost = !events.send(message);
            if !std::mem::replace(&mut is_behind, is_lost) && is_lost {
                warn!("a script is too far behind to get more of `{name}`");
            }
        }
    }));
    builder
}

pub(crate) fn writer<A: DeserializeOwned + 'static, M: Message>(
    name: &str,
    message: Arc<impl Fn(Entity, A) -> M + 'static>,
    builder: Builder,
    links: &mut Links,
) -> Builder {
    let queue = Queue::new();
    let builder = builder.queued_function(name, &queue, |arguments: A| arguments);
    links.writers.push(Box::new(move |world, script| {
        for (arguments, reply) in queue.drain() {
            match world.write_message(message(script, arguments)) {
                Some(_) => reply.send(()),
                None => reply.fail("the game has not added this message"),
            }
        }
    }));
    builder
}

pub(crate) fn image(name: &str, image: Handle<Image>, builder: Builder, links: &mut Links) -> Builder {
    let key = links.textures.len() as u64;
    links.textures.push(image.id());
    let texture = move |size: UVec2| lanai::Image::from_texture(key, size.x, size.y);
    let (builder, name, mut seen) = (builder.image(name, texture(UVec2::ONE)), name.to_owned(), UVec2::ONE);
    links.readers.push(Box::new(move |world, ui| {
        let size = world.resource::<Assets<Image>>().get(&image).map_or(seen, Image::size);
        if std::mem::replace(&mut seen, size) != size {
            ui.set_image(&name, texture(size));
        }
    }));
    builder
}

pub(crate) fn read_world(world: &mut World) {
    Interfaces::scope(world, |world, interfaces| {
        for running in interfaces.running.values_mut() {
            running.links.readers.iter_mut().for_each(|read| read(world, &mut running.ui));
        }
    });
}

pub(crate) fn write_messages(world: &mut World) {
    Interfaces::scope(world, |world, interfaces| {
        for (&script, running) in &interfaces.running {
            running.links.writers.iter().for_each(|write| write(world, script));
        }
    });
}
