//! What a script can reach, and what the host can put there.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use lanai_sandbox::mlua::{Function, UserData, UserDataMethods, Value};
use lanai_sandbox::{ErrorKind, Level, Limit, Sandbox};
use serde::{Deserialize, Serialize};

use crate::support::{eval, failure, limited, logging, sandbox, seconds};

#[test]
fn scripts_get_exactly_these_globals() {
    let source = "local names = {} for name in _G do table.insert(names, name) end table.sort(names) return table.concat(names, ' ')";
    assert_eq!(
        sandbox().run::<String>("main.luau", source).unwrap(),
        "_G _VERSION assert bit32 buffer coroutine debug error gcinfo getmetatable integer ipairs math newproxy next os \
         pairs pcall print rawequal rawget rawlen rawset require select setmetatable string table task tonumber \
         tostring type typeof unpack utf8 vector warn xpcall"
    );
}

#[test]
fn the_standard_library_cannot_be_altered() {
    let sandbox = sandbox();
    eval(
        &sandbox,
        "for name, value in _G do assert(type(value) ~= 'table' or table.isfrozen(value), name) end",
    );
    for change in [
        "_G.print = nil",
        "rawset(task, 'wait', 1)",
        "getmetatable('').__index = {}",
        "getmetatable(vector.zero).__index = nil",
        "setmetatable(_G, {})",
    ] {
        assert!(failure(&sandbox, change).message().contains("readonly"), "{change}");
    }
}

#[test]
fn debug_shows_a_script_its_own_frames_and_no_functions() {
    let sandbox = sandbox();
    let source = "local function f()\n\treturn debug.traceback('here'), debug.info(1, 'l'), debug.info(f, 'n')\nend\nreturn f()";
    let (traceback, line, name): (String, u32, String) = sandbox.run("main.luau", source).unwrap();
    assert_eq!((&*traceback, line, &*name), ("here\nmain.luau:2 in f\nmain.luau:4\n", 2, "f"));
    for peek in ["debug.info(2, 'f')", "debug.info(coroutine.running(), 2, 'nf')", "debug.info('2', 'f')"] {
        assert!(failure(&sandbox, peek).message().contains("not available"), "{peek}");
    }
}

#[test]
fn the_integer_library_has_its_literals() {
    let source = "local bytes = buffer.create(8)
        buffer.writeinteger(bytes, 0, integer.add(9007199254740992i, 1i))
        return tostring(buffer.readinteger(bytes, 0)), -0xFFi == integer.create(-255)";
    assert_eq!(sandbox().run("main.luau", source), Ok(("9007199254740993".to_owned(), true)));
}

#[test]
fn a_global_is_never_stale() {
    let sandbox = sandbox();
    eval(&sandbox, "config = { size = 1 } count = 1");
    let read: Function = sandbox.eval("read", "function() return config.size, count end").unwrap();
    eval(&sandbox, "config.size = 2");
    sandbox.set_global("count", 3).unwrap();
    assert_eq!(sandbox.call(&read, ()), Ok((2, 3)));
    assert_eq!(sandbox.global("count"), Ok(3));
}

#[test]
fn a_constant_is_frozen_and_looked_up_once() {
    struct Probe(Rc<Cell<u32>>);
    impl UserData for Probe {
        fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
            methods.add_meta_method("__index", |_, probe, _: Value| Ok(probe.0.replace(probe.0.get() + 1)));
        }
    }
    let (sandbox, lookups) = (sandbox(), Rc::new(Cell::new(0)));
    sandbox.define("probe", Probe(lookups.clone())).unwrap();
    assert_eq!(
        sandbox.run("main.luau", "local sum = 0 for _ = 1, 100 do sum += probe.field end return sum"),
        Ok(0)
    );
    assert_eq!(lookups.get(), 1);

    sandbox.define("api", sandbox.lua().create_table().unwrap()).unwrap();
    assert!(failure(&sandbox, "api.extra = 1").message().contains("readonly"));
    assert!(sandbox.set_global("api", 1).is_err());
}

