//! Every bundled op that computes can be run.

use irdl_ir::Context;

/// Constants, which give their attribute, terminators that only hand on their operands, and symbols.
const NEED_NO_MEANING: &str =
    "affine.yield arith.constant builtin.module complex.constant func.constant func.func
    func.return index.bool.constant index.constant linalg.yield memref.alloca_scope.return memref.atomic_yield
    memref.global memref_stream.yield ml_program.global scf.condition scf.forall.in_parallel scf.reduce
    scf.reduce.return scf.yield stencil.return stencil.yield tensor.yield vector.yield";

#[test]
fn only_constants_terminators_symbols_and_three_dialects_have_no_meaning() {
    let mut context = Context::new();
    irdl_dialects::add_dialects(&mut context);
    let ops =
        context.ops_without_meaning().filter(|op| !["irdl", "llvm", "transform"].contains(&op.dialect()));
    let mut names: Vec<&str> = ops.map(|op| op.name).collect();
    names.sort_unstable();
    assert_eq!(names, Vec::from_iter(NEED_NO_MEANING.split_whitespace()));
}
