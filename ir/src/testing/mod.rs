//! Tests for dialects and passes: folders of `.mlir` files, and round trips.
//!
//! A test target with `harness = false` runs a folder:
//!
//! ```no_run
//! use irdl_ir::{Context, PassRegistry};
//!
//! fn main() -> std::process::ExitCode {
//!     irdl_ir::testing::run_files("tests/files", Context::new(), PassRegistry::new())
//! }
//! ```

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Failed, Trial};

use crate::context::Context;
use crate::driver::{Driver, round_trip};
use crate::pass::PassRegistry;
use crate::storage::{Ir, Op};

const FLAGS: [&str; 4] =
    ["--split-input-file", "--verify-diagnostics", "--allow-unregistered-dialect", "--verify-roundtrip"];

/// Runs each `.mlir` file in `folder` and below it as a test, taking the usual arguments of `cargo test`.
///
/// A file is run as by an opt tool with `--split-input-file --verify-diagnostics
/// --allow-unregistered-dialect --verify-roundtrip`, and with the flags of the `// ARGS:` lines in its opening
/// comment, which are quoted as in a shell. Any output must equal the file beside it that ends in `.out`;
/// with `UPDATE_EXPECT=1` in the environment, that file is written.
pub fn run_files(folder: impl AsRef<Path>, context: Context, passes: PassRegistry) -> ExitCode {
    let folder = folder.as_ref();
    let tool = Arc::new((context, passes));
    let trial = |path: PathBuf| {
        let name = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().replace('\\', "/");
        let tool = Arc::clone(&tool);
        Trial::test(name, move || {
            run_file(&path, Driver::new("test", tool.0.with_same_dialects(), tool.1.clone()))
        })
    };
    libtest_mimic::run(&Arguments::from_args(), files(folder).into_iter().map(trial).collect()).exit_code()
}

/// Panics unless `op` is valid, and both the custom and the generic form read back as the same op. An op
/// that stands in another is checked together with all around it.
#[track_caller]
pub fn assert_round_trips(op: impl Into<Op>, ir: &Ir) {
    let op = op.into();
    if let Err(error) = op.verify_all(ir).and_then(|()| round_trip::check(op, ir)) {
        panic!("{}", error.render(ir));
    }
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries =
        fs::read_dir(folder).unwrap_or_else(|error| panic!("cannot list {}: {error}", folder.display()));
    let mut found = Vec::new();
    for path in entries.flatten().map(|entry| entry.path()) {
        if path.is_dir() {
            found.extend(files(&path));
        } else if path.extension().is_some_and(|extension| extension == "mlir") {
            found.push(path);
        }
    }
    found.sort();
    found
}

fn run_file(path: &Path, mut driver: Driver) -> Result<(), Failed> {
    let mut arguments = FLAGS.map(String::from).to_vec();
    let bytes = fs::read(path)?;
    let text = String::from_utf8_lossy(&bytes);
    let opening = text.lines().take_while(|line| line.starts_with("//"));
    for line in opening.filter_map(|line| line.strip_prefix("// ARGS:")) {
        arguments.extend(shlex::split(line).ok_or("a quote in `// ARGS:` is not closed")?);
    }
    // With one kind of slash, locations in snapshots are the same on every system.
    arguments.push(path.to_string_lossy().replace('\\', "/"));
    let mut output = Vec::new();
    let mut errors = Vec::new();
    if !driver.run(arguments, &mut output, &mut errors) {
        return Err(String::from_utf8_lossy(&errors).into());
    }
    let output = String::from_utf8(output)?;
    let snapshot = std::path::absolute(path.with_extension("out"))?;
    // A file of nothing but errors prints only the markers between them.
    if snapshot.exists() || output.lines().any(|line| !line.starts_with("//")) {
        expect_test::expect_file![snapshot].assert_eq(&output);
    }
    Ok(())
}
