//! Whether two fields may share memory, and whether an op may touch a field.
//!
//! As in xDSL, a function's arguments are taken not to overlap.

use foldhash::HashSet;
use irdl_dialects::func::FuncOp;
use irdl_dialects::scf::ForOp;
use irdl_dialects::stencil::{ApplyOp, BufferOp};
use irdl_ir::prelude::*;

/// Whether `op` may change or free `field`.
pub fn may_change(ir: &Ir, op: Op, field: Value) -> bool {
    may_affect(ir, op, field, &[EffectKind::Write, EffectKind::Free])
}

/// Whether `op` may read, change or free `field`.
pub fn may_touch(ir: &Ir, op: Op, field: Value) -> bool {
    may_affect(ir, op, field, &[EffectKind::Read, EffectKind::Write, EffectKind::Free])
}

fn may_affect(ir: &Ir, op: Op, field: Value, kinds: &[EffectKind]) -> bool {
    let affects =
        |effect: Effect| kinds.contains(&effect.kind) && effect.on.is_none_or(|on| may_alias(ir, on, field));
    match op.cast::<ApplyOp>(ir) {
        // The body is isolated, so it need not be searched: it reaches memory through its inputs.
        Some(apply) => {
            let reads = apply.args(ir).into_iter().filter(|input| input.ty(ir).is::<BaseMemRefType>(ir));
            let reads = reads.map(|memref| Effect::on(EffectKind::Read, memref));
            reads.chain(apply.memory_effects(ir)).any(affects)
        }
        None => !op.all_effects(ir, |_, effect| !affects(effect)),
    }
}

/// Time loops rotate their fields. Two that one loop carries stay apart if they start apart and are yielded
/// apart, so such a pair is followed in step, and assumed apart when it comes round again.
fn may_alias(ir: &Ir, first: Value, second: Value) -> bool {
    let mut pending = List::from([(first, second, true)]);
    let mut seen = HashSet::default();
    while let Some((first, second, in_step)) = pending.pop() {
        let first = underlying(ir, first);
        let second = underlying(ir, second);
        if first == second {
            return true;
        }
        match (Carried::of(ir, first), Carried::of(ir, second)) {
            (None, None) if is_separate(ir, first) && is_separate(ir, second) => {}
            (None, None) => return true,
            _ if !seen.insert((first, second, in_step)) => {}
            (Some(a), Some(b)) if in_step && a.carrier == b.carrier => {
                pending.extend([(a.initial, b.initial, true), (a.next, b.next, true)]);
            }
            (Some(a), _) => pending.extend([(a.initial, second, false), (a.next, second, false)]),
            (_, Some(b)) => pending.extend([(first, b.initial, false), (first, b.next, false)]),
        }
    }
    false
}

/// A value that a loop carries or gives.
struct Carried {
    carrier: ForOp,
    initial: Value,
    next: Value,
}

impl Carried {
    fn of(ir: &Ir, value: Value) -> Option<Self> {
        let carrier: ForOp = value.owner(ir)?.cast(ir)?;
        let index = carrier.result_values(ir).position(|it| it == value);
        let index = index.or_else(|| carrier.iteration_arguments(ir).iter().position(|&it| it == value))?;
        Some(Self {
            carrier,
            initial: carrier.init_args(ir)[index],
            next: carrier.terminator(ir).results(ir)[index],
        })
    }
}

/// The value whose memory `value` shows, through views and the arguments of stencils.
fn underlying(ir: &Ir, value: Value) -> Value {
    let source = |&value: &Value| match value.definition(ir) {
        Definition::Result(op, _) => Some(op.cast::<AnyViewLike>(ir)?.viewed(ir).value(ir)),
        Definition::Argument(block, index) => {
            Some(block.parent(ir)?.cast::<ApplyOp>(ir)?.args_uses(ir).get(index)?.value(ir))
        }
    };
    // Views can form a cycle in a graph region, so the search is cut off; what it ends at is not separate.
    std::iter::successors(Some(value), source).take(MAX_VIEWS).last().unwrap_or(value)
}

const MAX_VIEWS: usize = 64;

/// Whether `value` overlaps no other value of which this holds.
fn is_separate(ir: &Ir, value: Value) -> bool {
    match value.definition(ir) {
        Definition::Argument(block, _) => {
            block.is_entry(ir) && block.parent(ir).is_some_and(|op| op.is::<FuncOp>(ir))
        }
        Definition::Result(op, _) => {
            let allocates = |effect: &Effect| {
                effect.on == Some(value)
                    && matches!(effect.kind, EffectKind::Allocate | EffectKind::AllocateOnStack)
            };
            op.is::<BufferOp>(ir) || op.own_effects(ir).is_some_and(|effects| effects.iter().any(allocates))
        }
    }
}
