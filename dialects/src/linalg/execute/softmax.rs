//! Softmax, in the steps into which MLIR decomposes it. Each step goes over the whole input before the next
//! starts, which shows if the output overlaps the input.

use irdl_ir::interpreter::{Execute, Executed, Kernel, Machine, Scalar, View, for_each_index};
use irdl_ir::prelude::*;

use crate::arith::evaluate::FloatOperation::{Add, Div, MaxNum, Sub};
use crate::arith::evaluate::{Float, Number};
use crate::linalg::SoftmaxOp;

impl Execute for SoftmaxOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let input = machine.view(self.input(ir))?;
        let output = machine.view(self.output(ir))?;
        let dimension = self.dimension(ir) as usize;
        ensure!(
            input.shape() == output.shape(),
            "has operands of the shapes {:?} and {:?}",
            input.shape(),
            output.shape()
        );
        let kind =
            Float::format(ir, input.element_type()).ok_or_else(|| Diagnostic::error("needs floats"))?;
        let [max, subtract, add, divide] = [MaxNum, Sub, Add, Div].map(|operation| operation.kernel(kind));
        let exponential = crate::math::exponential(kind);
        let row_of = |index: &[i64]| [&index[..dimension], &index[dimension + 1..]].concat();
        let reduce = |machine: &mut Machine<'_>, view: &View, kernel: &Kernel| {
            let mut totals = machine.zeros(view.element_type(), &row_of(view.shape()))?;
            for_each_index(view.shape(), &mut |index| {
                let row = row_of(index);
                let mut total: Scalar = view.get(index)?;
                if index[dimension] > 0 {
                    total = machine.apply_to_scalars(kernel, &[totals.get(&row)?, total]);
                }
                totals.set(&row, &total)
            })?;
            Executed::Ok(totals)
        };
        let maxima = reduce(machine, &input, &max)?;
        for_each_index(input.shape(), &mut |index| {
            let shifted =
                machine.apply_to_scalars(&subtract, &[input.get(index)?, maxima.get(&row_of(index))?]);
            output.set(index, &machine.apply_to_scalars(&exponential, &[shifted]))
        })?;
        let sums = reduce(machine, &output, &add)?;
        for_each_index(output.shape(), &mut |index| {
            let operands = [output.get(index)?, sums.get(&row_of(index))?];
            output.set(index, &machine.apply_to_scalars(&divide, &operands))
        })?;
        if self.result(ir).is_empty() {
            Ok(())
        } else {
            let array = machine.snapshot(&output)?;
            machine.give(array)
        }
    }
}
