//! Runs one stage's transitions. A node's layers decide its style at once; until its transition ends, each frame
//! lays the eased values over that.

use std::collections::BTreeMap;
use std::rc::Rc;

use lanai_budget::{Exceeded, Held};
use lanai_scene::StyleRef;
use smallvec::SmallVec;

use super::paint::{self, Paint};
use super::value::Animated;
use crate::props::{PropId, Tween};
use crate::stage::{Handle, Stage};

const ANIMATE_MOVES: PropId = PropId::named("animate_moves");

/// One value on its way to the node's own.
struct Track {
    /// In a [`Paint`].
    place: usize,
    from: Animated,
    start: f64,
    tween: Rc<Tween>,
}

struct Running {
    handle: Handle,
    /// What the node's layers give.
    target: Paint,
    tracks: SmallVec<[Track; 2]>,
    /// When a node that is leaving began to, and how it goes.
    exit: Option<(f64, Rc<Tween>)>,
    _held: Held,
}

#[derive(Default)]
pub(crate) struct Transitions {
    /// By the node's serial, so that a frame sees to them in the same order on every machine.
    running: BTreeMap<u64, Running>,
    /// The nodes that may glide, and where layout last put each.
    movers: Vec<(Handle, Option<[f32; 2]>)>,
    /// The stage's count of layouts when they were last looked at.
    laid_out: u64,
    /// The time for which all nodes have their values.
    shown_at: Option<f64>,
}

/// The time of a frame, and what it brings.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub(crate) now: f64,
    /// For a node that has `enter`, `exit` or `animate_moves`, and no transition.
    pub(crate) usual: &'a Rc<Tween>,
}

impl Transitions {
    /// Whether another frame is needed.
    pub(crate) fn are_running(&self) -> bool {
        !self.running.is_empty()
    }

    /// Whether [`update`](Self::update) has anything to do.
    pub(crate) fn are_due(&self, stage: &Stage, now: f64) -> bool {
        let is_asked = !stage.motion.mounted.is_empty() || !stage.motion.restyled.is_empty();
        is_asked || self.are_running() && self.shown_at != Some(now)
    }

    /// Starts what the stage's changes call for, and gives each node its values for this time.
    pub(crate) fn update(&mut self, stage: &mut Stage, moment: Moment) -> Result<(), Exceeded> {
        let (mounted, restyled) =
            (std::mem::take(&mut stage.motion.mounted), std::mem::take(&mut stage.motion.restyled));
        stage.budget.charge((mounted.len() + restyled.len()) as u64)?;
        // What a new node's live props first give is no change.
        let first_new = mounted.first().map_or(u64::MAX, |handle| handle.serial);
        for (handle, before) in restyled.into_values().take_while(|(handle, _)| handle.serial < first_new) {
            self.start(stage, handle, &before, false, moment)?;
        }
        for handle in mounted {
            if stage.resolve(handle).is_some()
                && let Some(before) = stage.finish_entering(handle.node)?
            {
                self.start(stage, handle, &before, true, moment)?;
                self.movers.extend(
                    stage.resolve(handle).filter(|it| it.may_set(ANIMATE_MOVES)).map(|_| (handle, None)),
                );
            }
        }
        self.show(stage, moment.now)
    }

    /// Has each node that layout has moved glide from where it was.
    pub(crate) fn follow_layout(&mut self, stage: &mut Stage, moment: Moment) -> Result<(), Exceeded> {
        let laid_out = stage.scene.work().laid_out;
        if std::mem::replace(&mut self.laid_out, laid_out) == laid_out {
            return Ok(());
        }
        stage.budget.charge(self.movers.len() as u64)?;
        let (mut movers, mut has_moved_any) = (std::mem::take(&mut self.movers), false);
        movers.retain(|&(handle, _)| stage.resolve(handle).is_some());
        for (handle, last) in &mut movers {
            let place = stage.scene.layout_box(handle.node).map(|it| [it.x, it.y]);
            if let (Some(old), Some(new)) = (std::mem::replace(last, place), place)
                && old != new
                && stage.resolve(*handle).is_some_and(|it| it.flag(ANIMATE_MOVES))
            {
                // A translation is in the node's own units.
                let around = stage.scene.parent(handle.node).map_or(1.0, |parent| stage.scene.zoom(parent));
                let zoom = stage.scene.zoom(handle.node) / around;
                self.glide(stage, *handle, [0, 1].map(|axis| (old[axis] - new[axis]) / zoom), moment)?;
                has_moved_any = true;
            }
        }
        self.movers = movers;
        if has_moved_any { self.show(stage, moment.now) } else { Ok(()) }
    }

