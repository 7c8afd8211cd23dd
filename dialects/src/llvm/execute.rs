//! What the ops do when they run. A pointer is a memref, cast with `builtin.unrealized_conversion_cast`, and
//! points to its first element.

use irdl_ir::interpreter::{Execute, Executed, Machine, View};
use irdl_ir::prelude::*;

use super::{LoadOp, StoreOp};

crate::execution::meanings! {
    Execute: LoadOp, StoreOp;
}

fn pointee(machine: &mut Machine<'_>, address: Value, ty: Type) -> Executed<View> {
    machine.view(address)?.reinterpreted(machine.ir(), 0, ty, &[])
}

impl Execute for LoadOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let place = pointee(machine, self.addr(ir), self.res(ir).ty(ir))?;
        let value = machine.load(&place, &[])?;
        machine.give(value)
    }
}

impl Execute for StoreOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let place = pointee(machine, self.addr(ir), self.value(ir).ty(ir))?;
        machine.store(&place, &[], machine.get(self.value(ir)).clone())
    }
}
