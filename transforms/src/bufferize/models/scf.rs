//! Conditionals, scopes and loops, of `scf` and of other dialects.
//!
//! A loop works in the buffers of its initial values, and its region's arguments are tensors of their own. So
//! nothing from outside may come in through what the loop yields.

use foldhash::HashSet;
use irdl_dialects::scf::*;
use irdl_dialects::{affine, memref};

use super::prelude::*;

use crate::bufferize::AnyBufferizable;

macro_rules! conditionals {
    ($($op:ty),*) => {$(
        impl Bufferizable<Bundled> for $op {
            fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
                rw.bufferize_region_branch(self)
            }
        }
    )*};
}

conditionals!(IfOp, IndexSwitchOp, ExecuteRegionOp, affine::IfOp, memref::AllocaScopeOp);

/// Their parents rewrite them.
macro_rules! yields {
    ($($op:ty),*) => {$(
        impl Bufferizable<Bundled> for $op {
            fn access(self, ir: &Ir, operand: Use, _: &Questions<'_>) -> Access {
                yielded_access(ir, operand)
            }

            fn bufferize(self, _: &mut BufferRewriter<'_, '_>) -> Verified {
                Ok(())
            }
        }
    )*};
}

yields!(YieldOp, affine::YieldOp, memref::AllocaScopeReturnOp);

fn yielded_access(ir: &Ir, operand: Use) -> Access {
    let is_loop = |op: &Op| op.is::<ForOp>(ir) || op.is::<WhileOp>(ir) || op.is::<affine::ForOp>(ir);
    let result =
        operand.op().parent(ir).filter(|it| !is_loop(it)).map(|it| it.result_at(ir, operand.index()));
    result
        .into_iter()
        .fold(Access::read().in_place(), |access, result| access.aliased_by(result, Relation::Equivalent))
}

/// Its loop rewrites it.
impl Bufferizable<Bundled> for ConditionOp {
    fn access(self, _: &Ir, _: Use, _: &Questions<'_>) -> Access {
        Access::read().in_place()
    }

    fn bufferize(self, _: &mut BufferRewriter<'_, '_>) -> Verified {
        Ok(())
    }
}

/// The operands that a terminator passes on, each with the block argument that it would ideally be.
fn carried(
    ir: &Ir,
    analysis: &OneShotAnalysis,
    operands: Uses,
    arguments: &[Value],
) -> Vec<(Use, Option<Value>)> {
    let pairs = operands.enumerate().map(|(index, operand)| (operand, arguments.get(index).copied()));
    pairs.filter(|(operand, _)| analysis.options().is_tensor(ir, operand.value(ir).ty(ir))).collect()
}

fn is_same_buffer(ir: &Ir, analysis: &OneShotAnalysis, (operand, argument): (Use, Option<Value>)) -> bool {
    argument.is_some_and(|argument| analysis.are_equivalent(operand.value(ir), argument))
}

fn require_same_buffers(ir: &Ir, analysis: &OneShotAnalysis, carried: &[(Use, Option<Value>)]) -> Verified {
    let other = carried.iter().find(|&&pair| {
        !analysis.options().allow_return_allocs_from_loops && !is_same_buffer(ir, analysis, pair)
    });
    let Some((operand, _)) = other else { return Ok(()) };
    let message = format!(
        "cannot be bufferized: operand #{} is not the buffer that this iteration was given",
        operand.index()
    );
    Err(operand.op().error(ir, message).help("allow that with the option `allow-return-allocs-from-loops`"))
}

/// The operands whose buffer the next iteration could not call its own: it comes from outside, must not be
/// written, or is also passed on at another place.
fn not_owned(
    ir: &Ir,
    analysis: &OneShotAnalysis,
    block: Block,
    carried: Vec<(Use, Option<Value>)>,
) -> List<Use> {
    let mut passed = HashSet::default();
    let is_shared = |&(operand, argument): &(Use, Option<Value>)| {
        let value = operand.value(ir);
        analysis.aliases_from_outside(ir, value, block, argument)
            || analysis.is_read_only(value)
            || !passed.insert(analysis.alias_set(value))
    };
    carried.into_iter().filter(is_shared).map(|(operand, _)| operand).collect()
}

