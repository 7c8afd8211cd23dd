//! What the ops do when they run. `vscale` is 1, so a scalable vector has the shape that its type spells.

mod arithmetic;
mod lanes;
mod masks;
mod memory;
mod transfer;

use irdl_ir::interpreter::{Array, Compute, Datum, Execute, Executed, Machine, Scalar};
use irdl_ir::prelude::*;

use super::*;

crate::execution::meanings! {
    Execute: PrintOp, VectorScaleOp, StepOp, BroadcastOp, ShapeCastOp, BitCastOp, ExtractOp, InsertOp, ToElementsOp,
        FromElementsOp, ExtractStridedSliceOp, InsertStridedSliceOp, ScalableExtractOp, ScalableInsertOp, ShuffleOp,
        InterleaveOp, DeinterleaveOp, TransposeOp, ConstantMaskOp, CreateMaskOp, MaskOp, ReductionOp,
        MultiDimReductionOp, ScanOp, OuterProductOp, ContractionOp, TypeCastOp, LoadOp, StoreOp, PartialLoadOp,
        PartialStoreOp, GatherOp, ScatterOp, TransferReadOp, TransferWriteOp;
    Compute: FMAOp;
}

/// Gives the vector of type `ty` whose element in each lane `element_at` gives, in row-major order.
fn give_lanes(
    machine: &mut Machine<'_>,
    ty: VectorType,
    element_at: &mut dyn FnMut(&mut Machine<'_>, &[i64]) -> Executed<Scalar>,
) -> Executed {
    let ir = machine.ir();
    let vector = machine
        .generate(ty.element_type(ir), ty.shape(ir), &mut |machine, lane| element_at(machine, lane))?;
    machine.give(vector)
}

/// The type of the one result of `op`, which is a vector.
fn result_type(op: impl Into<Op>, ir: &Ir) -> VectorType {
    op.into().result_types(ir).find_map(|ty| ty.cast(ir)).expect("the op's constraints demand a vector")
}

/// A vector, or a scalar as a vector of rank 0.
fn as_vector(machine: &mut Machine<'_>, operand: Value) -> Executed<Array> {
    match machine.get(operand).clone() {
        Datum::Scalar(scalar) => machine.splat(operand.ty(machine.ir()), &[], &scalar),
        _ => machine.array(operand),
    }
}

/// Gives these elements in the shape of `ty`, or the only one if that is a scalar.
fn give_as(machine: &mut Machine<'_>, elements: Array, ty: Type) -> Executed {
    match ty.cast::<VectorType>(machine.ir()) {
        Some(vector) => machine.give(elements.reshaped(vector.shape(machine.ir()))?),
        None => machine.give(elements.at(0)),
    }
}

impl Execute for VectorScaleOp {
    fn execute(self, _: &Ir, machine: &mut Machine<'_>) -> Executed {
        machine.give(1)
    }
}

impl Execute for PrintOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        if let Some(literal) = self.string_literal(ir) {
            return machine.print(&literal.as_str(ir));
        }
        if let Some(source) = self.source(ir) {
            let text = machine.text(&machine.get(source).clone(), source.ty(ir))?;
            machine.print(&text)?;
        }
        machine.print(match self.punctuation(ir) {
            PrintPunctuation::NoPunctuation => "",
            PrintPunctuation::NewLine => "\n",
            PrintPunctuation::Comma => ", ",
            PrintPunctuation::Open => "( ",
            PrintPunctuation::Close => " )",
        })
    }
}
