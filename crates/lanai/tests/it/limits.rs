//! An interface under limits.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use lanai::testing::Screen;
use lanai::{Builder, Error, ErrorKind, Limit};

use crate::support::{builder, eval, limited, show, texts};

const MIB: usize = 1 << 20;

fn render(builder: Builder, source: &str) -> Result<(), Error> {
    let mut ui = builder.load("main.luau", source)?;
    ui.first_frame()?;
    ui.to_pixmap(1.0).map(drop)
}

#[track_caller]
fn limit_of<T>(result: Result<T, Error>) -> Limit {
    match result.map(drop).map_err(|error| (error.kind(), error)) {
        Err((ErrorKind::Limit(limit), _)) => limit,
        other => panic!("no limit was reached: {other:?}"),
    }
}

fn on_a_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 * MIB).spawn(work).unwrap().join().unwrap();
}

/// What is wrong with the end of a script whose first line says how it should end: `-- expect: ok`, `error` and
/// words of the message, or the name of a limit, such as `Memory`.
fn fault_of_runaway(source: &str) -> Option<String> {
    const STEPS: u64 = 500_000;
    let right = source.lines().next().unwrap().strip_prefix("-- expect: ").unwrap();
    let memory = if right == "Memory" { 16 * MIB } else { 64 * MIB };
    // The time limit is never the right one. It only ends work that nothing has paid for.
    let (time, steps) = (Some(Duration::from_secs(120)), (right == "Steps").then_some(STEPS));
    let builder =
        limited(|it| (it.time, it.steps, it.memory) = (time, steps, Some(memory))).size(800.0, 600.0);
    let mut result = Ok(());
    let used = allocation_counter::measure(|| result = render(builder, source));
    let is_right = match result.as_ref().map_err(|error| (error.kind(), error.message())) {
        Ok(()) => right == "ok",
        Err((ErrorKind::Limit(limit), _)) => right == format!("{limit:?}"),
        Err((_, message)) => right.strip_prefix("error ").is_some_and(|words| message.contains(words)),
    };
    // Loading, the frame and painting each have all the steps. Garbage may take the heap past its limit.
    let is_bounded =
        used.bytes_max <= 2 * memory as u64 && steps.is_none_or(|steps| used.count_total <= 3 * steps);
    (!is_right || !is_bounded).then(|| {
        let outcome = result.map_err(|error| (error.kind(), error.message().to_owned()));
        format!(
            "expected {right}, got {outcome:?} after {} allocations, of {} MiB at once",
            used.count_total,
            used.bytes_max >> 20
        )
    })
}

#[test]
fn runaway_interfaces_meet_the_right_limit_and_go_little_past_it() {
    on_a_small_stack(|| {
        let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/runaway")).unwrap();
        let scripts: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
        let fault = |path: &PathBuf| {
            Some(format!(
                "{:?}: {}\n",
                path.file_name()?,
                fault_of_runaway(&fs::read_to_string(path).unwrap())?
            ))
        };
        let faults: String = scripts.iter().filter_map(fault).collect();
        assert!(!scripts.is_empty() && faults.is_empty(), "{faults}");
    });
}

#[test]
fn a_script_keeping_nodes_meets_the_memory_limit() {
    for node in ["ui.row {}", "ui.text { long }", "ui.row { w = #kept }", "ui.row { on_click = print }"] {
        let source = format!(
            "local kept, long = {{}}, string.rep('x', 9000) while true do table.insert(kept, {node}) end"
        );
        assert_eq!(
            limit_of(render(limited(|it| it.memory = Some(4 * MIB)), &source)),
            Limit::Memory,
            "{node}"
        );
    }
}

#[test]
fn nodes_a_script_keeps_mount_again_after_collections() {
    let source = "
        open = ui.state(true)
        local kept do
            local count = ui.state(0)
            kept = ui.row { ui.text { 'Count ', count, id = 'count', on_click = function() count(count() + 1) end } }
        end
        return ui.show(open, function() return kept end)";
    let mut screen = show(limited(|it| it.memory = Some(2 * MIB)), source);
    for round in 1..4 {
        eval(
            &mut screen,
            "open(false) for i = 1, 20000 do ui.text { string.rep('x', 300) .. i } end open(true)",
        );
        screen.click("count").unwrap();
        assert_eq!(texts(&mut screen), format!("Count {round}"));
    }
}

