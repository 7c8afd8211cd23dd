//! Verifying a large program on several threads.

use super::SemanticChecker;
use super::structure::verify_shapes;
use crate::analysis::repeats::Repeats;
use crate::interfaces::{AnySymbolUser, Symbols};
use crate::storage::tasks::{largest_container, tasks_of};
use crate::storage::{Ir, Op};

/// The users of symbols in `root`, in order, if it is worth sharing and all else in it is valid. Which error
/// comes first is left to one thread to find.
pub(super) fn verify(root: Op, ir: &Ir, symbols: &mut Symbols) -> Option<Vec<AnySymbolUser>> {
    let container = largest_container(ir, root)?;
    let team = ir.threads.enlist()?;
    let members: Vec<Op> = container.regions(ir).iter().flat_map(|region| region.ops(ir)).collect();
    let tasks = tasks_of(ir, &members, ir.size_directly_inside(container) - members.len())?;

    verify_shapes(root, ir, 0, Some(container), &mut Repeats::default()).ok()?;
    let depth = members[0].ancestors(ir).take_while(|&op| op != root).count() + 1;
    let mut is_valid = true;
    team.run(
        tasks.clone(),
        Repeats::default,
        |repeats, task| task.iter().all(|&op| verify_shapes(op, ir, depth, None, repeats).is_ok()),
        |has_shape| is_valid &= has_shape,
    );
    is_valid.then_some(())?;

    let mut inside = Some(Vec::new());
    let verify_task = |checker: &mut SemanticChecker<Symbols>, task: &[Op]| {
        task.iter().try_fold(Vec::new(), |mut users, &op| {
            users.extend(checker.verify(ir, op, None).ok()?);
            Some(users)
        })
    };
    team.run(
        tasks,
        || SemanticChecker::new(root, Symbols::new()),
        verify_task,
        |users| match (&mut inside, users) {
            (Some(inside), Some(users)) => inside.extend(users),
            _ => inside = None,
        },
    );
    let inside = inside?;
    let mut users = SemanticChecker::new(root, symbols).verify(ir, root, Some(container)).ok()?;
    // Nearly always there is no user outside, and otherwise a walk gives the order.
    if users.is_empty() {
        users = inside;
    } else if !inside.is_empty() {
        users = root.walk(ir).collect();
    }
    Some(users)
}
