//! One interface on the GPU: its atlas, its buffers, and its finished picture.

use lanai::paint::gpu::{Batches, Pass};
use wgpu::{BindGroup, Buffer, BufferUsages, CommandEncoder, RenderPass, TextureView};

use crate::renderer::{Job, LABEL, Shared, texture};
use crate::{Encoding, Renderer, Target};

/// One interface's picture, and all that it is drawn from. It belongs with one
/// [`Batcher`](lanai::paint::gpu::Batcher).
#[derive(Debug)]
pub struct Canvas {
    renderer: Renderer,
    picture: TextureView,
    bound_picture: BindGroup,
    atlas: TextureView,
    layers: [TextureView; 2],
    quads: Buffer,
    data: Buffer,
    background: wgpu::Color,
    passes: Vec<Pass>,
    /// Whether the picture is behind the passes.
    is_stale: bool,
    work: Work,
}

/// Running totals of what a canvas has asked of the GPU, for tests and profiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Bytes written to buffers and textures.
    pub uploaded_bytes: u64,
    /// Draw calls that made the picture. Showing it takes one more each time.
    pub draw_calls: u64,
}

impl Canvas {
    /// A canvas whose picture is transparent.
    pub fn new(renderer: &Renderer) -> Self {
        let shared = &*renderer.0;
        let [picture, atlas, first, second] = [[1, 1]; 4].map(|size| texture(&shared.device, size));
        Self {
            renderer: renderer.clone(),
            bound_picture: shared.bind_image(&picture),
            picture,
            atlas,
            layers: [first, second],
            quads: buffer(shared, BufferUsages::VERTEX, 0),
            data: buffer(shared, BufferUsages::STORAGE, 0),
            background: wgpu::Color::TRANSPARENT,
            passes: Vec::new(),
            is_stale: false,
            work: Work::default(),
        }
    }

    /// Uploads a frame, through the queue. Give it all that its batcher makes, in order. Submit what
    /// [`render`](Self::render) recorded before the next call.
    pub fn update(&mut self, batches: Batches) {
        let shared = &*self.renderer.0;
        if resize(shared, &mut self.picture, batches.size) {
            self.bound_picture = shared.bind_image(&self.picture);
        }
        resize(shared, &mut self.atlas, batches.atlas_size);
        for (index, layer) in self.layers.iter_mut().enumerate() {
            let is_used = batches.passes.iter().any(|pass| pass.layer == Some(index));
            resize(shared, layer, if is_used { batches.layer_size } else { [1, 1] });
        }
        for upload in &batches.uploads {
            let ([x, y], [width, height], bytes) = (upload.origin, upload.size, upload.pixels.as_flattened());
            let origin = wgpu::Origin3d { x, y, z: 0 };
            shared.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.atlas.texture().as_image_copy() },
                bytes,
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
            self.work.uploaded_bytes += bytes.len() as u64;
        }
        let (quads, data) = (batches.quads.as_flattened(), batches.data.as_flattened());
        self.work.uploaded_bytes += write(shared, &mut self.quads, bytemuck::cast_slice(quads));
        self.work.uploaded_bytes += write(shared, &mut self.data, bytemuck::cast_slice(data));
        let [r, g, b, a] = batches.background.map(|channel| f64::from(channel) / 255.0);
        (self.background, self.passes, self.is_stale) = (wgpu::Color { r, g, b, a }, batches.passes, true);
    }

    /// Records the passes that make the picture, if it has been updated or shows a texture of the host's, and
    /// says whether it did.
    ///
    /// `textures` finds those by their keys. Each must be filterable, with straight alpha. One that is missing is
    /// transparent.
    pub fn render(
        &mut self,
        encoder: &mut CommandEncoder,
        mut textures: impl FnMut(u64) -> Option<(TextureView, Encoding)>,
    ) -> bool {
        let shows_textures =
            self.passes.iter().flat_map(|pass| &pass.draws).any(|draw| draw.texture.is_some());
        if !std::mem::take(&mut self.is_stale) && !shows_textures {
            return false;
        }
        let shared = &*self.renderer.0;
        for Pass { layer, reads, draws, .. } in &self.passes {
            let mut pass = match *layer {
                Some(index) => begin(encoder, &self.layers[index], wgpu::Color::TRANSPARENT),
                None => begin(encoder, &self.picture, self.background),
            };
            pass.set_bind_group(0, &shared.bind_frame(&self.data, &self.atlas, &self.layers[*reads]), &[]);
            pass.set_vertex_buffer(0, self.quads.slice(..));
            for draw in draws {
                let (image, encoding) = match draw.texture.and_then(&mut textures) {
                    Some((view, encoding)) => (shared.bind_image(&view), encoding),
                    None => (shared.transparent.clone(), Encoding::Srgb),
                };
                pass.set_pipeline(&shared.pipeline(Job::Quads(encoding)));
                pass.set_bind_group(1, &image, &[]);
                pass.draw(0..4, draw.quads.clone());
                self.work.draw_calls += 1;
            }
        }
        true
    }

    /// Blends the picture over a pass's viewport. It sets the pass's pipeline and its first bind group.
    pub fn draw(&self, pass: &mut RenderPass<'_>, target: &Target) {
        self.show(pass, Job::Blend(Target { straight_alpha: false, ..*target }));
    }

    /// Replaces all of a texture with the picture.
    pub fn draw_to(&self, encoder: &mut CommandEncoder, view: &TextureView, target: &Target) {
        let job = Job::Replace(Target { depth: None, ..*target });
        self.show(&mut begin(encoder, view, wgpu::Color::TRANSPARENT), job);
    }

    fn show(&self, pass: &mut RenderPass<'_>, job: Job) {
        pass.set_pipeline(&self.renderer.0.pipeline(job));
        pass.set_bind_group(0, &self.bound_picture, &[]);
        pass.draw(0..3, 0..1);
    }

    /// What it has asked of the GPU so far.
    pub fn work(&self) -> Work {
        self.work
    }
}

/// Replaces a texture that is of another size, and says whether it did.
fn resize(shared: &Shared, view: &mut TextureView, size: [u32; 2]) -> bool {
    let differs = [view.texture().width(), view.texture().height()] != size;
    if differs {
        *view = texture(&shared.device, size);
    }
    differs
}

fn buffer(shared: &Shared, usage: BufferUsages, bytes: u64) -> Buffer {
    let (usage, size) = (usage | BufferUsages::COPY_DST, bytes.max(1024).next_power_of_two());
    shared.device.create_buffer(&wgpu::BufferDescriptor {
        label: LABEL,
        size,
        usage,
        mapped_at_creation: false,
    })
}

/// Gives the number of bytes written.
fn write(shared: &Shared, to: &mut Buffer, bytes: &[u8]) -> u64 {
    let length = bytes.len() as u64;
    if length > to.size() {
        *to = buffer(shared, to.usage(), length);
    }
    shared.queue.write_buffer(to, 0, bytes);
    length
}

fn begin<'a>(encoder: &'a mut CommandEncoder, view: &TextureView, clear: wgpu::Color) -> RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: LABEL,
        color_attachments: &[Some(attachment)],
        ..Default::default()
    })
}
