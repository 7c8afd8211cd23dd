//! Rewrites of the ops that extract and insert slices.

use irdl_ir::prelude::*;

use super::{ranked_type, refine_sizes, replace_by_cast};
use crate::slice::{Slice, without_dropped};
use crate::tensor::*;

/// Makes constant operands static, and slices the source of a cast.
pub fn refine_extraction(op: ExtractSliceOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old_slice = op.slice(rewriter);
    let source = CastOp::most_static(rewriter, op.source(rewriter));
    let slice = old_slice.with_constants(rewriter);
    if source == op.source(rewriter) && slice == old_slice {
        return None;
    }
    // A slice that is out of bounds, or empty and at the very end, verifies only while its numbers are dynamic.
    slice.verify_within(ranked_type(rewriter, source)?.shape(rewriter)).ok()?;
    let result = op.result_type(rewriter);
    let dropped = old_slice.dropped_dims(result.shape(rewriter))?;
    let ty = result.with_shape(rewriter, &without_dropped(&slice.shape(), &dropped));
    let part = ExtractSliceOp::create(rewriter, source, &slice, Some(ty)).result(rewriter);
    replace_by_cast(rewriter, *op, part)
}

/// Skips an earlier insertion of the same slice, since this one overwrites every element that it wrote.
pub fn skip_overwritten_insertion(op: InsertSliceOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let earlier: InsertSliceOp = op.dest(rewriter).defined_by(rewriter)?;
    let dest = earlier.dest(rewriter);
    let is_overwritten = earlier.slice(rewriter).is_same(rewriter, &op.slice(rewriter));
    if !is_overwritten || !rewriter.can_delay_read(dest, *earlier, *op) {
        return None;
    }
    op.set_dest(rewriter, dest);
    Some(())
}

/// Makes constant operands static, and looks through casts.
pub fn refine_insertion(op: InsertSliceOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = Insertion { source: op.source(rewriter), dest: op.dest(rewriter), slice: op.slice(rewriter) };
    let Insertion { source, dest, slice } = old.refined(rewriter)?;
    let whole = InsertSliceOp::create(rewriter, source, dest, &slice).result(rewriter);
    replace_by_cast(rewriter, *op, whole)
}

/// As [`refine_insertion`]. A cast of the source goes before the parent, which may hold only insertions.
pub fn refine_parallel_insertion(op: ParallelInsertSliceOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = Insertion { source: op.source(rewriter), dest: op.dest(rewriter), slice: op.slice(rewriter) };
    let parent = op.parent(rewriter)?;
    let Insertion { source, dest, slice } =
        rewriter.at(InsertionPoint::Before(parent), |rewriter| old.refined(rewriter))?;
    ParallelInsertSliceOp::create(rewriter, source, dest, &slice);
    rewriter.erase_op(op);
    Some(())
}

/// The operands that both kinds of insertion have.
struct Insertion {
    source: Value,
    dest: Value,
    slice: Slice,
}

impl Insertion {
    /// The most static operands, if they differ and the op verifies with them. The source may get a new cast, since
    /// its type must state exactly the slice's static sizes.
    fn refined(&self, rewriter: &mut Rewriter<'_>) -> Option<Self> {
        let source = CastOp::most_static(rewriter, self.source);
        let dest = CastOp::most_static(rewriter, self.dest);
        let mut slice = self.slice.with_constants(rewriter);
        if source == self.source && dest == self.dest && slice == self.slice {
            return None;
        }
        let dropped = self.slice.dropped_dims(ranked_type(rewriter, self.source)?.shape(rewriter))?;
        let part = ranked_type(rewriter, source)?;
        refine_sizes(&mut slice, &dropped, part.shape(rewriter));
        slice.verify_within(ranked_type(rewriter, dest)?.shape(rewriter)).ok()?;
        let ty = part.with_shape(rewriter, &without_dropped(&slice.shape(), &dropped));
        Some(Self { source: CastOp::if_needed(rewriter, source, ty), dest, slice })
    }
}
