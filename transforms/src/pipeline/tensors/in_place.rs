//! Makes an operand that dies at an elementwise op the destination of that op.

use irdl_dialects::linalg::GenericOp;
use irdl_ir::prelude::*;

use super::graph::Graph;
use super::layouts::Layouts;
use super::structured::Pointwise;

pub(super) fn overwrite_dying_operands(rw: &mut Rewriter<'_>, block: Block, layouts: &Layouts) {
    let graph = Graph::new(rw, block, layouts);
    let donors = graph.outcome().donors;
    let choices = graph.steps.iter().flat_map(|step| &step.products).filter(|product| product.has_choice);
    for donor in choices.filter_map(|product| donors[product.contents]) {
        if let Some(op) = Pointwise::of(rw, donor.operand.op()) {
            overwrite(rw, &op, donor.operand.value(rw));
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
