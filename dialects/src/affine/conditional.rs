//! Branching on affine conditions, and ending the regions of affine ops.

use irdl_ir::prelude::*;

use super::canonicalize::control;
use super::role::verify_inputs;
use super::{ForOp, ParallelOp};
use crate::control_flow::flow;

/// Runs one of two regions, by whether a point is in an integer set.
#[irdl_op(name = "affine.if", canonicalize(control::simplify_condition, control::remove_empty_else, control::inline_taken_branch), traits(RecursiveEffects), implements(RegionBranch, Speculatable), verify,
    require(if has(results) { has(else_region) }), format(
    map-inputs($condition, $inputs) ("->" result-types($results)^)?
    $then_region ("else" $else_region^)? attr-dict))]
pub struct IfOp {
    /// The point: the set's dimensions, and then its symbols.
    inputs: Vec<Operand<Index>>,
    /// The set.
    condition: Prop<IntegerSet>,
    /// What the region that runs yields.
    results: Vec<Res<AnyType>>,
    /// Runs if the point is in the set.
    then_region: Region<SingleBlock, NoArguments, ImplicitTerminator<YieldOp>>,
    /// Runs if it is not. Without results, it may have no block.
    else_region: Region<NoArguments, ImplicitTerminator<YieldOp>>,
}

impl IfOp {
    fn verify(self, ir: &Ir) -> Verified {
        let set = self.condition(ir);
        verify_inputs(ir, self.inputs_uses(ir), set.dim_count(ir), set.symbol_count(ir))
    }
}

impl RegionBranch for IfOp {
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        flow::alternatives(ir, *self)
    }

    fn repeats(self, _: &Ir, _: Region) -> bool {
        false
    }
}

/// Ends a region, and hands values to the op around it.
#[irdl_op(name = "affine.yield", traits(Pure, Terminator, HasParent<ForOp, IfOp, ParallelOp>, YieldsParentResults),
    format(attr-dict ($values^ ":" type($values))?))]
pub struct YieldOp {
    /// One value for each of the enclosing op's results.
    values: Vec<Operand<AnyType>>,
}
