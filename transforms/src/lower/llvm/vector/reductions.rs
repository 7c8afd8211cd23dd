//! Reductions and products.
//!
//! Each element of a result combines the same numbers as in the interpreter, and in the same order: the accumulator, and
//! then the others row by row. So the code steps through the reduced dimensions, and each step updates all of the result.

use irdl_dialects::arith::{FloatOperation, IntegerOperation, Reading};
use irdl_dialects::vector::*;
use irdl_ir::prelude::*;

use super::pick::{Source, pick, replace_result};
use super::shape_of;
use crate::lower::llvm::LlvmBuilder;
use crate::lower::llvm::convert::Lowerings;
use crate::lower::llvm::numbers::build;
use crate::lower::llvm::rows::{all_indices, linearize};
use crate::lower::llvm::types::small_float;

/// The most products in one contraction. It is unrolled, so its code grows with this.
const MOST_POINTS: i64 = 1 << 22;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings
        .add(|op: ReductionOp, b| reduce_row(op, None, b))
        .add(|op: MultiDimReductionOp, b| reduce(op, None, b))
        .add(|op: ContractionOp, b| contract(op, None, b))
        .add(|op: OuterProductOp, b| outer_product(op, None, b))
        .add(scan);
}

/// Lowers `op` under a `vector.mask`, if it is one of this module's.
pub(super) fn lower_masked(op: Op, mask: Option<Value>, b: &mut LlvmBuilder<'_, '_>) -> Option<Verified> {
    if let Some(op) = op.cast(b) {
        Some(reduce_row(op, mask, b))
    } else if let Some(op) = op.cast(b) {
        Some(reduce(op, mask, b))
    } else if let Some(op) = op.cast(b) {
        Some(contract(op, mask, b))
    } else {
        Some(outer_product(op.cast(b)?, mask, b))
    }
}

/// How numbers are combined, whose type was `element` before it was converted.
#[derive(Clone, Copy)]
struct Combiner {
    kind: CombiningKind,
    element: Type,
}

impl Combiner {
    fn new(kind: CombiningKind, result: Value, ir: &Ir) -> Self {
        Self { kind, element: result.ty(ir).element_type_or_self(ir) }
    }

    fn apply(self, lhs: Value, rhs: Value, b: &mut LlvmBuilder<'_, '_>) -> Value {
        let is_float = self.element.is_float(b);
        let float = match self.kind {
            CombiningKind::Add if is_float => FloatOperation::Add,
            CombiningKind::Mul if is_float => FloatOperation::Mul,
            CombiningKind::MinNumF => FloatOperation::MinNum,
            CombiningKind::MaxNumF => FloatOperation::MaxNum,
            CombiningKind::MinimumF => FloatOperation::Minimum,
            CombiningKind::MaximumF => FloatOperation::Maximum,
            CombiningKind::Add => return b.combine_integers(lhs, IntegerOperation::Add, rhs),
            CombiningKind::Mul => return b.combine_integers(lhs, IntegerOperation::Mul, rhs),
            CombiningKind::MinUI => return b.combine_integers(lhs, IntegerOperation::MinU, rhs),
            CombiningKind::MinSI => return b.combine_integers(lhs, IntegerOperation::MinS, rhs),
            CombiningKind::MaxUI => return b.combine_integers(lhs, IntegerOperation::MaxU, rhs),
            CombiningKind::MaxSI => return b.combine_integers(lhs, IntegerOperation::MaxS, rhs),
            CombiningKind::And => return b.combine_integers(lhs, IntegerOperation::And, rhs),
            CombiningKind::Or => return b.combine_integers(lhs, IntegerOperation::Or, rhs),
            _ => return b.combine_integers(lhs, IntegerOperation::XOr, rhs),
        };
        let small = small_float(b, self.element);
        let [lhs, rhs] = [lhs, rhs].map(|operand| b.decode_float(operand, small));
        let result = b.combine_floats(lhs, float, rhs);
        b.encode_float(result, small)
    }

    fn multiply(self, lhs: Value, rhs: Value, b: &mut LlvmBuilder<'_, '_>) -> Value {
        Self { kind: CombiningKind::Mul, ..self }.apply(lhs, rhs, b)
    }

    /// The result of combining no numbers.
    fn identity(self, b: &mut LlvmBuilder<'_, '_>) -> Value {
        use CombiningKind::*;
        let ty = b.converted_type(self.element);
        let width = b.width(ty);
        let float = |value: f64| *FloatAttr::new(b, self.element, value);
        let integer = |value: BigInt| *IntegerAttr::from_big(b, ty, value);
        let least = -(BigInt::from(1) << (width - 1));
        let value = match (self.kind, self.element.is_float(b)) {
            (Add, true) => float(0.0),
            (Mul, true) => float(1.0),
            (MaximumF, _) => float(f64::NEG_INFINITY),
            (MinimumF, _) => float(f64::INFINITY),
            (MaxNumF | MinNumF, _) => float(f64::NAN),

            (Mul, _) => integer(1.into()),
            (And | MinUI, _) => integer((-1).into()),
            (MaxSI, _) => integer(least),
            (MinSI, _) => integer(!least),
            _ => integer(0.into()),
        };
        b.constant(value, ty)
    }

