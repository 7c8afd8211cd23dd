//! Where a vector is in memory.
//!
//! Loads, stores and transfers all come down to this: for each row of the vector, where its lanes are, and which of them take part. Lanes that
//! are adjacent in memory are read by one load. The others are gathered, and so are integers such as `i1`, which have
//! a byte each in a memref but no gaps in a vector.

use irdl_dialects::arith::{IntegerOperation, Reading};
use irdl_dialects::llvm;
use irdl_ir::prelude::*;

use super::shape_of;
use crate::lower::llvm::LlvmBuilder;
use crate::lower::llvm::memref::Descriptor;
use crate::lower::llvm::numbers::build;
use crate::lower::llvm::rows::{all_indices, lane_count, linearize, split_type};

/// Where the lanes of a row are.
#[derive(Clone, Copy)]
pub(super) enum Lanes {
    /// One after the other, from this address on.
    Adjacent(Value),
    /// Only those that take part, one after the other.
    Packed(Value),
    /// All at this address.
    Same(Value),
    /// At the addresses in this row.
    Apart(Value),
}

/// A row of a vector in memory.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub lanes: Lanes,
    pub ty: Type,
    /// The lanes that take part, unless all do.
    pub mask: Option<Value>,
}

impl Place {
    /// Only the elements are known to be aligned.
    fn alignment(self, b: &LlvmBuilder<'_, '_>) -> i32 {
        b.layout(self.ty.element_type_or_self(b)).map_or(1, |layout| layout.alignment as i32)
    }

    fn full_mask(self, b: &mut LlvmBuilder<'_, '_>) -> Value {
        self.mask.unwrap_or_else(|| b.integer(self.ty.with_element_type_or_self(b, Type::I1), 1))
    }

    /// The lanes that take no part get those of `otherwise`.
    pub(super) fn read(self, otherwise: Option<Value>, b: &mut LlvmBuilder<'_, '_>) -> Value {
        let Self { ty, .. } = self;
        let alignment = self.alignment(b);
        let length = lane_count(b, ty);
        let addresses = match (self.lanes, self.mask) {
            (Lanes::Adjacent(first), None) => {
                return llvm::LoadOp::builder(first).alignment(i64::from(alignment)).build_as(b, ty).res(b);
            }
            (Lanes::Adjacent(first), Some(mask)) => {
                return llvm::MaskedLoadOp::builder(first, mask, alignment)
                    .pass_thru(otherwise)
                    .build_as(b, ty)
                    .res(b);
            }
            (Lanes::Packed(first), _) => {
                let mask = self.full_mask(b);
                let otherwise = otherwise.unwrap_or_else(|| b.poison(ty));
                return build!(b, ExpandLoadOp(first, mask, otherwise));
            }
            (Lanes::Same(address), None) => {
                let element = b.load(address, ty.element_type_or_self(b));
                return b.splat(element, length);
            }
            (Lanes::Same(address), Some(_)) => b.splat(address, length),
            (Lanes::Apart(addresses), _) => addresses,
        };
        let mask = self.full_mask(b);
        llvm::GatherOp::builder(addresses, mask, alignment).pass_thru(otherwise).build_as(b, ty).res(b)
    }

    pub(super) fn write(self, row: Value, b: &mut LlvmBuilder<'_, '_>) {
        let alignment = self.alignment(b);
        if let (Lanes::Adjacent(first), None) = (self.lanes, self.mask) {
            llvm::StoreOp::builder(row, first).alignment(i64::from(alignment)).build(b);
            return;
        }
        let mask = self.full_mask(b);
        let addresses = match self.lanes {
            Lanes::Adjacent(first) => {
                llvm::MaskedStoreOp::builder(row, first, mask, alignment).build(b);
                return;
            }
            Lanes::Packed(first) => {
                llvm::CompressStoreOp::builder(row, first, mask).build(b);
                return;
            }
            Lanes::Same(address) => b.splat(address, lane_count(b, self.ty)),
            Lanes::Apart(addresses) => addresses,
        };
        llvm::ScatterOp::builder(row, addresses, mask, alignment).build(b);
    }
}

/// How one dimension of a vector runs through a memref.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// The dimension of the memref, unless the vector repeats one element.
    pub dimension: Option<usize>,
    /// Whether it may reach past the end, where its lanes take no part.
    may_overhang: bool,
}

