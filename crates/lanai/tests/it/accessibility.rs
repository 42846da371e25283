//! Finds and operates each control as a screen reader would.

use accesskit_consumer::{NodeRef, Tree};
use lanai::Input;
use lanai::accesskit::{Action, ActionData, ActionRequest, Live, Role, TextSelection, Toggled};
use lanai::testing::Screen;

use crate::support::{builder, eval, show, texts};

fn search<'a>(node: NodeRef<'a>, role: Role, name: &str) -> Option<NodeRef<'a>> {
    let own = if role == Role::Label { node.value() } else { node.label() };
    if node.role() == role && own.as_deref() == Some(name) {
        return Some(node);
    }
    node.children().find_map(|child| search(child, role, name))
}

/// AccessKit's own consumer checks that the tree is whole.
#[track_caller]
fn read<T>(screen: &mut Screen, role: Role, name: &str, read: impl FnOnce(NodeRef) -> T) -> T {
    let tree = Tree::new(screen.ui().accessibility(), true);
    read(search(tree.state().root(), role, name).unwrap_or_else(|| panic!("there is no {role:?} {name:?}")))
}

#[track_caller]
fn act(screen: &mut Screen, role: Role, name: &str, action: Action, data: Option<ActionData>) {
    let (target_node, target_tree) = read(screen, role, name, |node| {
        assert!(node.data().supports_action(action), "{name} does not offer {action:?}");
        node.locate()
    });
    screen.send([Input::Action(ActionRequest { action, target_tree, target_node, data })]).unwrap();
}

#[test]
fn buttons_are_named_by_their_content_or_label_and_can_be_focused_and_clicked() {
    let source = "
        local n = ui.state(0)
        local function add() n(n() + 1) end
        return ui.column { n, ui.button { 'Add', ui.row { 'one' }, on_click = add }, ui.row { '+', label = 'More', on_click = add } }";
    let mut screen = show(builder(), source);
    act(&mut screen, Role::Button, "Add one", Action::Click, None);
    act(&mut screen, Role::Button, "More", Action::Click, None);
    act(&mut screen, Role::Button, "More", Action::Focus, None);
    assert!(read(&mut screen, Role::Button, "More", |node| node.is_focused() && node.children().count() == 0));
    assert_eq!(read(&mut screen, Role::Label, "2", |node| node.bounding_box().unwrap().width()), 400.0);
}

#[test]
fn a_checkbox_toggles() {
    let mut screen = show(builder(), "return ui.checkbox { 'Sound' }");
    for wanted in [Toggled::True, Toggled::False] {
        act(&mut screen, Role::CheckBox, "Sound", Action::Click, None);
        assert_eq!(read(&mut screen, Role::CheckBox, "Sound", |node| node.toggled()), Some(wanted));
    }
}

#[test]
fn a_slider_steps_and_is_set_and_a_progress_bar_tells_its_value() {
    let source = "local v = ui.state(4) return ui.column { ui.slider { label = 'Volume', value = v, max = 10, step = 2 }, ui.progress { label = 'Level', value = v, max = 10 } }";
    let mut screen = show(builder(), source);
    for (action, data, wanted) in
        [(Action::Increment, None, 6.0), (Action::SetValue, Some(99.0), 10.0), (Action::Decrement, None, 8.0)]
    {
        act(&mut screen, Role::Slider, "Volume", action, data.map(ActionData::NumericValue));
        let range = read(&mut screen, Role::ProgressIndicator, "Level", |node| {
            (node.numeric_value(), node.max_numeric_value())
        });
        assert_eq!(range, (Some(wanted), Some(10.0)));
    }
}

#[test]
fn an_input_is_set_and_tells_its_text_and_selection_but_not_a_password() {
    let source = "return ui.column { ui.input { label = 'Note', multiline = true }, ui.input { label = 'Key', password = true, value = 'abc' } }";
    let mut screen = show(builder(), source);
    act(&mut screen, Role::MultilineTextInput, "Note", Action::Focus, None);
    act(
        &mut screen,
        Role::MultilineTextInput,
        "Note",
        Action::SetValue,
        Some(ActionData::Value("één\ntwo".into())),
    );
    screen.press("Shift+ArrowLeft").unwrap();
    let told = read(&mut screen, Role::MultilineTextInput, "Note", |node| {
        [node.document_range(), node.text_selection().unwrap()].map(|it| it.text())
    });
    assert_eq!(told, ["één\ntwo", "o"]);
    act(
        &mut screen,
        Role::MultilineTextInput,
        "Note",
        Action::ReplaceSelectedText,
        Some(ActionData::Value("ig".into())),
    );
    assert_eq!(texts(&mut screen), "één\ntwig,•••");
    assert_eq!(read(&mut screen, Role::PasswordInput, "Key", |node| node.value()).unwrap(), "•••");
}

#[test]
fn a_select_expands_and_an_option_is_chosen() {
    let mut screen = show(
        builder(),
        "return ui.column { ui.select { label = 'Size', options = { 'S', 'L' }, value = 'S' } }",
    );
    let state = |screen: &mut Screen| {
        read(screen, Role::ComboBox, "Size", |node| (node.value().unwrap(), node.data().is_expanded()))
    };
    act(&mut screen, Role::ComboBox, "Size", Action::Expand, None);
    assert_eq!(state(&mut screen), ("S".into(), Some(true)));
    act(&mut screen, Role::ListBoxOption, "L", Action::Click, None);
    assert_eq!(state(&mut screen), ("L".into(), Some(false)));
}

