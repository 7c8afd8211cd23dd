//! Lowering `bufferization.dealloc` to `memref.dealloc` and comparisons of addresses.
//!
//! ```text
//! %kept = bufferization.dealloc (%m) if (%owned) retain (%r)      // before
//! scf.if (%owned and address(%m) != address(%r)) { memref.dealloc %m }
//! %kept = %owned and address(%m) == address(%r)
//! ```
//!
//! With several buffers to free, each must also be compared with the others. For a few that can be done in line too, and
//! otherwise a helper function does it in loops.

use irdl_dialects::arith::{CmpIPredicate, ConstantOp, SelectOp};
use irdl_dialects::bufferization::DeallocOp;
use irdl_dialects::func::{CallOp, FuncOp};
use irdl_dialects::memref::{self, AllocOp, CastOp, StoreOp};
use irdl_dialects::scf::IfOp;
use irdl_ir::prelude::*;

use super::addresses::Addresses;
use super::aliases::AliasIndex;
use super::helper::{DeallocHelpers, build_decisions, compare, list_type, load};
use super::{and, is_true, not, or};
use crate::buffer_flow::{Origins, ViewFlow};

/// The most possible aliases of one entry that are looked at. It keeps the cost linear.
const MOST_ALIASES: usize = 64;

/// What is known of the entries of a `dealloc` that show one allocation.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EntryOrder {
    /// If the condition of any holds, that of the first does. Ownership-based deallocation lists buffers so.
    OwnerFirst,
    /// Nothing.
    Any,
}

/// How `dealloc` ops are lowered.
#[derive(Clone, Copy)]
pub(crate) struct Lowering {
    pub order: EntryOrder,
    /// An op with more entries needs lists of addresses on the heap, and loops over them.
    pub most_in_line: usize,
}

impl Lowering {
    /// It gives the code that MLIR does.
    pub const PLAIN: Self = Self { order: EntryOrder::Any, most_in_line: 1 };

    pub fn needs_lists(self, ir: &Ir, op: DeallocOp) -> bool {
        op.memrefs_uses(ir).len() > self.most_in_line
    }
}

/// Adds the pattern that lowers every `bufferization.dealloc`. One that frees several buffers calls the helper
/// of its symbol table, or does the helper's work in place if there is none.
pub fn add_dealloc_lowering<'a>(patterns: &mut PatternSet<'a>, helpers: &'a DeallocHelpers) {
    patterns.add_fn(move |op: DeallocOp, rewriter: &mut Rewriter<'_>| {
        // Addresses may have to be passed through the whole function, so all its ops are lowered together.
        let function = op.ancestors(rewriter).find(|holder| holder.has_trait::<IsolatedFromAbove>(rewriter));
        lower_deallocs(rewriter, function.unwrap_or(*op), helpers, Lowering::PLAIN);
        Some(())
    });
}

/// Lowers every `bufferization.dealloc` in `root`.
pub(crate) fn lower_deallocs(
    rewriter: &mut Rewriter<'_>,
    root: Op,
    helpers: &DeallocHelpers,
    lowering: Lowering,
) {
    let ops: Vec<DeallocOp> = root.walk(rewriter).collect();
    let may_repeat =
        lowering.order == EntryOrder::Any && ops.iter().any(|&op| lowering.needs_lists(rewriter, op));
    let origins = may_repeat.then(|| ViewFlow::new(rewriter, root).origins());
    let mut addresses = Addresses::default();
    for op in ops {
        rewriter.position_before(op);
        let ownerships = if lowering.needs_lists(rewriter, op) {
            let helper = helpers.get(rewriter, *op);
            free_by_lists(rewriter, op, helper, origins.as_ref(), &mut addresses)
        } else {
            free_in_line(rewriter, op, &mut addresses)
        };
        rewriter.replace_op(op, &ownerships);
    }
    addresses.correct(rewriter, root);
}

/// For each entry, whether its condition may be false while that of a later entry with the same allocation is true.
fn may_hide_owner(ir: &Ir, op: DeallocOp, origins: &Origins) -> Vec<bool> {
    let memrefs = op.memrefs(ir);
    let conditions = op.conditions(ir);
    let index = AliasIndex::new(origins, &memrefs);
    let may_hide = |position: usize| {
        if is_true(ir, conditions[position]) {
            return false;
        }
        let aliases: Vec<usize> = index.possible_aliases(ir, memrefs[position]).take(MOST_ALIASES).collect();
        let may_be_owner = |other: usize| other > position && conditions[other] != conditions[position];
        aliases.len() == MOST_ALIASES || aliases.into_iter().any(may_be_owner)
    };
    (0..memrefs.len()).map(may_hide).collect()
}

fn free_if(rewriter: &mut Rewriter<'_>, memref: Value, condition: Value) {
    IfOp::create_then(rewriter, condition, |rewriter| {
        memref::DeallocOp::builder(memref).build(rewriter);
    });
}