#[test]
fn host_data_is_private_and_script_values_can_be_kept() {
    struct Kept(RefCell<Option<Function>>);
    let sandbox = sandbox();
    sandbox.lua().set_app_data(Kept(RefCell::default()));
    sandbox.define_function("keep", |lua, f| Ok(lua.app_data_ref::<Kept>().unwrap().0.replace(f))).unwrap();
    eval(&sandbox, "local n = 41 keep(function() return n + 1 end)");
    sandbox.lua().gc_collect().unwrap();
    let kept = sandbox.lua().app_data_ref::<Kept>().unwrap().0.take().unwrap();
    assert_eq!(sandbox.call(&kept, ()), Ok(42));
}

#[test]
fn dropping_a_sandbox_frees_all_that_it_held() {
    let sandbox = sandbox();
    let (budget, witness) = (sandbox.budget().clone(), Rc::new(()));
    let captured = witness.clone();
    sandbox.define_function("count", move |_, ()| Ok(Rc::strong_count(&captured))).unwrap();
    eval(&sandbox, "task.delay(1, count) task.spawn(error, {})");
    drop(sandbox);
    assert_eq!((budget.held(), Rc::strong_count(&witness)), (0, 1));
}

#[test]
fn serde_values_pass_both_ways() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Order {
        items: Vec<String>,
        note: Option<String>,
        prices: BTreeMap<String, f64>,
    }
    let sandbox = sandbox();
    let order = Order { items: vec![], note: None, prices: [("tea".into(), 1.5)].into() };
    sandbox.set_global("order", sandbox.to_value(&order).unwrap()).unwrap();
    assert_eq!(sandbox.from_value(sandbox.global("order").unwrap()), Ok(order));
    let changed =
        sandbox.run("main.luau", "assert(order.note == nil) table.insert(order.items, 'tea') return order");
    assert_eq!(sandbox.from_value::<Order>(changed.unwrap()).unwrap().items, ["tea"]);
}

#[test]
fn a_value_that_cannot_be_copied_is_refused() {
    let sandbox = limited().build().unwrap();
    let copy = |source| {
        sandbox.from_value::<serde_json::Value>(sandbox.run("main.luau", source).unwrap()).unwrap_err()
    };
    assert!(copy("local t = {} t.next = t return t").message().contains("contains itself"));
    assert!(copy("local t = {} for _ = 1, 1e4 do t = { t } end return t").message().contains("nested"));
    assert!(copy("return { print }").message().contains("function"));
    for huge in [
        "local t = {} for _ = 1, 50 do t = { t, t } end return t",
        "return table.create(1e4, string.rep('x', 1e5))",
    ] {
        assert_eq!(copy(huge).kind(), ErrorKind::Limit(Limit::Memory), "{huge}");
    }
}

#[test]
fn print_words_values_as_luau_does() {
    let (sandbox, printed) = logging();
    eval(&sandbox, "print(1, 0.1, nil, 'a', setmetatable({}, { __tostring = function() return 'b' end }))");
    assert_eq!(printed(), "1\t0.1\tnil\ta\tb");
}

#[test]
fn a_flood_of_prints_is_cut_off_for_one_entry() {
    let lines = Rc::new(RefCell::new(Vec::new()));
    let sink = lines.clone();
    let builder = Sandbox::builder().log_limit(1000);
    let sandbox =
        builder.log(move |level, line| sink.borrow_mut().push((level, line.len()))).build().unwrap();
    eval(&sandbox, "for _ = 1, 100 do print(string.rep('x', 600)) end");
    let flood = lines.take();
    assert_eq!(
        flood.iter().map(|line| line.0).collect::<Vec<_>>(),
        [Level::Print, Level::Print, Level::Warn]
    );
    assert!(flood[0].1 + flood[1].1 <= 1000);
    eval(&sandbox, "warn('again')");
    assert_eq!(lines.take(), [(Level::Warn, 5)]);
}

#[test]
fn time_and_chance_are_the_hosts() {
    let roll =
        |seed| Sandbox::builder().seed(seed).build().unwrap().eval::<f64>("roll", "math.random()").unwrap();
    assert!(roll(1) == roll(1) && roll(1) != roll(2));

    let sandbox =
        Sandbox::builder().epoch(SystemTime::UNIX_EPOCH + Duration::from_secs(86_400)).build().unwrap();
    sandbox.advance_to(seconds(61.5)).unwrap();
    let read = sandbox.eval("clock", "os.clock(), os.time(), os.date('%d %H:%M:%S'), os.date('!*t', 0).year");
    assert_eq!(read, Ok((61.5, 86_461, "02 00:01:01".to_owned(), 1970)));
}
