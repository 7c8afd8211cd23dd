//! The opt tool for the bundled dialects and passes.

use std::process::ExitCode;

use irdl_ir::driver::Driver;

/// A tenth or more of a run is otherwise spent in the system's allocator, and in its page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // The old copy of an arena that has grown goes back to the system at once, if it has 1 MiB or more.
    mimalloc::option_set(mimalloc::sys::mi_option_arena_purge_immediate_size, 1024);
    Driver::new("irdl-opt", irdl_transforms::context(), irdl_transforms::passes()).main()
}
