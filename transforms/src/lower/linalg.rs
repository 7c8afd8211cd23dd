//! Spelling out structured ops: as a `linalg.generic`, or as the loops that they stand for.
//!
//! The loops keep the op's own order, and each iteration loads, computes and stores before the next begins. So a sum
//! adds the same numbers in the same order, and keeps its bits.

use irdl_dialects::affine::ApplyOp;
use irdl_dialects::arith::ConstantOp;
use irdl_dialects::linalg::{AnyStructured, GenericOp, IndexOp, IteratorType, YieldOp};
use irdl_dialects::memref::{DimOp, LoadOp, StoreOp};
use irdl_dialects::mixed::ToValue;
use irdl_dialects::scf::ParallelOp;
use irdl_ir::prelude::*;

use super::nest::{Bounds, Nest};

/// What the parallel loops of a structured op become. A reduction is always an `scf.for`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum LoopKind {
    /// Each is an `scf.for`.
    Sequential,
    /// Each run of neighbouring ones is an `scf.parallel`.
    Parallel,
}

/// Calls [`generalize`] on each structured op inside `root`.
pub fn generalize_named_ops(rewriter: &mut Rewriter<'_>, root: Op) {
    for op in root.walk::<AnyStructured>(rewriter).collect::<Vec<_>>() {
        generalize(op, rewriter);
    }
}

/// Replaces `op` with a `linalg.generic` that has the same operands, maps and payload, unless it is one.
pub fn generalize(op: AnyStructured, rewriter: &mut Rewriter<'_>) -> Matched {
    if op.is::<GenericOp>(rewriter) {
        return None;
    }
    let payload = op.payload(rewriter).region(rewriter)?;
    let input_count = op.cast::<AnyDestinationStyle>(rewriter)?.destinations(rewriter).range().start;
    let operands: List<Value> = op.operands(rewriter).collect();
    let (inputs, outputs) = operands.split_at(input_count);
    let maps = op.indexing_maps(rewriter);
    let iterators = op.iterator_types(rewriter);
    rewriter.position_before(op);
    let generic = GenericOp::create(rewriter, inputs, outputs, &maps, &iterators);
    rewriter.move_blocks(payload, generic.region(rewriter));
    rewriter.replace_with(op, generic);
    Some(())
}

/// Calls [`structured_to_loops`] on each structured op inside `root`. Those on tensors stay.
pub fn convert_linalg_to_loops(rewriter: &mut Rewriter<'_>, root: Op, kind: LoopKind) {
    for op in root.walk::<AnyStructured>(rewriter).collect::<Vec<_>>() {
        structured_to_loops(op, rewriter, kind);
    }
}

/// Replaces `op` with loops around its payload, if it works on memrefs.
pub fn structured_to_loops(op: AnyStructured, rewriter: &mut Rewriter<'_>, kind: LoopKind) -> Matched {
    let outputs = op.cast::<AnyDestinationStyle>(rewriter)?.destinations(rewriter);
    let is_memref = |ty: Type| ty.is::<MemRefType>(rewriter);
    let writes_memrefs = outputs.clone().types(rewriter).into_iter().all(is_memref);
    if !writes_memrefs || !op.operand_types(rewriter).any(is_memref) {
        return None;
    }
    let payload = op.payload(rewriter);
    let terminator = YieldOp::ending(rewriter, payload)?;
    let maps = op.indexing_maps(rewriter);
    let iterators = op.iterator_types(rewriter);
    let sources = size_sources(op, rewriter, &maps, iterators.len())?;

    rewriter.position_before(op);
    let variables = open_loops(rewriter, &sources, &iterators, kind);
    for index in payload.ops(rewriter).filter_map(|op| op.cast::<IndexOp>(rewriter)).collect::<List<_>>() {
        rewriter.replace_op(index, &[variables[index.dim(rewriter) as usize]]);
    }
    let mut elements = List::new();
    for (operand, &map) in op.operand_uses(rewriter).zip(&maps) {
        let value = operand.value(rewriter);
        // An argument that nothing uses may stand for any value.
        if value.ty(rewriter).is::<MemRefType>(rewriter) && op.payload_uses(rewriter, operand) {
            let indices = subscripts(rewriter, map, &variables);
            elements.push(LoadOp::builder(value, &indices).build(rewriter).result(rewriter));
        } else {
            elements.push(value);
        }
    }
    rewriter.inline_block(payload, rewriter.insertion_point(), &elements);
    for (output, element) in outputs.zip(terminator.values(rewriter)) {
        let indices = subscripts(rewriter, maps[output.index()], &variables);
        StoreOp::builder(element, output.value(rewriter), &indices).build(rewriter);
    }
    rewriter.erase_op(terminator);
    rewriter.erase_op(op);
    Some(())
}

