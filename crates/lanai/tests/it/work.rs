//! What changes cost, counted rather than timed.

use std::time::Duration;

use lanai::Input;
use lanai::testing::Screen;

use crate::support::{Printed, builder, eval, fonts, show};

/// Texts shaped and boxes laid out, from a change to the next frame.
fn cost(screen: &mut Screen, change: impl FnOnce(&mut Screen)) -> [u64; 2] {
    let totals = |screen: &mut Screen| [fonts().paragraphs_shaped(), screen.ui().work().laid_out];
    let before = totals(screen);
    change(screen);
    screen.settle().unwrap();
    let after = totals(screen);
    [after[0] - before[0], after[1] - before[1]]
}

fn live_memory(screen: &mut Screen) -> usize {
    let sandbox = screen.ui().sandbox();
    (0..2).for_each(|_| sandbox.lua().gc_collect().unwrap());
    sandbox.memory_used()
}

#[test]
fn changing_one_text_among_twenty_thousand_rows_shapes_one_text_and_lays_out_two_boxes() {
    let source = "
        title = ui.state('Row 3')
        local rows = {}
        for i = 1, 20000 do
            rows[i] = ui.row { gap = 8, p = 6, ui.text { if i == 3 then title else `Row {i}` }, ui.text { `{i * 3} MB` } }
        end
        return ui.column { gap = 4, rows }";
    let mut screen = show(builder(), source);
    assert_eq!(cost(&mut screen, |screen| eval(screen, "title('Another title')")), [1, 2]);
}

#[test]
fn mounting_and_removing_a_subtree_a_thousand_times_returns_memory_to_its_baseline() {
    let source = "
        open, shared = ui.state(false), ui.state(0)
        return ui.column { ui.show(open, function()
            local captured = buffer.create(1000)
            local twice = ui.memo(function() return shared() * 2 + buffer.len(captured) end)
            ui.effect(twice)
            task.delay(1000, twice)
            return ui.row { opacity = ui.spring(1, { from = 0 }), w = math.random(300),
                ui.input { value = ui.state('text'), autofocus = true }, ui.button { twice, on_click = twice },
                ui.each({ 1, 2 }, tostring, function(item) return ui.text { item } end) }
        end) }";
    let mut screen = show(builder(), source);
    let mut cycle = |times| {
        for code in ["open(true)", "open(false)"].repeat(times) {
            eval(&mut screen, code);
            screen.settle().unwrap();
        }
        live_memory(&mut screen)
    };
    // Tables and buffers take a while to reach their sizes.
    let baseline = cycle(50);
    let after = cycle(1000);
    // A table that is keyed by address may be caught at either of two sizes. One word a cycle would be 8,000.
    assert!(after.abs_diff(baseline) < 4000, "{baseline} became {after}");
}

#[test]
fn handlers_and_live_props_make_no_garbage_in_the_vm() {
    let source = "
        local on = ui.state(false)
        return ui.row { opacity = function() return if on() then 1 else 0.5 end, on_wheel = function() on(not on()) end }";
    let mut screen = show(builder(), source);
    screen.scroll([5.0, 5.0], 1.0).unwrap();
    screen.scroll([5.0, 5.0], 1.0).unwrap();
    screen.ui().sandbox().lua().gc_stop();
    let before = screen.ui().sandbox().lua().object_memory();
    screen.send(vec![Input::Wheel { dx: 0.0, dy: 1.0 }; 200]).unwrap();
    assert_eq!(screen.ui().sandbox().lua().object_memory(), before);
}

#[test]
fn animating_a_look_runs_no_luau_and_does_no_layout_and_then_all_is_idle() {
    let source = "
        local function move(from, to) return ui.tween(to, { from = from, duration = 1 }) end
        return ui.row { ui.text { 'moving', opacity = move(0, 1), bg = move('red', 'blue'), color = move('red', 'teal'), rotate = move(0, 9) } }";
    let mut screen = show(builder(), source);
    let safepoints = std::rc::Rc::new(std::cell::Cell::new(0));
    let counted = safepoints.clone();
    screen.ui().sandbox().on_safepoint(move |_| counted.update(|count| count + 1));
    let animate = |screen: &mut Screen| {
        for time in (1..10).map(|tenth| Duration::from_millis(100 * tenth)) {
            let frame = screen.ui().frame(time);
            assert!(frame.damage.is_some() && frame.next == Some(time));
        }
    };
    assert_eq!((cost(&mut screen, animate), safepoints.get()), ([0, 0], 0));

    screen.advance(Duration::from_secs(1)).unwrap();
    let work = screen.ui().work();
    let frame = screen.ui().frame(Duration::from_secs(9));
    assert_eq!((frame.damage, frame.next, frame.has_changed), (None, None, false));
    assert_eq!((screen.ui().work(), safepoints.get()), (work, 0));
}

#[test]
fn a_write_runs_only_the_props_that_read_it_and_no_component_twice() {
    let source = "
        a, b = ui.state(1), ui.state(1)
        local function Component()
            print('component')
            return ui.row { w = function() print('w') return a() end, h = function() print('h') return b() end }
        end
        return Component";
    let printed = Printed::default();
    let mut screen = show(printed.of(builder()), source);
    printed.take();
    eval(&mut screen, "a(2) b(1)");
    assert_eq!(printed.take(), "w");
}