#[test]
fn a_virtual_list_scrolls_to_its_other_rows() {
    let source = "
        local items = {} for i = 1, 1000 do items[i] = i end
        return ui.list { label = 'Log', items = items, key = tostring, row = function(item) return ui.text { item(), h = 30 } end }";
    let mut screen = show(builder(), source);
    act(&mut screen, Role::ScrollView, "Log", Action::ScrollDown, None);
    assert_eq!(read(&mut screen, Role::Label, "19", |node| node.bounding_box().unwrap().y0), 270.0);
}

#[test]
fn what_is_disabled_behind_a_dialog_or_gone_cannot_be_operated() {
    let source = "
        mode = ui.state('')
        local function is(name) return function() return mode() == name end end
        local function button() return ui.button { 'Go', disabled = is('off'), on_click = function() error('clicked') end } end
        return ui.column { ui.show(is('replaced'), button, button), ui.show(is('dialog'), function() return ui.overlay { modal = true, label = 'Wait' } end) }";
    let mut screen = show(builder(), source);
    let (target_node, target_tree) = read(&mut screen, Role::Button, "Go", |node| node.locate());
    let click =
        || [Input::Action(ActionRequest { action: Action::Click, target_tree, target_node, data: None })];
    screen.send(click()).unwrap_err();
    eval(&mut screen, "mode('off')");
    screen.send(click()).unwrap();
    assert!(read(&mut screen, Role::Button, "Go", |node| node.is_disabled()));
    eval(&mut screen, "mode('dialog')");
    screen.send(click()).unwrap();
    assert!(read(&mut screen, Role::Dialog, "Wait", |node| node.is_modal() && node.is_focused()));
    eval(&mut screen, "mode('replaced')");
    screen.send(click()).unwrap();
}

#[test]
fn the_window_has_a_name_and_text_that_is_off_screen_is_scrolled_to() {
    let mut screen = show(builder(), "return ui.scroll { ui.row { h = 1000 }, ui.text { 'Far', h = 20 } }");
    read(&mut screen, Role::Window, "main.luau", |_| ());
    act(&mut screen, Role::Label, "Far", Action::ScrollIntoView, None);
    assert_eq!(read(&mut screen, Role::Label, "Far", |node| node.bounding_box().unwrap().y1), 300.0);
}

#[test]
fn a_reader_moves_by_word_through_a_text_of_any_length_and_sets_the_caret() {
    let source = "
        local text = 'e\\u{301}e\\u{301}n, two\\n' .. string.rep('word ', 100) .. 'last'
        return ui.column { ui.input { label = 'Note', multiline = true, value = text }, 'Read me' }";
    let mut screen = show(builder(), source);
    let label = read(&mut screen, Role::Label, "Read me", |node| {
        node.document_start().forward_to_word_start().to_global_usv_index()
    });
    assert_eq!(label, 5);
    let selection = read(&mut screen, Role::MultilineTextInput, "Note", |node| {
        let word = |count| (0..count).fold(node.document_start(), |at, _| at.forward_to_word_start());
        TextSelection { anchor: word(103).to_raw(), focus: word(2).to_raw() }
    });
    act(
        &mut screen,
        Role::MultilineTextInput,
        "Note",
        Action::SetTextSelection,
        Some(ActionData::SetTextSelection(selection)),
    );
    assert_eq!(
        read(&mut screen, Role::MultilineTextInput, "Note", |node| *node.data().text_selection().unwrap()),
        selection
    );
    act(
        &mut screen,
        Role::MultilineTextInput,
        "Note",
        Action::ReplaceSelectedText,
        Some(ActionData::Value("".into())),
    );
    assert_eq!(texts(&mut screen), "e\u{301}e\u{301}n, last,Read me");
}

#[test]
fn a_scripts_own_controls_are_operated_and_announced() {
    let source = "
        local open, gain = ui.state(false), ui.state(1)
        return ui.column {
            ui.row { role = 'treeitem', 'Notes', expanded = open, on_click = function() open(not open()) end },
            ui.row { role = 'slider', label = 'Gain', range = function() return { value = gain(), max = 9 } end,
                on_key = function(key) gain(gain() + (if key == 'ArrowRight' then 1 else -1)) end },
            ui.row { announce = 'assertive', 'Saved' },
        }";
    let mut screen = show(builder(), source);
    for _ in 0..2 {
        act(&mut screen, Role::TreeItem, "Notes", Action::Expand, None);
        act(&mut screen, Role::Slider, "Gain", Action::Increment, None);
    }
    assert_eq!(screen.describe("Notes").unwrap().expanded, Some(true));
    assert_eq!(read(&mut screen, Role::Slider, "Gain", |node| node.numeric_value()), Some(3.0));
    assert_eq!(read(&mut screen, Role::Label, "Saved", |node| node.live()), Live::Assertive);
}