/// A loop that hands what its one block yields to the next run.
struct CountedLoop {
    inits: Uses,
    /// Its first argument is the induction variable.
    body: Block,
    yielded: Uses,
    always_runs: bool,
}

impl CountedLoop {
    fn of_scf(ir: &Ir, op: ForOp) -> Self {
        let bounds = op.lower_bound(ir).constant_integer(ir).zip(op.upper_bound(ir).constant_integer(ir));
        Self {
            inits: op.init_args_uses(ir),
            body: op.body_block(ir),
            yielded: op.terminator(ir).results_uses(ir),
            always_runs: bounds
                .is_some_and(|(lower, upper)| lower < upper && (!op.unsigned_cmp(ir) || lower >= 0)),
        }
    }

    fn of_affine(ir: &Ir, op: affine::ForOp) -> Self {
        let bounds = op.lower_bound_map(ir).as_constant(ir).zip(op.upper_bound_map(ir).as_constant(ir));
        Self {
            inits: op.inits_uses(ir),
            body: op.body_block(ir),
            yielded: op.terminator(ir).values_uses(ir),
            always_runs: bounds.is_some_and(|(lower, upper)| lower < upper),
        }
    }

    fn access(self, ir: &Ir, operand: Use) -> Access {
        let index = self.inits.index_of(operand).unwrap_or_default();
        let argument = self.body.argument(ir, index + 1);
        let yielded = self.yielded.get(index).map(|yielded| (argument, yielded.value(ir)));
        let relation = Relation::EquivalentIf(yielded.into_iter().collect());
        let access = Access::read().writing(true).aliased_by(operand.op().result_at(ir, index), relation);
        if self.always_runs { access.reading_through(argument) } else { access }
    }

    fn review(self, ir: &Ir, analysis: &OneShotAnalysis) -> Result<List<Use>, Diagnostic> {
        let arguments: List<Value> = self.body.arguments(ir).skip(1).collect();
        let carried = carried(ir, analysis, self.yielded, &arguments);
        require_same_buffers(ir, analysis, &carried)?;
        Ok(not_owned(ir, analysis, self.body, carried))
    }
}

macro_rules! counted_loops {
    ($($op:ty: $described:path),*) => {$(
        impl Bufferizable<Bundled> for $op {
            fn access(self, ir: &Ir, operand: Use, _: &Questions<'_>) -> Access {
                $described(ir, self).access(ir, operand)
            }

            fn review(self, ir: &Ir, analysis: &OneShotAnalysis) -> Result<List<Use>, Diagnostic> {
                $described(ir, self).review(ir, analysis)
            }

            fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
                rw.bufferize_region_branch(self)
            }
        }
    )*};
}

counted_loops!(ForOp: CountedLoop::of_scf, affine::ForOp: CountedLoop::of_affine);

impl Bufferizable<Bundled> for WhileOp {
    fn access(self, ir: &Ir, operand: Use, _: &Questions<'_>) -> Access {
        let index = operand.index();
        let access = Access::read().writing(true);
        let (Some(forwarded), Some(yielded)) =
            (self.condition_op(ir).args_uses(ir).get(index), self.yield_op(ir).results_uses(ir).get(index))
        else {
            return access;
        };
        let before = self.before_block(ir).argument(ir, index);
        let after = self.after_block(ir).argument(ir, index);
        let relation =
            Relation::EquivalentIf(vec![(before, forwarded.value(ir)), (after, yielded.value(ir))]);
        if before.ty(ir) == after.ty(ir) {
            access.aliased_by(self.result_at(ir, index), relation)
        } else {
            access
        }
    }

