//! What the ops do when they run.

mod pack;
mod softmax;
mod winograd;

use irdl_ir::interpreter::{Compute, Execute, Executed, Kernel, LoopNest, Machine, View};
use irdl_ir::prelude::*;

use super::structured::{as_container, loop_sizes};
use super::*;

crate::execution::meanings! {
    Execute: AnyStructured, PackOp, UnPackOp, SoftmaxOp, WinogradFilterTransformOp, WinogradInputTransformOp,
        WinogradOutputTransformOp;
    Compute: IndexOp;
}

impl Execute for AnyStructured {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        run_structured(*self, ir, machine)
    }
}

/// Runs any op that implements [`Structured`].
pub fn run_structured(op: Op, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
    let Some(structured) = op.cast::<AnyStructured>(ir) else { bail!("is not structured") };
    let Some(payload) = structured.payload(ir).region(ir) else { bail!("has no payload") };
    let mut operands = Vec::new();
    for (operand, map) in op.operands(ir).zip(structured.indexing_maps(ir)) {
        operands.push((operand_view(machine, operand)?, map));
    }
    let sizes = agreed_loop_sizes(ir, &operands, structured.iterator_types(ir).len())?;
    let input_count = operands.len() - structured.destinations(ir).len();
    let nest = LoopNest::new(sizes, operands, input_count, payload);
    machine.run_loop_nest(&nest)?;
    let mut results = List::new();
    for ((output, _), ty) in nest.operands.iter().zip(op.operand_types(ir)).skip(input_count) {
        if op.is::<CopyOp>(ir) {
            machine.count_copy(output);
        }
        if ty.is::<TensorType>(ir) {
            results.push(machine.snapshot(output)?.into());
        }
    }
    machine.give_all(results)
}

/// An operand that is no tensor or memref is read as an array of rank 0.
fn operand_view(machine: &mut Machine<'_>, operand: Value) -> Executed<View> {
    let ty = operand.ty(machine.ir());
    if as_container(machine.ir(), ty).is_some() {
        return machine.view(operand);
    }
    let element = machine.pack(ty, machine.get(operand).clone())?;
    Ok(machine.splat(ty, &[], &element)?.into())
}

/// The size of each loop. The verifier cannot compare dynamic sizes, so they are compared here.
fn agreed_loop_sizes(cx: &Context, operands: &[(View, AffineMap)], count: usize) -> Executed<List<i64>> {
    let sizes = loop_sizes(cx, operands.iter().map(|(view, map)| (*map, view.shape())), count)?;
    for (view, map) in operands {
        for (position, size) in indexed_sizes(cx, *map, view.shape()) {
            let first = sizes[position];
            ensure!(first == size, "has operands that give loop {position} the sizes {first} and {size}");
        }
    }
    Ok(sizes)
}

impl Compute for IndexOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        Some(Kernel::loop_index(self.dim(ir) as usize))
    }
}
