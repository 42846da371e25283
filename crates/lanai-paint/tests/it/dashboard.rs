//! A busy interface of 1920 x 1080, shared by the tests and the benchmark.

use std::rc::Rc;
use std::sync::Arc;

use lanai_scene::kurbo::{BezPath, Join};
use lanai_scene::peniko::{Blob, FontData};
use lanai_scene::*;
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};

thread_local! {
    pub(crate) static SANS: Rc<Face> =
        Rc::new(Face::new(FontData::new(Blob::new(Arc::new(dejavu::sans::regular())), 0), "DejaVu Sans"));
}

/// Adds a line of text with one glyph for each character.
pub(crate) fn write(
    list: &mut DisplayList,
    face: Rc<Face>,
    text: &str,
    [x, y, size]: [f32; 3],
    color: Color,
) {
    let font = skrifa::FontRef::new(face.font.data.data()).unwrap();
    let (characters, metrics) = (font.charmap(), font.glyph_metrics(Size::new(size), LocationRef::default()));
    let mut width = 0.0;
    let place = |c| {
        let id = characters.map(c).unwrap_or_default();
        let glyph = Glyph { id: id.to_u32(), x: width, y: 0.0 };
        width += metrics.advance_width(id).unwrap();
        glyph
    };
    let glyphs: Vec<_> = text.chars().map(place).collect();
    list.push_glyphs(RunStyle { face, size, color, x, y, width, rtl: false }, text, glyphs);
}

pub(crate) fn linear(angle: f32, from: Color, to: Color) -> Rc<Gradient> {
    let stops = [Stop { offset: 0.0, color: from }, Stop { offset: 1.0, color: to }].into();
    Rc::new(Gradient { kind: GradientKind::Linear { angle }, stops })
}

const INK: Color = Color::rgb(30, 36, 50);
const BLUE: Color = Color::rgb(60, 110, 240);
const VIOLET: Color = Color::rgb(170, 80, 230);

/// A header, a sidebar, and about 30 cards with shadows and charts in view, with over 4,000 glyphs.
pub(crate) fn build(scroll: f32) -> DisplayList {
    let mut list = DisplayList::new();
    let (sans, radii) = (SANS.with(Rc::clone), Radii::ZERO);
    list.push(Item::Fill {
        rect: Rect::new(0.0, 0.0, 1920.0, 1080.0),
        radii,
        color: Color::rgb(238, 241, 247),
    });
    list.push(Item::Gradient {
        rect: Rect::new(0.0, 0.0, 1920.0, 64.0),
        radii,
        gradient: linear(100.0, BLUE, VIOLET),
    });
    write(&mut list, sans.clone(), "Operations", [24.0, 42.0, 26.0], Color::WHITE);
    list.push(Item::Fill { rect: Rect::new(0.0, 64.0, 240.0, 1016.0), radii, color: INK });
    for row in 0..24_u8 {
        write(
            &mut list,
            sans.clone(),
            &format!("Region number {row}"),
            [24.0, 104.0 + 40.0 * f32::from(row), 15.0],
            Color::WHITE,
        );
    }
    list.push(Item::PushClip { rect: Rect::new(248.0, 72.0, 1664.0, 1000.0), radii: Radii::all(16.0) });
    for index in 0..60_u8 {
        let (x, y) = (264.0 + 330.0 * f32::from(index % 5), 88.0 + 176.0 * f32::from(index / 5) - scroll);
        card(&mut list, &sans, index, Rect::new(x, y, 310.0, 156.0));
    }
    list.push(Item::Pop);
    list
}

fn card(list: &mut DisplayList, sans: &Rc<Face>, index: u8, rect: Rect) {
    let (Rect { x, y, .. }, radii) = (rect, Radii::all(12.0));
    let shadow = Shadow { x: 0.0, y: 6.0, blur: 20.0, spread: 0.0, color: Color::rgba(20, 30, 60, 60) };
    list.push(Item::Shadow { rect, radii, shadow });
    list.push(Item::Fill { rect, radii, color: Color::WHITE });
    list.push(Item::Border { rect, radii, width: 1.0, color: Color::rgb(210, 216, 228) });
    list.push(Item::PushClip { rect, radii });
    write(list, sans.clone(), &format!("Service {index}"), [x + 16.0, y + 30.0, 18.0], INK);
    let lines = [
        "Requests are answered quickly, and the",
        "queue has stayed short since the last",
        "deployment, with no alerts outstanding.",
    ];
    for (line, below) in lines.into_iter().zip([54.0, 72.0, 90.0]) {
        write(list, sans.clone(), line, [x + 16.0, y + below, 13.0], Color::rgb(90, 100, 120));
    }
    list.push(Item::PushOpacity(0.8));
    let (badge, round) = (Rect::new(x + 226.0, y + 12.0, 68.0, 24.0), Radii::all(999.0));
    list.push(Item::Gradient { rect: badge, radii: round, gradient: linear(90.0, BLUE, VIOLET) });
    write(list, sans.clone(), "healthy", [x + 237.0, y + 28.0, 12.0], Color::WHITE);
    list.push(Item::Pop);

    let mut path = BezPath::new();
    path.move_to((0.0, 20.0));
    for step in 1..=20 {
        path.line_to((f64::from(step) * 13.9, 20.0 + 16.0 * f64::from(step * (u32::from(index) + 3)).sin()));
    }
    let mut chart = Shape::new(path);
    chart.stroke = Some(Brush::Solid(BLUE));
    (chart.stroke_style.width, chart.stroke_style.join) = (2.0, Join::Round);
    list.push(Item::Shapes { x: x + 16.0, y: y + 104.0, shapes: Rc::new([chart]) });
    list.push(Item::Pop);
}
