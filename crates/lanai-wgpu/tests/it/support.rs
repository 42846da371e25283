use std::sync::LazyLock;

use lanai::display::{Item, Radii};
use lanai::paint::gpu::{Batcher, Batches};
use lanai::paint::{Painter, Pixmap, Surface, View};
use lanai::{Budget, Color, DisplayList, Rect, Ui};
use lanai_wgpu::{Canvas, Encoding, Renderer, Target};
use wgpu::{CommandEncoder, TextureFormat, TextureUsages, TextureView};

pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) renderer: Renderer,
}

pub(crate) static GPU: LazyLock<Gpu> = LazyLock::new(|| {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter =
        pollster::block_on(instance.request_adapter(&Default::default())).expect("there is a driver");
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    Gpu { renderer: Renderer::new(&device, &queue).unwrap(), device, queue }
});

pub(crate) fn texture([width, height]: [u32; 2], format: TextureFormat, sample_count: u32) -> TextureView {
    let copied = TextureUsages::COPY_SRC | TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING;
    let is_plain = sample_count == 1 && format.has_color_aspect();
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | if is_plain { copied } else { TextureUsages::empty() },
        view_formats: &[],
    };
    GPU.device.create_texture(&descriptor).create_view(&Default::default())
}

pub(crate) fn encoder() -> CommandEncoder {
    GPU.device.create_command_encoder(&Default::default())
}

/// Submits the commands, and gives the pixels of a texture that has four bytes to each.
pub(crate) fn read(mut encoder: CommandEncoder, view: &TextureView) -> Pixmap {
    let size = view.texture().size();
    let stride = (4 * size.width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = GPU.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (stride * size.height).into(),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(view.texture().as_image_copy(), to, size);
    GPU.queue.submit([encoder.finish()]);
    let (done, wait) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |outcome| done.send(outcome).unwrap());
    GPU.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    wait.recv().unwrap().unwrap();

    let mut pixmap = Pixmap::new(size.width, size.height, &Budget::default()).unwrap();
    let mut surface = Surface::from(&mut pixmap);
    for (y, row) in (0..).zip(buffer.get_mapped_range(..).chunks(stride as usize)) {
        surface.row(y).as_flattened_mut().copy_from_slice(&row[..4 * size.width as usize]);
    }
    pixmap
}

/// A batcher with its canvas, and a painter to compare them with.
pub(crate) struct Both {
    pub(crate) batcher: Batcher,
    pub(crate) canvas: Canvas,
    pub(crate) last: Option<Batches>,
    /// The host's textures. A key is a place here.
    pub(crate) textures: Vec<TextureView>,
    painter: Painter,
}

impl Both {
    pub(crate) fn new() -> Self {
        let (batcher, last, textures, painter) = Default::default();
        Self { batcher, canvas: Canvas::new(&GPU.renderer), last, textures, painter }
    }

    pub(crate) fn show(&mut self, batches: Option<Batches>, size: [u32; 2]) -> Pixmap {
        if let Some(batches) = batches {
            self.canvas.update(self.last.insert(batches).clone());
        }
        let (mut encoder, format) = (encoder(), TextureFormat::Rgba8Unorm);
        let target = texture(size, format, 1);
        self.canvas.render(&mut encoder, |key| {
            self.textures.get(key as usize).map(|view| (view.clone(), Encoding::of(view.texture().format())))
        });
        self.canvas.draw_to(&mut encoder, &target, &Target::new(format));
        read(encoder, &target)
    }

    /// What the CPU and the GPU make of a list.
    pub(crate) fn list(&mut self, list: &DisplayList, size: [u32; 2], view: &View) -> [Pixmap; 2] {
        let budget = Budget::default();
        let mut painted = Pixmap::new(size[0], size[1], &budget).unwrap();
        self.painter.paint(list, &mut painted, view, &budget).unwrap();
        let batches = self.batcher.batch(list, size, view, &budget, |_, _| {}).unwrap();
        [painted, self.show(batches, size)]
    }

    /// What they make of an interface's next frame.
    pub(crate) fn ui(&mut self, ui: &mut Ui, scale: f32) -> [Pixmap; 2] {
        let view = View::new(scale, ui.frame(ui.now()).background);
        let size = ui.size().map(|side| (side * scale).round() as u32);
        let mut painted = Pixmap::new(size[0], size[1], &Budget::default()).unwrap();
        ui.paint(&mut self.painter, &mut painted, &view).unwrap();
        let batches = ui.batch(&mut self.batcher, size, &view).unwrap();
        [painted, self.show(batches, size)]
    }

    /// Whether the CPU painted all of the last frame.
    pub(crate) fn fell_back(&self) -> bool {
        self.last.as_ref().is_some_and(|last| last.atlas_size == last.size && last.quads.len() == 1)
    }
}

/// No channel may be further off than `most`, and only `share` of the pixels may be over [`ROUNDING`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    pub(crate) share: f64,
    pub(crate) most: u8,
}

/// Of 255 levels.
pub(crate) const ROUNDING: u8 = 3;
pub(crate) const EXACT: Tolerance = Tolerance { share: 0.0, most: ROUNDING };

/// On failure, both pictures and their difference are left in the target folder.
#[track_caller]
pub(crate) fn assert_alike(name: &str, [cpu, gpu]: &[Pixmap; 2], tolerance: Tolerance) {
    assert_eq!((cpu.width(), cpu.height()), (gpu.width(), gpu.height()));
    let (mut over, mut most) = (0, 0);
    for (ours, theirs) in cpu.data().chunks(64).zip(gpu.data().chunks(64)).filter(|(a, b)| a != b) {
        for (a, b) in ours.as_chunks::<4>().0.iter().zip(theirs.as_chunks::<4>().0) {
            let off = a[0]
                .abs_diff(b[0])
                .max(a[1].abs_diff(b[1]))
                .max(a[2].abs_diff(b[2]))
                .max(a[3].abs_diff(b[3]));
            (over, most) = (over + u32::from(off > ROUNDING), most.max(off));
        }
    }
    let share = f64::from(over) / f64::from(cpu.width() * cpu.height());
    println!("{name}: {:.4}% of the pixels are off, by at most {most}", 100.0 * share);
    if share > tolerance.share || most > tolerance.most {
        let path = format!("{}/{}", env!("CARGO_TARGET_TMPDIR"), name.replace(['/', ' '], "-"));
        for (side, pixmap) in
            [("cpu", cpu), ("gpu", gpu), ("difference", &cpu.difference(gpu, ROUNDING).image)]
        {
            std::fs::write(format!("{path}.{side}.png"), pixmap.to_png()).unwrap();
        }
        panic!("{name} is past {tolerance:?}: see {path}.*.png");
    }
}

pub(crate) fn list(items: impl IntoIterator<Item = Item>) -> DisplayList {
    let mut list = DisplayList::new();
    items.into_iter().for_each(|item| list.push(item));
    list
}

pub(crate) fn fill([x, y, w, h]: [f32; 4], color: Color) -> Item {
    Item::Fill { rect: Rect::new(x, y, w, h), radii: Radii::ZERO, color }
}

pub(crate) fn load(script: &str, [width, height]: [f32; 2]) -> Ui {
    let mut ui = Ui::builder().size(width, height).load("test.luau", script).unwrap();
    ui.first_frame().unwrap();
    ui
}
