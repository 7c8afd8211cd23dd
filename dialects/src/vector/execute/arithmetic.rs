//! Reductions and products. Elements are combined in row-major order, after the accumulator.

use irdl_ir::interpreter::{Array, Compute, Execute, Executed, Kernel, Machine, Scalar, for_each_index};
use irdl_ir::prelude::*;

use super::masks::Masks;
use super::{as_vector, give_as, give_lanes, result_type};
use crate::arith::AtomicRmwKind;
use crate::arith::evaluate::{Float, Integer, Number, Reading};
use crate::arith::kernels::{float_conversion, format_of, fused_multiply_add};
use crate::execution::evaluate;
use crate::vector::*;

impl CombiningKind {
    fn operation(self, cx: &Context, element: Type) -> AtomicRmwKind {
        match (self, element.is_float(cx)) {
            (Self::Add, true) => AtomicRmwKind::Addf,
            (Self::Add, false) => AtomicRmwKind::Addi,
            (Self::Mul, true) => AtomicRmwKind::Mulf,
            (Self::Mul, false) => AtomicRmwKind::Muli,
            (Self::MinUI, _) => AtomicRmwKind::Minu,
            (Self::MinSI, _) => AtomicRmwKind::Mins,
            (Self::MinNumF, _) => AtomicRmwKind::Minnumf,
            (Self::MaxUI, _) => AtomicRmwKind::Maxu,
            (Self::MaxSI, _) => AtomicRmwKind::Maxs,
            (Self::MaxNumF, _) => AtomicRmwKind::Maxnumf,
            (Self::And, _) => AtomicRmwKind::Andi,
            (Self::Or, _) => AtomicRmwKind::Ori,
            (Self::Xor, _) => AtomicRmwKind::Xori,
            (Self::MinimumF, _) => AtomicRmwKind::Minimumf,
            (Self::MaximumF, _) => AtomicRmwKind::Maximumf,
        }
    }

    fn kernel(self, cx: &Context, element: Type) -> Executed<Kernel> {
        self.operation(cx, element).kernel(cx, element).ok_or_else(|| {
            Diagnostic::error(format!("cannot combine elements of {} by `{self}`", element.display(cx)))
        })
    }
}

/// Combines `value` into one element of `totals`.
fn accumulate(
    machine: &mut Machine<'_>,
    kernel: &Kernel,
    totals: &mut Array,
    at: &[i64],
    value: Scalar,
) -> Executed {
    let position = totals.position(at)?;
    totals.set_at(position, &machine.apply_to_scalars(kernel, &[totals.at(position), value]));
    Ok(())
}

/// The items of `lane` that are not at the `dimensions`.
fn without(lane: &[i64], dimensions: &[i64]) -> List<i64> {
    lane.iter()
        .zip(0..)
        .filter(|(_, dimension)| !dimensions.contains(dimension))
        .map(|(&index, _)| index)
        .collect()
}

impl Compute for FMAOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        Some(fused_multiply_add(format_of::<Float>(ir, self.result(ir))?))
    }
}

impl Execute for ReductionOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let masks = Masks::of(self, None, machine)?;
        let vector = machine.array(self.vector(ir))?;
        let kind = self.kind(ir);
        let element = vector.element_type();
        let kernel = kind.kernel(ir, element)?;
        let start = self.acc(ir).map(|acc| machine.scalar(acc)).transpose()?;
        let chosen =
            vector.elements().zip(0..).filter(|&(_, lane)| masks.allow(&[lane])).map(|(value, _)| value);
        let total = start
            .into_iter()
            .chain(chosen)
            .reduce(|total, value| machine.apply_to_scalars(&kernel, &[total, value]));
        let total = total
            .or_else(|| kind.operation(ir, element).identity(ir, element))
            .unwrap_or_else(|| machine.poison());
        machine.give(total)
    }
}

impl Execute for MultiDimReductionOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let masks = Masks::of(self, None, machine)?;
        let source = machine.array(self.source(ir))?;
        let mut totals = as_vector(machine, self.acc(ir))?;
        let reduced = self.reduction_dims(ir);
        let kernel = self.kind(ir).kernel(ir, source.element_type())?;
        for_each_index(source.shape(), &mut |lane| {
            if !masks.allow(lane) {
                return Ok(());
            }
            accumulate(machine, &kernel, &mut totals, &without(lane, &reduced), source.get(lane)?)
        })?;
        give_as(machine, totals, self.dest(ir).ty(ir))
    }
}

