//! `mount_bench` in time. `N` in the environment sets the number of rows.

use criterion::{BatchSize::PerIteration, Criterion, SamplingMode};
use lanai_benches::baseline::{Binding, Loaded};
use lanai_benches::{Lanai, rows};
use lanai_workloads::{MOUNT, Runtime, warm};

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("mount_bench");
    group.sampling_mode(SamplingMode::Flat);
    for binding in Binding::ALL {
        let load = || Loaded::new(binding, rows());
        group.bench_function(format!("{binding:?}/build"), |it| {
            it.iter_batched(load, Loaded::build, PerIteration)
        });
    }
    let (lanai, script) = (warm::<Lanai>(), MOUNT.sized(Some(rows())).script());
    let build = || lanai.build(&script, &MOUNT);
    group.bench_function("Lanai/build", |it| it.iter_batched(|| (), |()| build(), PerIteration));
    group.bench_function("Lanai/mount", |it| it.iter_batched_ref(build, |ui| lanai.mount(ui), PerIteration));
    group.bench_function("Lanai/teardown", |it| {
        it.iter_batched(|| MOUNT.start(&lanai, &script), drop, PerIteration)
    });
    group.finish();
    criterion.final_summary();
}
