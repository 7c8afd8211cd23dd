//! The opt tool for the bundled dialects and passes.

use std::process::ExitCode;

use irdl_ir::driver::Driver;

fn main() -> ExitCode {
    Driver::new("irdl-opt", irdl_transforms::context(), irdl_transforms::passes()).main()
}
