//! The kinds of error, for a caller that must do more than show one.
//!
//! The place that raises an error may give it a kind. Otherwise it gets one where it leaves the parser, the verifier,
//! the pass manager or the interpreter. So the errors of any dialect or pass have a kind, without a line written for it.

/// What went wrong, as [`Diagnostic::kind`](crate::Diagnostic::kind) tells it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum DiagnosticKind {
    /// The text cannot be read as a program: a token is out of place, or a name is not defined.
    Syntax,
    /// The context does not know an op, a type, an attribute or their dialect.
    Unregistered,
    /// An op, a type or an attribute breaks a rule of its declaration, or of the verifier.
    InvalidIr,
    /// The work passes one of the [`limits`](crate::limits), or a limit on a run.
    Limit,
    /// No pass of this name is registered.
    UnknownPass,
    /// An option of a pass, a flag or the text of a pipeline is wrong.
    BadOption,
    /// A pass has failed, or has refused its input.
    PassFailed,
    /// A conversion has left an op that its target does not allow.
    IllegalOp,
    /// A program does something else after a pass than it did before.
    Miscompiled,
    /// A program has done something wrong while it ran.
    Run(RunFault),
    /// The interpreter cannot run a program, which may well be right.
    CannotRun,
    /// A file or a stream cannot be read or written. The [cause](crate::Diagnostic::cause) is the
    /// [`std::io::Error`].
    Io,
    /// None of these. Warnings and remarks have this kind, and so has an error that was just made.
    Other,
}

/// What a running program has done wrong.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum RunFault {
    /// It reaches outside a tensor or a buffer.
    OutOfBounds,
    /// It uses a buffer or a tensor that was freed.
    UseAfterFree,
    /// It frees a buffer twice, or one that is not its own to free.
    InvalidFree,
    /// It never frees a buffer.
    Leak,
    /// It relies on memory that was never written, or on an undefined result, as that of a division by zero.
    UndefinedValue,
    /// It writes to a constant.
    WriteToConstant,
    /// It touches memory that a background transfer is still using.
    DataRace,
    /// It needs more stack than there is.
    StackOverflow,
    /// Anything else, such as a failed assertion.
    Other,
}

impl From<RunFault> for DiagnosticKind {
    fn from(fault: RunFault) -> Self {
        Self::Run(fault)
    }
}
