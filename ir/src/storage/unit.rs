//! One unit's arenas, and the linked lists that run through them.
//!
//! The ops of a block form a doubly linked list, and so do the blocks of a region, and the uses of each value or block.
//! A use is one operand or one successor of an op:
//!
//! ```text
//! %a = ...             first use of %a: slot 2
//! %b = add %a, %a      slots 0 and 1
//! return %a            slot 2             the list of %a is 2, 1, 0
//! ```
//!
//! An op's operands lie in neighbouring slots, so a use's position follows from its slot. The invariant is that each use
//! is in exactly the list of its target. Only `link_use` and `unlink_use` change those lists, each in O(1), and every
//! change of an operand or a successor goes through them. A value is not freed while its list has an entry, so a stored
//! link never dangles, and needs no generation.

use smallvec::SmallVec;

use super::flags::Flags;
use super::handles::{Block, Id, Op, Region, UnitId, Value};
use super::pool::{Arena, Link, Pool, Run};
use crate::context::{Attribute, DictionaryAttr, Location, Type};
use crate::definition::OpDefinition;

#[derive(Clone)]
pub(super) struct Unit {
    pub id: UnitId,
    pub ops: Arena<OpData>,
    pub values: Arena<ValueData>,
    pub blocks: Arena<BlockData>,
    pub regions: Arena<RegionData>,
    pub uses: Pool<UseData>,
    pub properties: Pool<Option<Attribute>>,
    /// Whole handles, since the regions of an isolated op are in another unit.
    pub region_lists: Pool<Region>,
    /// The units of the isolated ops that stand, or once stood, in this one.
    pub inner: Vec<UnitId>,
    /// Whether this is a thread's copy of a unit around its work, in which changes would be lost.
    pub is_frozen: bool,
    /// The built-in traits of all ops that stand, or once stood, in this unit.
    pub traits_seen: Flags,
}

/// How many slots each arena of a unit has.
#[derive(Clone, Copy, Default)]
pub(crate) struct UnitSize([usize; 7]);

impl UnitSize {
    pub(crate) fn times(self, factor: usize) -> Self {
        Self(self.0.map(|count| count * factor))
    }

    pub(crate) fn at_most(self, limit: usize) -> Self {
        Self(self.0.map(|count| count.min(limit)))
    }

    /// What was added since the unit had the `earlier` size.
    pub(crate) fn since(self, earlier: Self) -> Self {
        Self(std::array::from_fn(|arena| self.0[arena] - earlier.0[arena]))
    }
}

/// It is packed, so that the slot's generation fits where there would be padding.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct OpData {
    pub definition: &'static OpDefinition,
    pub location: Location,
    /// Grows along the block.
    pub order: u64,
    pub place: Place,
    /// Uses of values.
    pub operands: Run,
    /// Uses of blocks.
    pub successors: Run,
    pub results: Run,
    pub regions: Run,
    /// The first of as many slots as the definition has properties.
    pub properties: u32,
    pub attributes: DictionaryAttr,
}

/// A node's place in its parent's list.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub parent: Link,
    pub previous: Link,
    pub next: Link,
}

impl Place {
    pub const DETACHED: Self = Self { parent: Link::NONE, previous: Link::NONE, next: Link::NONE };
}

/// The ends of a list of ops or blocks.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub first: Link,
    pub last: Link,
}

impl Ends {
    pub const EMPTY: Self = Self { first: Link::NONE, last: Link::NONE };
}

#[derive(Clone)]
pub(super) struct ValueData {
    pub ty: Type,
    pub first_use: Link,
    pub owner: Owner,
}

#[derive(Clone, Copy)]
pub(super) enum Owner {
    Op(u32),
    Block {
        block: u32,
        index: u32,
    },
    /// Stands for a value that the parser has seen used but not yet defined.
    Placeholder,
}

#[derive(Clone)]
pub(super) struct BlockData {
    pub place: Place,
    pub ops: Ends,
    pub first_use: Link,
    pub arguments: SmallVec<[(u32, Location); 3]>,
}

#[derive(Clone)]
pub(super) struct RegionData {
    pub owner: Option<Op>,
    pub blocks: Ends,
}

/// An operand or a successor: a node in its target's list of uses.
#[derive(Clone)]
pub(super) struct UseData {
    /// The slot of the value or the block.
    pub target: u32,
    /// The slot of the op.
    pub user: u32,
    previous: Link,
    pub next: Link,
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    Value,
    Block,
}

