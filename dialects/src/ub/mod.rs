//! The `ub` dialect: values and places whose behaviour is undefined.

#[cfg(feature = "execute")]
mod execute;

#[cfg(feature = "execute")]
pub use execute::MEANINGS;
use irdl_ir::prelude::*;

/// Poison, and code that is never reached.
#[irdl_dialect(
    name = "ub",
    ops(PoisonOp, UnreachableOp),
    attributes(PoisonAttr),
    materialize_constant = PoisonOp::materialize
)]
pub struct UbDialect;

/// The constant that stands for poison of any type.
#[irdl_attr(name = "ub.poison")]
pub struct PoisonAttr;

/// Makes a value that may be passed on, but on which no effect may depend.
#[irdl_op(
    name = "ub.poison",
    traits(Pure, ConstantLike),
    fold,
    format(attr-dict ("<" qualified($value)^ ">")? ":" type($result))
)]
pub struct PoisonOp {
    /// The kind of poison.
    #[irdl(default = |cx| PoisonAttr::new(cx))]
    value: Prop<PoisonAttr>,
    result: Res<AnyType>,
}

impl PoisonOp {
    /// Builds the op, if `value` is poison.
    pub fn materialize(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<Value> {
        value.is::<PoisonAttr>(rewriter).then(|| Self::builder().build_as(rewriter, ty).result(rewriter))
    }

    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(Folded::Constant(self.value(ir).into()))
    }
}

/// Ends a block that control never enters.
#[irdl_op(name = "ub.unreachable", traits(Terminator), format(attr-dict))]
pub struct UnreachableOp;
