//! Each short cut gives what the long way does: after any changes, a fresh mount's layout and pixels.

use std::time::Duration;

use lanai::paint::{Painter, View};
use lanai::{Budget, Color, Image, List};

use crate::support::{builder, seeds, show};

#[test]
fn a_changed_interface_repainted_only_where_it_is_damaged_equals_a_fresh_one() {
    for seed in seeds(24) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let values = List::new((0..8).map(|_| rng.u8(1..5)).collect());
        let builder =
            builder().size(240.0, 200.0).function("start", move |()| Ok([seed])).list("values", &values);
        let tile = Image::from_rgba(3, 3, (0..36).map(|at| at * 7).collect(), &Budget::default()).unwrap();
        let builder = builder.image("tile", tile);
        let mount = || show(builder.clone(), include_str!("incremental.luau"));
        let (mut screen, mut painter, scale) = (mount(), Painter::new(), [1.0, 1.5][seed as usize % 2]);
        let mut pixmap = screen.ui().to_pixmap(scale).unwrap();
        for step in 0..6 {
            for _ in 0..rng.u8(1..3) {
                values.update(rng.usize(..8), |value| *value = rng.u8(1..5));
            }
            if let Some(damage) = screen.ui().first_frame().unwrap().damage {
                screen
                    .ui()
                    .paint(&mut painter, &mut pixmap, &View::new(scale, Color::WHITE).with_damage(damage))
                    .unwrap();
            }
            let mut fresh = mount();
            assert!(
                screen.ui().inspect() == fresh.ui().inspect(),
                "the layout differs at seed {seed}, step {step}"
            );
            let (whole, wanted) =
                (screen.ui().to_pixmap(scale).unwrap(), fresh.ui().to_pixmap(scale).unwrap());
            assert_eq!(
                [&pixmap, &whole].map(|it| it.difference(&wanted, 0).pixels),
                [0, 0],
                "seed {seed}, step {step}"
            );
        }
    }
}

/// `keep_going` reads every table afresh, where a usual run knows the styles of most.
#[test]
fn a_remembered_style_is_the_one_that_reading_the_table_gives() {
    let source = "
        math.randomseed(require('@host').seed())
        local CHOICES = { { 'w', 8, 9, '8%', '9%' }, { 'p', 0, 1, 2, 3 }, { 'px', 0, 1, 2, 3 }, { 'pl', 0, 1, 2, 3 },
            { 'bg', '#123456', '#123457', 'rebeccapurple', 'rgb(100 200 250 / 50%)' }, { 'id', 'a', 'b' }, { 'clip', true, false } }
        local nodes = {}
        for i = 1, 400 do
            local props = { i % 3 == 0 and 'a' }
            for _ = 1, math.random(0, 3) do
                local choice = CHOICES[math.random(#CHOICES)]
                props[choice[1]] = choice[math.random(2, #choice)]
            end
            nodes[i] = ({ ui.row, ui.text, ui.column })[math.random(3)](props)
            pcall(ui.span, props)
        end
        assert(pcall(ui.image, { fit = 'cover' }) and (checking or not pcall(ui.row, { fit = 'cover' })))
        return ui.row { wrap = true, nodes }";
    for seed in seeds(6) {
        let [mut quick, mut general] = [false, true].map(|keeps_going| {
            let builder = builder().keep_going(keeps_going).function("seed", move |()| Ok(seed));
            let mut ui =
                builder.load("main.luau", format!("local checking = {keeps_going} {source}")).unwrap();
            ui.frame(ui.now());
            ui
        });
        assert!(
            quick.inspect() == general.inspect()
                && quick.to_pixmap(1.0).unwrap() == general.to_pixmap(1.0).unwrap(),
            "seed {seed}"
        );
    }
}

#[test]
fn an_animation_that_has_run_frame_by_frame_looks_as_one_that_jumped() {
    let source = "
        local function move(from, to) return ui.tween(to, { from = from, duration = 1, easing = { 0.3, -1, 0.6, 2 } }) end
        return ui.row { ui.row { id = 'box', w = 90, h = 40, bg = 'red', hovered = { bg = 'blue' }, 'text',
            opacity = move(0, 1), translate_x = move(0, 50), translate_y = move(9, 70), scale = move(0.5, 2), rotate = move(0, 40) } }";
    let [mut stepped, mut jumped] = [(); 2].map(|()| show(builder(), source));
    stepped.advance(Duration::from_millis(500)).unwrap();
    jumped.ui().frame(Duration::from_millis(500));
    for screen in [&mut stepped, &mut jumped] {
        screen.hover("box").unwrap();
    }
    assert!(stepped.ui().to_pixmap(1.0).unwrap() == jumped.ui().to_pixmap(1.0).unwrap());
}