    fn review(self, ir: &Ir, analysis: &OneShotAnalysis) -> Result<List<Use>, Diagnostic> {
        let before = self.before(ir).arguments(ir);
        let after = self.after(ir).arguments(ir);
        let forwarded = carried(ir, analysis, self.condition_op(ir).args_uses(ir), &before);
        let yielded = carried(ir, analysis, self.yield_op(ir).results_uses(ir), &after);
        require_same_buffers(ir, analysis, &forwarded)?;
        require_same_buffers(ir, analysis, &yielded)?;

        // A buffer that does not go round unchanged is copied on its way into the body and the results.
        let comes_back: HashSet<usize> = yielded
            .iter()
            .filter(|&&pair| is_same_buffer(ir, analysis, pair))
            .map(|pair| pair.0.index())
            .collect();
        let first = self.condition_op(ir).args_uses(ir).range().start;
        let changes = |&pair: &(Use, Option<Value>)| {
            !is_same_buffer(ir, analysis, pair) || !comes_back.contains(&(pair.0.index() - first))
        };
        let mut copies: List<Use> = forwarded.into_iter().filter(changes).map(|pair| pair.0).collect();
        // So a buffer from outside only does harm if the condition's region writes in place.
        if before.iter().any(|&argument| analysis.is_written(argument)) {
            copies.extend(not_owned(ir, analysis, self.after_block(ir), yielded));
        }
        Ok(copies)
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        rw.bufferize_region_branch(self)
    }
}

impl Bufferizable<Bundled> for ForallOp {
    fn schedule(self, ir: &Ir) -> Option<Schedule> {
        let mut ranges = self.lower_bounds(ir).into_iter().zip(self.upper_bounds(ir)).zip(self.steps(ir));
        let runs_once = ranges.all(|((lower, upper), step)| {
            match (lower.constant(ir), upper.constant(ir), step.constant(ir)) {
                (Some(lower), Some(upper), Some(step)) => lower.saturating_add(step) >= upper,
                _ => false,
            }
        });
        Some(if runs_once { Schedule::Exclusive } else { Schedule::Parallel })
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let body = self.body_block(rw);
        let rank = self.rank(rw);
        let mut buffers = List::new();
        // The runs update subviews of each output, so one without strides is copied there and back.
        let mut strided = List::new();
        for output in self.outputs(rw) {
            buffers.push(rw.buffer(output)?);
            strided.push(rw.strided_buffer(output)?);
        }
        let start = InsertionPoint::start(rw, body);
        rw.set_insertion_point(start);
        for (argument, &buffer) in self.shared_arguments(rw).into_iter().zip(&strided) {
            let stand_in = rw.as_tensor(buffer, argument.ty(rw));
            rw.replace_all_uses(argument, stand_in);
        }
        rw.erase_arguments(body, |index| index >= rank);
        self.set_outputs(rw, &[]);

        rw.rebuild_with_results(self, List::new());
        rw.position_before(self);
        for (&updated, &buffer) in strided.iter().zip(&buffers) {
            if updated != buffer {
                rw.copy(updated, buffer)?;
            }
        }
        rw.replace(self, &buffers);
        Ok(())
    }
}

/// The updates in it move out as they are rewritten.
impl Bufferizable<Bundled> for InParallelOp {
    fn schedule(self, _: &Ir) -> Option<Schedule> {
        Some(Schedule::Sealed)
    }

    /// An update cannot go to a copy, so if one would spoil a source, the sources are copied first.
    fn review(self, ir: &Ir, analysis: &OneShotAnalysis) -> Result<List<Use>, Diagnostic> {
        let subsets = self.region(ir).ops(ir).filter_map(|op| op.cast::<AnyBufferizable>(ir)?.subset(ir));
        let mut sources = List::new();
        let mut has_conflict = false;
        for subset in subsets {
            if let Subset::Insertion { source, destination, .. } = subset {
                sources.push(source);
                has_conflict |= analysis.conflict(destination).is_some();
            }
        }
        Ok(if has_conflict { sources } else { List::new() })
    }
}
