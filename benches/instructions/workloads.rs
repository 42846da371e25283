//! The other workloads.

use gungraun::prelude::*;
use lanai::Ui;
use lanai::testing::Screen;
use lanai_benches::{Lanai, scenes, size};
use lanai_workloads::{ANIME, CARDS, LIST_STATE, Runtime, STARTUP, TEXT_CHANGE, Workload, warm};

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
#[bench::list_state(running(LIST_STATE))]
#[bench::anime(running(ANIME))]
fn a_hundred_steps((lanai, mut ui): (Lanai, Ui)) -> (Ui, Lanai) {
    (0..100).for_each(|_| lanai.step(&mut ui));
    (ui, lanai)
}

#[library_benchmark]
#[bench::create(scenes::table_before(0, size()))]
#[bench::replace(scenes::table_before(1, size()))]
#[bench::update_every_tenth(scenes::table_before(2, size()))]
#[bench::select(scenes::table_before(3, size()))]
#[bench::swap(scenes::table_before(4, size()))]
#[bench::remove(scenes::table_before(5, size()))]
#[bench::create_many(scenes::table_before(6, size()))]
#[bench::append(scenes::table_before(7, size()))]
#[bench::clear(scenes::table_before(8, size()))]
fn table(mut screen: Screen) -> Screen {
    scenes::click(&mut screen);
    screen
}

library_benchmark_group!(name = others, benchmarks = [first_frame, a_hundred_steps, table]);
