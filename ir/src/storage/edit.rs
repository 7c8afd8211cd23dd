//! The primitive changes, which the parser and the rewriter are made of.

use smallvec::SmallVec;

use super::pool::{Link, Run};
use super::unit::{BlockData, Ends, OpData, Owner, Place, RegionData, Target, ValueData};
use super::{Block, Ir, Op, Region, UnitId, Use, Value};
use crate::context::{Attribute, DictionaryAttr, Location, Type};
use crate::definition::OpDefinition;

/// All that makes an op, but its results.
pub(crate) struct OpParts<'a> {
    pub definition: &'static OpDefinition,
    pub location: Location,
    pub operands: &'a [Value],
    pub properties: &'a [Option<Attribute>],
    pub attributes: DictionaryAttr,
    pub regions: &'a [Region],
    pub successors: &'a [Block],
}

impl Ir {
    /// Makes a detached op with no results.
    pub(crate) fn create_op(&mut self, unit: UnitId, parts: OpParts<'_>) -> Op {
        debug_assert_eq!(parts.properties.len(), parts.definition.properties.len());
        let unit = self.unit_mut(unit);
        let data = OpData {
            definition: parts.definition,
            location: parts.location,
            order: 0,
            place: Place::DETACHED,
            operands: Run::default(),
            successors: Run::default(),
            results: Run::default(),
            regions: unit.region_lists.allocate(parts.regions.iter().copied()),
            properties: unit.properties.allocate(parts.properties.iter().copied()).start,
            attributes: parts.attributes,
        };
        unit.traits_seen = unit.traits_seen.with(parts.definition.flags);
        let slot = unit.ops.insert(data);
        unit.ops[slot].operands =
            unit.add_uses(Target::Value, slot, parts.operands.iter().map(|value| value.0));
        if !parts.successors.is_empty() {
            let blocks = parts.successors.iter().map(|block| block.0);
            unit.ops[slot].successors = unit.add_uses(Target::Block, slot, blocks);
        }
        let op = unit.op(slot);
        if let Some(region) = parts.regions.first()
            && region.0.unit() != unit.id
        {
            unit.inner.push(region.0.unit());
        }
        for region in parts.regions {
            self.unit_mut(region.0.unit()).regions.get_mut(region.0).owner = Some(op);
        }
        op
    }

    /// Gives an op that was just made its results.
    #[inline]
    pub(crate) fn create_results(&mut self, op: Op, types: &[Type]) {
        let unit = self.unit_mut(op.0.unit());
        let result = |&ty: &Type| ValueData { ty, first_use: Link::NONE, owner: Owner::Op(op.0.slot()) };
        unit.ops.get_mut(op.0).results = unit.values.allocate(types.iter().map(result));
    }

    /// The unit for the regions of a new op that is to stand in `unit`.
    pub(crate) fn unit_for_regions(&mut self, definition: &OpDefinition, unit: UnitId) -> UnitId {
        if definition.is_isolated() { self.create_unit() } else { unit }
    }

    pub(crate) fn create_region(&mut self, unit: UnitId) -> Region {
        let unit = self.unit_mut(unit);
        let slot = unit.regions.insert(RegionData { owner: None, blocks: Ends::EMPTY });
        unit.region(slot)
    }

    /// Exchanges the only regions of two isolated ops that are stored together.
    pub(crate) fn swap_bodies(&mut self, ops: [Op; 2]) {
        let regions = ops.map(|op| op.regions(self)[0]);
        for (op, region) in ops.into_iter().zip(regions.into_iter().rev()) {
            let unit = self.unit_mut(op.0.unit());
            let slot = unit.ops.get(op.0).regions.start;
            unit.region_lists[slot] = region;
            self.unit_mut(region.0.unit()).regions.get_mut(region.0).owner = Some(op);
        }
    }

    pub(crate) fn create_detached_block(&mut self, unit: UnitId) -> Block {
        let unit = self.unit_mut(unit);
        let block = BlockData {
            place: Place::DETACHED,
            ops: Ends::EMPTY,
            first_use: Link::NONE,
            arguments: SmallVec::new(),
        };
        let slot = unit.blocks.insert(block);
        unit.block(slot)
    }

