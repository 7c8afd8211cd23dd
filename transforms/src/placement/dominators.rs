//! The shape of control flow: common dominators, an order that follows dominance, and cycles of blocks.

use foldhash::{HashMap, HashSet};
use irdl_ir::prelude::*;

/// The nearest block that dominates the definitions and all uses of `values`, if there is one.
///
/// A block dominates the blocks in its ops' regions.
pub fn common_dominator(
    ir: &Ir,
    dominance: &mut Dominance,
    values: impl IntoIterator<Item = Value>,
) -> Option<Block> {
    let blocks_of = |value: Value| value.users(ir).map(|user| user.block(ir)).chain([value.block(ir)]);
    let mut blocks = values.into_iter().flat_map(blocks_of).flatten();
    let first = blocks.next()?;
    blocks.try_fold(first, |common, block| dominator_of_both(ir, dominance, common, block))
}

pub(super) fn dominator_of_both(
    ir: &Ir,
    dominance: &mut Dominance,
    mut one: Block,
    other: Block,
) -> Option<Block> {
    while one != other && !dominance.block_dominates(ir, one, other) {
        let inner = if one.is_entry(ir) { None } else { dominance.immediate_dominator(ir, one) };
        one = inner.or_else(|| one.parent(ir)?.block(ir))?;
    }
    Some(one)
}

/// The blocks of `region`, each directly before all that it dominates. Unreachable ones come last.
pub(super) fn dominator_order(ir: &Ir, dominance: &mut Dominance, region: Region) -> Vec<Block> {
    if let Some(only) = region.single_block(ir) {
        return vec![only];
    }
    let mut children = HashMap::<Block, Vec<Block>>::default();
    let mut pending = Vec::new();
    for block in region.blocks(ir).skip(1) {
        match dominance.immediate_dominator(ir, block) {
            Some(dominator) => children.entry(dominator).or_default().push(block),
            None => pending.push(block),
        }
    }
    pending.extend(region.entry(ir));
    let mut order = Vec::new();
    while let Some(block) = pending.pop() {
        order.push(block);
        pending.extend(children.remove(&block).unwrap_or_default());
    }
    order
}

/// The blocks that do not run at most once in a run of `region`: those on a cycle. Unreachable ones count too.
pub(super) fn irregular_blocks(ir: &Ir, region: Region) -> HashSet<Block> {
    if region.single_block(ir).is_some() {
        return HashSet::default();
    }
    // Kosaraju's algorithm: in this order, what reaches a block and is still unclaimed shares a cycle with it.
    let order = region.reverse_post_order(ir);
    let mut unclaimed: HashSet<Block> = order.iter().copied().collect();
    let mut irregular: HashSet<Block> =
        region.blocks(ir).filter(|block| !unclaimed.contains(block)).collect();
    for head in order {
        if !unclaimed.contains(&head) {
            continue;
        }
        let mut pending: Vec<Block> = head.predecessors(ir).collect();
        while let Some(block) = pending.pop() {
            if unclaimed.remove(&block) {
                irregular.insert(block);
                pending.extend(block.predecessors(ir));
            }
        }
        unclaimed.remove(&head);
    }
    irregular
}
