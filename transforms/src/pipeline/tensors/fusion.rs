//! Fuses an elementwise op into the op that reads its result, where that removes a buffer and repeats no work.
//!
//! ```mlir
//! %squares = linalg.mul ins(%x, %x) ...
//! %sum = linalg.reduce ins(%squares) ...     // becomes one op that reads %x, and %squares needs no buffer
//! ```
//!
//! The fused op reads the producer's inputs later than the producer did. That must cost nothing: they may take no more
//! room than the result that goes, and no op may want to update them in place meanwhile.

use irdl_dialects::linalg::{AnyStructured, GenericOp, IteratorType, ReduceOp};
use irdl_ir::prelude::*;

use super::structured::{Pointwise, tensor_destinations};
use super::views::{MOST_VIEWS, is_read_only, viewed};
use super::{is_tensor, ops_in};
use crate::bufferize::Exposure;
use crate::pipeline::sizes::Sizes;
use crate::tiling::elementwise::{Candidate, fuse_producers, redirect_size_queries};

/// Later rewrites compare the inputs of an op pair by pair, and a machine has few registers for their addresses.
const MOST_INPUTS: usize = 8;

pub(super) fn fuse_elementwise(rw: &mut Rewriter<'_>, blocks: &[Block], exposure: &Exposure) {
    let ops: Vec<AnyStructured> = ops_in(rw, blocks);
    if ops.len() < 2 {
        return;
    }
    let mut updated = updated_tensors(rw, blocks);
    let mut sizes = Sizes::default();
    for &op in &ops {
        redirect_size_queries(rw, *op);
    }
    for consumer in ops.into_iter().rev() {
        if !consumer.is_alive(rw)
            || !has_own_producer(rw, consumer)
            || !can_become_generic(rw, consumer)
            || exposure.is_touched_by(rw, *consumer)
        {
            continue;
        }
        let loop_sizes = consumer.static_loop_sizes(rw);
        let were_updated: List<bool> = consumer.result_values(rw).map(|it| updated.contains(it)).collect();
        let fused = fuse_producers(rw, consumer, &mut |ir, candidate| {
            reads_each_element_once(ir, candidate.map, &loop_sizes)
                && !exposure.is_touched_by(ir, *candidate.producer)
                && saves_memory(ir, candidate, &updated, &mut sizes)
        });
        for (result, _) in fused.result_values(rw).zip(were_updated).filter(|&(_, was_updated)| was_updated) {
            updated.insert(result, ());
        }
    }
}

/// Whether a structured op computes an input for `consumer` alone.
fn has_own_producer(ir: &Ir, consumer: AnyStructured) -> bool {
    let is_own = |input: Value| {
        input.defined_by::<AnyStructured>(ir).is_some() && input.users(ir).all(|user| user == *consumer)
    };
    consumer.operands(ir).take(consumer.destinations(ir).range().start).any(is_own)
}

/// Contractions and convolutions keep their names, by which later passes pick fast code for them.
fn can_become_generic(ir: &Ir, op: AnyStructured) -> bool {
    match op.cast::<GenericOp>(ir) {
        Some(generic) => generic.library_call(ir).is_none(),
        None => op.is::<ReduceOp>(ir) || !op.iterator_types(ir).contains(&IteratorType::Reduction),
    }
}

/// Whether each loop that has more than one iteration indexes a dimension by itself.
fn reads_each_element_once(ir: &Ir, map: AffineMap, loop_sizes: &[i64]) -> bool {
    let is_own = |position: usize| map.results(ir).contains(&AffineExpr::dim(ir, position));
    loop_sizes.iter().enumerate().all(|(position, &size)| size == 1 || is_own(position))
}

fn saves_memory(
    ir: &Ir,
    candidate: &Candidate<'_>,
    updated: &SideTable<Value, ()>,
    sizes: &mut Sizes,
) -> bool {
    let Candidate { producer, result, new_inputs, input_count, .. } = *candidate;
    let is_free = Pointwise::of(ir, *producer).is_some_and(|op| op.has_empty_destination(ir));
    if !is_free || !can_become_generic(ir, producer) || input_count + new_inputs.len() > MOST_INPUTS + 1 {
        return false;
    }
    let tensors = new_inputs.iter().filter(|&&input| is_tensor(ir, input));
    let bases: List<Value> = tensors.map(|&input| base_of(ir, input)).collect();
    if bases.iter().any(|&base| updated.contains(base)) {
        return false;
    }
    let temporaries = bases.iter().filter(|&&base| !is_read_only(ir, base));
    let prolonged: i64 = temporaries.map(|&base| sizes.estimated_bytes(ir, base)).sum();
    prolonged <= sizes.estimated_bytes(ir, result)
}

/// The tensor whose buffer `value` shows.
fn base_of(ir: &Ir, value: Value) -> Value {
    let sources = std::iter::successors(Some(value), |&view| Some(viewed(ir, view)?.0));
    sources.take(MOST_VIEWS).last().unwrap_or(value)
}

/// The tensors whose buffer some op may want to write.
fn updated_tensors(ir: &Ir, blocks: &[Block]) -> SideTable<Value, ()> {
    let mut updated = SideTable::new();
    let mut add = |tensor: Value| updated.insert(base_of(ir, tensor), ());
    for op in blocks.iter().flat_map(|block| block.ops(ir)) {
        if op.is::<AnyRegionBranch>(ir) || op.is::<AnyCallLike>(ir) {
            op.operands(ir).filter(|&operand| is_tensor(ir, operand)).for_each(&mut add);
        } else {
            tensor_destinations(ir, op).for_each(&mut add);
        }
    }
    updated
}