    /// Makes a stand-in for a value that the text uses before it defines it.
    pub(crate) fn create_placeholder(&mut self, unit: UnitId, ty: Type) -> Value {
        let unit = self.unit_mut(unit);
        let slot = unit.values.insert(ValueData { ty, first_use: Link::NONE, owner: Owner::Placeholder });
        unit.value(slot)
    }

    pub(crate) fn resolve_placeholder(&mut self, placeholder: Value, value: Value) {
        self.move_uses(placeholder, value, |_| {});
        self.unit_mut(placeholder.0.unit()).values.remove(placeholder.0.slot());
    }

    /// Makes every use of `old` a use of another value, and tells `moved` the op of each.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn move_uses(&mut self, old: Value, new: Value, moved: impl FnMut(Op)) {
        if old.is_used(self) {
            let unit = self.unit_mut(old.0.unit());
            let new = unit.target_slot(Target::Value, new.0);
            unit.move_uses(old.0.slot(), new, moved);
        }
    }

    /// Puts a detached op before `next`, or at the block's end.
    #[inline]
    pub(crate) fn link_op(&mut self, op: Op, block: Block, next: Option<Op>) {
        assert!(op.0.unit() == block.0.unit(), "an op cannot be linked into another unit");
        let unit = self.unit_mut(op.0.unit());
        let next = next.map_or(Link::NONE, |next| Link::to(next.0.slot()));
        unit.blocks.get_mut(block.0).ops.insert(&mut unit.ops, block.0.slot(), op.0.slot(), next);
        unit.assign_order(op.0.slot());
    }

    pub(crate) fn unlink_op(&mut self, op: Op) {
        let unit = self.unit_mut(op.0.unit());
        if let Some(block) = unit.ops.get(op.0).place.parent.get() {
            unit.blocks[block].ops.remove(&mut unit.ops, op.0.slot());
        }
    }

    /// Puts a detached block before `next`, or at the region's end.
    pub(crate) fn link_block(&mut self, block: Block, region: Region, next: Option<Block>) {
        assert!(block.0.unit() == region.0.unit(), "a block cannot be linked into another unit");
        let unit = self.unit_mut(block.0.unit());
        let next = next.map_or(Link::NONE, |next| Link::to(next.0.slot()));
        unit.regions.get_mut(region.0).blocks.insert(&mut unit.blocks, region.0.slot(), block.0.slot(), next);
    }

    pub(crate) fn unlink_block(&mut self, block: Block) {
        let unit = self.unit_mut(block.0.unit());
        if let Some(region) = unit.blocks.get(block.0).place.parent.get() {
            unit.regions[region].blocks.remove(&mut unit.blocks, block.0.slot());
        }
    }

    pub(crate) fn splice_argument(
        &mut self,
        block: Block,
        index: usize,
        ty: Type,
        location: Location,
    ) -> Value {
        let unit = self.unit_mut(block.0.unit());
        let slot = unit.values.insert(ValueData { ty, first_use: Link::NONE, owner: Owner::Placeholder });
        unit.blocks.get_mut(block.0).arguments.insert(index, (slot, location));
        let argument = unit.value(slot);
        self.renumber_arguments(block, index);
        argument
    }

    pub(crate) fn push_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        let unit = self.unit_mut(block.0.unit());
        let arguments = &mut unit.blocks.get_mut(block.0).arguments;
        let owner = Owner::Block { block: block.0.slot(), index: arguments.len() as u32 };
        let slot = unit.values.insert(ValueData { ty, first_use: Link::NONE, owner });
        arguments.push((slot, location));
        unit.value(slot)
    }

    pub(crate) fn remove_arguments(&mut self, block: Block, mut removed: impl FnMut(usize) -> bool) {
        let unit = self.unit_mut(block.0.unit());
        let mut index = 0;
        unit.blocks.get_mut(block.0).arguments.retain(|&mut (slot, _)| {
            let is_removed = removed(index);
            index += 1;
            if is_removed {
                assert!(
                    unit.values[slot].first_use == Link::NONE,
                    "a block argument is erased while it is used"
                );
                unit.values.remove(slot);
            }
            !is_removed
        });
        self.renumber_arguments(block, 0);
    }

    fn renumber_arguments(&mut self, block: Block, from: usize) {
        let unit = self.unit_mut(block.0.unit());
        for (index, &(slot, _)) in unit.blocks.get(block.0).arguments.iter().enumerate().skip(from) {
            unit.values[slot].owner = Owner::Block { block: block.0.slot(), index: index as u32 };
        }
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn write_operand(&mut self, operand: Use, value: Value) {
        let unit = self.unit_mut(operand.op().0.unit());
        let slot = unit.ops.get(operand.op().0).operands.slot(operand.index());
        unit.retarget_use(Target::Value, slot, value.0);
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn write_operands(&mut self, op: Op, values: &[Value]) {
        let unit = self.unit_mut(op.0.unit());
        unit.remove_uses(Target::Value, unit.ops.get(op.0).operands);
        unit.ops[op.0.slot()].operands =
            unit.add_uses(Target::Value, op.0.slot(), values.iter().map(|value| value.0));
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn write_successors(&mut self, op: Op, blocks: &[Block]) {
        let unit = self.unit_mut(op.0.unit());
        unit.remove_uses(Target::Block, unit.ops.get(op.0).successors);
        unit.ops[op.0.slot()].successors =
            unit.add_uses(Target::Block, op.0.slot(), blocks.iter().map(|block| block.0));
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn write_successor(&mut self, op: Op, index: usize, block: Block) {
        let unit = self.unit_mut(op.0.unit());
        let slot = unit.ops.get(op.0).successors.slot(index);
        unit.retarget_use(Target::Block, slot, block.0);
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn write_property(&mut self, op: Op, slot: usize, value: Option<Attribute>) {
        let unit = self.unit_of_header(op);
        let data = unit.ops.get(op.0);
        let slots = Run { start: data.properties, len: data.definition.properties.len() as u32 };
        unit.properties[slots.slot(slot)] = value;
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn write_attributes(&mut self, op: Op, attributes: DictionaryAttr) {
        self.unit_of_header(op).ops.get_mut(op.0).attributes = attributes;
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn write_location(&mut self, op: Op, location: Location) {
        self.unit_of_header(op).ops.get_mut(op.0).location = location;
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn write_argument_location(&mut self, block: Block, index: usize, location: Location) {
        self.unit_mut(block.0.unit()).blocks.get_mut(block.0).arguments[index].1 = location;
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn write_type(&mut self, value: Value, ty: Type) {
        self.unit_mut(value.0.unit()).values.get_mut(value.0).ty = ty;
    }

    /// Makes an op stop using values and blocks, so that ops can be freed in any order.
    #[inline]
    pub(crate) fn drop_uses(&mut self, op: Op) {
        self.unit_mut(op.0.unit()).drop_uses(op);
    }

    /// Frees an op that uses nothing, and whose blocks hold no op any more.
    pub(crate) fn free_op(&mut self, op: Op) {
        assert!(!op.is_used(self), "'{}' is erased while its result is used", op.name(self));
        for index in 0..op.regions(self).len() {
            self.free_region(op.regions(self)[index], op);
        }
        self.unit_mut(op.0.unit()).free_op(op.0.slot());
    }

    /// Erases an op that has no region, and whose results are unused.
    #[inline]
    pub(crate) fn erase_leaf(&mut self, op: Op) {
        let unit = self.unit_mut(op.0.unit());
        unit.drop_uses(op);
        unit.free_op(op.0.slot());
    }

    fn free_region(&mut self, region: Region, owner: Op) {
        if region.0.unit() != owner.0.unit() {
            // The inside of an isolated op goes whole.
            return self.drop_unit(region.0.unit());
        }
        while let Some(block) = region.entry(self) {
            self.free_block(block);
        }
        self.unit_mut(region.0.unit()).regions.remove(region.0.slot());
    }

    /// Frees a block that holds no op.
    pub(crate) fn free_block(&mut self, block: Block) {
        assert!(block.incoming(self).next().is_none(), "a block is erased while an op branches to it");
        self.unlink_block(block);
        self.remove_arguments(block, |_| true);
        self.unit_mut(block.0.unit()).blocks.remove(block.0.slot());
    }
}
