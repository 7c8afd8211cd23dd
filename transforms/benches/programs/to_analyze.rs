//! Programs in which a quadratic cost of a dataflow analysis would show.

use super::{Generator, lines};

/// Each program, with the size at which it counts as large.
pub const TO_ANALYZE: &[(&str, Generator, usize)] = &[
    ("counters in a row", counters, 10_000),
    ("one loop that shifts many values", shifts, 10_000),
    ("many calls with other constants", constant_calls, 100_000),
];

fn counters(count: usize) -> String {
    let counter = |n: usize| {
        let next = n + 1;
        format!(
            "  %x{next} = scf.for %i = %one to %n step %one iter_args(%a = %one) -> index {{\n    %b = arith.addi %a, %x{n} : index\n    scf.yield %b : index\n  }}\n"
        )
    };
    let counters = lines(count, counter);
    format!(
        "func.func @main(%n: index) -> index {{\n  %one = arith.constant 1 : index\n  %x0 = arith.constant 2 : index\n{counters}  return %x{count} : index\n}}\n"
    )
}

/// Each round of the analysis moves a fact on by one place.
fn shifts(count: usize) -> String {
    let carried = lines(count, |n| format!(", %a{} = %one", n + 1));
    let shifted = lines(count, |n| format!(", %a{n}"));
    let types = ", index".repeat(count);
    let total = count + 1;
    format!(
        "func.func @main(%n: index) -> index {{\n  %one = arith.constant 1 : index\n  %r:{total} = scf.for %i = %one to %n step %one iter_args(%a0 = %one{carried}) -> (index{types}) {{\n    scf.yield %i{shifted} : index{types}\n  }}\n  return %r#{count} : index\n}}\n"
    )
}

fn constant_calls(count: usize) -> String {
    let callee = "func.func private @log(%x: i32, %unused: i32) -> i32 {\n  vector.print %x : i32\n  return %unused : i32\n}\n";
    let calls = lines(count, |n| {
        format!("  %c{n} = arith.constant {n} : i32\n  %r{n} = call @log(%c{n}, %c{n}) : (i32, i32) -> i32\n")
    });
    format!("{callee}func.func @main() {{\n{calls}  return\n}}\n")
}
