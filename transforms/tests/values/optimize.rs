//! The promotion of slots on random branches, and inlining at its limits.

use std::fmt::Write;

use irdl_dialects::func::CallOp;
use irdl_ir::Inliner;
use irdl_ir::prelude::*;
use irdl_transforms::optimize::InlinePass;

use crate::run;

/// Blocks that load, store and print three slots, and branch anywhere until a fourth has counted down.
fn branching_program(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let block_count = random.usize(2..8);
    let mut text = String::from(
        "func.func @main() {\n%one = arith.constant 1 : i32\n%start = arith.constant 20 : i32\n",
    );
    for slot in 0..4 {
        writeln!(
            text,
            "%s{slot} = memref.alloca() : memref<i32>\nmemref.store %start, %s{slot}[] : memref<i32>"
        )
        .unwrap();
    }
    text += "cf.br ^b0\n";
    for n in 0..block_count {
        let [read, written] = [(); 2].map(|()| random.usize(1..4));
        let [first, second] = [(); 2].map(|()| random.usize(..block_count));
        writeln!(
            text,
            "^b{n}:
             %fuel{n} = memref.load %s0[] : memref<i32>
             %less{n} = arith.subi %fuel{n}, %one : i32
             memref.store %less{n}, %s0[] : memref<i32>
             %old{n} = memref.load %s{read}[] : memref<i32>
             vector.print %old{n} : i32
             %new{n} = arith.addi %old{n}, %less{n} : i32
             %odd{n} = arith.trunci %new{n} : i32 to i1
             cf.switch %less{n} : i32, [default: ^on{n}, 0: ^done, 7: ^b{second}]
             ^on{n}:
             memref.store %new{n}, %s{written}[] : memref<i32>
             cf.cond_br %odd{n}, ^b{first}, ^b{second}"
        )
        .unwrap();
    }
    text + "^done:\nreturn\n}"
}

#[test]
fn slots_hold_the_same_on_every_path() {
    for seed in 0..40 {
        let program = branching_program(seed);
        let right = run(&program, &[]).unwrap();
        assert_eq!(run(&program, &["--mem2reg"]), Ok(right), "{program}");

        let mut ir = Ir::new(irdl_transforms::context());
        let module = ir.parse(&program).unwrap();
        Rewriter::new(&mut ir).promote_slots(*module);
        assert!(!module.to_text(&ir).contains("memref"), "{program}");
    }
}

/// Functions that each have `body` for the name of the next. Only the first is public.
fn chain(length: usize, body: impl Fn(String) -> String) -> String {
    let mut text = String::new();
    for n in 0..length {
        let visibility = if n == 0 { "" } else { "private" };
        let body = body(format!("func.call @f{}(%p) : (i1) -> ()", n + 1));
        writeln!(text, "func.func {visibility} @f{n}(%p: i1) {{\n{body}\nreturn\n}}").unwrap();
    }
    text + &format!("func.func private @f{length}(%p: i1) {{\nvector.print %p : i1\nreturn\n}}")
}

/// The calls that are left after `--inline`, whose output must read back with its locations.
fn calls_left(program: &str) -> usize {
    let mut ir = Ir::new(irdl_transforms::context());
    let module = ir.parse(program).unwrap();
    let pass = InlinePass::from_options("default-pipeline=").unwrap();
    pass.run(*module, &mut Rewriter::new(&mut ir), &mut PassState::new()).unwrap();
    irdl_ir::testing::assert_round_trips(module, &ir);
    let location_depth =
        |op: Op| op.location(&ir).to_attribute(&ir).display(&ir).to_string().matches("callsite").count();
    assert!(module.walk::<Op>(&ir).all(|op| location_depth(op) <= limits::CALL_SITE_DEPTH));
    module.walk::<CallOp>(&ir).count()
}

#[test]
fn a_long_chain_stays_within_the_limits_of_nesting() {
    assert_eq!(calls_left(&chain(300, |call| format!("vector.print %p : i1\n{call}"))), 0);
    assert_eq!(calls_left(&chain(300, |call| format!("scf.if %p {{\n{call}\n}}"))), 2);
}

#[test]
fn a_program_that_doubles_stops_growing() {
    let mut ir = Ir::new(irdl_transforms::context());
    let module = ir.parse(&chain(60, |call| format!("{call}\n{call}"))).unwrap();
    let mut inliner = Inliner::default();
    inliner.max_copied_items = 0;
    let inlined = inliner.apply(*module, &mut Rewriter::new(&mut ir), |_| true, |_, _| Ok(())).unwrap();
    assert!(inlined.first_past_limit.is_some());
    assert!(module.walk::<Op>(&ir).count() < 5000);
    module.verify_all(&ir).unwrap();
}
