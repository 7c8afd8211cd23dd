//! How long a block needs each of its buffers, and to which results a buffer may be passed on.
//!
//! ```text
//! %r = scf.if %c { %new = memref.alloc()  yield %new } else { yield %a }    // %a is last used here, and %r is its heir
//! %v = memref.subview %r[...]                                              // %r lives for as long as %v does
//! ```
//!
//! An *heir* is a result that may own its allocation, and so has a life of its own. Any other result that may show a
//! buffer is just another name for it. If nothing captures a buffer, results are the only way in which it gets new names.

use foldhash::HashMap;
use irdl_ir::prelude::*;

use super::{AnyCustomOwnership, buffers, is_new_buffer};
use crate::buffer_flow::{Liveness, is_buffer};

/// A buffer with more heirs lives to the end of its block. That keeps the comparisons few.
pub(super) const MOST_HEIRS: usize = 16;
/// So does one with more uses in other blocks, which would be gone through in each block where it is live.
const MOST_DISTANT_USES: usize = 64;

/// The life of a buffer under all its names.
#[derive(Clone, Default)]
pub(super) struct Life {
    /// An op of the block.
    pub last_use: Option<Op>,
    pub heirs: List<Value>,
    /// If so, the other fields may be incomplete.
    pub lasts_to_end: bool,
}

impl Life {
    pub fn add_heirs(&mut self, heirs: &[Value]) {
        for heir in heirs {
            if self.heirs.len() == MOST_HEIRS {
                self.lasts_to_end = true;
                return;
            }
            if !self.heirs.contains(heir) {
                self.heirs.push(*heir);
            }
        }
    }

    fn add_use(&mut self, ir: &Ir, op: Op) {
        if self.last_use.is_none_or(|last| last.is_before(ir, op)) {
            self.last_use = Some(op);
        }
    }

    fn include(&mut self, ir: &Ir, other: &Self) {
        self.lasts_to_end |= other.lasts_to_end;
        self.add_heirs(&other.heirs);
        if let Some(op) = other.last_use {
            self.add_use(ir, op);
        }
    }
}

/// The lives of the buffers that `block` defines, and of those that are `live_in`. The results of ops that `has_heirs`
/// accepts are heirs.
pub(super) fn lives_in(
    ir: &Ir,
    block: Block,
    live_in: &[Value],
    liveness: &Liveness,
    has_heirs: impl Fn(Op) -> bool,
) -> HashMap<Value, Life> {
    let mut finder =
        LifeFinder { ir, block, liveness, through: HashMap::default(), passes_on: HashMap::default() };
    let mut lives = HashMap::default();
    // Backwards, so that the results of an op are known before its operands.
    for op in block.ops_reversed(ir) {
        let results = buffers(ir, op.result_values(ir));
        if results.is_empty() {
            continue;
        }
        let mut through = Life::default();
        for result in results {
            let life = finder.life_of(result);
            if has_heirs(op) {
                through.add_heirs(&[result]);
            } else {
                through.include(ir, &life);
            }
            lives.insert(result, life);
        }
        finder.through.insert(op, through);
    }
    let at_start = buffers(ir, block.arguments(ir)).into_iter().chain(live_in.iter().copied());
    lives.extend(at_start.map(|buffer| (buffer, finder.life_of(buffer))));
    lives
}

struct LifeFinder<'a> {
    ir: &'a Ir,
    block: Block,
    liveness: &'a Liveness,
    /// For each op that gives buffers, what they add to the life of one that is passed on to them.
    through: HashMap<Op, Life>,
    /// The answers of [`may_pass_on`], since one op may take thousands of buffers.
    passes_on: HashMap<Op, bool>,
}

impl LifeFinder<'_> {
    fn life_of(&mut self, buffer: Value) -> Life {
        let ir = self.ir;
        let endless = Life { lasts_to_end: true, ..Life::default() };
        let Some(region) = self.block.region(ir) else { return endless };
        if self.liveness.last_use(buffer, self.block) == self.block.last_op(ir) {
            return endless;
        }
        let mut life = Life::default();
        let mut distant_uses = 0;
        for user in buffer.users(ir) {
            let Some(holder) = user.ancestor_in(ir, region).filter(|it| it.block(ir) == Some(self.block))
            else {
                distant_uses += 1;
                if distant_uses > MOST_DISTANT_USES {
                    return endless;
                }
                continue;
            };
            if holder.is::<AnyCustomOwnership>(ir) {
                return endless;
            }
            life.add_use(ir, holder);
            if let Some(through) = self.through.get(&holder)
                && *self.passes_on.entry(user).or_insert_with(|| may_pass_on(ir, user, holder))
            {
                life.include(ir, through);
            }
        }
        life
    }
}

/// Whether a buffer that `user` takes may become a result of `holder`, which is that op or one around it.
fn may_pass_on(ir: &Ir, user: Op, holder: Op) -> bool {
    let mut pending = List::from([user]);
    while let Some(user) = pending.pop() {
        let mut results = user.result_values(ir).filter(|&result| is_buffer(ir, result));
        if user != holder && user.is::<AnyViewLike>(ir) {
            pending.extend(results.flat_map(|view| view.users(ir)));
        } else if user.may_be_terminator(ir) || (!is_new_buffer(ir, user) && results.next().is_some()) {
            return true;
        }
    }
    false
}
