//! Describes, measures and reports workloads. It knows no engine.

mod checksum;
mod measure;
mod memory;
mod report;
mod threads;
mod workload;

pub use checksum::Checksum;
pub use measure::{Meter, measure};
pub use memory::keep_freed_memory;
pub use report::{HEADER, row, variant_rows};
pub use threads::{modoki_pool, use_threads};
pub use workload::{Engine, Goal, Round, Unit, Workload};
