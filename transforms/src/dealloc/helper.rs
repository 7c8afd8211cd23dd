//! The function that decides at run time which buffers of a `bufferization.dealloc` are freed.

use foldhash::HashMap;
use irdl_dialects::arith::{CmpIOp, CmpIPredicate, ConstantOp};
use irdl_dialects::bufferization::DeallocOp;
use irdl_dialects::func::{FuncOp, ReturnOp};
use irdl_dialects::memref::{DimOp, LoadOp, StoreOp};
use irdl_dialects::scf::{ForOp, IfOp};
use irdl_ir::prelude::*;

use super::lower::Lowering;
use super::{and, or};

/// The helper function of each symbol table.
#[derive(Clone, Default)]
pub struct DeallocHelpers(HashMap<Op, FuncOp>);

impl DeallocHelpers {
    /// Adds a helper to each symbol table in `root`, itself included, that has a `dealloc` of several buffers.
    pub fn build(rewriter: &mut Rewriter<'_>, root: Op) -> Self {
        Self::build_for(rewriter, root, Lowering::PLAIN)
    }

    /// Adds only the helpers that `lowering` calls.
    pub(super) fn build_for(rewriter: &mut Rewriter<'_>, root: Op, lowering: Lowering) -> Self {
        let ir: &Ir = rewriter;
        let mut helpers = Self::default();
        let mut symbols = Symbols::new();
        let tables_in = |part: Op| {
            let general = part.walk::<DeallocOp>(ir).filter(|&op| lowering.needs_lists(ir, op));
            general.filter_map(|op| op.symbol_table(ir)).collect::<List<_>>()
        };
        for table in rewriter.map_ops(&root.independent_parts(ir), tables_in).into_iter().flatten() {
            if !helpers.0.contains_key(&table) && root.contains(rewriter, table) {
                helpers.0.extend(
                    build_dealloc_helper(rewriter, table, &mut symbols).map(|helper| (table, helper)),
                );
            }
        }
        helpers
    }

    /// Makes `helper` serve the ops in `table`.
    pub fn insert(&mut self, table: Op, helper: FuncOp) {
        self.0.insert(table, helper);
    }

    /// The helper that `op` can call.
    pub fn get(&self, ir: &Ir, op: Op) -> Option<FuncOp> {
        self.0.get(&op.symbol_table(ir)?).copied()
    }
}

/// Adds a private `@dealloc_helper` to `table`, unless that has no block. A name that is taken gets a number.
///
/// It reads the addresses to free, the addresses to retain and the conditions. It writes whether to free each
/// buffer, and whether each retained one is owned. Of several equal addresses, only the first is freed.
pub fn build_dealloc_helper(rewriter: &mut Rewriter<'_>, table: Op, symbols: &mut Symbols) -> Option<FuncOp> {
    let block = table.regions(rewriter).first()?.entry(rewriter)?;
    let end = block.last_op(rewriter).filter(|last| last.has_trait::<Terminator>(rewriter));
    let addresses = list_type(rewriter, Type::INDEX, DYNAMIC);
    let flags = list_type(rewriter, Type::I1, DYNAMIC);
    let inputs = [addresses, addresses, flags, flags, flags].map(Type::from);
    let name = symbols.unused_name(rewriter, table, "dealloc_helper");
    let builder = FuncOp::builder(name, FunctionType::new(rewriter, &inputs, &[])).sym_visibility("private");
    let point = end.map_or(InsertionPoint::End(block), InsertionPoint::Before);
    let helper = rewriter.at(point, |rewriter| builder.build(rewriter));
    symbols.insert(rewriter, *helper);
    rewriter.build_block(helper.body(rewriter), &inputs, |rewriter, lists| {
        build_decisions(rewriter, std::array::from_fn(|index| lists[index]));
        ReturnOp::builder(&[]).build(rewriter);
    });
    Some(helper)
}

pub(super) fn list_type(cx: &Context, element: Type, length: i64) -> MemRefType {
    MemRefType::new(cx, &[length], element, None, None)
}

pub(super) fn load(rewriter: &mut Rewriter<'_>, list: Value, index: Value) -> Value {
    LoadOp::builder(list, &[index]).build(rewriter).result(rewriter)
}

pub(super) fn compare(
    rewriter: &mut Rewriter<'_>,
    predicate: CmpIPredicate,
    left: Value,
    right: Value,
) -> Value {
    CmpIOp::builder(predicate, left, right).build(rewriter).result(rewriter)
}

/// The helper's work, on its five arguments.
pub(super) fn build_decisions(rewriter: &mut Rewriter<'_>, lists: [Value; 5]) {
    let [freed, retained, conditions, decisions, ownerships] = lists;
    let zero = ConstantOp::index(rewriter, 0);
    let one = ConstantOp::index(rewriter, 1);
    let yes = ConstantOp::boolean(rewriter, true);
    let no = ConstantOp::boolean(rewriter, false);
    let [freed_count, retained_count] =
        [freed, retained].map(|list| DimOp::builder(list, zero).build(rewriter).result(rewriter));
    ForOp::create(rewriter, zero, retained_count, one, &[], |rewriter, index, _| {
        StoreOp::builder(no, ownerships, &[index]).build(rewriter);
        List::new()
    });
    ForOp::create(rewriter, zero, freed_count, one, &[], |rewriter, position, _| {
        let address = load(rewriter, freed, position);
        let condition = load(rewriter, conditions, position);
        let still_differs = |rewriter: &mut Rewriter<'_>, so_far: Value, other: Value| {
            let differs = compare(rewriter, CmpIPredicate::Ne, other, address);
            List::from([and(rewriter, so_far, differs)])
        };
        let unretained =
            ForOp::create(rewriter, zero, retained_count, one, &[yes], |rewriter, index, so_far| {
                let other = load(rewriter, retained, index);
                let is_same = compare(rewriter, CmpIPredicate::Eq, other, address);
                IfOp::create_then(rewriter, is_same, |rewriter| {
                    let owned = load(rewriter, ownerships, index);
                    let owned = or(rewriter, owned, condition);
                    StoreOp::builder(owned, ownerships, &[index]).build(rewriter);
                });
                still_differs(rewriter, so_far[0], other)
            });
        let unretained = unretained.results(rewriter);
        let is_first =
            ForOp::create(rewriter, zero, position, one, &unretained, |rewriter, index, so_far| {
                let earlier = load(rewriter, freed, index);
                still_differs(rewriter, so_far[0], earlier)
            });
        let decision = and(rewriter, is_first.results(rewriter)[0], condition);
        StoreOp::builder(decision, decisions, &[position]).build(rewriter);
        List::new()
    });
}
