//! Loading, input, custom elements, and scripts side by side.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use lanai::display::Item;
use lanai::paint::{CustomBox, Surface};
use lanai::{Budget, Button, Color, CursorIcon, Custom, Image, Input, Key, Modifiers, Theme, Ui};

use crate::support::{builder, limited, show, texts};

fn drawn_text(ui: &mut Ui) -> String {
    let list = ui.frame(ui.now()).list;
    list.items()
        .iter()
        .filter_map(|item| if let Item::Glyphs(run) = item { Some(list.text(run)) } else { None })
        .collect()
}

#[test]
fn a_script_loads_with_embedded_modules_and_images() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4"><rect width="8" height="4" fill="blue"/></svg>"#;
    let files = HashMap::from([("title.luau", "return 'Embedded'"), ("art/blue.svg", svg)]);
    let red = Image::from_rgba(1, 1, vec![255, 0, 0, 255], &Budget::default()).unwrap();
    let source = "return ui.row { align = 'start', ui.image { src = 'red', w = 8 }, ui.image { src = 'art/blue.svg' }, require('./title') }";
    let mut screen = show(builder().files(files).image("red", red), source);
    let pixmap = screen.ui().to_pixmap(1.0).unwrap();
    assert_eq!(
        [pixmap.pixel(4, 6), pixmap.pixel(12, 2)],
        [Some(Color::rgb(255, 0, 0)), Some(Color::rgb(0, 0, 255))]
    );
    assert_eq!(texts(&mut screen), "Embedded");
}

#[test]
fn only_a_handler_a_control_or_a_background_takes_the_pointer() {
    let source = "
        return ui.row { ui.text { 'plain', w = 50 }, ui.row { w = 50, bg = '#0008' }, ui.row { w = 50, on_click = print },
            ui.button { w = 50, bg = 'transparent' }, ui.row { w = 50, bg = 'red', pointer = false }, ui.row { w = 50, bg = '#0000' } }";
    let mut screen = show(builder().log(|_, _| {}), source);
    let ui = screen.ui();
    let mut click = |x| {
        let inputs = [
            Input::PointerMoved { x, y: 9.0 },
            Input::PointerDown(Button::Primary, Modifiers::default()),
            Input::PointerUp(Button::Primary),
        ];
        inputs.map(|input| ui.handle(&input))
    };
    assert_eq!(
        [25.0, 75.0, 125.0, 175.0, 225.0, 275.0].map(&mut click),
        [false, true, true, true, false, false].map(|taken| [taken; 3])
    );
    assert!(!ui.handle(&Input::Key(Key::new("w", Modifiers::default()))));
}

#[test]
fn an_input_composes_text_and_tells_the_host_where_its_caret_is() {
    let mut screen = show(
        builder(),
        "value = ui.state('') return ui.column { p = 20, ui.input { id = 'field', value = value }, value }",
    );
    screen.click("field").unwrap();
    screen.send([Input::Compose { text: "ka".into(), caret: 2 }]).unwrap();
    assert_eq!(drawn_text(screen.ui()), "ka", "it is shown, and is not yet the value");
    let frame = screen.ui().frame(Duration::ZERO);
    assert!(
        frame.cursor == CursorIcon::Text && frame.caret.is_some_and(|caret| caret.x > 40.0 && caret.y > 20.0)
    );
    screen.send([Input::Compose { text: String::new(), caret: 0 }, Input::Text("ж".into())]).unwrap();
    assert_eq!(texts(&mut screen), "ж,ж");
}

#[test]
fn a_custom_element_is_measured_and_painted_by_the_host() {
    struct Gauge(Rc<Cell<u8>>);
    impl Custom for Gauge {
        fn measure(&self, _: f32) -> [f32; 2] {
            [self.0.get().into(), 10.0]
        }

        fn paint(&self, area: &CustomBox, target: &mut Surface<'_>) {
            for y in area.clip.y as u32..area.clip.bottom() as u32 {
                target.row(y)[area.clip.x as usize..area.clip.right() as usize].fill([
                    self.0.get(),
                    0,
                    0,
                    255,
                ]);
            }
        }
    }
    let level = Rc::new(Cell::new(30));
    let builder = builder().custom("gauge", Gauge(level.clone()));
    let mut screen = show(builder.clone(), "return ui.row { ui.custom { name = 'gauge' }, 'after' }");
    level.set(60);
    screen.ui().refresh_custom("gauge");
    assert_eq!(screen.find("after").unwrap().unwrap().bounds.x, 60.0);
    assert_eq!(screen.ui().to_pixmap(2.0).unwrap().pixel(118, 4), Some(Color::rgb(60, 0, 0)));
    let error = builder.load("main.luau", "return ui.custom { name = 'guage' }").unwrap_err();
    assert_eq!(error.message(), "the host has no custom element 'guage'; did you mean 'gauge'?");
}

#[test]
fn the_hosts_theme_reaches_the_background_and_the_controls() {
    let mut screen = show(builder(), "return ui.row { ui.button { w = 40 } }");
    screen.ui().set_theme(Theme::DARK);
    assert_eq!(screen.ui().frame(Duration::ZERO).damage.map(|damage| damage.w), Some(400.0));
    let pixmap = screen.ui().to_pixmap(1.0).unwrap();
    assert_eq!(
        [pixmap.pixel(20, 20), pixmap.pixel(200, 20)],
        [Some(Theme::DARK.control), Some(Theme::DARK.background)]
    );
}

#[test]
fn a_plugin_that_fails_or_runs_away_shows_why_and_the_others_go_on() {
    let plugin = limited(|it| it.steps = Some(200_000)).show_errors(true);
    let sources = [
        (
            plugin.clone().function("secret", |()| Ok(42)),
            "local n = ui.state(0) task.delay(2, n, require('@host').secret()) return ui.text { n }",
        ),
        (plugin.clone(), "task.delay(1, function() while true do end end) return ui.text { 'Spinner' }"),
        (plugin, "return ui.text { require('@host').secret() }"),
    ];
    let mut plugins = sources.map(|(builder, source)| builder.load("plugin.luau", source).unwrap());
    for second in 0..3 {
        plugins.iter_mut().for_each(|ui| _ = ui.frame(Duration::from_secs(second)));
    }
    let [healthy, runaway, broken] = plugins.each_mut().map(drawn_text);
    assert_eq!(healthy, "42");
    assert!(runaway.starts_with("Spinnerplugin.luau:1step limit reached"), "{runaway}");
    assert!(broken.starts_with("plugin.luau:1attempt to call a nil value"), "{broken}");
    assert_eq!(plugins.map(|ui| ui.stopped().is_some()), [false, true, true]);
}

#[test]
fn the_panel_of_an_ordinary_error_closes_with_a_click() {
    let mut screen = show(
        builder().show_errors(true),
        "return ui.text { 'Go', on_click = function() error('no \\27[0m') end }",
    );
    screen.click("Go").unwrap_err();
    assert!(drawn_text(screen.ui()).contains("Click to close"));
    screen.click([200.0, 280.0]).unwrap();
    assert_eq!(drawn_text(screen.ui()), "Go");
}

#[test]
fn a_script_that_waits_before_it_returns_is_mounted_when_it_has() {
    let mut ui = builder().load("main.luau", "task.wait(2) return ui.text { 'late' }").unwrap();
    assert_eq!(ui.frame(Duration::ZERO).next, Some(Duration::from_secs(2)));
    ui.frame(Duration::from_secs(2));
    assert_eq!(drawn_text(&mut ui), "late");
}