    /// Combines each of `rows` into its total, in the lanes that `mask` picks.
    fn accumulate(
        self,
        totals: &mut [Value],
        rows: &[Value],
        mask: Option<Vec<Value>>,
        b: &mut LlvmBuilder<'_, '_>,
    ) {
        for (index, (total, &row)) in totals.iter_mut().zip(rows).enumerate() {
            let combined = self.apply(*total, row, b);
            *total = mask.as_ref().map_or(combined, |mask| b.select(mask[index], combined, *total));
        }
    }
}

/// The rows of a vector, or one row of one lane for a single number.
fn rows_of(value: Value, b: &mut LlvmBuilder<'_, '_>) -> Vec<Value> {
    let shape = shape_of(value, b);
    Source::of(value, b).pick(&shape, b, |indices| indices.into())
}

fn reduce_row(op: ReductionOp, mask: Option<Value>, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    b.set_fastmath(op.fastmath(b));
    let combiner = Combiner::new(op.kind(b), op.dest(b), b);
    let mut source = Source::of(op.vector(b), b);
    let mut mask = mask.map(|mask| Source::of(mask, b));
    let mut total = op.acc(b).map(|start| b.converted(start));
    if mask.is_some() {
        total = total.or_else(|| Some(combiner.identity(b)));
    }
    for lane in 0..source.shape.iter().product() {
        let element = source.element(lane, b);
        let is_picked = mask.as_mut().map(|mask| vec![mask.element(lane, b)]);
        match &mut total {
            Some(total) => combiner.accumulate(std::slice::from_mut(total), &[element], is_picked, b),
            None => total = Some(element),
        }
    }
    b.replace(op, total.as_slice())
}

/// The dimensions of a computation, of which some are kept in its result and the others are reduced.
struct Space {
    sizes: List<i64>,
    /// The dimension that each one of the result is.
    kept: List<usize>,
    reduced: List<usize>,
}

impl Space {
    fn new(sizes: List<i64>, kept: List<usize>) -> Self {
        let reduced = (0..sizes.len()).filter(|dimension| !kept.contains(dimension)).collect();
        Self { sizes, kept, reduced }
    }

    fn sizes_of(&self, dimensions: &[usize]) -> List<i64> {
        dimensions.iter().map(|&dimension| self.sizes[dimension]).collect()
    }

    /// The indices in the reduced dimensions, in the order in which they are combined.
    fn steps(&self) -> impl Iterator<Item = List<i64>> + use<> {
        all_indices(&self.sizes_of(&self.reduced))
    }

    /// The elements of `source` that one `step` takes, in the shape of the result. It has these `dimensions`.
    fn slice(
        &self,
        source: &mut Source,
        dimensions: &[usize],
        step: &[i64],
        b: &mut LlvmBuilder<'_, '_>,
    ) -> Vec<Value> {
        source.pick(&self.sizes_of(&self.kept), b, |indices| {
            let mut point = self.sizes.clone();
            for (&dimension, &index) in self.kept.iter().zip(indices).chain(self.reduced.iter().zip(step)) {
                point[dimension] = index;
            }
            dimensions.iter().map(|&dimension| point[dimension]).collect()
        })
    }

    /// As [`Self::slice`], for a source that has all dimensions.
    fn full_slice(&self, source: &mut Source, step: &[i64], b: &mut LlvmBuilder<'_, '_>) -> Vec<Value> {
        self.slice(source, &List::from_iter(0..self.sizes.len()), step, b)
    }
}

fn reduce(op: MultiDimReductionOp, mask: Option<Value>, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let combiner = Combiner::new(op.kind(b), op.dest(b), b);
    let mut source = Source::of(op.source(b), b);
    let mut mask = mask.map(|mask| Source::of(mask, b));
    let reduced = op.reduction_dims(b);
    let kept = (0..source.shape.len()).filter(|&dimension| !reduced.contains(&(dimension as i64))).collect();
    let space = Space::new(source.shape.clone(), kept);
    let mut totals = rows_of(op.acc(b), b);
    for step in space.steps() {
        let rows = space.full_slice(&mut source, &step, b);
        let picked = mask.as_mut().map(|mask| space.full_slice(mask, &step, b));
        combiner.accumulate(&mut totals, &rows, picked, b);
    }
    replace_result(op, &totals, b)
}

/// A factor with the accumulator's element type. Integers keep their sign.
fn promoted(factor: Value, to: Type, b: &mut LlvmBuilder<'_, '_>) -> Source {
    let from = factor.ty(b).element_type_or_self(b);
    if from == to {
        return Source::of(factor, b);
    }
    let shape = shape_of(factor, b);
    let rows = rows_of(factor, b);
    let promote = |row: Value| {
        let small = small_float(b, to);
        let ty = row
            .ty(b)
            .with_element_type_or_self(b, if small.is_some() { Type::F64 } else { b.converted_type(to) });
        let row = b.decode_float(row, small_float(b, from));
        let row = match (from.is_float(b), to.is_float(b)) {
            (true, true) => b.resize_float(row, ty),
            (false, true) => build!(b, SIToFPOp(row) as ty),
            (true, false) => build!(b, FPToSIOp(row) as ty),
            (false, false) => b.resize(row, ty, Reading::Signed),
        };
        b.encode_float(row, small)
    };
    Source::of_rows(&shape, rows.into_iter().map(promote).collect())
}

