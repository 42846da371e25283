//! Writes props back as a script would give them.

use lanai_scene::{BoxShadow, Color, Fill, Length, Prop, Shadow, TextProp, Track};

use crate::props::{Kind, PROPS, Setting, States};
use crate::stage::{Listed, ListedValue};

const QUOTED_BYTES: usize = 200;
const MOST_ITEMS: usize = 16;
const STATES: [(States, &str); 6] = [
    (States::ENTERING, "enter."),
    (States::LEAVING, "exit."),
    (States::DISABLED, "inactive."),
    (States::FOCUSED, "focused."),
    (States::HOVERED, "hovered."),
    (States::PRESSED, "pressed."),
];

pub(super) fn start_of(text: &str, bytes: usize) -> String {
    let end = text.floor_char_boundary(bytes);
    format!("{}{}", &text[..end], if end < text.len() { "…" } else { "" })
}

pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", start_of(text, QUOTED_BYTES))
}

/// Its name, such as `hovered.bg`, and its value, unless only Luau has that.
pub(super) fn of_listed(listed: &Listed) -> (String, String) {
    let states = STATES.iter().filter(|(state, _)| listed.when.includes(*state));
    let mut name: String = states.map(|(_, name)| *name).collect();
    match (listed.name, &listed.value) {
        (None, ListedValue::Setting(Setting::Style(prop))) => name += &name_of(prop),
        (own, _) => name += own.unwrap_or_default(),
    }
    let value = match &listed.value {
        ListedValue::Setting(setting) => of_setting(setting),
        ListedValue::Token(token) => format!("ui.theme.{}", token.name()),
        ListedValue::Text(text) => quoted(text.as_str()),
        ListedValue::Table(props) => {
            table(props.iter().map(of_listed).map(|(name, it)| format!("{name} = {it}")))
        }
        ListedValue::Unset | ListedValue::Kept(_) => "nil".into(),
    };
    (name, value)
}

/// The row of the table, and the word, of a prop that takes one of some words.
fn choice_of(prop: &Prop) -> Option<(&'static str, &'static str)> {
    PROPS.iter().find_map(|info| {
        let Kind::Choice(words, make) = info.kind else { return None };
        (0..words.len()).find(|&index| make(index) == *prop).map(|index| (info.name, words[index]))
    })
}

/// Most variants are named as scripts name them, in another case.
fn name_of(prop: &Prop) -> String {
    let variant = match (prop, choice_of(prop)) {
        (_, Some((name, _))) => return name.into(),
        (Prop::Text(inner), _) => format!("{inner:?}"),
        (Prop::Bg(_), _) => return "bg".into(),
        _ => format!("{prop:?}"),
    };
    let mut name = String::new();
    for letter in variant.chars().take_while(char::is_ascii_alphabetic) {
        name.extend((letter.is_ascii_uppercase() && !name.is_empty()).then_some('_'));
        name.push(letter.to_ascii_lowercase());
    }
    match (&*name, prop) {
        ("corners", _) => "rounded".into(),
        ("no_wrap", _) => "nowrap".into(),
        ("features", _) => "font_features".into(),
        ("stroke", _) => "text_stroke".into(),
        ("shadows", Prop::Text(_)) => "text_shadow".into(),
        ("shadows", _) => "shadow".into(),
        _ => name,
    }
}

fn table(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().take(MOST_ITEMS + 1).collect();
    if let Some(beyond) = items.get_mut(MOST_ITEMS) {
        *beyond = "…".into();
    }
    if items.is_empty() { "{}".into() } else { format!("{{ {} }}", items.join(", ")) }
}

fn numbers(numbers: &[f32]) -> String {
    table(numbers.iter().map(f32::to_string))
}

fn of_setting(setting: &Setting) -> String {
    match setting {
        Setting::Style(prop) => of_style(prop),
        Setting::Word(word) => quoted(word),
        Setting::Name(name) => quoted(name),
        Setting::Flag(flag) => flag.to_string(),
        Setting::Level(level) => level.to_string(),
        Setting::Range(range) => {
            format!("{{ value = {}, min = {}, max = {} }}", range[0], range[1], range[2])
        }
        Setting::Neighbours(ids) => {
            let sides = ["up", "right", "down", "left"].iter().zip(ids.iter());
            table(sides.filter_map(|(side, id)| Some(format!("{side} = {}", quoted(id.as_ref()?)))))
        }
        Setting::Image(_) => "an image".into(),
        Setting::Custom(_) => "an element of the host's".into(),
        Setting::Transition(tween) => format!("{{ duration = {}, delay = {} }}", tween.duration, tween.delay),
        Setting::Drawing(_) | Setting::Data(_) => "{ … }".into(),
    }
}

