//! Gives each prop that is bound straight to an animation its value for a frame.

use std::cell::RefMut;

use lanai_budget::{Budget, Exceeded};

use super::motion::Motion;
use super::{Animated, Animation, State};
use crate::props::Kind;
use crate::stage::{Handle, Stage};

type Stages<'a> = [Option<RefMut<'a, Stage>>];

/// A prop that is bound straight to an animation.
#[derive(Clone, Copy)]
pub(crate) struct Follower {
    pub(crate) stage: usize,
    pub(crate) handle: Handle,
    pub(crate) slot: usize,
    pub(crate) kind: &'static Kind,
}

pub(super) struct Listed {
    animation: Animation,
    /// Until then its followers have their values, as while it is delayed. Infinite once it needs no frame.
    due: f64,
}

/// The animations that have followers, and are moving or have just been changed.
#[derive(Default)]
pub(super) struct Followed(Vec<Listed>);

impl Followed {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Has the next frame look at an animation afresh.
    pub(super) fn wake(&mut self, animation: &Animation, state: &mut State, now: f64) {
        if let Some(at) = state.listed_at {
            self.0[at].due = now;
        } else {
            state.listed_at = Some(self.0.len());
            self.0.push(Listed { animation: animation.clone(), due: now });
        }
    }

    /// Gives each follower its value, and says when one next needs another.
    #[inline(never)]
    pub(super) fn update(
        &mut self,
        stages: &mut Stages,
        now: f64,
        budget: &Budget,
    ) -> Result<Option<f64>, Exceeded> {
        let (mut soonest, mut latest) = (f64::INFINITY, now);
        for listed in &mut self.0 {
            if listed.due <= now {
                listed.due = listed.animation.0.borrow_mut().update_followers(stages, now, budget)?;
            }
            // `min` and `max` would test for NaN.
            soonest = if listed.due < soonest { listed.due } else { soonest };
            latest = if listed.due > latest { listed.due } else { latest };
        }
        if latest == f64::INFINITY {
            self.drop_ended();
        }
        Ok(soonest.is_finite().then_some(soonest))
    }

    fn drop_ended(&mut self) {
        let mut places = 0..;
        self.0.retain(|listed| {
            let place = if listed.due.is_finite() { places.next() } else { None };
            listed.animation.0.borrow_mut().listed_at = place;
            place.is_some()
        });
    }
}

impl Follower {
    /// Says whether its prop is one that can take a number in place.
    #[inline(always)]
    fn give_number(&self, number: f64, stages: &mut Stages) -> Result<bool, Exceeded> {
        let Some(Some(stage)) = stages.get_mut(self.stage) else { return Ok(false) };
        stage.set_number(self.handle, self.slot, number as f32)
    }

    /// Says whether its node is still mounted.
    fn give(&self, value: &Animated, stages: &mut Stages) -> Result<bool, Exceeded> {
        if self.give_number(value.channels[0], stages)? {
            return Ok(true);
        }
        let Some(Some(stage)) = stages.get_mut(self.stage) else { return Ok(false) };
        let Some(prop) = value.to_prop(self.kind) else { return Ok(false) };
        stage.set_style_prop(self.handle, self.slot, prop)
    }
}

impl State {
    /// Gives each follower its value, and says when they next need one. Most animations are a tween of one number.
    #[inline(always)]
    fn update_followers(&mut self, stages: &mut Stages, now: f64, budget: &Budget) -> Result<f64, Exceeded> {
        if let (Motion::Tween(tween), None, [only]) = (&self.motion, &self.rest, &self.followers[..])
            && let Some(progress) = tween.progress_on_its_way(now - self.start)
            && only.give_number(self.blend(progress).channels[0], stages)?
        {
            return Ok(now);
        }
        self.update_any_followers(stages, now, budget)
    }

    #[inline(never)]
    fn update_any_followers(
        &mut self,
        stages: &mut Stages,
        now: f64,
        budget: &Budget,
    ) -> Result<f64, Exceeded> {
        budget.charge(self.followers.len() as u64)?;
        let (value, mut has_lost_any) = (self.sample(now).0, self.followers.is_empty());
        for follower in &self.followers {
            has_lost_any |= !follower.give(&value, stages)?;
        }
        let is_followed = !has_lost_any || self.drop_unmounted(stages);
        Ok(self.next_change(now).filter(|_| is_followed).unwrap_or(f64::INFINITY))
    }

    /// Says whether any follower is left.
    #[cold]
    fn drop_unmounted(&mut self, stages: &Stages) -> bool {
        self.followers.retain(
            |it| matches!(stages.get(it.stage), Some(Some(stage)) if stage.resolve(it.handle).is_some()),
        );
        !self.followers.is_empty()
    }
}
