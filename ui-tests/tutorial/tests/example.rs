//! The tool prints what the tutorial says it does.

use std::process::Command;

#[test]
fn lowers_the_example() {
    let arguments = ["--canonicalize", "--lower-money", concat!(env!("OUT_DIR"), "/input.mlir")];
    let run = Command::new(env!("CARGO_BIN_EXE_money-opt")).args(arguments).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&run.stderr), "");
    let expected = include_str!(concat!(env!("OUT_DIR"), "/output.mlir"));
    assert_eq!(String::from_utf8_lossy(&run.stdout).trim_end(), expected.trim_end());
}
