//! Reading a value and its uses.

use std::ops::Range;

use super::unit::{Owner, Unit, ValueData};
use super::{Block, Ir, Op, Region, Value};
use crate::context::{Location, Type};
use crate::storage::OpView;
use crate::support::List;

/// What defines a value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Definition {
    /// It is the op's result at this position.
    Result(Op, usize),
    /// It is the block's argument at this position.
    Argument(Block, usize),
}

impl Value {
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    fn data(self, ir: &Ir) -> (&Unit, &ValueData) {
        let unit = ir.unit(self.0.unit());
        (unit, unit.values.get(self.0))
    }

    /// Whether the value's op or block has not been erased.
    pub fn is_alive(self, ir: &Ir) -> bool {
        ir.live_unit(self.0.unit()).is_some_and(|unit| unit.values.holds(self.0))
    }

    /// The value's type.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn ty(self, ir: &Ir) -> Type {
        self.data(ir).1.ty
    }

    /// The op or block that defines the value.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn definition(self, ir: &Ir) -> Definition {
        let (unit, value) = self.data(ir);
        match value.owner {
            Owner::Op(op) => {
                Definition::Result(unit.op(op), (self.0.slot() - unit.ops[op].results.start) as usize)
            }
            Owner::Block { block, index } => Definition::Argument(unit.block(block), index as usize),
            Owner::Placeholder => panic!("a value has no definition until the parser has reached it"),
        }
    }

    /// The op whose result this is.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn defining_op(self, ir: &Ir) -> Option<Op> {
        let (unit, value) = self.data(ir);
        match value.owner {
            Owner::Op(op) => Some(unit.op(op)),
            _ => None,
        }
    }

    /// The op whose result this is, if that op is a `V`.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn defined_by<V: OpView>(self, ir: &Ir) -> Option<V> {
        self.defining_op(ir)?.cast(ir)
    }

    /// The value's position among its op's results or its block's arguments.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn index(self, ir: &Ir) -> usize {
        let (Definition::Result(_, index) | Definition::Argument(_, index)) = self.definition(ir);
        index
    }

    /// The block in which the value is defined.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        match self.definition(ir) {
            Definition::Result(op, _) => op.block(ir),
            Definition::Argument(block, _) => Some(block),
        }
    }

    /// The region in which the value is defined.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn region(self, ir: &Ir) -> Option<Region> {
        self.block(ir)?.region(ir)
    }

    /// The op whose result this is, or the op that holds the block whose argument this is.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn owner(self, ir: &Ir) -> Option<Op> {
        match self.definition(ir) {
            Definition::Result(op, _) => Some(op),
            Definition::Argument(block, _) => block.parent(ir),
        }
    }

    /// Where the value came from.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn location(self, ir: &Ir) -> Location {
        match self.definition(ir) {
            Definition::Result(op, _) => op.location(ir),
            Definition::Argument(block, index) => block.data(ir).1.arguments[index].1,
        }
    }

    /// The operands that use the value, the most recently added first.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn uses(self, ir: &Ir) -> impl Iterator<Item = Use> {
        let (unit, value) = self.data(ir);
        unit.use_list(value.first_use).map(|slot| {
            let user = unit.uses[slot].user;
            Use { op: unit.op(user), index: slot - unit.ops[user].operands.start }
        })
    }

    /// The op of each use.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn users(self, ir: &Ir) -> impl Iterator<Item = Op> {
        let (unit, value) = self.data(ir);
        unit.use_list(value.first_use).map(|slot| unit.op(unit.uses[slot].user))
    }

    /// Whether anything uses the value.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn is_used(self, ir: &Ir) -> bool {
        self.data(ir).1.first_use.get().is_some()
    }

    /// The value's use, if it has exactly one.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn single_use(self, ir: &Ir) -> Option<Use> {
        let mut uses = self.uses(ir);
        let first = uses.next()?;
        if uses.next().is_some() { None } else { Some(first) }
    }

    /// The result `offset` places after this one, which its op must have.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn sibling(self, ir: &Ir, offset: u32) -> Value {
        if offset == 0 { self } else { ir.unit(self.0.unit()).value(self.0.slot() + offset) }
    }
}

/// One operand of one op: the place where a value is used.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Use {
    op: Op,
    index: u32,
}

impl Use {
    /// The operand at `index`, among all of the op's operands.
    #[inline]
    pub fn new(op: Op, index: usize) -> Self {
        Self { op, index: index as u32 }
    }

    /// The op that has the operand.
    #[inline]
    pub fn op(self) -> Op {
        self.op
    }

    /// The operand's position among all of the op's operands.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The value that is used.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn value(self, ir: &Ir) -> Value {
        self.op.operand(ir, self.index())
    }
}

/// Neighbouring operands of one op, such as those of a variadic field. It is an iterator of [`Use`]s, with
/// O(1) indexed access, and borrows nothing.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Uses {
    op: Op,
    range: Range<usize>,
}

impl Uses {
    /// The operands in `range`, among all of the op's operands.
    #[inline]
    pub fn new(op: Op, range: Range<usize>) -> Self {
        Self { op, range }
    }

    /// The op that has the operands.
    pub fn op(&self) -> Op {
        self.op
    }

    /// The operands' positions among all of the op's operands.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// Whether there is no operand.
    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    /// The operand at `index` in this list.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Use> {
        self.clone().nth(index)
    }

    /// Where `operand` stands in this list, if it does.
    #[inline]
    pub fn index_of(&self, operand: Use) -> Option<usize> {
        (operand.op == self.op && self.range.contains(&operand.index()))
            .then(|| operand.index() - self.range.start)
    }

    /// The values that are used.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn values(self, ir: &Ir) -> impl ExactSizeIterator<Item = Value> + DoubleEndedIterator + Clone {
        self.op.operands_in(ir, self.range)
    }

    /// The types of the values that are used.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn types(self, ir: &Ir) -> List<Type> {
        self.values(ir).map(|value| value.ty(ir)).collect()
    }
}

impl From<Use> for Uses {
    fn from(operand: Use) -> Self {
        Self::new(operand.op, operand.index()..operand.index() + 1)
    }
}

impl Iterator for Uses {
    type Item = Use;

    #[inline]
    fn next(&mut self) -> Option<Use> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Use> {
        self.range.nth(skipped).map(|index| Use::new(self.op, index))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.range.size_hint()
    }
}

impl DoubleEndedIterator for Uses {
    fn next_back(&mut self) -> Option<Use> {
        self.range.next_back().map(|index| Use::new(self.op, index))
    }
}

impl ExactSizeIterator for Uses {}
