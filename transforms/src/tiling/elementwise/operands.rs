//! Takes from a `linalg.generic` the operands that it does not need, which may be all that keeps an op from fusing.

use foldhash::HashMap;
use irdl_dialects::arith::ConstantOp;
use irdl_dialects::linalg::{AnyStructured, FillOp, GenericOp};
use irdl_dialects::tensor::{DimOp, EmptyOp};
use irdl_ir::prelude::*;

use crate::tiling::indices::{empty_tensor, sizes_of};

/// Gives `op` a new `tensor.empty` for each destination that it overwrites without reading it.
pub(super) fn release_destinations(rewriter: &mut Rewriter<'_>, op: AnyStructured) {
    let maps = op.indexing_maps(rewriter);
    for destination in op.destinations(rewriter) {
        let old = destination.value(rewriter);
        let Some(ty) = old.ty(rewriter).cast::<RankedTensorType>(rewriter) else { continue };
        let is_overwritten =
            maps[destination.index()].is_permutation(rewriter) && !op.payload_uses(rewriter, destination);
        // Bufferization writes into a tensor that shows memory, and others may see that.
        if is_overwritten && old.defined_by::<EmptyOp>(rewriter).is_none() && rewriter.can_read_later(old) {
            rewriter.position_before(op);
            let sizes = sizes_of(rewriter, old);
            let empty = empty_tensor(rewriter, ty, &sizes);
            rewriter.set_operand(destination, empty);
        }
    }
}

/// Lets each `tensor.dim` of a result of `op` ask the destination, which has the same sizes.
pub(crate) fn redirect_size_queries(rewriter: &mut Rewriter<'_>, op: Op) {
    for operand in op.result_uses(rewriter).filter(|it| it.op().is::<DimOp>(rewriter)).collect::<List<_>>() {
        let Some(destination) = operand.value(rewriter).tied_destination(rewriter) else { continue };
        // Passing a query on from op to op would take quadratic time on a chain of updates.
        if destination.value(rewriter).tied_destination(rewriter).is_none() {
            rewriter.set_operand(operand, destination.value(rewriter));
        }
    }
}

/// Drops the inputs that are repeated, unused or the same in every element, unless they tell the size of a loop.
pub(super) fn drop_needless_inputs(rewriter: &mut Rewriter<'_>, generic: GenericOp) -> Matched {
    let op = generic.cast::<AnyStructured>(rewriter).filter(|op| op.result_count(rewriter) > 0)?;
    let payload = op.payload(rewriter);
    let mut maps = generic.maps(rewriter);
    let mut size_sources = vec![0; generic.iterators(rewriter).len()];
    let told_by = |cx: &Context, map: AffineMap| -> List<usize> {
        map.results(cx).iter().filter_map(|index| index.as_dim(cx)).collect()
    };
    for position in maps.iter().flat_map(|&map| told_by(rewriter, map)) {
        size_sources[position] += 1;
    }
    let mut inputs = generic.inputs(rewriter);
    let mut is_dropped = vec![false; maps.len()];
    let mut first_reads = HashMap::default();
    rewriter.position_before(generic);
    for (index, &input) in inputs.iter().enumerate() {
        let element = payload.argument(rewriter, index);
        let first = *first_reads.entry((input, maps[index])).or_insert(index);
        let same = if first < index && !is_dropped[first] {
            Some(payload.argument(rewriter, first))
        } else {
            only_element(rewriter, input)
        };
        if let Some(same) = same {
            rewriter.replace_all_uses(element, same);
        }
        let told = told_by(rewriter, maps[index]);
        let is_needed =
            |position: &usize| size_sources[*position] == told.iter().filter(|&it| it == position).count();
        if !element.is_used(rewriter) && !told.iter().any(is_needed) {
            told.iter().for_each(|&position| size_sources[position] -= 1);
            is_dropped[index] = true;
        }
    }
    if !is_dropped.contains(&true) {
        return None;
    }
    inputs = inputs
        .into_iter()
        .zip(&is_dropped)
        .filter(|(_, is_dropped)| !**is_dropped)
        .map(|(it, _)| it)
        .collect();
    maps =
        maps.into_iter().zip(&is_dropped).filter(|(_, is_dropped)| !**is_dropped).map(|(it, _)| it).collect();
    generic.set_inputs(rewriter, &inputs);
    generic.set_maps(rewriter, maps);
    rewriter.erase_arguments(payload, |index| is_dropped[index]);
    Some(())
}

/// The value of every element of `input`, if it is a scalar constant, a splat constant or a fill.
fn only_element(rewriter: &mut Rewriter<'_>, input: Value) -> Option<Value> {
    let ty = input.ty(rewriter);
    if !ty.is::<TensorType>(rewriter) {
        return input.constant(rewriter).map(|_| input);
    }
    let element_type = ty.element_type_or_self(rewriter);
    if let Some(fill) = input.defined_by::<FillOp>(rewriter) {
        let value = *fill.inputs(rewriter).first()?;
        return (value.ty(rewriter) == element_type && rewriter.can_read_later(input)).then_some(value);
    }
    let splat = input.constant(rewriter)?.cast::<DenseElementsAttr>(rewriter)?.splat_value(rewriter)?;
    ConstantOp::materialize(rewriter, splat, element_type)
}
