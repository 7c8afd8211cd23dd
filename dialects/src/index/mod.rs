//! The `index` dialect: arithmetic on `index` that is right whether the target gives it 32 or 64 bits.

mod arithmetic;
mod constant;
#[cfg(feature = "execute")]
mod execute;
mod fold;
mod ranges;
mod speculation;

pub use arithmetic::*;
pub use constant::*;
#[cfg(feature = "execute")]
pub use execute::MEANINGS;
use irdl_ir::prelude::*;

/// Constants, arithmetic, comparisons and casts of scalar indices.
#[irdl_dialect(
    name = "index",
    ops(ConstantOp, BoolConstantOp, SizeOfOp, BinaryOp, CmpOp, CastOp),
    attributes(IndexCmpPredicate),
    materialize_constant
)]
pub struct IndexDialect;

impl IndexDialect {
    fn materialize_constant(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<Value> {
        let integer = value.cast::<IntegerAttr>(rewriter).filter(|integer| integer.ty(rewriter) == ty)?;
        if let Some(boolean) = value.as_bool() {
            return Some(BoolConstantOp::builder(boolean).build(rewriter).result(rewriter));
        }
        if !ty.is_index() {
            return crate::arith::ConstantOp::materialize(rewriter, value, ty);
        }
        let number = integer.as_i64(rewriter)?;
        Some(ConstantOp::builder(number).build(rewriter).result(rewriter))
    }
}
