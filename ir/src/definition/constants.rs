//! Which values are constants, in fact or by assumption.
//!
//! A fold learns of constants only through [`Value::constant`]. So to ask what an op would fold to for other operands,
//! it is enough to let that method answer otherwise for a while:
//!
//! ```text
//! %sum = arith.addi %x, %one    // folds to 5 while %x is assumed to be 4
//! ```
//!
//! The IR is only borrowed meanwhile, so nothing can be rewritten on the strength of an assumption. Other threads may
//! read the same IR, which is why assumptions belong to a thread.

use std::cell::RefCell;
use std::marker::PhantomData;

use foldhash::HashMap;

use crate::context::Attribute;
use crate::definition::Folded;
use crate::definition::traits::ConstantLike;
use crate::storage::{Ir, Op, SideTable, Value};
use crate::support::List;

impl Op {
    /// What each result comes to, if the op's `fold` hook can tell.
    #[inline]
    pub fn folded(self, ir: &Ir) -> Option<List<Folded>> {
        self.definition(ir).hooks.fold?(self, ir)
    }

    /// What each result would come to if these values were these constants.
    pub fn folded_assuming(self, ir: &Ir, constants: &[(Value, Attribute)]) -> Option<List<Folded>> {
        let _assumptions = Assumptions::of_few(ir, constants.iter().copied().collect());
        self.folded(ir)
    }
}

impl Value {
    /// The constant, if a [`ConstantLike`] op defines the value, or if an analysis that is running assumes one.
    pub fn constant(self, ir: &Ir) -> Option<Attribute> {
        match self.defining_op(ir) {
            Some(op) if op.has_trait::<ConstantLike>(ir) => held_constant(op, ir),
            _ => assumed_constant(self, ir),
        }
    }

    /// The constant, if it is an integer or an index that fits.
    pub fn constant_integer(self, ir: &Ir) -> Option<i64> {
        let (value, _) = self.constant(ir)?.as_i64_with_type(ir)?;
        Some(value)
    }
}

thread_local! {
    static ASSUMED: RefCell<Option<Table>> = const { RefCell::new(None) };
}

struct Table {
    /// The IR whose values these are.
    ir: *const Ir,
    /// Either is empty. A side table is quicker, but is as large as the function.
    few: HashMap<Value, Attribute>,
    many: SideTable<Value, Attribute>,
    /// The values whose assumed constants were asked for.
    used: Vec<Value>,
}

impl Table {
    #[inline(never)]
    fn among_few(&self, value: Value) -> Option<Attribute> {
        self.few.get(&value).copied()
    }
}

#[inline(never)]
fn held_constant(op: Op, ir: &Ir) -> Option<Attribute> {
    match op.folded(ir).as_deref() {
        Some(&[Folded::Constant(constant)]) => Some(constant),
        _ => None,
    }
}

#[inline]
fn assumed_constant(value: Value, ir: &Ir) -> Option<Attribute> {
    ASSUMED.with_borrow_mut(|table| {
        let table = table.as_mut()?;
        if !std::ptr::eq(table.ir, ir) {
            return None;
        }
        let constant = if table.few.is_empty() { *table.many.get(value)? } else { table.among_few(value)? };
        table.used.push(value);
        Some(constant)
    })
}

/// While it lives, [`Value::constant`] gives on this thread what was set here. It hides any earlier assumptions.
pub(crate) struct Assumptions<'a> {
    hidden: Option<Table>,
    ir: PhantomData<&'a Ir>,
}

impl<'a> Assumptions<'a> {
    /// No assumptions yet, for an analysis that will [set](Self::set) them for whole functions.
    pub fn for_many(ir: &'a Ir) -> Self {
        Self::of_few(ir, HashMap::default())
    }

    fn of_few(ir: &'a Ir, few: HashMap<Value, Attribute>) -> Self {
        let table = Table { ir, few, many: SideTable::new(), used: Vec::new() };
        Self { hidden: ASSUMED.replace(Some(table)), ir: PhantomData }
    }

    fn with_table<T>(&self, action: impl FnOnce(&mut Table) -> T) -> T {
        ASSUMED
            .with_borrow_mut(|table| action(table.as_mut().expect("the table stays until this is dropped")))
    }

    /// Assumes a constant for `value`, or withdraws it.
    pub fn set(&self, value: Value, constant: Option<Attribute>) {
        self.with_table(|table| match constant {
            Some(constant) => table.many.insert(value, constant),
            None => _ = table.many.remove(value),
        });
    }

    /// Whether a constant was [set](Self::set) for `value`.
    #[inline]
    pub fn contains(&self, value: Value) -> bool {
        self.with_table(|table| table.many.contains(value))
    }

    /// Hands over each value on whose assumed constant something has relied since the last call.
    pub fn take_used(&self, take: impl FnMut(Value)) {
        self.with_table(|table| table.used.drain(..).for_each(take));
    }
}

impl Drop for Assumptions<'_> {
    fn drop(&mut self) {
        ASSUMED.set(self.hidden.take());
    }
}
