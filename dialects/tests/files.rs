//! Reads, verifies and prints the `.mlir` files in `files/`.

use irdl_ir::{Context, PassRegistry};

fn main() -> std::process::ExitCode {
    let mut context = Context::new();
    irdl_dialects::add_dialects(&mut context);
    irdl_ir::testing::run_files("tests/files", context, PassRegistry::new())
}
