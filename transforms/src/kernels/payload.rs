//! Runs a payload on the lanes of vectors.
//!
//! A value that is the same in all lanes stays a scalar, and is broadcast where it meets one that is not.

use foldhash::{HashMap, HashSet};
use irdl_dialects::linalg::IndexOp;
use irdl_dialects::mixed::ToValue;
use irdl_dialects::vector::BroadcastOp;
use irdl_dialects::{arith, math};
use irdl_ir::prelude::*;

use super::nest::Nest;

/// Larger payloads work on scalars, since a tile repeats its payload.
const MOST_VECTOR_OPS: usize = 256;

/// The bytes of the widest element that differs between the iterations of the loop at `position`, if machines have
/// vector instructions for all ops on such elements.
pub(super) fn widest_vector_element(ir: &Ir, nest: &Nest, position: usize) -> Option<usize> {
    let payload = nest.op.payload(ir);
    if nest.is_indexed[position] || payload.ops(ir).nth(MOST_VECTOR_OPS).is_some() {
        return None;
    }
    let mut widest = 0;
    let mut varying = HashSet::default();
    for access in nest.accesses.iter().filter(|access| access.strides[position] != 0) {
        widest = widest.max(lane_bytes(ir, access.ty.element_type(ir))?);
        varying.insert(payload.argument(ir, access.operand.index()));
    }
    for op in payload.ops(ir).filter(|op| !op.has_trait::<Terminator>(ir)) {
        if !op.operands(ir).any(|operand| varying.contains(&operand)) {
            continue;
        }
        if !has_vector_instruction(ir, op) {
            return None;
        }
        for ty in op.operand_types(ir).chain(op.result_types(ir)).filter(|&ty| ty != Type::I1) {
            widest = widest.max(lane_bytes(ir, ty)?);
        }
        varying.extend(op.result_values(ir));
    }
    Some(widest).filter(|&widest| widest > 0)
}

fn lane_bytes(cx: &Context, ty: Type) -> Option<usize> {
    let is_native = ty == Type::F32 || ty == Type::F64 || ty.is_signless_integer(cx);
    match ty.bit_width(cx) {
        Some(width @ (8 | 16 | 32 | 64)) if is_native => Some(width as usize / 8),
        _ => ty.is_index().then_some(8),
    }
}

fn has_vector_instruction(ir: &Ir, op: Op) -> bool {
    macro_rules! is_one_of {
        ($($kind:ty),*) => { $(op.is::<$kind>(ir))||* };
    }
    use arith::*;
    let is_slow =
        is_one_of!(RemFOp, DivSIOp, DivUIOp, RemSIOp, RemUIOp, CeilDivSIOp, CeilDivUIOp, FloorDivSIOp);
    let is_arithmetic = op.dialect(ir) == ArithDialect.definition().name && op.has_trait::<Elementwise>(ir);
    (is_arithmetic && !is_slow && op.result_count(ir) == 1)
        || is_one_of!(
            math::AbsFOp,
            math::SqrtOp,
            math::RsqrtOp,
            math::FloorOp,
            math::CeilOp,
            math::CopySignOp
        )
}

/// A value of the payload, for one row of a tile.
#[derive(Clone, Copy)]
pub(super) enum Lanes {
    /// All lanes have this scalar.
    Same(Value),
    Vector(Value),
}

impl Lanes {
    /// The value for a tile with `count` lanes. One lane is a scalar.
    pub fn to_value(self, rewriter: &mut Rewriter<'_>, count: usize) -> Value {
        match self {
            Self::Same(scalar) if count > 1 => {
                let ty = VectorType::new(rewriter, &[count as i64], scalar.ty(rewriter));
                BroadcastOp::builder(scalar).build_as(rewriter, ty).vector(rewriter)
            }
            Self::Same(value) | Self::Vector(value) => value,
        }
    }

    /// The inverse of [`Lanes::to_value`].
    pub fn of(value: Value, count: usize) -> Self {
        if count > 1 { Self::Vector(value) } else { Self::Same(value) }
    }
}

/// Computes what the payload yields from an element for each access. `indices` are those of the first lane.
pub(super) fn evaluate(
    rewriter: &mut Rewriter<'_>,
    nest: &Nest,
    elements: &[Lanes],
    indices: &[Mixed],
    lane_count: usize,
) -> List<Value> {
    let payload = nest.op.payload(rewriter);
    let scalars = nest.op.operands(rewriter).map(Lanes::Same);
    let mut known: HashMap<Value, Lanes> = payload.arguments(rewriter).zip(scalars).collect();
    for (access, &element) in nest.accesses.iter().zip(elements) {
        known.insert(payload.argument(rewriter, access.operand.index()), element);
    }
    let location = rewriter.location();
    for op in payload.ops(rewriter).collect::<Vec<_>>() {
        let lanes_of = |operand: Value| known.get(&operand).copied().unwrap_or(Lanes::Same(operand));
        let operands: List<Lanes> = op.operands(rewriter).map(lanes_of).collect();
        if op.next_op(rewriter).is_none() {
            rewriter.set_location(location);
            return operands.into_iter().map(|lanes| lanes.to_value(rewriter, lane_count)).collect();
        }
        rewriter.set_location(op.location(rewriter));
        if let Some(index) = op.cast::<IndexOp>(rewriter) {
            let value = indices[index.dim(rewriter) as usize].to_value(rewriter);
            known.insert(index.result(rewriter), Lanes::Same(value));
            continue;
        }
        let count = if operands.iter().all(|lanes| matches!(lanes, Lanes::Same(_))) { 1 } else { lane_count };
        let mut state = OpState::like(rewriter, op);
        state.operands = operands.into_iter().map(|lanes| lanes.to_value(rewriter, count)).collect();
        if count > 1 {
            for ty in state.result_types.iter_mut() {
                *ty = VectorType::new(rewriter, &[count as i64], *ty).into();
            }
        }
        let copy = rewriter.create(&state);
        known.extend(
            op.result_values(rewriter).zip(copy.result_values(rewriter).map(|it| Lanes::of(it, count))),
        );
    }
    unreachable!("a payload ends with a terminator")
}
