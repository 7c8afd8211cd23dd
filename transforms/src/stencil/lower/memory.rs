//! Grids as memrefs, whose indices start at zero where the grid starts at its lower bounds.

use irdl_dialects::arith::{AddIOp, ConstantOp};
use irdl_dialects::memref;
use irdl_dialects::scf::ParallelOp;
use irdl_dialects::stencil::{Bounds, bounds_of};
use irdl_ir::builtin::UnrealizedConversionCastOp;
use irdl_ir::prelude::*;

use super::{Lowered, convert_type};
use crate::stencil::shapes::{require_within, unknown_bounds};

/// A memref, and the points of the grid that it holds. Errors are blamed on the `op` that is passed.
#[derive(Clone, Copy)]
pub struct Memory {
    pub memref: Value,
    pub bounds: Bounds,
}

impl Memory {
    /// The memory of a field or a temp.
    pub fn of(rewriter: &mut Rewriter<'_>, op: Op, grid: Value) -> Result<Self, Diagnostic> {
        let bounds = bounds_of(rewriter, grid).ok_or_else(|| unknown_bounds(rewriter, op))?;
        Ok(Self { memref: as_memref(rewriter, grid), bounds })
    }

    /// New memory for a field or a temp.
    pub fn allocate(rewriter: &mut Rewriter<'_>, op: Op, grid: Value) -> Result<Self, Diagnostic> {
        let both = bounds_of(rewriter, grid).zip(convert_type(rewriter, grid.ty(rewriter)));
        let (bounds, ty) = both.ok_or_else(|| unknown_bounds(rewriter, op))?;
        Ok(Self {
            memref: memref::AllocOp::builder(&[], &[]).build_as(rewriter, ty).memref(rewriter),
            bounds,
        })
    }

    /// Reads at `step` from `point`.
    pub fn load(self, rewriter: &mut Rewriter<'_>, point: &[Value], step: &[i64]) -> Value {
        let indices = self.indices(rewriter, point, step);
        memref::LoadOp::builder(self.memref, &indices).build(rewriter).result(rewriter)
    }

    /// Writes at `step` from `point`.
    pub fn store(self, rewriter: &mut Rewriter<'_>, value: Value, point: &[Value], step: &[i64]) {
        let indices = self.indices(rewriter, point, step);
        memref::StoreOp::builder(value, self.memref, &indices).build(rewriter);
    }

    pub fn copy_to(self, rewriter: &mut Rewriter<'_>, op: Op, target: Self, points: Bounds) -> Lowered {
        require_within(rewriter, op, points, self.bounds)?;
        require_within(rewriter, op, points, target.bounds)?;
        let nest = loop_over(rewriter, points, &vec![1; points.rank()]);
        let point = nest.induction_variables(rewriter);
        let here = vec![0; points.rank()];
        rewriter.at(InsertionPoint::Before(*nest.terminator(rewriter)), |rewriter| {
            let value = self.load(rewriter, &point, &here);
            target.store(rewriter, value, &point, &here);
        });
        Ok(())
    }

    fn indices(self, rewriter: &mut Rewriter<'_>, point: &[Value], step: &[i64]) -> List<Value> {
        let dimensions = point.iter().zip(step).zip(self.bounds.lower());
        dimensions.map(|((&coordinate, step), lower)| add(rewriter, coordinate, step - lower)).collect()
    }
}

/// An empty parallel loop whose variables are the grid's coordinates.
pub fn loop_over(rewriter: &mut Rewriter<'_>, points: Bounds, steps: &[i64]) -> ParallelOp {
    let [lower, upper, steps] = [points.lower(), points.upper(), steps].map(|numbers| {
        numbers.iter().map(|&number| ConstantOp::index(rewriter, number)).collect::<List<_>>()
    });
    ParallelOp::create(rewriter, &lower, &upper, &steps, |_, _| {})
}

pub fn add(rewriter: &mut Rewriter<'_>, index: Value, amount: i64) -> Value {
    if amount == 0 {
        return index;
    }
    let amount = ConstantOp::index(rewriter, amount);
    AddIOp::builder(index, amount).build(rewriter).result(rewriter)
}

/// A field or a temp under the type that it will have. Any other value is returned as it is.
pub fn as_memref(rewriter: &mut Rewriter<'_>, value: Value) -> Value {
    convert_type(rewriter, value.ty(rewriter)).map_or(value, |ty| seam(rewriter, value, ty))
}

pub fn replace_with_memrefs(rewriter: &mut Rewriter<'_>, op: Op, memrefs: impl IntoIterator<Item = Value>) {
    let types: List<Type> = op.result_types(rewriter).collect();
    let grids: List<Value> =
        memrefs.into_iter().zip(types).map(|(memref, ty)| seam(rewriter, memref, ty)).collect();
    rewriter.replace_op(op, &grids);
}

fn seam(rewriter: &mut Rewriter<'_>, value: Value, ty: Type) -> Value {
    UnrealizedConversionCastOp::builder(&[value]).build_as(rewriter, &[ty]).outputs(rewriter)[0]
}
