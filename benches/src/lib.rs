//! The workloads that the benchmarks measure, each cut into phases.

pub mod baseline;

/// `mount_bench`: a column of `N` rows with two texts each.
const ROWS: &str = include_str!("../scripts/mount_bench.luau");

/// How many nodes `mount_bench` makes.
pub fn node_count(rows: usize) -> usize {
    3 * rows + 1
}

/// Far above what any workload needs. What matters is that there is one, since mlua then guards allocations.
const MEMORY_LIMIT: usize = 2 << 30;
