//! Instructions, counted by callgrind. `N` in the environment sets the size of every workload.
#![allow(missing_docs, unreachable_pub, reason = "gungraun generates public items")]

mod limits;
mod mount;
mod workloads;

use gungraun::Callgrind;
use gungraun::prelude::*;
use limits::limits_bench;
use mount::mount_bench;
use workloads::others;

/// Has the C library use the same routines on every x86 processor.
const PLAIN_LIBC: &str =
    "glibc.cpu.hwcaps=-AVX,-AVX2,-AVX_Fast_Unaligned_Load,-BMI2,-ERMS,-FMA,-FSRM,-SSE4_1,-SSE4_2,-SSSE3";

main!(
    config = LibraryBenchmarkConfig::default()
        .pass_through_env("N")
        .env(
            "GLIBC_TUNABLES",
            format!("{PLAIN_LIBC}:{}", std::env::var("GLIBC_TUNABLES").unwrap_or_default())
        )
        .tool(Callgrind::with_args(["--cache-sim=no"])),
    library_benchmark_groups = [mount_bench, others, limits_bench]
);