/// An inclusive scan does not look at its initial value.
impl Execute for ScanOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.array(self.source(ir))?;
        let mut running = machine.array(self.initial_value(ir))?;
        let kernel = self.kind(ir).kernel(ir, source.element_type())?;
        let dimension = self.reduction_dim(ir);
        let is_inclusive = self.inclusive(ir);
        let scanned = dimension as usize;
        let steps = machine.generate(source.element_type(), source.shape(), &mut |machine, lane| {
            let row = without(lane, &[dimension]);
            let mut taken = List::from(lane);
            taken[scanned] -= i64::from(!is_inclusive);
            if lane[scanned] > 0 {
                accumulate(machine, &kernel, &mut running, &row, source.get(&taken)?)?;
            } else if is_inclusive {
                running.set(&row, &source.get(lane)?)?;
            }
            running.get(&row)
        })?;
        machine.give_all([steps.into(), running.into()].into())
    }
}

/// A float is multiplied and added with one rounding, as in `vector.fma`.
impl Execute for OuterProductOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let masks = Masks::of(self, None, machine)?;
        let lhs = machine.array(self.lhs(ir))?;
        let rhs = as_vector(machine, self.rhs(ir))?;
        let acc = self.acc(ir).map(|acc| machine.array(acc)).transpose()?;
        let kind = self.kind(ir);
        let element = lhs.element_type();
        let multiply = CombiningKind::Mul.kernel(ir, element)?;
        let combine = kind.kernel(ir, element)?;
        let fused = match kind {
            CombiningKind::Add => Float::format(ir, element).map(fused_multiply_add),
            _ => None,
        };
        give_lanes(machine, result_type(self, ir), &mut |machine, lane| {
            let left = lhs.get(&lane[..1])?;
            let right = rhs.get(&lane[1..])?;
            Ok(match (acc.as_ref().map(|acc| acc.get(lane)).transpose()?, &fused) {
                (None, _) => machine.apply_to_scalars(&multiply, &[left, right]),
                (Some(old), _) if !masks.allow(lane) => old,
                (Some(old), Some(fused)) => machine.apply_to_scalars(fused, &[left, right, old]),
                (Some(old), None) => {
                    let product = machine.apply_to_scalars(&multiply, &[left, right]);
                    machine.apply_to_scalars(&combine, &[old, product])
                }
            })
        })
    }
}

fn promotion(cx: &Context, from: Type, to: Type) -> Option<Kernel> {
    if let Some(from) = Float::format(cx, from) {
        return Some(float_conversion(from, Float::format(cx, to)?));
    }
    let from = Integer::format(cx, from)?;
    Some(match Float::format(cx, to) {
        Some(to) => Reading::Signed.to_float_kernel(from, to),
        None => Reading::Signed.resize_kernel(from, Integer::format(cx, to)?),
    })
}

/// A factor with the accumulator's element type. Integers keep their sign.
fn promoted(machine: &mut Machine<'_>, factor: Value, to: Type) -> Executed<Array> {
    let ir = machine.ir();
    let factor = machine.array(factor)?;
    let from = factor.element_type();
    if from == to {
        return Ok(factor);
    }
    let Some(kernel) = promotion(ir, from, to) else {
        bail!("cannot promote {} to {}", from.display(ir), to.display(ir))
    };
    machine.generate(to, factor.shape(), &mut |machine, lane| {
        Ok(machine.apply_to_scalars(&kernel, &[factor.get(lane)?]))
    })
}

impl Execute for ContractionOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let masks = Masks::of(self, None, machine)?;
        let mut totals = as_vector(machine, self.acc(ir))?;
        let element = totals.element_type();
        let maps = self.indexing_maps(ir);
        let lhs = promoted(machine, self.lhs(ir), element)?;
        let rhs = promoted(machine, self.rhs(ir), element)?;
        let multiply = CombiningKind::Mul.kernel(ir, element)?;
        let combine = self.kind(ir).kernel(ir, element)?;
        let space = self.expected_mask_type(ir).ok_or_else(|| Diagnostic::error("is not valid"))?;
        for_each_index(space.shape(ir), &mut |point| {
            if !masks.allow(point) {
                return Ok(());
            }
            let factors =
                [lhs.get(&evaluate(ir, maps[0], point)?)?, rhs.get(&evaluate(ir, maps[1], point)?)?];
            let product = machine.apply_to_scalars(&multiply, &factors);
            accumulate(machine, &combine, &mut totals, &evaluate(ir, maps[2], point)?, product)
        })?;
        give_as(machine, totals, self.result(ir).ty(ir))
    }
}
