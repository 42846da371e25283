//! The settings of an interface, as a recording has them.

use std::collections::BTreeMap;
use std::time::Duration;

use lanai_budget::Limits;
use lanai_scene::Color;
use serde::{Deserialize, Serialize};

use super::nanos;
use crate::props::MAX_NAME;
use crate::theme::Theme;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// The version of Lanai that made it.
    pub(crate) lanai: String,
    pub(crate) script: String,
    pub(crate) size: Option<[f32; 2]>,
    pub(crate) theme: RecordedTheme,
    pub(crate) limits: RecordedLimits,
    /// In nanoseconds from 1970.
    pub(crate) epoch: u64,
    pub(crate) members: BTreeMap<String, Kind>,
    pub(crate) customs: Vec<String>,
    pub(crate) has_storage: bool,
    pub(crate) has_clipboard: bool,
    pub(crate) has_late_images: bool,
    pub(crate) has_system_fonts: bool,
    pub(crate) may_copy: bool,
    pub(crate) may_open_urls: bool,
    pub(crate) is_mac: bool,
    #[serde(default)]
    pub(crate) is_inspectable: bool,
    pub(crate) keeps_going: bool,
    pub(crate) keeps_state: bool,
    pub(crate) records_lines: bool,
    pub(crate) shows_errors: bool,
    pub(crate) tab_leaves: bool,
}

/// What a member of `@host` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Function,
    SlowFunction,
    Data,
    List,
    Events,
}

impl Kind {
    pub(crate) const ALL: [Self; 5] =
        [Self::Function, Self::SlowFunction, Self::Data, Self::List, Self::Events];

    /// That of the builder's method.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Function => "function",
            Self::SlowFunction => "slow_function",
            Self::Data => "data",
            Self::List => "list",
            Self::Events => "events",
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct RecordedTheme {
    #[serde(deserialize_with = "few_colors")]
    colors: BTreeMap<String, [u8; 4]>,
    radius: f32,
    font: Option<String>,
}

/// A map in memory is many times its size in the file.
fn few_colors<'de, D: serde::Deserializer<'de>>(from: D) -> Result<BTreeMap<String, [u8; 4]>, D::Error> {
    struct Colors;
    impl<'de> serde::de::Visitor<'de> for Colors {
        type Value = BTreeMap<String, [u8; 4]>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a theme's colours")
        }

        fn visit_map<A: serde::de::MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let all = std::iter::from_fn(|| map.next_entry::<String, [u8; 4]>().transpose());
            all.filter(|it| !it.as_ref().is_ok_and(|it| Theme::COLORS.iter().all(|known| known.0 != it.0)))
                .collect()
        }
    }
    from.deserialize_map(Colors)
}

impl RecordedTheme {
    pub(crate) fn of(theme: &Theme) -> Self {
        let mut theme = theme.clone();
        let colors = theme.colors().map(|(name, it)| (name.to_owned(), [it.r, it.g, it.b, it.a])).collect();
        Self { colors, radius: theme.radius, font: theme.font }
    }

    pub(crate) fn to_theme(&self) -> Theme {
        let mut theme = Theme::LIGHT;
        for (name, color) in theme.colors() {
            *color = self.colors.get(name).map_or(*color, |&[r, g, b, a]| Color::rgba(r, g, b, a));
        }
        theme.radius = if self.radius.is_finite() { self.radius.max(0.0) } else { 0.0 };
        theme.font = self.font.clone().filter(|font| font.len() <= MAX_NAME);
        theme
    }
}

/// Times are in nanoseconds.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct RecordedLimits {
    time: Option<u64>,
    load_time: Option<u64>,
    steps: Option<u64>,
    memory: Option<u64>,
    allocation: u64,
    source_size: u64,
    call_depth: u64,
    tree_depth: u64,
    node_count: u64,
    paragraph_size: u64,
}

fn lower<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
    a.into_iter().chain(b).min()
}

impl RecordedLimits {
    pub(crate) fn of(limits: &Limits) -> Self {
        Self {
            time: limits.time.map(nanos),
            load_time: limits.load_time.map(nanos),
            steps: limits.steps,
            memory: limits.memory.map(|bytes| bytes as u64),
            allocation: limits.allocation as u64,
            source_size: limits.source_size as u64,
            call_depth: limits.call_depth as u64,
            tree_depth: limits.tree_depth as u64,
            node_count: limits.node_count as u64,
            paragraph_size: limits.paragraph_size as u64,
        }
    }

    /// These, but none above those `allowed`. Time is as allowed, since this machine may be slower.
    pub(crate) fn within(&self, allowed: &Limits) -> Limits {
        let size = |amount: u64| usize::try_from(amount).unwrap_or(usize::MAX);
        let mut limits = allowed.clone();
        limits.steps = lower(allowed.steps, self.steps);
        limits.memory = lower(allowed.memory, self.memory.map(size));
        limits.allocation = allowed.allocation.min(size(self.allocation));
        limits.source_size = allowed.source_size.min(size(self.source_size));
        limits.call_depth = allowed.call_depth.min(size(self.call_depth));
        limits.tree_depth = allowed.tree_depth.min(size(self.tree_depth));
        limits.node_count = allowed.node_count.min(size(self.node_count));
        // Any size but the default is also that of one line.
        if size(self.paragraph_size) <= allowed.line_size() {
            limits.paragraph_size = size(self.paragraph_size);
        }
        limits
    }

    /// The same with its time too, for the act in which that ran out.
    pub(crate) fn within_and_timed(&self, allowed: &Limits) -> Limits {
        let mut limits = self.within(allowed);
        limits.time = lower(allowed.time, self.time.map(Duration::from_nanos));
        limits.load_time = lower(allowed.while_loading().time, self.load_time.map(Duration::from_nanos))
            .filter(|_| self.load_time.is_some());
        limits
    }
}
