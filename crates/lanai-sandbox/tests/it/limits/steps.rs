//! Steps count all the work that a script causes, and count it the same way every time.

use super::*;

fn steps_of(sandbox: &Sandbox, source: &str) -> u64 {
    run(sandbox, source).unwrap();
    sandbox.budget().steps_used()
}

#[test]
fn steps_are_refilled_at_each_entry_and_can_be_read() {
    for sandbox in sandboxes(limits(|it| it.steps = Some(1500))) {
        for _ in 0..3 {
            let used = steps_of(&sandbox, "for _ = 1, 1000 do end");
            assert!((1000..1200).contains(&used), "{used}");
            assert_eq!(sandbox.budget().steps_left(), Some(1500 - used));
        }
        let shared = "for _ = 1, 2 do coroutine.wrap(function() for _ = 1, 1000 do end end)() end";
        assert_eq!(reached(run(&sandbox, shared)), Some(Limit::Steps));
        assert_eq!(sandbox.budget().steps_left(), Some(0));
    }
}

/// Fast calls fall back to ordinary ones when the collector is due, which depends on the clock.
#[test]
fn a_script_stops_at_the_same_place_whenever_garbage_is_collected() {
    let source = "
        local wide = table.create(300, 0)
        turns = 0
        while true do
            turns += 1
            local text = tostring(turns) .. string.char(turns % 256) .. string.sub('abcdef', 2, 3)
            local _ = { text, [{}] = select('#', unpack(wide, 1, turns % 300)) }
        end";
    let turns = |memory, ballast| -> Vec<u32> {
        let each = sandboxes(limits(|it| (it.steps, it.memory) = (Some(200_000), Some(memory))));
        each.map(|sandbox| {
            let _ballast = sandbox.lua().create_buffer_with_capacity(ballast).unwrap();
            assert_eq!(reached(run(&sandbox, source)), Some(Limit::Steps));
            sandbox.global("turns").unwrap()
        })
        .collect()
    };
    assert_eq!(turns(64 * MIB, 0), turns(64 * MIB, 30 * MIB));
    assert_eq!(turns(64 * MIB, 0), turns(MIB, 0));
}

#[test]
fn one_long_call_costs_steps_in_proportion() {
    let calls = [
        "string.rep('x', 1e5)",
        "string.upper(text)",
        "string.sub(text, 2, 1e5)",
        "string.byte(text, 1, -1)",
        "string.find(text, 'y', 1, true)",
        "string.find(text, '^%d*')",
        "string.find(text, '%b0)', -1000)",
        "string.split(text, 'y')",
        "string.format(text)",
        "string.packsize(spaces)",
        "tonumber(text)",
        "tonumber(text, 2)",
        "local _ = text + 1",
        "local _ = text < longer",
        "local _ = text .. 'x'",
        "math.abs(text)",
        "utf8.len(text)",
        "utf8.offset(text, 9e4)",
        "utf8.codepoint(text, 1, -1)",
        "buffer.create(1e5)",
        "buffer.fill(bytes, 0, 1)",
        "buffer.copy(bytes, 0, bytes)",
        "buffer.writestring(bytes, 0, text)",
        "buffer.tostring(bytes)",
        "table.create(1e4)",
        "table.clone(list)",
        "table.concat(list)",
        "table.find(list, 1)",
        "table.maxn(list)",
        "table.insert(list, 1, '')",
        "table.remove(list, 1)",
        "table.move({}, 1, 1e4, 2)",
        "table.sort(list)",
        "table.foreach(list, math.randomseed)",
        "select('#', unpack(list))",
        "table.clear(list)",
    ];
    let setup = "text, longer, spaces = string.rep('0', 1e5), string.rep('0', 1e5 + 1), string.rep(' ', 1e5)
        bytes, list = buffer.create(1e5), table.create(1e4, '')";
    for sandbox in sandboxes(limits(|it| it.steps = Some(u64::MAX))) {
        run(&sandbox, setup).unwrap();
        assert!(steps_of(&sandbox, "string.find(text, '0', 9e4, true) table.insert(list, '')") < 100);
        for call in calls {
            assert!(steps_of(&sandbox, call) > 1000, "{call}");
        }
    }
}

/// There is no clock here, and each call would take hours.
#[test]
fn steps_run_out_inside_a_built_in() {
    let calls = [
        "string.find(string.rep('a', 2e6), string.rep('a', 1e6) .. 'b', 1, true)",
        "string.split(string.rep('a', 2e6), string.rep('a', 1e6) .. 'b')",
        "string.find(string.rep('a', 1e6), '^[' .. string.rep('b', 1e6) .. 'a]*c')",
        "string.find(string.rep('a', 2e6), '^(a*)%1b')",
        "string.find(string.rep('(', 2e6), '%b()')",
        "string.gsub(string.rep('x', 1e6), '(y*)', string.rep('%1', 5e5))",
        "table.move({}, 1, 2 ^ 31 - 2, 2)",
        "table.sort(table.create(1e5, table.create(1e5)), table.clear)",
        "math.max(unpack(table.create(1e5, string.rep('0', 1e6))))",
    ];
    for sandbox in sandboxes(limits(|it| it.steps = Some(200_000))) {
        for call in calls {
            assert_eq!(reached(run(&sandbox, call)), Some(Limit::Steps), "{call}");
        }
    }
}

#[test]
fn metered_built_ins_keep_their_results() {
    let source = "
        local long = string.rep('ab', 100)
        assert(string.find('a' .. long .. 'c' .. long .. 'd', long .. 'd', 1, true) == 203)
        assert(table.concat(string.split('x' .. long .. 'y', long), ',') == 'x,y')
        assert(string.match(long .. '-' .. long, '(.+)-%1$') == long)
        assert(string.match('f(a(b)c)d)', '%b()') == '(a(b)c)' and not string.match('((a)', '^%b()'))
        assert(string.match('hello, world', '[abcdefghijklmnopqrstuvwxyz]+') == 'hello')
        assert(string.sub(string.rep('x', 5000) .. 'y', 2, 5001) == string.rep('x', 4999) .. 'y')
        assert(long .. 'a' < long .. 'b' and (string.rep('0', 100) .. '7') + 1 == 8)";
    for sandbox in sandboxes(limits(|it| it.steps = Some(10_000))) {
        run(&sandbox, source).unwrap();
    }
}
