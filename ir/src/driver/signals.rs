//! Keeps Ctrl-C and its kin from ending the process in the middle of replacing a file.

/// Runs `action` with the signals that ask a process to end blocked on this thread. One that arrives meanwhile
/// takes effect afterwards. No handler is installed, so a signal that the caller handles or ignores stays so.
#[cfg(unix)]
pub fn postponed<T>(action: impl FnOnce() -> T) -> T {
    use nix::sys::signal::{SigSet, SigmaskHow, Signal};

    let signals = SigSet::from_iter([Signal::SIGHUP, Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTERM]);
    let previous = signals.thread_swap_mask(SigmaskHow::SIG_BLOCK).expect("the mask is valid");
    let outcome = action();
    previous.thread_set_mask().expect("the mask was in force before");
    outcome
}

/// Other systems have no signals to block.
#[cfg(not(unix))]
pub fn postponed<T>(action: impl FnOnce() -> T) -> T {
    action()
}
