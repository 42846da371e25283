//! What every pass that pays into a budget relies on.

use std::cell::Cell;
use std::rc::Rc;

use lanai_budget::{Budget, Limit, Limits};

fn budget(change: impl FnOnce(&mut Limits)) -> Budget {
    let mut limits = Limits::default();
    change(&mut limits);
    Budget::new(limits)
}

#[test]
fn the_last_step_can_be_spent_and_no_more() {
    let budget = budget(|it| it.steps = Some(10));
    assert!(budget.charge(4).is_ok());
    assert_eq!((budget.steps_used(), budget.steps_left()), (4, Some(6)));
    assert!(budget.charge(6).is_ok());
    assert_eq!(budget.charge(1).unwrap_err().limit, Limit::Steps);
}

#[test]
fn the_first_limit_stays_reached_until_a_reset() {
    let budget = budget(|it| it.steps = Some(10));
    assert!(budget.at_most(Limit::TreeDepth, 5, 5).is_ok());
    let first = budget.at_most(Limit::TreeDepth, 6, 5);
    assert!(first.is_err());
    assert_eq!([budget.check(), budget.charge(0), budget.charge(11)], [first; 3]);
    budget.reset();
    assert!(budget.charge(10).is_ok());
}

#[test]
fn another_thread_can_say_that_time_is_up() {
    let budget = Budget::default();
    let expiry = budget.expiry();
    std::thread::spawn(move || expiry.expire()).join().unwrap();
    assert_eq!(budget.charge(1).unwrap_err().limit, Limit::Time);
}

#[test]
fn a_failed_hold_counts_nothing() {
    let budget = budget(|it| it.memory = Some(100));
    let mut lease = budget.lease(60).unwrap();
    for bytes in [101, usize::MAX] {
        assert_eq!(lease.resize(bytes).unwrap_err().limit, Limit::Memory);
        assert_eq!(budget.held(), 60);
    }
    budget.reset();
    lease.resize(100).unwrap();
    lease.resize(10).unwrap();
    assert_eq!(budget.held(), 10);
    drop(lease);
    assert_eq!(budget.held(), 0);
}

#[test]
fn the_pressure_hook_may_make_room() {
    let budget = budget(|it| it.memory = Some(100));
    let garbage = Cell::new(budget.lease(80).ok());
    budget.on_pressure(move |budget| {
        garbage.take();
        budget.at_most(Limit::Memory, budget.held(), 100)
    });
    assert!(budget.hold(80).is_ok());
    assert!(budget.hold(80).is_err());
    assert_eq!(budget.held(), 80);
}

#[test]
fn the_owner_hears_of_a_limit() {
    let (budget, heard) = (Budget::default(), Rc::new(Cell::new(false)));
    let hears = heard.clone();
    budget.on_exceeded(move || hears.set(true));
    budget.charge(1).unwrap();
    assert!(!heard.get());
    budget.exceed(Limit::NodeCount, 1);
    assert!(heard.get());
}

#[test]
fn a_limit_is_described_in_its_own_unit() {
    let describe = |limit, allowed| Budget::default().exceed(limit, allowed).to_string();
    assert_eq!(describe(Limit::Memory, 64 << 20), "memory limit reached (64 MiB)");
    assert_eq!(describe(Limit::ParagraphSize, 2048), "paragraph size limit reached (2 KiB)");
    assert_eq!(describe(Limit::SourceSize, 1000), "source size limit reached (1000 bytes)");
    assert_eq!(describe(Limit::Time, 250), "time limit reached (250 ms)");
}
