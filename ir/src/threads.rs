//! Sharing work among threads, with results in the order that one thread would give.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, mpsc};
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::{Context, Ir, Op};

/// About how many ops make one task. A debug build shares even the least work, so that tests find code that
/// could not be shared.
pub(crate) const OPS_PER_TASK: usize = if cfg!(debug_assertions) { 4 } else { 150 };

/// How many results may wait for their turn before the threads do.
const WAITING_RESULTS: usize = 64;

/// As much as a main thread has, which is ample for [`limits::NESTING`](crate::limits::NESTING).
const STACK_BYTES: usize = 8 << 20;

/// The threads of a context, which start when there is first enough to do.
#[derive(Default)]
pub(crate) struct Threads {
    /// With the calling thread; 0 stands for one on each core.
    count: AtomicUsize,
    pool: OnceLock<Option<ThreadPool>>,
    is_busy: AtomicBool,
}

impl Threads {
    pub fn alike(&self) -> Self {
        Self { count: self.count.load(Ordering::Relaxed).into(), ..Self::default() }
    }

    /// The other threads, if there are any and they are free. Work inside shared work is not shared again.
    pub fn enlist(&self) -> Option<Team<'_>> {
        let count = Some(self.count.load(Ordering::Relaxed)).filter(|&count| count != 1)?;
        let pool = self.pool.get_or_init(|| {
            let count = if count == 0 { std::thread::available_parallelism().ok()?.get() } else { count };
            (count > 1).then(|| {
                ThreadPoolBuilder::new().num_threads(count - 1).stack_size(STACK_BYTES).build().ok()
            })?
        });
        let pool = pool.as_ref()?;
        (!self.is_busy.swap(true, Ordering::Acquire)).then(|| Team { pool, is_busy: &self.is_busy })
    }
}

impl Context {
    /// Sets how many threads read, verify, transform and print large programs. 0, the default, stands for one
    /// on each core. Results never depend on it.
    ///
    /// Once threads have started, it only turns them off, with 1, or on again.
    pub fn set_thread_count(&self, count: usize) {
        self.threads.count.store(count, Ordering::Relaxed);
    }
}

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

/// The right to use a context's threads.
pub(crate) struct Team<'a> {
    pool: &'a ThreadPool,
    is_busy: &'a AtomicBool,
}

impl Drop for Team<'_> {
    fn drop(&mut self) {
        self.is_busy.store(false, Ordering::Release);
    }
}

impl Team<'_> {
    /// Does the tasks on all threads, each of which gets its state from `start`, and hands the results to
    /// `consume` in order, on this thread.
    pub fn run<Task: Send, State, Outcome: Send>(
        &self,
        tasks: Vec<Task>,
        start: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Task) -> Outcome + Sync,
        mut consume: impl FnMut(Outcome),
    ) {
        let helpers = self.pool.current_num_threads().min(tasks.len().saturating_sub(1));
        let queue = Mutex::new(tasks.into_iter().enumerate());
        let work_on_next = |state: &mut Option<State>| {
            let (index, task) = queue.lock().unwrap_or_else(PoisonError::into_inner).next()?;
            Some((index, work(state.get_or_insert_with(&start), task)))
        };
        self.pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(WAITING_RESULTS);
            for sender in std::iter::repeat_n(sender, helpers) {
                let work_on_next = &work_on_next;
                scope.spawn(move |_| {
                    let mut state = None;
                    while work_on_next(&mut state).is_some_and(|done| sender.send(done).is_ok()) {}
                });
            }
            let mut state = None;
            let mut waiting = BTreeMap::new();
            let mut turn = 0;
            while let Some((index, outcome)) = receiver
                .try_recv()
                .ok()
                .or_else(|| work_on_next(&mut state))
                .or_else(|| last_outcome(&receiver))
            {
                waiting.insert(index, outcome);
                while let Some(outcome) = waiting.remove(&turn) {
                    consume(outcome);
                    turn += 1;
                }
            }
        });
    }
}

/// Waits for a task that another thread is at. Most end sooner than a sleeping thread could be woken.
fn last_outcome<T>(receiver: &mpsc::Receiver<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < Duration::from_millis(1) {
        match receiver.try_recv() {
            Err(mpsc::TryRecvError::Empty) => std::thread::yield_now(),
            received => return received.ok(),
        }
    }
    receiver.recv().ok()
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
