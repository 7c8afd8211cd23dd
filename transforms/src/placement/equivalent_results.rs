//! `--drop-equivalent-buffer-results`.

use irdl_dialects::func::FuncOp;
use irdl_dialects::memref::CastOp;
use irdl_ir::prelude::*;

use super::boundary::{argument_index, changeable_functions, drop_results, rebuild_call};

/// How many casts are looked through. In unreachable code they may form a cycle.
const MOST_CASTS: usize = 64;

/// Removes the results of private functions that are always one of their arguments, perhaps cast.
#[irdl_pass(name = "drop-equivalent-buffer-results")]
#[non_exhaustive]
pub struct DropEquivalentBufferResultsPass;

impl Pass for DropEquivalentBufferResultsPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        drop_equivalent_buffer_results(rewriter, root);
        Ok(())
    }
}

/// Does the work of [`DropEquivalentBufferResultsPass`] for the functions directly in `module`.
pub fn drop_equivalent_buffer_results(rewriter: &mut Rewriter<'_>, module: impl Into<Op>) {
    let module = module.into();
    let members = module.regions(rewriter).iter().flat_map(|region| region.ops(rewriter));
    // Finding the calls takes a search of the whole module.
    if members
        .filter_map(|op| op.cast(rewriter))
        .all(|function| needless_results(rewriter, function).is_none())
    {
        return;
    }
    for (function, calls) in changeable_functions(rewriter, module) {
        let Some(arguments) = needless_results(rewriter, function) else { continue };
        drop_results(rewriter, function, &arguments);
        for call in calls {
            rewriter.position_before(call);
            let passed = call.arguments(rewriter);
            let types = call.result_types(rewriter).collect::<List<_>>();
            let replace = |(argument, ty): (&Option<usize>, Type)| {
                Some(CastOp::if_needed(rewriter, passed[(*argument)?], ty))
            };
            let replacements: List<_> = arguments.iter().zip(types).map(replace).collect();
            rebuild_call(rewriter, call, &[], &replacements);
        }
    }
}

/// The [`equivalent_arguments`], if they let the function drop a result.
fn needless_results(ir: &Ir, function: FuncOp) -> Option<List<Option<usize>>> {
    if function.visibility(ir) == Visibility::Public {
        return None;
    }
    Some(equivalent_arguments(ir, function)).filter(|arguments| arguments.iter().any(Option::is_some))
}

/// For each result, the argument that every return gives for it.
fn equivalent_arguments(ir: &Ir, function: FuncOp) -> List<Option<usize>> {
    let argument = |returned: Value| {
        let sources =
            std::iter::successors(Some(returned), |value| Some(value.defined_by::<CastOp>(ir)?.source(ir)));
        let source = sources.take(MOST_CASTS).last()?;
        let buffer_types =
            source.ty(ir).cast::<BaseMemRefType>(ir).zip(returned.ty(ir).cast::<BaseMemRefType>(ir));
        let fits = buffer_types.is_none_or(|(from, to)| from == to || from.can_cast_to(ir, to));
        if fits { argument_index(ir, function, source) } else { None }
    };
    let mut returns = function.returns(ir);
    let Some(first) = returns.next() else { return List::new() };
    let mut agreed: List<Option<usize>> = first.values(ir).into_iter().map(argument).collect();
    for exit in returns {
        for (agreed, returned) in agreed.iter_mut().zip(exit.values(ir)) {
            if *agreed != argument(returned) {
                *agreed = None;
            }
        }
    }
    agreed
}
