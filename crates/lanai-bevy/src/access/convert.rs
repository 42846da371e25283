//! Between Lanai's version of AccessKit and Bevy's, for all that Lanai uses of it.

use accesskit as old;
use lanai::accesskit as new;

/// Functions from the variants of one enum to those of the same name in another.
macro_rules! same_names {
    ($function:ident: $from:ty => $to:ty; $($name:ident)*) => {
        fn $function(value: $from) -> Option<$to> {
            [$((<$from>::$name, <$to>::$name)),*].into_iter().find(|pair| pair.0 == value).map(|pair| pair.1)
        }
    };
}

same_names! {
    role: new::Role => old::Role;
    Label TextRun Button Alert Cell CheckBox ColumnHeader ComboBox Dialog Form GenericContainer Grid Group Heading
    Image Link List ListBox ListBoxOption ListItem Log Main Menu MenuBar MenuItem MenuItemCheckBox
    MultilineTextInput Navigation PasswordInput ProgressIndicator RadioButton RadioGroup Region Row RowHeader
    ScrollView Search Slider SpinButton Splitter Status Switch Tab TabList TabPanel Table TextInput Toolbar Tooltip
    Tree TreeItem
}
same_names! { live: new::Live => old::Live; Off Polite Assertive }
same_names! { toggled: new::Toggled => old::Toggled; False True Mixed }

macro_rules! actions {
    ($($name:ident)*) => { [$((new::Action::$name, old::Action::$name)),*] };
}

const ACTIONS: [(new::Action, old::Action); 17] = actions! {
    Click Focus Blur Collapse Expand Increment Decrement ShowContextMenu SetValue ReplaceSelectedText
    SetTextSelection ScrollUp ScrollDown ScrollLeft ScrollRight ScrollIntoView SetScrollOffset
};

/// All but its children and bounds. `id` gives Bevy's id for a node.
pub(super) fn node(from: &new::Node, id: impl Fn(new::NodeId) -> Option<old::NodeId>) -> old::Node {
    let mut to = old::Node::new(role(from.role()).unwrap_or(old::Role::Group));
    macro_rules! copy {
        ($($set:ident($value:expr),)*) => { $(if let Some(value) = $value { to.$set(value) })* };
    }
    let position = |at: new::TextPosition| {
        Some(old::TextPosition { node: id(at.node)?, character_index: at.character_index })
    };
    let selection = |it: &new::TextSelection| {
        Some(old::TextSelection { anchor: position(it.anchor)?, focus: position(it.focus)? })
    };
    let is_run = from.role() == new::Role::TextRun;
    copy! {
        set_label(from.label()),
        set_value(from.value()),
        set_description(from.description()),
        set_placeholder(from.placeholder()),
        set_toggled(from.toggled().and_then(toggled)),
        set_selected(from.is_selected()),
        set_expanded(from.is_expanded()),
        set_level(from.level()),
        set_live(from.live().and_then(live)),
        set_numeric_value(from.numeric_value()),
        set_min_numeric_value(from.min_numeric_value()),
        set_max_numeric_value(from.max_numeric_value()),
        set_numeric_value_step(from.numeric_value_step()),
        set_scroll_x(from.scroll_x()),
        set_scroll_x_min(from.scroll_x_min()),
        set_scroll_x_max(from.scroll_x_max()),
        set_scroll_y(from.scroll_y()),
        set_scroll_y_min(from.scroll_y_min()),
        set_scroll_y_max(from.scroll_y_max()),
        set_active_descendant(from.active_descendant().and_then(&id)),
        set_text_selection(from.text_selection().and_then(selection)),
        set_character_lengths(is_run.then(|| from.character_lengths())),
        set_word_starts(is_run.then(|| from.word_starts())),
    }
    let flags = [
        (from.is_disabled(), old::Node::set_disabled as fn(&mut old::Node)),
        (from.is_modal(), old::Node::set_modal),
        (from.is_read_only(), old::Node::set_read_only),
        (from.clips_children(), old::Node::set_clips_children),
    ];
    flags.iter().filter(|(is_set, _)| *is_set).for_each(|(_, set)| set(&mut to));
    ACTIONS
        .iter()
        .filter(|(action, _)| from.supports_action(*action))
        .for_each(|&(_, action)| to.add_action(action));
    to
}

/// `id` gives Lanai's id for a node.
pub(super) fn request(
    from: &old::ActionRequest,
    id: impl Fn(old::NodeId) -> Option<new::NodeId>,
) -> Option<new::ActionRequest> {
    let position = |at: old::TextPosition| {
        Some(new::TextPosition { node: id(at.node)?, character_index: at.character_index })
    };
    let data = match &from.data {
        Some(old::ActionData::Value(text)) => Some(new::ActionData::Value((**text).into())),
        Some(old::ActionData::NumericValue(value)) => Some(new::ActionData::NumericValue(*value)),
        Some(old::ActionData::SetScrollOffset(to)) => {
            Some(new::ActionData::SetScrollOffset(new::Point::new(to.x, to.y)))
        }
        Some(old::ActionData::SetTextSelection(it)) => {
            Some(new::ActionData::SetTextSelection(new::TextSelection {
                anchor: position(it.anchor)?,
                focus: position(it.focus)?,
            }))
        }
        _ => None,
    };
    let action = ACTIONS.iter().find(|pair| pair.1 == from.action)?.0;
    Some(new::ActionRequest {
        action,
        target_tree: new::TreeId::ROOT,
        target_node: id(from.target_node)?,
        data,
    })
}
