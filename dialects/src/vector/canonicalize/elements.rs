//! The folds and patterns of `vector.from_elements` and `vector.to_elements`.

use irdl_ir::prelude::*;

use super::extraction::static_position;
use super::{constants, delinearize, linearize, replace_by_broadcast, replace_by_shape_cast, splat_source};
use crate::vector::{BroadcastOp, ExtractOp, FromElementsOp, ToElementsOp};

/// All elements of a vector, in their order, are that vector. Constants are a constant.
pub fn fold_from_elements(op: FromElementsOp, ir: &Ir) -> Option<Folded> {
    let elements = op.elements(ir);
    let ty = op.dest_type(ir);
    if let Some(split) = elements.first()?.defined_by::<ToElementsOp>(ir) {
        let is_whole = split.source_type(ir) == ty && split.elements(ir) == elements;
        return is_whole.then(|| split.source(ir).into());
    }
    let numbers: Vec<_> =
        elements.iter().map(|&element| constants::number(ir, element)).collect::<Option<_>>()?;
    Some(constants::from_elements(ir, ty, &numbers))
}

/// A list of one value over and over is a broadcast.
pub fn list_as_broadcast(op: FromElementsOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let elements = op.elements(rewriter);
    let first = *elements.first()?;
    if elements.iter().any(|&element| element != first) {
        return None;
    }
    replace_by_broadcast(rewriter, *op, first)
}

/// A list of all elements of one part of a vector, in their order, is that part in another shape.
pub fn list_as_shape_cast(op: FromElementsOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let elements = op.elements(ir);
    let first: ExtractOp = elements.first()?.defined_by(ir)?;
    let source = first.source(ir);
    let source_type = first.source_type(ir);
    let shape = source_type.shape(ir);
    if elements.len() == 1 || source_type.is_scalable(ir) {
        return None;
    }
    let mut position = static_position(ir, first)?;
    let start = linearize(shape, &position)?;
    for (number, element) in (start..).zip(&elements) {
        let extract: ExtractOp = element.defined_by(ir)?;
        if extract.source(ir) != source || linearize(shape, &static_position(ir, extract)?)? != number {
            return None;
        }
    }
    let mut part_count = 1_i64;
    while part_count < elements.len() as i64 {
        if position.pop()? != 0 {
            return None;
        }
        part_count = part_count.checked_mul(shape[position.len()])?;
    }
    if part_count != elements.len() as i64 {
        return None;
    }
    let ty = VectorType::new(ir, &shape[position.len()..], source_type.element_type(ir));
    let part = ExtractOp::builder(source, &[], position).build_as(rewriter, ty).result(rewriter);
    replace_by_shape_cast(rewriter, *op, part)
}

/// The elements of a list, or of a broadcast of a scalar, are at hand.
pub fn fold_to_elements(op: ToElementsOp, ir: &Ir) -> Option<List<Folded>> {
    let source = op.source(ir);
    if let Some(list) = source.defined_by::<FromElementsOp>(ir) {
        return Some(list.elements(ir).into_iter().map(Folded::Value).collect());
    }
    Some(std::iter::repeat_n(splat_source(ir, source)?.into(), op.result_count(ir)).collect())
}

/// The elements of a broadcast are those of its source, with index 0 where that is stretched.
pub fn split_before_broadcast(op: ToElementsOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rewriter).defined_by::<BroadcastOp>(rewriter)?.source(rewriter);
    let from = source.ty(rewriter).cast::<VectorType>(rewriter)?.shape(rewriter);
    let ty = op.source_type(rewriter);
    if ty.is_scalable(rewriter) {
        return None;
    }
    let origin = |lane| {
        let position = delinearize(ty.shape(rewriter), lane);
        let trailing = position[position.len() - from.len()..].iter().zip(from);
        linearize(from, &trailing.map(|(&index, &size)| index.min(size - 1)).collect::<List<_>>())
    };
    let origins: Vec<usize> = (0..op.result_count(rewriter)).map(origin).collect::<Option<_>>()?;
    let scalars = ToElementsOp::builder(source).build(rewriter).elements(rewriter);
    let elements: List<Value> = origins.into_iter().map(|origin| scalars[origin]).collect();
    rewriter.replace_op(op, &elements);
    Some(())
}
