//! Ops, values, blocks and regions, kept in arenas.
//!
//! Storage comes in *units*: one for the top level, and one for the inside of each op that is isolated from above.
//!
//! ```text
//! module {                    the module is in unit 0, and its region in unit 1
//!   func.func @f() { ... }    the op @f is in unit 1, and its body in unit 2
//!   func.func @g() { ... }    the op @g is in unit 1, and its body in unit 3
//! }
//! ```
//!
//! The invariant is that no link crosses a unit's border, except those between an isolated op and its own regions. That
//! asks no more than the IR does, since nothing in an isolated op may use a value or a block from outside. It is
//! asserted wherever a link is made. A link therefore needs only a 32-bit slot, and a function's body can be dropped
//! whole, or [lent](loan) to another thread, without touching anything else.
//!
//! A handle holds a unit, a slot, and the [generation](pool::Arena) of that slot, by which a stale one is detected.

mod block;
mod edit;
pub(crate) mod flags;
mod form;
mod handles;
mod loan;
mod op;
mod order;
mod pool;
mod shortcuts;
mod side_table;
pub(crate) mod tasks;
mod unit;
mod value;
mod walk;

use std::ops::Deref;
use std::sync::Arc;

use foldhash::HashMap;

pub(crate) use edit::OpParts;
use flags::Flags;
pub(crate) use form::Form;
pub(crate) use handles::UnitId;
pub use handles::{Block, Handle, Op, Region, Value};
pub(crate) use loan::{ForkPoint, PackedOp};
pub use op::OpView;
pub use side_table::SideTable;
use unit::Unit;
pub(crate) use unit::UnitSize;
pub use value::{Definition, Use, Uses};
pub use walk::{Visit, Walk};

use crate::context::{Context, StringAttr};
use crate::support::{List, brief_debug};

/// A unit with fewer ops fits in the cache of one core.
const SMALL_UNIT_OPS: usize = 4096;

/// Owns ops, and all that is inside them. It is read through handles and changed through a
/// [`Rewriter`](crate::Rewriter).
///
/// It derefs to its [`Context`], so it serves wherever a type or an attribute needs one.
///
/// ```
/// use irdl_ir::prelude::*;
///
/// let mut ir = Ir::new(Context::new());
/// let module = ir.parse("module @empty {}")?;
/// module.verify_all(&ir)?;
/// assert!(module.to_text(&ir).starts_with("module @empty {"));
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct Ir {
    context: Arc<Context>,
    /// An erased unit leaves a hole, so that handles into it stay detectably stale.
    units: Vec<Option<Box<Unit>>>,
    /// The names that the input gave to values and blocks, if the parser was asked to keep them.
    pub(crate) value_names: HashMap<Value, StringAttr>,
    pub(crate) block_names: HashMap<Block, StringAttr>,
    /// Set in a fork, which is one thread's share of another `Ir`.
    loan: Option<loan::Loan>,
}

brief_debug!(Ir);

impl Ir {
    /// Storage with no op in it yet.
    pub fn new(context: impl Into<Arc<Context>>) -> Self {
        Self {
            context: context.into(),
            units: vec![Some(Box::new(Unit::new(UnitId::TOP)))],
            value_names: HashMap::default(),
            block_names: HashMap::default(),
            loan: None,
        }
    }

    /// The context that holds this IR's dialects, types and attributes.
    pub fn context(&self) -> &Arc<Context> {
        &self.context
    }

