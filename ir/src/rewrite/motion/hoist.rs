//! Moves the ops that compute the same in every iteration out of their loops.
//!
//! ```text
//! scf.for %i = %c0 to %n step %c1 {
//!   %square = arith.muli %x, %x    // goes before the loop
//!   %share = arith.divui %x, %n    // stays: it traps if %n is 0, and then the loop does not run
//! }
//! ```
//!
//! An op computes the same each time if it touches no memory, and all values that it uses come from outside the loop.
//! If it cannot fail, it does no harm before a loop that never runs. If it can, it moves only where it was sure to
//! run anyway: the loop runs at least once, and control gets past every op before it in the body.
//!
//! One walk does all. The ops that are open around the present one are numbered by *level*, from the root at 0. An op
//! is decided when the walk leaves it, after its operands and all that it holds. The deepest level whose values it
//! uses tells how far it may go, so it moves once, however deep the nest is.

use foldhash::{HashMap, HashSet};

use super::{exposes_tensor, is_border, is_tensor, try_move};
use crate::definition::EffectKind;
use crate::definition::traits::{FreesTensors, Symbol};
use crate::interfaces::{AnyLoopLike, Effect, Risk};
use crate::rewrite::{InsertionPoint, Rewriter};
use crate::storage::{Ir, Op, Value, Visit};
use crate::support::List;

impl Rewriter<'_> {
    /// Moves loop-invariant ops out of the [`LoopLike`](crate::LoopLike) ops inside `root`.
    pub fn hoist_loop_invariants(&mut self, root: Op) {
        if root.walk::<AnyLoopLike>(self).next().is_none() {
            return;
        }
        let mut hoister = Hoister {
            open: Vec::new(),
            levels: HashMap::default(),
            writers: writers(root, self),
            has_exposed_tensors: root.walk::<Op>(self).any(|op| exposes_tensor(op, self)),
        };
        for visit in root.visits(self).collect::<Vec<_>>() {
            match visit {
                Visit::Enter(op) => hoister.enter(op, self),
                Visit::Leave(op) if op != root => hoister.leave(op, self),
                Visit::Leave(_) => {}
            }
        }
    }
}

/// The ops in `root` that hold one which may write or free memory.
fn writers(root: Op, ir: &Ir) -> HashSet<Op> {
    let changes = |effect: &Effect| matches!(effect.kind, EffectKind::Write | EffectKind::Free);
    let mut writers = HashSet::default();
    for op in root.walk::<Op>(ir) {
        if op.has_trait::<FreesTensors>(ir) || op.own_effects(ir).is_none_or(|all| all.iter().any(changes)) {
            for holder in op.ancestors(ir) {
                if !writers.insert(holder) {
                    break;
                }
            }
        }
    }
    writers
}

/// What decides how far some ops may move.
#[derive(Default)]
struct Facts {
    /// The levels whose values they use, and those of the ops that they depend on.
    levels: List<usize>,
    touches_memory: bool,
    /// Whether they use or make a tensor that a write to memory may change.
    has_unstable_tensor: bool,
    risk: Risk,
}

impl Facts {
    fn add_level(&mut self, level: usize) {
        if !self.levels.contains(&level) {
            self.levels.push(level);
        }
    }

    fn add(&mut self, other: &Self) {
        other.levels.iter().for_each(|&level| self.add_level(level));
        self.touches_memory |= other.touches_memory;
        self.has_unstable_tensor |= other.has_unstable_tensor;
        self.risk = self.risk.max(other.risk);
    }
}

/// An op that the walk is inside of.
struct Level {
    op: Op,
    is_loop: bool,
    is_sure_to_run: bool,
    /// The facts of the ops that were decided, and that stand in `op` now.
    contents: Facts,
}

struct Hoister {
    open: Vec<Level>,
    /// The position of each op in `open`.
    levels: HashMap<Op, usize>,
    writers: HashSet<Op>,
    has_exposed_tensors: bool,
}

impl Hoister {
    fn enter(&mut self, op: Op, ir: &Ir) {
        if op.regions(ir).is_empty() {
            return;
        }
        let as_loop = op.cast::<AnyLoopLike>(ir);
        self.levels.insert(op, self.open.len());
        self.open.push(Level {
            op,
            is_loop: as_loop.is_some() && !is_border(op, ir),
            is_sure_to_run: as_loop.is_some_and(|as_loop| as_loop.trip_count(ir).least > 0),
            contents: Facts::default(),
        });
    }

    fn leave(&mut self, op: Op, rewriter: &mut Rewriter<'_>) {
        let mut facts = Facts::default();
        if let Some(own) = self.open.pop_if(|level| level.op == op) {
            self.levels.remove(&op);
            facts = own.contents;
            facts.levels.retain(|&level| level < self.open.len());
        }
        self.add_own_facts(op, &mut facts, rewriter);

        let mut level = self.open.len() - 1;
        let target = self.outermost_level(op, &facts, rewriter);
        if target < level
            && try_move(op, InsertionPoint::Before(self.open[target + 1].op), rewriter, |_| true)
        {
            level = target;
        }
        self.open[level].contents.add(&facts);
    }

    fn add_own_facts(&self, op: Op, facts: &mut Facts, rewriter: &Rewriter<'_>) {
        let ir: &Ir = rewriter;
        let holders = op.operands(ir).filter_map(|operand| operand.block(ir)?.parent(ir));
        for holder in holders.chain(op.enclosing_dependency(ir)) {
            facts.add_level(self.levels.get(&holder).copied().unwrap_or(0));
        }
        let is_unstable = |value: Value| {
            is_tensor(value, ir) && (self.has_exposed_tensors || !rewriter.can_read_later(value))
        };
        facts.has_unstable_tensor |= op.operands(ir).chain(op.result_values(ir)).any(is_unstable);
        facts.touches_memory |= op.own_effects(ir).is_none_or(|effects| !effects.is_empty());
        facts.touches_memory |= exposes_tensor(op, ir);
        facts.risk = facts.risk.max(op.own_risk(ir));
    }

    /// The outermost level at which `op` may stand.
    fn outermost_level(&self, op: Op, facts: &Facts, ir: &Ir) -> usize {
        let mut level = self.open.len() - 1;
        let is_fixed = op.may_be_terminator(ir) || op.has_trait::<Symbol>(ir);
        if is_fixed || facts.touches_memory || facts.risk == Risk::MayNotEnd {
            return level;
        }
        let deepest_use = facts.levels.iter().copied().max().unwrap_or(0);
        // The op that `op` would stand before, at the present level.
        let mut place = op;
        while level > deepest_use {
            let around = &self.open[level];
            let may_see_writes = facts.has_unstable_tensor && self.writers.contains(&around.op);
            let may_fail_anew = facts.risk == Risk::MayFail && !around.always_reaches(place, ir);
            if !around.is_loop || may_see_writes || may_fail_anew {
                break;
            }
            place = around.op;
            level -= 1;
        }
        level
    }
}

impl Level {
    /// Whether control gets to `place`, which is the next op to be decided in this loop, whenever the loop starts.
    fn always_reaches(&self, place: Op, ir: &Ir) -> bool {
        let first_block = self.op.regions(ir).first().and_then(|region| region.entry(ir));
        self.is_sure_to_run && place.block(ir) == first_block && self.contents.risk != Risk::MayNotEnd
    }
}
