//! Verifying a large program on several threads.
//!
//! One op is the *container*, such as a module with many functions. The threads share the ops directly inside it, and this
//! thread checks all that is outside. Verifying only reads, so the parts cannot disturb each other, and together they cover
//! each op once. All shapes are checked before any semantics, as on one thread, since a hand-written verifier may use the
//! accessors of an op in another part.
//!
//! The answer is only "valid" or "do not know". After any error the caller verifies again on one thread, so the error that
//! is reported never depends on which thread was faster.

use super::SemanticChecker;
use super::structure::ShapeChecker;
use crate::interfaces::{AnySymbolUser, Symbols};
use crate::storage::tasks::{OPS_PER_TASK, largest_container, tasks_of};
use crate::storage::{Ir, Op};

/// The users of symbols in `root`, in order, if it is worth sharing and all else in it is valid. Which error
/// comes first is left to one thread to find.
pub(super) fn verify(root: Op, ir: &Ir, symbols: &mut Symbols) -> Option<Vec<AnySymbolUser>> {
    let container = largest_container(ir, root)?;
    let team = ir.threads.enlist()?;
    let members: Vec<Op> = container.regions(ir).iter().flat_map(|region| region.ops(ir)).collect();
    let tasks = tasks_of(ir, &members, ir.size_directly_inside(container) - members.len())?;

    let mut outside = ShapeChecker::default();
    outside.verify(root, ir, 0, Some(container)).ok()?;
    let depth = members[0].ancestors(ir).take_while(|&op| op != root).count() + 1;
    let verify_shapes = |checker: &mut ShapeChecker, task: &[Op]| {
        task.iter().try_for_each(|&op| checker.verify(op, ir, depth, None)).ok()?;
        Some(std::mem::take(&mut checker.unsettled))
    };
    let mut is_valid = true;
    let mut walks = Vec::new();
    team.run(tasks, ShapeChecker::default, verify_shapes, |walk| match walk {
        Some(walk) => walks.push(walk),
        None => is_valid = false,
    });
    if !is_valid {
        return None;
    }

    let mut inside = Vec::new();
    team.run(
        walks,
        || SemanticChecker::new(root, Symbols::new()),
        |checker, walk| checker.verify(ir, &walk).ok(),
        |users| match users {
            Some(users) => inside.extend(users),
            None => is_valid = false,
        },
    );
    if !is_valid {
        return None;
    }

    let mut users = SemanticChecker::new(root, symbols).verify(ir, &outside.unsettled).ok()?;
    // Nearly always there is no user outside, and otherwise a walk gives the order.
    if users.is_empty() {
        users = inside;
    } else if !inside.is_empty() {
        users = root.walk(ir).collect();
    }
    Some(users)
}

/// Succeeds if the `users` are enough to be worth sharing, and all their references are valid.
pub(super) fn verify_symbol_uses(users: &[AnySymbolUser], ir: &Ir) -> Option<()> {
    if users.len() < 8 * OPS_PER_TASK {
        return None;
    }
    let team = ir.threads.enlist()?;
    let are_valid = |symbols: &mut Symbols, task: &[AnySymbolUser]| {
        task.iter().all(|user| user.verify_symbol_uses(ir, symbols).is_ok())
    };
    let mut is_valid = true;
    team.run(users.chunks(OPS_PER_TASK).collect(), Symbols::new, are_valid, |verdict| is_valid &= verdict);
    is_valid.then_some(())
}
