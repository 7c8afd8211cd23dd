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

#[test]
#[cfg(unix)]
fn makes_an_executable() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(concat!(env!("OUT_DIR"), "/input3.mlir"), folder.path().join("bill.mlir")).unwrap();
    let session = include_str!(concat!(env!("OUT_DIR"), "/session.txt"));
    let (commands, shown): (Vec<_>, Vec<_>) = session.lines().partition(|line| line.starts_with("$ "));
    let script = commands.join("\n").replace("$ ", "").replace("money-opt", "\"$0\"");
    let arguments = ["-ec", &script, env!("CARGO_BIN_EXE_money-opt")];
    let run = Command::new("sh").args(arguments).current_dir(&folder).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&run.stderr), "");
    assert_eq!(String::from_utf8_lossy(&run.stdout).trim_end(), shown.join("\n"));
}