    /// Whether there is any node for [`follow_layout`](Self::follow_layout) to look at.
    pub(crate) fn has_movers(&self) -> bool {
        !self.movers.is_empty()
    }

    /// Eases a node from what it shows to what its style now has.
    fn start(
        &mut self,
        stage: &Stage,
        handle: Handle,
        before: &StyleRef,
        is_entering: bool,
        Moment { now, usual }: Moment,
    ) -> Result<(), Exceeded> {
        let (Some(instance), Some(style)) = (stage.resolve(handle), stage.scene.style(handle.node)) else {
            return Ok(());
        };
        let (target, is_leaving) =
            (paint::of(style.props(), &stage.scene, handle.node), instance.is_leaving());
        let tween = instance.transition().or((is_entering || is_leaving).then_some(usual));
        if !self.running.contains_key(&handle.serial) && (tween.is_none() || before == style && !is_leaving) {
            return Ok(());
        }
        let running = self.entry(stage, handle, before)?;
        let shown = running.shown(now);
        for place in (0..paint::COUNT).filter(|&place| target[place] != running.target[place]) {
            running.tracks.retain(|track| track.place != place);
            if let (Some(from), Some(_), Some(tween)) = (shown[place], target[place], tween) {
                running.tracks.push(Track { place, from, start: now, tween: tween.clone() });
            }
        }
        running.target = target;
        if is_leaving && running.exit.is_none() {
            running.exit = tween.map(|tween| (now, tween.clone()));
        }
        Ok(())
    }

    fn glide(&mut self, stage: &Stage, handle: Handle, by: [f32; 2], moment: Moment) -> Result<(), Exceeded> {
        let (Some(instance), Some(style)) = (stage.resolve(handle), stage.scene.style(handle.node)) else {
            return Ok(());
        };
        let (running, tween) =
            (self.entry(stage, handle, style)?, instance.transition().unwrap_or(moment.usual));
        let shown = running.shown(moment.now);
        for (place, by) in paint::TRANSLATION.into_iter().zip(by).filter(|&(_, by)| by != 0.0) {
            let from = Animated::of_number(f64::from(shown[place].map_or(0.0, Animated::number) + by));
            running.tracks.retain(|track| track.place != place);
            running.tracks.push(Track { place, from, start: moment.now, tween: tween.clone() });
        }
        Ok(())
    }

    /// The node's running transition, or else a new one that rests at `style`.
    fn entry(&mut self, stage: &Stage, handle: Handle, style: &StyleRef) -> Result<&mut Running, Exceeded> {
        use std::collections::btree_map::Entry;
        Ok(match self.running.entry(handle.serial) {
            Entry::Occupied(running) => running.into_mut(),
            Entry::Vacant(place) => place.insert(Running {
                handle,
                target: paint::of(style.props(), &stage.scene, handle.node),
                tracks: SmallVec::new(),
                exit: None,
                _held: stage.budget.lease(2 * size_of::<Running>() + paint::COUNT * size_of::<Track>())?,
            }),
        })
    }

    fn show(&mut self, stage: &mut Stage, now: f64) -> Result<(), Exceeded> {
        self.shown_at = Some(now);
        let mut outcome = Ok(());
        self.running
            .retain(|_, running| running.show(stage, now).map_err(|error| outcome = Err(error)) == Ok(true));
        outcome
    }
}

impl Track {
    fn at(&self, target: &Paint, now: f64) -> Option<Animated> {
        Some(self.from.blend(target[self.place]?, self.tween.progress(now - self.start).0))
    }
}

impl Running {
    fn shown(&self, now: f64) -> Paint {
        let mut paint = self.target;
        self.tracks.iter().for_each(|track| paint[track.place] = track.at(&self.target, now));
        paint
    }

    /// Gives the node its values, and says whether it will need more.
    fn show(&mut self, stage: &mut Stage, now: f64) -> Result<bool, Exceeded> {
        stage.budget.charge(1 + self.tracks.len() as u64)?;
        if stage.resolve(self.handle).is_none() {
            return Ok(false);
        }
        let is_instant = stage.reduced_motion;
        let has_ended = |start: f64, tween: &Tween| is_instant || tween.progress(now - start).1;
        let count = self.tracks.len();
        self.tracks.retain(|track| !has_ended(track.start, &track.tween));
        if self.tracks.len() < count {
            stage.finish_transition(self.handle.node)?;
        }
        for track in &self.tracks {
            if let Some(value) = track.at(&self.target, now) {
                stage.scene.set_prop(self.handle.node, &paint::prop(track.place, value))?;
            }
        }
        if self.exit.take_if(|(start, tween)| has_ended(*start, tween)).is_some() {
            stage.finish_leaving(self.handle);
        }
        Ok(self.exit.is_some() || !self.tracks.is_empty())
    }
}
