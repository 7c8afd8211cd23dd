//! What may be inlined where.
//!
//! Inlining takes the consent of the call, of the function, and of each op in the function's body. Most ops consent
//! without a word: see [`Inlinable`].

use irdl_macros::irdl_interface;

use crate::interfaces::AnyCallLike;
use crate::rewrite::Rewriter;
use crate::storage::{Block, Ir, Op, Value};

/// An op that decides whether it may be copied from a function into that function's caller.
///
/// An op without this interface may be if it states its memory effects, or is a call or a terminator. All that could
/// tie such an op to its function is declared, and the inliner checks it: a buffer on the stack, a
/// [`DependsOnEnclosing`](crate::traits::DependsOnEnclosing) trait, and the rules of its verifier. Any other op may
/// do anything, such as look at the stack frame, so it keeps its function from being inlined.
#[irdl_interface]
pub trait Inlinable {
    /// Whether the op means the same in the place of `call`.
    fn can_inline_at(self, _ir: &Ir, _call: AnyCallLike) -> bool {
        true
    }
}

/// A [`CallLike`](crate::CallLike) op that does no more than run its function and wait for it.
#[irdl_interface]
pub trait InlinableCall {
    /// Whether the function's body may take the place of this call.
    fn allows_inlining(self, _ir: &Ir) -> bool {
        true
    }
}

/// A [`FunctionLike`](crate::FunctionLike) op that does no more than run its body. It must be isolated from above.
#[irdl_interface]
pub trait InlinableFunction {
    /// Whether `terminator`, which ends a block of the body, returns its operands to the caller.
    fn is_return(self, ir: &Ir, terminator: Op) -> bool;

    /// Whether the body may take the place of `call`.
    fn allows_inlining_at(self, _ir: &Ir, _call: AnyCallLike) -> bool {
        true
    }
}

/// An op whose regions may get more blocks, so that a function of several blocks can be inlined into them.
#[irdl_interface]
pub trait HoldsBranches {
    /// Creates a terminator that jumps to `destination`, and passes it `arguments`.
    fn create_jump(self, rewriter: &mut Rewriter<'_>, destination: Block, arguments: &[Value]);
}

/// An op that allocates on the stack, and whose dialect can give that memory back before the function ends.
#[irdl_interface]
pub trait ScopedAllocation {
    /// Creates an op that runs `ops`, frees what they have put on the stack, and has `results` as its results.
    fn enclose_in_scope(self, rewriter: &mut Rewriter<'_>, ops: &[Op], results: &[Value]) -> Op;
}