    /// The context, to add a dialect to, unless it is shared.
    pub fn context_mut(&mut self) -> Option<&mut Context> {
        Arc::get_mut(&mut self.context)
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn unit(&self, id: UnitId) -> &Unit {
        let Some(unit) = self.live_unit(id) else { pool::stale() };
        unit
    }

    #[inline]
    fn live_unit(&self, id: UnitId) -> Option<&Unit> {
        self.units.get(id.index())?.as_deref()
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn unit_mut(&mut self, id: UnitId) -> &mut Unit {
        let unit = self.unit_even_if_frozen(id);
        if unit.is_frozen { loan::changed_frozen_unit() } else { unit }
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn unit_even_if_frozen(&mut self, id: UnitId) -> &mut Unit {
        let Some(Some(unit)) = self.units.get_mut(id.index()) else { pool::stale() };
        unit
    }

    /// Whether another op that is isolated from above can be made.
    pub(crate) fn has_room_for_unit(&self) -> bool {
        self.units.len() < UnitId::LIMIT / 2
    }

    /// Drops all that a failed parse has made.
    pub(crate) fn discard_units_from(&mut self, first: UnitId) {
        self.units[first.index()..].fill_with(|| None);
    }

    pub(crate) fn create_unit(&mut self) -> UnitId {
        let id = UnitId::new(self.loan.as_ref().map_or(self.units.len(), loan::Loan::next_unit));
        self.put_unit(Box::new(Unit::new(id)));
        id
    }

    /// Gives `unit` room for as much as `model` holds. Neighbouring functions are often about equally large.
    pub(crate) fn reserve_like(&mut self, unit: UnitId, model: UnitSize) {
        self.unit_mut(unit).reserve(model);
    }

    /// Gives back the spare room inside an isolated op, unless it is so large that such room takes no memory.
    pub(crate) fn trim_inside(&mut self, op: Op) {
        if op.definition(self).is_isolated()
            && let Some(unit) = op.regions(self).first().map(|region| region.0.unit())
            && self.unit(unit).ops.len() < SMALL_UNIT_OPS
        {
            self.unit_mut(unit).trim();
        }
    }

    /// Brings the inside of a small function into the cache. A walk would wait for one line of memory after the other,
    /// since each tells where the next is. These reads do not depend on each other, and so wait all at once.
    #[inline]
    pub(crate) fn load_inside(&self, op: Op) {
        if op.definition(self).is_isolated()
            && let Some(unit) = op.regions(self).first().and_then(|region| self.live_unit(region.0.unit()))
            && unit.ops.len() < SMALL_UNIT_OPS
        {
            unit.load();
        }
    }

    pub(crate) fn unit_size(&self, unit: UnitId) -> UnitSize {
        self.unit(unit).size()
    }

    /// Drops a unit, with those inside it.
    fn drop_unit(&mut self, id: UnitId) {
        let mut pending = List::from([id]);
        while let Some(id) = pending.pop() {
            if let Some(unit) = self.units.get_mut(id.index()).and_then(Option::take) {
                pending.extend(unit.inner);
            }
        }
    }

    fn put_unit(&mut self, unit: Box<Unit>) {
        let index = unit.id.index();
        if self.units.len() <= index {
            self.units.resize_with(index + 1, || None);
        }
        self.units[index] = Some(unit);
    }

    /// About how many ops are stored with the contents of `op`: those inside it, if it is isolated from above.
    pub(crate) fn size_inside(&self, op: Op) -> usize {
        op.regions(self).first().map_or(0, |region| self.size_of_unit(region.0.unit()))
    }

    /// About how many ops are stored with the contents of `op`, without those inside other isolated ops.
    pub(crate) fn size_directly_inside(&self, op: Op) -> usize {
        op.regions(self).first().map_or(0, |region| self.unit(region.0.unit()).ops.len())
    }

    /// At least the number of ops and operands inside `op`.
    pub(crate) fn item_count_inside(&self, op: Op) -> usize {
        if op.definition(self).is_isolated()
            && let Some(region) = op.regions(self).first()
        {
            // A unit with no other inside it holds just these items, so its size saves the walk.
            let unit = self.unit(region.0.unit());
            if unit.inner.is_empty() {
                return unit.ops.len() + unit.uses.len();
            }
        }
        op.walk::<Op>(self).map(|op| 1 + op.operand_count(self)).sum()
    }

    /// Whether `op` or an op in it may have the built-in `traits`. It takes no walk, and so may say yes wrongly.
    pub(crate) fn may_find_traits_in(&self, op: Op, traits: Flags) -> bool {
        let definition = op.definition(self);
        if !definition.is_isolated() || definition.flags.contains(traits) {
            return true;
        }
        let mut pending = List::from_iter(op.regions(self).first().map(|region| region.0.unit()));
        while let Some(id) = pending.pop() {
            let Some(unit) = self.live_unit(id) else { continue };
            if unit.traits_seen.contains(traits) {
                return true;
            }
            pending.extend(unit.inner.iter().copied());
        }
        false
    }

    /// Whether any op that is stored with `op` may be isolated from above.
    pub(crate) fn has_isolated_beside(&self, op: Op) -> bool {
        !self.unit(op.0.unit()).inner.is_empty()
    }

    fn size_of_unit(&self, id: UnitId) -> usize {
        self.live_unit(id).map_or(0, |unit| {
            unit.ops.len() + unit.inner.iter().map(|&inner| self.size_of_unit(inner)).sum::<usize>()
        })
    }
}

impl Deref for Ir {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.context
    }
}
