//! Broadcasts and transpositions that store their result, and what needs it stored.

use irdl_dialects::linalg::{AnyStructured, IteratorType, YieldOp};
use irdl_dialects::memref::DimOp;
use irdl_ir::prelude::*;

use super::{Place, Reason};
use crate::buffer_flow::is_buffer;

/// How many ops are searched for the one that takes a result.
const MOST_OPS: usize = 256;

/// What needs a broadcast or a transposition in a buffer of its own.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Need {
    /// That op updates it.
    Written(Place),
    /// That op reshapes it, or hands it on, as a contiguous buffer.
    Contiguous(Place),
    /// That op reads it, and not its source.
    Read(Place),
    /// No op nearby takes it: it is written where the program wants it.
    Stored,
}

/// The target and the reason, if all that `op` does is to give the elements of one buffer other places in another.
pub(super) fn stored_move(ir: &Ir, op: Op) -> Option<(Value, Reason)> {
    let structured = op.cast::<AnyStructured>(ir).filter(|op| op.operand_count(ir) == 2)?;
    let target = structured.destinations(ir).get(0)?.value(ir);
    let payload = structured.payload(ir);
    let yielded = payload.first_op(ir)?.cast::<YieldOp>(ir)?.values(ir);
    let only_moves = yielded[..] == [payload.argument(ir, 0)]
        && op.operands(ir).all(|operand| is_buffer(ir, operand))
        && !structured.iterator_types(ir).contains(&IteratorType::Reduction);
    let [from, to] = *structured.indexing_maps(ir) else { return None };
    if !only_moves || from == to {
        return None;
    }
    let need = need_of(ir, op, target);
    let is_own = |(position, size): (usize, &i64)| {
        *size == 1 || from.results(ir).contains(&AffineExpr::dim(ir, position))
    };
    let is_transposition = structured.static_loop_sizes(ir).iter().enumerate().all(is_own);
    Some((target, if is_transposition { Reason::Transposition(need) } else { Reason::Broadcast(need) }))
}

fn need_of(ir: &Ir, op: Op, target: Value) -> Need {
    let later = std::iter::successors(op.next_op(ir), |op| op.next_op(ir)).flat_map(|op| op.walk::<Op>(ir));
    let mut users = later.take(MOST_OPS).filter(|op| !op.is::<DimOp>(ir));
    let Some(user) = users.find(|user| user.operands(ir).any(|operand| operand == target)) else {
        return Need::Stored;
    };
    let place = Place::of(ir, user);
    let effects = user.own_effects(ir).unwrap_or_default();
    let does =
        |kind: EffectKind| effects.iter().any(|effect| effect.kind == kind && effect.on == Some(target));
    if does(EffectKind::Write) {
        Need::Written(place)
    } else if does(EffectKind::Read) {
        Need::Read(place)
    } else {
        Need::Contiguous(place)
    }
}
