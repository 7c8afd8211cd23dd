//! What the ops do when they run.

mod pack;
mod softmax;
mod winograd;

use irdl_ir::interpreter::{Compute, Execute, Executed, Kernel, LoopNest, Machine, View};
use irdl_ir::prelude::*;

use super::structured::as_container;
use super::*;

crate::execution::meanings! {
    Execute: GenericOp, MapOp, ReduceOp, TransposeOp, BroadcastOp, CopyOp, ElementwiseOp, ContractionOp, WindowOp,
        NamedOp, PackOp, UnPackOp, SoftmaxOp, WinogradFilterTransformOp, WinogradInputTransformOp,
        WinogradOutputTransformOp;
    Compute: IndexOp;
}

macro_rules! structured_ops {
    ($($op:ty),*) => {$(
        impl Execute for $op {
            fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
                run_structured(self.into(), ir, machine)
            }
        }
    )*};
}

structured_ops!(
    GenericOp,
    MapOp,
    ReduceOp,
    TransposeOp,
    BroadcastOp,
    CopyOp,
    ElementwiseOp,
    ContractionOp,
    WindowOp,
    NamedOp
);

/// Runs any op that implements [`Structured`].
pub fn run_structured(op: Op, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
    let structured = op.cast::<AnyStructured>(ir).and_then(|op| Some((op, op.payload(ir).region(ir)?)));
    let (structured, payload) = structured.ok_or_else(|| Diagnostic::error("is not structured"))?;
    let mut operands = Vec::new();
    for (operand, map) in op.operands(ir).zip(structured.indexing_maps(ir)) {
        let ty = operand.ty(ir);
        let view = match as_container(ir, ty) {
            Some(_) => machine.view(operand)?,
            None => machine
                .pack(ty, machine.get(operand).clone())
                .and_then(|one| machine.splat(ty, &[], &one))?
                .into(),
        };
        operands.push((view, map));
    }
    let sizes = loop_sizes(ir, structured.iterator_types(ir).len(), &operands)?;
    let input_count = operands.len() - structured.outputs_uses(ir).len();
    let nest = LoopNest::new(sizes, operands, input_count, payload);
    machine.run_loop_nest(&nest)?;
    let outputs = nest.operands.iter().zip(op.operand_types(ir)).skip(input_count);
    if op.is::<CopyOp>(ir) {
        outputs.clone().for_each(|((view, _), _)| machine.count_copy(view));
    }
    let tensors = outputs.filter(|(_, ty)| ty.is::<TensorType>(ir));
    let results =
        tensors.map(|((view, _), _)| machine.snapshot(view).map(Into::into)).collect::<Executed<_>>()?;
    machine.give_all(results)
}

/// Each loop is as long as the dimensions that it alone indexes, which must agree.
fn loop_sizes(cx: &Context, count: usize, operands: &[(View, AffineMap)]) -> Executed<List<i64>> {
    let mut sizes: List<Option<i64>> = (0..count).map(|_| None).collect();
    for (view, map) in operands {
        for (result, &size) in map.results(cx).iter().zip(view.shape()) {
            if let Some(dimension) = result.as_dim(cx) {
                let known = *sizes[dimension].get_or_insert(size);
                ensure!(
                    known == size,
                    "has operands that give loop {dimension} the sizes {known} and {size}"
                );
            }
        }
    }
    sizes.into_iter().collect::<Option<_>>().ok_or_else(|| Diagnostic::error("has a loop of no size"))
}

impl Compute for IndexOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        Some(Kernel::loop_index(self.dim(ir) as usize))
    }
}
