//! Where an interface is: over a camera, or on a texture in the world.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{NormalizedRenderTarget, RenderTarget};
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::window::PrimaryWindow;

use crate::Interfaces;

/// Where a [`Script`](crate::Script) with no [`Panel`] is. By default it fills the primary window's last camera.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overlay {
    /// The camera that it is drawn over.
    pub camera: Option<Entity>,
    /// One with more is in front. Of equals, that is the script that was made later.
    pub layer: i32,
    /// In logical pixels. With none, it fills the camera's viewport.
    pub size: Option<Vec2>,
    /// The point that it has in common with the viewport, from (0, 0) at the top left to (1, 1).
    pub anchor: Vec2,
    /// How far it is moved from there, right and down. It never leaves the viewport.
    pub offset: Vec2,
}

impl Overlay {
    /// A part of the viewport.
    pub fn anchored(anchor: Vec2, offset: Vec2, size: Vec2) -> Self {
        Self { anchor, offset, size: Some(size), ..default() }
    }

    /// The same, over this camera.
    #[must_use]
    pub fn on_camera(self, camera: Entity) -> Self {
        Self { camera: Some(camera), ..self }
    }

    /// The same, in this layer.
    #[must_use]
    pub fn in_layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    fn place(&self, eyes: &[Eye]) -> Option<Place> {
        let eye = match self.camera {
            Some(camera) => eyes.iter().find(|eye| eye.entity == camera),
            None => eyes.iter().max_by_key(|eye| (eye.is_primary, eye.camera.order)),
        }?;
        let (view, scale) = (eye.camera.physical_viewport_rect()?, eye.camera.target_scaling_factor()?);
        let pixels = self.size.map_or(view.size(), |size| (size * scale).round().as_uvec2().min(view.size()));
        let room = view.size() - pixels;
        let corner = (self.anchor * room.as_vec2() + self.offset * scale).round().as_uvec2().min(room);
        let (camera, window, order) = (eye.entity, eye.window, (eye.camera.order, self.layer));
        let spot = Spot::Over { camera, window, order, corner: view.min + corner };
        Some(Place { spot, pixels, scale })
    }
}

/// Draws a [`Script`](crate::Script) on an image. For the pointer, that is a rectangle of its size in world
/// units, centred on the entity and facing +Z, as a `Sprite` or a `Rectangle` mesh is.
#[derive(Component, Clone, Debug)]
pub struct Panel {
    image: Handle<Image>,
    pixels: UVec2,
    scale: f32,
}

impl Panel {
    /// Makes an image for an interface of `size` logical pixels, with `scale` texels to each.
    pub fn new(images: &mut Assets<Image>, size: Vec2, scale: f32) -> Self {
        let pixels = (size * scale).round().as_uvec2().max(UVec2::ONE);
        let image = Image::new_target_texture(pixels.x, pixels.y, TextureFormat::Rgba8UnormSrgb, None);
        Self { image: images.add(image), pixels, scale }
    }

    /// The picture, for a sprite or a material. Its alpha is straight, as they expect.
    pub fn image(&self) -> Handle<Image> {
        self.image.clone()
    }

    /// In logical pixels.
    pub fn size(&self) -> Vec2 {
        self.pixels.as_vec2() / self.scale
    }

    fn place(&self, entity: EntityRef) -> Place {
        let transform = entity.get::<GlobalTransform>().copied().unwrap_or_default();
        let layers = entity.get::<RenderLayers>().cloned().unwrap_or_default();
        let spot = Spot::World { image: self.image.id(), transform, layers };
        Place { spot, pixels: self.pixels, scale: self.scale }
    }
}

/// An active camera.
pub(crate) struct Eye {
    entity: Entity,
    camera: Camera,
    transform: GlobalTransform,
    layers: RenderLayers,
    window: Option<Entity>,
    is_primary: bool,
}

