//! Runs one workload on zgx-script: `lanai-peers NAME[:KIND] [SIZE]`.
#![forbid(unsafe_code)]

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use lanai_workloads::{ANIME, FRAME, Meter, Outcome, Runtime, Workload};
use zgx::compose::TaskRunner;
use zgx::compose::prelude::{View, provide};
use zgx::frame::{Frame, FrameClock};
use zgx::scene::NodeKind;
use zgx::task::LocalExecutor;
use zgx_gpu::TextServices;
use zgx_script::{Limits, ScriptHost};

struct Peer {
    /// Without these the peer only estimates the size of text.
    text: TextServices,
}

struct Interface {
    ui: zgx::widgets::Ui,
    host: ScriptHost,
    unmounted: Option<View>,
    /// Only where the script animates, so that the other workloads do not pay for it.
    timeline: Option<Timeline>,
}

struct Timeline {
    executor: Rc<RefCell<LocalExecutor>>,
    clock: FrameClock,
    start: Instant,
    frames: u32,
}

impl Timeline {
    fn new() -> Self {
        let executor = Rc::new(RefCell::new(LocalExecutor::new()));
        Self { executor, clock: FrameClock::new(), start: Instant::now(), frames: 0 }
    }

    fn provide_to(&self, view: View) -> View {
        provide(TaskRunner::from_executor(self.executor.clone()), provide(self.clock.clone(), view))
    }

    fn advance(&mut self) {
        self.frames += 1;
        let time = self.start + FRAME * self.frames;
        self.clock.deliver(Frame { index: self.frames.into(), time, interval: FRAME });
    }
}

impl Interface {
    /// The peer's renderer would go on to list the items to paint, which is not counted.
    fn finish_frame(&mut self) {
        if let Some(timeline) = &self.timeline {
            while timeline.executor.borrow_mut().tick() > 0 {}
        }
        self.ui.prepare_frame();
        self.ui.scene.borrow_mut().flush();
    }
}

impl Runtime for Peer {
    type Ui = Interface;

    fn new() -> Self {
        let text = TextServices::new();
        // The font that Lanai embeds.
        text.text_system().borrow_mut().db_mut().set_sans_serif_family("DejaVu Sans");
        Self { text }
    }

    fn script(workload: &Workload) -> String {
        let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts");
        workload.script_in(&own).unwrap_or_else(|| workload.script())
    }

    fn build(&self, script: &str, workload: &Workload) -> Interface {
        let ui = zgx::widgets::Ui::new(workload.viewport[0], workload.viewport[1]);
        self.text.install(&mut ui.scene.borrow_mut());
        // Callgrind is slow.
        let hour = Duration::from_secs(3600);
        let limits = Limits { load: hour, call: hour, ..Limits::default() };
        let host = ScriptHost::inline(&ui.runtime, workload.name, script).limits(limits);
        host.reload().unwrap_or_else(|error| panic!("{error}"));
        let timeline = (workload.name == ANIME.name).then(Timeline::new);
        Interface { unmounted: Some(host.view()), ui, host, timeline }
    }

    fn mount(&self, interface: &mut Interface) {
        let view = interface.unmounted.take().expect("it is mounted once");
        interface.ui.mount(match &interface.timeline {
            Some(timeline) => timeline.provide_to(view),
            None => view,
        });
        interface.finish_frame();
        if let Some(timeline) = &mut interface.timeline {
            timeline.start = Instant::now();
        }
    }

    fn step(&self, interface: &mut Interface) {
        match &mut interface.timeline {
            Some(timeline) => timeline.advance(),
            None => assert!(interface.host.run_command("step")),
        }
        interface.finish_frame();
    }

    fn aim(&self, _: &mut Interface, _: &str) {}

    fn act(&self, interface: &mut Interface, action: &str) {
        assert!(interface.host.run_command(action));
        interface.finish_frame();
    }

    fn outcome(&self, interface: &mut Interface) -> Outcome {
        assert_eq!(interface.host.error().get(), None);
        let scene = interface.ui.scene.borrow();
        let (mut outcome, mut pending) = (Outcome::default(), vec![scene.root()]);
        while let Some(node) = pending.pop() {
            let bounds = scene.bounds(node);
            let text = if let NodeKind::Text { text, .. } = scene.kind(node) { Some(&**text) } else { None };
            if scene.children(node).is_empty() {
                outcome.add_leaf(bounds.y + bounds.height, text);
            }
            pending.extend(scene.children(node).iter().rev());
        }
        outcome
    }
}

fn main() {
    let (name, size) = lanai_workloads::arguments();
    let workload = Workload::named(name.leak()).expect("the first argument names a workload");
    let mut meter = Meter::default();
    let outcome = workload.sized(size).run::<Peer>(&mut meter);
    meter.report(&outcome);
}
