//! The folds and patterns of `vector.insert`.

use irdl_ir::prelude::*;

use super::extraction::{selects_poison, static_indices};
use super::window::Window;
use super::{CHAIN_LIMIT, constants, dims_of, replace_by_broadcast, small_count, splat_source, volume};
use crate::vector::{FromElementsOp, InsertOp, ToElementsOp};

/// The row-major numbers of the lanes that `op` writes, if its position is static.
fn written_lanes(ir: &Ir, op: InsertOp) -> Option<Vec<usize>> {
    let shape = op.dest_type(ir).shape(ir);
    Window::at(shape, &static_indices(&op.position(ir))?).lanes(shape)
}

/// The constant `dest`, with the elements of the constant `stored` in the `lanes`.
pub(super) fn overwrite_constant(
    ir: &Ir,
    stored: Value,
    dest: Value,
    lanes: impl FnOnce() -> Option<Vec<usize>>,
) -> Option<Folded> {
    let old = constants::dense(ir, dest)?;
    let ty: VectorType = dest.ty(ir).cast(ir)?;
    let count = small_count(ir, ty)?;
    stored.constant(ir)?;
    let mut elements: Vec<Attribute> = (0..count).map(|lane| old.element(ir, lane)).collect();
    for (index, lane) in lanes()?.into_iter().enumerate() {
        elements[lane] = match constants::dense(ir, stored) {
            Some(new) => new.element(ir, index),
            None => constants::number(ir, stored)?,
        };
    }
    Some(constants::from_elements(ir, ty, &elements))
}

/// Whether `stored` and `dest` hold one scalar in all their lanes, so that an insertion changes nothing.
pub(super) fn are_one_splat(ir: &Ir, stored: Value, dest: Value) -> bool {
    splat_source(ir, dest).is_some_and(|scalar| splat_source(ir, stored) == Some(scalar))
}

/// Overwriting everything gives the value, and overwriting a splat with itself gives the splat. Constants give one.
pub fn fold_insert(op: InsertOp, ir: &Ir) -> Option<Folded> {
    let stored = op.value_to_store(ir);
    let dest = op.dest(ir);
    if selects_poison(ir, &op.position(ir)) {
        return Some(constants::poison(ir));
    }
    if stored.ty(ir) == dest.ty(ir) {
        return Some(stored.into());
    }
    if are_one_splat(ir, stored, dest) {
        return Some(dest.into());
    }
    overwrite_constant(ir, stored, dest, || written_lanes(ir, op))
}

/// Skips an earlier insertion at the same position, since this one overwrites all that it wrote.
pub fn skip_overwritten_insertion(op: InsertOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let earlier: InsertOp = op.dest(rewriter).defined_by(rewriter)?;
    if earlier.position(rewriter) != op.position(rewriter) {
        return None;
    }
    op.set_dest(rewriter, earlier.dest(rewriter));
    Some(())
}

/// A vector that fills the destination only gains leading dimensions of 1.
pub fn insert_as_broadcast(op: InsertOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let stored = op.value_to_store(rewriter);
    let part = dims_of(rewriter, stored);
    if part.is_empty() || volume(&part)? != volume(&dims_of(rewriter, op.dest(rewriter)))? {
        return None;
    }
    replace_by_broadcast(rewriter, *op, stored)
}

/// A chain of insertions that writes every lane is a list of elements. Nothing else may use the vectors in between,
/// or the chain would stay as well.
pub fn list_inserted_elements(op: InsertOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let ty = op.dest_type(ir);
    let count = small_count(ir, ty)?;
    let continues =
        |operand: Use| operand.op().cast::<InsertOp>(ir).is_some_and(|next| next.dest_use(ir) == operand);
    if op.result(ir).uses(ir).any(continues) {
        return None;
    }
    let mut is_written = vec![false; count];
    let mut needed = Vec::new();
    let chain = std::iter::successors(Some(op), |insert| insert.dest(ir).defined_by(ir));
    for insert in chain.take(CHAIN_LIMIT) {
        if insert != op {
            insert.result(ir).single_use(ir)?;
        }
        let lanes = written_lanes(ir, insert)?;
        lanes.iter().for_each(|&lane| is_written[lane] = true);
        needed.push((insert.value_to_store(ir), lanes));
        if !is_written.contains(&false) {
            break;
        }
    }
    if is_written.contains(&false) {
        return None;
    }

    let mut elements = vec![None; count];
    for (stored, lanes) in needed.into_iter().rev() {
        let scalars = if stored.ty(rewriter).is::<VectorType>(rewriter) {
            ToElementsOp::builder(stored).build(rewriter).elements(rewriter)
        } else {
            List::from([stored])
        };
        for (lane, scalar) in lanes.into_iter().zip(scalars) {
            elements[lane] = Some(scalar);
        }
    }
    let elements: List<Value> = elements.into_iter().flatten().collect();
    let list = FromElementsOp::builder(&elements).build_as(rewriter, ty);
    rewriter.replace_with(op, list);
    Some(())
}
