//! Merges blocks that do the same.
//!
//! ```text
//! ^a:  cf.br ^exit(%x)                ^a(%v):  cf.br ^exit(%v)
//! ^b:  cf.br ^exit(%y)       become            // and the branches to ^a and ^b pass %x and %y
//! ```
//!
//! Two blocks merge if they have the same ops and successors, and differ at most in which values from outside they use.
//! Each such value becomes an argument. It dominates its block, so every branch to that block can pass it. Nothing
//! outside may use what a merged block defines, so no other use changes, and each path runs the same ops as before.
//!
//! Blocks are grouped by a hash of their shape, never compared in pairs. After a merge, only the blocks that lead to it
//! can have become equal, and only those are looked at again.

use foldhash::{HashMap, HashSet};
use irdl_macros::irdl_interface;

use crate::context::{Attribute, DictionaryAttr, Type};
use crate::definition::OpDefinition;
use crate::definition::traits::AffineScope;
use crate::rewrite::Rewriter;
use crate::storage::{Block, Ir, Op, Region, Use, Value};
use crate::support::List;

/// Each merge rewrites all operands of the branches to it, so a branch with more successors than this gets no new ones.
const WIDEST_BRANCH: usize = 1024;

/// A [`Branch`](crate::Branch) that can pass more values. Blocks that differ in the values they use are merged only if
/// all branches to them can.
#[irdl_interface]
pub trait ExtendableBranch {
    /// Appends each list to the operands that go to the successor at its position.
    fn extend_forwarded_operands(self, rewriter: &mut Rewriter<'_>, added: &[List<Value>]);
}

/// One part of the shape of a block.
#[derive(PartialEq, Eq, Hash)]
enum Item {
    Op(*const OpDefinition, DictionaryAttr),
    Property(Option<Attribute>),
    /// An argument or a result.
    Defined(Type),
    /// An operand that the block defines, by its number.
    Inner(usize),
    /// An operand from outside, which an argument could stand for.
    Outer(Type),
    /// An operand from outside that must stay what it is.
    Fixed(Value),
    Successor(Block),
}

/// All that decides what a block does, but for the values that could become arguments.
fn shape_of(block: Block, ir: &Ir) -> Option<Vec<Item>> {
    let is_extendable =
        |branch: Op| branch.is::<AnyExtendableBranch>(ir) && branch.successors(ir).len() <= WIDEST_BRANCH;
    let can_grow = block.incoming(ir).all(|(branch, _)| is_extendable(branch));
    // Elsewhere, an index that becomes an argument is no longer an affine symbol.
    let keeps_symbols = block.parent(ir)?.has_trait::<AffineScope>(ir);
    let can_pass = |value: Value| {
        let comes_from_branch =
            value.defining_op(ir).is_some_and(|op| op.may_be_terminator(ir) && op.next_op(ir).is_none());
        can_grow && !comes_from_branch && (keeps_symbols || !value.ty(ir).is_index())
    };
    let mut numbers = HashMap::default();
    for value in block.arguments(ir).chain(block.ops(ir).flat_map(|op| op.result_values(ir))) {
        if value.users(ir).any(|user| user.block(ir) != Some(block)) {
            return None;
        }
        numbers.insert(value, numbers.len());
    }
    let mut items: Vec<Item> = block.arguments(ir).map(|argument| Item::Defined(argument.ty(ir))).collect();
    for op in block.ops(ir) {
        if !op.regions(ir).is_empty() {
            return None;
        }
        items.push(Item::Op(op.definition(ir), op.attributes(ir)));
        items.extend(op.properties(ir).iter().copied().map(Item::Property));
        items.extend(op.result_types(ir).map(Item::Defined));
        items.extend(op.successors(ir).map(Item::Successor));
        items.extend(op.operands(ir).map(|value| match numbers.get(&value) {
            Some(&number) => Item::Inner(number),
            None if can_pass(value) => Item::Outer(value.ty(ir)),
            None => Item::Fixed(value),
        }));
    }
    Some(items)
}

/// The groups of two or more of `blocks` that have one shape, in the order of their first members.
fn equal_groups(blocks: &[Block], ir: &Ir) -> Vec<Vec<Block>> {
    let mut seen = HashSet::default();
    let mut positions = HashMap::default();
    let mut groups: Vec<Vec<Block>> = Vec::new();
    for &block in blocks {
        if !block.is_alive(ir) || block.is_entry(ir) || !seen.insert(block) {
            continue;
        }
        let Some(shape) = shape_of(block, ir) else { continue };
        let position = *positions.entry(shape).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Vec::new());
        }
        groups[position].push(block);
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// Makes the first block of `group` stand for all of them.
fn merge(group: &[Block], rewriter: &mut Rewriter<'_>) {
    let ir: &Ir = rewriter;
    let kept = group[0];
    let operands_of = |&block: &Block| block.ops(ir).flat_map(|op| op.operand_uses(ir)).collect::<Vec<Use>>();
    let operands: Vec<Vec<Use>> = group.iter().map(operands_of).collect();
    let mut passed: HashMap<Block, List<Value>> = group.iter().map(|&block| (block, List::new())).collect();
    // The argument for each list of what the blocks use in one place.
    let mut arguments: HashMap<Vec<Value>, Value> = HashMap::default();
    let mut replacements = Vec::new();
    for (position, &operand) in operands[0].iter().enumerate() {
        let values: Vec<Value> = operands.iter().map(|uses| uses[position].value(rewriter)).collect();
        let own = values[0];
        let owner = own.defining_op(rewriter).map_or(own.block(rewriter), |op| op.block(rewriter));
        if owner == Some(kept) || values.iter().all(|&value| value == own) {
            continue;
        }
        let argument = *arguments.entry(values).or_insert_with_key(|values| {
            for (&block, &value) in group.iter().zip(values) {
                passed.entry(block).or_default().push(value);
            }
            let ty = own.ty(rewriter);
            rewriter.add_argument(kept, ty)
        });
        replacements.push((operand, argument));
    }
    for (operand, argument) in replacements {
        rewriter.set_operand(operand, argument);
    }

    let ir: &Ir = rewriter;
    let ways: Vec<(Op, usize)> = group.iter().flat_map(|block| block.incoming(ir)).collect();
    let mut extended = HashSet::default();
    for &(branch, _) in &ways {
        if !arguments.is_empty()
            && extended.insert(branch)
            && let Some(extendable) = branch.cast::<AnyExtendableBranch>(rewriter)
        {
            let added: Vec<List<Value>> = branch
                .successors(rewriter)
                .map(|block| passed.get(&block).cloned().unwrap_or_default())
                .collect();
            extendable.extend_forwarded_operands(rewriter, &added);
        }
    }
    for (branch, index) in ways {
        rewriter.set_successor(branch, index, kept);
    }
    rewriter.erase_blocks(&group[1..]);
}

/// Merges the equal blocks of a region in which every block is reachable.
pub(super) fn merge_equal_blocks(region: Region, rewriter: &mut Rewriter<'_>) {
    let mut pending: Vec<Block> = region.blocks(rewriter).collect();
    while !pending.is_empty() {
        let groups = equal_groups(&pending, rewriter);
        for group in &groups {
            merge(group, rewriter);
        }
        let ir: &Ir = rewriter;
        let branches = groups.iter().flat_map(|group| group[0].incoming(ir));
        pending = branches.filter_map(|(branch, _)| branch.block(ir)).collect();
    }
}
