//! Spelling out `memref.realloc`.

use irdl_dialects::arith::{CmpIOp, CmpIPredicate};
use irdl_dialects::memref::{AllocOp, CopyOp, DeallocOp, DimOp, ReallocOp, ReinterpretCastOp, SubViewOp};
use irdl_dialects::mixed::{Mixed, ToValue};
use irdl_dialects::scf::IfOp;
use irdl_dialects::slice::Slice;
use irdl_ir::prelude::*;

/// Replaces `op` with a copy into a new buffer if it grows, and else with a view of the old one.
/// `frees_source` says whether the old buffer is freed after the copy.
pub fn expand_realloc(rewriter: &mut Rewriter<'_>, op: ReallocOp, frees_source: bool) {
    rewriter.position_before(op);
    let source = op.source(rewriter);
    let ty = op.result_type(rewriter);
    let size = op.dynamic_result_size(rewriter);
    let old_size = DimOp::size(rewriter, source, 0);
    let new_size = size.map_or(Mixed::Static(ty.shape(rewriter)[0]), Mixed::Dynamic);
    let old = old_size.to_value(rewriter);
    let new = new_size.to_value(rewriter);
    let grows = CmpIOp::builder(CmpIPredicate::Ult, old, new).build(rewriter).result(rewriter);
    let start = |size| Slice::with_unit_strides([Mixed::Static(0)].into(), [size].into());
    let copy = |rewriter: &mut Rewriter<'_>| {
        let allocation = AllocOp::builder(size.as_slice(), &[]).alignment(op.alignment(rewriter));
        let buffer = allocation.build_as(rewriter, ty).memref(rewriter);
        let layout = StridedLayoutAttr::new(rewriter, &[1], 0);
        let part = op.source_type(rewriter).with_layout(rewriter, Some(layout.into()));
        let part = SubViewOp::create_as(rewriter, buffer, &start(old_size), part).result(rewriter);
        CopyOp::builder(source, part).build(rewriter);
        if frees_source {
            DeallocOp::builder(source).build(rewriter);
        }
        [buffer].into()
    };
    let shrink = |rewriter: &mut Rewriter<'_>| {
        [ReinterpretCastOp::create(rewriter, source, &start(new_size), ty).result(rewriter)].into()
    };
    let choice = IfOp::create(rewriter, grows, &[ty.into()], copy, shrink);
    rewriter.replace_with(op, choice);
}
