//! The importer. What it writes for the inputs in `files` is kept there, and compiled into this test.
//!
//! `UPDATE_EXPECT=1` rewrites those modules.

mod bad_input;
#[path = "files/cmath.rs"]
#[rustfmt::skip]
mod cmath;
mod declarations;
#[path = "files/toy.rs"]
#[rustfmt::skip]
mod toy;

use std::path::{Path, PathBuf};
use std::process::Command;

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/import/files").join(name)
}

/// Whether the tool succeeded, with its output and its report.
fn run(input: &Path, arguments: &[&str]) -> (bool, String, String) {
    let done = Command::new(env!("CARGO_BIN_EXE_irdl-import")).arg(input).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (done.status.success(), text(done.stdout), text(done.stderr))
}

#[test]
fn the_modules_are_what_the_importer_writes() {
    for (input, module) in [("toy.json", "toy.rs"), ("cmath.mlir", "cmath.rs")] {
        let (succeeded, output, report) = run(&file(input), &[]);
        assert!(succeeded, "{report}");
        expect_test::expect_file![file(module)].assert_eq(&output);
    }
}

#[test]
fn what_is_left_to_port_is_listed() {
    let (_, _, report) = run(&file("toy.json"), &[]);
    assert!(report.contains("toy.shuffle: in the constraint of `seed`, `(isOdd($_self))`\n"), "{report}");
    assert!(report.contains("imported 6 ops, 2 types and 1 attributes; left to port: 4"), "{report}");
}

#[test]
fn a_byte_order_mark_and_other_line_ends_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["toy.json", "cmath.mlir"] {
        let text = std::fs::read_to_string(file(name)).unwrap();
        let path = folder.path().join(name);
        std::fs::write(&path, format!("\u{FEFF}{}", text.replace('\n', "\r\n"))).unwrap();
        assert_eq!(run(&path, &[]), run(&file(name), &[]));
    }
}
