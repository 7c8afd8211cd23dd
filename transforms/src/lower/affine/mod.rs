//! Lowering the `affine` dialect: each map becomes arithmetic, and each op its plain twin.

mod access;
mod arithmetic;
mod basis;
mod control;

pub use arithmetic::{expand_affine_expr, expand_affine_map};
use irdl_dialects::affine::AffineDialect;
use irdl_ir::prelude::*;

/// Replaces each `affine` op inside `root` with ops of `arith`, `memref`, `scf` and `vector`.
///
/// It fails at an op that has no such twin, as a vector load from a memref whose rows are not contiguous.
pub fn lower_affine(rewriter: &mut Rewriter<'_>, root: Op) -> Result<(), Diagnostic> {
    let affine = AffineDialect.definition().name;
    if root.walk::<Op>(rewriter).all(|op| !op.is_of_dialect(rewriter, affine)) {
        return Ok(());
    }
    let mut conversion = DialectConversion::new();
    conversion.target.illegal_dialect(AffineDialect);
    conversion
        .add_fn(access::lower_dma_start)
        .add_fn(access::lower_dma_wait)
        .add_fn(access::lower_load)
        .add_fn(access::lower_prefetch)
        .add_fn(access::lower_store)
        .add_fn(access::lower_vector_load)
        .add_fn(access::lower_vector_store)
        .add_fn(arithmetic::lower_apply)
        .add_fn(arithmetic::lower_extremum)
        .add_fn(basis::lower_delinearize)
        .add_fn(basis::lower_linearize)
        .add_fn(control::lower_for)
        .add_fn(control::lower_if)
        .add_fn(control::lower_parallel);
    conversion.apply(root, rewriter)
}