#[test]
fn a_dropped_node_whose_handler_refers_to_it_is_collected() {
    let source = "
        watched = setmetatable({}, { __mode = 'v' })
        local function make()
            local self = {}
            self.node = ui.column { ui.row { on_click = function() return self end } }
            watched[1] = self
        end
        make()
        return ui.row {}";
    let mut screen = show(builder(), source);
    screen.ui().sandbox().lua().gc_collect().unwrap();
    eval(&mut screen, "assert(watched[1] == nil)");
}

#[test]
fn every_memory_limit_ends_in_success_or_that_limit_and_frees_everything() {
    let source = "
        local items = ui.state({})
        for i = 1, 12 do table.insert(items(), { id = i }) end
        return ui.column { ui.input { value = 'text', autofocus = true }, ui.select { id = 'pick', options = { 1, 2 } },
            ui.canvas { paths = { { d = 'M0 0 L9 9 L0 9', fill = { stops = { 'red', 'blue' } } } } },
            ui.list { items = items, key = 'id', row = function(item)
                return ui.button { ui.text { 'Row ', ui.span { item().id, weight = 700 } }, opacity = ui.tween(1, { from = 0 }) }
            end } }";
    let (mut successes, mut refusals) = (0, 0);
    for limit in (0..520).map(|step| 40_000 + step * 1_009) {
        let budget = std::rc::Rc::new(std::cell::RefCell::new(None));
        let noted = budget.clone();
        let builder = limited(|it| it.memory = Some(limit)).size(120.0, 160.0);
        let builder = builder.trace(move |_, sandbox| {
            drop(noted.replace(Some((sandbox.budget().clone(), sandbox.lua().weak()))))
        });
        let outcome = builder.load("main.luau", source).and_then(Screen::new).and_then(|mut screen| {
            screen.click("pick")?;
            screen.ui().to_pixmap(1.0)
        });
        match outcome {
            Ok(_) => successes += 1,
            refused => {
                assert_eq!(limit_of(refused), Limit::Memory, "{limit}");
                refusals += 1;
            }
        }
        if let Some((budget, lua)) = budget.take() {
            assert_eq!((budget.held(), lua.try_upgrade().is_some()), (0, false), "{limit}");
        }
    }
    assert!(successes > 20 && refusals > 200, "the sweep must cross the line: {successes} and {refusals}");
}

#[test]
fn the_deepest_tree_mounts_paints_is_read_and_drops_on_a_small_stack() {
    on_a_small_stack(|| {
        for make in [
            "ui.grid { node }",
            "ui.scroll { node, opacity = 0.9 * (i % 16 == 0 and 1 or 1 / 0.9) }",
            "ui.button { node, p = 0 }",
        ] {
            let nest = |depth| {
                format!(
                    "local node = ui.text {{ 'leaf' }} for i = 2, {depth} do node = {make} end return node"
                )
            };
            let mut screen = show(builder(), &nest(128));
            screen.click("leaf").ok();
            screen.ui().to_pixmap(1.0).unwrap();
            assert!(screen.ui().inspect().is_some() && screen.ui().accessibility().nodes.len() > 1);
            assert_eq!(limit_of(render(builder(), &nest(129))), Limit::TreeDepth);
        }
    });
}

#[test]
fn each_size_limit_is_named_when_it_is_passed() {
    let small = || limited(|it| (it.node_count, it.paragraph_size) = (100, 1000));
    let rows = |count| format!("return ui.row {{ table.create({count}, ui.row {{}}) }}");
    let text = |bytes| format!("return ui.text {{ function() return string.rep('a', {bytes}) end }}");
    render(small(), &rows(98)).and(render(small(), &text(1000))).unwrap();
    assert_eq!(limit_of(render(small(), &rows(100))), Limit::NodeCount);
    assert_eq!(limit_of(render(small(), &text(1001))), Limit::ParagraphSize);
    assert_eq!(
        limit_of(render(builder(), "return ui.grid { columns = table.create(10001, 1) }")),
        Limit::GridTracks
    );
}

#[test]
fn after_a_limit_the_last_good_frame_stays() {
    let source = "
        local title = ui.state('before')
        return ui.text { title, on_click = function() title('after') pcall(function() while true do end end) end }";
    let mut screen = show(limited(|it| it.steps = Some(100_000)), source);
    let before = screen.ui().to_pixmap(1.0).unwrap();
    assert_eq!(limit_of(screen.click("before")), Limit::Steps);
    let frame = screen.ui().frame(Duration::from_secs(1));
    assert_eq!((frame.damage, frame.next), (None, None));
    assert!(screen.ui().to_pixmap(1.0).unwrap() == before);
    assert_eq!(screen.ui().stopped().and_then(Error::line), Some(3));
}
