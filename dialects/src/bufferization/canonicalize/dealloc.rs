//! Rewrites that shorten the lists of a `dealloc`.

use foldhash::HashMap;
use irdl_ir::prelude::*;

use crate::arith::{ConstantOp, OrIOp};
use crate::bufferization::DeallocOp;
use crate::memref::ExtractStridedMetadataOp;

/// Adds the patterns with which `--canonicalize` shortens a `dealloc`, and no others.
pub fn add_dealloc_canonicalizations(patterns: &mut PatternSet<'_>) {
    patterns.add_fn(prune_freed).add_fn(merge_retained).add_fn(erase_empty_dealloc);
}

/// Lists each buffer once and as it was allocated, and leaves out those that are never freed or never used.
pub fn prune_freed(op: DeallocOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = op.memrefs(rewriter);
    let mut memrefs = List::new();
    let mut conditions = List::<Value>::new();
    let mut unused = List::new();
    let mut positions: HashMap<Value, usize> = HashMap::default();
    for (&listed, condition) in old.iter().zip(op.conditions(rewriter)) {
        if condition.constant(rewriter) == Some(Attribute::FALSE) {
            continue;
        }
        if let Some(allocation) = unused_allocation(rewriter, listed) {
            unused.push(allocation);
            continue;
        }
        let memref = described_allocation(rewriter, listed).unwrap_or(listed);
        let position = *positions.entry(memref).or_insert(memrefs.len());
        match conditions.get_mut(position) {
            Some(earlier) if *earlier == condition => {}
            Some(earlier) => *earlier = OrIOp::builder(*earlier, condition).build(rewriter).result(rewriter),
            None => {
                memrefs.push(memref);
                conditions.push(condition);
            }
        }
    }
    if memrefs == old {
        return None;
    }
    op.set_memrefs(rewriter, &memrefs);
    op.set_conditions(rewriter, &conditions);
    unused.into_iter().for_each(|allocation| rewriter.erase_op(allocation));
    Some(())
}

/// The op that does nothing but allocate `memref`, if that has a single use.
fn unused_allocation(ir: &Ir, memref: Value) -> Option<Op> {
    memref.single_use(ir)?;
    let allocation = memref.defining_op(ir)?;
    let only_allocates = allocation.own_effects(ir)? == [Effect::on(EffectKind::Allocate, memref)];
    (only_allocates && allocation.result_count(ir) == 1 && allocation.regions(ir).is_empty())
        .then_some(allocation)
}

/// The newly allocated buffer whose base buffer `memref` is.
fn described_allocation(ir: &Ir, memref: Value) -> Option<Value> {
    let source = memref.defined_by::<ExtractStridedMetadataOp>(ir)?.source(ir);
    let effects = source.defining_op(ir)?.own_effects(ir)?;
    effects.contains(&Effect::on(EffectKind::Allocate, source)).then_some(source)
}

/// Retains each buffer once.
pub fn merge_retained(op: DeallocOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = op.retained(rewriter);
    let mut retained = List::new();
    let mut first: HashMap<Value, usize> = HashMap::default();
    let position = |&memref: &Value| {
        *first.entry(memref).or_insert_with(|| {
            retained.push(memref);
            retained.len() - 1
        })
    };
    let positions: List<usize> = old.iter().map(position).collect();
    if retained.len() == old.len() {
        return None;
    }
    let new = DeallocOp::builder(&op.memrefs(rewriter), &op.conditions(rewriter), &retained).build(rewriter);
    let updated = new.updated_conditions(rewriter);
    rewriter.replace_op(op, &positions.iter().map(|&position| updated[position]).collect::<List<_>>());
    Some(())
}

/// With nothing to free, no duty passes to a retained buffer.
pub fn erase_empty_dealloc(op: DeallocOp, rewriter: &mut Rewriter<'_>) -> Matched {
    if !op.memrefs_uses(rewriter).is_empty() {
        return None;
    }
    let never = ConstantOp::boolean(rewriter, false);
    rewriter.replace_op(op, &vec![never; op.result_count(rewriter)]);
    Some(())
}