fn of_style(prop: &Prop) -> String {
    use Prop::*;
    if let Some((_, word)) = choice_of(prop) {
        return quoted(word);
    }
    match prop {
        W(it) | H(it) | MinW(it) | MinH(it) | MaxW(it) | MaxH(it) | Basis(it) | P(it) | Px(it) | Py(it)
        | Pt(it) | Pr(it) | Pb(it) | Pl(it) | M(it) | Mx(it) | My(it) | Mt(it) | Mr(it) | Mb(it) | Ml(it)
        | Gap(it) | GapX(it) | GapY(it) | Top(it) | Right(it) | Bottom(it) | Left(it) => of_length(*it),
        Grow(it) | Shrink(it) | Aspect(it) | Border(it) | BorderTop(it) | BorderRight(it)
        | BorderBottom(it) | BorderLeft(it) | Rounded(it) | Opacity(it) | TranslateX(it) | TranslateY(it)
        | Zoom(it) | Offset(it) | Z(it) | Scale(it) | Rotate(it) | TextSize(it) | LineHeight(it) => {
            it.to_string()
        }
        Sticky(it) | Hidden(it) | Smooth(it) | Wrap(it) | Clip(it) | Pointer(it) | Italic(it)
        | Underline(it) | Strike(it) => it.to_string(),
        ColStart(it) | RowStart(it) | ColSpan(it) | RowSpan(it) | MaxLines(it) => it.to_string(),
        Weight(it) => it.to_string(),
        Bg(Fill::Color(it)) | BorderColor(it) | Tint(it) | Color(it) => of_color(*it),
        Bg(Fill::Gradient(it)) => {
            format!("{{ stops = {} }}", table(it.stops.iter().map(|it| of_color(it.color))))
        }
        Bg(Fill::Conic(_)) => "{ kind = \"conic\", … }".into(),
        Bg(Fill::Image(_)) => "an image".into(),
        Font(name) => quoted(name),
        Columns(tracks) | Rows(tracks) => table(tracks.iter().map(|track| quoted(&of_track(track)))),
        At(point) => numbers(point),
        Corners(radii) => numbers(&radii.0),
        Source(it) => numbers(&[it.x, it.y, it.w, it.h]),
        Slice(edges) => numbers(&**edges),
        Origin(point) => table(point.map(of_length)),
        Shadow(shadow) => of_shadow(shadow, false),
        Shadows(all) => one_or_table(all.iter().map(|BoxShadow { shadow, inset }| of_shadow(shadow, *inset))),
        Text(inner) => of_text_prop(inner),
        _ => "…".into(),
    }
}

fn of_text_prop(prop: &TextProp) -> String {
    match prop {
        TextProp::NoWrap(it) | TextProp::BreakWords(it) | TextProp::Selectable(it) => it.to_string(),
        TextProp::LetterSpacing(it) => it.to_string(),
        TextProp::Lang(it) => quoted(&it.to_string()),
        TextProp::Features(all) => table(all.iter().map(|it| format!("{} = {}", it.tag, it.value))),
        TextProp::Shadows(all) => one_or_table(all.iter().map(|shadow| of_shadow(shadow, false))),
        TextProp::Stroke(it) => format!("{{ width = {}, color = {} }}", it.width, of_color(it.color)),
        _ => "…".into(),
    }
}

fn one_or_table(items: impl ExactSizeIterator<Item = String>) -> String {
    if items.len() == 1 { items.collect() } else { table(items) }
}

fn of_length(length: Length) -> String {
    match length {
        Length::Auto => quoted("auto"),
        Length::Px(px) => px.to_string(),
        Length::Percent(percent) => format!("\"{percent}%\""),
    }
}

fn of_color(color: Color) -> String {
    match color {
        Color::CURRENT => quoted("currentColor"),
        Color { r, g, b, a: 255 } => format!("\"#{r:02x}{g:02x}{b:02x}\""),
        Color { r, g, b, a } => format!("\"#{r:02x}{g:02x}{b:02x}{a:02x}\""),
    }
}

fn of_shadow(&Shadow { x, y, blur, spread, color }: &Shadow, is_inset: bool) -> String {
    let lengths =
        [("x", x), ("y", y), ("blur", blur), ("spread", spread)].into_iter().filter(|it| it.1 != 0.0);
    let rest =
        [format!("color = {}", of_color(color))].into_iter().chain(is_inset.then(|| "inset = true".into()));
    table(lengths.map(|(name, length)| format!("{name} = {length}")).chain(rest))
}

fn of_track(track: &Track) -> String {
    let list = |tracks: &[Track]| tracks.iter().take(MOST_ITEMS).map(of_track).collect::<Vec<_>>();
    match track {
        Track::Px(px) => px.to_string(),
        Track::Percent(percent) => format!("{percent}%"),
        Track::Fr(share) => format!("{share}fr"),
        Track::MinContent => "min-content".into(),
        Track::MaxContent => "max-content".into(),
        Track::MinMax(ends) => format!("minmax({})", list(&**ends).join(", ")),
        Track::AutoFill(tracks) => format!("repeat(auto-fill, {})", list(tracks).join(" ")),
        Track::AutoFit(tracks) => format!("repeat(auto-fit, {})", list(tracks).join(" ")),
        _ => "auto".into(),
    }
}
