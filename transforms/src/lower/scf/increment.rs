//! Stepping the induction variable of a loop so that it cannot wrap around.
//!
//! ```text
//! scf.for %i = %c0 to %c127 step %c2 : i8    // 126 + 2 is -128, which is below 127 again
//! ```
//!
//! Unless the ranges of the bound and the step rule that out, the last step is shortened so that it lands on the
//! bound: `i + min(step, bound - i)`. The difference is exact as an unsigned number, since `i` is below the bound in the body.

use irdl_dialects::arith::{AddIOp, MinUIOp, SubIOp};
use irdl_dialects::scf::ForOp;
use irdl_ir::prelude::*;

use crate::lower::ranges::nearby_range;

/// The width of `index`.
const INDEX_WIDTH: u32 = 64;

/// The value of the induction variable of `op` in the iteration after that with `index`.
pub(super) fn next_index(rewriter: &mut Rewriter<'_>, op: ForOp, index: Value) -> Value {
    let mut step = op.step(rewriter);
    if may_wrap(op, rewriter) {
        let remaining = SubIOp::builder(op.upper_bound(rewriter), index).build(rewriter).result(rewriter);
        step = MinUIOp::builder(step, remaining).build(rewriter).result(rewriter);
    }
    AddIOp::builder(index, step).build(rewriter).result(rewriter)
}

/// Whether a step from an index below the bound may pass the greatest number of the type.
fn may_wrap(op: ForOp, ir: &Ir) -> bool {
    if op.step(ir).constant_integer(ir) == Some(1) {
        return false;
    }
    let is_unsigned = op.unsigned_cmp(ir);
    let width = op.step(ir).ty(ir).bit_width(ir).unwrap_or(INDEX_WIDTH);
    let greatest = (BigInt::from(1) << if is_unsigned { width } else { width.saturating_sub(1) }) - 1;
    let at_most = |value: Value| {
        let range = nearby_range(value, ir)?;
        Some(BigInt::from(if is_unsigned { range.unsigned().1 } else { range.signed().1 }))
    };
    let Some((bound, step)) = at_most(op.upper_bound(ir)).zip(at_most(op.step(ir))) else { return true };
    let last_index = bound - 1;
    // From 0, the first step cannot wrap, and a later one is no longer than the index that it starts from.
    let starts_at_zero = op.lower_bound(ir).constant_integer(ir) == Some(0);
    let step = if starts_at_zero { step.min(BigInt::clone(&last_index)) } else { step };
    last_index + step > greatest
}
