//! How the iterations of a parallel loop put their parts into the tensors that they share.

use irdl_macros::irdl_interface;

use crate::definition::traits::OpTrait;
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Use, Value};

/// An op that puts one iteration's part into a tensor that all iterations share.
#[irdl_interface]
pub trait ParallelCombining {
    /// The operand that is the shared tensor.
    fn updated_destination(self, ir: &Ir) -> Use;

    /// Creates an op that does the same to `destination` outside any loop, and returns the updated tensor.
    fn update_alone(self, rewriter: &mut Rewriter<'_>, destination: Value) -> Value;
}

/// The op ends a parallel loop's body, and its region holds that loop's [`ParallelCombining`] ops.
pub struct CombinesInParallel;

impl OpTrait for CombinesInParallel {}
