//! The folds and patterns of `vector.extract`.
//!
//! Each pattern follows the extracted part back through the op that made the vector, and extracts it from there:
//!
//! ```text
//! %t = vector.transpose %v, [1, 0]
//! %x = vector.extract %t[2, 5]        // is vector.extract %v[5, 2]
//! ```

use irdl_ir::prelude::*;

use super::broadcasts::{can_broadcast, repeated_source};
use super::window::Window;
use super::{CHAIN_LIMIT, constants, delinearize, dims_of, linearize, small_count, volume};
use super::{replace_by_broadcast, replace_by_shape_cast};
use crate::mixed::Mixed;
use crate::vector::shape::Dim;
use crate::vector::*;

/// Whether one of the indices is the one that selects poison.
pub(super) fn selects_poison(ir: &Ir, position: &[Mixed]) -> bool {
    position.iter().any(|index| index.constant(ir) == Some(POISON_INDEX))
}

/// The indices, if all are static and none selects poison.
pub(super) fn static_indices(position: &[Mixed]) -> Option<List<i64>> {
    let indices: List<i64> = position.iter().map(|index| index.to_static()).collect();
    indices.iter().all(|&index| index >= 0).then_some(indices)
}

/// The op's position, unless it lets a scalar and a vector of one element stand for each other.
fn plain_position(ir: &Ir, op: ExtractOp) -> Option<List<Mixed>> {
    let position = op.position(ir);
    let rank = position.len() + dims_of(ir, op.result(ir)).len();
    (rank == op.source_type(ir).rank(ir)).then_some(position)
}

pub(super) fn static_position(ir: &Ir, op: ExtractOp) -> Option<List<i64>> {
    static_indices(&plain_position(ir, op)?)
}

/// Makes `op` give what is at `position` in `source`, which has the type of its result.
fn extract_instead(
    op: ExtractOp,
    rewriter: &mut Rewriter<'_>,
    source: Value,
    position: &[impl Into<Mixed> + Copy],
) -> Matched {
    if source.ty(rewriter) == op.result_type(rewriter) {
        rewriter.replace_op(op, &[source]);
        return Some(());
    }
    let position: List<Mixed> = position.iter().map(|&index| index.into()).collect();
    op.set_source(rewriter, source);
    op.set_position(rewriter, &position);
    Some(())
}

/// A part of a constant is a constant. The whole is the source, and a part that was just put there is that value.
pub fn fold_extract(op: ExtractOp, ir: &Ir) -> Option<Folded> {
    let source = op.source(ir);
    let ty = op.result_type(ir);
    let position = op.position(ir);
    if selects_poison(ir, &position) {
        return Some(constants::poison(ir));
    }
    if position.is_empty() && source.ty(ir) == ty {
        return Some(source.into());
    }
    if let Some(uniform) = constants::uniform(ir, source, ty) {
        return Some(uniform);
    }
    if let Some(insert) = source.defined_by::<InsertOp>(ir) {
        let is_same = insert.position(ir) == position && insert.value_to_store_type(ir) == ty;
        return is_same.then(|| insert.value_to_store(ir).into());
    }
    let first = linearize(op.source_type(ir).shape(ir), &static_indices(&position)?)?;
    let Some(part) = ty.cast::<VectorType>(ir) else {
        if let Some(list) = source.defined_by::<FromElementsOp>(ir) {
            return Some(list.elements_uses(ir).get(first)?.value(ir).into());
        }
        return Some(constants::dense(ir, source)?.element(ir, first).into());
    };
    let dense = constants::dense(ir, source)?;
    let count = usize::try_from(part.element_count(ir)?).ok()?;
    let elements: Vec<_> = (first..first + count).map(|index| dense.element(ir, index)).collect();
    Some(constants::from_elements(ir, part, &elements))
}

/// A part of a part is at the two positions in a row.
pub fn join_extractions(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let inner: ExtractOp = op.source(rewriter).defined_by(rewriter)?;
    let mut position = static_position(rewriter, inner)?;
    position.extend(static_position(rewriter, op)?);
    extract_instead(op, rewriter, inner.source(rewriter), &position)
}

/// Where a part lies along one dimension of a vector that it comes from.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// At this index.
    At(i64),
    /// All along it, which is this dimension of the part.
    Along(usize),
}

/// Follows the part back through transposes, past the insertions that miss it, and into one that holds all of it.
pub fn extract_before_insertions(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let part_rank = dims_of(ir, op.result(ir)).len();
    let along = || (0..part_rank).map(Place::Along);
    let mut places: List<Place> =
        static_position(ir, op)?.into_iter().map(Place::At).chain(along()).collect();
    let mut source = op.source(ir);
    for step in 0.. {
        if step == CHAIN_LIMIT {
            return None;
        }
        if let Some(transpose) = source.defined_by::<TransposeOp>(ir) {
            for (&dimension, place) in transpose.permutation(ir).iter().zip(places.clone()) {
                places[dimension as usize] = place;
            }
            source = transpose.vector(ir);
            continue;
        }
        let Some(insert) = source.defined_by::<InsertOp>(ir) else { break };
        let Some(inserted) = static_indices(&insert.position(ir)) else { break };
        let pairs = || places.iter().zip(&inserted);
        if pairs().all(|(&place, &index)| place == Place::At(index)) {
            places = places[inserted.len()..].into();
            source = insert.value_to_store(ir);
            break;
        }
        let is_missed = pairs().any(|(&place, &index)| matches!(place, Place::At(own) if own != index));
        if !is_missed {
            return None;
        }
        source = insert.dest(ir);
    }
    // An op can only extract trailing dimensions, in their order.
    let (leading, trailing) = places.split_at(places.len() - part_rank);
    if source == op.source(ir) || !trailing.iter().copied().eq(along()) {
        return None;
    }
    let index = |place: &Place| if let Place::At(index) = *place { Some(index) } else { None };
    let position: List<i64> = leading.iter().map(index).collect::<Option<_>>()?;
    extract_instead(op, rewriter, source, &position)
}