/// For each loop, the first operand and dimension that it indexes by itself, and whose size it therefore has.
fn size_sources(
    op: AnyStructured,
    ir: &Ir,
    maps: &[AffineMap],
    loop_count: usize,
) -> Option<List<(Value, usize)>> {
    let mut sources = vec![None; loop_count];
    for (operand, map) in op.operands(ir).zip(maps) {
        for (dimension, index) in map.results(ir).iter().enumerate() {
            if let Some(position) = index.as_dim(ir) {
                sources[position].get_or_insert((operand, dimension));
            }
        }
    }
    sources.into_iter().collect()
}

/// Creates the loops, makes new ops go into the innermost, and returns the induction variables.
fn open_loops(
    rewriter: &mut Rewriter<'_>,
    size_sources: &[(Value, usize)],
    iterators: &[IteratorType],
    kind: LoopKind,
) -> List<Value> {
    let mut variables = List::new();
    if iterators.is_empty() {
        return variables;
    }
    let mut sizes = List::new();
    for &(memref, dimension) in size_sources {
        sizes.push(DimOp::size(rewriter, memref, dimension).to_value(rewriter));
    }
    let zero = ConstantOp::index(rewriter, 0);
    let one = ConstantOp::index(rewriter, 1);
    for run in iterators.chunk_by(|iterator, next| iterator == next) {
        let zeros = vec![zero; run.len()];
        let ones = vec![one; run.len()];
        let ends = &sizes[variables.len()..][..run.len()];
        if kind == LoopKind::Parallel && run[0] == IteratorType::Parallel {
            let parallel = ParallelOp::create(rewriter, &zeros, ends, &ones, |_, _| {});
            rewriter.set_insertion_point(InsertionPoint::Before(*parallel.terminator(rewriter)));
            variables.extend(parallel.induction_variables(rewriter));
        } else {
            variables.extend(Nest::open(rewriter, &Bounds::of_grid(&zeros, ends, &ones), &[]).variables);
        }
    }
    variables
}

/// Where `map` leads from the present iteration.
fn subscripts(rewriter: &mut Rewriter<'_>, map: AffineMap, variables: &[Value]) -> List<Value> {
    let indices = List::from(map.results(rewriter));
    indices.into_iter().map(|index| subscript(rewriter, index, variables)).collect()
}

fn subscript(rewriter: &mut Rewriter<'_>, index: AffineExpr, variables: &[Value]) -> Value {
    if let Some(position) = index.as_dim(rewriter) {
        return variables[position];
    }
    if let Some(number) = index.as_constant(rewriter) {
        return ConstantOp::index(rewriter, number);
    }
    // The op takes only the variables that it uses, so that it can be hoisted out of the other loops.
    let mut used = List::new();
    let mut renumbered = List::new();
    for (position, &variable) in variables.iter().enumerate() {
        renumbered.push(AffineExpr::dim(rewriter, used.len()));
        if index.uses_dim(rewriter, position) {
            used.push(variable);
        }
    }
    let map = AffineMap::new(rewriter, used.len(), 0, &[index.replace(rewriter, &renumbered, &[])]);
    ApplyOp::builder(map, &used).build(rewriter).result(rewriter)
}
