//! Moving ops between units of storage, which Python must not notice.
//!
//! The body of an op that is isolated from above, such as a function, is a unit of storage of its own. An op
//! must be in the same unit as the values and blocks that it uses. But Python creates ops before it says where
//! they go:
//!
//! ```text
//! two = arith.ConstantOp(i32, 2)    # stored at the top level
//! square = arith.MulIOp(two, two)   # stored beside its first operand
//! function.entry_block.append(two)  # both must now move into the function's unit
//! ```
//!
//! To move an op is to copy it and erase the original. The detached ops that it is linked with move together
//! with it, so no use ever crosses units. If one of the links is to an op that has to stay, nothing moves, and
//! the call is refused. The store forwards each old handle to the new one.

use std::collections::HashSet;

use irdl_ir::{Block, Handle, InsertionPoint, Ir, Mapping, Op, OpState, Rewriter, Value};
use pyo3::prelude::*;

use crate::store::{Store, require, root};

pub const CROSSES_ISOLATION: &str =
    "a value or block cannot be used across an operation that is isolated from above";

/// Whether a branch leads into or out of `op`.
pub fn has_outer_branches(ir: &Ir, op: Op) -> bool {
    op.walk::<Op>(ir).any(|inner| {
        let mut blocks = inner.regions(ir).iter().flat_map(|region| region.blocks(ir));
        inner.successors(ir).any(|block| !block.parent(ir).is_some_and(|parent| op.contains(ir, parent)))
            || blocks.any(|block| block.incoming(ir).any(|(branch, _)| !op.contains(ir, branch)))
    })
}

/// The values that an op defines itself: its results and the arguments of its blocks.
pub fn defined_values(ir: &Ir, op: Op) -> impl Iterator<Item = Value> {
    let blocks = op.regions(ir).iter().flat_map(move |region| region.blocks(ir));
    op.result_values(ir).chain(blocks.flat_map(move |block| block.arguments(ir)))
}

/// `op` and the detached ops that must move with it, unless it is tied to something that has to stay.
fn linked_group(ir: &Ir, op: Op) -> Option<Vec<Op>> {
    let mut group = vec![op];
    let mut seen = HashSet::from([op]);
    let mut next = 0;
    while let Some(&member) = group.get(next) {
        next += 1;
        if has_outer_branches(ir, member) {
            return None;
        }
        for inner in member.walk::<Op>(ir) {
            let definers = inner.operands(ir).filter_map(|value| value.owner(ir));
            let users = defined_values(ir, inner).flat_map(|value| value.users(ir));
            for other in definers.chain(users).filter(|&other| !op.contains(ir, other)) {
                let top = root(ir, other);
                if !top.shares_storage(op) || top.contains(ir, op) {
                    return None;
                }
                if seen.insert(top) {
                    group.push(top);
                }
            }
        }
    }
    Some(group)
}

/// A detached op and its empty block, stored beside `anchor` or else at the top level.
pub fn scratch_block(rewriter: &mut Rewriter<'_>, anchor: Option<Value>) -> (Op, Block) {
    let mut state = OpState::named(rewriter, "python.scratch");
    state.operands.extend(anchor);
    state.region_count = 1;
    let holder = rewriter.create(&state);
    let region = holder.regions(rewriter)[0];
    (holder, rewriter.create_block(region, &[]))
}

impl Store {
    /// Must be called for each op that becomes detached.
    pub fn note_detached(&mut self, op: Op) {
        if !op.shares_storage(self.top) {
            self.detached.insert(op);
        }
    }

    /// The detached ops whose storage would go with `op`.
    fn detached_inside(&mut self, op: Op) -> Vec<Op> {
        let ir = &self.ir;
        let apart = |inner: Op| inner.regions(ir).first().filter(|region| !region.shares_storage(inner));
        let mut insides = op.walk::<Op>(ir).filter_map(apart).peekable();
        if insides.peek().is_some() {
            self.detached.retain(|member| member.is_alive(ir) && member.block(ir).is_none());
        }
        let detached = &self.detached;
        insides
            .flat_map(|&inside| detached.iter().copied().filter(move |member| member.shares_storage(inside)))
            .collect()
    }

    /// Moves the detached ops that are stored inside `op` to the top level, so that they outlive it.
    pub fn evacuate(&mut self, op: Op) -> PyResult<()> {
        let detached = self.detached_inside(op);
        detached.iter().try_for_each(|&member| self.evacuate(member))?;
        for member in detached {
            // It may have moved with another.
            let is_safe = !member.is_alive(&self.ir) || self.relocate(member, self.top).is_some();
            require(is_safe, "a detached operation is still linked with this one: insert or erase it")?;
        }
        Ok(())
    }

    /// Runs `action` on a temporary block that is stored beside `anchor`. It must leave the block empty.
    pub fn beside<T>(&mut self, anchor: Value, action: impl FnOnce(&mut Self, Block) -> T) -> T {
        let (holder, block) = self.ir.edit(|rewriter| scratch_block(rewriter, Some(anchor)));
        let outcome = action(self, block);
        self.ir.edit(|rewriter| rewriter.erase_op(holder));
        outcome
    }

