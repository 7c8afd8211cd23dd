//! Settling at compile time what a `bufferization.dealloc` would check at run time.
//!
//! ```text
//! bufferization.dealloc (%a, %b) if (%p, %q) retain (%view_of_b)   // before
//! bufferization.dealloc (%a) if (%p)                               // after; the result is %q
//! ```
//!
//! The op asks of each pair of its buffers whether they show one allocation. Each rule below takes out the pairs for
//! which [`Origins`] knows the answer, and keeps what is freed and what the results are.

use foldhash::{HashMap, HashSet};
use irdl_dialects::arith::ConstantOp;
use irdl_dialects::bufferization::{DeallocOp, add_dealloc_canonicalizations};
use irdl_ir::prelude::*;

use super::aliases::AliasIndex;
use super::{is_true, or};
use crate::buffer_flow::{Origins, ViewFlow};

/// The most retained buffers that one freed buffer is compared with in line. Beyond that the helper function
/// does it, or the code would grow with the product of the two counts.
const MOST_COMPARED: usize = 64;

type Rule = fn(DeallocOp, &mut Rewriter<'_>, &Origins) -> Matched;

/// Shortens and splits the `bufferization.dealloc` ops in `root`, so that few addresses are left to compare.
pub fn simplify_deallocations(rewriter: &mut Rewriter<'_>, root: impl Into<Op>) -> Result<(), Diagnostic> {
    let parts = root.into().independent_parts(rewriter);
    rewriter.for_each_isolated(&parts, simplify_part).into_iter().collect()
}

fn simplify_part(root: Op, rewriter: &mut Rewriter<'_>) -> Verified {
    let origins = &ViewFlow::new(rewriter, root).origins();
    let mut patterns = PatternSet::new();
    for rule in
        [hand_over_to_retained, drop_unrelated_retained, split_unrelated, settle_owned_retained] as [Rule; 4]
    {
        patterns.add_fn(move |op: DeallocOp, rewriter: &mut Rewriter<'_>| rule(op, rewriter, origins));
    }
    add_dealloc_canonicalizations(&mut patterns);
    // Erasing block arguments would put the analysis out of date.
    let greedy = Greedy::default().top_down(false);
    greedy.apply(&patterns, root, rewriter).map(drop)
}

/// The buffers that `op` frees, with their conditions.
fn entries(ir: &Ir, op: DeallocOp) -> Vec<(Value, Value)> {
    op.memrefs(ir).into_iter().zip(op.conditions(ir)).collect()
}

/// Makes `op` free only `kept`, unless that is all of its list.
fn keep_entries(rewriter: &mut Rewriter<'_>, op: DeallocOp, kept: Vec<(Value, Value)>) -> Matched {
    if kept.len() == op.memrefs_uses(rewriter).len() {
        return None;
    }
    let (memrefs, conditions): (Vec<_>, Vec<_>) = kept.into_iter().unzip();
    op.set_memrefs(rewriter, &memrefs);
    op.set_conditions(rewriter, &conditions);
    Some(())
}

fn sorted(mut positions: Vec<usize>) -> Vec<usize> {
    positions.sort_unstable();
    positions.dedup();
    positions
}

/// A buffer that is sure to be retained, and of which it is known by whom, only passes its condition on.
fn hand_over_to_retained(op: DeallocOp, rewriter: &mut Rewriter<'_>, origins: &Origins) -> Matched {
    let retained = op.retained(rewriter);
    if retained.is_empty() {
        return None;
    }
    let index = AliasIndex::new(origins, &retained);
    let results = op.updated_conditions(rewriter);
    let mut kept = entries(rewriter, op);
    kept.retain(|&(memref, condition)| {
        let mut retainers = Vec::new();
        for alias in index.matches(memref) {
            if !alias.is_certain {
                return true;
            }
            retainers.push(alias.position);
        }
        let retainers = sorted(retainers);
        for result in retainers.iter().map(|&position| results[position]) {
            let point = InsertionPoint::after(rewriter, *op);
            let either = rewriter.at(point, |rewriter| or(rewriter, result, condition));
            rewriter.replace_uses_if(result, either, |ir, user| Some(user.op()) != either.defining_op(ir));
        }
        retainers.is_empty()
    });
    keep_entries(rewriter, op, kept)
}

/// A retained buffer that is none of the freed ones is not owned.
fn drop_unrelated_retained(op: DeallocOp, rewriter: &mut Rewriter<'_>, origins: &Origins) -> Matched {
    let retained = op.retained(rewriter);
    if retained.is_empty() {
        return None;
    }
    let memrefs = op.memrefs(rewriter);
    let index = AliasIndex::new(origins, &memrefs);
    let is_related =
        |&position: &usize| index.possible_aliases(rewriter, retained[position]).next().is_some();
    let related: Vec<usize> = (0..retained.len()).filter(is_related).collect();
    if related.len() == retained.len() {
        return None;
    }
    let mut results = vec![ConstantOp::boolean(rewriter, false); retained.len()];
    let kept: List<Value> = related.iter().map(|&position| retained[position]).collect();
    let new = DeallocOp::builder(&memrefs, &op.conditions(rewriter), &kept).build(rewriter);
    for (position, result) in related.into_iter().zip(new.updated_conditions(rewriter)) {
        results[position] = result;
    }
    rewriter.replace_op(op, &results);
    Some(())
}

/// A buffer that is none of the other freed ones gets an op of its own, which needs no helper function.
fn split_unrelated(op: DeallocOp, rewriter: &mut Rewriter<'_>, origins: &Origins) -> Matched {
    let memrefs = op.memrefs(rewriter);
    if memrefs.len() < 2 {
        return None;
    }
    let index = AliasIndex::new(origins, &memrefs);
    let retained = op.retained(rewriter);
    let retained_index = AliasIndex::new(origins, &retained);
    let mut rest = Vec::new();
    // The results of the new ops, each with the position of its retained buffer.
    let mut partial_results = Vec::new();
    for (position, (memref, condition)) in entries(rewriter, op).into_iter().enumerate() {
        let related: Vec<usize> =
            retained_index.possible_aliases(rewriter, memref).take(MOST_COMPARED + 1).collect();
        if related.len() > MOST_COMPARED
            || index.possible_aliases(rewriter, memref).any(|other| other != position)
        {
            rest.push((memref, condition));
            continue;
        }
        let related = sorted(related);
        let kept: List<Value> = related.iter().map(|&position| retained[position]).collect();
        let own = DeallocOp::builder(&[memref], &[condition], &kept).build(rewriter);
        partial_results.extend(related.into_iter().zip(own.updated_conditions(rewriter)));
    }
    if rest.len() == memrefs.len() {
        return None;
    }
    let (memrefs, conditions): (Vec<_>, Vec<_>) = rest.into_iter().unzip();
    let mut results =
        DeallocOp::builder(&memrefs, &conditions, &retained).build(rewriter).updated_conditions(rewriter);
    for (position, partial) in partial_results {
        results[position] = or(rewriter, results[position], partial);
    }
    rewriter.replace_op(op, &results);
    Some(())
}

/// A retained buffer that is sure to be an owned one is owned. If all are, those need not be listed as freed.
fn settle_owned_retained(op: DeallocOp, rewriter: &mut Rewriter<'_>, origins: &Origins) -> Matched {
    let retained = op.retained(rewriter);
    if retained.is_empty() {
        return None;
    }
    let mut kept = entries(rewriter, op);
    let owned = kept.iter().filter(|&&(_, condition)| is_true(rewriter, condition));
    let owned: HashMap<Value, Value> =
        owned.map(|&(memref, always)| (origins.representative(memref), always)).collect();
    let retained: List<Value> = retained.into_iter().map(|buffer| origins.representative(buffer)).collect();
    let mut matched = None;
    for (buffer, result) in retained.iter().zip(op.updated_conditions(rewriter)) {
        if result.is_used(rewriter)
            && let Some(&always) = owned.get(buffer)
        {
            rewriter.replace_all_uses(result, always);
            matched = Some(());
        }
    }
    if retained.iter().all(|buffer| owned.contains_key(buffer)) {
        let retained: HashSet<Value> = retained.into_iter().collect();
        kept.retain(|&(memref, condition)| {
            !is_true(rewriter, condition) || !retained.contains(&origins.representative(memref))
        });
    }
    keep_entries(rewriter, op, kept).or(matched)
}
