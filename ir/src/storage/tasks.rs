//! Cutting lists of ops into tasks for several threads.

use crate::storage::{Ir, Op};

/// About how many ops make the smallest task. A debug build shares even the least work, so that tests find code that
/// could not be shared.
pub(crate) const OPS_PER_TASK: usize = if cfg!(debug_assertions) { 4 } else { 150 };

impl Ir {
    /// The result of `read` for each of `ops`, in order, worked out on several threads where that pays.
    pub fn map_ops<T: Send>(&self, ops: &[Op], read: impl Fn(Op) -> T + Sync) -> Vec<T> {
        let read_one = |&op: &Op| {
            self.load_inside(op);
            read(op)
        };
        let read_all = |ops: &[Op]| -> Vec<T> { ops.iter().map(read_one).collect() };
        let Some(tasks) = tasks_of(self, ops, 0) else { return read_all(ops) };
        let Some(team) = self.threads.enlist() else { return read_all(ops) };
        let mut results = Vec::with_capacity(ops.len());
        team.run(tasks, || (), |(), task| read_all(task), |done| results.extend(done));
        results
    }
}

/// Cuts `ops` into tasks of about equal size, unless they are too little work to share.
///
/// The size of an isolated op is known from its unit. That of any other op would take a walk, so the caller gives
/// `nested_count`, the number of ops inside all of those, and each is taken to hold an equal share.
pub(crate) fn tasks_of<'a>(ir: &Ir, ops: &'a [Op], nested_count: usize) -> Option<Vec<&'a [Op]>> {
    let first = *ops.first()?;
    let share = 1 + nested_count / ops.len();
    let mut tasks = Vec::new();
    if ir.has_isolated_beside(first) {
        let size_of = |op: &Op| share + if op.definition(ir).is_isolated() { ir.size_inside(*op) } else { 0 };
        let sizes: Vec<usize> = ops.iter().map(size_of).collect();
        let wanted = task_size(sizes.iter().sum());
        let mut start = 0;
        let mut size = 0;
        for (index, own_size) in sizes.into_iter().enumerate() {
            size += own_size;
            if size >= wanted || index + 1 == ops.len() {
                tasks.push(&ops[start..=index]);
                start = index + 1;
                size = 0;
            }
        }
    } else {
        tasks.extend(ops.chunks(task_size(ops.len() * share).div_ceil(share)));
    }
    if tasks.len() > 1 { Some(tasks) } else { None }
}

/// How many of `total` ops make one task. A large program gets larger tasks, since each has a cost of its own.
fn task_size(total: usize) -> usize {
    (total / 128).clamp(OPS_PER_TASK, 8 * OPS_PER_TASK)
}

/// The op in `root` whose contents are best shared among threads, if there is enough: a module with its
/// functions, or else the function that is most of the program.
pub(crate) fn largest_container(ir: &Ir, root: Op) -> Option<Op> {
    let size = ir.size_inside(root);
    if size <= 20 * OPS_PER_TASK || !root.definition(ir).is_isolated() {
        return None;
    }
    for member in root.regions(ir).iter().flat_map(|region| region.ops(ir)) {
        // The members share a unit. If that has no isolated op, there is no need to look at the rest.
        if !ir.has_isolated_beside(member) {
            break;
        }
        if member.definition(ir).is_isolated() && ir.size_inside(member) > size / 4 * 3 {
            return Some(largest_container(ir, member).unwrap_or(root));
        }
    }
    Some(root)
}
