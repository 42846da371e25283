//! A script between two of egui's own widgets, driven through egui.

use accesskit_consumer::{NodeRef, Tree};
use egui::accesskit::{Action, ActionRequest, Role};
use egui::{
    Context, Event, FullOutput, Key, Modifiers, OutputCommand, PointerButton, RawInput, Rect, pos2, vec2,
};
use lanai_egui::Script;

const SCRIPT: &str = "
    local count = ui.state(0)
    return ui.column { ui.input { label = 'Name' }, ui.button { 'Add', on_click = function() count(count() + 1) end }, count }";

struct App {
    context: Context,
    script: Script,
    output: FullOutput,
    size: egui::Vec2,
}

fn search<'a>(node: NodeRef<'a>, wanted: &dyn Fn(&NodeRef) -> bool) -> Option<NodeRef<'a>> {
    if wanted(&node) { Some(node) } else { node.children().find_map(|child| search(child, wanted)) }
}

impl Drop for App {
    fn drop(&mut self) {
        self.output.textures_delta.clear();
    }
}

impl App {
    fn new(pixels_per_point: f32) -> Self {
        Self::with_script(pixels_per_point, SCRIPT)
    }

    fn with_script(pixels_per_point: f32, source: &str) -> Self {
        let context = Context::default();
        context.enable_accesskit();
        context.set_pixels_per_point(pixels_per_point);
        let script = Script::new(&context, |builder| builder.load("main.luau", source)).unwrap();
        let mut app = Self { context, script, output: FullOutput::default(), size: vec2(200.0, 150.0) };
        app.send([]);
        app
    }

