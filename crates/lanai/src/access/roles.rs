//! Which role each node has.

use accesskit::Role;
use lanai_scene::{Content, NodeId};

use crate::element::Element;
use crate::props::PropId;
use crate::stage::Stage;

const ROLE: PropId = PropId::named("role");

const NAMED: &[(&str, Role)] = &[
    ("alert", Role::Alert),
    ("button", Role::Button),
    ("cell", Role::Cell),
    ("checkbox", Role::CheckBox),
    ("columnheader", Role::ColumnHeader),
    ("combobox", Role::ComboBox),
    ("dialog", Role::Dialog),
    ("form", Role::Form),
    ("grid", Role::Grid),
    ("group", Role::Group),
    ("heading", Role::Heading),
    ("image", Role::Image),
    ("link", Role::Link),
    ("list", Role::List),
    ("listbox", Role::ListBox),
    ("listitem", Role::ListItem),
    ("log", Role::Log),
    ("main", Role::Main),
    ("menu", Role::Menu),
    ("menubar", Role::MenuBar),
    ("menuitem", Role::MenuItem),
    ("menuitemcheckbox", Role::MenuItemCheckBox),
    ("navigation", Role::Navigation),
    ("none", Role::GenericContainer),
    ("option", Role::ListBoxOption),
    ("progressbar", Role::ProgressIndicator),
    ("radio", Role::RadioButton),
    ("radiogroup", Role::RadioGroup),
    ("region", Role::Region),
    ("row", Role::Row),
    ("rowheader", Role::RowHeader),
    ("search", Role::Search),
    ("separator", Role::Splitter),
    ("slider", Role::Slider),
    ("spinbutton", Role::SpinButton),
    ("status", Role::Status),
    ("switch", Role::Switch),
    ("tab", Role::Tab),
    ("table", Role::Table),
    ("tablist", Role::TabList),
    ("tabpanel", Role::TabPanel),
    ("textbox", Role::TextInput),
    ("toolbar", Role::Toolbar),
    ("tooltip", Role::Tooltip),
    ("tree", Role::Tree),
    ("treeitem", Role::TreeItem),
];

fn named(name: &str) -> Option<Role> {
    NAMED.iter().find(|(known, _)| *known == name).map(|&(_, role)| role)
}

/// What a script would give as `role`, or `"text"`.
pub(crate) fn name_of_role(role: Role) -> &'static str {
    match role {
        Role::Label => "text",
        Role::PasswordInput | Role::MultilineTextInput => "textbox",
        _ => NAMED.iter().find(|(_, known)| *known == role).map_or("group", |(name, _)| name),
    }
}

/// Whether the texts in such a node are its name, rather than nodes of their own.
pub(super) fn is_named_by_content(role: Role) -> bool {
    use Role::*;
    [
        Button,
        CheckBox,
        ColumnHeader,
        Heading,
        Link,
        ListBoxOption,
        MenuItem,
        MenuItemCheckBox,
        RadioButton,
        RowHeader,
        Switch,
        Tab,
        Tooltip,
        TreeItem,
    ]
    .contains(&role)
}

/// The role that a node has from its `role` prop or its element.
pub(super) fn role(stage: &Stage, node: NodeId) -> Option<Role> {
    let instance = stage.instance(node);
    if let Some(role) = instance.and_then(|it| it.text(ROLE)).and_then(named) {
        return Some(role);
    }
    Some(match (instance.map(|it| it.element), stage.scene.content(node)?) {
        (_, Content::Editor(editor)) if editor.is_password() => Role::PasswordInput,
        (_, Content::Editor(editor)) if editor.is_multiline() => Role::MultilineTextInput,
        (_, Content::Editor(_)) => Role::TextInput,
        (_, Content::Scroll) => Role::ScrollView,
        (_, Content::Overlay { modal: true, .. }) => Role::Dialog,
        (_, Content::Overlay { .. }) => Role::Group,
        (Some(Element::Button), _) => Role::Button,
        (Some(Element::Checkbox), _) => Role::CheckBox,
        (Some(Element::Slider), _) => Role::Slider,
        (Some(Element::Select), _) => Role::ComboBox,
        (Some(Element::Progress), _) => Role::ProgressIndicator,
        _ => return None,
    })
}

#[cfg(test)]
#[test]
fn every_role_that_a_script_can_name_is_known() {
    let crate::props::Kind::Word(names) = ROLE.info().kind else { panic!("a role is a word") };
    assert_eq!(names.iter().find(|name| named(name).is_none()), None);
}
