//! Stepping the induction variable of a loop so that it cannot wrap around.
//!
//! ```text
//! scf.for %i = %c0 to %c127 step %c2 : i8    // 126 + 2 is -128, which is below 127 again
//! ```
//!
//! Where that can happen, the last step is shortened so that it lands on the bound: `i + min(step, bound - i)`. The
//! difference is exact as an unsigned number, since `i` is below the bound in the body.

use irdl_dialects::arith::{AddIOp, MinUIOp, SubIOp};
use irdl_dialects::scf::ForOp;
use irdl_ir::prelude::*;

/// The width of `index`.
const INDEX_WIDTH: u32 = 64;

/// In a type at least as wide as `index`, a bound or a step that is no constant is taken to be at most 2 to this
/// power. It is far more than any memory has bytes, and spares ordinary loops the shortened step.
const ASSUMED_BITS: u32 = 62;

/// The value of the induction variable of `op` in the iteration after that with `index`.
pub(super) fn next_index(rewriter: &mut Rewriter<'_>, op: ForOp, index: Value) -> Value {
    let mut step = op.step(rewriter);
    if may_wrap(op, rewriter) {
        let remaining = SubIOp::builder(op.upper_bound(rewriter), index).build(rewriter).result(rewriter);
        step = MinUIOp::builder(step, remaining).build(rewriter).result(rewriter);
    }
    AddIOp::builder(index, step).build(rewriter).result(rewriter)
}

/// Whether a step from the greatest index below the bound may pass the greatest number of the type.
fn may_wrap(op: ForOp, ir: &Ir) -> bool {
    let step = op.step(ir);
    if step.constant_integer(ir) == Some(1) {
        return false;
    }
    let power_of_two = |exponent: u32| BigInt::from(1) << exponent;
    let width = step.ty(ir).bit_width(ir).unwrap_or(INDEX_WIDTH);
    let is_unsigned = op.unsigned_cmp(ir);
    let greatest: BigInt = power_of_two(if is_unsigned { width } else { width.saturating_sub(1) }) - 1;
    let at_most = |value: Value| {
        let constant = value.constant(ir).and_then(|constant| constant.cast::<IntegerAttr>(ir));
        match constant.map(|constant| constant.value(ir)) {
            Some(number) if is_unsigned && number < BigInt::from(0) => number + power_of_two(width),
            Some(number) => number,
            None if width >= INDEX_WIDTH => power_of_two(ASSUMED_BITS),
            None => greatest.clone(),
        }
    };
    at_most(op.upper_bound(ir)) - 1 + at_most(step) > greatest
}
