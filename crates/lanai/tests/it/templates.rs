//! A node that is made from a known template, or reads a palette, is as one that is made the long way.

use lanai::testing::Screen;
use lanai::{Limits, NodeInfo, Theme};

use crate::support::{Printed, builder, eval, limited, seeds, show};

/// A node that is read afresh knows its line even if nothing in it can fail.
fn forget_origins(node: &mut NodeInfo) {
    node.origin = None;
    node.children.iter_mut().for_each(forget_origins);
}

/// `keep_going` reads every table afresh, and a token inside a function needs an effect.
#[test]
fn known_templates_and_palettes_give_what_reading_each_table_and_running_each_token_gives() {
    for seed in seeds(4) {
        let [(mut quick, quick_log), (mut general, general_log)] = [0, 1].map(|is_general| {
            let (printed, builder) =
                (Printed::default(), builder().size(400.0, 500.0).keep_going(is_general == 1));
            let builder = printed.of(builder).function("start", move |()| Ok([seed + 1, is_general]));
            (show(builder, include_str!("templates.luau")), printed)
        });
        let mut rng = fastrand::Rng::with_seed(seed);
        for step in 1..=4 {
            let points: Vec<_> = (0..6).map(|_| [rng.f32() * 400.0, rng.f32() * 300.0]).collect();
            let look = |screen: &mut Screen| {
                eval(screen, &format!("turn({step})"));
                screen.ui().set_theme(if step % 2 == 0 { Theme::DARK } else { Theme::LIGHT });
                points.iter().for_each(|&point| screen.click(point).unwrap());
                let mut tree = screen.ui().inspect();
                tree.iter_mut().for_each(forget_origins);
                (tree, screen.ui().to_pixmap(1.0).unwrap())
            };
            assert!(look(&mut quick) == look(&mut general), "seed {seed}, step {step}");
            assert_eq!(quick_log.take(), general_log.take(), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn a_paragraph_that_is_joined_when_it_is_made_is_as_one_that_is_joined_when_it_is_mounted() {
    let draw = |wrap: &str| {
        let source = format!(
            "local part = {wrap}
            return ui.text {{ 'a ', 12, ui.span {{ part ' bold ', ui.span {{ 'red', color = 'red' }}, weight = 700 }},
                ui.span {{ '', italic = true }}, ui.span {{ part ' big', text_size = 30 }}, part ' end' }}"
        );
        show(builder(), &source).ui().to_pixmap(1.0).unwrap()
    };
    assert!(draw("tostring") == draw("function(text) return function() return text end end"));
}

#[test]
fn a_button_takes_under_fifteen_hundred_bytes() {
    let memory = |count: usize| {
        let source = format!(
            "local all = {{}}
            for i = 1, {count} do all[i] = ui.button {{ 'Open', on_click = function() print(i) end }} end
            kept = ui.column {{ all }}
            return kept"
        );
        let mut screen = show(limited(|it: &mut Limits| it.memory = None), &source);
        let sandbox = screen.ui().sandbox();
        (0..2).for_each(|_| sandbox.lua().gc_collect().unwrap());
        sandbox.memory_used()
    };
    let each = (memory(2200) - memory(200)) / 2000;
    assert!(each < 1500, "{each}");
}

#[test]
fn a_transition_repaints_what_it_changes_and_ends_as_a_fresh_node_looks() {
    let source = |first: bool| {
        format!(
            "on = ui.state({first})
            local ON = {{ bg = 'teal', color = 'red', border_color = 'blue', rounded = 12, opacity = 0.6, rotate = 20, scale = 1.2 }}
            return ui.column {{ p = 30, align = 'start',
                ui.show(function() return not on() end, function() return ui.text {{ 'going', exit = {{ opacity = 0 }} }} end),
                ui.row {{ 'text', p = 9, border = 2, transition = 0.3, animate_moves = true, style = function() return on() and ON end }} }}"
        )
    };
    let (mut screen, mut painter) = (show(builder(), &source(false)), lanai::paint::Painter::new());
    let mut pixmap = screen.ui().to_pixmap(1.0).unwrap();
    eval(&mut screen, "on(true)");
    let mut looks = Vec::new();
    for time in (0..8).map(|step| std::time::Duration::from_millis(100 * step)) {
        let ui = screen.ui();
        if let Some(damage) = ui.frame(time).damage {
            let view = lanai::paint::View::new(1.0, lanai::Color::WHITE).with_damage(damage);
            ui.paint(&mut painter, &mut pixmap, &view).unwrap();
        }
        assert!(pixmap == ui.to_pixmap(1.0).unwrap(), "at {time:?}");
        looks.push(pixmap.to_png());
    }
    looks.dedup();
    assert_eq!((looks.len(), screen.ui().frame(std::time::Duration::from_secs(1)).next), (6, None));
    assert!(pixmap == show(builder(), &source(true)).ui().to_pixmap(1.0).unwrap());
}
