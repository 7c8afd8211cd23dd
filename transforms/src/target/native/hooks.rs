//! The functions that generated code calls while it runs, and the state that they share.

use std::cell::{Cell, RefCell};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::mpsc::{Sender, SyncSender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use irdl_ir::interpreter::RunOptions;
use irdl_ir::prelude::*;

use super::boundary::{self, Seat, State};
use super::events::{Event, Site};
use super::heap::Heap;
use super::host::HostFunction;
use super::passing::{Passed, read_words};
use crate::lower::llvm::at_op;

pub const EVENT: &str = "irdl.event";
pub const HOST_CALL: &str = "irdl.host_call";
pub const SHARE: &str = "irdl.share";

/// A loop with less work, in ops, is done sooner than other threads wake up.
pub const LEAST_SHARED_WORK: i64 = 200_000;
/// A shared loop is cut into this many pieces for each thread, since some threads are slower.
const PIECES_PER_THREAD: i64 = 4;

/// The address of the hook with this name.
pub fn find(name: &str) -> Option<usize> {
    let hook = match name {
        EVENT => event as *const (),
        HOST_CALL => host_call as *const (),
        SHARE => share as *const (),
        "_mlir_memref_to_llvm_alloc" => allocate as *const (),
        "_mlir_memref_to_llvm_free" => free as *const (),
        _ => return None,
    };
    Some(hook as usize)
}

/// What the numbers stand for that generated code passes to the hooks.
#[derive(Default)]
pub struct Tables {
    pub sites: Vec<Site>,
    pub host_functions: Vec<HostFunction>,
}

/// What a thread of the run asks of the thread that started it.
pub enum Request {
    /// To call the host function of this number, and to send its result if it has one.
    Call(usize, Vec<Passed>, Option<Sender<Vec<u8>>>),
    /// To end the run.
    Finish(Result<Vec<Passed>, Diagnostic>),
}

/// One call of generated code.
pub struct Run {
    pub tables: Arc<Tables>,
    pub options: RunOptions,
    pub requests: SyncSender<Request>,
    /// One for each thread of the pool.
    pub seats: Vec<Seat>,
    pub heap: Mutex<Heap>,
    pub steps: AtomicU64,
    pub depth: AtomicUsize,
}

thread_local! {
    static RUN: RefCell<Option<Arc<Run>>> = const { RefCell::new(None) };
    /// The site of this thread's latest event, and its amount.
    static LATEST: Cell<Option<(usize, u64)>> = const { Cell::new(None) };
}

impl Run {
    /// The seat of the calling thread, which is one of the pool's.
    pub fn seat(&self) -> &Seat {
        &self.seats[rayon_core::current_thread_index().unwrap_or(0)]
    }

    pub fn heap(&self) -> MutexGuard<'_, Heap> {
        self.heap.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `work`, which calls generated code, on this thread.
    pub fn take_part<T>(self: &Arc<Self>, work: impl FnOnce() -> T) -> T {
        let outer = RUN.replace(Some(Arc::clone(self)));
        LATEST.set(None);
        let outcome = self.seat().occupy(work);
        RUN.set(outer);
        outcome
    }

    /// The latest site of this thread and its amount, which are then forgotten.
    fn latest(&self) -> Option<(&Site, u64)> {
        LATEST.take().map(|(site, amount)| (&self.tables.sites[site], amount))
    }
}

/// Runs the body of a hook. An error ends the run, so generated code never sees one. Outside a run, it does nothing.
fn serve<T: Default>(body: impl FnOnce(&Arc<Run>) -> Result<T, Diagnostic>) -> T {
    let Some(run) = RUN.with_borrow(Clone::clone) else { return T::default() };
    let seat = run.seat();
    seat.switch(State::InHook);
    let value = body(&run).unwrap_or_else(|error| {
        let _ = run.requests.send(Request::Finish(Err(error)));
        seat.park()
    });
    seat.switch(State::InCode);
    value
}

fn at(site: Option<&Site>, error: Diagnostic) -> Diagnostic {
    match site {
        Some(site) => at_op(error.or_kind(RunFault::Other), site.op_name, site.location),
        None => error,
    }
}

fn beyond_limit(message: String, flag: &str) -> Diagnostic {
    Diagnostic::error(message).with_kind(DiagnosticKind::Limit).help(format!("`{flag}` raises the limit"))
}

extern "C" fn event(number: usize, amount: u64) {
    serve(|run| {
        let site = &run.tables.sites[number];
        let RunOptions { max_steps, max_depth, .. } = run.options;
        let mut error = None;
        match &site.event {
            Event::Allocate | Event::Free => LATEST.set(Some((number, amount))),
            Event::Reserve => run.heap().statistics.stack_allocations += 1,
            Event::Copy => run.heap().statistics.bytes_copied += amount,
            Event::Step if run.steps.fetch_add(amount, Relaxed) + amount > max_steps => {
                error = Some(beyond_limit(
                    format!("is reached after more than {max_steps} steps"),
                    "--run-max-steps",
                ));
            }
            Event::Enter if run.depth.fetch_add(1, Relaxed) >= max_depth => {
                error =
                    Some(beyond_limit(format!("nests calls more than {max_depth} deep"), "--run-max-depth"));
            }
            Event::Step | Event::Enter => {}
            Event::Leave => drop(run.depth.fetch_sub(1, Relaxed)),
            Event::Fail(message) => error = Some(Diagnostic::error(message)),
        }
        error.map_or(Ok(()), |error| Err(at(Some(site), error)))
    });
}

extern "C" fn allocate(size: usize) -> usize {
    serve(|run| {
        let (site, bytes) = run.latest().unzip();
        let location = site.map_or(Location::UNKNOWN, |site| site.location);
        run.heap().allocate(size, bytes.unwrap_or(size as u64), location).map_err(|error| at(site, error))
    })
}

extern "C" fn free(address: usize) {
    serve(|run| {
        let (site, _) = run.latest().unzip();
        let memory = run.heap().take(address);
        let error = || {
            Diagnostic::error("frees a buffer that is not on the heap, or not any more")
                .with_kind(RunFault::InvalidFree)
        };
        memory.map(drop).ok_or_else(|| at(site, error()))
    });
}

/// Has the host function of this `number` called. `frame` lists the addresses of its arguments, and of its result.
extern "C" fn host_call(number: usize, frame: usize) {
    serve(|run| {
        let function = &run.tables.host_functions[number];
        let forms = function.forms.as_deref().ok_or_else(|| function.missing())?;
        let count: usize = forms.iter().map(|form| form.argument_count()).sum();
        let has_result = !function.results.is_empty();
        let addresses: Vec<usize> =
            read_words(frame, count + usize::from(has_result)).iter().map(|&word| word as usize).collect();
        let limits = Heap::new(run.options.max_bytes);
        let mut arguments = Vec::new();
        let mut rest = &addresses[..];
        for form in forms {
            let own = rest.split_off(..form.argument_count()).unwrap_or_default();
            arguments.push(form.read_arguments(own, &limits)?);
        }
        // Without a result, the code need not wait.
        let (sender, receiver) = has_result.then(channel).unzip();
        let _ = run.requests.send(Request::Call(number, arguments, sender));
        if let Some(receiver) = receiver {
            let Ok(result) = receiver.recv() else { run.seat().park() };
            boundary::write(rest[0], &result);
        }
        Ok(())
    });
}

/// Runs the loop in the packed function at `address` on all threads. `frame` lists the addresses of its `count` arguments, of
/// which the first are the two bounds and the step. One iteration takes about `work` ops.
extern "C" fn share(address: usize, frame: usize, count: usize, work: i64) {
    let Some(run) = RUN.with_borrow(Clone::clone) else { return };
    run.seat().switch(State::InHook);
    let arguments: Vec<usize> = read_words(frame, count).iter().map(|&word| word as usize).collect();
    let [lower, upper, step] = [0, 1, 2].map(|at| read_words(arguments[at], 1)[0]);
    let iterations =
        if upper > lower && step > 0 { upper.abs_diff(lower).div_ceil(step as u64) as i64 } else { 0 };
    let threads = (run.seats.len() as i64).min(iterations);
    if threads < 2 || iterations.saturating_mul(work) < LEAST_SHARED_WORK {
        run.seat().switch(State::InCode);
        return boundary::call_packed(address, &arguments);
    }
    let piece = (iterations / (threads * PIECES_PER_THREAD)).max(1) as u64;
    let next = AtomicU64::new(0);
    let take_pieces = || {
        let mut own = arguments.clone();
        run.take_part(|| {
            while let first = next.fetch_add(piece, Relaxed)
                && first < iterations as u64
            {
                let start = lower.wrapping_add((first as i64).wrapping_mul(step));
                let bounds = [start, start.saturating_add((piece as i64).saturating_mul(step)).min(upper)];
                own[..2].copy_from_slice(
                    &bounds.each_ref().map(|bound| std::ptr::from_ref(bound).expose_provenance()),
                );
                boundary::call_packed(address, &own);
            }
        });
    };
    run.seat().switch(State::Outside);
    rayon_core::scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| take_pieces()));
        take_pieces();
    });
    run.seat().switch(State::InCode);
}
