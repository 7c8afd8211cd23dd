//! Frees every buffer of a bufferized program, and makes its life as short as its uses allow.

use irdl_ir::prelude::*;

use super::buffers::{Local, Owners, allocate_late, clear_unset_flags};
use super::functions;
use super::temporaries::{Temporary, temporaries};
use crate::buffer_flow::Escapes;
use crate::cleanup::{CanonicalizePass, CsePass};
use crate::dealloc::{
    DeallocationOptions, Lowering, MANUAL_DEALLOCATION, convert_to_memref, deallocate_buffers,
    simplify_deallocations,
};
use crate::placement::{Placement, move_frees_up};

/// Up to this many buffers that may show one allocation are compared pair by pair, which needs no allocation and no call.
const MOST_IN_LINE: usize = 6;

/// Returns each function with its temporaries. Unless the program `is_clean`, it is also canonicalized.
pub(super) fn free_buffers(
    root: Op,
    rw: &mut Rewriter<'_>,
    state: &mut PassState,
    escapes: &mut Escapes,
    is_clean: bool,
) -> Result<Vec<(AnyFunctionLike, Vec<Temporary>)>, Diagnostic> {
    let owners: Vec<Owners> = functions(rw, root).into_iter().map(|it| Owners::of(rw, it, escapes)).collect();
    if is_clean && owners.iter().all(|it| it.are_all_known) {
        return Ok(owners.iter().map(|it| (it.function, free_only_locals(rw, it))).collect());
    }

    let locals: Vec<Local> = owners.into_iter().flat_map(|it| it.locals).collect();
    free_by_ownership(root, rw, state, &locals)?;
    // The new frees and comparisons of addresses let no argument escape, though they may look as if they did.
    escapes.update_calls(rw, root);
    let functions = functions(rw, root).into_iter();
    Ok(functions.map(|function| (function, shorten_lives(rw, function, escapes))).collect())
}

/// Finishes a function that needs no ownership, and returns its temporaries.
fn free_only_locals(rw: &mut Rewriter<'_>, owners: &Owners) -> Vec<Temporary> {
    let mut temporaries = Vec::new();
    // Of the buffers that die at one op, the latest is freed first.
    for local in owners.locals.iter().rev() {
        let free = local.free(rw);
        temporaries.extend(Temporary::of(rw, local.op, free));
    }
    allocate_late(rw, owners.function);
    temporaries
}

fn free_by_ownership(root: Op, rw: &mut Rewriter<'_>, state: &mut PassState, locals: &[Local]) -> Verified {
    // Deallocation leaves alone what is marked as manual.
    let marked: Vec<Op> = locals.iter().flat_map(|local| [local.op, local.free(rw)]).collect();
    marked.iter().for_each(|&op| rw.set_attribute(op, MANUAL_DEALLOCATION, Attribute::UNIT));
    let options = DeallocationOptions { frees_early: true, ..DeallocationOptions::default() };
    deallocate_buffers(rw, root, options)?;
    marked.into_iter().for_each(|op| rw.remove_attribute(op, MANUAL_DEALLOCATION));

    CanonicalizePass::default().run(root, rw, state)?;
    simplify_deallocations(rw, root)?;
    let revision = rw.revision();
    clear_unset_flags(rw, root);
    if rw.revision() != revision {
        CanonicalizePass::default().run(root, rw, state)?;
        simplify_deallocations(rw, root)?;
    }
    convert_to_memref(rw, root, Lowering { most_in_line: MOST_IN_LINE, ..Lowering::PLAIN })?;
    state.invalidate_analyses();
    CsePass.run(root, rw, state)?;
    CanonicalizePass::default().run(root, rw, state)
}

/// Moves allocations down and frees up, and returns the function's temporaries.
fn shorten_lives(rw: &mut Rewriter<'_>, function: AnyFunctionLike, escapes: &Escapes) -> Vec<Temporary> {
    allocate_late(rw, function);
    let placement = Placement::with_escapes(rw, *function, escapes);
    move_frees_up(rw, &placement);
    temporaries(rw, &placement)
}
