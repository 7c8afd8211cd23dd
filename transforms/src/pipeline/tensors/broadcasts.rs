//! Lets an op read the source of a broadcast or a fill, through its indexing map, instead of the result.

use irdl_dialects::linalg::{AnyStructured, ContractionOp, GenericOp, IteratorType, ReduceOp, indexed_sizes};
use irdl_ir::prelude::*;

use super::structured::{Move, is_destination};
use super::views::{MOST_VIEWS, View, index_map, viewed};
use super::{is_tensor, plain_type};

pub(super) fn fold_into(rw: &mut Rewriter<'_>, op: AnyStructured, may_delay: impl Fn(&Ir, Value) -> bool) {
    let mut operands: List<Value> = op.operands(rw).collect();
    let mut maps = op.indexing_maps(rw);
    // How many indices tell the size of each loop. The last of them must stay.
    let mut extents = vec![0; op.iterator_types(rw).len()];
    let mut count = |ir: &Ir, map: AffineMap, change: isize| {
        map.results(ir).iter().filter_map(|index| index.as_dim(ir)).for_each(|it| extents[it] += change);
        !extents.contains(&0)
    };
    maps.iter().for_each(|&map| _ = count(rw, map, 1));

    for input in op.operand_uses(rw).filter(|&operand| !is_destination(rw, operand)) {
        let spread = spread_behind(rw, input.value(rw)).filter(|spread| may_delay(rw, spread.source));
        let Some(Move { source, map }) = spread else { continue };
        let old = maps[input.index()];
        let new = map.compose(rw, maps[input.index()]);
        let told = sizes_told_by(rw, input.value(rw), old);
        // An index such as `i + j` may shrink to `i`, which would make the loop as long as the source.
        if sizes_told_by(rw, source, new).iter().any(|size| !told.contains(size)) {
            continue;
        }
        maps[input.index()] = new;
        count(rw, old, -1);
        if count(rw, new, 1) && can_take(rw, op, source, &maps) {
            operands[input.index()] = source;
        } else {
            maps[input.index()] = old;
            count(rw, old, 1);
            count(rw, new, -1);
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
    let mut indices = AffineMap::identity(ir, plain_type(ir, value)?.rank(ir));
    for _ in 0..MOST_VIEWS {
        if let Some(Move { source, map }) = Move::spreading_into(ir, value) {
            return Some(Move { source, map: map.compose(ir, indices) });
        }
        let (source, _) = viewed(ir, value).filter(|&(_, view)| view != View::Sliced)?;
        (value, indices) = (source, index_map(ir, value, source)?.compose(ir, indices));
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
    rw.remove_attribute(op, irdl_dialects::linalg::MEMOIZED_MAPS);
    rw.set_operands(op, operands);
    if let Some(contraction) = op.cast::<ContractionOp>(rw) {
        contraction.set_maps(rw, Some(maps));
    } else if let Some(generic) = op.cast::<GenericOp>(rw) {
        generic.set_maps(rw, maps);
    } else {
        rw.position_before(op);
        let (inputs, outputs) = operands.split_at(operands.len() - op.result_count(rw));
        let generic = GenericOp::create(rw, inputs, outputs, &maps, &op.iterator_types(rw));
        rw.set_attributes(generic, op.attributes(rw));
        rw.move_blocks(op.regions(rw)[0], generic.region(rw));
        rw.replace_with(op, generic);
    }
}
