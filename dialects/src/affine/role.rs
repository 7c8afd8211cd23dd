//! Which values may be the dimensions and symbols of an affine expression.
//!
//! A symbol keeps its value during the whole nearest [`AffineScope`]. A dimension is a symbol, the induction
//! variable of an affine loop, or an affine function of dimensions.

use irdl_ir::prelude::*;

use super::{ApplyOp, DelinearizeIndexOp, ExtremumOp, ForOp, LinearizeIndexOp, ParallelOp};
use crate::memref;
use crate::mixed::Mixed;

/// The most that a value may stand for. Each role allows the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Role {
    Symbol,
    Dimension,
    Neither,
}

/// How many definitions one question may follow, so that long chains cost neither stack nor quadratic time.
const SEARCH_LIMIT: usize = 128;

impl Role {
    /// The role of a value, or `None` if its definition goes back too far to tell.
    pub fn of(value: Value, ir: &Ir) -> Option<Self> {
        Search { ir, remaining: SEARCH_LIMIT }.role(value)
    }
}

struct Search<'a> {
    ir: &'a Ir,
    remaining: usize,
}

impl Search<'_> {
    fn role(&mut self, value: Value) -> Option<Role> {
        let ir = self.ir;
        self.remaining = self.remaining.checked_sub(1)?;
        if !value.ty(ir).is_index() {
            return Some(Role::Neither);
        }
        if is_top_level(value, ir) {
            return Some(Role::Symbol);
        }
        let Some(op) = value.defining_op(ir) else {
            let counts =
                |owner: Op| owner.is::<ParallelOp>(ir) || (owner.is::<ForOp>(ir) && value.index(ir) == 0);
            return Some(if value.owner(ir).is_some_and(counts) { Role::Dimension } else { Role::Neither });
        };
        if let Some((source, index)) = size_query(op, ir) {
            return self.role_of_size(source, index);
        }
        if !cannot_fail(op, ir) {
            return Some(Role::Neither);
        }
        let is_affine =
            op.is::<ApplyOp>(ir) || op.is::<DelinearizeIndexOp>(ir) || op.is::<LinearizeIndexOp>(ir);
        let mut role = Role::Symbol;
        for operand in op.operands(ir) {
            role = role.max(self.role(operand)?);
            if role == Role::Neither || (role == Role::Dimension && !is_affine) {
                return Some(Role::Neither);
            }
        }
        Some(role)
    }

    /// A size is a symbol if the shaped value is fixed, or was given that size by a symbol.
    fn role_of_size(&mut self, mut source: Value, index: Value) -> Option<Role> {
        let ir = self.ir;
        if is_top_level(source, ir) {
            return Some(Role::Symbol);
        }
        while let Some(cast) = source.defined_by::<memref::CastOp>(ir) {
            self.remaining = self.remaining.checked_sub(1)?;
            source = cast.source(ir);
        }
        Some(match given_size(source, index, ir) {
            Some(Mixed::Static(_)) => Role::Symbol,
            Some(Mixed::Dynamic(size)) if self.role(size)? == Role::Symbol => Role::Symbol,
            _ => Role::Neither,
        })
    }
}

fn is_top_level(value: Value, ir: &Ir) -> bool {
    value.region(ir).and_then(|region| region.parent(ir)).is_none_or(|op| op.has_trait::<AffineScope>(ir))
}

/// Whether the op only computes from its operands, and is defined for them. An affine op is taken to be.
fn cannot_fail(op: Op, ir: &Ir) -> bool {
    let is_affine = op.is::<ApplyOp>(ir) || op.is::<ExtremumOp>(ir) || op.is::<DelinearizeIndexOp>(ir);
    is_affine || (op.regions(ir).is_empty() && op.is_speculatable(ir))
}

/// The shaped value and the dimension whose size `op` asks for.
fn size_query(op: Op, ir: &Ir) -> Option<(Value, Value)> {
    #[cfg(feature = "tensor")]
    if let Some(dim) = op.cast::<crate::tensor::DimOp>(ir) {
        return Some((dim.source(ir), dim.index(ir)));
    }
    op.cast::<memref::DimOp>(ir).map(|dim| (dim.source(ir), dim.index(ir)))
}

/// The size that the op which made a memref gave to one dimension.
fn given_size(source: Value, index: Value, ir: &Ir) -> Option<Mixed> {
    let op = source.defining_op(ir)?;
    let sizes = (op.cast::<memref::AllocLikeOp>(ir).map(|alloc| alloc.dynamic_sizes(ir)))
        .or_else(|| op.cast::<memref::ViewOp>(ir).map(|view| view.sizes(ir)))
        .or_else(|| op.cast::<memref::SubViewOp>(ir).map(|view| view.sizes(ir)))?;
    let shape = source.ty(ir).cast::<MemRefType>(ir)?.shape(ir);
    Mixed::join(shape, &sizes).get(usize::try_from(index.constant_integer(ir)?).ok()?).copied()
}

/// Checks that `operands` are `dim_count` dimensions and then `symbol_count` symbols.
pub(super) fn verify_inputs(ir: &Ir, operands: Uses, dim_count: usize, symbol_count: usize) -> Verified {
    let needed = dim_count + symbol_count;
    let given = operands.len();
    ensure!(given == needed, "needs {needed} operands for its dimensions and symbols, but has {given}");
    let op = operands.op();
    let is_from_outside = |value: Value| {
        let scope = op.ancestors(ir).find(|op| op.has_trait::<AffineScope>(ir));
        scope.zip(value.owner(ir)).is_some_and(|(scope, owner)| !scope.contains(ir, owner))
    };
    for (position, value) in operands.values(ir).enumerate() {
        ensure!(value.ty(ir).is_index(), "needs indices of type index, but has {}", value.ty(ir).display(ir));
        let (needed, noun, remedy) = if position < dim_count {
            (
                Role::Dimension,
                "dimension",
                "use an affine loop's variable, a symbol, or an `affine.apply` of those",
            )
        } else {
            (Role::Symbol, "symbol", "use a constant, or a value that is defined directly in the function")
        };
        if Role::of(value, ir).is_some_and(|role| role > needed) && !is_from_outside(value) {
            let error = Diagnostic::error(format!("has an operand that cannot be an affine {noun}"));
            return Err(error.note(value.location(ir), "it is defined here").help(remedy));
        }
    }
    Ok(())
}

/// Checks that `operands` are the dimensions and symbols of `map`.
pub(super) fn verify_map_inputs(ir: &Ir, operands: Uses, map: AffineMap) -> Verified {
    verify_inputs(ir, operands, map.dim_count(ir), map.symbol_count(ir))
}
