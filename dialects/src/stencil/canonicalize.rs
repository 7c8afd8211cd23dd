//! Removing the inputs and results that a stencil does not need.

use foldhash::HashMap;
use irdl_ir::prelude::*;

use super::ApplyOp;
use crate::support::retained;

/// Lets the body read each input through only one argument.
pub fn merge_repeated_arguments(apply: ApplyOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let mut first = HashMap::default();
    let mut repeated = Vec::new();
    for (input, argument) in apply.inputs(rewriter) {
        let first = *first.entry(input).or_insert(argument);
        rewriter.replace_all_uses(argument, first);
        repeated.push(argument != first);
    }
    drop_arguments(apply, rewriter, &repeated)
}

/// Removes the inputs that the body does not read.
pub fn drop_unused_arguments(apply: ApplyOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let unused: List<bool> =
        apply.body(rewriter).arguments(rewriter).map(|it| !it.is_used(rewriter)).collect();
    drop_arguments(apply, rewriter, &unused)
}

fn drop_arguments(apply: ApplyOp, rewriter: &mut Rewriter<'_>, dropped: &[bool]) -> Matched {
    if !dropped.contains(&true) {
        return None;
    }
    apply.set_args(rewriter, &retained(apply.args(rewriter), dropped));
    rewriter.erase_arguments(apply.body(rewriter), |index| dropped[index]);
    Some(())
}

/// Removes the results that nothing uses, as long as one remains.
pub fn drop_unused_results(apply: ApplyOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let unused: List<bool> = apply.res(rewriter).iter().map(|result| !result.is_used(rewriter)).collect();
    if !unused.contains(&true) || !unused.contains(&false) {
        return None;
    }
    let end = apply.terminator(rewriter);
    let returned = end.arg(rewriter);
    end.set_arg(rewriter, &retained(returned.chunks(end.tile_size(rewriter)), &unused).concat());

    let types = retained(apply.result_types(rewriter), &unused);
    let new = apply.rebuild(rewriter, &types, &[]);
    for (old, new) in retained(apply.res(rewriter), &unused).into_iter().zip(new.res(rewriter)) {
        rewriter.replace_all_uses(old, new);
    }
    rewriter.erase_op(apply);
    Some(())
}
