//! Input as a recording has it. serde matches each of these against the real type, so a new kind of input does not
//! compile until it is here too.

use accesskit::{Action, ActionData, ActionRequest, NodeId, Point, TextPosition, TextSelection, TreeId};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::input::{Button, Input, Key, Modifiers, TouchPhase};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Input", rename_all = "snake_case")]
pub(super) enum InputDef {
    PointerMoved {
        x: f32,
        y: f32,
    },
    PointerDown(#[serde(with = "ButtonDef")] Button, #[serde(with = "ModifiersDef")] Modifiers),
    PointerUp(#[serde(with = "ButtonDef")] Button),
    PointerLeft,
    Wheel {
        dx: f32,
        dy: f32,
    },
    Touch {
        id: u64,
        #[serde(with = "TouchPhaseDef")]
        phase: TouchPhase,
        x: f32,
        y: f32,
    },
    Modifiers(#[serde(with = "ModifiersDef")] Modifiers),
    KeyDown {
        code: String,
        is_repeat: bool,
    },
    KeyUp {
        code: String,
    },
    LeftStick {
        x: f32,
        y: f32,
    },
    RightStick {
        x: f32,
        y: f32,
    },
    Key(#[serde(with = "KeyDef")] Key),
    Text(String),
    Compose {
        text: String,
        caret: usize,
    },
    DeleteSurrounding {
        before: usize,
        after: usize,
    },
    Cancel,
    Blur,
    Action(#[serde(with = "Request")] ActionRequest),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Button", rename_all = "snake_case")]
enum ButtonDef {
    Primary,
    Other,
    Secondary,
    Middle,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "TouchPhase", rename_all = "snake_case")]
enum TouchPhaseDef {
    Start,
    Move,
    End,
    Cancel,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Modifiers")]
struct ModifiersDef {
    ctrl: bool,
    alt: bool,
    shift: bool,
    meta: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Key")]
struct KeyDef {
    name: String,
    #[serde(with = "ModifiersDef")]
    modifiers: Modifiers,
    is_repeat: bool,
}

/// Those that an interface acts on. Any other is written as `"other"`.
const ACTIONS: [(Action, &str); 17] = [
    (Action::Click, "click"),
    (Action::Focus, "focus"),
    (Action::Blur, "blur"),
    (Action::Expand, "expand"),
    (Action::Collapse, "collapse"),
    (Action::Increment, "increment"),
    (Action::Decrement, "decrement"),
    (Action::ShowContextMenu, "show_context_menu"),
    (Action::SetValue, "set_value"),
    (Action::ReplaceSelectedText, "replace_selected_text"),
    (Action::SetTextSelection, "set_text_selection"),
    (Action::ScrollUp, "scroll_up"),
    (Action::ScrollDown, "scroll_down"),
    (Action::ScrollLeft, "scroll_left"),
    (Action::ScrollRight, "scroll_right"),
    (Action::ScrollIntoView, "scroll_into_view"),
    (Action::SetScrollOffset, "set_scroll_offset"),
];

/// A screen reader's request, apart from AccessKit's own form of it, which changes between its versions.
struct Request;

#[derive(Serialize, Deserialize)]
struct Fields {
    action: String,
    node: u64,
    data: Option<Data>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Data {
    Text(String),
    Number(f64),
    Offset([f64; 2]),
    /// The node and the character of the anchor, and of the focus.
    Selection([(u64, usize); 2]),
}

impl Request {
    fn serialize<S: Serializer>(request: &ActionRequest, serializer: S) -> Result<S::Ok, S::Error> {
        let action = ACTIONS.iter().find(|it| it.0 == request.action).map_or("other", |it| it.1).to_owned();
        let data = request.data.as_ref().and_then(|data| match data {
            ActionData::Value(text) => Some(Data::Text(text.to_string())),
            ActionData::NumericValue(number) => Some(Data::Number(*number)),
            ActionData::SetScrollOffset(to) => Some(Data::Offset([to.x, to.y])),
            ActionData::SetTextSelection(it) => {
                Some(Data::Selection([it.anchor, it.focus].map(|end| (end.node.0, end.character_index))))
            }
            _ => None,
        });
        Fields { action, node: request.target_node.0, data }.serialize(serializer)
    }

    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ActionRequest, D::Error> {
        let Fields { action, node, data } = Fields::deserialize(deserializer)?;
        let action = ACTIONS.iter().find(|it| it.1 == action).map_or(Action::CustomAction, |it| it.0);
        let data = data.map(|data| match data {
            Data::Text(text) => ActionData::Value(text.into()),
            Data::Number(number) => ActionData::NumericValue(number),
            Data::Offset([x, y]) => ActionData::SetScrollOffset(Point { x, y }),
            Data::Selection(ends) => {
                let [anchor, focus] =
                    ends.map(|(node, character_index)| TextPosition { node: NodeId(node), character_index });
                ActionData::SetTextSelection(TextSelection { anchor, focus })
            }
        });
        Ok(ActionRequest { action, target_tree: TreeId::ROOT, target_node: NodeId(node), data })
    }
}
