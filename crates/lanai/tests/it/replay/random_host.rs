//! A host with every kind of grant, and a user, who both act at random.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;
use std::time::{Duration, UNIX_EPOCH};

use fastrand::Rng;
use lanai::accesskit::{Action, ActionRequest, TreeId};
use lanai::paint::Pixmap;
use lanai::sandbox::{FileResolver, Resolver};
use lanai::{
    Budget, Button, Clipboard, Custom, CustomData, Data, Events, Image, Input, Key, List, Modifiers,
    NodeInfo, Queue, Quota, Reply, Storage, Theme, TouchPhase, Ui,
};
use serde::Serialize;

use super::Tape;
use crate::support::{Printed, builder};

#[derive(Serialize)]
struct Status {
    score: i32,
    flags: BTreeMap<String, bool>,
    at: Vector,
}

/// A Luau vector, to mlua.
#[derive(Serialize)]
struct Vector(f32, f32, f32);

#[derive(Serialize)]
struct Item {
    key: u32,
    name: String,
}

struct Gauge(Rc<Cell<f32>>);

impl Custom for Gauge {
    fn measure(&self, _: f32) -> [f32; 2] {
        [self.0.get(), 9.0]
    }

    fn measure_with(&self, data: &CustomData, _: f32) -> [f32; 2] {
        [self.0.get() + data.read::<BTreeMap<String, f32>>().unwrap()["width"], 9.0]
    }
}

/// Other programs write to it too.
struct Busy(Rng);

impl Clipboard for Busy {
    fn get(&mut self) -> Option<String> {
        self.0.bool().then(|| format!("pasted {}", self.0.u8(..)))
    }

    fn set(&mut self, _: &str) {}
}

/// An application's folder, with `hosted.luau` in it.
struct Folder(FileResolver);

impl Resolver for Folder {
    fn read(&self, path: &str, most: usize) -> io::Result<Option<Vec<u8>>> {
        if path.ends_with("/hosted.luau") {
            Ok(Some(include_bytes!("hosted.luau").into()))
        } else {
            self.0.read(path, most)
        }
    }
}

/// What a run has left, and what its replay must give too.
pub(super) struct Run {
    pub(super) recording: Vec<u8>,
    pub(super) printed: String,
    pub(super) errors: Vec<String>,
    /// Some of the frames, each with how many came before it.
    pub(super) pictures: Vec<(usize, Pixmap)>,
}

struct Host {
    rng: Rng,
    ui: Ui,
    source: String,
    status: Data<Status>,
    bag: List<Item>,
    pings: Events<BTreeMap<&'static str, u32>>,
    fetches: Rc<RefCell<Vec<Reply>>>,
    orders: Queue<u32>,
    storage: Storage,
    gauge: Rc<Cell<f32>>,
}

fn image(rng: &mut Rng) -> Image {
    let side = rng.u32(2..12);
    match rng.bool() {
        true => Image::from_rgba(
            side,
            side,
            (0..side * side * 4).map(|_| rng.u8(..)).collect(),
            &Budget::default(),
        ),
        false => {
            let circle = r#"<circle cx="4" cy="4" r="4" fill="red"/>"#;
            let svg = format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="9">{circle}</svg>"#
            );
            Image::decode(svg.as_bytes(), &Budget::default())
        }
    }
    .unwrap()
}

fn controls(node: &NodeInfo, found: &mut Vec<[f32; 2]>) {
    if node.id.is_some() || ["button", "input", "slider", "checkbox"].contains(&node.kind) {
        found.push([node.bounds.x + node.bounds.w / 2.0, node.bounds.y + node.bounds.h / 2.0]);
    }
    node.children.iter().for_each(|child| controls(child, found));
}

/// `application` is an expression in the folder of the example `folder`.
pub(super) fn run(folder: &str, application: &str, seed: u64, turns: usize) -> Run {
    let (mut rng, tape, printed, quota) =
        (Rng::with_seed(seed), Tape::default(), Printed::default(), Quota::of_steps(40_000));
    let flags = (0..9).map(|_| (rng.u16(..).to_string(), true)).collect();
    let status = Data::new(Status { score: 0, flags, at: Vector(0.1, 2.0, 3.0) });
    let (bag, pings, orders, storage) = (List::default(), Events::new(), Queue::new(), Storage::default());
    let (fetches, gauge) = (Rc::new(RefCell::new(Vec::new())), Rc::new(Cell::new(5.0)));
    let (dice, waiting) = (RefCell::new(rng.fork()), fetches.clone());
    let name = format!("../../examples/{folder}/recorded.luau");
    let builder = printed
        .of(builder().size(560.0, 420.0).record(&tape.recorder()).quota(&quota))
        .files(Folder(FileResolver::for_script(&name).unwrap()))
        .epoch(UNIX_EPOCH + Duration::from_secs(rng.u64(..1 << 31)))
        .keep_state(true)
        .show_errors(true)
        .data("status", &status)
        .list("bag", &bag)
        .events("ping", &pings)
        .function("roll", move |sides: u32| match dice.borrow_mut().u32(..=sides) {
            0 => Err("the die is lost".into()),
            number => Ok(number),
        })
        .slow_function("fetch", move |page: String, reply| match waiting.borrow_mut() {
            mut waiting if waiting.is_empty() => waiting.push(reply),
            _ => reply.send(format!("cached {page}")),
        })
        .queued_function("buy", &orders, |count: u32| count)
        .storage(&storage)
        .image("badge", image(&mut rng))
        .image("texture", Image::from_texture(7, 6, 6))
        .late_images(|name| name.starts_with("late/"))
        .custom("gauge", Gauge(gauge.clone()))
        .clipboard(Busy(rng.fork()))
        .allow_copy(true)
        .on_open_url(|_| {});
    let source = format!("return function() return require('./hosted')({application}) end");
    let ui = builder.load(&name, &source).unwrap();
    let mut host = Host { rng, ui, source, status, bag, pings, fetches, orders, storage, gauge };
    host.ui.first_frame().unwrap();

    let (mut now, mut frames, mut pictures, mut errors) = (Duration::ZERO, 1, Vec::new(), Vec::new());
    for turn in 1..=turns {
        host.user_acts();
        host.acts();
        host.acts();
        now += Duration::from_millis(host.rng.u64(1..400));
        let is_checked = turn % 16 == 0 || turn == turns;
        loop {
            quota.next_frame();
            let is_made = !host.ui.frame(now).is_put_off;
            frames += usize::from(is_made);
            if is_made || !is_checked {
                break;
            }
        }
        if is_checked {
            pictures.push((frames - 1, host.ui.to_pixmap(1.0).unwrap()));
        }
        errors.extend(host.ui.take_errors().iter().map(ToString::to_string));
    }
    Run { recording: tape.bytes(), printed: printed.take(), errors, pictures }
}

