//! What the ops do when they run. Parallel loops run in order.

use irdl_ir::interpreter::{Datum, Execute, Executed, Machine, Scalar};
use irdl_ir::prelude::*;

use super::*;
use crate::arith::AtomicRmwKind;
use crate::execution::{evaluate, for_each_iteration, load_vector, numbers, store_vector};
use crate::memref::execute::dma::{self, Place};

crate::execution::meanings! {
    Execute: ApplyOp, ExtremumOp, DelinearizeIndexOp, LinearizeIndexOp, ForOp, ParallelOp, IfOp, LoadOp, StoreOp,
        VectorLoadOp, VectorStoreOp, PrefetchOp, DmaStartOp, DmaWaitOp;
}

/// The results of a map for what its operands hold now.
fn results(machine: &Machine<'_>, map: AffineMap, operands: &[Value]) -> Executed<List<i64>> {
    evaluate(machine.ir(), map, &machine.integers(operands)?)
}

/// The result that `pick` prefers to all others. The verifier demands one.
fn extremum(results: impl IntoIterator<Item = i64>, pick: fn(i64, i64) -> i64) -> i64 {
    results.into_iter().reduce(pick).unwrap_or_default()
}

impl Execute for ApplyOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        machine.give(results(machine, self.map(ir), &self.map_operands(ir))?[0])
    }
}

impl Execute for ExtremumOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let candidates = results(machine, self.map(ir), &self.map_operands(ir))?;
        machine.give(extremum(candidates, if self.is::<MinOp>(ir) { i64::min } else { i64::max }))
    }
}

impl Execute for DelinearizeIndexOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let mut rest = machine.integer(self.linear_index(ir))?;
        let basis = numbers(machine, &self.basis(ir))?;
        let indices = self.multi_index(ir);
        let Some((&outermost, inner)) = indices.split_first() else { return Ok(()) };
        for (&index, &size) in inner.iter().rev().zip(basis.iter().rev()) {
            ensure!(size > 0, "has the basis {basis:?}, whose sizes are not all positive");
            machine.set(index, rest.rem_euclid(size));
            rest = rest.div_euclid(size);
        }
        machine.set(outermost, rest);
        Ok(())
    }
}

impl Execute for LinearizeIndexOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let indices = machine.integers(&self.multi_index(ir))?;
        let basis = numbers(machine, &self.basis(ir))?;
        let mut bounded = indices.iter().rev().zip(basis.iter().rev());
        if self.disjoint(ir) && bounded.any(|(index, &size)| !(0..size).contains(index)) {
            let poison = machine.poison();
            return machine.give(poison);
        }
        // The basis may leave out the outermost size, which no stride depends on.
        let mut total = 0i64;
        let mut stride = 1i64;
        for (index, &size) in indices.iter().rev().zip(basis.iter().rev().chain(&[1])) {
            total = total.wrapping_add(index.wrapping_mul(stride));
            stride = stride.wrapping_mul(size);
        }
        machine.give(total)
    }
}

impl Execute for ForOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let start =
            extremum(results(machine, self.lower_bound_map(ir), &self.lower_bound_operands(ir))?, i64::max);
        let end =
            extremum(results(machine, self.upper_bound_map(ir), &self.upper_bound_operands(ir))?, i64::min);
        let mut carried = machine.take_all(&self.inits(ir));
        let body = self.region(ir);
        for_each_iteration(&[start, end, self.step(ir)].map(|number| [number].into()), &mut |variable| {
            carried = machine.run_region(body, variable.into_iter().chain(std::mem::take(&mut carried)))?;
            Ok(())
        })?;
        machine.give_all(carried)
    }
}

impl ParallelBounds {
    fn evaluate(self, machine: &Machine<'_>, pick: fn(i64, i64) -> i64) -> Executed<List<i64>> {
        let operands: List<Value> = self.operands.values(machine.ir()).collect();
        let mut results = results(machine, self.map, &operands)?.into_iter();
        Ok(self.groups.iter().map(|&size| extremum(results.by_ref().take(size), pick)).collect())
    }
}

