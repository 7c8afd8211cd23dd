//! What the ops do when they run. Parallel loops run in order.

use std::fmt::Display;
use std::ops::AddAssign;

use irdl_ir::interpreter::{Datum, Execute, Executed, Machine, Scalar};
use irdl_ir::prelude::*;

use super::*;
use crate::arith::evaluate::{INDEX_WIDTH, Integer, Reading};
use crate::arith::kernels::{decode, encode};
use crate::execution::{for_each_iteration, numbers};

crate::execution::meanings! {
    Execute: IfOp, IndexSwitchOp, ExecuteRegionOp, ForOp, WhileOp, ParallelOp, ForallOp;
}

/// Runs a region without arguments, and gives what it yields.
fn give_yielded(machine: &mut Machine<'_>, region: Region) -> Executed {
    let results = machine.run_region(region, [])?;
    machine.give_all(results)
}

impl Execute for IfOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let holds = machine.condition(self.condition(ir))?;
        give_yielded(machine, if holds { self.then_region(ir) } else { self.else_region(ir) })
    }

    fn runs_one_region(self) -> bool {
        true
    }
}

impl Execute for IndexSwitchOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        give_yielded(machine, self.region_for(ir, machine.integer(self.arg(ir))?))
    }

    fn runs_one_region(self) -> bool {
        true
    }
}

impl Execute for ExecuteRegionOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        give_yielded(machine, self.region(ir))
    }

    fn runs_one_region(self) -> bool {
        true
    }
}

impl ForOp {
    /// Runs the loop with numbers of a type that holds its bounds and their sums.
    fn run_with<N>(
        self,
        machine: &mut Machine<'_>,
        number: impl Fn(Scalar) -> N,
        bits: impl Fn(&N) -> Scalar,
    ) -> Executed
    where
        N: Ord + Default + Display + for<'a> AddAssign<&'a N>,
    {
        let ir = machine.ir();
        let bound = |value| -> Executed<N> {
            let bits = machine.scalar(value)?;
            machine.check_scalar(&bits, "has an index, size or bound that is")?;
            Ok(number(bits))
        };
        let mut index = bound(self.lower_bound(ir))?;
        let end = bound(self.upper_bound(ir))?;
        let step = bound(self.step(ir))?;
        ensure!(step > N::default() || index >= end, "has the step {step}, which is not positive");
        let mut carried = machine.take_all(&self.init_args(ir));
        let body = self.region(ir);
        while index < end {
            carried = machine.run_region(body, std::iter::once(Datum::from(bits(&index))).chain(carried))?;
            index += &step;
        }
        machine.give_all(carried)
    }
}

impl Execute for ForOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let width = self.step(ir).ty(ir).bit_width(ir).unwrap_or(INDEX_WIDTH);
        let is_unsigned = self.unsigned_cmp(ir);
        if width > u64::BITS {
            let reading = if is_unsigned { Reading::Unsigned } else { Reading::Signed };
            let number = |bits: Scalar| reading.value(&decode(width, &bits));
            return self.run_with(machine, number, |index| encode(&Integer::from_big(width, index.clone())));
        }
        let number =
            |bits: Scalar| if is_unsigned { i128::from(bits.word()) } else { bits.signed(width).into() };
        self.run_with(machine, number, |&index| Scalar::from_integer(width, index as i64))
    }
}

impl Execute for WhileOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let mut carried = machine.take_all(&self.inits(ir));
        let last = self.condition_op(ir);
        loop {
            let forwarded = machine.run_region(self.before(ir), carried)?.into_iter().skip(1);
            let goes_on = machine.condition(last.condition(ir))?;
            if !goes_on {
                return machine.give_all(forwarded.collect());
            }
            carried = machine.run_region(self.after(ir), forwarded)?;
        }
    }
}

impl Execute for ParallelOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let [starts, ends, steps] =
            [self.lower_bound(ir), self.upper_bound(ir), self.step(ir)].map(|list| machine.integers(&list));
        let mut totals = machine.take_all(&self.init_vals(ir));
        let reductions = self.terminator(ir).reductions(ir);
        for_each_iteration(&[starts?, ends?, steps?], &mut |variables| {
            let values = machine.run_region(self.region(ir), variables)?;
            for ((total, value), &reduction) in totals.iter_mut().zip(values).zip(&reductions) {
                *total =
                    machine.run_region(reduction, [std::mem::take(total), value])?.pop().unwrap_or_default();
            }
            Ok(())
        })?;
        machine.give_all(totals)
    }
}

/// The loop's results are what its shared arguments hold in the end. They are updated by the ops in the terminator,
/// or, once those are bufferized, through the arguments' buffers.
impl Execute for ForallOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let starts = numbers(machine, &self.lower_bounds(ir))?;
        let ends = numbers(machine, &self.upper_bounds(ir))?;
        let steps = numbers(machine, &self.steps(ir))?;
        let mut outputs = List::<Datum>::new();
        for output in self.outputs(ir) {
            outputs.push(machine.array(output)?.into());
        }
        let shared = self.shared_arguments(ir);
        let updates = self.terminator(ir).region(ir);
        for_each_iteration(&[starts, ends, steps], &mut |variables| {
            // The tensors are moved in and out, so that they have one holder and an update copies nothing.
            machine.run_region(self.region(ir), variables.into_iter().chain(std::mem::take(&mut outputs)))?;
            machine.run_region(updates, [])?;
            outputs = shared.iter().map(|&argument| machine.remove(argument)).collect();
            Ok(())
        })?;
        machine.give_all(outputs)
    }

    fn reads_arguments_afterwards(self) -> bool {
        true
    }
}
