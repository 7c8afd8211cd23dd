//! Runs the `.mlir` files in `files/` through the passes that each names.

fn main() -> std::process::ExitCode {
    irdl_ir::testing::run_files("tests/files", irdl_transforms::context(), irdl_transforms::passes())
}
