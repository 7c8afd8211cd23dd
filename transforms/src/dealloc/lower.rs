//! Lowering `bufferization.dealloc` to `memref.dealloc` and comparisons of addresses.

use irdl_dialects::arith::{CmpIPredicate, ConstantOp};
use irdl_dialects::bufferization::DeallocOp;
use irdl_dialects::func::{CallOp, FuncOp};
use irdl_dialects::memref::{self, AllocOp, CastOp, ExtractAlignedPointerAsIndexOp, StoreOp};
use irdl_dialects::scf::IfOp;
use irdl_ir::prelude::*;

use super::helper::{DeallocHelpers, build_decisions, compare, list_type, load};
use super::{and, not};

/// Adds the pattern that lowers every `bufferization.dealloc`. One that frees several buffers calls the helper
/// of its symbol table, or does the helper's work in place if there is none.
pub fn add_dealloc_lowering<'a>(patterns: &mut PatternSet<'a>, helpers: &'a DeallocHelpers) {
    patterns.add_fn(move |op: DeallocOp, rewriter: &mut Rewriter<'_>| {
        lower_dealloc(op, rewriter, helpers);
        Some(())
    });
}

pub(super) fn lower_dealloc(op: DeallocOp, rewriter: &mut Rewriter<'_>, helpers: &DeallocHelpers) {
    rewriter.position_before(op);
    let memrefs = op.memrefs(rewriter);
    let conditions = op.conditions(rewriter);
    let retained = op.retained(rewriter);
    let ownerships = match (&*memrefs, &*conditions) {
        ([], _) => retained.iter().map(|_| ConstantOp::boolean(rewriter, false)).collect(),
        (&[memref], &[condition]) => free_one(rewriter, memref, condition, &retained),
        _ => free_several(rewriter, &memrefs, &conditions, &retained, helpers.get(rewriter, *op)),
    };
    rewriter.replace_op(op, &ownerships);
}

fn address(rewriter: &mut Rewriter<'_>, memref: Value) -> Value {
    ExtractAlignedPointerAsIndexOp::builder(memref).build(rewriter).aligned_pointer(rewriter)
}

fn free_if(rewriter: &mut Rewriter<'_>, memref: Value, condition: Value) {
    IfOp::create_then(rewriter, condition, |rewriter| {
        memref::DeallocOp::builder(memref).build(rewriter);
    });
}

fn free_one(rewriter: &mut Rewriter<'_>, memref: Value, condition: Value, retained: &[Value]) -> List<Value> {
    let mut differences = List::new();
    if !retained.is_empty() {
        let own = address(rewriter, memref);
        for &kept in retained {
            let other = address(rewriter, kept);
            differences.push(compare(rewriter, CmpIPredicate::Ne, own, other));
        }
    }
    let all = differences.iter().copied().reduce(|all, differs| and(rewriter, all, differs));
    let is_freed = all.map_or(condition, |all| and(rewriter, all, condition));
    free_if(rewriter, memref, is_freed);
    let ownership = |differs| {
        let is_same = not(rewriter, differs);
        and(rewriter, is_same, condition)
    };
    differences.into_iter().map(ownership).collect()
}

fn free_several(
    rewriter: &mut Rewriter<'_>,
    memrefs: &[Value],
    conditions: &[Value],
    retained: &[Value],
    helper: Option<FuncOp>,
) -> List<Value> {
    let freed_list = Scratch::new(rewriter, Type::INDEX, memrefs.len());
    let condition_list = Scratch::new(rewriter, Type::I1, memrefs.len());
    let retained_list = Scratch::new(rewriter, Type::INDEX, retained.len());
    freed_list.fill(rewriter, memrefs, address);
    condition_list.fill(rewriter, conditions, |_, condition| condition);
    retained_list.fill(rewriter, retained, address);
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

    fn fill(
        self,
        rewriter: &mut Rewriter<'_>,
        values: &[Value],
        item: fn(&mut Rewriter<'_>, Value) -> Value,
    ) {
        for (position, &value) in values.iter().enumerate() {
            let item = item(rewriter, value);
            let index = ConstantOp::index(rewriter, position as i64);
            StoreOp::builder(item, self.buffer, &[index]).build(rewriter);
        }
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