/// The axes of a vector that runs through the last dimensions of `memref`, and stays in bounds.
pub(super) fn trailing_axes(memref: Value, vector: Value, ir: &Ir) -> List<Axis> {
    let base: MemRefType = memref.ty(ir).cast(ir).expect("the base is a ranked memref");
    let count = if base.element_type(ir).is::<VectorType>(ir) { 0 } else { shape_of(vector, ir).len() };
    (0..count)
        .map(|at| Axis { dimension: (base.rank(ir) + at).checked_sub(count), may_overhang: false })
        .collect()
}

pub(super) fn mapped_axes(map: AffineMap, in_bounds: &[bool], ir: &Ir) -> List<Axis> {
    let axis = |(result, is_in_bounds): (&AffineExpr, &bool)| Axis {
        dimension: result.as_dim(ir),
        may_overhang: !is_in_bounds,
    };
    map.results(ir).iter().zip(in_bounds).map(axis).collect()
}

/// The place of each row of `vector`. Its dimensions beyond the `axes` lie within the elements of `memref`.
pub(super) fn places(
    memref: Value,
    start: &[Value],
    axes: &[Axis],
    vector: Value,
    b: &mut LlvmBuilder<'_, '_>,
) -> Result<Vec<Place>, Diagnostic> {
    let base = Descriptor::of(memref, b);
    let element = b.element_type(memref);
    let start = b.converted_indices(start);
    let (leading, ty) = split_type(b, b.type_for(vector));
    let length = lane_count(b, ty);
    let holds_vectors = memref.ty(b).element_type_or_self(b).is::<VectorType>(b);
    ensure!(
        holds_vectors || element == ty.element_type_or_self(b),
        "cannot be lowered to LLVM: its vector and its memref have different elements"
    );
    let mut places = Vec::new();
    for row in all_indices(&leading) {
        let mut indices = start.clone();
        // How many lanes are in bounds, unless that is known of all.
        let mut end = None;
        let last = axes.get(leading.len()).filter(|_| !holds_vectors);
        if let Some(&Axis { dimension: Some(dimension), may_overhang: true }) = last {
            let negated = b.multiply_indices(start[dimension], -1);
            end = Some(b.add_indices(base.sizes[dimension], negated));
        }
        for (axis, &step) in axes.iter().zip(&row) {
            let Some(dimension) = axis.dimension else { continue };
            indices[dimension] = b.add_indices(start[dimension], step);
            if axis.may_overhang {
                end = Some(b.zero_unless_below(
                    indices[dimension],
                    base.sizes[dimension],
                    end.unwrap_or(length.into()),
                ));
            }
        }
        let first = base.address(element, &indices, b);
        let lanes = if holds_vectors {
            let within = linearize(&row[axes.len()..], &leading[axes.len()..]);
            Lanes::Adjacent(b.advance(first, ty, within))
        } else {
            match last.and_then(|axis| axis.dimension) {
                Some(dimension) => strided(first, element, base.strides[dimension], length, b)?,
                None => Lanes::Same(first),
            }
        };
        let end = end.filter(|&end| !matches!(end, Mixed::Static(end) if end >= length));
        places.push(Place { lanes, ty, mask: end.map(|end| b.lanes_below(end, length)) });
    }
    Ok(places)
}

fn strided(
    first: Value,
    element: Type,
    stride: Mixed,
    length: i64,
    b: &mut LlvmBuilder<'_, '_>,
) -> Result<Lanes, Diagnostic> {
    let has_no_padding = llvm::bit_width(b, element) == Some(8 * b.layout(element)?.size);
    if has_no_padding && (matches!(stride, Mixed::Static(1)) || length == 1) {
        return Ok(Lanes::Adjacent(first));
    }
    let lanes = b.lane_numbers(length);
    Ok(spread(first, element, lanes, stride, b))
}

/// The lanes that lie `offsets` times `stride` elements after `first`.
pub(super) fn spread(
    first: Value,
    element: Type,
    offsets: Value,
    stride: Mixed,
    b: &mut LlvmBuilder<'_, '_>,
) -> Lanes {
    let mut offsets = b.resize(offsets, b.integers_like(offsets, b.options.index_width), Reading::Signed);
    if !matches!(stride, Mixed::Static(1)) {
        let stride = b.index(stride);
        let strides = b.splat(stride, lane_count(b, offsets.ty(b)));
        offsets = b.combine_integers(offsets, IntegerOperation::Mul, strides);
    }
    Lanes::Apart(b.advance(first, element, offsets))
}
