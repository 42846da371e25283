//! `mount_bench` in calls of the allocator for each node, Luau's pages included. `N` sets the number of rows.

use lanai_benches::baseline::{Binding, Loaded};
use lanai_benches::{Lanai, rows};
use lanai_workloads::{MOUNT, Runtime, warm};

fn count<T>(name: &str, work: impl FnOnce() -> T) -> T {
    let mut result = None;
    let counted = allocation_counter::measure(|| result = Some(work()));
    println!("{name:<18}{:>6.2}", counted.count_total as f64 / (3 * rows() + 1) as f64);
    result.expect("it has run")
}

fn main() {
    for binding in Binding::ALL {
        let loaded = Loaded::new(binding, rows());
        count(&format!("{binding:?}/build"), || loaded.build());
    }
    let (lanai, script) = (warm::<Lanai>(), MOUNT.sized(Some(rows())).script());
    let mut ui = count("Lanai/build", || lanai.build(&script, &MOUNT));
    count("Lanai/mount", || lanai.mount(&mut ui));
    count("Lanai/teardown", || drop(ui));
}
