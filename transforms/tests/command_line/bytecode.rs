//! Bytecode as the input and the output of the tool.

use crate::{FUNCTION, assert_refused, feed, printed, tool};

fn emitted(arguments: &[&str], input: impl AsRef<[u8]>) -> Vec<u8> {
    let output = feed(tool(arguments).arg("--emit-bytecode").spawn().unwrap(), input);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
fn passes_run_from_bytecode_to_bytecode() {
    let old = emitted(&["--emit-bytecode-version=1"], FUNCTION);
    assert!(old.starts_with(b"ML\xEFR\x03"));
    let new = emitted(&["--cse"], old);
    assert!(new.starts_with(b"ML\xEFR\x0D"));
    assert_eq!(printed(&[], new), printed(&["--cse"], FUNCTION));
}

#[test]
fn a_lone_op_gets_a_module_unless_told_otherwise() {
    let bytes = emitted(&["--no-implicit-module"], FUNCTION);
    assert_eq!(printed(&[], &bytes), printed(&[], FUNCTION));
    assert_eq!(printed(&["--no-implicit-module"], &bytes), printed(&["--no-implicit-module"], FUNCTION));
}

#[test]
fn flags_that_do_not_fit_are_refused() {
    assert_refused(&["--emit-bytecode", "--emit-bytecode-version=7"], FUNCTION, "0..=6");
    assert_refused(&["--emit-bytecode-version=1"], FUNCTION, "--emit-bytecode");
    assert_refused(&["--emit-bytecode", "--split-input-file"], "// -----\n", "holds one program");
    assert_refused(&["--verify-diagnostics"], emitted(&[], FUNCTION), "has no comments");
}
