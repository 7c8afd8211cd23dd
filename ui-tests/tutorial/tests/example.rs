//! The tool prints what the tutorial says it does.

use std::fs;
use std::process::Command;

/// Runs the page's example with this number.
fn check(example: usize, flags: &[&str]) {
    let folder = env!("OUT_DIR");
    let input = format!("{folder}/input{example}.mlir");
    let run = Command::new(env!("CARGO_BIN_EXE_money-opt")).args(flags).arg(input).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&run.stderr), "");
    let expected = fs::read_to_string(format!("{folder}/output{example}.mlir")).unwrap();
    assert_eq!(String::from_utf8_lossy(&run.stdout).trim_end(), expected.trim_end());
}

#[test]
fn lowers_the_example() {
    check(0, &["--canonicalize", "--lower-money"]);
}

#[test]
fn inlines_and_hoists() {
    check(1, &["--inline", "--loop-invariant-code-motion"]);
}

#[test]
fn propagates_constants() {
    check(2, &["--sccp", "--remove-dead-values"]);
}
