//! Tweens and springs, the props that follow them with no Luau in between, and transitions.

mod followers;
mod motion;
mod paint;
mod transitions;
mod value;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use lanai_budget::{Budget, Exceeded, Held};
use mlua::{ExternalResult, StackValue};
use smallvec::SmallVec;

use followers::Followed;
pub(crate) use followers::Follower;
use motion::Motion;
pub(crate) use transitions::{Moment, Transitions};
pub(crate) use value::Animated;
use value::Channels;

use crate::props::{Resources, Tween};
use crate::stage::Stages;

/// What Luau holds.
#[derive(Clone)]
pub(crate) struct Animation(Rc<RefCell<State>>);

struct State {
    motion: Motion,
    /// The present leg: it began at `start` with this position and velocity.
    start: f64,
    from: Channels,
    velocity: Channels,
    to: Animated,
    /// Where it came to rest.
    rest: Option<Animated>,
    followers: SmallVec<[Follower; 1]>,
    /// Its place among those that are [`Followed`].
    listed_at: Option<usize>,
    held: Held,
}

/// What an animation holds before it has followers.
const BYTES: usize = size_of::<State>() + size_of::<followers::Listed>();

impl State {
    /// The value and its velocity.
    #[inline(never)]
    fn sample(&mut self, now: f64) -> (Animated, Channels) {
        if let Some(rest) = self.rest {
            return (rest, [0.0; 4]);
        }
        let (to, elapsed) = (self.to.channels, now - self.start);
        let (channels, velocity, has_ended) = match &self.motion {
            Motion::Tween(tween) => {
                let (progress, has_ended) = tween.progress(elapsed);
                (self.blend(progress).channels, [0.0; 4], has_ended)
            }
            Motion::Spring(spring) => match spring.state(self.from, self.velocity, to, elapsed) {
                Some((position, velocity)) => (position, velocity, false),
                None => (to, [0.0; 4], true),
            },
        };
        let value = Animated { channels, ..self.to };
        self.rest = has_ended.then_some(value);
        (value, velocity)
    }

    #[inline(always)]
    fn blend(&self, progress: f64) -> Animated {
        Animated { channels: self.from, ..self.to }.blend(self.to, progress)
    }

    /// When the value next changes, if it is on its way.
    fn next_change(&self, now: f64) -> Option<f64> {
        let delay = if let Motion::Tween(tween) = &self.motion { tween.delay } else { 0.0 };
        self.rest.is_none().then_some(now.max(self.start + delay))
    }
}

fn same_unit(a: Animated, b: Animated) -> mlua::Result<()> {
    let message = "an animation cannot go between a number, a percentage and a colour: keep to one of them";
    if a.unit == b.unit { Ok(()) } else { Err(mlua::Error::runtime(message)) }
}

/// The animations of one VM that need frames.
#[derive(Default)]
pub(crate) struct Animations {
    followed: RefCell<Followed>,
    /// The earliest time at which one of them changes.
    followers_due: Cell<Option<f64>>,
    /// The same for those that Luau has read.
    readers_due: Cell<Option<f64>>,
    /// The time for which all followers are up to date.
    ticked_at: Cell<Option<f64>>,
    usual_transition: OnceCell<Rc<Tween>>,
}

fn sooner(due: &Cell<Option<f64>>, time: Option<f64>) {
    due.set(due.get().into_iter().chain(time).reduce(f64::min));
}

impl Animations {
    pub(crate) fn create(
        &self,
        is_spring: bool,
        target: &StackValue,
        options: &StackValue,
        now: f64,
        resources: &Resources,
    ) -> mlua::Result<Animation> {
        let to = Animated::read(target)?;
        let (motion, from) = motion::read(is_spring, options, resources)?;
        same_unit(to, from.unwrap_or(to))?;
        Ok(Animation(Rc::new(RefCell::new(State {
            motion,
            start: now,
            from: from.unwrap_or(to).channels,
            velocity: [0.0; 4],
            to,
            rest: from.is_none().then_some(to),
            followers: SmallVec::new(),
            listed_at: None,
            held: resources.budget.lease(BYTES).into_lua_err()?,
        }))))
    }