impl Host {
    fn user_acts(&mut self) {
        let (Self { rng, ui, .. }, mut points) = (self, Vec::new());
        controls(&ui.inspect().unwrap(), &mut points);
        // The strip's controls are the last, and get half of the attention.
        let first = if rng.bool() { points.len() - 8 } else { 0 };
        let ([x, y], none) = (points[rng.usize(first..points.len())], Modifiers::default());
        let (moved, touch) = (Input::PointerMoved { x, y }, |phase, y| Input::Touch { id: 1, phase, x, y });
        let click = |button| vec![moved.clone(), Input::PointerDown(button, none), Input::PointerUp(button)];
        let key = |name: &str| Input::Key(Key::parse(name).unwrap());
        let stroke = |code: &str| {
            [Input::KeyDown { code: code.into(), is_repeat: false }, Input::KeyUp { code: code.into() }]
        };
        let inputs = match rng.u8(..16) {
            0 => click(Button::Secondary),
            1 => vec![moved.clone(), Input::Wheel { dx: 0.0, dy: rng.f32() * 400.0 - 200.0 }],
            2 => vec![
                touch(TouchPhase::Start, y),
                touch(TouchPhase::Move, y - 30.0),
                touch(TouchPhase::End, y - 30.0),
            ],
            3 => [click(Button::Primary), vec![key("a"), Input::Text("a".into()), key("Ctrl+V")]].concat(),
            4 => vec![Input::Compose { text: "にほ".into(), caret: 3 }, Input::Text("日本".into())],
            5 => ["Tab", "Enter", "ArrowDown", "Escape", "Mod+J"]
                .map(key)
                .into_iter()
                .filter(|_| rng.bool())
                .collect(),
            6 => [stroke("PadDown"), stroke("PadSouth")].concat(),
            7 => {
                let nodes = ui.accessibility().nodes;
                let target_node = nodes[rng.usize(..nodes.len())].0;
                vec![Input::Action(ActionRequest {
                    action: Action::Click,
                    target_tree: TreeId::ROOT,
                    target_node,
                    data: None,
                })]
            }
            _ => click(Button::Primary),
        };
        inputs.iter().for_each(|input| _ = ui.handle(input));
    }

    fn acts(&mut self) {
        let Self { rng, ui, bag, .. } = self;
        let (item, count) =
            (Item { key: rng.u32(..), name: rng.u8(..).to_string() }, bag.read(<[Item]>::len));
        match rng.u8(..40) {
            0..4 => self.status.update(|status| status.score = rng.i32(-99..99)),
            4..8 => bag.insert(rng.usize(..=count), item),
            8..10 if count > 0 => drop(bag.remove(rng.usize(..count))),
            10..13 if count > 0 => bag.update(rng.usize(..count), |old| old.name = item.name),
            13..17 => assert!(self.pings.send(&[("n", rng.u32(..99))].into())),
            17..22 => self.fetches.take().into_iter().for_each(|reply| match rng.u8(..4) {
                0 => reply.fail("not found"),
                1 => drop(reply),
                _ => reply.send(rng.f64()),
            }),
            22..27 => self.orders.drain().for_each(|(count, reply)| reply.send(count * 3)),
            27 => ui.resize(rng.f32() * 200.0 + 450.0, 420.0),
            28 => ui.set_theme(if rng.bool() { Theme::DARK } else { Theme::LIGHT }),
            29 => ui.set_scale(rng.f32() + 1.0),
            30 => ui.set_safe_area([rng.u8(..9).into(); 4]),
            31 => ui.set_reduced_motion(rng.bool()),
            32 | 33 => ui.set_image(["badge", "late/face"][rng.usize(..2)], image(rng)),
            34 => {
                self.gauge.set(rng.u8(..30).into());
                ui.refresh_custom("gauge");
            }
            35 => ui.call::<()>("note", &rng.u8(..)).unwrap(),
            36 => {
                let other = builder().storage(&self.storage);
                other
                    .load("other.luau", format!("ui.store('count', {}) return ui.row {{}}", rng.u8(..)))
                    .unwrap();
            }
            37 => drop(ui.content_size(300.0)),
            38 if rng.u8(..3) == 0 => ui.reload(&self.source).unwrap(),
            39 => assert!(ui.reload("print(#require('@host').bag()) error('a bad edit')").is_err()),
            _ => {}
        }
    }
}
