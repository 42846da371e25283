//! Turns what the recorded host said into lines for a `mock_host`.

use std::collections::{BTreeMap, BTreeSet};

use lanai_sandbox::Result;

use super::draft::{Draft, host_call};
use crate::journal::{Act, Cbor, Change, Entry, ImageData, Kind, Setup};
use crate::replay::luau;
use crate::replay::reader::Turn;
use crate::replay::tape::{Outcome, Tape};

#[derive(Default)]
pub(super) struct MockHost {
    /// The data that has a value from the start, and the images that have been given.
    fetched: BTreeSet<String>,
    images: BTreeSet<String>,
    /// What each function repeats until it is given another answer.
    last_answers: BTreeMap<String, Outcome>,
    has_storage: bool,
}

fn answer_line(name: &str, outcome: &Outcome) -> Result<String> {
    Ok(match outcome {
        Ok(value) => host_call("answer", name, &luau::value(&value.unpack()?)),
        Err(message) => host_call("fail", name, &luau::string(message.as_bytes())),
    })
}

fn size_line(method: &str, name: &str, size: [f32; 2]) -> String {
    let [width, height] = size.map(|length| length.round() as u16);
    host_call(method, name, &format!("{width}, {height}"))
}

fn size_of(image: &ImageData) -> [f32; 2] {
    match *image {
        ImageData::Pixels { width, height, .. } | ImageData::Texture { width, height, .. } => {
            [width as f32, height as f32]
        }
        ImageData::Svg(ref file) => {
            lanai_scene::Image::decode(&file.0, &Default::default()).map_or([0.0; 2], |it| it.size().into())
        }
    }
}

impl MockHost {
    /// Forgets what a new VM must be told again.
    pub(super) fn restart(&mut self) {
        (self.fetched, self.last_answers) = Default::default();
    }

    /// Call it before the turn is played. `is_early` if the script has yet to be mounted.
    pub(super) fn turn(
        &mut self,
        turn: &Turn,
        is_early: bool,
        setup: &Setup,
        tape: &Tape,
        draft: &mut Draft,
    ) -> Result<()> {
        let mut has_caught_up = is_early;
        // `wakes` if the script gets it in the next frame, rather than when it asks.
        let mut write = |draft: &mut Draft, line, wakes: bool| {
            if !std::mem::replace(&mut has_caught_up, true) {
                draft.catch_up_fully(tape);
            }
            if is_early {
                draft.prepare(line);
            } else {
                draft.push(line);
                draft.needs_frame |= wakes;
            }
        };
        if let Act::Image { name, image } = &turn.act {
            let line = size_line("image", name, size_of(image));
            // One that is new can as well be there from the start.
            if self.images.insert(name.clone()) { draft.prepare(line) } else { write(draft, line, true) }
        }
        let mut answers = BTreeMap::<&str, Vec<&Outcome>>::new();
        for entry in &turn.entries {
            match entry {
                _ if draft.is_too_long() => return Ok(()),
                Entry::Data { name, change: Change::Fetch(value) } if self.fetched.insert(name.clone()) => {
                    draft.prepare(host_call("set", name, &luau::value(&value.unpack()?)));
                }
                Entry::LateImage { name, will_give: true } if self.images.insert(name.clone()) => {
                    draft.prepare(size_line("image", name, [0.0; 2]));
                }
                Entry::Storage { values, .. } if !std::mem::replace(&mut self.has_storage, true) => {
                    for (key, value) in values.unpack::<Cbor>()?.as_map().into_iter().flatten() {
                        draft.prepare(format!("ui.store({}, {})", luau::value(key), luau::value(value)));
                    }
                }
                Entry::Event { name, value } => {
                    write(draft, host_call("send", name, &luau::value(&value.unpack()?)), true);
                }
                Entry::Answer { name, result, .. } if setup.members.get(name) == Some(&Kind::Function) => {
                    answers.entry(name).or_default().push(result);
                }
                Entry::Answer { name, result, .. } => write(draft, answer_line(name, result)?, true),
                _ => {}
            }
        }
        for (name, outcomes) in answers {
            if outcomes.iter().any(|&outcome| self.last_answers.get(name) != Some(outcome)) {
                for outcome in &outcomes {
                    if !draft.is_too_long() {
                        write(draft, answer_line(name, outcome)?, false);
                    }
                }
                self.last_answers.extend(outcomes.last().map(|&last| (name.to_owned(), last.clone())));
            }
        }
        Ok(())
    }

    /// The lines that make the host, before all others.
    pub(super) fn opening(setup: &Setup, tape: &Tape) -> Vec<String> {
        let member = |(name, kind): (&String, &Kind)| {
            format!("{} = \"{}\"", luau::key(&Cbor::Text(name.clone())), kind.name())
        };
        let customs = (0..).zip(&setup.customs).map(|(index, name)| {
            size_line("custom", name, tape.last_sizes.get(&index).copied().unwrap_or_default())
        });
        let host = format!("local host = mock_host {}", luau::table(setup.members.iter().map(member)));
        std::iter::once(host).chain(customs).collect()
    }
}
