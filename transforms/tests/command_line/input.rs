//! Files as people save them, and files past the limits.

use crate::*;

const UNREGISTERED: &[&str] = &["--allow-unregistered-dialect"];
const CLEAN: &str = "// A comment.\nmodule attributes {a.note = \"café\"} {\n}\n";

#[test]
fn encodings_and_line_ends_give_one_result() {
    let utf16 =
        |to_bytes: fn(u16) -> [u8; 2]| format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(to_bytes).collect();
    for bytes in [
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        format!("\u{FEFF}{CLEAN}").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [b"// r\xE9sum\xE9\n", CLEAN.as_bytes()].concat(),
    ] {
        assert_eq!(printed(&[], bytes), printed(&[], CLEAN));
    }
    let expecting = "module {}\r\n// -----\r\n// expected-error @below {{bad}}\r\nbad\r\n";
    printed(&["--split-input-file", "--verify-diagnostics"], expecting);
}

#[test]
fn what_cannot_be_read_is_named() {
    assert_refused(&[], b"\nmodule attributes {a.note = \"caf\xE9\"} {}", "<stdin>:2:");
    assert_refused(&[], b"ML\xEFR\x0D", "bytecode");
    assert_refused(&[], "\"other.op\"() : () -> ()", "--allow-unregistered-dialect");
    assert_refused(&[], "func.fnuc @f()", "did you mean `func.func`?");
}

#[test]
fn nesting_has_a_limit() {
    let regions = |depth| "\"a.b\"() ({".repeat(depth) + &"}) : () -> ()".repeat(depth);
    printed(&["--allow-unregistered-dialect", "--cse", "--canonicalize", "--symbol-dce"], regions(250));
    assert_refused(UNREGISTERED, regions(100_000), "error: ");
    let aliases: String = (0..300).map(|level| format!("!t{} = tuple<!t{level}>\n", level + 1)).collect();
    assert_refused(UNREGISTERED, format!("!t0 = i1\n{aliases}\"a.b\"() : () -> !t300"), "nest");
}

#[test]
fn aliases_cannot_explode() {
    let aliases: String =
        (0..60).map(|level| format!("!t{} = tuple<!t{level}, !t{level}>\n", level + 1)).collect();
    assert_refused(UNREGISTERED, format!("!t0 = i1\n{aliases}\"a.b\"() : () -> !t60"), "alias");
}

#[test]
fn unranked_arithmetic_gets_advice_that_works() {
    let function = |cast_type: &str| {
        format!(
            "func.func @f(%any: tensor<*xf32>) -> {cast_type} {{
  %cast = tensor.cast %any : tensor<*xf32> to {cast_type}
  %negated = arith.negf %cast : {cast_type}
  return %negated : {cast_type}
}}"
        )
    };
    let flags = ["--convert-elementwise-to-linalg", "--one-shot-bufferize"];
    assert_refused(&flags, function("tensor<*xf32>"), "a rank first, with `tensor.cast`");
    assert_contains(&printed(&flags, function("tensor<?xf32>")), "memref<?xf32>");
    assert_contains(&printed(&["--bufferize-pipeline"], function("tensor<*xf32>")), "-> memref<*xf32>");
}
