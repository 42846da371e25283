//! The host's own textures, which the CPU painter never sees.

use lanai::{Budget, Color, Image, Ui};
use wgpu::{TextureFormat, TextureView};

use crate::support::*;

const SIZE: [u32; 2] = [16, 12];

fn pattern(blue: u8) -> Vec<u8> {
    let pixel = |at: u32| [(16 * (at % SIZE[0])) as u8, (20 * (at / SIZE[0])) as u8, blue, 255];
    (0..SIZE[0] * SIZE[1]).flat_map(pixel).collect()
}

fn write(view: &TextureView, rgba: &[u8]) {
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE[0]), ..Default::default() };
    GPU.queue.write_texture(view.texture().as_image_copy(), rgba, layout, view.texture().size());
}

fn filled(format: TextureFormat, rgba: &[u8]) -> TextureView {
    let view = texture(SIZE, format, 1);
    write(&view, rgba);
    view
}

fn hosted(key: u64) -> Image {
    Image::from_texture(key, SIZE[0], SIZE[1])
}

fn showing(script: &str, [a, b]: [Image; 2]) -> Ui {
    let mut ui =
        Ui::builder().size(300.0, 60.0).image("a", a).image("b", b).load("test.luau", script).unwrap();
    ui.first_frame().unwrap();
    ui
}

#[test]
fn a_texture_looks_as_an_image_of_the_same_pixels_does() {
    let script = "return ui.row { p = 6, gap = 4, align = 'start',
        ui.image { src = 'a' },
        ui.image { src = 'b', w = 32, h = 24, smooth = false },
        ui.image { src = 'a', w = 40, h = 40, fit = 'cover', rounded = 8 },
        ui.image { src = 'a', w = 40, h = 30, source = { x = 4, y = 2, w = 8, h = 6 }, tint = '#ff8040c0' },
        ui.image { src = 'a', w = 48, h = 40, slice = 4 },
        ui.row { opacity = 0.5, bg = 'red', p = 2, ui.image { src = 'b', w = 32, h = 24, smooth = false } } }";
    let mut both = Both::new();
    both.textures = vec![
        filled(TextureFormat::Rgba8Unorm, &pattern(0)),
        filled(TextureFormat::Rgba8UnormSrgb, &pattern(99)),
    ];
    let bitmap = |blue| Image::from_rgba(SIZE[0], SIZE[1], pattern(blue), &Budget::default()).unwrap();
    let (mut of_pixels, mut of_textures) =
        (showing(script, [0, 99].map(bitmap)), showing(script, [0, 1].map(hosted)));
    for scale in [1.0, 1.5, 2.0] {
        let [_, drawn] = both.ui(&mut of_textures, scale);
        assert_alike(&format!("textures at {scale}"), &[of_pixels.to_pixmap(scale).unwrap(), drawn], EXACT);
        assert_eq!(both.last.as_ref().unwrap().uploads, []);
    }
}

#[test]
fn a_texture_is_shown_as_it_changes_with_no_upload_and_a_missing_one_is_empty() {
    let script =
        "return ui.row { align = 'start', bg = 'black', ui.image { src = 'a' }, ui.image { src = 'b' } }";
    let (mut ui, mut both) = (showing(script, [0, 7].map(hosted)), Both::new());
    both.textures = vec![filled(TextureFormat::Rgba8Unorm, &pattern(10))];
    let [_, first] = both.ui(&mut ui, 1.0);
    assert_eq!([first.pixel(1, 1), first.pixel(17, 1)], [Some(Color::rgb(16, 20, 10)), Some(Color::BLACK)]);

    let uploaded = both.canvas.work().uploaded_bytes;
    write(&both.textures[0], &[255, 0, 0, 128].repeat(pattern(0).len() / 4));
    assert_eq!(both.ui(&mut ui, 1.0)[1].pixel(1, 1), Some(Color::rgb(128, 0, 0)));
    assert_eq!(both.canvas.work().uploaded_bytes, uploaded);
}