    /// That of a node which needs one and has none.
    pub(crate) fn usual_transition(&self, resources: &Resources) -> mlua::Result<&Rc<Tween>> {
        match self.usual_transition.get() {
            Some(tween) => Ok(tween),
            None => Tween::lasting(Tween::TRANSITION, resources)
                .map(|it| self.usual_transition.get_or_init(|| it.into())),
        }
    }

    /// Sends an animation to a new target, from where it is and as fast as it is going.
    pub(crate) fn retarget(&self, animation: &Animation, to: Animated, now: f64) -> mlua::Result<()> {
        let mut state = animation.0.borrow_mut();
        same_unit(to, state.to)?;
        if to != state.to {
            let (from, velocity) = state.sample(now);
            (state.start, state.from, state.velocity, state.to, state.rest) =
                (now, from.channels, velocity, to, None);
            self.list(animation, &mut state, now);
        }
        Ok(())
    }

    /// Ends an animation whose owner is gone, at its target.
    pub(crate) fn stop(&self, animation: &Animation, now: f64) {
        let mut state = animation.0.borrow_mut();
        if state.rest.is_none() {
            state.rest = Some(state.to);
            self.list(animation, &mut state, now);
        }
    }

    /// The value for Luau, and whether it will change.
    pub(crate) fn read(&self, animation: &Animation, now: f64) -> (Animated, bool) {
        let mut state = animation.0.borrow_mut();
        let (value, _) = state.sample(now);
        sooner(&self.readers_due, state.next_change(now));
        (value, state.rest.is_none())
    }

    /// Binds a prop to an animation, unless the value is not of the prop's kind.
    pub(crate) fn follow(
        &self,
        animation: &Animation,
        follower: Follower,
        stages: &Stages,
        now: f64,
    ) -> Result<bool, Exceeded> {
        let mut state = animation.0.borrow_mut();
        if state.to.to_prop(follower.kind).is_none() {
            return Ok(false);
        }
        if state.followers.len() == state.followers.capacity() {
            state.followers.retain(|it| {
                stages.get(it.stage).is_some_and(|stage| stage.borrow().resolve(it.handle).is_some())
            });
            let room = state.followers.len().max(1);
            state.followers.reserve(room);
            let bytes = BYTES + state.followers.capacity() * size_of::<Follower>();
            state.held.resize(bytes)?;
        }
        state.followers.push(follower);
        self.list(animation, &mut state, now);
        Ok(true)
    }

    fn list(&self, animation: &Animation, state: &mut State, now: f64) {
        if !state.followers.is_empty() {
            self.followed.borrow_mut().wake(animation, state, now);
            sooner(&self.followers_due, Some(now));
            self.ticked_at.set(None);
        }
    }

    /// Whether Luau has read a value that is different by now. It is told once.
    pub(crate) fn take_readers_due(&self, now: f64) -> bool {
        self.readers_due.get().is_some_and(|due| due < now) && self.readers_due.take().is_some()
    }

    /// When a frame is next needed.
    pub(crate) fn due(&self) -> Option<f64> {
        self.followers_due.get().into_iter().chain(self.readers_due.get()).reduce(f64::min)
    }

    /// Gives each follower its value for this time, and says whether any could have changed.
    pub(crate) fn tick(&self, stages: &Stages, now: f64, budget: &Budget) -> Result<bool, Exceeded> {
        if self.followers_due.get().is_none_or(|due| due > now)
            || self.ticked_at.replace(Some(now)) == Some(now)
        {
            return Ok(false);
        }
        let mut followed = self.followed.borrow_mut();
        budget.charge(followed.len() as u64)?;
        let stages = stages.all();
        let mut stages: SmallVec<[_; 1]> =
            stages.iter().map(|stage| stage.as_ref().map(|stage| stage.borrow_mut())).collect();
        self.followers_due.set(followed.update(&mut stages, now, budget)?);
        Ok(true)
    }
}
