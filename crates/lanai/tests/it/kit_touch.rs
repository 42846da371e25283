//! The kit's widgets under a finger.

use std::time::Duration;

use lanai::testing::Screen;
use lanai::{Input, TouchPhase};

use crate::support::{Printed, builder, show};

struct Finger {
    screen: Screen,
    printed: Printed,
}

impl Finger {
    fn on(widget: &str) -> Self {
        let printed = Printed::default();
        let source = format!(
            "local kit, rows = require('@lanai/kit'), {{}}
             for n = 1, 99 do rows[n] = {{ id = n, label = `Row {{n}}` }} end
             return ui.column {{ {widget} }}"
        );
        Self { screen: show(printed.of(builder()), &source), printed }
    }

    fn middle(&mut self, target: &str) -> [f32; 2] {
        let bounds =
            self.screen.find(target).unwrap().unwrap_or_else(|| panic!("there is no {target}")).bounds;
        [bounds.x + bounds.w / 2.0, bounds.y + bounds.h / 2.0]
    }

    fn touch(&mut self, phase: TouchPhase, [x, y]: [f32; 2], milliseconds: u64) {
        self.screen.send([Input::Touch { id: 1, phase, x, y }]).unwrap();
        self.screen.advance(Duration::from_millis(milliseconds)).unwrap();
    }

    fn press(&mut self, point: [f32; 2], milliseconds: u64) -> &mut Self {
        self.touch(TouchPhase::Start, point, milliseconds);
        self.touch(TouchPhase::End, point, 600);
        self
    }

    fn tap(&mut self, target: &str) -> &mut Self {
        let point = self.middle(target);
        self.press(point, 50)
    }

    /// It rests before it lifts, so nothing is flung.
    fn slide(&mut self, [x, y]: [f32; 2], [dx, dy]: [f32; 2]) -> &mut Self {
        self.touch(TouchPhase::Start, [x, y], 20);
        self.touch(TouchPhase::Move, [x + dx / 2.0, y + dy / 2.0], 20);
        self.touch(TouchPhase::Move, [x + dx, y + dy], 300);
        self.touch(TouchPhase::End, [x + dx, y + dy], 600);
        self
    }

    fn sees(&mut self, target: &str) -> bool {
        self.screen.find(target).unwrap().is_some()
    }

    fn heard(&self) -> String {
        self.printed.take()
    }
}

#[test]
fn a_tap_works_each_field() {
    assert_eq!(Finger::on("kit.switch { 'Sound', on_change = print }").tap("Sound").heard(), "true");
    let radios = "kit.radio_group { options = { 'One', 'Two' }, on_change = print }";
    assert_eq!(Finger::on(radios).tap("Two").heard(), "Two");
    let tabs =
        "kit.tabs { options = { { value = 'A' }, { value = 'B', content = function() return 'Bee' end } } }";
    assert!(Finger::on(tabs).tap("B").sees("Bee"));

    let mut number = Finger::on("kit.number { value = 5, on_change = print, style = { w = 200, h = 34 } }");
    assert_eq!(number.press([185.0, 17.0], 50).heard(), "6");
    let mut combobox = Finger::on(
        "kit.combobox { options = { 'Fig', 'Pear' }, on_submit = print, style = { w = 200, h = 34 } }",
    );
    assert_eq!(combobox.press([185.0, 17.0], 50).tap("Pear").heard(), "Pear");
}

#[test]
fn a_tap_opens_a_submenu_and_a_long_touch_a_context_menu() {
    let items =
        "{ { label = 'Export', items = { { label = 'PNG', on_click = function() print('png') end } } } }";
    let mut menu = Finger::on(&format!("kit.menu {{ 'File', items = {items}, style = {{ w = 60 }} }}"));
    assert_eq!(menu.tap("File").tap("Export").tap("PNG").heard(), "png");
    assert!(!menu.sees("Export"));

    let mut context =
        Finger::on(&format!("kit.context_menu {{ items = {items}, ui.text {{ 'Note', h = 60 }} }}"));
    assert!(!context.tap("Note").sees("Export"));
    assert_eq!(context.press([20.0, 20.0], 700).tap("Export").tap("PNG").heard(), "png");
}

#[test]
fn a_tap_dismisses_a_dialog_and_takes_a_toasts_action() {
    let mut dialog = Finger::on("kit.dialog { open = ui.state(true), label = 'Sure?', ui.text { 'Body' } }");
    assert!(dialog.tap("Body").sees("Body"));
    assert!(!dialog.press([2.0, 2.0], 50).sees("Body"));

    let mut toast = Finger::on(
        "(function()
            local notify, toasts = kit.toast {}
            local message = { 'Gone', action = 'Undo', on_click = function() print('undone') end }
            return { toasts, ui.button { 'Delete', on_click = function() notify(message) end } }
        end)()",
    );
    assert_eq!(toast.tap("Delete").tap("Undo").heard(), "undone");
    assert!(!toast.sees("Gone"));
}

#[test]
fn a_finger_leaves_no_tooltip_behind() {
    let mut tooltip = Finger::on(
        "kit.tooltip { text = 'Hint', ui.button { 'Go', on_click = function() print('go') end } }",
    );
    assert_eq!(tooltip.tap("Go").heard(), "go");
    tooltip.screen.advance(Duration::from_secs(2)).unwrap();
    assert!(!tooltip.sees("Hint"));
}

#[test]
fn a_finger_moves_a_splits_line_and_follows_a_link() {
    let mut split = Finger::on("kit.split { value = 100, ui.row { id = 'first', grow = 1 }, ui.row {} }");
    assert_eq!(split.slide([100.0, 50.0], [60.0, 0.0]).middle("first")[0], 80.0);
    let mut markdown = Finger::on("kit.markdown { text = '[Home page](home)', on_link = print }");
    assert_eq!(markdown.press([20.0, 10.0], 50).heard(), "home");
}

#[test]
fn a_finger_scrolls_rows_without_choosing_one_and_a_tap_chooses() {
    let tree = "kit.tree { items = rows, on_change = print }";
    let table = "kit.table { items = rows, key = 'id', columns = { { field = 'label', label = 'Name' } },
        on_change = function(chosen) print((next(chosen))) end }";
    for widget in [tree, table] {
        let mut rows = Finger::on(widget);
        let before = rows.middle("Row 8")[1];
        assert_eq!(rows.slide([100.0, 250.0], [0.0, -128.0]).heard(), "");
        assert!(before - rows.middle("Row 8")[1] > 100.0, "{widget}");
        assert_eq!(rows.tap("Row 8").heard(), "8");
    }
}
