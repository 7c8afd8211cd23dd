//! Cutting lists of ops into tasks for several threads.

use crate::storage::{Ir, Op};

/// About how many ops make one task. A debug build shares even the least work, so that tests find code that
/// could not be shared.
pub(crate) const OPS_PER_TASK: usize = if cfg!(debug_assertions) { 4 } else { 150 };

impl Ir {
    /// The result of `read` for each of `ops`, in order, worked out on several threads where that pays.
    pub fn map_ops<T: Send>(&self, ops: &[Op], read: impl Fn(Op) -> T + Sync) -> Vec<T> {
        let mut results = Vec::with_capacity(ops.len());
        let read_task = |(): &mut (), task: &[Op]| task.iter().map(|&op| read(op)).collect::<Vec<T>>();
        match tasks_of(self, ops, 0).and_then(|tasks| Some((tasks, self.threads.enlist()?))) {
            Some((tasks, team)) => team.run(tasks, || (), read_task, |done| results.extend(done)),
            None => results.extend(ops.iter().map(|&op| read(op))),
        }
        results
    }
}

/// Cuts `ops` into tasks of about equal size, unless they are too little work to share. `unseen` ops are
/// nested in them, and not in units of their own.
pub(crate) fn tasks_of<'a>(ir: &Ir, ops: &'a [Op], unseen: usize) -> Option<Vec<&'a [Op]>> {
    let share = 1 + unseen / ops.len().max(1);
    if ops.first().is_some_and(|&op| !ir.has_isolated_beside(op)) {
        return Some(ops.chunks(OPS_PER_TASK.div_ceil(share)).collect())
            .filter(|tasks: &Vec<_>| tasks.len() > 1);
    }
    let mut size = 0;
    let is_last = |op: &Op| {
        size += share + if op.definition(ir).is_isolated() { ir.size_inside(*op) } else { 0 };
        size >= OPS_PER_TASK && std::mem::take(&mut size) > 0
    };
    let tasks = ops.split_inclusive(is_last).collect::<Vec<_>>();
    (tasks.len() > 1).then_some(tasks)
}

/// The op in `root` whose contents are best shared among threads, if there is enough: a module with its
/// functions, or else the function that is most of the program.
pub(crate) fn largest_container(ir: &Ir, root: Op) -> Option<Op> {
    let size = Some(ir.size_inside(root))
        .filter(|&size| size > 20 * OPS_PER_TASK && root.definition(ir).is_isolated())?;
    let members = root.regions(ir).iter().flat_map(|region| region.ops(ir));
    let mut members = members.take_while(|&op| ir.has_isolated_beside(op));
    let largest = members.find(|&op| op.definition(ir).is_isolated() && ir.size_inside(op) > size / 4 * 3);
    Some(largest.and_then(|op| largest_container(ir, op)).unwrap_or(root))
}
