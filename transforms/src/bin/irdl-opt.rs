//! The opt tool for the bundled dialects and passes.

use std::process::ExitCode;

use irdl_ir::driver::Driver;

/// A tenth or more of a run is otherwise spent in the system's allocator, and in its page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // Arenas of 2 MiB and more then grow in place, and leave no old copies behind.
    mimalloc::option_set(mimalloc::sys::mi_option_remap_threshold, 2048);
    Driver::new("irdl-opt", irdl_transforms::context(), irdl_transforms::passes()).main()
}
