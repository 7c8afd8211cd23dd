//! Buffers that live as long as the program.

use irdl_dialects::llvm::{self, Linkage, PointerType};
use irdl_dialects::memref::{GetGlobalOp, GlobalOp};
use irdl_ir::prelude::*;

use super::Descriptor;
use crate::lower::llvm::LlvmBuilder;
use crate::lower::llvm::convert::Lowerings;
use crate::lower::llvm::numbers::build;
use crate::lower::llvm::types::{nested_arrays, pointer_into};

/// The allocated pointer of a global. Callers that get a memref test for this one before they free it.
const NOT_ALLOCATED: i64 = 0xdead_beef;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings.add(view_of_global);
}

pub fn convert_global(op: GlobalOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let memref = op.r#type(b);
    ensure!(memref.has_identity_layout(b), "cannot be lowered to LLVM: it has a layout");
    let ty = nested_arrays(b, memref.shape(b), b.lowered(memref.element_type(b))?);
    let space =
        pointer_into(b, memref.into())?.cast::<PointerType>(b).map_or(0, |pointer| pointer.address_space(b));
    let initial = op.initial_value(b);
    let is_internal = op.visibility(b) != Visibility::Public && initial.is_some();
    let linkage = if is_internal { Linkage::Private } else { Linkage::External };
    let value = initial.filter(|value| value.is::<ElementsAttr>(b)).map(|value| {
        match value.cast::<DenseElementsAttr>(b) {
            Some(dense) if memref.rank(b) == 0 => dense.element(b, 0),
            _ => value,
        }
    });
    let lowered = llvm::GlobalOp::builder(ty, op.sym_name(b), linkage, space as i32)
        .constant(op.constant(b))
        .value(value)
        .alignment(op.alignment(b))
        .build(b);
    if initial.is_some() && value.is_none() {
        lowered.fill_with_zeros(b);
    }
    b.replace(op, &[])
}

fn view_of_global(op: GetGlobalOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let ty = op.result_type(b);
    let pointer = pointer_into(b, ty.into())?;
    let name = op.name(b);
    let aligned = build!(b, AddressOfOp(name) as pointer);
    let marker = b.integer(Type::I64, NOT_ALLOCATED);
    let allocated = build!(b, IntToPtrOp(marker) as pointer);
    let sizes = Mixed::join(ty.shape(b), &[]);
    let descriptor = Descriptor::row_major([allocated, aligned], sizes, b).build(b);
    b.replace(op, &[descriptor])
}
