//! Lowers the globals of `ml_program` that hold no tensors, which bufferization leaves.

use irdl_dialects::llvm::{self, Linkage};
use irdl_dialects::ml_program::{ExternAttr, GlobalOp, GlobalStoreOp, LoadOp};
use irdl_ir::prelude::*;

use super::LlvmBuilder;
use super::convert::Lowerings;
use super::numbers::build;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings.add(load).add(store);
}

pub(super) fn convert_variable(op: GlobalOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let ty = b.lowered(op.r#type(b))?;
    let value = op.value(b);
    let is_external = value.is_some_and(|value| value.is::<ExternAttr>(b));
    let linkage = if is_external || op.visibility(b) == Visibility::Public {
        Linkage::External
    } else {
        Linkage::Private
    };
    let lowered = llvm::GlobalOp::builder(ty, op.sym_name(b), linkage, 0)
        .value(value.filter(|_| !is_external))
        .build(b);
    if value.is_none() {
        lowered.fill_with_zeros(b);
    }
    b.replace(op, &[])
}

fn address(global: SymbolRefAttr, b: &mut LlvmBuilder<'_, '_>) -> Result<Value, Diagnostic> {
    ensure!(global.nested(b).is_empty(), "cannot be lowered to LLVM: it refers into another module");
    let name = global.root(b);
    let pointer = b.pointer_type();
    Ok(build!(b, AddressOfOp(name) as pointer))
}

fn load(op: LoadOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let address = address(op.global(b), b)?;
    let value = b.load(address, b.type_for(op.result(b)));
    b.replace(op, &[value])
}

fn store(op: GlobalStoreOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let address = address(op.global(b), b)?;
    let value = b.converted(op.value(b));
    b.store(value, address);
    b.replace(op, &[])
}