pub(crate) fn eyes(world: &World) -> Vec<Eye> {
    let primary = world.try_query_filtered::<Entity, With<PrimaryWindow>>();
    let primary = primary.and_then(|mut windows| windows.single(world).ok());
    let Some(mut cameras) = world.try_query::<(Entity, &Camera, &GlobalTransform, &RenderTarget)>() else {
        return Vec::new();
    };
    let active = cameras.iter(world).filter(|(_, camera, ..)| camera.is_active);
    let eyes = active.map(|(entity, camera, &transform, target)| {
        let window = match target.normalize(primary) {
            Some(NormalizedRenderTarget::Window(window)) => Some(window.entity()),
            _ => None,
        };
        let layers = world.get::<RenderLayers>(entity).cloned().unwrap_or_default();
        let is_primary = window.is_some() && window == primary;
        Eye { entity, camera: camera.clone(), transform, layers, window, is_primary }
    });
    eyes.collect()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Spot {
    #[default]
    Hidden,
    /// `corner` is in the target's pixels, and `order` is the camera's and then the layer.
    Over {
        camera: Entity,
        window: Option<Entity>,
        order: (isize, i32),
        corner: UVec2,
    },
    World {
        image: AssetId<Image>,
        transform: GlobalTransform,
        layers: RenderLayers,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub(crate) spot: Spot,
    pub(crate) pixels: UVec2,
    pub(crate) scale: f32,
}

/// Where a point of a window falls on an interface, or beside it.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub(crate) at: Vec2,
    pub(crate) is_inside: bool,
    /// More is in front: by the camera's order, then overlays before panels, then by layer or nearness.
    pub(crate) height: (isize, bool, f64),
}

impl Place {
    fn of(world: &World, eyes: &[Eye], script: Entity) -> Option<Self> {
        let entity = world.get_entity(script).ok()?;
        let place = match entity.get::<Panel>() {
            Some(panel) => panel.place(entity),
            None => entity.get::<Overlay>()?.place(eyes)?,
        };
        // At no size, as in a minimised window, lists would unmount their rows.
        (place.pixels.min_element() > 0).then_some(place)
    }

    pub(crate) fn size(&self) -> Vec2 {
        self.pixels.as_vec2() / self.scale
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.spot != Spot::Hidden
    }

    pub(crate) fn hit(&self, eyes: &[Eye], window: Entity, point: Vec2) -> Option<Hit> {
        let hit = |at, height| Hit {
            at,
            height,
            is_inside: Rect::from_corners(Vec2::ZERO, self.size()).contains(at),
        };
        match &self.spot {
            Spot::Hidden => None,
            &Spot::Over { window: own, order: (order, layer), corner, .. } => (own == Some(window))
                .then(|| hit(point - corner.as_vec2() / self.scale, (order, true, layer.into()))),
            Spot::World { transform, layers, .. } => {
                let inward = transform.affine().inverse();
                let seeing =
                    eyes.iter().filter(|eye| eye.window == Some(window) && eye.layers.intersects(layers));
                let hits = seeing.filter_map(|eye| {
                    let ray = eye.camera.viewport_to_world(&eye.transform, point).ok()?;
                    let (from, along) =
                        (inward.transform_point3(ray.origin), inward.transform_vector3(*ray.direction));
                    let distance = -from.z / along.z;
                    let at = (from + along * distance).truncate() * Vec2::new(1.0, -1.0) + self.size() / 2.0;
                    let mut hit = hit(at, (eye.camera.order, false, -f64::from(distance)));
                    hit.is_inside &= eye.camera.logical_viewport_rect()?.contains(point);
                    (along.z < 0.0 && distance >= 0.0 && at.is_finite()).then_some(hit)
                });
                hits.max_by_key(|hit| (hit.is_inside, hit.height.0))
            }
        }
    }

    /// The window that shows a point of the interface, and where, in logical pixels.
    pub(crate) fn on_screen(&self, eyes: &[Eye], at: Vec2) -> Option<(Entity, Vec2)> {
        match &self.spot {
            Spot::Hidden => None,
            Spot::Over { window, corner, .. } => Some(((*window)?, corner.as_vec2() / self.scale + at)),
            Spot::World { transform, layers, .. } => {
                let point =
                    transform.transform_point(((at - self.size() / 2.0) * Vec2::new(1.0, -1.0)).extend(0.0));
                let seeing = eyes.iter().filter(|eye| eye.layers.intersects(layers));
                let shown = seeing.filter_map(|eye| {
                    Some((
                        eye.camera.order,
                        eye.window?,
                        eye.camera.world_to_viewport(&eye.transform, point).ok()?,
                    ))
                });
                shown.max_by_key(|&(order, ..)| order).map(|(_, window, point)| (window, point))
            }
        }
    }
}

/// So that a script's top level already sees its real viewport.
pub(crate) fn first_size(world: &World, script: Entity) -> Option<Vec2> {
    Place::of(world, &eyes(world), script).map(|place| place.size())
}

pub(crate) fn locate(world: &mut World) {
    Interfaces::scope(world, |world, interfaces| {
        let eyes = eyes(world);
        for (&script, running) in &mut interfaces.running {
            let is_visible = world.get::<InheritedVisibility>(script).is_some_and(|it| it.get());
            match Place::of(world, &eyes, script).filter(|_| is_visible) {
                Some(place) => running.place = place,
                None => running.place.spot = Spot::Hidden,
            }
        }
    });
}
