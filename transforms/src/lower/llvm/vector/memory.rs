//! Loads, stores and transfers.

use irdl_dialects::vector::*;
use irdl_ir::prelude::*;

use super::masks::Masking;
use super::pick::Source;
use super::places::{Axis, Lanes, Place, mapped_axes, places, spread, trailing_axes};
use super::shape_of;
use crate::lower::llvm::LlvmBuilder;
use crate::lower::llvm::convert::Lowerings;
use crate::lower::llvm::memref::Descriptor;
use crate::lower::llvm::rows::lane_count;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings
        .add(load)
        .add(store)
        .add(partial_load)
        .add(partial_store)
        .add(scatter)
        .add(|op: GatherOp, b| gather(op, Masking::default(), b))
        .add(|op: TransferReadOp, b| read(op, Masking::default(), b))
        .add(|op: TransferWriteOp, b| write(op, Masking::default(), b));
}

/// Lowers `op` under a `vector.mask`, if it is one of this module's.
pub(super) fn lower_masked(op: Op, masking: Masking, b: &mut LlvmBuilder<'_, '_>) -> Option<Verified> {
    if let Some(op) = op.cast(b) {
        Some(read(op, masking, b))
    } else if let Some(op) = op.cast(b) {
        Some(write(op, masking, b))
    } else {
        Some(gather(op.cast(b)?, masking, b))
    }
}

/// Lets only those lanes take part that the rows of a mask pick too.
fn restrict(places: &mut [Place], mask: Vec<Value>, b: &mut LlvmBuilder<'_, '_>) {
    for (place, row) in places.iter_mut().zip(mask) {
        place.mask = b.both(place.mask, Some(row));
    }
}

/// The rows of a transfer's mask in the shape of its `vector`. The mask has the dimensions in the memref's order, and
/// lacks those that repeat an element.
fn aligned_mask(mask: Value, axes: &[Axis], vector: Value, b: &mut LlvmBuilder<'_, '_>) -> Vec<Value> {
    let mut order: List<usize> = (0..axes.len()).filter(|&at| axes[at].dimension.is_some()).collect();
    order.sort_by_key(|&at| axes[at].dimension);
    let shape = shape_of(vector, b);
    Source::of(mask, b).pick(&shape, b, |indices| order.iter().map(|&at| indices[at]).collect())
}

/// Reads each place. `otherwise` has a row for each of them, or is repeated.
fn read_all(places: &[Place], otherwise: &[Value], b: &mut LlvmBuilder<'_, '_>) -> Vec<Value> {
    let mut otherwise = otherwise.iter().copied().cycle();
    places.iter().map(|place| place.read(otherwise.next(), b)).collect()
}

fn write_all(op: impl Into<Op>, places: &[Place], vector: Value, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    for (place, row) in places.iter().zip(b.converted_rows(vector)) {
        place.write(row, b);
    }
    b.replace(op, &[])
}

/// The places of a vector that runs through the last dimensions of `memref`.
fn block(
    memref: Value,
    start: &[Value],
    vector: Value,
    b: &mut LlvmBuilder<'_, '_>,
) -> Result<Vec<Place>, Diagnostic> {
    places(memref, start, &trailing_axes(memref, vector, b), vector, b)
}

fn load(op: LoadOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let places = block(op.base(b), &op.indices(b), op.result(b), b)?;
    let rows = read_all(&places, &[], b);
    b.replace_with_rows(op, &rows)
}

fn store(op: StoreOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let places = block(op.base(b), &op.indices(b), op.value_to_store(b), b)?;
    write_all(op, &places, op.value_to_store(b), b)
}

/// The places of the lanes that `mask` picks. If they are `packed`, they skip no element.
fn partial(
    memref: Value,
    start: &[Value],
    [vector, mask]: [Value; 2],
    is_packed: bool,
    b: &mut LlvmBuilder<'_, '_>,
) -> Result<Vec<Place>, Diagnostic> {
    let mut places = block(memref, start, vector, b)?;
    restrict(&mut places, b.converted_rows(mask), b);
    for place in places.iter_mut().filter(|_| is_packed) {
        let (Lanes::Adjacent(first) | Lanes::Same(first)) = place.lanes else {
            bail!("cannot be lowered to LLVM: its elements are not adjacent, or not whole bytes");
        };
        place.lanes = Lanes::Packed(first);
    }
    Ok(places)
}

