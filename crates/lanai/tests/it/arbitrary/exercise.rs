//! Runs `values.luau` on some bytes, and then uses its interface at random. `fuzz/` has this file too.

use std::sync::LazyLock;
use std::time::Duration;

use lanai::accesskit::{Action, ActionData, ActionRequest, TreeId};
use lanai::{Budget, Button, Custom, Fonts, Image, Input, Key, Limits, Modifiers, Storage, Ui};

const KEYS: [&str; 16] = [
    "Tab",
    "Shift+Tab",
    "Enter",
    "Space",
    "Escape",
    "ArrowDown",
    "ArrowLeft",
    "Shift+ArrowUp",
    "End",
    "PageDown",
    "Backspace",
    "Ctrl+A",
    "Ctrl+X",
    "Ctrl+V",
    "Ctrl+Z",
    "Ctrl+Delete",
];
const ACTIONS: [Action; 6] =
    [Action::Click, Action::Focus, Action::SetValue, Action::Increment, Action::ScrollDown, Action::Expand];

/// The names of all props and of all elements, from the reference, so that none can be missed.
pub(crate) static NAMES: LazyLock<[Vec<String>; 2]> = LazyLock::new(|| {
    let reference = lanai::reference();
    let lines = || reference.lines().take_while(|line| *line != "## `ui`");
    ["| `", "### `ui."].map(|start| {
        lines().filter_map(|line| Some(line.strip_prefix(start)?.split_once('`')?.0.to_owned())).collect()
    })
});

struct Square;

impl Custom for Square {
    fn measure(&self, _: f32) -> [f32; 2] {
        [9.0; 2]
    }
}

thread_local! {
    static FONTS: Fonts = Fonts::embedded();
}

/// Returns how many boxes were laid out. Any outcome is right but a panic, or memory that is not given back.
pub(crate) fn exercise(bytes: &[u8]) -> u64 {
    let mut limits = Limits::default();
    (limits.time, limits.steps, limits.memory) = (None, Some(2_000_000), Some(32 << 20));
    let picture = Image::from_rgba(2, 1, vec![200; 8], &Budget::default()).unwrap();
    let input = bytes.to_vec();
    let builder = Ui::builder()
        .limits(limits)
        .size(128.0, 96.0)
        .fonts(FONTS.with(Fonts::clone))
        .storage(&Storage::new(4096))
        .custom("picture", Square)
        .image("picture", picture);
    let builder = builder.show_errors(bytes.len().is_multiple_of(4)).log(|_, _| {});
    let builder = builder.function("input", move |()| Ok((input.clone(), &NAMES[0], &NAMES[1])));
    let Ok(mut ui) = builder.load("values.luau", include_str!("values.luau")) else { return 0 };

    ui.frame(Duration::ZERO);
    for (step, &[what, a, b]) in bytes.as_chunks().0.iter().rev().take(24).enumerate() {
        let input = match what % 10 {
            0 | 1 => Input::PointerMoved { x: f32::from(a) / 2.0, y: f32::from(b) / 2.5 },
            2 => Input::PointerDown(Button::Primary, Modifiers::default()),
            3 => Input::PointerUp(Button::Primary),
            4 => Input::Wheel { dx: f32::from(a as i8), dy: f32::from(b as i8) },
            5 | 6 => Input::Key(Key::parse(KEYS[usize::from(a) % KEYS.len()]).unwrap()),
            7 => Input::Text(["a", "אב", "e\u{301} \n"][usize::from(a) % 3].into()),
            8 => Input::Compose { text: "かな".repeat(usize::from(a) % 2), caret: usize::from(b) % 9 },
            _ => {
                let nodes = ui.accessibility().nodes;
                let data = Some(if b < 128 {
                    ActionData::NumericValue(a.into())
                } else {
                    ActionData::Value("set".into())
                });
                let (action, target_node) =
                    (ACTIONS[usize::from(b) % ACTIONS.len()], nodes[usize::from(a) % nodes.len()].0);
                Input::Action(ActionRequest { action, target_tree: TreeId::ROOT, target_node, data })
            }
        };
        ui.handle(&input);
        ui.frame(Duration::from_millis(10 * step as u64));
    }
    drop((ui.to_svg(1.0), ui.to_pixmap(1.0), ui.inspect()));
    let (budget, laid_out) = (ui.sandbox().budget().clone(), ui.work().laid_out);
    drop(ui);
    assert_eq!(budget.held(), 0);
    laid_out
}
