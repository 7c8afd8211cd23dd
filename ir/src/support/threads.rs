//! Sharing work among threads, with results in the order that one thread would give.
//!
//! The tasks stand in one queue, from which every thread takes the next. Only the calling thread consumes results, and
//! it holds one back until all earlier ones have been consumed:
//!
//! ```text
//! finished:  task 1   task 0   task 2
//! consumed:           0, 1     2
//! ```
//!
//! So if each result depends only on its task, nothing that the caller sees depends on the threads or their timing.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, mpsc};
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// How many results may wait for their turn before the threads do.
const WAITING_RESULTS: usize = 64;

/// As much as a main thread has, which is ample for [`limits::NESTING`](crate::support::limits::NESTING).
const STACK_BYTES: usize = 8 << 20;

/// The threads of a context, which start when there is first enough to do.
#[derive(Default)]
pub(crate) struct Threads {
    /// With the calling thread; 0 stands for one on each core.
    count: AtomicUsize,
    pool: OnceLock<Option<ThreadPool>>,
    is_busy: AtomicBool,
    /// Is handed the code that starts the threads, to run it in the state that they are to inherit.
    starter: OnceLock<Starter>,
}

type Starter = fn(&mut dyn FnMut());

impl Threads {
    pub fn set_count(&self, count: usize) {
        self.count.store(count, Ordering::Relaxed);
    }

    /// Has `starter` start the threads, unless they run already.
    #[cfg(feature = "command-line")]
    pub fn start_within(&self, starter: Starter) {
        self.starter.get_or_init(|| starter);
    }

    fn start(&self) -> Option<ThreadPool> {
        let Some(starter) = self.starter.get() else { return start_pool(self.count()) };
        let mut pool = None;
        starter(&mut || pool = start_pool(self.count()));
        pool
    }

    /// How many there are to be, with the calling thread.
    pub fn count(&self) -> usize {
        match self.count.load(Ordering::Relaxed) {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            count => count,
        }
    }

    /// Threads for another context, which have not started.
    pub fn with_same_count(&self) -> Self {
        Self { count: self.count.load(Ordering::Relaxed).into(), ..Self::default() }
    }

    /// The other threads, if there are any and they are free. Work inside shared work is not shared again.
    pub fn enlist(&self) -> Option<Team<'_>> {
        let count = self.count.load(Ordering::Relaxed);
        if count == 1 {
            return None;
        }
        let pool = self.pool.get_or_init(|| self.start()).as_ref()?;
        let was_busy = self.is_busy.swap(true, Ordering::Acquire);
        if was_busy {
            return None;
        }
        Some(Team { pool, is_busy: &self.is_busy })
    }
}

/// Starts all of `count` threads but the calling one. If the system has none to give, that one does all the work.
fn start_pool(count: usize) -> Option<ThreadPool> {
    if count == 1 {
        return None;
    }
    ThreadPoolBuilder::new().num_threads(count - 1).stack_size(STACK_BYTES).build().ok()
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
            // This takes the only sender, so the channel closes when the last helper is done.
            for sender in std::iter::repeat_n(sender, helpers) {
                let work_on_next = &work_on_next;
                scope.spawn(move |_| {
                    let mut state = None;
                    while let Some(done) = work_on_next(&mut state) {
                        // Nobody receives any more if the calling thread has panicked.
                        if sender.send(done).is_err() {
                            break;
                        }
                    }
                });
            }
            let mut state = None;
            let mut waiting = BTreeMap::new();
            let mut turn = 0;
            // Take a result that is ready, or else do a task, or else wait for those that others are at.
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
