//! How control and values move between blocks and between regions.

use irdl_macros::irdl_interface;

use crate::context::{Diagnostic, Type, ensure};
use crate::definition::Verified;
use crate::storage::{Ir, Region, Uses, Value};
use crate::support::List;
use crate::text::display_types;

/// A terminator that passes operands to the arguments of its successors.
#[irdl_interface(verify = verify_branch)]
pub trait Branch {
    /// The operands that become the arguments of the successor at `index`.
    fn forwarded_operands(self, ir: &Ir, index: usize) -> Uses;

    /// The same for every successor. An op with very many of them overrides this to stay linear.
    fn all_forwarded_operands(self, ir: &Ir) -> List<Uses> {
        (0..self.into().successors(ir).len()).map(|index| self.forwarded_operands(ir, index)).collect()
    }

    /// The index of the successor that is taken, if the operands that are [constant](Value::constant) decide it.
    fn known_successor(self, _ir: &Ir) -> Option<usize> {
        None
    }
}

fn verify_branch(branch: AnyBranch, ir: &Ir) -> Verified {
    for (index, (block, operands)) in branch.successors(ir).zip(branch.all_forwarded_operands(ir)).enumerate()
    {
        let passed = operands.types(ir);
        let taken = block.argument_types(ir);
        ensure!(
            passed == taken,
            "passes {} to successor #{index}, which takes {}",
            display_types(ir, &passed),
            display_types(ir, &taken)
        );
    }
    Ok(())
}

/// One way in which control can move into, between or out of an op's regions, with the values it carries.
#[derive(Clone, Debug)]
pub struct Flow {
    /// The region that control leaves, or `None` when the op starts.
    pub from: Option<Region>,
    /// The region that control enters, or `None` when the op ends.
    pub to: Option<Region>,
    /// The operands that are carried: the op's own, or those of a terminator in `from`.
    pub sources: Uses,
    /// What each becomes: an argument of `to`, or a result of the op.
    pub targets: List<Value>,
}

/// Where a [`Flow`] leads.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FlowTarget {
    /// Control enters this region.
    Region(Region),
    /// The op ends.
    End,
}

impl FlowTarget {
    /// Where control goes when an op chooses `region`. One without a block runs nothing.
    pub fn of_choice(ir: &Ir, region: Region) -> Self {
        if region.is_empty(ir) { Self::End } else { Self::Region(region) }
    }
}

/// An op whose regions run by rules that it can list, such as a loop or a conditional.
#[irdl_interface(verify = verify_region_branch)]
pub trait RegionBranch {
    /// Every way in which control can move.
    fn flows(self, ir: &Ir) -> Vec<Flow>;

    /// Whether `region` can run more than once in one run of the op.
    ///
    /// That follows from the flows. But it is asked for many ops in the region, so an op that may carry thousands of
    /// values does well to answer without listing them.
    fn repeats(self, ir: &Ir, region: Region) -> bool {
        leads(&self.flows(ir), region, region)
    }

    /// Whether runs of the op's regions may overlap in time.
    fn is_parallel(self, _ir: &Ir) -> bool {
        false
    }

    /// Where control goes when it leaves the region `from`, or when the op starts, if the operands that are
    /// [constant](Value::constant) decide it. They may be the op's own, or those of a terminator.
    fn known_flow(self, _ir: &Ir, _from: Option<Region>) -> Option<FlowTarget> {
        None
    }

    /// Whether each target of a flow gets just the value of its source. An op that combines values on the way does not.
    fn carries_values_unchanged(self, ir: &Ir) -> bool {
        !self.is_parallel(ir)
    }
}

impl AnyRegionBranch {
    /// Whether control can get from the end of `from` to the start of `to` within one run of the op.
    pub fn reaches(self, ir: &Ir, from: Region, to: Region) -> bool {
        leads(&self.flows(ir), from, to)
    }
}

/// Whether some of `flows`, one after the other, lead from the end of `from` to the start of `to`.
fn leads(flows: &[Flow], from: Region, to: Region) -> bool {
    let mut reached = vec![from];
    let mut visited = 0;
    while let Some(&region) = reached.get(visited) {
        for next in flows.iter().filter(|flow| flow.from == Some(region)).filter_map(|flow| flow.to) {
            if next == to {
                return true;
            }
            if !reached.contains(&next) {
                reached.push(next);
            }
        }
        visited += 1;
    }
    false
}

fn verify_region_branch(op: AnyRegionBranch, ir: &Ir) -> Verified {
    for flow in op.flows(ir) {
        let passed = flow.sources.clone().types(ir);
        let taken: List<Type> = flow.targets.iter().map(|target| target.ty(ir)).collect();
        if passed != taken {
            let target = if flow.to.is_some() { "a region that takes" } else { "its results," };
            let passed = display_types(ir, &passed);
            let taken = display_types(ir, &taken);
            let error = Diagnostic::error(format!("passes {passed} to {target} {taken}"));
            return Err(if flow.from.is_some() {
                error.note(flow.sources.op().location(ir), "passed here")
            } else {
                error
            });
        }
    }
    Ok(())
}
