//! [`Guard`] on a bare VM.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::time::Duration;

use lanai_sandbox::{Budget, Guard};
use mlua::Lua;

use super::*;

fn guarded(limits: Limits) -> (Lua, Guard) {
    let lua = Lua::new();
    let guard = Guard::install(&lua, Budget::new(limits));
    (lua, guard)
}

#[test]
fn the_interrupt_is_set_by_the_memory_alarm() {
    let (lua, guard) = guarded(limits(|it| (it.time, it.memory) = (Some(Duration::MAX), Some(8 * MIB))));
    let safepoint = lua.load("return").into_function().unwrap();
    let entry = guard.enter(|| {
        let alarm = lua.memory_alarm();
        let small = lua.create_buffer_with_capacity(MIB).unwrap();
        safepoint.call::<()>(()).unwrap();
        assert_eq!(lua.memory_alarm(), alarm, "no hook runs below the alarm");

        drop((lua.create_buffer_with_capacity(8 * MIB).unwrap(), small));
        assert_eq!(lua.memory_alarm(), None);
        assert!(guard.memory_used() > 9 * MIB, "the allocator only arms the interrupt");
        safepoint.call::<()>(()).unwrap();
        assert!(guard.memory_used() < MIB && lua.memory_alarm().is_some());
    });
    entry.unwrap();
}

#[test]
fn rust_work_is_stopped_by_the_clock() {
    let (_lua, guard) = guarded(limits(|it| it.time = Some(Duration::from_millis(10))));
    let result = guard.enter(|| while guard.budget().charge(1).is_ok() {});
    assert_eq!(result.unwrap_err().limit, Limit::Time);
}

#[test]
fn one_watchdog_keeps_each_vms_own_time() {
    let (patient_lua, patient) = guarded(limits(|it| it.time = Some(Duration::from_secs(3600))));
    let outcome = patient.enter(|| {
        let hasty = [5, 20, 10].map(|millis| {
            std::thread::spawn(move || {
                let (lua, guard) = guarded(limits(|it| it.time = Some(Duration::from_millis(millis))));
                guard.enter(|| lua.load("while true do end").exec().is_ok()).unwrap_err().allowed
            })
        });
        assert_eq!(hasty.map(|thread| thread.join().unwrap()), [5, 20, 10]);
        patient_lua.load("return 1").eval::<i32>().unwrap()
    });
    assert_eq!(outcome, Ok(1));
}

#[test]
fn the_clock_does_not_run_between_entries() {
    let (lua, guard) = guarded(limits(|it| it.time = Some(Duration::from_millis(1))));
    // On a busy machine even this entry may run out of time.
    let reached = guard.enter(|| ()).err();
    std::thread::sleep(Duration::from_millis(20));
    assert_eq!(guard.budget().check().err(), reached);
    assert_eq!(lua.load("return 1").eval::<i32>().unwrap(), 1);
}

#[test]
fn nested_entries_share_one_budget_and_a_limit_wins() {
    let (_lua, guard) = guarded(limits(|it| it.steps = Some(10)));
    let outer = guard.enter(|| [(); 2].map(|()| guard.enter(|| guard.budget().charge(6).is_ok())));
    assert_eq!(outer.unwrap_err().limit, Limit::Steps);
    assert_eq!(guard.enter(|| guard.budget().charge(6).is_ok()), Ok(true));
}

#[test]
fn a_halt_is_reported_once_and_lasts_for_one_entry() {
    let (lua, guard) = guarded(limits(|_| ()));
    let reports = Rc::new(Cell::new(0));
    let counted = reports.clone();
    guard.on_stop(move |_| counted.set(counted.get() + 1));
    let run = || lua.load("pcall(pcall, type, 1)").exec().is_ok();
    let halted = guard.enter(|| {
        guard.halt();
        [run(), run(), guard.is_stopped()]
    });
    assert_eq!(halted, Ok([false, false, true]));
    assert_eq!((guard.enter(run), reports.get()), (Ok(true), 1));
}

#[test]
fn a_panic_ends_its_entry() {
    let (_lua, guard) = guarded(limits(|it| it.steps = Some(10)));
    let overspend_and_panic = || resume_unwind(Box::new(guard.budget().charge(11)));
    assert!(catch_unwind(AssertUnwindSafe(|| guard.enter::<()>(overspend_and_panic))).is_err());
    assert_eq!(guard.enter(|| guard.is_stopped()), Ok(false));
}

#[test]
fn a_budget_keeps_its_memory_limit_when_its_vm_is_gone() {
    let budget = guarded(limits(|it| it.memory = Some(MIB))).1.budget().clone();
    assert!(budget.hold(MIB).is_ok() && budget.hold(1).is_err());
}
