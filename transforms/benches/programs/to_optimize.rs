//! Programs in which a quadratic cost of inlining, code motion or the promotion of slots would show.

use super::{Generator, lines};

/// Each program, with the size at which it counts as large.
pub const TO_OPTIMIZE: &[(&str, Generator, usize)] = &[
    ("a chain of private calls", call_chain, 100_000),
    ("calls of several blocks", branching_calls, 10_000),
    ("invariants in a deep nest", invariants, 100_000),
    ("ops for conditionals", conditionals, 100_000),
    ("slots across many blocks", slots, 10_000),
];

fn call_chain(count: usize) -> String {
    let link = |n: usize| {
        let visibility = if n == 0 { "" } else { "private " };
        let next = n + 1;
        format!(
            "func.func {visibility}@f{n}(%x: i32) -> i32 {{\n  %y = call @f{next}(%x) : (i32) -> i32\n  %z = arith.muli %y, %x : i32\n  return %z : i32\n}}\n"
        )
    };
    lines(count, link) + &format!("func.func private @f{count}(%x: i32) -> i32 {{\n  return %x : i32\n}}\n")
}

fn branching_calls(count: usize) -> String {
    let callee = "func.func private @log(%x: i32, %p: i1) -> i32 {\n  cf.cond_br %p, ^log, ^done\n^log:\n  vector.print %x : i32\n  cf.br ^done\n^done:\n  %y = arith.muli %x, %x : i32\n  return %y : i32\n}\n";
    let calls = lines(count, |n| format!("  %x{} = call @log(%x{n}, %p) : (i32, i1) -> i32\n", n + 1));
    format!("{callee}func.func @main(%x0: i32, %p: i1) -> i32 {{\n{calls}  return %x{count} : i32\n}}\n")
}

fn invariants(count: usize) -> String {
    const DEPTH: usize = 100;
    let open = lines(DEPTH, |n| format!("  scf.for %i{n} = %n to %n step %n {{\n"));
    let squares = lines(count, |n| format!("  %x{} = arith.muli %x{n}, %x{n} : i32\n", n + 1));
    let close = "  }\n".repeat(DEPTH);
    format!(
        "func.func @main(%x0: i32, %n: index) {{\n{open}{squares}  vector.print %x{count} : i32\n{close}  return\n}}\n"
    )
}

fn conditionals(count: usize) -> String {
    let squares = lines(count, |n| format!("  %x{n} = arith.muli %x, %x : i32\n"));
    let branches = lines(count, |n| format!("  scf.if %p{} {{\n    vector.print %x{n} : i32\n  }}\n", n % 2));
    format!("func.func @main(%x: i32, %p0: i1, %p1: i1) {{\n{squares}{branches}  return\n}}\n")
}

fn slots(count: usize) -> String {
    let allocations = lines(count, |n| format!("  %s{n} = memref.alloca() : memref<i32>\n"));
    let diamond = |n: usize| {
        format!(
            "  cf.cond_br %p, ^store{n}, ^join{n}\n^store{n}:\n  memref.store %x, %s{n}[] : memref<i32>\n  cf.br ^join{n}\n^join{n}:\n"
        )
    };
    let diamonds = lines(count, diamond);
    let loads = lines(count, |n| {
        format!("  %v{n} = memref.load %s{n}[] : memref<i32>\n  vector.print %v{n} : i32\n")
    });
    format!("func.func @main(%x: i32, %p: i1) {{\n{allocations}{diamonds}{loads}  return\n}}\n")
}