impl Unit {
    pub fn new(id: UnitId) -> Self {
        Self {
            id,
            ops: Arena::new(),
            values: Arena::new(),
            blocks: Arena::new(),
            regions: Arena::new(),
            uses: Pool::new(),
            properties: Pool::new(),
            region_lists: Pool::new(),
            inner: Vec::new(),
            is_frozen: false,
            traits_seen: Flags::NONE,
        }
    }

    pub fn size(&self) -> UnitSize {
        let Self { ops, values, blocks, regions, uses, properties, region_lists, .. } = self;
        UnitSize([
            ops.len(),
            values.len(),
            blocks.len(),
            regions.len(),
            uses.len(),
            properties.len(),
            region_lists.len(),
        ])
    }

    /// Gives back the room that the arenas have to spare.
    pub fn trim(&mut self) {
        self.ops.trim();
        self.values.trim();
        self.blocks.trim();
        self.uses.trim();
    }

    /// Brings the arenas into the cache, by reading one item in each of its lines.
    pub fn load(&self) {
        self.ops.load(|op| op.properties);
        self.values.load(|value| value.ty.0.get());
        self.blocks.load(|block| block.ops.first.get().unwrap_or(0));
        self.regions.load(|region| region.blocks.first.get().unwrap_or(0));
        self.uses.load(|operand| operand.target);
        self.properties.load(|property| u32::from(property.is_some()));
    }

    pub fn reserve(
        &mut self,
        UnitSize([ops, values, blocks, regions, uses, properties, region_lists]): UnitSize,
    ) {
        self.ops.reserve(ops);
        self.values.reserve(values);
        self.blocks.reserve(blocks);
        self.regions.reserve(regions);
        self.uses.reserve(uses);
        self.properties.reserve(properties);
        self.region_lists.reserve(region_lists);
    }

    #[inline]
    pub fn op(&self, slot: u32) -> Op {
        Op(Id::new(self.id, slot, self.ops.generation(slot)))
    }

    #[inline]
    pub fn value(&self, slot: u32) -> Value {
        Value(Id::new(self.id, slot, self.values.generation(slot)))
    }

    #[inline]
    pub fn block(&self, slot: u32) -> Block {
        Block(Id::new(self.id, slot, self.blocks.generation(slot)))
    }

    #[inline]
    pub fn region(&self, slot: u32) -> Region {
        Region(Id::new(self.id, slot, self.regions.generation(slot)))
    }

