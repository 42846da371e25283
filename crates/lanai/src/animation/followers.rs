//! Gives each prop that is bound straight to an animation its value for a frame.

use std::cell::RefMut;

use lanai_budget::Exceeded;
use lanai_scene::Dial;

use super::motion::{Motion, Tween};
use super::{Animation, State};
use crate::props::{PropId, Setting};
use crate::stage::{Handle, Stage};

type Stages<'a> = [Option<RefMut<'a, Stage>>];

/// A prop that is bound straight to an animation.
#[derive(Clone, Copy)]
pub(crate) struct Follower {
    pub(crate) stage: usize,
    pub(crate) handle: Handle,
    pub(crate) layer: usize,
    pub(crate) prop: PropId,
    /// What the prop sets, if that is a number of the look which nothing can be laid over.
    pub(crate) dial: Option<Dial>,
}

/// The usual case, copied out so that a frame need not visit the animation: a tween that turns one dial.
struct Glide {
    tween: Tween,
    start: f64,
    from: f64,
    to: f64,
    follower: Follower,
    dial: Dial,
}

pub(super) struct Entry {
    animation: Animation,
    /// Until then its followers have their values, as while it is delayed. Infinite once it needs no frame.
    due: f64,
    glide: Option<Glide>,
}

/// The animations that have followers, and are moving or have just been changed.
#[derive(Default)]
pub(super) struct Followed(Vec<Entry>);

impl Followed {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Has the next frame look at an animation afresh.
    pub(super) fn wake(&mut self, animation: &Animation, state: &mut State, now: f64) {
        let entry = Entry { animation: animation.clone(), due: now, glide: None };
        if let Some(at) = state.listed_at {
            self.0[at] = entry;
        } else {
            state.listed_at = Some(self.0.len());
            self.0.push(entry);
        }
    }

    /// Gives each follower its value, and says when one next needs another.
    pub(super) fn update(&mut self, stages: &mut Stages, now: f64) -> Result<Option<f64>, Exceeded> {
        let (mut at, mut has_ended) = (0, false);
        loop {
            at += glide(&self.0[at..], stages, now);
            let Some(entry) = self.0.get_mut(at) else { break };
            if entry.due <= now {
                let state = &mut *entry.animation.0.borrow_mut();
                entry.due = state.update_followers(stages, now)?.unwrap_or(f64::INFINITY);
                entry.glide = state.glide();
            }
            has_ended |= entry.due == f64::INFINITY;
            at += 1;
        }
        if has_ended {
            self.drop_ended();
        }
        if self.0.iter().any(|entry| entry.due <= now) {
            return Ok(Some(now));
        }
        Ok(self.0.iter().map(|entry| entry.due).reduce(f64::min))
    }

    fn drop_ended(&mut self) {
        let mut places = 0..;
        self.0.retain(|entry| {
            let place = if entry.due.is_finite() { places.next() } else { None };
            entry.animation.0.borrow_mut().listed_at = place;
            place.is_some()
        });
    }
}

/// Moves the glides on one stage that `entries` starts with, and says how many there were.
#[inline(never)]
fn glide(entries: &[Entry], stages: &mut Stages, now: f64) -> usize {
    let Some(Entry { glide: Some(first), .. }) = entries.first() else { return 0 };
    let Some(Some(stage)) = stages.get_mut(first.follower.stage) else { return 0 };
    let stage = &mut **stage;
    let stopped = entries.iter().position(|entry| {
        let Some(glide) = entry.glide.as_ref().filter(|it| it.follower.stage == first.follower.stage) else {
            return true;
        };
        let Some(progress) = glide.tween.progress_on_its_way(now - glide.start) else {
            return entry.due <= now;
        };
        let value = glide.from * (1.0 - progress) + glide.to * progress;
        !stage.turn(glide.follower.handle, glide.follower.layer, glide.dial, value as f32)
    });
    stopped.unwrap_or(entries.len())
}

impl State {
    fn glide(&self) -> Option<Glide> {
        let (Motion::Tween(tween), None, &[follower]) = (&self.motion, self.rest, &self.followers[..]) else {
            return None;
        };
        let (from, to) = (self.from[0], self.to.channels[0]);
        follower.dial.map(|dial| Glide { tween: tween.clone(), start: self.start, from, to, follower, dial })
    }

    /// Gives each follower its value, and says when they next need one.
    fn update_followers(&mut self, stages: &mut Stages, now: f64) -> Result<Option<f64>, Exceeded> {
        let (value, _) = self.sample(now);
        self.followers.retain(
            |it| matches!(stages.get(it.stage), Some(Some(stage)) if stage.resolve(it.handle).is_some()),
        );
        for follower in &self.followers {
            let Some(stage) = &mut stages[follower.stage] else { continue };
            stage.budget.charge(1)?;
            stage.set_layer(
                follower.handle.node,
                follower.layer,
                value.to_prop(&follower.prop.info().kind).map(Setting::Style),
            )?;
        }
        Ok(self.next_change(now).filter(|_| !self.followers.is_empty()))
    }
}