/// A part of a broadcast is a part of its source, with index 0 where that is stretched, or a smaller broadcast.
pub fn extract_before_broadcast(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let position = plain_position(rewriter, op)?;
    let source = repeated_source(rewriter, op.source(rewriter))?;
    let whole = dims_of(rewriter, source);
    let part = dims_of(rewriter, op.result(rewriter));
    if !whole.ends_with(&part) {
        if !can_broadcast(&whole, &part) {
            return None;
        }
        return replace_by_broadcast(rewriter, *op, source);
    }
    let indexed_count = whole.len() - part.len();
    let indices = position[position.len() - indexed_count..].iter().zip(&whole);
    let position: List<Mixed> =
        indices.map(|(&index, &dim)| if dim == Dim::fixed(1) { Mixed::Static(0) } else { index }).collect();
    extract_instead(op, rewriter, source, &position)
}

/// An element of a shuffle of rows is the one that the mask picks.
pub fn extract_before_shuffle(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let shuffle: ShuffleOp = op.source(rewriter).defined_by(rewriter)?;
    let [index] = *static_position(rewriter, op)? else { return None };
    let [first_count] = *shuffle.v1_type(rewriter).shape(rewriter) else { return None };
    let picked = shuffle.mask(rewriter)[index as usize];
    if picked < first_count {
        return extract_instead(op, rewriter, shuffle.v1(rewriter), &[picked]);
    }
    extract_instead(op, rewriter, shuffle.v2(rewriter), &[picked - first_count])
}

/// A shape cast keeps the row-major order. So the part is a part of its source if that ends in the same dimensions,
/// and is all of the source if it has as many elements.
pub fn extract_before_shape_cast(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let cast: ShapeCastOp = op.source(rewriter).defined_by(rewriter)?;
    plain_position(rewriter, op)?;
    let source = cast.source(rewriter);
    let whole = dims_of(rewriter, source);
    let part = dims_of(rewriter, op.result(rewriter));
    if whole.ends_with(&part)
        && let Some(position) = static_position(rewriter, op)
    {
        let leading = &whole[..whole.len() - part.len()];
        if leading.iter().any(|dim| dim.is_scalable) {
            return None;
        }
        let number = linearize(&op.source_type(rewriter).shape(rewriter)[..position.len()], &position)?;
        let position = delinearize(&cast.source_type(rewriter).shape(rewriter)[..leading.len()], number);
        return extract_instead(op, rewriter, source, &position);
    }
    if volume(&whole)? != volume(&part)? {
        return None;
    }
    replace_by_shape_cast(rewriter, *op, source)
}

/// A part of a slice is further on in the slice's source, if the slice takes the part's dimensions whole.
pub fn extract_before_slice(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let slice: ExtractStridedSliceOp = op.source(rewriter).defined_by(rewriter)?;
    let source = slice.source(rewriter);
    let mut position = static_position(rewriter, op)?;
    if !dims_of(rewriter, source).ends_with(&dims_of(rewriter, op.result(rewriter))) {
        return None;
    }
    for (index, offset) in position.iter_mut().zip(slice.offsets(rewriter)) {
        *index += offset;
    }
    extract_instead(op, rewriter, source, &position)
}

/// Looks past the inserted slices that miss the part, for one that holds all of it.
pub fn extract_from_inserted_slice(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let last: InsertStridedSliceOp = op.source(ir).defined_by(ir)?;
    let position = static_position(ir, op)?;
    let part = Window::at(op.source_type(ir).shape(ir), &position);
    let chain = std::iter::successors(Some(last), |insert| insert.dest(ir).defined_by(ir));
    let insert = chain.take(CHAIN_LIMIT).find(|&insert| Window::inserted_by(ir, insert).overlaps(&part))?;
    let offsets = part.offsets_in(&Window::inserted_by(ir, insert))?;
    let missing_rank = offsets.len() - insert.value_to_store_type(ir).rank(ir);
    let block = insert.value_to_store(ir);
    extract_instead(op, rewriter, block, offsets.get(missing_rank..position.len())?)
}

/// A part of a list of elements is a shorter list.
pub fn extract_from_elements(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let list: FromElementsOp = op.source(rewriter).defined_by(rewriter)?;
    let ty: VectorType = op.result_type(rewriter).cast(rewriter)?;
    let first = linearize(op.source_type(rewriter).shape(rewriter), &static_position(rewriter, op)?)?;
    let count = small_count(rewriter, ty)?;
    let element = |number| Some(list.elements_uses(rewriter).get(number)?.value(rewriter));
    let elements: List<Value> = (first..first + count).map(element).collect::<Option<_>>()?;
    let shorter = FromElementsOp::builder(&elements).build_as(rewriter, ty);
    rewriter.replace_with(op, shorter);
    Some(())
}
