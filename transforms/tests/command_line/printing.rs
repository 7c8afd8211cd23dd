//! The flags that change how values, constants and locations are printed.

use crate::*;

#[test]
fn unique_numbers_go_on_from_function_to_function() {
    let two = format!("{FUNCTION}{}", FUNCTION.replace("@f", "@g"));
    let text = printed(&["--mlir-print-unique-ssa-ids"], two);
    assert_contains(&text, "@f(%arg1: i32) -> i32 {\n    %3 = ");
    assert_contains(&text, "@g(%arg0: i32) -> i32 {\n    %0 = ");
}

const LOCATED: &str = r#"func.func @f(%x: i32 loc("the input"), %y: i32 loc(unknown)) {
  %a = arith.constant 1 : i32 loc(callsite("one" at "model.py":3:4))
  %b = arith.addi %a, %y : i32 loc(fused["model.py":5:6, "one"])
  return loc(callsite("a.py":1:2 at "b.py":3:4))
}"#;

#[test]
fn values_can_be_named_after_their_locations() {
    let text = printed(&["--mlir-use-nameloc-as-prefix"], LOCATED);
    assert_contains(&text, "@f(%the_input: i32, %arg1: i32)");
    assert_contains(&text, "%one_0 = arith.addi %one, %arg1");
}

#[test]
fn pretty_locations_read_like_a_stack_trace() {
    let text =
        printed(&["--mlir-print-debuginfo", "--mlir-pretty-debuginfo", "--mlir-print-local-scope"], LOCATED);
    assert_contains(&text, "%arg1: i32 [unknown])");
    assert_contains(&text, "i32 \"one\" at model.py:3:4\n");
    assert_contains(&text, "i32 [model.py:5:6, \"one\"]\n");
    assert_contains(&text, "return a.py:1:2\n at b.py:3:4\n");
}

#[test]
fn the_size_from_which_constants_are_hexadecimal_can_be_set() {
    let constant = |count: u8, limit| {
        let elements: Vec<u8> = (0..count).collect();
        let input = format!("%c = arith.constant dense<{elements:?}> : tensor<{count}xi8>");
        printed(&["--mlir-print-elementsattrs-with-hex-if-larger", limit], input)
    };
    assert_contains(&constant(3, "2"), "dense<\"0x000102\">");
    assert_contains(&constant(3, "3"), "dense<[0, 1, 2]>");
    assert_contains(&constant(101, "-1"), "99, 100]>");
}
