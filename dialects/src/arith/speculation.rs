//! When a division cannot trap.

use irdl_ir::prelude::*;

use super::{CeilDivSIOp, CeilDivUIOp, DivSIOp, DivUIOp, FloorDivSIOp, RemSIOp, RemUIOp};

/// The integer that `value` is, or that all its elements are.
pub(crate) fn uniform_integer(ir: &Ir, value: Value) -> Option<i64> {
    let constant = value.constant(ir)?;
    let element = match constant.cast::<DenseElementsAttr>(ir) {
        Some(elements) => elements.splat_value(ir)?,
        None => constant,
    };
    element.cast::<IntegerAttr>(ir)?.as_i64(ir)
}

/// A division traps on a divisor of 0. A signed one also does on -1, if it divides the least number.
pub(crate) fn risk_of_division(ir: &Ir, divisor: Value, is_signed: bool) -> Risk {
    // The one bit of `true` is -1 as a signed number.
    let is_boolean = divisor.ty(ir).element_type_or_self(ir) == Type::I1;
    let may_overflow = |divisor: i64| is_signed && (divisor == -1 || is_boolean);
    Risk::fails_unless(
        uniform_integer(ir, divisor).is_some_and(|divisor| divisor != 0 && !may_overflow(divisor)),
    )
}

/// Makes ops that divide by their `rhs` [`Speculatable`].
macro_rules! divisions {
    (is_signed = $is_signed:literal: $($op:ty),+) => {$(
        impl Speculatable for $op {
            fn risk(self, ir: &Ir) -> Risk {
                $crate::arith::speculation::risk_of_division(ir, self.rhs(ir), $is_signed)
            }
        }
    )+};
}

#[cfg(feature = "index")]
pub(crate) use divisions;

divisions!(is_signed = false: DivUIOp, CeilDivUIOp, RemUIOp);
divisions!(is_signed = true: DivSIOp, CeilDivSIOp, FloorDivSIOp, RemSIOp);
