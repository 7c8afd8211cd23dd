//! Reductions over the points of a stencil.

use irdl_ir::prelude::*;

/// Accumulates one value from each point.
#[irdl_op(name = "stencil.reduce", implements(Inlinable), verify_regions, format($acc "init" $init $body attr-dict ":" type($acc)))]
pub struct ReduceOp<T: AnyType> {
    /// This point's value.
    acc: Operand<T>,
    /// What the reduction starts from.
    init: Operand<T>,
    /// Combines two values.
    body: Region<SingleBlock>,
}

impl Inlinable for ReduceOp {}

impl ReduceOp {
    fn verify_regions(self, ir: &Ir) -> Verified {
        let ty = self.acc(ir).ty(ir);
        let body = self.body(ir);
        ensure!(body.argument_types(ir) == [ty, ty], "needs a body that takes two {}", ty.display(ir));
        let end = body.entry(ir).and_then(|block| block.last_op(ir)?.cast::<YieldOp>(ir));
        ensure!(
            end.is_some_and(|end| end.value(ir).ty(ir) == ty),
            "needs a body that ends with a 'stencil.yield' of {}",
            ty.display(ir)
        );
        Ok(())
    }
}

/// Ends the body of a `stencil.reduce`.
#[irdl_op(name = "stencil.yield", traits(Pure, Terminator), format($value attr-dict ":" type($value)))]
pub struct YieldOp {
    /// The combination of the body's arguments.
    value: Operand<AnyType>,
}