impl Execute for ParallelOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let starts = self.lower_bounds(ir).evaluate(machine, i64::max)?;
        let ends = self.upper_bounds(ir).evaluate(machine, i64::min)?;
        let mut reductions = Vec::new();
        let mut totals = List::<Datum>::new();
        for (kind, ty) in self.reductions(ir).into_iter().zip(self.result_types(ir)) {
            let element = ty.element_type_or_self(ir);
            let Some(kernel) = kind.kernel(ir, element) else {
                bail!("cannot reduce {} by `{kind}`", ty.display(ir))
            };
            let start: Scalar = kind.identity(ir, element).unwrap_or_else(|| machine.poison());
            totals.push(match ty.cast::<VectorType>(ir) {
                Some(vector) => machine.splat(element, vector.shape(ir), &start)?.into(),
                None => start.into(),
            });
            reductions.push((kind, kernel, ty));
        }
        for_each_iteration(&[starts, ends, self.steps(ir)], &mut |variables| {
            let values = machine.run_region(self.region(ir), variables)?;
            for ((total, value), (kind, kernel, ty)) in totals.iter_mut().zip(values).zip(&reductions) {
                // `assign` has no value to start from, and needs none.
                let previous =
                    if *kind == AtomicRmwKind::Assign { value.clone() } else { std::mem::take(total) };
                *total = machine.apply(kernel, &[previous, value], *ty)?;
            }
            Ok(())
        })?;
        machine.give_all(totals)
    }
}

impl Execute for IfOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let set = self.condition(ir);
        let point = machine.integers(&self.inputs(ir))?;
        let (dims, symbols) = point.split_at(set.dim_count(ir));
        let Some(holds) = set.contains(ir, dims, symbols) else {
            bail!("has a condition without a value at {point:?}")
        };
        let results =
            machine.run_region(if holds { self.then_region(ir) } else { self.else_region(ir) }, [])?;
        machine.give_all(results)
    }

    fn runs_one_region(self) -> bool {
        true
    }
}

impl Execute for LoadOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let view = machine.view(self.memref(ir))?;
        let indices = results(machine, self.map(ir), &self.indices(ir))?;
        let element = machine.load(&view, &indices)?;
        machine.give(element)
    }
}

impl Execute for StoreOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let view = machine.view(self.memref(ir))?;
        let indices = results(machine, self.map(ir), &self.indices(ir))?;
        machine.store(&view, &indices, machine.get(self.value(ir)).clone())
    }
}

impl Execute for VectorLoadOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let start = results(machine, self.map(ir), &self.indices(ir))?;
        load_vector(machine, self.memref(ir), &start, self.result_type(ir))
    }
}

impl Execute for VectorStoreOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let start = results(machine, self.map(ir), &self.indices(ir))?;
        store_vector(machine, self.memref(ir), &start, self.value(ir))
    }
}

fn place(machine: &mut Machine<'_>, place: DmaPlace) -> Executed<Place> {
    let operands: List<Value> = place.indices.values(machine.ir()).collect();
    let indices = results(machine, place.map, &operands)?;
    Place::new(machine, place.memref, indices)
}

impl Execute for DmaStartOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = place(machine, self.source(ir))?;
        let target = place(machine, self.target(ir))?;
        let tag = place(machine, self.tag(ir))?;
        let counts = self.counts(ir);
        dma::start(machine, [source, target, tag], counts[0], counts[1..].try_into().ok())
    }
}

impl Execute for DmaWaitOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let tag = place(machine, self.tag(ir))?;
        let count = self.inputs(ir).pop().ok_or_else(|| Diagnostic::error("is not valid"))?;
        dma::wait(machine, &tag, count)
    }
}

// A prefetch is only a hint.
crate::execution::does_nothing!(PrefetchOp);
