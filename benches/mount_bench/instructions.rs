//! `mount_bench` in instructions, counted by callgrind.
#![allow(missing_docs, reason = "gungraun generates public items")]

use std::hint::black_box;

use gungraun::Callgrind;
use gungraun::prelude::*;
use lanai_benches::baseline::{Binding, Built, Loaded};

/// How many rows there are: `N` in the environment, or 20,000.
fn rows() -> usize {
    std::env::var("N").map_or(20_000, |rows| rows.parse().expect("N is a number of rows"))
}

#[library_benchmark(setup = Loaded::new)]
#[bench::stock(Binding::Stock, rows())]
#[bench::borrowed(Binding::Borrowed, rows())]
#[bench::relaxed(Binding::Relaxed, rows())]
#[bench::arguments(Binding::Arguments, rows())]
#[bench::atoms(Binding::Atoms, rows())]
#[bench::tagged(Binding::Tagged, rows())]
#[bench::floor(Binding::Floor, rows())]
fn baseline_build(loaded: Loaded) -> Built {
    black_box(loaded.build())
}

#[library_benchmark]
#[bench::stock(Loaded::new(Binding::Stock, rows()).build())]
#[bench::tagged(Loaded::new(Binding::Tagged, rows()).build())]
fn baseline_teardown(built: Built) {
    drop(black_box(built));
}

library_benchmark_group!(name = baselines, benchmarks = [baseline_build, baseline_teardown]);

main!(
    config = LibraryBenchmarkConfig::default()
        .pass_through_env("N")
        .tool(Callgrind::with_args(["--cache-sim=no"])),
    library_benchmark_groups = baselines
);