/// Frees each entry whose condition holds, unless it is retained or an earlier entry has freed it. Returns the ownerships.
fn free_in_line(rewriter: &mut Rewriter<'_>, op: DeallocOp, addresses: &mut Addresses) -> List<Value> {
    let memrefs = op.memrefs(rewriter);
    let conditions = op.conditions(rewriter);
    let retained = op.retained(rewriter);
    if memrefs.is_empty() {
        return retained.iter().map(|_| ConstantOp::boolean(rewriter, false)).collect();
    }
    if let (&[memref], &[condition], []) = (&*memrefs, &*conditions, &*retained) {
        free_if(rewriter, memref, condition);
        return List::new();
    }

    // A buffer has no address once it is freed, so all are asked for first.
    let own_addresses: List<Value> = memrefs.iter().map(|&memref| addresses.of(rewriter, memref)).collect();
    // For each entry, whether it differs from each retained buffer.
    let mut differences = vec![List::new(); memrefs.len()];
    for &kept in &retained {
        let other = addresses.of(rewriter, kept);
        for (&own, differences) in own_addresses.iter().zip(&mut differences) {
            differences.push(compare(rewriter, CmpIPredicate::Ne, own, other));
        }
    }

    for (entry, &memref) in memrefs.iter().enumerate() {
        let mut requirements = differences[entry].clone();
        for earlier in 0..entry {
            let differs = compare(rewriter, CmpIPredicate::Ne, own_addresses[entry], own_addresses[earlier]);
            let is_left = not(rewriter, conditions[earlier]);
            requirements.push(or(rewriter, differs, is_left));
        }
        requirements.push(conditions[entry]);
        let is_freed = requirements.into_iter().reduce(|all, holds| and(rewriter, all, holds));
        free_if(rewriter, memref, is_freed.expect("the condition is one"));
    }

    let ownership = |position: usize| {
        let mut by_entry = List::new();
        for (differences, &condition) in differences.iter().zip(&conditions) {
            let is_same = not(rewriter, differences[position]);
            by_entry.push(and(rewriter, is_same, condition));
        }
        by_entry.into_iter().reduce(|any, owns| or(rewriter, any, owns)).expect("there is an entry")
    };
    (0..retained.len()).map(ownership).collect()
}

/// `origins` is needed unless owners are listed first.
fn free_by_lists(
    rewriter: &mut Rewriter<'_>,
    op: DeallocOp,
    helper: Option<FuncOp>,
    origins: Option<&Origins>,
    addresses: &mut Addresses,
) -> List<Value> {
    let memrefs = op.memrefs(rewriter);
    let conditions = op.conditions(rewriter);
    let retained = op.retained(rewriter);
    let is_masked =
        origins.map_or_else(|| vec![false; memrefs.len()], |origins| may_hide_owner(rewriter, op, origins));
    let freed_list = Scratch::new(rewriter, Type::INDEX, memrefs.len());
    let condition_list = Scratch::new(rewriter, Type::I1, memrefs.len());
    let retained_list = Scratch::new(rewriter, Type::INDEX, retained.len());
    for (position, &memref) in memrefs.iter().enumerate() {
        let mut address = addresses.of(rewriter, memref);
        // Of equal addresses the helper frees only the first, so an entry that is not to be freed must not match.
        if is_masked[position] {
            let null = ConstantOp::index(rewriter, 0);
            address = SelectOp::builder(conditions[position], address, null).build(rewriter).result(rewriter);
        }
        freed_list.set(rewriter, position, address);
    }
    for (position, &condition) in conditions.iter().enumerate() {
        condition_list.set(rewriter, position, condition);
    }
    for (position, &memref) in retained.iter().enumerate() {
        let address = addresses.of(rewriter, memref);
        retained_list.set(rewriter, position, address);
    }
    let decisions = Scratch::new(rewriter, Type::I1, memrefs.len());
    let ownerships = Scratch::new(rewriter, Type::I1, retained.len());
    let lists = [freed_list, retained_list, condition_list, decisions, ownerships];
    let arguments = lists.map(|list| list.without_length(rewriter));
    match helper {
        Some(helper) => {
            CallOp::builder(helper.sym_name(rewriter), &arguments).build_as(rewriter, &[]);
        }
        None => build_decisions(rewriter, arguments),
    }
    for (position, &memref) in memrefs.iter().enumerate() {
        let is_freed = decisions.get(rewriter, position);
        free_if(rewriter, memref, is_freed);
    }
    let results = (0..retained.len()).map(|position| ownerships.get(rewriter, position)).collect();
    for list in lists {
        memref::DeallocOp::builder(list.buffer).build(rewriter);
    }
    results
}

/// A list that is passed to the helper. It is on the heap, because a loop would pile it up on the stack.
#[derive(Clone, Copy)]
struct Scratch {
    buffer: Value,
    element: Type,
}

impl Scratch {
    fn new(rewriter: &mut Rewriter<'_>, element: Type, length: usize) -> Self {
        let ty = list_type(rewriter, element, length as i64);
        Self { buffer: AllocOp::builder(&[], &[]).build_as(rewriter, ty).memref(rewriter), element }
    }

    fn set(self, rewriter: &mut Rewriter<'_>, position: usize, item: Value) {
        let index = ConstantOp::index(rewriter, position as i64);
        StoreOp::builder(item, self.buffer, &[index]).build(rewriter);
    }

    fn get(self, rewriter: &mut Rewriter<'_>, position: usize) -> Value {
        let index = ConstantOp::index(rewriter, position as i64);
        load(rewriter, self.buffer, index)
    }

    fn without_length(self, rewriter: &mut Rewriter<'_>) -> Value {
        let ty = list_type(rewriter, self.element, DYNAMIC);
        CastOp::if_needed(rewriter, self.buffer, ty)
    }
}