    /// Detaches `op` and stores it beside `block`, if that can be done. Returns its new handle.
    pub fn relocate(&mut self, op: Op, block: Block) -> Option<Op> {
        let group = linked_group(&self.ir, op)?;
        if group.iter().any(|&member| !self.detached_inside(member).is_empty()) {
            return None;
        }
        let ir = &self.ir;
        if block.parent(ir).is_some_and(|parent| group.iter().any(|member| member.contains(ir, parent))) {
            return None;
        }
        let walk = |ir: &Ir, ops: &[Op]| ops.iter().flat_map(|op| op.walk::<Op>(ir)).collect::<Vec<_>>();
        let originals = walk(ir, &group);
        let operands: Vec<Vec<Value>> = originals.iter().map(|op| op.operands(ir).collect()).collect();

        // Without their operands, the ops can be copied and erased in any order.
        let mut mapping = Mapping::new();
        let (moved, copies) = self.ir.edit(|rewriter| {
            originals.iter().for_each(|&op| rewriter.set_operands(op, &[]));
            rewriter.set_insertion_point(InsertionPoint::End(block));
            let moved: Vec<Op> =
                group.iter().map(|&member| rewriter.clone_op(member, &mut mapping)).collect();
            let copies = walk(rewriter, &moved);
            for (&copy, values) in copies.iter().zip(operands) {
                let values: Vec<Value> = values.into_iter().map(|value| mapping.value(value)).collect();
                rewriter.set_operands(copy, &values);
            }
            (moved, copies)
        });
        originals.into_iter().zip(copies).for_each(|(old, new)| self.forward_op(old, new, &mapping));
        self.ir.edit(|rewriter| {
            for (member, &copy) in group.into_iter().zip(&moved) {
                rewriter.erase_op(member);
                rewriter.move_op(copy, InsertionPoint::Detached);
            }
        });
        moved.iter().for_each(|&copy| self.note_detached(copy));
        moved.first().copied()
    }

    /// Lets the ids of `old`, and of its values, regions and blocks, lead to those of its copy.
    fn forward_op(&mut self, old: Op, new: Op, mapping: &Mapping) {
        self.forward(old, new);
        for value in defined_values(&self.ir, old).collect::<Vec<_>>() {
            self.forward(value, mapping.value(value));
        }
        for (from, to) in old.regions(&self.ir).to_vec().into_iter().zip(new.regions(&self.ir).to_vec()) {
            self.forward(from, to);
            for block in from.blocks(&self.ir).collect::<Vec<_>>() {
                self.forward(block, mapping.block(block));
            }
        }
    }

    /// The detached op that holds `place`, unless an isolated op lies between them.
    fn detached_root(&self, place: Place) -> Option<Op> {
        let holder = match place {
            Place::Op(op) => Some(op),
            Place::Value(value) => value.owner(&self.ir),
            Place::Block(block) => block.parent(&self.ir),
        };
        holder.map(|op| root(&self.ir, op)).filter(|&top| place.is_beside(top))
    }

    /// Moves the detached op that holds `place` into the storage of `to`, and says whether that could be done.
    fn move_beside(&mut self, place: Place, to: Place) -> bool {
        let Some(op) = self.detached_root(place) else { return false };
        let anchor = match to {
            Place::Block(block) => return self.relocate(op, block).is_some(),
            Place::Value(value) => Some(value),
            Place::Op(target) => match target.block(&self.ir) {
                Some(block) => return self.relocate(op, block).is_some(),
                None => target.operands(&self.ir).chain(target.result_values(&self.ir)).next(),
            },
        };
        let is_inside =
            |value: &Value| value.owner(&self.ir).is_some_and(|owner| op.contains(&self.ir, owner));
        let anchor = anchor.filter(|value| !is_inside(value));
        anchor.is_some_and(|value| self.beside(value, |store, block| store.relocate(op, block).is_some()))
    }

    /// Moves detached ops so that the two are stored together. Handles must be looked up again afterwards.
    pub fn unite(&mut self, first: Place, second: Place) -> PyResult<()> {
        let together = match second {
            Place::Op(op) => first.is_beside(op),
            Place::Value(value) => first.is_beside(value),
            Place::Block(block) => first.is_beside(block),
        };
        require(
            together || self.move_beside(first, second) || self.move_beside(second, first),
            CROSSES_ISOLATION,
        )
    }
}

/// Something that is to be linked with something else.
#[derive(Clone, Copy)]
pub enum Place {
    Op(Op),
    Value(Value),
    Block(Block),
}

impl Place {
    pub fn is_beside(self, other: impl Handle) -> bool {
        match self {
            Self::Op(op) => op.shares_storage(other),
            Self::Value(value) => value.shares_storage(other),
            Self::Block(block) => block.shares_storage(other),
        }
    }
}
