//! The opt tool for the bundled dialects and passes.

use std::process::ExitCode;

use irdl_ir::driver::Driver;

/// A tenth or more of a run is otherwise spent in the system's allocator, and in its page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    Driver::new("irdl-opt", irdl_transforms::context(), irdl_transforms::passes()).main()
}
