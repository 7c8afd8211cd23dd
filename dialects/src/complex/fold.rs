//! Folds the ops that undo each other exactly.

use irdl_ir::prelude::*;

use super::{BitcastOp, CreateOp, ImOp, ReOp, UnaryOp};

pub fn rejoined(op: CreateOp, ir: &Ir) -> Option<Folded> {
    let whole = op.real(ir).defined_by::<ReOp>(ir)?.complex(ir);
    (op.imaginary(ir).defined_by::<ImOp>(ir)?.complex(ir) == whole).then_some(whole.into())
}

/// The real and the imaginary part, if they are at hand.
fn parts(ir: &Ir, complex: Value) -> Option<[Folded; 2]> {
    if let Some(create) = complex.defined_by::<CreateOp>(ir) {
        return Some([create.real(ir).into(), create.imaginary(ir).into()]);
    }
    let parts: [Attribute; 2] = complex.constant(ir)?.cast::<ArrayAttr>(ir)?.elements(ir).try_into().ok()?;
    Some(parts.map(Folded::Constant))
}

pub fn real_part(op: ReOp, ir: &Ir) -> Option<Folded> {
    parts(ir, op.complex(ir)).map(|[real, _]| real)
}

pub fn imaginary_part(op: ImOp, ir: &Ir) -> Option<Folded> {
    parts(ir, op.complex(ir)).map(|[_, imaginary]| imaginary)
}

/// For a function that is its own inverse.
pub fn applied_twice<O: OpView + std::ops::Deref<Target = UnaryOp>>(op: O, ir: &Ir) -> Option<Folded> {
    Some(op.complex(ir).defined_by::<O>(ir)?.complex(ir).into())
}

pub fn same_bits(op: BitcastOp, ir: &Ir) -> Option<Folded> {
    let operand = op.operand(ir);
    if operand.ty(ir) == op.result_type(ir) {
        return Some(operand.into());
    }
    let origin = operand.defined_by::<BitcastOp>(ir)?.operand(ir);
    (origin.ty(ir) == op.result_type(ir)).then_some(origin.into())
}
