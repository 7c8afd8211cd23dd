//! The one door for changes: creating, replacing, moving and erasing ops.

use std::ops::{Deref, DerefMut};

use super::conversion::Conversion;
use super::late_reads::TensorHazards;
use crate::context::{Attribute, DictionaryAttr, Location, Type};
use crate::rewrite::draft::{Properties, fill_defaults};
use crate::rewrite::{InsertionPoint, Mapping, OpState};
use crate::storage::{Block, Ir, Op, OpParts, Region, UnitId, Use, Value};
use crate::support::{List, brief_debug};

/// Most rewrites make fewer changes than this.
const USUAL_CHANGES: usize = 32;

/// One entry in the record that [`Rewriter::record_changes`] keeps. A later change may have erased what it
/// mentions.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Change {
    /// The op was created.
    Created(Op),
    /// The op was moved, or its operands, successors, attributes or types were changed.
    Modified(Op),
    /// The op was erased.
    Erased(Op),
    /// The value lost a use.
    Released(Value),
}

/// Changes an [`Ir`], and derefs to it for reading.
///
/// New ops go to the insertion point and take the current location. A change that would leave a dangling
/// reference, such as erasing an op whose result is used, is a bug in the caller and panics.
///
/// ```
/// use irdl_ir::prelude::*;
///
/// let mut ir = Ir::new(Context::new());
/// let module = ir.parse(r#"%x = "demo.source"() : () -> i32  "demo.sink"(%x) : (i32) -> ()"#)?;
/// let source = module.body(&ir).ops(&ir).next().unwrap();
///
/// let mut rewriter = Rewriter::new(&mut ir);
/// rewriter.position_before(source);
/// let mut state = OpState::named(&rewriter, "demo.zero");
/// state.result_types.push(Type::I32);
/// let zero = rewriter.create(&state);
/// rewriter.replace_with(source, zero);
/// assert!(zero.is_used(&ir) && !source.is_alive(&ir));
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct Rewriter<'a> {
    pub(crate) ir: &'a mut Ir,
    pub(super) point: InsertionPoint,
    location: Location,
    pub(super) changes: Option<Vec<Change>>,
    pub(super) revision: u64,
    /// What the program does to its tensors, while a pass or a driver knows that.
    pub(super) tensor_hazards: Option<TensorHazards>,
    /// What types become, while the rewriter is a [`Converter`](crate::Converter).
    pub(super) conversion: Option<Box<Conversion<'a>>>,
}

