//! Simplifies the values that an op carries through its regions, from its [flows](Flow) alone.
//!
//! A target is a result or a region's argument that some flow gives a value to. This loop has two, `%held` and `%r`:
//!
//! ```text
//! %r = scf.for ... iter_args(%held = %x) -> (f32) {    // %x flows to %held and to %r
//!   scf.yield %held : f32                              // and so does %held
//! }
//! ```
//!
//! The flows list every way in which a target gets a value. Whatever holds for all values that flow to a target
//! therefore holds for the target: here, both can only be `%x`.

use foldhash::{HashMap, HashSet};
use irdl_ir::prelude::*;

use crate::control_flow::rewrite::{is_defined_inside, remove_results, replace_uses_with};

/// Each target with the operands that flow to it, in the order of the flows.
struct Targets {
    entries: Vec<(Value, List<Use>)>,
    positions: HashMap<Value, usize>,
}

impl Targets {
    fn of(op: Op, ir: &Ir) -> Option<Self> {
        let mut targets = Self { entries: Vec::new(), positions: HashMap::default() };
        for flow in op.cast::<AnyRegionBranch>(ir)?.flows(ir) {
            for (source, target) in flow.sources.zip(flow.targets) {
                let position = *targets.positions.entry(target).or_insert_with(|| {
                    targets.entries.push((target, List::new()));
                    targets.entries.len() - 1
                });
                targets.entries[position].1.push(source);
            }
        }
        (!targets.entries.is_empty()).then_some(targets)
    }
}

/// What is known of the values that a target can hold.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Unreached,
    Only(Value),
    Several,
}

impl Origin {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unreached, only) | (only, Self::Unreached) => only,
            _ if self == other => self,
            _ => Self::Several,
        }
    }
}

/// A target that can only ever hold one value from outside the op is that value.
pub fn forward_invariant(op: impl Into<Op>, rewriter: &mut Rewriter<'_>) -> Matched {
    let op = op.into();
    let Targets { entries, positions } = Targets::of(op, rewriter)?;
    // For each target, the targets that it flows to.
    let mut followers = vec![List::new(); entries.len()];
    let mut pending = Vec::new();
    for (position, (_, sources)) in entries.iter().enumerate() {
        for value in sources.iter().map(|source| source.value(rewriter)) {
            match positions.get(&value) {
                Some(&earlier) => followers[earlier].push(position),
                None => pending.push((position, Origin::Only(value))),
            }
        }
    }
    // An origin changes at most twice, so this is linear.
    let mut origins = vec![Origin::Unreached; entries.len()];
    while let Some((position, arriving)) = pending.pop() {
        let joined = origins[position].join(arriving);
        if origins[position] != joined {
            origins[position] = joined;
            pending.extend(followers[position].iter().map(|&follower| (follower, joined)));
        }
    }
    let mut changed = false;
    for ((target, _), origin) in entries.into_iter().zip(origins) {
        if let Origin::Only(value) = origin
            && !is_defined_inside(value, op, rewriter)
        {
            changed |= replace_uses_with(rewriter, target, |_| value);
        }
    }
    changed.then_some(())
}

/// Two results, or two arguments of a region, that always get the same values are the same.
pub fn merge_duplicates(op: impl Into<Op>, rewriter: &mut Rewriter<'_>) -> Matched {
    let mut firsts = HashMap::default();
    let mut duplicates = List::new();
    for (target, sources) in Targets::of(op.into(), rewriter)?.entries {
        let values: Vec<Value> = sources.iter().map(|source| source.value(rewriter)).collect();
        let first = *firsts.entry((target.block(rewriter), values)).or_insert(target);
        if first != target {
            duplicates.push((target, first));
        }
    }
    let mut changed = false;
    for (target, first) in duplicates {
        changed |= replace_uses_with(rewriter, target, |_| first);
    }
    changed.then_some(())
}

/// Removes the unused targets with their operands, unless those also flow to a target that stays.
///
/// The op and its terminators must have at most one list of operands.
pub fn remove_unused(op: impl Into<Op>, rewriter: &mut Rewriter<'_>) -> Matched {
    let op = op.into();
    let entries = Targets::of(op, rewriter)?.entries;
    if entries.iter().all(|(target, _)| target.is_used(rewriter)) {
        return None;
    }
    // An operand flows to a loop's argument and to its result, so one step finds all that are tied.
    let used = entries.iter().filter(|(target, _)| target.is_used(rewriter));
    let needed: HashSet<Use> = used.flat_map(|(_, sources)| sources.iter().copied()).collect();
    let unused: Vec<_> =
        entries.iter().filter(|(_, sources)| !sources.iter().any(|source| needed.contains(source))).collect();
    if unused.is_empty() {
        return None;
    }
    let targets: HashSet<Value> = unused.iter().map(|(target, _)| *target).collect();
    let sources: HashSet<Use> = unused.iter().flat_map(|(_, sources)| sources.iter().copied()).collect();

    let mut trimmed = HashSet::default();
    let owners = unused.iter().flat_map(|(_, sources)| sources.iter().map(|source| source.op()));
    for owner in owners {
        if !trimmed.insert(owner) {
            continue;
        }
        let kept = owner.operand_uses(rewriter).filter(|operand| !sources.contains(operand));
        let values: List<Value> = kept.map(|operand| operand.value(rewriter)).collect();
        rewriter.set_operands(owner, &values);
    }
    for block in op.regions(rewriter).iter().filter_map(|region| region.entry(rewriter)).collect::<List<_>>()
    {
        let is_removed: List<bool> =
            block.arguments(rewriter).map(|argument| targets.contains(&argument)).collect();
        rewriter.erase_arguments(block, |index| is_removed[index]);
    }
    remove_results(rewriter, op, |_, result| targets.contains(&result));
    Some(())
}
