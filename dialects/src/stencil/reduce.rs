//! Reductions over the points of a stencil.

use irdl_ir::prelude::*;

/// Accumulates one value from each point.
#[irdl_op(name = "stencil.reduce", implements(Inlinable), format($acc "init" $init $body attr-dict ":" type($acc)))]
pub struct ReduceOp<T: AnyType> {
    /// This point's value.
    acc: Operand<T>,
    /// What the reduction starts from.
    init: Operand<T>,
    /// Combines two values.
    #[irdl(yields = acc)]
    body: Region<BlockEndingWith<YieldOp>>,
    /// One of the two.
    lhs: Arg<T>,
    /// The other.
    rhs: Arg<T>,
}

impl Inlinable for ReduceOp {}

/// Ends the body of a `stencil.reduce`.
#[irdl_op(name = "stencil.yield", traits(Pure, Terminator), format($value attr-dict ":" type($value)))]
pub struct YieldOp {
    /// The combination of the body's arguments.
    value: Operand<AnyType>,
}
