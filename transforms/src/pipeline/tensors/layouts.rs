//! Which tensors would be copied if their buffer had strides, or if it could not be written.

use foldhash::HashSet;
use irdl_dialects::linalg::AnyStructured;
use irdl_dialects::tensor::{CollapseShapeOp, DimOp, ExtractOp, InsertSliceOp, PadOp};
use irdl_ir::prelude::*;

use super::structured::is_destination;
use super::views::{index_map, viewed};
use super::{is_tensor, ops_in};

pub(super) struct Layouts {
    contiguous: HashSet<Value>,
    written: HashSet<Value>,
}

impl Layouts {
    pub fn new(ir: &Ir, blocks: &[Block]) -> Self {
        let operands = || {
            let operands = ops_in::<Op>(ir, blocks).into_iter().flat_map(|op| op.operand_uses(ir));
            operands.filter(|operand| is_tensor(ir, operand.value(ir)))
        };
        Self {
            contiguous: with_sources(ir, operands().filter(|operand| !takes_strides(ir, operand.op()))),
            written: with_sources(ir, operands().filter(|&operand| is_destination(ir, operand))),
        }
    }

    /// Whether all that use the buffer of `value`, also through views and updates, can do with any strides.
    pub fn allows_strides(&self, value: Value) -> bool {
        !self.contiguous.contains(&value)
    }

    /// Whether `value`, or a view of it, is a destination.
    pub fn is_written(&self, value: Value) -> bool {
        self.written.contains(&value)
    }
}

fn takes_strides(ir: &Ir, op: Op) -> bool {
    if let Some(collapse) = op.cast::<CollapseShapeOp>(ir) {
        return index_map(ir, collapse.result(ir), collapse.src(ir)).is_some();
    }
    op.is::<AnyStructured>(ir)
        || op.is::<InsertSliceOp>(ir)
        || op.is::<PadOp>(ir)
        || op.is::<ExtractOp>(ir)
        || op.is::<DimOp>(ir)
        || op.result_values(ir).next().is_some_and(|result| viewed(ir, result).is_some())
}

/// The values of `operands`, and those whose buffer they have.
fn with_sources(ir: &Ir, operands: impl Iterator<Item = Use>) -> HashSet<Value> {
    let source = |value: Value| {
        viewed(ir, value).map(|view| view.0).or_else(|| Some(value.tied_destination(ir)?.value(ir)))
    };
    let mut found = HashSet::default();
    for operand in operands {
        let mut next = Some(operand.value(ir));
        while let Some(value) = next.filter(|&value| found.insert(value)) {
            next = source(value);
        }
    }
    found
}
