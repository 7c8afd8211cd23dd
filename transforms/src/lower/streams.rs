//! Replaces the streams of `memref_stream` with loads and stores.
//!
//! A stream becomes a counter on the stack. Its pattern is a nest of loops and a map, so the count of the elements that have
//! passed gives the point in those loops, and the map gives the indices of the next element.

use irdl_dialects::arith::{AddIOp, ConstantOp, DivUIOp, RemUIOp};
use irdl_dialects::memref::{AllocaOp, AllocaScopeOp, AllocaScopeReturnOp, LoadOp, StoreOp};
use irdl_dialects::memref_stream::{ReadOp, StreamingRegionOp, StridePattern, WriteOp};
use irdl_ir::prelude::*;

use super::expand_affine_map;

/// Replaces each streaming region inside `root`, with the reads and writes of its streams.
pub(super) fn lower_streams(rw: &mut Rewriter<'_>, root: Op) -> Verified {
    root.walk::<StreamingRegionOp>(rw).collect::<Vec<_>>().into_iter().try_for_each(|op| lower_region(rw, op))
}

fn lower_region(rw: &mut Rewriter<'_>, op: StreamingRegionOp) -> Verified {
    let memrefs = [&*op.inputs(rw), &*op.outputs(rw)].concat();
    let patterns = op.patterns(rw);
    let body = op.body(rw).entry(rw).expect("the region has one block");
    let streams: List<Value> = body.arguments(rw).collect();
    if patterns.len() != memrefs.len() || streams.len() != memrefs.len() {
        return Err(op.error(rw, "can be lowered only with a pattern and a stream for each memref"));
    }
    rw.position_before(op);
    let scope = AllocaScopeOp::builder().build_as(rw, &[]);
    let region = scope.body_region(rw);
    let exit = rw.build_block(region, &[], |rw, _| AllocaScopeReturnOp::builder(&[]).build(rw));
    for ((&stream, &memref), pattern) in streams.iter().zip(&memrefs).zip(patterns) {
        rw.position_before(exit);
        let ty = MemRefType::new(rw, &[], Type::INDEX, None, None);
        let counter = AllocaOp::builder(&[], &[]).build_as(rw, ty).memref(rw);
        let zero = ConstantOp::index(rw, 0);
        StoreOp::builder(zero, counter, &[]).build(rw);
        for user in stream.users(rw).collect::<Vec<_>>() {
            lower_access(rw, user, memref, counter, pattern)?;
        }
    }
    rw.inline_block(body, InsertionPoint::Before(*exit), &memrefs);
    rw.erase_op(op);
    Ok(())
}

fn lower_access(
    rw: &mut Rewriter<'_>,
    op: Op,
    memref: Value,
    counter: Value,
    pattern: StridePattern,
) -> Verified {
    let read = op.cast::<ReadOp>(rw);
    let written = op.cast::<WriteOp>(rw).map(|write| write.value(rw));
    let ty: MemRefType = memref.ty(rw).cast(rw).expect("a stream runs over a ranked memref");
    let map = pattern.index_map(rw);
    let element = written.or(read.map(|read| read.res(rw))).map(|value| value.ty(rw));
    if element != Some(ty.element_type(rw)) || map.results(rw).len() != ty.rank(rw) {
        return Err(op.error(
            rw,
            "can be lowered only if it reads or writes one element of the memref under its stream",
        ));
    }
    rw.position_before(op);
    let mut rest = LoadOp::builder(counter, &[]).build(rw).result(rw);
    let one = ConstantOp::index(rw, 1);
    let next = AddIOp::builder(rest, one).build(rw).result(rw);
    StoreOp::builder(next, counter, &[]).build(rw);
    let mut point = List::new();
    for &bound in List::from(&*pattern.ub(rw)).iter().rev() {
        let bound = ConstantOp::index(rw, bound);
        point.insert(0, RemUIOp::builder(rest, bound).build(rw).result(rw));
        rest = DivUIOp::builder(rest, bound).build(rw).result(rw);
    }
    let indices = expand_affine_map(rw, map, &point);
    let replacement = match written {
        Some(value) => *StoreOp::builder(value, memref, &indices).build(rw),
        None => *LoadOp::builder(memref, &indices).build(rw),
    };
    rw.replace_with(op, replacement);
    Ok(())
}
