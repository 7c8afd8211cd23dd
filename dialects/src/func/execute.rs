//! What calls do when they run.

use irdl_ir::interpreter::{Datum, Execute, Executed, Machine};
use irdl_ir::prelude::*;

use super::{CallIndirectOp, CallOp};

crate::execution::meanings! {
    Execute: CallOp, CallIndirectOp;
}

impl Execute for CallOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        call(ir, machine, self.call_target(ir), &self.arguments(ir))
    }
}

impl Execute for CallIndirectOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        call(ir, machine, Callee::Value(self.callee(ir)), &self.arguments(ir))
    }
}

fn call(ir: &Ir, machine: &mut Machine<'_>, callee: Callee, arguments: &[Value]) -> Executed {
    let target = match callee {
        Callee::Symbol(reference) => Datum::Function(machine.resolve(reference)?),
        Callee::Value(value) => machine.get(value).clone(),
    };
    let function = if let Datum::Function(op) = target { op.cast(ir) } else { None };
    let Some(function) = function else { bail!("calls what is no function") };
    let arguments = machine.take_all(arguments);
    let results = machine.call(function, arguments)?;
    machine.give_all(results)
}