fn partial_load(op: PartialLoadOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let places =
        partial(op.base(b), &op.indices(b), [op.result(b), op.mask(b)], op.is::<ExpandLoadOp>(b), b)?;
    let otherwise = b.converted_rows(op.pass_thru(b));
    let rows = read_all(&places, &otherwise, b);
    b.replace_with_rows(op, &rows)
}

fn partial_store(op: PartialStoreOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let vector = op.value_to_store(b);
    let places = partial(op.base(b), &op.indices(b), [vector, op.mask(b)], op.is::<CompressStoreOp>(b), b)?;
    write_all(op, &places, vector, b)
}

/// The places that lie some `offsets` after the element at `start`.
fn indexed(
    memref: Value,
    start: &[Value],
    [offsets, mask]: [Value; 2],
    b: &mut LlvmBuilder<'_, '_>,
) -> Vec<Place> {
    let base = Descriptor::of(memref, b);
    let element = b.element_type(memref);
    let start = b.converted_indices(start);
    let first = base.address(element, &start, b);
    let stride = base.strides.last().copied().unwrap_or(Mixed::Static(1));
    let rows = b.converted_rows(offsets).into_iter().zip(b.converted_rows(mask));
    let place = |(offsets, mask): (Value, Value)| Place {
        lanes: spread(first, element, offsets, stride, b),
        ty: offsets.ty(b).with_element_type_or_self(b, element),
        mask: Some(mask),
    };
    rows.map(place).collect()
}

fn gather(op: GatherOp, masking: Masking, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let mut places = indexed(op.base(b), &op.offsets(b), [op.indices(b), op.mask(b)], b);
    if let Some(mask) = masking.mask {
        restrict(&mut places, b.converted_rows(mask), b);
    }
    let otherwise = b.converted_rows(op.pass_thru(b));
    let rows = read_all(&places, &otherwise, b);
    b.replace_with_rows(op, &rows)
}

fn scatter(op: ScatterOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let places = indexed(op.base(b), &op.offsets(b), [op.indices(b), op.mask(b)], b);
    write_all(op, &places, op.value_to_store(b), b)
}

fn read(op: TransferReadOp, masking: Masking, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let vector = op.vector(b);
    let axes = mapped_axes(op.permutation_map(b), &op.in_bounds(b), b);
    let mut places = places(op.base(b), &op.indices(b), &axes, vector, b)?;
    let mask = masking.mask.or(op.mask(b)).map(|mask| aligned_mask(mask, &axes, vector, b));
    restrict(&mut places, mask.clone().unwrap_or_default(), b);
    let mut padding = b.converted_rows(op.padding(b));
    if !op.padding(b).ty(b).is::<VectorType>(b) {
        padding[0] = b.splat(padding[0], lane_count(b, places[0].ty));
    }
    let padding: Vec<Value> = padding.into_iter().map(|row| b.bitcast(row, places[0].ty)).collect();
    let mut rows = read_all(&places, &padding, b);
    if let Some((passthru, mask)) = masking.passthru.zip(mask) {
        for ((row, otherwise), mask) in rows.iter_mut().zip(b.converted_rows(passthru)).zip(mask) {
            *row = b.select(mask, *row, otherwise);
        }
    }
    b.replace_with_rows(op, &rows)
}

fn write(op: TransferWriteOp, masking: Masking, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let vector = op.value_to_store(b);
    let axes = mapped_axes(op.permutation_map(b), &op.in_bounds(b), b);
    let mut places = places(op.base(b), &op.indices(b), &axes, vector, b)?;
    if let Some(mask) = masking.mask.or(op.mask(b)) {
        restrict(&mut places, aligned_mask(mask, &axes, vector, b), b);
    }
    write_all(op, &places, vector, b)
}
