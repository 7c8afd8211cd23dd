//! The ops that run one of their regions once.

use irdl_ir::prelude::*;

use super::YieldOp;
use super::canonicalize::{carried, ifs, inline};
use crate::control_flow::flow;

/// Runs one of two regions, as a condition says.
#[irdl_op(name = "scf.if", canonicalize(ifs::swap_negated, ifs::merge_with_previous, ifs::merge_nested, ifs::propagate_condition, ifs::select_outer_values, ifs::remove_empty_else, ifs::inline_taken_branch, carried::forward_invariant, carried::merge_duplicates, carried::remove_unused), traits(RecursiveEffects), implements(RegionBranch, Speculatable),
    require(if has(results) { has(else_region) }), format(
    $condition ("->" enclosed-types($results)^)? $then_region ("else" $else_region^)? attr-dict))]
pub struct IfOp {
    /// Which region runs.
    condition: Operand<I1>,
    /// What that region yields.
    results: Vec<Res<AnyType>>,
    /// Runs if the condition is true.
    #[irdl(block = then_block, terminator = then_yield)]
    then_region: Region<SingleBlock, NoArguments, ImplicitTerminator<YieldOp>>,
    /// Runs if it is false. Without results, it may have no block.
    #[irdl(block = else_block, terminator = else_yield)]
    else_region: Region<NoArguments, ImplicitTerminator<YieldOp>>,
}

impl IfOp {
    /// Creates a conditional whose branches yield what the closures return.
    pub fn create(
        rewriter: &mut Rewriter<'_>,
        condition: Value,
        result_types: &[Type],
        then: impl FnOnce(&mut Rewriter<'_>) -> List<Value>,
        otherwise: impl FnOnce(&mut Rewriter<'_>) -> List<Value>,
    ) -> Self {
        let op = Self::builder(condition).build_as(rewriter, result_types);
        YieldOp::build_block(rewriter, op.then_region(rewriter), &[], |rewriter, _| then(rewriter));
        YieldOp::build_block(rewriter, op.else_region(rewriter), &[], |rewriter, _| otherwise(rewriter));
        op
    }

    /// Creates a conditional that has no results and no `else`.
    pub fn create_then(
        rewriter: &mut Rewriter<'_>,
        condition: Value,
        then: impl FnOnce(&mut Rewriter<'_>),
    ) -> Self {
        let op = Self::builder(condition).build_as(rewriter, &[]);
        YieldOp::build_block(rewriter, op.then_region(rewriter), &[], |rewriter, _| {
            then(rewriter);
            List::new()
        });
        op
    }
}

impl RegionBranch for IfOp {
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        flow::alternatives(ir, *self)
    }

    fn repeats(self, _: &Ir, _: Region) -> bool {
        false
    }

    fn known_flow(self, ir: &Ir, from: Option<Region>) -> Option<FlowTarget> {
        if from.is_some() {
            return None;
        }
        let holds = self.condition(ir).constant(ir)?.as_bool()?;
        Some(FlowTarget::of_choice(ir, if holds { self.then_region(ir) } else { self.else_region(ir) }))
    }
}

/// Runs the region whose case equals an index, or else the default.
#[irdl_op(name = "scf.index_switch", canonicalize(inline::taken_case, carried::forward_invariant, carried::merge_duplicates, carried::remove_unused), traits(RecursiveEffects), implements(RegionBranch),
    require(distinct(cases)), format(
    $arg attr-dict ("->" type($results)^)? cases("case", $cases, $case_regions) "\n" "" "default" $default_region))]
pub struct IndexSwitchOp {
    /// Which region runs.
    arg: Operand<Index>,
    /// The distinct value of each case.
    cases: Prop<DenseArray<i64>>,
    /// What that region yields.
    results: Vec<Res<AnyType>>,
    /// Runs if no case fits.
    default_region: Region<BlockEndingWith<YieldOp>, NoArguments, ImplicitTerminator<YieldOp>>,
    /// The region of each case.
    #[irdl(per = cases)]
    case_regions: Vec<Region<BlockEndingWith<YieldOp>, NoArguments>>,
}

impl IndexSwitchOp {
    /// The region that runs for `index`.
    pub fn region_for(self, ir: &Ir, index: i64) -> Region {
        let mut cases = self.cases(ir).into_iter().zip(self.case_regions(ir));
        cases.find(|&(case, _)| case == index).map_or(self.default_region(ir), |(_, region)| region)
    }
}

impl RegionBranch for IndexSwitchOp {
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        flow::alternatives(ir, *self)
    }

    fn repeats(self, _: &Ir, _: Region) -> bool {
        false
    }

    fn known_flow(self, ir: &Ir, from: Option<Region>) -> Option<FlowTarget> {
        if from.is_some() {
            return None;
        }
        Some(FlowTarget::Region(self.region_for(ir, self.arg(ir).constant_integer(ir)?)))
    }
}

/// Runs its region once. The region may have many blocks, even where the one around it may not.
#[irdl_op(name = "scf.execute_region", canonicalize(inline::execute_region, carried::forward_invariant, carried::merge_duplicates, carried::remove_unused), traits(RecursiveEffects), implements(RegionBranch, HoldsBranches), format(
    ("->" result-types($results)^)? ("no_inline" $no_inline^)? $region attr-dict))]
pub struct ExecuteRegionOp {
    /// Keeps canonicalization from merging the region into the one around it.
    no_inline: Flag,
    /// What the region yields.
    results: Vec<Res<AnyType>>,
    /// The code.
    region: Region<NotEmpty, NoArguments>,
}

impl ExecuteRegionOp {
    /// The ops that leave the region.
    pub fn yields(self, ir: &Ir) -> impl Iterator<Item = YieldOp> {
        self.region(ir).blocks(ir).filter_map(|block| block.last_op(ir)?.cast(ir))
    }
}

impl RegionBranch for ExecuteRegionOp {
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        let region = self.region(ir);
        let exits = self.yields(ir).map(|exit| flow::exit(ir, *self, region, exit.results_uses(ir)));
        std::iter::once(flow::control(*self, None, Some(region))).chain(exits).collect()
    }

    fn repeats(self, _: &Ir, _: Region) -> bool {
        false
    }
}
