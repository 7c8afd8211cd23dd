//! Chains of arithmetic on constants fold to what they compute, however they are mixed with other values.

use fastrand::Rng;
use irdl_ir::prelude::*;

use crate::run;

const OPS: [&str; 8] = ["addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxui"];

/// A function in which most ops follow from constants, and a `@main` that calls it.
fn program(random: &mut Rng) -> String {
    let mut lines = Vec::new();
    let count = 40;
    for n in 1..=count {
        let mut operand = || if random.usize(..12) == 0 { 0 } else { random.usize(1..n) };
        let op = if n <= 3 {
            format!("arith.constant {} : i8", [0, 1, -1, 7, 100][random.usize(..5)])
        } else {
            let (lhs, rhs) = (operand(), operand());
            format!("arith.{} %v{lhs}, %v{rhs} : i8", OPS[random.usize(..OPS.len())])
        };
        lines.push(format!("%v{n} = {op}"));
    }
    let [first, second] = [(); 2].map(|()| random.usize(1..=count));
    format!(
        "func.func @f(%v0: i8) -> (i8, i8, i8) {{
          {}
          return %v{first}, %v{second}, %v{count} : i8, i8, i8
        }}
        func.func @main() -> (i8, i8, i8) {{
          %x = arith.constant {} : i8
          %r:3 = call @f(%x) : (i8) -> (i8, i8, i8)
          return %r#0, %r#1, %r#2 : i8, i8, i8
        }}",
        lines.join("\n"),
        random.i8(..)
    )
}

#[test]
fn folded_programs_give_the_same() {
    let mut random = Rng::with_seed(1);
    for _ in 0..60 {
        let program = program(&mut random);
        let right = run(&program, &[]).unwrap();
        for pass in ["--canonicalize", "--sccp"] {
            assert_eq!(run(&program, &[pass]).unwrap(), right, "after {pass}:\n{program}");
        }
    }
}

#[test]
fn a_chain_makes_only_the_constants_that_are_used() {
    let chain: String = (0..100).map(|n| format!("%v{} = arith.addi %v{n}, %v0 : i32\n", n + 1)).collect();
    let text = format!(
        "func.func @f() -> (i32, i32) {{\n%v0 = arith.constant 2 : i32\n{chain}return %v9, %v100 : i32, i32\n}}"
    );
    let mut ir = Ir::new(irdl_transforms::context());
    let module = ir.parse(&text).unwrap();
    let (_, changes) = Rewriter::new(&mut ir)
        .record_changes(|rewriter| Greedy::folding().apply(&PatternSet::new(), module, rewriter).unwrap());
    assert_eq!(changes.iter().filter(|change| matches!(change, irdl_ir::Change::Created(_))).count(), 2);
    assert!(module.to_text(&ir).contains("return %c20_i32, %c202_i32"));
}