    /// The slot of a value or block that an op of this unit is about to use.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn target_slot(&self, kind: Target, id: Id) -> u32 {
        assert!(id.unit() == self.id, "an op cannot use a value or block across an op isolated from above");
        let live = match kind {
            Target::Value => self.values.holds(id),
            Target::Block => self.blocks.holds(id),
        };
        if live { id.slot() } else { super::pool::stale() }
    }

    #[inline]
    fn first_use_mut(&mut self, kind: Target, slot: u32) -> &mut Link {
        match kind {
            Target::Value => &mut self.values[slot].first_use,
            Target::Block => &mut self.blocks[slot].first_use,
        }
    }

    #[inline]
    pub fn add_uses(&mut self, kind: Target, user: u32, targets: impl ExactSizeIterator<Item = Id>) -> Run {
        let blank = |_| UseData { target: 0, user, previous: Link::NONE, next: Link::NONE };
        let run = self.uses.allocate((0..targets.len()).map(blank));
        for (slot, target) in run.slots().zip(targets) {
            self.link_use(kind, slot, self.target_slot(kind, target));
        }
        run
    }

    #[inline]
    pub fn remove_uses(&mut self, kind: Target, run: Run) {
        run.slots().for_each(|slot| self.unlink_use(kind, slot));
        self.uses.free(run);
    }

    #[inline(always)]
    pub fn drop_uses(&mut self, op: Op) {
        let data = self.ops.get_mut(op.0);
        let operands = std::mem::take(&mut data.operands);
        let successors = std::mem::take(&mut data.successors);
        self.remove_uses(Target::Value, operands);
        if successors.len > 0 {
            self.remove_uses(Target::Block, successors);
        }
    }

    /// Frees an op that has no uses and no regions left.
    #[inline(always)]
    pub fn free_op(&mut self, slot: u32) {
        let OpData { definition, place, results, regions, properties, .. } = self.ops[slot];
        if let Some(block) = place.parent.get() {
            self.blocks[block].ops.remove(&mut self.ops, slot);
        }
        self.values.free(results);
        self.region_lists.free(regions);
        self.properties.free(Run { start: properties, len: definition.properties.len() as u32 });
        self.ops.remove(slot);
    }

    pub fn retarget_use(&mut self, kind: Target, slot: u32, target: Id) {
        let target = self.target_slot(kind, target);
        self.unlink_use(kind, slot);
        self.link_use(kind, slot, target);
    }

    /// Makes each use of the value `old` one of `new`, and tells `moved` the op that has it.
    #[inline]
    pub fn move_uses(&mut self, old: u32, new: u32, mut moved: impl FnMut(Op)) {
        let mut next = std::mem::replace(&mut self.values[old].first_use, Link::NONE);
        while let Some(slot) = next.get() {
            let UseData { user, next: following, .. } = self.uses[slot];
            self.link_use(Target::Value, slot, new);
            moved(self.op(user));
            next = following;
        }
    }

    #[inline]
    fn link_use(&mut self, kind: Target, slot: u32, target: u32) {
        let next = std::mem::replace(self.first_use_mut(kind, target), Link::to(slot));
        let node = &mut self.uses[slot];
        node.target = target;
        node.previous = Link::NONE;
        node.next = next;
        if let Some(next) = next.get() {
            self.uses[next].previous = Link::to(slot);
        }
    }

    #[inline]
    fn unlink_use(&mut self, kind: Target, slot: u32) {
        let UseData { target, previous, next, .. } = self.uses[slot];
        match previous.get() {
            Some(previous) => self.uses[previous].next = next,
            None => *self.first_use_mut(kind, target) = next,
        }
        if let Some(next) = next.get() {
            self.uses[next].previous = previous;
        }
    }

    #[inline]
    pub fn use_list(&self, first: Link) -> impl Iterator<Item = u32> {
        std::iter::successors(first.get(), |&slot| self.uses[slot].next.get())
    }
}

/// Something that stands in a doubly linked list: an op or a block.
pub(super) trait Listed {
    fn place(&mut self) -> &mut Place;
}

impl Listed for OpData {
    fn place(&mut self) -> &mut Place {
        &mut self.place
    }
}

impl Listed for BlockData {
    fn place(&mut self) -> &mut Place {
        &mut self.place
    }
}

impl Ends {
    /// Puts the detached `slot` before `next`, or at the end.
    #[inline]
    pub fn insert<T: Listed>(&mut self, nodes: &mut Arena<T>, parent: u32, slot: u32, next: Link) {
        let previous = std::mem::replace(self.link_back_from(nodes, next), Link::to(slot));
        *self.link_forward_from(nodes, previous) = Link::to(slot);
        *nodes[slot].place() = Place { parent: Link::to(parent), previous, next };
    }

    pub fn remove<T: Listed>(&mut self, nodes: &mut Arena<T>, slot: u32) {
        let Place { previous, next, .. } = std::mem::replace(nodes[slot].place(), Place::DETACHED);
        *self.link_forward_from(nodes, previous) = next;
        *self.link_back_from(nodes, next) = previous;
    }

    /// The link to what follows `node`, or without a node, to the first one.
    #[inline]
    fn link_forward_from<'a, T: Listed>(&'a mut self, nodes: &'a mut Arena<T>, node: Link) -> &'a mut Link {
        match node.get() {
            Some(slot) => &mut nodes[slot].place().next,
            None => &mut self.first,
        }
    }

    /// The link to what precedes `node`, or without a node, to the last one.
    #[inline]
    fn link_back_from<'a, T: Listed>(&'a mut self, nodes: &'a mut Arena<T>, node: Link) -> &'a mut Link {
        match node.get() {
            Some(slot) => &mut nodes[slot].place().previous,
            None => &mut self.last,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_pinned() {
        assert_eq!(size_of::<Option<Op>>(), 8);
        assert_eq!(size_of::<(u8, OpData)>(), 80);
        assert_eq!(size_of::<ValueData>(), 20);
        assert_eq!(size_of::<UseData>(), 16);
    }
}
