//! Draws each frame that differs through wgpu.

use std::num::NonZeroU32;
use std::sync::Arc;

use lanai::Ui;
use lanai::paint::View;
use lanai::paint::gpu::Batcher;
use lanai_wgpu::{Canvas, Renderer, Target};
use wgpu::CurrentSurfaceTexture::{Occluded, Outdated, Suboptimal, Success, Timeout};
use winit::window::Window;

use super::Presenter;
use crate::Error;

pub(super) struct Gpu {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    settings: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    batcher: Batcher,
    canvas: Canvas,
    /// The size and scale that the surface and the picture have.
    made_for: Option<([u32; 2], f32)>,
    /// Whether the picture is newer than what the window shows.
    is_behind: bool,
}

impl Gpu {
    pub(super) fn new(window: &Arc<Window>) -> Result<Self, Box<dyn std::error::Error>> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = instance.create_surface(window.clone())?;
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::LowPower,
            compatible_surface: Some(&surface),
            force_fallback_adapter: false,
        }))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::default().using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))?;
        let settings =
            surface.get_default_config(&adapter, 1, 1).ok_or("the GPU cannot draw on the window")?;
        Ok(Self {
            window: window.clone(),
            surface,
            settings: wgpu::SurfaceConfiguration { present_mode: wgpu::PresentMode::AutoVsync, ..settings },
            batcher: Batcher::new(),
            canvas: Canvas::new(&Renderer::new(&device, &queue)?),
            device,
            queue,
            made_for: None,
            is_behind: true,
        })
    }

    fn present(&mut self) -> Result<bool, Error> {
        let acquired = self.surface.get_current_texture();
        if matches!(acquired, Suboptimal(_) | Outdated) {
            self.made_for = None;
        }
        let frame = match acquired {
            Success(frame) | Suboptimal(frame) => frame,
            Outdated | Timeout => return Ok(false),
            // The event that uncovers it will show it.
            Occluded => return Ok(true),
            _ => return Err(Error::system("the GPU can no longer draw on it")),
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.canvas.render(&mut encoder, |_| None);
        let view = frame.texture.create_view(&Default::default());
        self.canvas.draw_to(&mut encoder, &view, &Target::new(self.settings.format));
        self.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        frame.present();
        self.is_behind = false;
        Ok(true)
    }
}

impl Presenter for Gpu {
    fn show(
        &mut self,
        ui: &mut Ui,
        size: [NonZeroU32; 2],
        view: View,
        is_exposed: bool,
    ) -> Result<bool, Error> {
        let size = size.map(NonZeroU32::get);
        let is_new = self.made_for.replace((size, view.scale)) != Some((size, view.scale));
        if is_new {
            let max_side = self.device.limits().max_texture_dimension_2d;
            [self.settings.width, self.settings.height] = size.map(|side| side.min(max_side));
            self.surface.configure(&self.device, &self.settings);
        }
        self.is_behind |= is_new || is_exposed;
        if is_new || view.damage.is_some() {
            let Ok(batches) = ui.batch(&mut self.batcher, size, &view) else {
                self.made_for = None;
                return Ok(false);
            };
            if let Some(batches) = batches {
                self.canvas.update(batches);
                // Uploads wait in memory for a submission, and a covered window makes none.
                self.queue.submit([]);
                self.is_behind = true;
            }
        }
        if self.is_behind { self.present() } else { Ok(true) }
    }
}
