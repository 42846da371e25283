//! The host's passes and textures.

use lanai::Color;
use lanai::paint::{Pixmap, View};
use lanai_wgpu::{Canvas, Target};
use wgpu::TextureFormat;

use crate::support::*;

/// An opaque pixel, one that is half white, and an empty one.
fn canvas() -> Canvas {
    let opaque = fill([0.0, 0.0, 1.0, 1.0], Color::rgb(200, 100, 5));
    let items = [opaque, fill([1.0, 0.0, 1.0, 1.0], Color::rgba(255, 255, 255, 128))];
    let mut both = Both::new();
    both.list(&list(items), [3, 1], &View::new(1.0, Color::TRANSPARENT));
    both.canvas
}

#[track_caller]
fn assert_bytes(pixmap: &Pixmap, expected: &[[u8; 4]]) {
    let is_near = |(a, b): (&u8, &u8)| a.abs_diff(*b) <= 1;
    assert_eq!(pixmap.data().len(), 4 * expected.len());
    assert!(pixmap.data().iter().zip(expected.as_flattened()).all(is_near), "{:?}", pixmap.data());
}

#[test]
fn colours_are_the_same_in_srgb_and_linear_targets_and_blend_as_the_target_does() {
    let canvas = canvas();
    // Half of white's light is 188 in sRGB.
    for (format, half) in [(TextureFormat::Rgba8Unorm, 128), (TextureFormat::Rgba8UnormSrgb, 188)] {
        let (mut encoder, mut target) = (encoder(), Target::new(format));
        (target.samples, target.depth) = (4, Some(TextureFormat::Depth32Float));
        let (samples, resolved) = (texture([4, 1], format, 4), texture([4, 1], format, 1));
        let depth = texture([4, 1], TextureFormat::Depth32Float, 4);
        let store = wgpu::StoreOp::Store;
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &samples,
                depth_slice: None,
                resolve_target: Some(&resolved),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_viewport(1.0, 0.0, 3.0, 1.0, 0.0, 1.0);
        canvas.draw(&mut pass, &target);
        drop(pass);
        let black = [0, 0, 0, 255];
        assert_bytes(&read(encoder, &resolved), &[black, [200, 100, 5, 255], [half, half, half, 255], black]);
    }
}

#[test]
fn a_texture_can_have_straight_alpha() {
    let (mut encoder, mut target) = (encoder(), Target::new(TextureFormat::Bgra8UnormSrgb));
    target.straight_alpha = true;
    let view = texture([3, 1], target.format, 1);
    canvas().draw_to(&mut encoder, &view, &target);
    assert_bytes(&read(encoder, &view), &[[5, 100, 200, 255], [255, 255, 255, 128], [0; 4]]);
}
