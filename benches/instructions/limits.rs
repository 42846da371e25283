//! What limits cost a script that behaves.

use std::hint::black_box;

use gungraun::prelude::*;
use lanai::sandbox::{Budget, Guard, Limits};
use mlua::{Function, Lua};

struct Script {
    lua: Lua,
    guard: Option<Guard>,
    main: Function,
}

fn load(limits: Option<Limits>) -> Script {
    let lua = Lua::new();
    lua.sandbox(true).unwrap();
    let main = lua.load(include_str!("../scripts/compute.luau")).into_function().unwrap();
    Script { guard: limits.map(|limits| Guard::install(&lua, Budget::new(limits))), lua, main }
}

fn time_and_memory(steps: Option<u64>) -> Option<Limits> {
    let mut limits = Limits::default();
    // Callgrind is slow.
    limits.time = Some(std::time::Duration::from_secs(600));
    limits.memory = Some(64 << 20);
    limits.steps = steps;
    Some(limits)
}

#[library_benchmark(setup = load)]
#[bench::no_limits(None)]
#[bench::time_and_memory(time_and_memory(None))]
#[bench::steps_too(time_and_memory(Some(u64::MAX)))]
fn compute(script: Script) -> Lua {
    let run = || script.main.call::<u32>(()).unwrap();
    let sum = script.guard.as_ref().map_or_else(run, |guard| guard.enter(run).unwrap());
    assert_eq!(sum, 121_393 + 25_997 + 60_000 + 10_007);
    script.lua
}

#[library_benchmark(setup = load)]
#[bench::time_and_memory(time_and_memory(None))]
fn a_thousand_empty_entries(script: Script) -> Lua {
    let guard = script.guard.unwrap();
    for entry in 0..1000 {
        black_box(guard.enter(|| entry)).unwrap();
    }
    script.lua
}

library_benchmark_group!(name = limits_bench, benchmarks = [compute, a_thousand_empty_entries]);
