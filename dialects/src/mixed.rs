//! Lists such as `[%i, 4, %n]`, which an op declares as `Vec<Mixed>`.

pub use irdl_ir::Mixed;
#[cfg(feature = "arith")]
use irdl_ir::{Rewriter, Value};

/// Turns a [`Mixed`] into a value, which takes the constants of `arith`.
#[cfg(feature = "arith")]
pub trait ToValue {
    /// The operand, or a new constant.
    fn to_value(self, rewriter: &mut Rewriter<'_>) -> Value;
}

#[cfg(feature = "arith")]
impl ToValue for Mixed {
    fn to_value(self, rewriter: &mut Rewriter<'_>) -> Value {
        match self {
            Self::Static(number) => crate::arith::ConstantOp::index(rewriter, number),
            Self::Dynamic(value) => value,
        }
    }
}
