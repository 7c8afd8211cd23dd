//! Finds the ownership flags that no path sets, such as those of buffers that a loop only passes round.
//!
//! ```text
//! scf.for iter_args(%m = %buffer, %owned = %false) {
//!   %still = bufferization.dealloc (%m) if (%owned) retain (%m)
//!   scf.yield %m, %still     // true only if %owned is, which is true only if this is
//! ```
//!
//! A loop's argument, an `or` and the result of a `dealloc` are each true only if one of their inputs is. So a flag can
//! be true only if a chain of such steps leads to it from some other value that may be true. All the rest are false.

use foldhash::{HashMap, HashSet};
use irdl_dialects::arith::{ConstantOp, OrIOp};
use irdl_dialects::bufferization::DeallocOp;
use irdl_ir::prelude::*;

/// Replaces such flags with `false`. Folding cannot, since each is false only if the others are.
pub(in crate::pipeline) fn clear_unset_flags(rw: &mut Rewriter<'_>, root: Op) {
    let mut flags = Flags::default();
    root.walk::<Op>(rw).for_each(|op| flags.add_op(rw, op));
    let set = flags.possibly_set(rw);
    for flag in flags.derived.into_iter().filter(|&flag| !set.contains(&flag)) {
        rw.set_insertion_point(InsertionPoint::after_value(rw, flag));
        rw.set_location(flag.location(rw));
        if let Some(unset) = ConstantOp::materialize(rw, Attribute::FALSE, Type::I1) {
            rw.replace_all_uses(flag, unset);
        }
    }
}

#[derive(Default)]
struct Flags {
    /// The values that can only be true if one that leads to them is.
    derived: Vec<Value>,
    leads_to: HashMap<Value, List<Value>>,
}

impl Flags {
    fn add_op(&mut self, ir: &Ir, op: Op) {
        // The flows of a parallel op leave out what it reduces.
        if let Some(branch) = op.cast::<AnyRegionBranch>(ir).filter(|branch| !branch.is_parallel(ir)) {
            let pairs =
                branch.flows(ir).into_iter().flat_map(|flow| flow.sources.values(ir).zip(flow.targets));
            let mut seen = HashSet::default();
            for (source, target) in pairs.filter(|pair| pair.1.ty(ir) == Type::I1) {
                self.leads_to.entry(source).or_default().push(target);
                if seen.insert(target) {
                    self.derived.push(target);
                }
            }
        } else if let Some(dealloc) = op.cast::<DeallocOp>(ir) {
            self.join(&dealloc.conditions(ir), op.result_values(ir));
        } else if let Some(or) = op.cast::<OrIOp>(ir).filter(|or| or.lhs(ir).ty(ir) == Type::I1) {
            self.join(&[or.lhs(ir), or.rhs(ir)], op.result_values(ir));
        }
    }

    /// Lets each source lead to each target, by way of the first target, so that the edges stay few.
    fn join(&mut self, sources: &[Value], targets: impl Iterator<Item = Value>) {
        let targets: List<Value> = targets.collect();
        let Some(&first) = targets.first() else { return };
        sources.iter().for_each(|&source| self.leads_to.entry(source).or_default().push(first));
        self.leads_to.entry(first).or_default().extend(targets.iter().copied());
        self.derived.extend(targets);
    }

    fn possibly_set(&self, ir: &Ir) -> HashSet<Value> {
        let derived: HashSet<&Value> = self.derived.iter().collect();
        let is_unknown =
            |value: &&Value| !derived.contains(value) && value.constant(ir) != Some(Attribute::FALSE);
        let mut pending: Vec<Value> = self.leads_to.keys().filter(is_unknown).copied().collect();
        let mut set = HashSet::default();
        while let Some(value) = pending.pop() {
            for &next in self.leads_to.get(&value).into_iter().flatten() {
                if set.insert(next) {
                    pending.push(next);
                }
            }
        }
        set
    }
}
