//! Reads a grid's tracks.

use std::rc::Rc;

use lanai_budget::{Budget, Limit};
use lanai_scene::Track;
use mlua::{ExternalResult, StackKind, StackValue};

use crate::props::items;
use crate::props::parse::{amount, short};

/// taffy places nothing past this many tracks.
const MAX_TRACKS: usize = 10_000;

/// From an array of numbers and strings, or from one string.
pub(in crate::props) fn tracks(value: &StackValue, budget: &Budget) -> mlua::Result<Option<Vec<Track>>> {
    let mut count = 0_usize;
    let mut read = |value: &StackValue| {
        let mut tracks = Vec::new();
        let repeats = match (amount(value), short(value)) {
            (Some(px), _) => Some(vec![(1, vec![Track::Px(px)])]),
            (_, Some(text)) => words(text).map(repeat).collect(),
            _ => None,
        };
        let Some(repeats) = repeats.filter(|repeats| !repeats.is_empty()) else { return Ok(None) };
        for (times, repeated) in repeats {
            let more = times.saturating_mul(repeated.len());
            count = count.saturating_add(more);
            budget.at_most(Limit::GridTracks, count, MAX_TRACKS).into_lua_err()?;
            budget.charge(more as u64).into_lua_err()?;
            tracks.extend(repeated.iter().cycle().take(more).cloned());
        }
        if tracks.iter().filter(|track| fills(track)).count() > 1 {
            Err(fills_twice())
        } else {
            Ok(Some(tracks))
        }
    };
    if value.kind() != StackKind::Table {
        return read(value);
    }
    let mut has_filled = false;
    let lists = items(value, "tracks", MAX_TRACKS + 1, budget, |entry| {
        let tracks = read(entry)?;
        let is_filling = tracks.iter().flatten().any(fills);
        if is_filling && std::mem::replace(&mut has_filled, true) { Err(fills_twice()) } else { Ok(tracks) }
    })?;
    Ok(lists.map(|lists| lists.concat()))
}

fn fills(track: &Track) -> bool {
    matches!(track, Track::AutoFill(_) | Track::AutoFit(_))
}

fn fills_twice() -> mlua::Error {
    mlua::Error::runtime("a list of tracks can repeat with auto-fill or auto-fit only once")
}

/// Splits at the spaces that are outside brackets.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_gap = move |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && c.is_whitespace()
    };
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// The two arguments of a call to the function `name`.
fn arguments<'a>(word: &'a str, name: &str) -> Option<(&'a str, &'a str)> {
    let (first, second) = word.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
    Some((first.trim(), second.trim()))
}

/// Some tracks, and how many times over they come.
fn repeat(word: &str) -> Option<(usize, Vec<Track>)> {
    let Some((times, list)) = arguments(word, "repeat") else { return Some((1, vec![track(word)?])) };
    let tracks = words(list).map(track).collect::<Option<Vec<_>>>().filter(|tracks| !tracks.is_empty())?;
    let filling = match times {
        "auto-fill" => Track::AutoFill,
        "auto-fit" => Track::AutoFit,
        _ => return Some((times.parse().ok().filter(|&times| times > 0)?, tracks)),
    };
    // How many fit must be known before any content is measured.
    let are_fixed = tracks.iter().all(|track| track.fixed_length(Some(0.0)).is_some());
    are_fixed.then(|| (1, vec![filling(Rc::new(tracks))]))
}

fn track(word: &str) -> Option<Track> {
    let Some((least, most)) = arguments(word, "minmax") else { return length(word) };
    let least = length(least).filter(|least| !matches!(least, Track::Fr(_)))?;
    Some(Track::MinMax(Rc::new([least, length(most)?])))
}

fn length(word: &str) -> Option<Track> {
    let number = |unit| word.strip_suffix(unit)?.parse().ok().filter(|it: &f32| it.is_finite() && *it >= 0.0);
    match word {
        "auto" => Some(Track::Auto),
        "min-content" => Some(Track::MinContent),
        "max-content" => Some(Track::MaxContent),
        _ => (number("").or_else(|| number("px")).map(Track::Px))
            .or_else(|| number("%").map(Track::Percent))
            .or_else(|| number("fr").map(Track::Fr)),
    }
}
