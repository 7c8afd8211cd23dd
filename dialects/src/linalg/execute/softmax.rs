//! Softmax, in the steps into which MLIR decomposes it.

use irdl_ir::interpreter::{Execute, Executed, Kernel, Machine, Scalar, for_each_index};
use irdl_ir::prelude::*;

use crate::arith::evaluate::FloatOperation::{Add, Div, MaxNum, Sub};
use crate::arith::evaluate::{Float, Number};
use crate::linalg::SoftmaxOp;

impl Execute for SoftmaxOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let input = machine.view(self.input(ir)).and_then(|input| machine.snapshot(&input))?;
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
        let mut rows = List::from(input.shape());
        let length = rows[dimension];
        rows[dimension] = length.min(1);
        let mut apply = |kernel: &Kernel, operands: &[Scalar]| machine.apply_to_scalars(kernel, operands);
        for_each_index(&rows, &mut |first| {
            let index = |at| [&first[..dimension], &[at], &first[dimension + 1..]].concat();
            let mut row = (0..length).map(|at| input.get(&index(at))).collect::<Executed<Vec<_>>>()?;
            let greatest =
                row.iter().cloned().reduce(|lhs, rhs| apply(&max, &[lhs, rhs])).unwrap_or_default();
            for element in &mut row {
                let shifted = apply(&subtract, &[element.clone(), greatest.clone()]);
                *element = apply(&exponential, &[shifted]);
            }
            let sum = row.iter().cloned().reduce(|lhs, rhs| apply(&add, &[lhs, rhs])).unwrap_or_default();
            row.into_iter().zip(0..).try_for_each(|(element, at)| {
                output.set(&index(at), &apply(&divide, &[element, sum.clone()]))
            })
        })?;
        if self.result(ir).is_empty() {
            Ok(())
        } else {
            machine.snapshot(&output).and_then(|array| machine.give(array))
        }
    }
}
