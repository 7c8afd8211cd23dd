//! Makes an operand that dies at an elementwise op the destination of that op.
//!
//! ```mlir
//! %sum = linalg.add ins(%a, %b) outs(%empty)     // becomes outs(%a), if nothing reads %a later
//! ```
//!
//! The op reads nothing of its destination and writes all of it, so any tensor of that type gives the same result.

use irdl_dialects::linalg::GenericOp;
use irdl_ir::prelude::*;

use super::graphs::Graphs;
use super::structured::Pointwise;

pub(super) fn overwrite_dying_operands(rw: &mut Rewriter<'_>, block: Block, graphs: &mut Graphs<'_>) {
    let graph = graphs.of(rw, block);
    let reuses = graph.outcome().reuses;
    let choices = graph.steps.iter().flat_map(|step| &step.outputs).filter(|output| output.has_choice);
    for reuse in choices.filter_map(|output| reuses[output.contents]) {
        if let Some(op) = Pointwise::of(rw, reuse.operand.op()) {
            overwrite(rw, &op, reuse.operand.value(rw));
        }
    }
}

/// Makes `value`, which `op` reads only through aligned inputs, its destination.
pub(super) fn overwrite(rw: &mut Rewriter<'_>, op: &Pointwise, value: Value) {
    // Front ends write 0 for the index into a dimension of size 1, which hides that the maps are the same.
    if let Some(generic) = op.op.cast::<GenericOp>(rw) {
        let mut maps = op.maps.clone();
        for input in op.inputs().filter(|input| input.value(rw) == value) {
            maps[input.index()] = maps[op.destination.index()];
        }
        if maps != op.maps {
            generic.set_maps(rw, maps);
        }
    }
    rw.set_operand(op.destination, value);
}
