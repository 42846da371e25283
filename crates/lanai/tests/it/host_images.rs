//! Images that the host adds, replaces or has on its GPU, and data for its own elements.

use std::cell::RefCell;
use std::rc::Rc;

use lanai::display::Item;
use lanai::paint::{CustomBox, Surface};
use lanai::testing::Screen;
use lanai::{Budget, Color, Custom, CustomData, Image, Rect};

use crate::support::{builder, eval, show};

fn square(side: u32, rgba: [u8; 4]) -> Image {
    Image::from_rgba(side, side, rgba.repeat((side * side) as usize), &Budget::default()).unwrap()
}

fn items(screen: &mut Screen) -> Vec<Item> {
    screen.ui().first_frame().unwrap().list.items().to_vec()
}

const EVERY_USE: &str = "return ui.column { align = 'start',
    ui.image { src = 'face' },
    ui.image { src = 'face', w = 30, tint = 'gray' },
    ui.row { w = 20, h = 20, bg = { src = 'face' } },
    ui.text { 'a', ui.image { src = 'face' }, 'b' },
}";

#[test]
fn a_late_or_replaced_image_looks_as_if_it_had_been_there_from_the_start() {
    let asked = Rc::new(RefCell::new(Vec::new()));
    let names = asked.clone();
    let late = builder().late_images(move |name| {
        names.borrow_mut().push(name.to_owned());
        name == "face"
    });
    let mut screen = show(late.clone(), EVERY_USE);
    assert_eq!(*asked.borrow(), ["face"]);
    assert!(!items(&mut screen).iter().any(|item| matches!(item, Item::Image { .. })));
    for image in [square(8, [255, 0, 0, 255]), square(8, [0, 255, 0, 255]), square(24, [0, 0, 255, 255])] {
        let expected =
            show(builder().image("face", image.clone()), EVERY_USE).ui().to_pixmap(1.0).unwrap().to_png();
        screen.ui().set_image("face", image);
        for _ in 0..2 {
            screen.settle().unwrap();
            assert!(screen.ui().to_pixmap(1.0).unwrap().to_png() == expected);
            screen.ui().reload(EVERY_USE).unwrap();
        }
    }
    let error = late.load("main.luau", "return ui.image { src = 'other.png' }").unwrap_err();
    assert!(error.message().contains("there is no file other.png"), "{error}");
}

#[test]
fn a_script_can_await_only_so_many_images() {
    let source = "for n = 1, 5000 do ui.image { src = `{n}` } end";
    let error = builder().late_images(|_| true).load("main.luau", source).unwrap_err();
    assert_eq!(
        error.message(),
        "cannot load the image '4097': 4096 images are already awaited from the host"
    );
}

#[test]
fn a_texture_reaches_the_renderer_with_its_part_and_tint() {
    let source = "return ui.row { align = 'start',
        ui.image { src = 'map', source = { x = 50, y = 0, w = 25, h = 20 }, tint = 'red', smooth = false } }";
    let mut screen = show(builder().image("map", Image::from_texture(7, 100, 40)), source);
    let [Item::Image { rect, image }] = &items(&mut screen)[..] else { panic!("it is not one image") };
    let texture = image.texture().unwrap();
    assert_eq!((*rect, image.is_smooth()), (Rect::new(0.0, 0.0, 25.0, 20.0), false));
    assert_eq!(
        (texture.key, texture.uv, texture.tint),
        (7, Rect::new(0.5, 0.0, 0.25, 0.5), Color::rgb(255, 0, 0))
    );
    screen.ui().to_pixmap(1.0).unwrap();
}

#[derive(serde::Deserialize)]
struct Gauge {
    width: f32,
}

struct Gauges(Rc<RefCell<Vec<f32>>>);

impl Custom for Gauges {
    fn measure(&self, _: f32) -> [f32; 2] {
        [1.0, 1.0]
    }

    fn measure_with(&self, data: &CustomData, _: f32) -> [f32; 2] {
        [data.read::<Gauge>().unwrap().width, 10.0]
    }

    fn paint_with(&self, data: &CustomData, _: &CustomBox, _: &mut Surface<'_>) {
        self.0.borrow_mut().push(data.read::<Gauge>().unwrap().width);
    }
}

#[test]
fn each_custom_node_has_its_own_live_data() {
    let painted = Rc::new(RefCell::new(Vec::new()));
    let source = "width = ui.state(30)
        local function gauge(data) return ui.custom { name = 'gauge', data = data } end
        return ui.column { align = 'start',
            gauge(), gauge { width = 10 }, gauge { width = 20.5 }, gauge(function() return { width = width() } end) }";
    let mut screen = show(builder().custom("gauge", Gauges(painted.clone())), source);
    eval(&mut screen, "width(40)");
    let shown = items(&mut screen).into_iter().map(|item| {
        let Item::Custom { rect, id } = item else { panic!("{item:?}") };
        (id as u32, rect.w, screen.ui().custom_data(id).map(|data| data.read::<Gauge>().unwrap().width))
    });
    let shown: Vec<_> = shown.collect();
    assert_eq!(shown, [(0, 1.0, None), (0, 10.0, Some(10.0)), (0, 20.5, Some(20.5)), (0, 40.0, Some(40.0))]);
    screen.ui().to_pixmap(1.0).unwrap();
    assert_eq!(*painted.borrow(), [10.0, 20.5, 40.0]);
}
