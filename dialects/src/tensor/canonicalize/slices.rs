//! Rewrites of the ops that extract and insert slices.

use irdl_ir::prelude::*;

use super::{ranked_type, refine_sizes, replace_by_cast};
use crate::slice::{Slice, without_dropped};
use crate::tensor::*;

/// Makes constant operands static, and slices the source of a cast.
pub fn refine_extraction(op: ExtractSliceOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = (op.source(rewriter), op.slice(rewriter));
    let result = op.result_type(rewriter);
    let new = (CastOp::most_static(rewriter, old.0), old.1.with_constants(rewriter));
    let (source, slice) = Some(new).filter(|new| *new != old)?;
    slice.verify_within(ranked_type(rewriter, source)?.shape(rewriter)).ok()?;
    let dropped = old.1.dropped_dims(result.shape(rewriter))?;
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
    let (source, dest, slice) =
        refined_operands(rewriter, (op.source(rewriter), op.dest(rewriter), op.slice(rewriter)))?;
    let whole = InsertSliceOp::create(rewriter, source, dest, &slice).result(rewriter);
    replace_by_cast(rewriter, *op, whole)
}

/// As [`refine_insertion`]. A cast of the source goes before the parent, which may hold only insertions.
pub fn refine_parallel_insertion(op: ParallelInsertSliceOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = (op.source(rewriter), op.dest(rewriter), op.slice(rewriter));
    let parent = op.parent(rewriter)?;
    let (source, dest, slice) =
        rewriter.at(InsertionPoint::Before(parent), |rewriter| refined_operands(rewriter, old))?;
    ParallelInsertSliceOp::create(rewriter, source, dest, &slice);
    rewriter.erase_op(op);
    Some(())
}

/// The source, destination and slice of an insertion.
type Insertion = (Value, Value, Slice);

fn refined_operands(rewriter: &mut Rewriter<'_>, old: Insertion) -> Option<Insertion> {
    let [source, dest] = [old.0, old.1].map(|tensor| CastOp::most_static(rewriter, tensor));
    let mut slice = old.2.with_constants(rewriter);
    if (source, dest, &slice) == (old.0, old.1, &old.2) {
        return None;
    }
    let dropped = old.2.dropped_dims(ranked_type(rewriter, old.0)?.shape(rewriter))?;
    let part = ranked_type(rewriter, source)?;
    refine_sizes(&mut slice, &dropped, part.shape(rewriter));
    slice.verify_within(ranked_type(rewriter, dest)?.shape(rewriter)).ok()?;
    let ty = part.with_shape(rewriter, &without_dropped(&slice.shape(), &dropped));
    Some((CastOp::if_needed(rewriter, source, ty), dest, slice))
}
