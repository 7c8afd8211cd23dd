//! When a power cannot trap.

use irdl_ir::prelude::*;

use super::IPowIOp;
use crate::arith::speculation::uniform_integer;

/// Zero to a negative power is a division by zero.
impl Speculatable for IPowIOp {
    fn risk(self, ir: &Ir) -> Risk {
        let has_base = uniform_integer(ir, self.lhs(ir)).is_some_and(|base| base != 0);
        let is_natural = uniform_integer(ir, self.rhs(ir)).is_some_and(|exponent| exponent >= 0);
        let is_boolean = self.result_type(ir).element_type_or_self(ir) == Type::I1;
        Risk::fails_unless(has_base || (is_natural && !is_boolean))
    }
}
