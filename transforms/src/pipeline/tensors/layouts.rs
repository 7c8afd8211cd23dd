//! Which tensors would be copied if their buffer had strides, or if it could not be written.

use irdl_dialects::linalg::AnyStructured;
use irdl_dialects::tensor::{CollapseShapeOp, DimOp, ExtractOp, InsertSliceOp, PadOp};
use irdl_ir::prelude::*;

use super::is_tensor;
use super::structured::tensor_destinations;
use super::views::{index_map, viewed};

pub(super) struct Layouts {
    contiguous: SideTable<Value, ()>,
    written: SideTable<Value, ()>,
}

impl Layouts {
    pub fn new(ir: &Ir, blocks: &[Block]) -> Self {
        let mut layouts = Self { contiguous: SideTable::new(), written: SideTable::new() };
        for op in blocks.iter().flat_map(|block| block.ops(ir)) {
            let tensors = || op.operands(ir).filter(|&operand| is_tensor(ir, operand));
            if tensors().next().is_some() && !takes_strides(ir, op) {
                tensors().for_each(|tensor| add_with_sources(ir, tensor, &mut layouts.contiguous));
            }
            for tensor in tensor_destinations(ir, op) {
                add_with_sources(ir, tensor, &mut layouts.written);
            }
        }
        layouts
    }

    /// Whether all that use the buffer of `value`, also through views and updates, can do with any strides.
    pub fn allows_strides(&self, value: Value) -> bool {
        !self.contiguous.contains(value)
    }

    /// Whether `value`, or a view of it, is a destination.
    pub fn is_written(&self, value: Value) -> bool {
        self.written.contains(value)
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

/// Adds `value` to `found`, and those whose buffer it has.
fn add_with_sources(ir: &Ir, value: Value, found: &mut SideTable<Value, ()>) {
    let source = |value: Value| match value.tied_destination(ir) {
        Some(destination) => Some(destination.value(ir)),
        None => viewed(ir, value).map(|(source, _)| source),
    };
    let mut next = Some(value);
    while let Some(value) = next.filter(|&value| !found.contains(value)) {
        found.insert(value, ());
        next = source(value);
    }
}
