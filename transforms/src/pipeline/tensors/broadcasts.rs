//! Lets an op read the source of a broadcast or a fill, through its indexing map, instead of the result.
//!
//! ```mlir
//! %rows = linalg.broadcast ins(%bias) ...      // (i, j) -> %bias[j]
//! %sum = linalg.add ins(%x, %rows) ...         // becomes a generic that reads %bias by (i, j) -> (j)
//! ```
//!
//! The payload gets the same element at each point. The points must stay the same too. An op takes the size of
//! each loop from an operand that the loop indexes directly, so one such operand must be left for every loop.

use irdl_dialects::linalg::{AnyStructured, ContractionOp, GenericOp, IteratorType, ReduceOp, indexed_sizes};
use irdl_ir::prelude::*;

use super::structured::{Move, is_destination};
use super::views::{MOST_VIEWS, View, index_map, viewed};
use super::{is_tensor, plain_type};
use crate::bufferize::Exposure;

pub(super) fn fold_into(rw: &mut Rewriter<'_>, op: AnyStructured, exposure: &Exposure) {
    let inputs = op.operand_uses(rw).filter(|&operand| !is_destination(rw, operand));
    let spreads: List<(Use, Move)> =
        inputs.filter_map(|input| Some((input, spread_behind(rw, input.value(rw))?))).collect();
    if spreads.is_empty() || exposure.has_result_of(rw, *op) {
        return;
    }
    let mut operands: List<Value> = op.operands(rw).collect();
    let mut maps = op.indexing_maps(rw);
    let direct_loops = |ir: &Ir, map: AffineMap| -> List<usize> {
        map.results(ir).iter().filter_map(|index| index.as_dim(ir)).collect()
    };
    // For each loop, how many indices tell its size.
    let mut size_sources = vec![0; op.iterator_types(rw).len()];
    for position in maps.iter().flat_map(|&map| direct_loops(rw, map)) {
        size_sources[position] += 1;
    }

    for (input, Move { source, map }) in spreads {
        if exposure.contains(source) {
            continue;
        }
        let old = maps[input.index()];
        let new = map.compose(rw, old);
        let told = sizes_told_by(rw, input.value(rw), old);
        // An index such as `i + j` may shrink to `i`, which would make the loop as long as the source.
        if sizes_told_by(rw, source, new).iter().any(|size| !told.contains(size)) {
            continue;
        }
        let mut remaining = size_sources.clone();
        direct_loops(rw, old).into_iter().for_each(|position| remaining[position] -= 1);
        direct_loops(rw, new).into_iter().for_each(|position| remaining[position] += 1);
        maps[input.index()] = new;
        if !remaining.contains(&0) && can_take(rw, op, source, &maps) {
            operands[input.index()] = source;
            size_sources = remaining;
        } else {
            maps[input.index()] = old;
        }
    }
    if !op.operands(rw).eq(operands.iter().copied()) {
        rebuild(rw, op, &operands, maps);
    }
}

/// The loops whose size `operand` tells when it is read through `map`, each with that size.
fn sizes_told_by(ir: &Ir, operand: Value, map: AffineMap) -> List<(usize, i64)> {
    let shape = plain_type(ir, operand).map_or(&[][..], |ty| ty.shape(ir));
    indexed_sizes(ir, map, shape).collect()
}

/// The broadcast or fill whose result `value` is, perhaps with its dimensions rearranged.
fn spread_behind(ir: &Ir, mut value: Value) -> Option<Move> {
    plain_type(ir, value)?;
    // From the indices of the first value to those of the present one, once a view has been passed.
    let mut indices: Option<AffineMap> = None;
    for _ in 0..MOST_VIEWS {
        let from_first = |map: AffineMap| indices.map_or(map, |indices| map.compose(ir, indices));
        if let Some(Move { source, map }) = Move::spreading_into(ir, value) {
            return Some(Move { source, map: from_first(map) });
        }
        let (source, _) = viewed(ir, value).filter(|&(_, view)| view != View::Sliced)?;
        indices = Some(from_first(index_map(ir, value, source)?));
        value = source;
    }
    None
}

/// Contractions and convolutions keep their names, by which later passes pick fast code for them.
fn can_take(ir: &Ir, op: AnyStructured, source: Value, maps: &[AffineMap]) -> bool {
    /// Each fold may lengthen an index, as that of a repetition does.
    const LONGEST_INDEX: usize = 32;
    if let Some(contraction) = op.cast::<ContractionOp>(ir) {
        is_tensor(ir, source) && contraction.allows_maps(ir, maps)
    } else if let Some(generic) = op.cast::<GenericOp>(ir) {
        let mut indices = maps.iter().flat_map(|map| map.results(ir));
        generic.library_call(ir).is_none() && indices.all(|index| index.size(ir) <= LONGEST_INDEX)
    } else {
        op.is::<ReduceOp>(ir) || !op.iterator_types(ir).contains(&IteratorType::Reduction)
    }
}

fn rebuild(rw: &mut Rewriter<'_>, op: AnyStructured, operands: &[Value], maps: List<AffineMap>) {
    // A named op derives its loops from the ranks of its operands, so they are asked for before those change.
    let iterator_types = op.iterator_types(rw);
    rw.remove_attribute(op, irdl_dialects::linalg::MEMOIZED_MAPS);
    rw.set_operands(op, operands);
    if let Some(contraction) = op.cast::<ContractionOp>(rw) {
        contraction.set_maps(rw, Some(maps));
    } else if let Some(generic) = op.cast::<GenericOp>(rw) {
        generic.set_maps(rw, maps);
    } else {
        rw.position_before(op);
        let (inputs, outputs) = operands.split_at(operands.len() - op.result_count(rw));
        let generic = GenericOp::create(rw, inputs, outputs, &maps, &iterator_types);
        rw.set_attributes(generic, op.attributes(rw));
        rw.move_blocks(op.regions(rw)[0], generic.region(rw));
        rw.replace_with(op, generic);
    }
}