brief_debug!(Rewriter<'_>);

impl Deref for Rewriter<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl<'a> Rewriter<'a> {
    /// A rewriter with no insertion point.
    pub fn new(ir: &'a mut Ir) -> Self {
        Self {
            ir,
            point: InsertionPoint::Unset,
            location: Location::UNKNOWN,
            changes: None,
            revision: 0,
            tensor_hazards: None,
            conversion: None,
        }
    }

    /// A number that grows with every change that this rewriter makes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Runs `action` and returns the changes that it made, in order. An enclosing call sees them too.
    pub fn record_changes<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> (T, Vec<Change>) {
        let outer = self.start_record(Vec::with_capacity(USUAL_CHANGES));
        let outcome = action(self);
        (outcome, self.end_record(outer))
    }

    /// As [`Self::record_changes`], for an action on something that wraps a rewriter.
    pub fn record_changes_through<W: DerefMut<Target = Self>, T>(
        wrapper: &mut W,
        action: impl FnOnce(&mut W) -> T,
    ) -> (T, Vec<Change>) {
        let outer = wrapper.start_record(Vec::with_capacity(USUAL_CHANGES));
        let outcome = action(wrapper);
        (outcome, wrapper.end_record(outer))
    }

    /// Hands the IR to code that makes rewriters of its own, such as a pattern in another language. `action` returns the
    /// changes that those have recorded, so that the driver sees them.
    pub fn lend(&mut self, action: impl FnOnce(&mut Ir) -> Vec<Change>) {
        for change in action(self.ir) {
            self.note(change);
        }
    }

    /// Starts a record in the memory of `spare`, and returns the enclosing one, which `end_record` takes.
    #[inline]
    pub(super) fn start_record(&mut self, mut spare: Vec<Change>) -> Option<Vec<Change>> {
        spare.clear();
        self.changes.replace(spare)
    }

    #[inline]
    pub(super) fn end_record(&mut self, outer: Option<Vec<Change>>) -> Vec<Change> {
        let changes = std::mem::replace(&mut self.changes, outer).unwrap_or_default();
        if let Some(outer) = &mut self.changes {
            outer.extend_from_slice(&changes);
        }
        changes
    }

    #[inline]
    pub(super) fn note(&mut self, change: Change) {
        self.revision += 1;
        if let Some(changes) = &mut self.changes {
            changes.push(change);
        }
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn note_released_operands(&mut self, op: Op) {
        if let Some(changes) = &mut self.changes {
            op.operands(self.ir).for_each(|value| changes.push(Change::Released(value)));
        }
    }

    /// Where new ops go.
    pub fn insertion_point(&self) -> InsertionPoint {
        self.point
    }

    /// Sets where new ops go.
    pub fn set_insertion_point(&mut self, point: InsertionPoint) {
        self.point = point;
    }

    /// The location that new ops take.
    pub fn location(&self) -> Location {
        self.location
    }

    /// Sets the location that new ops take.
    pub fn set_location(&mut self, location: Location) {
        self.location = location;
    }

    /// Makes new ops go before `op` and take its location.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn position_before(&mut self, op: impl Into<Op>) {
        let op = op.into();
        self.point = InsertionPoint::Before(op);
        self.location = op.location(self);
    }

    /// Makes new ops go after `op` and take its location.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn position_after(&mut self, op: impl Into<Op>) {
        let op = op.into();
        self.point = InsertionPoint::after(self, op);
        self.location = op.location(self);
    }

    /// Runs `action` at another insertion point, and then returns to the present one and its location.
    pub fn at<T>(&mut self, point: InsertionPoint, action: impl FnOnce(&mut Self) -> T) -> T {
        let saved_point = std::mem::replace(&mut self.point, point);
        let saved_location = self.location;
        let outcome = action(self);
        self.point = saved_point;
        self.location = saved_location;
        outcome
    }

    /// Creates an op whose kind is only known at run time.
    pub fn create(&mut self, state: &OpState) -> Op {
        let op = self.create_from_state(state);
        self.finish_creating(op, &state.result_types)
    }

    pub(crate) fn create_typed_by(
        &mut self,
        state: &OpState,
        types: impl FnOnce(Op, &Ir) -> List<Type>,
    ) -> Op {
        let op = self.create_from_state(state);
        let types = types(op, self);
        self.finish_creating(op, &types)
    }

    fn create_from_state(&mut self, state: &OpState) -> Op {
        let OpState { definition, attributes, ref operands, ref successors, .. } = *state;
        let mut properties = Properties::from_slice(&state.properties);
        assert_eq!(properties.len(), definition.properties.len(), "an op has one slot for each property");
        fill_defaults(self, definition, &mut properties);
        let location = self.location;
        let properties = &properties;
        let parts =
            OpParts { definition, location, operands, properties, attributes, regions: &[], successors };
        self.create_without_results(parts, state.region_count)
    }

    /// Creates a detached op from all its parts but the regions, which start empty. [`Self::finish_creating`] must follow.
    #[inline]
    pub(crate) fn create_without_results(&mut self, parts: OpParts<'_>, region_count: usize) -> Op {
        let beside = match self.point {
            InsertionPoint::Before(next) if next.block(self).is_some() => Some(next.0),
            InsertionPoint::End(block) => Some(block.0),
            _ => parts.operands.first().map(|value| value.0),
        };
        let unit = beside.map_or(UnitId::TOP, |id| id.unit());
        if region_count == 0 {
            return self.ir.create_op(unit, parts);
        }
        let inner = self.ir.unit_for_regions(parts.definition, unit);
        let regions: List<Region> = (0..region_count).map(|_| self.ir.create_region(inner)).collect();
        self.ir.create_op(unit, OpParts { regions: &regions, ..parts })
    }

    /// Gives a new op its results, and puts it at the insertion point.
    #[inline]
    pub(crate) fn finish_creating(&mut self, op: Op, result_types: &[Type]) -> Op {
        self.ir.create_results(op, result_types);
        if let Some(block) = self.point.block(self) {
            self.ir.link_op(op, block, self.point.next_op());
        }
        self.note(Change::Created(op));
        op
    }

    /// Makes one operand use another value.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn set_operand(&mut self, operand: Use, value: Value) {
        if self.changes.is_some() {
            self.note(Change::Released(operand.value(self)));
        }
        self.ir.write_operand(operand, value);
        self.note(Change::Modified(operand.op()));
    }

    /// Replaces the whole list of operands. Unlike a generated setter, it leaves segment sizes as they are.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn set_operands(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        self.note_released_operands(op);
        self.ir.write_operands(op, values);
        self.note(Change::Modified(op));
    }

    /// Makes the successor at `index` another block.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn set_successor(&mut self, op: impl Into<Op>, index: usize, block: Block) {
        let op = op.into();
        self.ir.write_successor(op, index, block);
        self.note(Change::Modified(op));
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn set_successors(&mut self, op: Op, blocks: &[Block]) {
        self.ir.write_successors(op, blocks);
        self.note(Change::Modified(op));
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn set_property(&mut self, op: Op, slot: usize, value: Option<Attribute>) {
        self.ir.write_property(op, slot, value);
        self.note(Change::Modified(op));
    }

    /// Sets the property, or else the attribute, that has this name in the text.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn set_attribute(&mut self, op: impl Into<Op>, name: &str, value: impl Into<Attribute>) {
        let op = op.into();
        let value = value.into();
        match op.definition(self).property_slot(name.as_bytes()) {
            Some(slot) => self.set_property(op, slot, Some(value)),
            None => self.set_attributes(op, op.attributes(self).with(self, name, value)),
        }
    }

    /// Removes the property, or else the attribute, that has this name in the text.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn remove_attribute(&mut self, op: impl Into<Op>, name: &str) {
        let op = op.into();
        match op.definition(self).property_slot(name.as_bytes()) {
            Some(slot) => self.set_property(op, slot, None),
            None => self.set_attributes(op, op.attributes(self).without(self, name)),
        }
    }

    /// Replaces all attributes that are not part of the op's declaration.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn set_attributes(&mut self, op: impl Into<Op>, attributes: DictionaryAttr) {
        let op = op.into();
        self.ir.write_attributes(op, attributes);
        self.note(Change::Modified(op));
    }

    /// Changes where an op is said to come from.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn set_op_location(&mut self, op: impl Into<Op>, location: Location) {
        self.ir.write_location(op.into(), location);
    }

    /// Changes where the argument of `block` at `index` is said to come from.
    pub fn set_argument_location(&mut self, block: Block, index: usize, location: Location) {
        self.ir.write_argument_location(block, index, location);
    }

    /// Changes a value's type in place.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn set_type(&mut self, value: Value, ty: impl Into<Type>) {
        self.ir.write_type(value, ty.into());
        self.revision += 1;
        if let Some(changes) = &mut self.changes {
            changes
                .extend(value.owner(self.ir).into_iter().chain(value.users(self.ir)).map(Change::Modified));
        }
    }

    /// Makes every use of `old` a use of `new`.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        if old == new {
            return;
        }
        self.ir.move_uses(old, new, |user| {
            self.revision += 1;
            if let Some(changes) = &mut self.changes {
                changes.extend([Change::Released(old), Change::Modified(user)]);
            }
        });
    }

    /// Makes the uses of `old` that `picked` accepts uses of `new`.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn replace_uses_if(&mut self, old: Value, new: Value, mut picked: impl FnMut(&Ir, Use) -> bool) {
        if old != new {
            let uses: List<Use> = old.uses(self).filter(|&operand| picked(self, operand)).collect();
            uses.into_iter().for_each(|operand| self.set_operand(operand, new));
        }
    }

    /// Replaces each result of `op` with a value, and erases `op`.
    ///
    /// In a conversion a value may have another type than its result, whose users then get a cast.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn replace_op(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        assert_eq!(
            op.result_count(self),
            values.len(),
            "'{}' needs one replacement for each result",
            op.name(self)
        );
        for (index, &value) in values.iter().enumerate() {
            let result = op.result_at(self, index);
            let needs_old_type = self.conversion.is_some() && result.is_used(self);
            let stand_in = if needs_old_type { self.value_as(value, result.ty(self)) } else { value };
            self.replace_all_uses(result, stand_in);
            if !self.ir.value_names.is_empty()
                && let Some(name) = self.ir.value_names.remove(&result)
            {
                self.ir.value_names.entry(value).or_insert(name);
            }
        }
        self.erase_op(op);
    }

    /// Replaces the results of `op` with those of `replacement`, and erases `op`.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn replace_with(&mut self, op: impl Into<Op>, replacement: impl Into<Op>) {
        let values: List<Value> = replacement.into().result_values(self).collect();
        self.replace_op(op, &values);
    }

    /// Erases an op whose results are unused, with all that it holds.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn erase_op(&mut self, op: impl Into<Op>) {
        let op = op.into();
        assert!(!op.is_used(self), "'{}' is erased while its result is used", op.name(self));
        if op.regions(self).is_empty() {
            self.erase_leaf(op);
        } else {
            self.erase_with_contents(op);
        }
    }

    /// Does what [`Self::erase_together`] would for one op without regions, in half the time.
    #[inline]
    fn erase_leaf(&mut self, op: Op) {
        self.note_released_operands(op);
        if self.point == InsertionPoint::Before(op) {
            self.point = InsertionPoint::after(self, op);
        }
        self.ir.erase_leaf(op);
        self.note(Change::Erased(op));
    }

    fn erase_with_contents(&mut self, op: Op) {
        // The inside of an isolated op goes whole, unless someone wants to hear of each op in it.
        let goes_whole =
            || op.definition(self).is_isolated() && self.changes.is_none() && !self.holds_point(op);
        if op.regions(self).iter().all(|region| region.is_empty(self)) || goes_whole() {
            return self.erase_together(&[op]);
        }
        let dead_ops: List<Op> = op.walk_post_order(self).collect();
        self.erase_together(&dead_ops);
    }

    fn holds_point(&self, op: Op) -> bool {
        let inner = match self.point {
            InsertionPoint::Before(next) if next.is_alive(self) => next.parent(self),
            InsertionPoint::End(block) if block.is_alive(self) => block.parent(self),
            _ => None,
        };
        inner.is_some_and(|inner| op.contains(self, inner))
    }

    /// Erases ops that may use one another, given with each after all that it holds.
    pub(super) fn erase_together(&mut self, ops: &[Op]) {
        for &op in ops {
            self.note_released_operands(op);
            self.ir.drop_uses(op);
        }
        for &op in ops {
            let holds_point = matches!(self.point, InsertionPoint::End(block) if block.is_alive(self) && block.parent(self) == Some(op));
            if holds_point || self.point == InsertionPoint::Before(op) {
                self.point = InsertionPoint::after(self, op);
            }
            self.ir.free_op(op);
            self.note(Change::Erased(op));
        }
    }

    /// Moves an op, and returns its handle. That is a new one if the op crosses the border of an op that is
    /// isolated from above, which it can only do without operands or uses.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn move_op(&mut self, op: impl Into<Op>, to: InsertionPoint) -> Op {
        let op = op.into();
        let block = to.block(self);
        if block.is_some_and(|block| block.0.unit() != op.0.unit()) {
            let copy = self.at(to, |rewriter| rewriter.clone_op(op, &mut Mapping::new()));
            self.erase_op(op);
            return copy;
        }
        if to != InsertionPoint::Before(op) {
            if self.point == InsertionPoint::Before(op) {
                self.point = InsertionPoint::after(self, op);
            }
            self.ir.unlink_op(op);
            if let Some(block) = block {
                self.ir.link_op(op, block, to.next_op());
            }
            self.note(Change::Modified(op));
        }
        op
    }
}
