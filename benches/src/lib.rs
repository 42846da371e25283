//! Lanai's side of the workloads, and the baselines that it is compared with.

mod bands;
pub mod baseline;
mod runtime;
pub mod scenes;

pub use runtime::Lanai;

/// Far above what any workload needs. What matters is that there is one, since mlua then guards allocations.
const MEMORY_LIMIT: usize = 2 << 30;

/// The size that is asked for in the environment variable `N`.
pub fn size() -> Option<usize> {
    std::env::var("N").ok().map(|size| size.parse().expect("N is a whole number"))
}

/// How many rows `mount_bench` has.
pub fn rows() -> usize {
    size().unwrap_or(20_000)
}
