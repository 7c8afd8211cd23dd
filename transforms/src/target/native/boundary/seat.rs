//! Stops a thread that runs generated code, when that crashes or is no longer wanted.
//!
//! Such code cannot be unwound, so its thread is *parked*: it notes why, and then sleeps for ever, inside the signal's handler if
//! need be. It holds no lock of ours, since it is only interrupted in generated code. The caller waits on another thread, sees
//! the note, and reports an error. The cost is one idle thread for each run that fails.

use std::cell::Cell;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU8, AtomicUsize};

/// What a thread is doing for a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// Nothing that touches the program's memory.
    Outside,
    /// It runs generated code.
    InCode,
    /// It runs a function of ours on behalf of that.
    InHook,
    Parked,
}

/// The place of one thread in a run.
#[derive(Default)]
pub struct Seat {
    state: AtomicU8,
    thread: AtomicUsize,
    is_dismissed: AtomicBool,
    /// The signal by which it has crashed, or 0.
    signal: AtomicI32,
}

thread_local! {
    /// The seat of this thread, for the signal's handler.
    static CURRENT: Cell<*const Seat> = const { Cell::new(std::ptr::null()) };
}

impl Seat {
    /// Runs `work` on this thread, which until then is parked if it crashes.
    pub fn occupy<T>(&self, work: impl FnOnce() -> T) -> T {
        self.thread.store(system::prepare_thread(), SeqCst);
        let outer = CURRENT.replace(self);
        self.switch(State::InCode);
        let outcome = work();
        self.switch(State::Outside);
        CURRENT.set(outer);
        outcome
    }

    /// Notes what this thread does next, and parks it if the run is over.
    pub fn switch(&self, state: State) {
        self.state.store(state as u8, SeqCst);
        if self.is_dismissed.load(SeqCst) {
            self.park();
        }
    }

    pub fn park(&self) -> ! {
        self.state.store(State::Parked as u8, SeqCst);
        loop {
            std::thread::sleep(std::time::Duration::MAX);
        }
    }

    fn is(&self, state: State) -> bool {
        self.state.load(SeqCst) == state as u8
    }

    /// What has made its thread crash, if anything has.
    pub fn crash(&self) -> Option<&'static str> {
        Some(self.signal.load(SeqCst)).filter(|&signal| signal != 0).map(system::describe)
    }

    /// Returns once its thread touches the program's memory no more, and never will.
    pub fn dismiss(&self) {
        self.is_dismissed.store(true, SeqCst);
        while !self.is(State::Outside) && !self.is(State::Parked) {
            system::interrupt(self.thread.load(SeqCst));
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }
}

#[cfg(unix)]
mod system {
    use std::sync::OnceLock;

    use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP, SIGURG, c_int, sigaction};

    use super::{CURRENT, SeqCst, State};

    /// The crashes, and the signal that interrupts, which does nothing by default.
    const SIGNALS: [c_int; 7] = [SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT, SIGURG];
    const HANDLER_STACK_BYTES: usize = 64 << 10;

    /// What the process did at each of those signals before.
    static EARLIER: OnceLock<[sigaction; SIGNALS.len()]> = OnceLock::new();

    thread_local! {
        /// The handler needs a stack of its own, since the crash may be that the thread's has overflowed.
        static HANDLER_STACK: Vec<u8> = {
            let mut memory = vec![0; HANDLER_STACK_BYTES];
            let stack = libc::stack_t { ss_sp: memory.as_mut_ptr().cast(), ss_flags: 0, ss_size: memory.len() };
            // SAFETY: the memory lasts as long as the thread.
            unsafe { libc::sigaltstack(&stack, std::ptr::null_mut()) };
            memory
        };
    }

    /// Makes sure that the handler can run on this thread, and gives the thread's id.
    pub fn prepare_thread() -> usize {
        HANDLER_STACK.with(|_| ());
        // SAFETY: a `sigaction` of zeros is valid, and the handler only uses atomics, `sigaction`, `raise` and `nanosleep`.
        unsafe {
            EARLIER.get_or_init(|| {
                SIGNALS.map(|signal| {
                    let [mut action, mut earlier]: [sigaction; 2] = std::mem::zeroed();
                    action.sa_sigaction = handle as *const () as usize;
                    action.sa_flags = libc::SA_ONSTACK | libc::SA_RESTART;
                    sigaction(signal, &action, &mut earlier);
                    earlier
                })
            });
            libc::pthread_self() as usize
        }
    }

    extern "C" fn handle(signal: c_int) {
        // SAFETY: `Seat::occupy` borrows the seat for as long as it is current.
        let seat = unsafe { CURRENT.get().as_ref() };
        match seat {
            Some(seat) if signal == SIGURG && seat.is(State::InCode) => seat.switch(State::InCode),
            _ if signal == SIGURG => {}
            Some(seat) => {
                seat.signal.store(signal, SeqCst);
                seat.park();
            }
            // The crash is not ours. It happens again after the return, and then goes to the earlier handler.
            None => {
                let position = SIGNALS.iter().position(|&own| own == signal);
                // SAFETY: the action is one that the system has given out, or else the default.
                unsafe {
                    let earlier = EARLIER.get().zip(position).map_or(std::mem::zeroed(), |(all, at)| all[at]);
                    sigaction(signal, &earlier, std::ptr::null_mut());
                    if signal != SIGSEGV && signal != SIGBUS {
                        libc::raise(signal);
                    }
                }
            }
        }
    }

    pub fn interrupt(thread: usize) {
        // SAFETY: the thread belongs to the engine's pool, which outlives the run.
        unsafe { libc::pthread_kill(thread as libc::pthread_t, SIGURG) };
    }

    pub fn describe(signal: c_int) -> &'static str {
        match signal {
            SIGSEGV | SIGBUS => "it used an invalid address, or overflowed the stack",
            SIGABRT => "it called `abort`",
            SIGFPE => "it divided by zero",
            _ => "it reached code that must not be reached",
        }
    }
}

/// Elsewhere a crash ends the process, and a thread stops only when it next calls a hook.
#[cfg(not(unix))]
mod system {
    pub fn prepare_thread() -> usize {
        0
    }

    pub fn interrupt(_: usize) {}

    pub fn describe(_: i32) -> &'static str {
        "it got a signal"
    }
}
