//! A recording is a stranger's file.

use lanai::replay::Replay;
use lanai::{ErrorKind, Limits};

use super::{CLOCK, play, record, replay, ticks, untimed};
use crate::support::{builder, seeds};

const KEPT: &[u8] = include_bytes!("../../recordings/version1.lanai");
const HEADER: &[u8] = b"lanai recording 1\n";

fn refusal(recording: &[u8]) -> String {
    let error = Replay::new(recording, untimed()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unreadable);
    error.message().to_owned()
}

/// The bodies of a recording's records, as `docs/replay.md` describes them.
fn records(recording: &[u8]) -> Vec<Vec<u8>> {
    let mut rest = &recording[HEADER.len()..];
    let next = || {
        let length = u32::from_le_bytes(*rest.first_chunk()?) as usize;
        Some(rest.split_off(..12 + length)?[12..].to_vec())
    };
    std::iter::from_fn(next).collect()
}

fn file_of(records: &[Vec<u8>]) -> Vec<u8> {
    let record = |body: &Vec<u8>| {
        let length = (body.len() as u32).to_le_bytes();
        [&length, &crc32fast::hash(&length).to_le_bytes(), &crc32fast::hash(body).to_le_bytes(), &body[..]]
            .concat()
    };
    HEADER.iter().copied().chain(records.iter().flat_map(record)).collect()
}

/// Changes a record, whose checksums are then made right.
fn edited(recording: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut records = records(recording);
    let find = |record: &[u8]| record.windows(old.len()).position(|it| it == old);
    let record = records.iter_mut().find(|record| find(record).is_some()).unwrap();
    let at = find(record).unwrap();
    record.splice(at..at + old.len(), new.iter().copied());
    file_of(&records)
}

#[test]
fn another_file_and_a_newer_version_are_told_apart() {
    assert_eq!(refusal(b""), "it is not a Lanai recording file");
    assert_eq!(refusal(&lanai::Storage::default().to_bytes()), "it is not a Lanai recording file");
    let newer = [b"lanai recording 2\n", &KEPT[HEADER.len()..]].concat();
    assert!(refusal(&newer).contains("from a newer Lanai: it has version 2, and this one reads up to 1"));
}

#[test]
fn a_change_to_any_byte_is_refused_before_anything_runs() {
    let recording = record(builder(), CLOCK, |screen| ticks(screen, 2));
    for at in HEADER.len()..recording.len() {
        let mut damaged = recording.clone();
        damaged[at] ^= 1 << (at % 8);
        assert_eq!(refusal(&damaged), "the recording file is damaged: a checksum is wrong", "at {at}");
    }
}

#[test]
fn a_recording_that_is_cut_anywhere_plays_as_far_as_it_goes() {
    let recording = record(builder(), CLOCK, |screen| ticks(screen, 3));
    let mut seen = Vec::new();
    for length in
        (0..recording.len() - 100).step_by(97).chain((recording.len() - 100..=recording.len()).step_by(4))
    {
        match Replay::new(&recording[..length], untimed()) {
            Ok(mut replay) => seen.push(play(&mut replay).printed.concat()),
            Err(error) => assert!(seen.is_empty() && error.kind() == ErrorKind::Unreadable),
        }
    }
    seen.dedup();
    assert_eq!(seen, ["", "1", "12", "123"]);
}

#[test]
fn a_value_that_is_small_in_the_file_and_large_in_memory_is_refused() {
    let zeros = lanai::Data::new(vec![0; 100_000]);
    let recording =
        record(builder().data("zeros", &zeros), "require('@host').zeros() return ui.row {}", |_| ());
    let mut limits = untimed();
    limits.memory = Some(4 << 20);
    assert!(recording.len() < 110_000);
    assert!(Replay::new(recording, limits).unwrap_err().message().contains("over the memory limit"));
}

#[test]
fn mod_is_the_key_of_the_machine_that_recorded() {
    let source = "ui.shortcut('Mod+K', function() print('found') end) return ui.row {}";
    let other = if cfg!(target_os = "macos") { "Ctrl+K" } else { "Meta+K" };
    let recording = record(builder(), source, |screen| screen.press(other).unwrap());
    assert_eq!(play(&mut replay(&recording)).printed, [""; 0]);
    let [here, there] = [cfg!(target_os = "macos"), !cfg!(target_os = "macos")]
        .map(|it| [b"is_mac", &[0xf4 + u8::from(it)][..]].concat());
    assert_eq!(play(&mut replay(&edited(&recording, &here, &there))).printed, ["found"]);
}

#[test]
fn no_recording_with_right_checksums_panics_a_replay_or_the_making_of_a_test() {
    let (whole, mut limits, mut played) = (records(KEPT), Limits::default(), 0);
    (limits.time, limits.steps) = (None, Some(2_000_000));
    for seed in seeds(60) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let start = rng.usize(30..whole.len() - 60);
        let mut records = [&whole[..30], &whole[start..start + 60]].concat();
        for _ in 0..rng.u8(1..4) {
            let (at, other) = (rng.usize(..records.len()), rng.usize(1..records.len()));
            // Numbers are at the ends of most records, and a change to one leaves it readable.
            let byte = records[at].len().saturating_sub(rng.usize(1..6));
            match rng.u8(..4) {
                0 => records.swap(at.max(1), other),
                1 => records.insert(other, records[at.max(1)].clone()),
                _ => records[at][byte] = [0, 0x7c, 0x7f, 0xff, rng.u8(..)][rng.usize(..5)],
            }
        }
        let Ok(mut replay) = Replay::new(file_of(&records), limits.clone()) else { continue };
        if seed % 4 == 0 {
            replay.into_test("./main").ok();
        } else {
            played += std::iter::from_fn(|| replay.step().ok()?).count();
        }
    }
    assert!(played > 200, "only {played} steps were played");
}
