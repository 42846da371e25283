//! The heap and what Rust holds share one limit, and garbage counts against neither.

use super::*;

fn within(memory: usize) -> impl Iterator<Item = Sandbox> {
    sandboxes(limits(|it| it.memory = Some(memory)))
}

/// Gives scripts `held(bytes)`, a small userdata for which Rust holds that many.
fn with_held(sandbox: Sandbox) -> Sandbox {
    let held = sandbox.lua().create_function(|lua, bytes| {
        lua.create_any_userdata(Sandbox::of(lua).budget().lease(bytes).map_err(mlua::Error::external)?)
    });
    sandbox.set_global("held", held.unwrap()).unwrap();
    sandbox
}

#[test]
fn garbage_from_builtins_is_collected_before_the_memory_limit() {
    let straight_line =
        "r = big .. 'a' r = big .. 'b' r = big:sub(2) r = string.sub(big, 2, 9e5) ".repeat(10);
    let sources = [
        "for i = 1, 40 do string.rep(string.char(i), 1e6) end",
        "for _ = 1, 40 do buffer.create(1e6) end",
        "for _ = 1, 40 do table.create(6e4) end",
        "for i = 1, 1e5 do local _ = { tostring(i) } end",
        "for i = 1, 10 do table.concat(table.create(1000, string.rep(i - 1, 1000))) end",
        "string.gsub('abcdefghijklmnopqrstuvwxyz', '.', function(c) return #string.rep(c, 1e6) end)",
        &format!("local big, r = string.rep('x', 9e5), nil {straight_line}"),
    ];
    for sandbox in within(16 * MIB) {
        // Luau's own collector would let garbage grow as large as this before it began.
        run(&sandbox, "kept = buffer.create(12.5e6)").unwrap();
        for source in sources {
            assert_eq!(reached(run(&sandbox, source)), None, "{source}");
        }
    }
}

#[test]
fn holes_that_garbage_leaves_in_pages_do_not_count() {
    let source = "
        local kept = table.create(80000)
        for i = 1, 400000 do kept[math.random(80000)] = { x = i } local _ = { y = i } end";
    for sandbox in within(9 * MIB) {
        run(&sandbox, source).unwrap();
    }
}

#[test]
fn holes_cannot_pass_the_ceiling() {
    // One object in thirty stays, and keeps a page that no later size can use.
    let source = "
        kept = {}
        for size = 8, 1000, 16 do
            local batch = {}
            for i = 1, 3e6 // (size + 32) do batch[i] = buffer.create(size) end
            for i = 1, #batch, 30 do table.insert(kept, batch[i]) end
        end";
    for sandbox in within(8 * MIB) {
        assert_eq!(reached(run(&sandbox, source)), Some(Limit::Memory));
        assert!(sandbox.memory_used() < 7 * MIB && sandbox.lua().used_memory() <= 16 * MIB);
    }
}

#[test]
fn live_data_meets_the_limit_within_a_sixteenth() {
    for sandbox in within(8 * MIB) {
        let source =
            "kept = {} while true do table.insert(kept, buffer.create(5000)) buffer.create(5000) end";
        assert_eq!(reached(run(&sandbox, source)), Some(Limit::Memory));
        assert!((8 * MIB - MIB / 16..8 * MIB + MIB / 2 + MIB / 16).contains(&sandbox.memory_used()));
    }
}

#[test]
fn the_host_can_free_what_a_stopped_script_kept() {
    for sandbox in within(8 * MIB) {
        for _ in 0..3 {
            assert_eq!(reached(run(&sandbox, "kept = buffer.create(12e6)")), Some(Limit::Memory));
            run(&sandbox, "kept = nil").unwrap();
            run(&sandbox, "buffer.create(7e6)").unwrap();
        }
    }
}

#[test]
fn the_heap_and_held_bytes_share_the_limit() {
    for sandbox in within(8 * MIB).map(with_held) {
        run(&sandbox, "local a, b = buffer.create(3e6), held(4e6)").unwrap();
        for source in [
            "local a, b = buffer.create(5e6), held(4e6)",
            "local a, b = held(4e6), buffer.create(5e6) type(a)",
        ] {
            assert_eq!(
                reached(run(&sandbox, &format!("{source} os.clock()"))),
                Some(Limit::Memory),
                "{source}"
            );
        }
    }
}

#[test]
fn held_bytes_drive_collection() {
    for sandbox in within(8 * MIB).chain(sandboxes(limits(|it| it.memory = None))).map(with_held) {
        run(&sandbox, "for _ = 1, 1000 do held(1e6) end").unwrap();
        assert!(sandbox.budget().held() < 300 * MIB);
    }
}

#[test]
fn work_outside_the_vm_is_not_charged_for_its_garbage() {
    for sandbox in within(8 * MIB) {
        run(&sandbox, "buffer.create(6e6)").unwrap();
        let lease = |bytes| sandbox.enter(|_| Ok(sandbox.budget().lease(bytes).is_ok()));
        assert!(lease(6 * MIB).unwrap());
        assert_eq!(reached(lease(9 * MIB)), Some(Limit::Memory));
        assert!(lease(6 * MIB).unwrap());
    }
}

#[test]
fn a_nearly_full_heap_does_not_thrash() {
    // The weak entry lasts until the next collection.
    let source = "
        local weak = setmetatable({ {} }, { __mode = 'v' })
        collections = 0
        for _ = 1, 4000 do
            buffer.create(4000)
            if not weak[1] then collections += 1 weak[1] = {} end
        end";
    for sandbox in within(16 * MIB) {
        sandbox.lua().gc_collect().unwrap();
        let _ballast = sandbox.budget().lease(16 * MIB - sandbox.memory_used() - 200_000).unwrap();
        // Only the guard's collections are to be counted.
        sandbox
            .lua()
            .gc_set_mode(mlua::state::GcMode::Incremental(mlua::state::GcIncParams::default().goal(10_000)));
        run(&sandbox, source).unwrap();
        assert!((1..=25).contains(&sandbox.global::<u32>("collections").unwrap()));
    }
}

#[test]
fn one_allocation_has_its_own_limit() {
    for sandbox in sandboxes(limits(|it| (it.memory, it.allocation) = (None, MIB))) {
        run(&sandbox, "string.rep('x', 1e6)").unwrap();
        for source in ["string.rep('x', 2e6)", "table.create(1e5)", "buffer.create(2e6)"] {
            assert_eq!(reached(run(&sandbox, source)), Some(Limit::Allocation), "{source}");
        }
    }
}

#[test]
fn any_memory_limit_ends_in_success_or_that_limit() {
    let source = "
        local kept = {}
        for i = 1, 300 do
            kept[i] = coroutine.wrap(function(...) return { pcall(error, { ... }) } end)(held(500), string.rep('x', i * 16))
        end";
    let outcomes = (0..100).flat_map(|step| within(500_000 + step * 10_000)).map(with_held);
    let outcomes: Vec<_> = outcomes.map(|sandbox| reached(run(&sandbox, source))).collect();
    assert_eq!((outcomes[0], outcomes[outcomes.len() - 1]), (Some(Limit::Memory), None));
    assert!(outcomes.iter().flatten().all(|limit| *limit == Limit::Memory));
}
