//! Between `memref_stream.fill` and the generic op that does the same.

use irdl_dialects::memref_stream::{FillOp, GenericOp, IteratorType, YieldOp};
use irdl_ir::prelude::*;

use super::coverage::covers_once;
use super::{convert_each, erase_dead_ops};

/// Turns each `memref_stream.generic` that copies a scalar to all of a memref into a `memref_stream.fill`.
#[irdl_pass(name = "memref-stream-infer-fill")]
#[non_exhaustive]
pub struct MemRefStreamInferFillPass;

impl Pass for MemRefStreamInferFillPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        PatternSet::new().add_fn(infer_fill).apply(root, rewriter).map(drop)
    }

    fn is_local(&self) -> bool {
        true
    }
}

fn infer_fill(generic: GenericOp, rw: &mut Rewriter<'_>) -> Matched {
    let inputs = generic.input_parameters(rw);
    let outputs = generic.output_parameters(rw);
    let ([scalar], [buffer]) = (&inputs[..], &outputs[..]) else { return None };
    let end = generic.terminator(rw)?;
    let only_yields_scalar = end.previous_op(rw).is_none() && end.arguments(rw) == scalar.elements;
    let is_fill = only_yields_scalar
        && scalar.value.ty(rw) == buffer.value.ty(rw).cast::<MemRefType>(rw)?.element_type(rw)
        && generic.loop_count(rw, IteratorType::Reduction) == 0
        && covers_once(rw, buffer.value, buffer.map, &generic.bounds(rw));
    if !is_fill {
        return None;
    }
    let fill = FillOp::builder(buffer.value, scalar.value).build(rw);
    rw.set_attributes(fill, generic.attributes(rw));
    rw.erase_op(generic);
    Some(())
}

/// Turns each `memref_stream.fill` into a `memref_stream.generic`.
#[irdl_pass(name = "memref-stream-generalize-fill")]
#[non_exhaustive]
pub struct MemRefStreamGeneralizeFillPass;

impl Pass for MemRefStreamGeneralizeFillPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        convert_each(root, rewriter, generalize_fill)?;
        erase_dead_ops(root, rewriter)
    }
}

fn generalize_fill(fill: FillOp, rw: &mut Rewriter<'_>) -> Result<(), Diagnostic> {
    let buffer = fill.memref(rw);
    let value = fill.value(rw);
    let ty = fill.memref_type(rw);
    if !ty.has_static_shape(rw) {
        return Err(Diagnostic::error(
            "fills a memref of dynamic shape, but a generic op needs static bounds",
        )
        .help("`convert-memref-stream-to-loops` lowers such a fill as it is"));
    }
    if value.ty(rw).is::<BaseMemRefType>(rw) {
        return Err(Diagnostic::error("fills with a memref, whose elements a generic op would read instead")
            .help("`convert-memref-stream-to-loops` lowers such a fill as it is"));
    }
    let bounds = List::from(ty.shape(rw));
    let rank = ty.rank(rw);
    let maps = [AffineMap::new(rw, rank, 0, &[]), AffineMap::identity(rw, rank)];
    let loops = vec![IteratorType::Parallel; rank];
    let generic = GenericOp::builder(&[value], &[buffer], &[], bounds, maps, loops, []).build(rw);
    rw.build_block(generic.body(rw), &[value.ty(rw); 2], |rw, elements| {
        YieldOp::builder(&elements[..1]).build(rw)
    });
    rw.set_attributes(generic, fill.attributes(rw));
    rw.erase_op(fill);
    Ok(())
}
