//! The `func` dialect: functions and calls.

mod call;
mod function;
mod inlining;

pub use call::*;
pub use function::*;
use irdl_ir::prelude::*;

/// Functions, and direct and indirect calls of them.
#[irdl_dialect(
    name = "func",
    ops(FuncOp, ReturnOp, CallOp, CallIndirectOp, ConstantOp),
    materialize_constant
)]
pub struct FuncDialect;

impl FuncDialect {
    fn materialize_constant(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<Value> {
        if !ty.is::<FunctionType>(rewriter) {
            return None;
        }
        let name = FlatSymbolRef::view(value.into(), rewriter)?;
        Some(ConstantOp::builder(name).build_as(rewriter, ty).function(rewriter))
    }
}
