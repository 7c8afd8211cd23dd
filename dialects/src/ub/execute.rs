//! What the ops do when they run.

use irdl_ir::interpreter::{Datum, Execute, Executed, Machine};
use irdl_ir::prelude::*;

use super::{PoisonOp, UnreachableOp};

crate::execution::meanings! {
    Execute: PoisonOp, UnreachableOp;
}

impl Execute for PoisonOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let ty = self.result(ir).ty(ir);
        let poison = machine.poison();
        let array = ty
            .cast::<ShapedType>(ir)
            .filter(|shaped| shaped.has_static_shape(ir) && !ty.is::<BaseMemRefType>(ir));
        let datum: Datum = match array {
            Some(array) => {
                machine.splat(array.element_type(ir), array.shape(ir).unwrap_or_default(), &poison)?.into()
            }
            None => poison.into(),
        };
        machine.give(datum)
    }
}

impl Execute for UnreachableOp {
    fn execute(self, _: &Ir, _: &mut Machine<'_>) -> Executed {
        Err(Diagnostic::error("is reached"))
    }
}
