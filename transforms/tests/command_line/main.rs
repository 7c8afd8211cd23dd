//! `irdl-opt` as a process: its flags, its files and its exit status.

mod bytecode;
mod dialect_files;
mod flags;
mod input;
mod npy;
mod output;
mod printing;
mod report;
mod round_trip;
mod running;

use std::io::Write;
use std::process::{Child, Command, Output, Stdio};

const FUNCTION: &str = "func.func @f(%x: i32) -> i32 {
  %first = arith.addi %x, %x : i32
  %second = arith.addi %x, %x : i32
  %product = arith.muli %first, %second : i32
  return %product : i32
}
";

fn tool(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_irdl-opt"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn feed(mut child: Child, input: impl AsRef<[u8]>) -> Output {
    // A tool that refuses its flags may be gone before the input is written.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap()
}

/// What a run that ends with `status` writes to standard output and standard error.
#[track_caller]
fn run(arguments: &[&str], input: impl AsRef<[u8]>, status: i32) -> (String, String) {
    let output = feed(tool(arguments).spawn().unwrap(), input);
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{arguments:?}: {errors}");
    (String::from_utf8(output.stdout).unwrap(), errors)
}

#[track_caller]
fn printed(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    run(arguments, input, 0).0
}

#[track_caller]
fn assert_refused(arguments: &[&str], input: impl AsRef<[u8]>, reason: &str) {
    assert_contains(&run(arguments, input, 1).1, reason);
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
