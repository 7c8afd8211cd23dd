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
    /// Nowhere: new ops stand in no block.
    Detached,
}

impl InsertionPoint {
    /// Directly after `op`.
    pub fn after(ir: &Ir, op: Op) -> Self {
        op.next_op(ir).map(Self::Before).or(op.block(ir).map(Self::End)).unwrap_or(Self::Detached)
    }

    /// At the start of `block`.
    pub fn start(ir: &Ir, block: Block) -> Self {
        block.first_op(ir).map_or(Self::End(block), Self::Before)
    }

    /// The first place where `value` can be used.
    pub fn after_value(ir: &Ir, value: Value) -> Self {
        match value.definition(ir) {
            Definition::Result(op, _) => Self::after(ir, op),
            Definition::Argument(block, _) => Self::start(ir, block),
        }
    }

    /// The block that the point is in.
    pub fn block(self, ir: &Ir) -> Option<Block> {
        match self {
            Self::Before(op) => op.block(ir),
            Self::End(block) => Some(block),
            Self::Detached => None,
        }
    }

    pub(super) fn next_op(self) -> Option<Op> {
        if let Self::Before(op) = self { Some(op) } else { None }
    }
}
