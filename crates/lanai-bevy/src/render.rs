//! The render world: a canvas for each interface, drawn on its image before the cameras, or over its camera.

use bevy::camera::CompositingSpace;
use bevy::core_pipeline::upscaling::upscaling;
use bevy::core_pipeline::{Core2d, Core2dSystems, Core3d, Core3dSystems};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{CommandEncoderDescriptor, RenderPassDescriptor, TextureViewId};
use bevy::render::renderer::{
    RenderContext, RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue, ViewQuery,
};
use bevy::render::sync_world::MainEntity;
use bevy::render::texture::GpuImage;
use bevy::render::view::ViewTarget;
use bevy::render::{MainWorld, RenderApp, RenderStartup};
use lanai_wgpu::{Canvas, Encoding, Renderer, Target};

use crate::pictures::{Picture, Pictures};
use crate::place::Spot;

pub(crate) fn plugin(app: &mut App) {
    let Some(render) = app.get_sub_app_mut(RenderApp) else { return };
    render
        .add_systems(RenderStartup, start)
        .add_systems(ExtractSchedule, extract)
        .add_systems(RenderGraph, draw_canvases.in_set(RenderGraphSystems::Begin))
        .add_systems(Core2d, draw_overlays.after(Core2dSystems::PostProcess).before(upscaling))
        .add_systems(Core3d, draw_overlays.after(Core3dSystems::PostProcess).before(upscaling));
}

#[derive(Resource)]
struct Canvases {
    renderer: Renderer,
    /// From back to front.
    layers: Vec<Layer>,
    is_new: bool,
}

struct Layer {
    picture: Picture,
    canvas: Canvas,
    /// The image that already has the canvas's picture.
    copied_to: Option<TextureViewId>,
}

fn start(mut commands: Commands, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    match Renderer::new(device.wgpu_device(), &queue) {
        Ok(renderer) => commands.insert_resource(Canvases { renderer, layers: Vec::new(), is_new: true }),
        Err(error) => {
            error!("scripts cannot be drawn: {error}");
            commands.remove_resource::<Canvases>();
        }
    }
}

fn extract(mut main: ResMut<MainWorld>, mut canvases: If<ResMut<Canvases>>) {
    let (mut pictures, Canvases { renderer, layers, is_new }) =
        (main.resource_mut::<Pictures>(), &mut **canvases);
    pictures.are_wanted = true;
    pictures.are_lost |= std::mem::take(is_new);
    let Some(made) = pictures.made.take().filter(|_| !pictures.are_lost) else { return };
    let mut old: HashMap<_, _> =
        layers.drain(..).map(|it| (it.picture.canvas, (it.canvas, it.copied_to))).collect();
    layers.extend(made.into_iter().map(|mut picture| {
        let (mut canvas, copied_to) =
            old.remove(&picture.canvas).unwrap_or_else(|| (Canvas::new(renderer), None));
        if let Some(batches) = picture.batches.take() {
            canvas.update(batches);
        }
        Layer { picture, canvas, copied_to }
    }));
}

fn draw_canvases(
    mut canvases: If<ResMut<Canvases>>,
    images: Res<RenderAssets<GpuImage>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let mut encoder = device.create_command_encoder(&CommandEncoderDescriptor { label: Some("lanai") });
    let mut has_drawn = false;
    for Layer { picture, canvas, copied_to } in
        canvases.layers.iter_mut().filter(|it| it.picture.place.is_shown())
    {
        let texture = |key: u64| {
            let image = images.get(*picture.textures.get(key as usize)?)?;
            Some(((*image.texture_view).clone(), Encoding::of(image.view_format())))
        };
        if canvas.render(&mut encoder, texture) {
            (has_drawn, *copied_to) = (true, None);
        }
        if let Spot::World { image, .. } = picture.place.spot
            && let Some(image) = images.get(image)
            && copied_to.replace(image.texture_view.id()) != Some(image.texture_view.id())
        {
            let mut target = Target::new(image.view_format());
            target.straight_alpha = true;
            canvas.draw_to(&mut encoder, &image.texture_view, &target);
            has_drawn = true;
        }
    }
    if has_drawn {
        queue.submit([encoder.finish()]);
    }
}

fn draw_overlays(
    view: ViewQuery<(&MainEntity, &ViewTarget, &ExtractedCamera)>,
    canvases: If<Res<Canvases>>,
    mut context: RenderContext,
) {
    let (entity, view, camera) = view.into_inner();
    let over = canvases.layers.iter().filter_map(|layer| match layer.picture.place.spot {
        Spot::Over { camera, corner, .. } if camera == entity.id() => Some((layer, corner.as_vec2())),
        _ => None,
    });
    let mut over = over.peekable();
    if over.peek().is_none() {
        return;
    }
    let mut target = Target::new(view.main_texture_format());
    target.encoding = match camera.compositing_space {
        Some(CompositingSpace::Srgb) => Encoding::Srgb,
        Some(CompositingSpace::Oklab) => {
            return warn_once!("a script cannot be drawn over a camera that blends in Oklab");
        }
        // Even in a plain `Unorm` texture, Bevy keeps linear light.
        Some(CompositingSpace::Linear) | None => Encoding::Linear,
    };
    let mut pass = context.command_encoder().begin_render_pass(&RenderPassDescriptor {
        label: Some("lanai overlays"),
        color_attachments: &[Some(view.get_unsampled_color_attachment())],
        ..default()
    });
    for (layer, corner) in over {
        let size = layer.picture.place.pixels.as_vec2();
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
        layer.canvas.draw(&mut pass, &target);
    }
}
