//! The input that a host passes in.

use super::Key;

/// Something that the user did. Points are in logical pixels from the interface's top left corner.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are coordinates, or explained with their variant")]
pub enum Input {
    /// The pointer is at a new point. While a button is held, send this from outside the interface too.
    PointerMoved { x: f32, y: f32 },
    /// A button went down where the pointer is.
    PointerDown(Button, Modifiers),
    /// A button came up.
    PointerUp(Button),
    /// The pointer has left the interface.
    PointerLeft,
    /// The wheel turned, by a distance in pixels. A positive `dy` scrolls towards the end.
    Wheel { dx: f32, dy: f32 },
    /// A finger touched, moved or left. The first one down stands for the pointer, and scrolls.
    Touch { id: u64, phase: TouchPhase, x: f32, y: f32 },
    /// The modifier keys that are held have changed.
    Modifiers(Modifiers),
    /// A physical key went down, by its code on the web, such as `"KeyW"`. Send it before its [`Key`](Self::Key).
    ///
    /// A gamepad's buttons are keys too: `"PadSouth"`, `"PadEast"`, `"PadWest"`, `"PadNorth"`, `"PadUp"`,
    /// `"PadDown"`, `"PadLeft"`, `"PadRight"`, `"PadLeftShoulder"`, `"PadRightShoulder"`, `"PadLeftTrigger"`,
    /// `"PadRightTrigger"`, `"PadLeftStick"`, `"PadRightStick"`, `"PadSelect"` and `"PadStart"`.
    KeyDown { code: String, is_repeat: bool },
    /// A physical key or a gamepad's button came up.
    KeyUp { code: String },
    /// A gamepad's left stick, which moves focus, is at a new point. Each axis goes from -1 to 1, right and down.
    LeftStick { x: f32, y: f32 },
    /// The same for its right stick, which scrolls.
    RightStick { x: f32, y: f32 },
    /// A key went down, by what it means under the user's layout.
    Key(Key),
    /// Text was typed, or an input method has committed it. Send it after the key that typed it.
    Text(String),
    /// An input method's unfinished text, with a byte offset for the caret. Empty text ends it.
    Compose { text: String, caret: usize },
    /// An input method deletes so many characters before the selection, and so many after it.
    DeleteSurrounding { before: usize, after: usize },
    /// The window has lost focus: whatever is held down is let go, with no click or drop.
    Cancel,
    /// Focus has gone to something of the host's, so no node has it.
    Blur,
    /// A screen reader acts on a node of [`Ui::accessibility`](crate::Ui::accessibility).
    Action(accesskit::ActionRequest),
}

/// A button of the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// Usually the left one, or a touch.
    Primary,
    /// One that has no variant of its own. It closes menus, and does not click.
    Other,
    /// Usually the right one. It asks for a context menu.
    Secondary,
    /// Usually the wheel.
    Middle,
}

/// What a finger has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TouchPhase {
    /// It has touched the screen.
    Start,
    /// It has moved.
    Move,
    /// It has been lifted.
    End,
    /// The system has taken it over, so it does not click.
    Cancel,
}

/// The modifier keys that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "named as the keys are")]
pub struct Modifiers {
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
    /// Command or the Windows key.
    pub meta: bool,
}

impl Modifiers {
    /// Whether a key types its character while these are held. If not, send no [`Input::Text`] for it.
    ///
    /// Characters are typed with Option on a Mac, and with Ctrl and Alt together on Windows. Elsewhere AltGr is
    /// neither.
    pub fn allows_typing(self) -> bool {
        let Self { ctrl, alt, meta, .. } = self;
        let is_typing_chord =
            if cfg!(target_os = "macos") { alt && !ctrl } else { cfg!(windows) && alt && ctrl };
        !meta && (is_typing_chord || !(ctrl || alt))
    }
}

/// Where inputs copy text to and paste it from. Scripts cannot read it, and write to it only
/// if they are [allowed to](crate::Builder::allow_copy).
pub trait Clipboard {
    /// The text that is on the clipboard.
    fn get(&mut self) -> Option<String>;
    /// Puts text on the clipboard.
    fn set(&mut self, text: &str);
}

/// A clipboard of the interface's own, which is the default.
impl Clipboard for Option<String> {
    fn get(&mut self) -> Option<String> {
        self.clone()
    }

    fn set(&mut self, text: &str) {
        *self = Some(text.to_owned());
    }
}
