//! Runs one workload on Lanai: `workload NAME[:KIND] [SIZE]`.
#![forbid(unsafe_code)]

use lanai_benches::{Lanai, scenes};
use lanai_workloads::{Meter, Outcome, Workload};

fn main() {
    let (name, size) = lanai_workloads::arguments();
    let (mut meter, mut outcome) = (Meter::default(), Outcome::default());
    match &*name.leak() {
        "frames_bench" => scenes::frames(&mut meter),
        "batches_bench" => scenes::batches(&mut meter),
        "painters_bench" => scenes::painters(&mut meter),
        "plugins_bench" => meter.bytes = Some(scenes::plugins(&mut meter, size.unwrap_or(1000))),
        shared => {
            outcome = Workload::named(shared)
                .expect("the first argument names a workload")
                .sized(size)
                .run::<Lanai>(&mut meter)
        }
    }
    meter.report(&outcome);
}
