//! The place where a rewriter puts new ops.

use crate::storage::{Block, Definition, Ir, Op, Value};

/// Where new ops go.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum InsertionPoint {
    /// Before this op.
    Before(Op),
    /// At the end of this block.
    End(Block),
    /// Nowhere, on purpose: new ops stand in no block, and are moved into one later.
    Detached,
    /// No place has been chosen. A builder panics here, unless its op is isolated from above, as a module is.
    Unset,
}

impl InsertionPoint {
    /// Directly after `op`.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn after(ir: &Ir, op: Op) -> Self {
        match op.next_op(ir) {
            Some(next) => Self::Before(next),
            None => op.block(ir).map_or(Self::Unset, Self::End),
        }
    }

    /// At the start of `block`.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn start(ir: &Ir, block: Block) -> Self {
        block.first_op(ir).map_or(Self::End(block), Self::Before)
    }

    /// The first place where `value` can be used.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn after_value(ir: &Ir, value: Value) -> Self {
        match value.definition(ir) {
            Definition::Result(op, _) => Self::after(ir, op),
            Definition::Argument(block, _) => Self::start(ir, block),
        }
    }

    /// The block that the point is in.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        match self {
            Self::Before(op) => op.block(ir),
            Self::End(block) => Some(block),
            Self::Detached | Self::Unset => None,
        }
    }

    pub(super) fn next_op(self) -> Option<Op> {
        if let Self::Before(op) = self { Some(op) } else { None }
    }
}
