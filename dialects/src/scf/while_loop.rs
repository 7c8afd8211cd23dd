//! The loop that runs while a condition holds.

use irdl_ir::prelude::*;

use super::YieldOp;
use super::canonicalize::{carried, whiles};
use crate::control_flow::flow;
use crate::support::types_of;

/// Runs its `before` and `after` regions in turn, until `before` ends with a false condition.
///
/// `%last = scf.while (%now = %first) : (i32) -> i32 { ... } do { ... }`
#[irdl_op(
    name = "scf.while",
    canonicalize(
        whiles::propagate_condition,
        whiles::fold_repeated_comparison,
        whiles::align_arguments,
        whiles::sink_conditional,
        carried::forward_invariant,
        carried::merge_duplicates,
        carried::remove_unused
    ),
    traits(RecursiveEffects),
    implements(RegionBranch, LoopLike),
    format(
        (" " "(" $before_arguments = $inits^ ")")? ":" functional-type($inits, $results)
        $before "do" $after attr-dict-with-keyword
    )
)]
pub struct WhileOp {
    /// What `before` first runs with.
    inits: Vec<Operand<AnyType>>,
    /// What `before` passes on with the false condition.
    results: Vec<Res<AnyType>>,
    /// Decides whether to go on.
    #[irdl(block = before_block, terminator = condition_op)]
    before: Region<BlockEndingWith<ConditionOp>>,
    /// `inits` at first, and then what `after` yields.
    #[irdl(like = inits)]
    before_arguments: Vec<Arg<AnyType>>,
    /// Takes what `before` passes on, and yields its next arguments.
    #[irdl(block = after_block, terminator = yield_op)]
    after: Region<BlockEndingWith<YieldOp>>,
    /// What `before` passes on with the true condition.
    #[irdl(like = results)]
    after_arguments: Vec<Arg<AnyType>>,
}

impl WhileOp {
    /// Creates a loop. Both closures get their region's arguments. `before` returns the condition and the
    /// values to pass on, which have `result_types`; `after` returns the next arguments of `before`.
    pub fn create(
        rewriter: &mut Rewriter<'_>,
        inits: &[Value],
        result_types: &[Type],
        before: impl FnOnce(&mut Rewriter<'_>, &[Value]) -> (Value, List<Value>),
        after: impl FnOnce(&mut Rewriter<'_>, &[Value]) -> List<Value>,
    ) -> Self {
        let op = Self::builder(inits).build_as(rewriter, result_types);
        let types = types_of(rewriter, inits);
        rewriter.build_block(op.before(rewriter), &types, |rewriter, arguments| {
            let (condition, passed) = before(rewriter, arguments);
            ConditionOp::builder(condition, &passed).build(rewriter)
        });
        YieldOp::build_block(rewriter, op.after(rewriter), result_types, after);
        op
    }
}

impl RegionBranch for WhileOp {
    fn flows(self, ir: &Ir) -> Vec<Flow> {
        let before = self.before(ir);
        let after = self.after(ir);
        let enter =
            |from, to: Region, sources| Flow { from, to: Some(to), sources, targets: to.arguments(ir) };
        let passed = self.condition_op(ir).args_uses(ir);
        vec![
            enter(None, before, self.inits_uses(ir)),
            flow::exit(ir, *self, before, passed.clone()),
            enter(Some(before), after, passed),
            enter(Some(after), before, self.yield_op(ir).results_uses(ir)),
        ]
    }

    fn repeats(self, _: &Ir, _: Region) -> bool {
        true
    }

    fn known_flow(self, ir: &Ir, from: Option<Region>) -> Option<FlowTarget> {
        if from != Some(self.before(ir)) {
            return None;
        }
        let goes_on = self.condition_op(ir).condition(ir).constant(ir)?.as_bool()?;
        Some(if goes_on { FlowTarget::Region(self.after(ir)) } else { FlowTarget::End })
    }
}

/// Ends the `before` region of an `scf.while`, and decides whether the loop goes on.
#[irdl_op(name = "scf.condition", traits(Pure, Terminator, HasParent<WhileOp>),
    format("(" $condition ")" attr-dict ($args^ ":" type($args))?))]
pub struct ConditionOp {
    /// Whether to go on.
    condition: Operand<I1>,
    /// The arguments of `after` if the loop goes on, or else its results.
    args: Vec<Operand<AnyType>>,
}
