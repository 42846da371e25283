//! The other workloads.

use gungraun::prelude::*;
use lanai::Ui;
use lanai_benches::scenes::Drawn;
use lanai_benches::{Lanai, size};
use lanai_workloads::{
    ANIME, CARDS, LIST_STATE, OPERATIONS, ROWS, Runtime, STARTUP, TABLE, TEXT_CHANGE, Workload, warm,
};

fn ready(workload: Workload) -> (Lanai, Workload, String) {
    (warm(), workload, workload.sized(size()).script())
}

fn running(workload: Workload) -> (Lanai, Ui) {
    let (lanai, workload, script) = ready(workload);
    let mut ui = workload.start(&lanai, &script);
    lanai.step(&mut ui);
    (lanai, ui)
}

#[library_benchmark]
#[bench::cards(ready(CARDS))]
#[bench::one_text(ready(STARTUP))]
fn first_frame((lanai, workload, script): (Lanai, Workload, String)) -> (Ui, Lanai) {
    (workload.start(&lanai, &script), lanai)
}

#[library_benchmark]
#[bench::text_change(running(TEXT_CHANGE))]
#[bench::text_of_equal_width(running(TEXT_CHANGE.of_kind("equal_width")))]
#[bench::list_state(running(LIST_STATE))]
#[bench::anime(running(ANIME))]
fn a_hundred_steps((lanai, mut ui): (Lanai, Ui)) -> (Ui, Lanai) {
    (0..100).for_each(|_| lanai.step(&mut ui));
    (ui, lanai)
}

fn rows_of(kind: &'static str) -> (Lanai, Workload, String) {
    let workload = ROWS.of_kind(kind).sized(size());
    (workload.rehearsed(), workload, workload.script())
}

#[library_benchmark]
#[bench::plain(rows_of("static"))]
#[bench::japanese(rows_of("japanese"))]
#[bench::arabic(rows_of("arabic"))]
#[bench::span(rows_of("span"))]
#[bench::grid(rows_of("grid"))]
#[bench::hover_click(rows_of("hover_click"))]
#[bench::live(rows_of("live"))]
#[bench::theme(rows_of("theme"))]
#[bench::button(rows_of("button"))]
#[bench::checkbox(rows_of("checkbox"))]
#[bench::input(rows_of("input"))]
fn rows((lanai, workload, script): (Lanai, Workload, String)) -> (Ui, Lanai) {
    (workload.start(&lanai, &script), lanai)
}

fn table_before(operation: usize) -> (Lanai, Ui, &'static str) {
    let lanai = warm();
    let ui = TABLE.sized(size()).table_before(&lanai, operation);
    (lanai, ui, OPERATIONS[operation].2)
}

#[library_benchmark]
#[bench::create(table_before(0))]
#[bench::replace(table_before(1))]
#[bench::update_every_tenth(table_before(2))]
#[bench::select(table_before(3))]
#[bench::swap(table_before(4))]
#[bench::remove(table_before(5))]
#[bench::create_many(table_before(6))]
#[bench::append(table_before(7))]
#[bench::clear(table_before(8))]
fn table((lanai, mut ui, action): (Lanai, Ui, &'static str)) -> (Ui, Lanai) {
    lanai.act(&mut ui, action);
    (ui, lanai)
}

#[library_benchmark]
#[bench::dashboard(Drawn::new(0))]
#[bench::cells(Drawn::new(1))]
fn repaint(mut drawn: Drawn) -> Drawn {
    drawn.repaint();
    drawn
}

#[library_benchmark]
#[bench::dashboard(Drawn::new(0))]
#[bench::cells(Drawn::new(1))]
fn ten_scroll_steps(mut drawn: Drawn) -> Drawn {
    (0..10).for_each(|_| drawn.scroll());
    drawn
}

#[library_benchmark]
#[bench::dashboard(Drawn::new(0))]
fn batches(mut drawn: Drawn) -> Drawn {
    drawn.rebatch();
    drawn
}

library_benchmark_group!(
    name = others,
    benchmarks = [first_frame, a_hundred_steps, rows, table, repaint, ten_scroll_steps, batches]
);