fn contract(op: ContractionOp, mask: Option<Value>, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let combiner = Combiner::new(op.kind(b), op.result(b), b);
    let maps = op.indexing_maps(b);
    let [left, right, kept]: [List<usize>; 3] =
        [0, 1, 2].map(|at| maps[at].results(b).iter().filter_map(|result| result.as_dim(b)).collect());
    let mut lhs = promoted(op.lhs(b), combiner.element, b);
    let mut rhs = promoted(op.rhs(b), combiner.element, b);
    let mut sizes: List<i64> = op.iterator_types(b).iter().map(|_| 1).collect();
    for (&dimension, &size) in left.iter().zip(&lhs.shape).chain(right.iter().zip(&rhs.shape)) {
        sizes[dimension] = size;
    }
    if sizes.iter().fold(1, |points: i64, &size| points.saturating_mul(size)) > MOST_POINTS {
        let error =
            Diagnostic::error(format!("cannot be lowered to LLVM: it has more than {MOST_POINTS} products"));
        return Err(error.with_kind(DiagnosticKind::Limit).help("use a loop over smaller vectors"));
    }
    let space = Space::new(sizes, kept);
    let mut mask = mask.map(|mask| Source::of(mask, b));
    let mut totals = rows_of(op.acc(b), b);
    for step in space.steps() {
        let factors =
            space.slice(&mut lhs, &left, &step, b).into_iter().zip(space.slice(&mut rhs, &right, &step, b));
        let products: Vec<Value> = factors.map(|(lhs, rhs)| combiner.multiply(lhs, rhs, b)).collect();
        let picked = mask.as_mut().map(|mask| space.full_slice(mask, &step, b));
        combiner.accumulate(&mut totals, &products, picked, b);
    }
    replace_result(op, &totals, b)
}

/// A float is multiplied and added with one rounding, as in `vector.fma`.
fn outer_product(op: OuterProductOp, mask: Option<Value>, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let combiner = Combiner::new(op.kind(b), op.result(b), b);
    let shape = shape_of(op.result(b), b);
    let lhs = Source::of(op.lhs(b), b).pick(&shape, b, |indices| indices[..1].into());
    let rhs = Source::of(op.rhs(b), b).pick(&shape, b, |indices| indices[1..].into());
    let totals = op.acc(b).map(|acc| b.converted_rows(acc));
    let mask = mask.map(|mask| b.converted_rows(mask));
    let is_fused = combiner.kind == CombiningKind::Add && combiner.element.is_float(b);
    let mut rows = Vec::new();
    for (index, (lhs, rhs)) in lhs.into_iter().zip(rhs).enumerate() {
        let Some(old) = totals.as_ref().map(|totals| totals[index]) else {
            rows.push(combiner.multiply(lhs, rhs, b));
            continue;
        };
        let new = if is_fused {
            let small = small_float(b, combiner.element);
            let [lhs, rhs, old] = [lhs, rhs, old].map(|operand| b.decode_float(operand, small));
            let sum = build!(b, FmaOp(lhs, rhs, old));
            b.encode_float(sum, small)
        } else {
            let product = combiner.multiply(lhs, rhs, b);
            combiner.apply(old, product, b)
        };
        rows.push(mask.as_ref().map_or(new, |mask| b.select(mask[index], new, old)));
    }
    b.replace_with_rows(op, &rows)
}

/// An inclusive scan does not look at its initial value.
fn scan(op: ScanOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let combiner = Combiner::new(op.kind(b), op.dest(b), b);
    let mut source = Source::of(op.source(b), b);
    let scanned = op.reduction_dim(b) as usize;
    let space =
        Space::new(source.shape.clone(), (0..source.shape.len()).filter(|&at| at != scanned).collect());
    let kept_shape = space.sizes_of(&space.kept);
    let lag = i64::from(!op.inclusive(b));
    let mut running = if op.inclusive(b) {
        space.full_slice(&mut source, &[0], b)
    } else {
        rows_of(op.initial_value(b), b)
    };
    let mut slices = vec![Source::of_rows(&kept_shape, running.clone())];
    for index in 1..space.sizes[scanned] {
        let rows = space.full_slice(&mut source, &[index - lag], b);
        combiner.accumulate(&mut running, &rows, None, b);
        slices.push(Source::of_rows(&kept_shape, running.clone()));
    }
    let rows = pick(&mut slices, &space.sizes, b, |indices| {
        let mut others = List::from(indices);
        Some((others.remove(scanned) as usize, linearize(&others, &kept_shape)))
    });
    let all = b.join_rows(b.type_for(op.dest(b)), &rows);
    let last = b.join_rows(b.type_for(op.accumulated_value(b)), &running);
    b.replace(op, &[all, last])
}
