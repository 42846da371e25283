//! Seeded random lists, with every kind of item.

use std::rc::Rc;

use fastrand::Rng;
use lanai::display::kurbo::{Affine, BezPath};
use lanai::display::*;
use lanai::paint::View;
use lanai::{Budget, Color, DisplayList, Image, Rect};

use crate::support::*;

const SIDE: f32 = 96.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Features {
    /// Upright items, square clips and opacity.
    Plain,
    /// Also clips with round corners or paths, which the GPU applies to each item rather than to their group.
    Clips,
    /// No clips, but transforms, under which the GPU estimates a box's corners.
    Transforms,
    All,
}

struct Maker {
    rng: Rng,
    /// Text to borrow glyphs from, and images.
    samples: DisplayList,
}

impl Maker {
    fn new() -> Self {
        let script = r#"return ui.column { ui.text { "Fjord Åg" }, ui.text { "Wiq@", weight = 700 } }"#;
        let mut samples = load(script, [200.0, 100.0]).first_frame().unwrap().list.clone();
        let (budget, mut rng) = (Budget::default(), Rng::with_seed(1));
        let svg = br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">
            <circle cx="4" cy="4" r="4" stroke="red" opacity=".7"/></svg>"#;
        let mut noise = |w, h| Image::from_rgba(w, h, (0..4 * w * h).map(|_| rng.u8(..)).collect(), &budget);
        for image in [noise(9, 7), noise(150, 90), Image::decode(svg, &budget)] {
            samples.push(Item::Image { rect: Rect::default(), image: image.unwrap() });
        }
        Self { rng, samples }
    }

    fn number(&mut self, from: f32, to: f32) -> f32 {
        let number = from + self.rng.f32() * (to - from);
        if self.rng.bool() { number.round() } else { number }
    }

    fn color(&mut self) -> Color {
        let alpha = if self.rng.bool() { 255 } else { self.rng.u8(..) };
        Color::rgba(self.rng.u8(..), self.rng.u8(..), self.rng.u8(..), alpha)
    }

    fn gradient(&mut self) -> Gradient {
        let (angle, count) = (self.number(0.0, 360.0), self.rng.u8(1..6));
        let kind = if self.rng.bool() { GradientKind::Radial } else { GradientKind::Linear { angle } };
        let stop = |index| Stop { offset: (f32::from(index) + 0.5) / f32::from(count), color: self.color() };
        Gradient { kind, stops: (0..count).map(stop).collect() }
    }

    fn shape(&mut self) -> Shape {
        let mut point = || (f64::from(self.number(-8.0, SIDE)), f64::from(self.number(-8.0, SIDE)));
        let mut path = BezPath::new();
        path.move_to(point());
        path.curve_to(point(), point(), point());
        path.line_to(point());
        let mut shape = Shape::new(path);
        shape.fill = self.rng.bool().then(|| Brush::gradient(&self.gradient(), &shape.path));
        shape.stroke = Some(Brush::Solid(self.color()));
        shape
    }

    fn add(&mut self, list: &mut DisplayList, features: Features) {
        let [x, y] = [(); 2].map(|()| self.number(-16.0, SIDE - 24.0));
        let (rect, color) = (Rect::new(x, y, self.number(1.0, SIDE), self.number(1.0, SIDE)), self.color());
        let radii = match self.rng.u8(..3) {
            0 => Radii::ZERO,
            1 => Radii::all(self.number(0.0, 60.0)),
            _ => Radii([(); 4].map(|()| self.number(0.0, 30.0))),
        };
        let has = |wanted| features == wanted || features == Features::All;
        let item = match self.rng.u8(..18) {
            0 | 1 => Item::Fill { rect, radii, color },
            2 => Item::Gradient { rect, radii, gradient: Rc::new(self.gradient()) },
            3 => Item::Border { rect, radii, width: self.number(0.5, 8.0), color },
            4 | 5 => {
                let [x, y, spread] = [(); 3].map(|()| self.number(-6.0, 6.0));
                Item::Shadow {
                    rect,
                    radii,
                    shadow: Shadow { x, y, blur: self.number(0.0, 16.0), spread, color },
                }
            }
            6..=8 => match self.samples.items()[self.rng.usize(..self.samples.items().len())].clone() {
                Item::Glyphs(run) => {
                    let grown = [0.7, 1.0, 1.3, 6.0][self.rng.usize(..4)];
                    let (size, width) = (grown * run.style.size, grown * run.style.width);
                    let glyphs = self.samples.glyphs(&run).iter().map(|it| Glyph { x: grown * it.x, ..*it });
                    let style = RunStyle { x, y: y + 24.0, size, width, color, ..run.style.clone() };
                    return list.push_glyphs(style, "", glyphs);
                }
                Item::Image { image, .. } => Item::Image { rect, image },
                other => other,
            },
            9 => Item::Shapes { x: x / 4.0, y: y / 4.0, shapes: Rc::new([self.shape()]) },
            10 | 11 => Item::PushOpacity(0.3 + 0.7 * self.rng.f32()),
            12 if features == Features::Plain => Item::PushClip { rect, radii: Radii::ZERO },
            12 if has(Features::Clips) => Item::PushClip { rect, radii },
            13 if has(Features::Clips) => Item::PushClipPath(Rc::new(self.shape())),
            14 | 15 if has(Features::Transforms) => {
                let [a, b] = [(); 2].map(|()| 0.5 + self.rng.f64());
                let about =
                    |inner| Affine::translate((48.0, 48.0)) * inner * Affine::translate((-48.0, -48.0));
                Item::PushTransform(about(match self.rng.u8(..5) {
                    0 => Affine::translate((8.0 * a, 8.0 * b)),
                    1 => Affine::scale(a),
                    2 => Affine::scale_non_uniform(a, b),
                    3 => Affine::scale_non_uniform(-a, a),
                    _ => Affine::rotate(7.0 * a),
                }))
            }
            _ => Item::Pop,
        };
        list.push(item);
    }
}

/// One batcher draws them all, so its atlas fills up and is reused.
fn compare(features: Features, tolerance: Tolerance) {
    let (mut maker, mut both) = (Maker::new(), Both::new());
    for seed in 0..60 {
        maker.rng.seed(seed);
        let mut list = DisplayList::new();
        (0..20).for_each(|_| maker.add(&mut list, features));
        let background = if seed % 2 == 0 { Color::WHITE } else { Color::TRANSPARENT };
        for scale in [1.0, 1.5, 2.0] {
            let pictures = both.list(&list, [(SIDE * scale) as u32; 2], &View::new(scale, background));
            assert_alike(&format!("{features:?} {seed} at {scale}"), &pictures, tolerance);
            assert!(!both.fell_back());
        }
    }
}

#[test]
fn upright_scenes_look_as_the_cpu_paints_them() {
    compare(Features::Plain, Tolerance { share: 0.0005, most: 24 });
}

#[test]
fn clipped_scenes_look_as_the_cpu_paints_them() {
    compare(Features::Clips, Tolerance { share: 0.01, most: 64 });
}

#[test]
fn transformed_scenes_look_as_the_cpu_paints_them() {
    compare(Features::Transforms, Tolerance { share: 0.02, most: 32 });
}

#[test]
fn scenes_with_everything_look_as_the_cpu_paints_them() {
    compare(Features::All, Tolerance { share: 0.02, most: 96 });
}
