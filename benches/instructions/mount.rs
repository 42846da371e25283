//! `mount_bench`: Lanai's three phases, beside constructors that are written straight on the binding.

use gungraun::prelude::*;
use lanai::Ui;
use lanai_benches::baseline::{Binding, Built, Loaded};
use lanai_benches::{Lanai, rows};
use lanai_workloads::{MOUNT, Runtime, warm};

#[library_benchmark]
#[bench::stock(Loaded::new(Binding::Stock, rows()))]
#[bench::borrowed(Loaded::new(Binding::Borrowed, rows()))]
#[bench::relaxed(Loaded::new(Binding::Relaxed, rows()))]
#[bench::arguments(Loaded::new(Binding::Arguments, rows()))]
#[bench::atoms(Loaded::new(Binding::Atoms, rows()))]
#[bench::tagged(Loaded::new(Binding::Tagged, rows()))]
#[bench::floor(Loaded::new(Binding::Floor, rows()))]
fn baseline_build(loaded: Loaded) -> Built {
    loaded.build()
}

#[library_benchmark]
#[bench::stock(Loaded::new(Binding::Stock, rows()).build())]
#[bench::tagged(Loaded::new(Binding::Tagged, rows()).build())]
fn baseline_teardown(built: Built) {
    drop(built);
}

fn ready() -> (Lanai, String) {
    (warm(), MOUNT.sized(Some(rows())).script())
}

fn built() -> (Lanai, Ui) {
    let (lanai, script) = ready();
    let ui = lanai.build(&script, &MOUNT);
    (lanai, ui)
}

fn mounted() -> (Lanai, Ui) {
    let (lanai, mut ui) = built();
    lanai.mount(&mut ui);
    (lanai, ui)
}

#[library_benchmark]
#[bench::lanai(ready())]
fn build((lanai, script): (Lanai, String)) -> (Ui, Lanai) {
    (lanai.build(&script, &MOUNT), lanai)
}

#[library_benchmark]
#[bench::lanai(built())]
fn mount((lanai, mut ui): (Lanai, Ui)) -> (Ui, Lanai) {
    lanai.mount(&mut ui);
    (ui, lanai)
}

#[library_benchmark]
#[bench::lanai(mounted())]
fn teardown((lanai, ui): (Lanai, Ui)) -> Lanai {
    drop(ui);
    lanai
}

library_benchmark_group!(
    name = mount_bench,
    benchmarks = [baseline_build, baseline_teardown, build, mount, teardown]
);