    fn pass(&mut self, events: Vec<Event>) {
        let input = RawInput {
            events,
            screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(400.0, 300.0))),
            ..RawInput::default()
        };
        self.output.append(self.context.run_ui(input, |ui| {
            let _ = ui.button("Before");
            ui.add_sized(self.size, &mut self.script);
            let _ = ui.button("After");
        }));
    }

    /// egui takes a few passes to move its focus.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.output.textures_delta.clear();
        self.output = FullOutput::default();
        for event in events.into_iter().map(Some).chain([None]) {
            self.pass(event.into_iter().collect());
            (0..2).for_each(|_| self.pass(Vec::new()));
        }
    }

    fn press(&mut self, key: Key, modifiers: Modifiers) {
        self.send([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
    }

    fn click(&mut self, name: &str) {
        let bounds = self.read(name, |node| node.bounding_box().unwrap());
        let pos = pos2(bounds.x0 as f32 + 9.0, bounds.y0 as f32 + 9.0) / self.context.pixels_per_point();
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.send([Event::PointerMoved(pos), button(true), button(false)]);
    }

    fn tree(&self) -> Tree {
        Tree::new(self.output.platform_output.accesskit_update.clone().unwrap(), true)
    }

    fn read<T>(&self, name: &str, read: impl FnOnce(NodeRef) -> T) -> T {
        read(search(self.tree().state().root(), &|node| node.label().as_deref() == Some(name)).unwrap())
    }

    fn count(&self) -> String {
        search(self.tree().state().root(), &|node| node.role() == Role::Label).unwrap().value().unwrap()
    }
}

#[test]
fn clicks_reach_the_script_at_any_scale_and_only_the_damage_is_uploaded() {
    for scale in [1.0, 2.0] {
        let mut app = App::new(scale);
        assert_eq!(app.read("Add", |node| node.bounding_box().unwrap().width()), f64::from(200.0 * scale));
        app.click("Add");
        assert_eq!(app.count(), "1");
        let uploads: Vec<_> = app.output.textures_delta.set.values().flatten().collect();
        assert!(!uploads.is_empty());
        for upload in uploads {
            assert!(
                upload.pos.is_some()
                    && upload.image.width() == 200 * scale as usize
                    && upload.image.height() < 100 * scale as usize
            );
        }
        app.send([]);
        assert!(app.output.textures_delta.is_empty());
    }
}

#[test]
fn tab_goes_into_the_script_through_its_controls_and_out_again() {
    let mut app = App::new(1.0);
    let mut walk = |modifiers| {
        [(); 3].map(|()| {
            app.press(Key::Tab, modifiers);
            app.tree().state().focus().and_then(|node| node.label()).unwrap_or_default()
        })
    };
    assert_eq!(walk(Modifiers::NONE), ["Before", "Name", "Add"]);
    assert_eq!(walk(Modifiers::NONE)[0], "After");
    app.press(Key::Tab, Modifiers::NONE);
    app.press(Key::Tab, Modifiers::NONE);
    let mut back = || {
        app.press(Key::Tab, Modifiers::SHIFT);
        app.tree().state().focus().and_then(|node| node.label()).unwrap_or_default()
    };
    assert_eq!([back(), back(), back()], ["Add", "Name", "Before"]);
}

#[test]
fn typing_and_the_clipboard_reach_the_script_only_while_it_has_focus() {
    let mut app = App::new(1.0);
    app.send([Event::Text("lost".into())]);
    app.click("Name");
    assert!(app.output.platform_output.ime.is_some());
    app.send([Event::Text("one ".into()), Event::Paste("two".into())]);
    app.press(Key::A, Modifiers::CTRL);
    app.send([Event::Copy]);
    assert_eq!(app.output.platform_output.commands, [OutputCommand::CopyText("one two".into())]);
    app.click("After");
    app.send([Event::Text("lost".into())]);
    assert_eq!(
        app.read("Name", |node| (node.value().unwrap(), node.is_focused())),
        ("one two".into(), false)
    );
}

#[test]
fn a_screen_readers_request_reaches_the_script() {
    let mut app = App::new(1.0);
    let (target_node, target_tree) = app.read("Add", |node| node.locate());
    let request = |action| {
        Event::AccessKitActionRequest(ActionRequest { action, target_tree, target_node, data: None })
    };
    app.send([request(Action::Click), request(Action::Focus)]);
    assert!(app.count() == "1" && app.read("Add", |node| node.is_focused()));
}

#[test]
fn buttons_keys_and_fingers_reach_the_script_under_the_names_that_a_window_gives_them() {
    let source = "
        local log = ui.state('')
        local function note(word) log(`{log()} {word}`) end
        return ui.column { label = 'Pad', on_key = note, on_key_down = note, on_key_up = note, log,
            on_press = function(_, _, button) note(`{button} {ui.device()} {ui.modifiers().alt}`) end }";
    let mut app = App::with_script(1.0, source);
    app.click("Pad");
    let (pos, modifiers) = (pos2(50.0, 90.0), Modifiers::NONE);
    let button = |button, pressed| Event::PointerButton { pos, button, pressed, modifiers };
    app.send([button(PointerButton::Secondary, true), button(PointerButton::Secondary, false)]);
    app.press(Key::Minus, modifiers);
    let two = Event::Key { key: Key::Num2, physical_key: None, pressed: true, repeat: false, modifiers };
    app.pass(vec![two, Event::Text("@".into())]);
    let (device_id, id, phase) = (egui::TouchDeviceId(0), egui::TouchId(3), egui::TouchPhase::Start);
    let finger = Event::Touch { device_id, id, phase, pos, force: None };
    app.pass(vec![Event::ModifiersChanged(Modifiers::ALT), finger, button(PointerButton::Primary, true)]);
    app.send([]);
    assert_eq!(
        app.count(),
        " primary pointer false secondary pointer false Minus - Minus Digit2 @ primary touch true"
    );
}

#[test]
fn a_lists_rows_keep_what_was_typed_while_the_widget_has_no_size() {
    let source = "return ui.list { items = { { name = 'a' }, { name = 'b' }, { name = 'c' } }, key = 'name',
        row = function(item) return ui.input { label = item().name, h = 40 } end }";
    let mut app = App::with_script(1.0, source);
    app.click("c");
    app.send([Event::Text("kept".into())]);
    app.click("a");
    for size in [vec2(200.0, 0.0), app.size] {
        app.size = size;
        app.send([]);
        assert_eq!(app.script.interface().size(), [200.0, 150.0]);
    }
    assert_eq!(app.read("c", |node| node.value()).unwrap(), "kept");
}

#[test]
fn an_input_method_and_the_pointer_follow_a_layers_transform() {
    let mut app = App::new(1.0);
    app.click("Name");
    let caret = app.output.platform_output.ime.unwrap().cursor_rect;
    let button = app.read("Add", |node| node.bounding_box().unwrap());

    let transform = egui::emath::TSTransform::new(vec2(70.0, 30.0), 2.0);
    app.context.set_transform_layer(egui::LayerId::background(), transform);
    app.send([]);
    assert_eq!(app.output.platform_output.ime.unwrap().cursor_rect, transform * caret);

    let delete = egui::ImeEvent::DeleteSurrounding { before_chars: 2, after_chars: 0 };
    app.send([Event::Ime(egui::ImeEvent::Commit("にほんご".into())), Event::Ime(delete)]);
    assert_eq!(app.read("Name", |node| node.value()).unwrap(), "にほ");

    let (pos, modifiers) =
        (transform * pos2(button.x0 as f32 + 9.0, button.y0 as f32 + 9.0), Modifiers::NONE);
    let press = |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers };
    app.send([Event::PointerMoved(pos), press(true), press(false)]);
    assert_eq!(app.count(), "1");
}
