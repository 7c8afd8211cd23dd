//! What branches do when they run.

use irdl_ir::interpreter::{Datum, Execute, Executed, Machine};
use irdl_ir::prelude::*;

use super::{AssertOp, BranchOp, CondBranchOp, SwitchOp};

crate::execution::meanings! {
    Execute: AssertOp, BranchOp, CondBranchOp, SwitchOp;
}

/// Jumps to the successor at `index`.
fn follow(op: impl Branch + Into<Op>, index: usize, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
    let arguments =
        op.forwarded_operands(ir, index).values(ir).map(|value| machine.get(value).clone()).collect();
    machine.jump(op.into().successor(ir, index), arguments);
    Ok(())
}

impl Execute for AssertOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        ensure!(machine.condition(self.arg(ir))?, "failed: {}", self.msg(ir).as_str(ir));
        Ok(())
    }
}

impl Execute for BranchOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        follow(self, 0, ir, machine)
    }
}

impl Execute for CondBranchOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let successor = if machine.condition(self.condition(ir))? { 0 } else { 1 };
        follow(self, successor, ir, machine)
    }
}

impl Execute for SwitchOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let flag = machine.scalar(self.flag(ir))?;
        let ty = self.flag(ir).ty(ir);
        machine.check_scalar(&flag, "branches on")?;
        let is_flag = |case| matches!(machine.constant(case, ty), Ok(Datum::Scalar(case)) if case == flag);
        let case = self.case_constants(ir).position(is_flag);
        // The default comes before the cases.
        follow(self, case.map_or(0, |case| case + 1), ir, machine)
    }
}
