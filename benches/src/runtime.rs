//! Runs the shared workloads through Lanai's public API.

use std::collections::HashMap;
use std::time::Duration;

use lanai::{Builder, Button, Fonts, Input, Limits, Modifiers, NodeInfo, Ui};
use lanai_workloads::{FRAME, Outcome, Runtime, STARTUP, TABLE, Workload};

use crate::MEMORY_LIMIT;

/// Loading also mounts. This holds the mount back until the first frame, so that the two are measured apart.
const BUILD_THEN_WAIT: &str = "local root = require('./workload') task.wait() return root";

/// What interfaces share.
pub struct Lanai(Fonts);

impl Lanai {
    /// With limits on, as a host would have them, but long enough for callgrind.
    pub fn builder(&self, [width, height]: [f32; 2]) -> Builder {
        let mut limits = Limits::default();
        (limits.time, limits.memory) = (Some(Duration::from_secs(3600)), Some(MEMORY_LIMIT));
        Ui::builder().limits(limits).fonts(self.0.clone()).size(width, height)
    }
}

impl Runtime for Lanai {
    type Ui = Ui;

    fn new() -> Self {
        Self(Fonts::new())
    }

    fn build(&self, script: &str, workload: &Workload) -> Ui {
        let builder = self.builder(workload.viewport);
        let loaded = if workload.steps > 0 || [STARTUP.name, TABLE.name].contains(&workload.name) {
            builder.load(workload.name, script)
        } else {
            builder
                .files(HashMap::from([("workload.luau", script.to_owned())]))
                .load("main.luau", BUILD_THEN_WAIT)
        };
        loaded.unwrap_or_else(|error| panic!("{error}"))
    }

    fn mount(&self, ui: &mut Ui) {
        assert!(!ui.frame(ui.now()).list.items().is_empty());
    }

    fn step(&self, ui: &mut Ui) {
        ui.frame(ui.now() + FRAME);
    }

    fn aim(&self, ui: &mut Ui, action: &str) {
        fn find(node: &NodeInfo, text: &str) -> Option<[f32; 2]> {
            let middle = [node.bounds.x + node.bounds.w / 2.0, node.bounds.y + node.bounds.h / 2.0];
            let own = (node.text.as_deref() == Some(text)).then_some(middle);
            own.or_else(|| node.children.iter().find_map(|child| find(child, text)))
        }
        let at = |text| ui.inspect().and_then(|root| find(&root, text)).expect("the target is there");
        let [x, y] = match action {
            "select" => [200.0, 110.0],
            "remove" => at("×"),
            button => at(button),
        };
        ui.handle(&Input::PointerMoved { x, y });
        // So long after the last click that the next is no double one.
        ui.frame(ui.now() + Duration::from_secs(1));
    }

    fn act(&self, ui: &mut Ui, _: &str) {
        ui.handle(&Input::PointerDown(Button::Primary, Modifiers::default()));
        ui.handle(&Input::PointerUp(Button::Primary));
        assert!(ui.frame(ui.now()).damage.is_some() && ui.take_errors().is_empty());
    }

    fn outcome(&self, ui: &mut Ui) -> Outcome {
        fn add(outcome: &mut Outcome, node: &NodeInfo) {
            if node.children.is_empty() {
                outcome.add_leaf(node.bounds.bottom(), node.text.as_deref());
            }
            node.children.iter().for_each(|child| add(outcome, child));
        }
        assert_eq!(ui.take_errors(), []);
        let mut outcome = Outcome::default();
        add(&mut outcome, &ui.inspect().expect("something is mounted"));
        outcome
    }
}
