//! The numbers of values, and the order of their uses.
//!
//! A region announces how many values it defines, and takes the numbers after those of the regions around it. The
//! numbering starts again inside an op that the file marks as isolated. A value that is used before its definition gets
//! a placeholder.
//!
//! A new use goes to the front of its value's list, and ops are made in the order of the file. So each list ends up with
//! the last use in the file first. That is the order which a file implies, and to which its permutations apply.

use super::cursor::Cursor;
use crate::context::Type;
use crate::storage::{Ir, UnitId, Use, Value};
use crate::support::List;
use crate::text::ParseResult;

/// What a region can see of [`Values::slots`].
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub unit: UnitId,
    /// The slot of value number 0.
    pub base: usize,
    /// The first slot inside the nearest op that is declared to be isolated, whatever the file says of it.
    pub first_visible: usize,
    /// The slot of the next value that the region defines.
    pub next: usize,
}

#[derive(Default)]
pub(super) struct Values<'a> {
    /// The values of the regions that are being read, outermost first.
    pub slots: Vec<Option<Value>>,
    pub orders: Vec<(Value, UseOrder<'a>)>,
}

pub(super) struct UseOrder<'a> {
    /// The place of each use in the list; or pairs of a place and its use, for those that move.
    numbers: Vec<u64>,
    is_in_pairs: bool,
    stated_at: Cursor<'a>,
}

impl<'a> Values<'a> {
    #[inline]
    pub fn operand(&mut self, ir: &mut Ir, scope: &Scope, cursor: &mut Cursor<'a>) -> ParseResult<Value> {
        let slot = scope.base + cursor.index(self.slots.len() - scope.base, "value")?;
        if slot < scope.first_visible {
            return Err(cursor.error("this value is outside an op that is isolated from above"));
        }
        Ok(*self.slots[slot].get_or_insert_with(|| ir.create_placeholder(scope.unit, Type::NONE)))
    }

    #[inline]
    pub fn define(
        &mut self,
        ir: &mut Ir,
        scope: &mut Scope,
        value: Value,
        cursor: &Cursor<'a>,
    ) -> ParseResult {
        let slot = self.slots.get_mut(scope.next);
        let slot = slot.ok_or_else(|| cursor.error("the region defines more values than it announced"))?;
        scope.next += 1;
        if let Some(placeholder) = slot.replace(value) {
            let uses: Vec<Use> = placeholder.uses(ir).collect();
            link_in_order(ir, value, &uses);
            ir.resolve_placeholder(placeholder, value);
        }
        Ok(())
    }

    /// Reads the orders for some of `value_count` values: an op's results, or a block's arguments.
    pub fn read_orders(
        value_count: usize,
        cursor: &mut Cursor<'a>,
    ) -> ParseResult<Vec<(usize, UseOrder<'a>)>> {
        let has_choice = value_count != 1;
        let order_count = if has_choice { cursor.count()? } else { 1 };
        let mut orders = Vec::new();
        for _ in 0..order_count {
            let stated_at = *cursor;
            let position = if has_choice { cursor.index(value_count, "value")? } else { 0 };
            let (count, is_in_pairs) = cursor.flagged()?;
            let numbers = (0..count).map(|_| cursor.number()).collect::<ParseResult<_>>()?;
            orders.push((position, UseOrder { numbers, is_in_pairs, stated_at }));
        }
        Ok(orders)
    }

    /// Puts the uses in the stated orders, once all are known.
    pub fn apply_orders(&self, ir: &mut Ir) -> ParseResult {
        let mut ordered = foldhash::HashSet::default();
        for &(value, ref order) in &self.orders {
            if !ordered.insert(value) {
                return Err(order.stated_at.error("the order of this value's uses is given twice"));
            }
            let uses: List<Use> = value.uses(ir).collect();
            let permuted = order.permute(&uses);
            let permuted = permuted
                .ok_or_else(|| order.stated_at.error(format!("this is no order of {} uses", uses.len())))?;
            link_in_order(ir, value, &permuted);
        }
        Ok(())
    }
}

impl UseOrder<'_> {
    fn permute(&self, uses: &[Use]) -> Option<Vec<Use>> {
        let mut places = self.numbers.clone();
        if self.is_in_pairs {
            let (pairs, []) = self.numbers.as_chunks() else { return None };
            places = (0..uses.len() as u64).collect();
            // This is the order in which MLIR writes a pair, although its own reader takes them the other way round.
            for &[place, index] in pairs {
                *places.get_mut(usize::try_from(index).ok()?)? = place;
            }
        }
        if places.len() != uses.len() {
            return None;
        }
        let mut permuted = vec![None; uses.len()];
        for (&operand, place) in uses.iter().zip(places) {
            *permuted.get_mut(usize::try_from(place).ok()?)? = Some(operand);
        }
        // If two uses have one place, another place stays empty.
        permuted.into_iter().collect()
    }
}

fn link_in_order(ir: &mut Ir, value: Value, uses: &[Use]) {
    uses.iter().rev().for_each(|&operand| ir.write_operand(operand, value));
}
