//! What all the canvases of a device share: shaders, layouts and pipelines.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use lanai::paint::gpu::{MAX_SIDE, SHADER};
use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, RenderPipeline, TextureView};

use crate::{Encoding, Target};

/// The format of pictures, layers and atlases. Blending sRGB numbers as they are gives the CPU painter's pixels.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A cheap handle to the pipelines of one device. Each is compiled when it is first needed.
#[derive(Clone, Debug)]
pub struct Renderer(pub(crate) Arc<Shared>);

#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// Stands in for a texture that is not there.
    pub(crate) transparent: BindGroup,
    frame_layout: BindGroupLayout,
    image_layout: BindGroupLayout,
    sampler: wgpu::Sampler,
    pipelines: Mutex<HashMap<Job, RenderPipeline>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Job {
    /// Draws quads, which may read a host's texture of this encoding.
    Quads(Encoding),
    /// Blends a picture over a target.
    Blend(Target),
    /// Replaces a target's pixels with a picture's.
    Replace(Target),
}

/// A device has less than WebGPU's default limits on textures or storage buffers. Paint on the CPU instead.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Unsupported;

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "drawing on a GPU needs a storage buffer, and textures {MAX_SIDE} pixels wide")
    }
}

impl std::error::Error for Unsupported {}

impl Renderer {
    /// A renderer for a device, which needs no optional features.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self, Unsupported> {
        let limits = device.limits();
        if limits.max_texture_dimension_2d < MAX_SIDE || limits.max_storage_buffers_per_shader_stage == 0 {
            return Err(Unsupported);
        }
        let layout = |types: &[BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: LABEL,
                entries: &entries,
            })
        };
        let sampled = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let storage = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: true },
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let image_layout = layout(&[sampled, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)]);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            label: LABEL,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let blank = texture(device, [1, 1]);
        let resources = [BindingResource::TextureView(&blank), BindingResource::Sampler(&sampler)];
        Ok(Self(Arc::new(Shared {
            device: device.clone(),
            queue: queue.clone(),
            transparent: bind(device, &image_layout, resources),
            frame_layout: layout(&[storage, sampled, sampled]),
            image_layout,
            sampler,
            pipelines: Mutex::default(),
        })))
    }
}

pub(crate) const LABEL: Option<&str> = Some("lanai");

pub(crate) fn texture(device: &wgpu::Device, [width, height]: [u32; 2]) -> TextureView {
    use wgpu::TextureUsages as Usages;
    let descriptor = wgpu::TextureDescriptor {
        label: LABEL,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: Usages::TEXTURE_BINDING | Usages::RENDER_ATTACHMENT | Usages::COPY_DST,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

fn bind<const N: usize>(
    device: &wgpu::Device,
    layout: &BindGroupLayout,
    resources: [BindingResource<'_>; N],
) -> BindGroup {
    let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = resources.into_iter().zip(0..).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: LABEL, layout, entries: &entries })
}

impl Shared {
    pub(crate) fn bind_frame(
        &self,
        data: &wgpu::Buffer,
        atlas: &TextureView,
        layer: &TextureView,
    ) -> BindGroup {
        let [atlas, layer] = [atlas, layer].map(BindingResource::TextureView);
        bind(&self.device, &self.frame_layout, [data.as_entire_binding(), atlas, layer])
    }

    pub(crate) fn bind_image(&self, image: &TextureView) -> BindGroup {
        let resources = [BindingResource::TextureView(image), BindingResource::Sampler(&self.sampler)];
        bind(&self.device, &self.image_layout, resources)
    }

    pub(crate) fn pipeline(&self, job: Job) -> RenderPipeline {
        let mut pipelines = self.pipelines.lock().unwrap_or_else(PoisonError::into_inner);
        pipelines.entry(job).or_insert_with(|| self.compile(job)).clone()
    }

    fn compile(&self, job: Job) -> RenderPipeline {
        let quads = wgpu::VertexBufferLayout {
            array_stride: size_of::<[u32; 8]>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Uint32x4, 1 => Uint32x4],
        };
        let (frame, image) = (Some(&self.frame_layout), Some(&self.image_layout));
        let (source, target, bind_group_layouts, buffers, constants): (_, _, &[_], &[_], &[_]) = match job {
            Job::Quads(_) => (SHADER, Target::new(FORMAT), &[frame, image], &[quads], &[]),
            Job::Blend(target) | Job::Replace(target) => (
                include_str!("present.wgsl"),
                target,
                &[image],
                &[],
                &[
                    ("is_linear", f64::from(target.encoding == Encoding::Linear)),
                    ("is_straight", f64::from(target.straight_alpha)),
                ],
            ),
        };
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module = &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: LABEL, source });
        let layout = wgpu::PipelineLayoutDescriptor { label: LABEL, bind_group_layouts, immediate_size: 0 };
        let compilation_options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let fragment = if job == Job::Quads(Encoding::Linear) { "fragment_linear_image" } else { "fragment" };
        let blend = (job != Job::Replace(target)).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: LABEL,
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: compilation_options.clone(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options,
                targets: &[Some(wgpu::ColorTargetState { blend, ..target.format.into() })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: target.depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: format.has_depth_aspect().then_some(false),
                depth_compare: None,
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
