//! Makes sure that a kernel runs only where the order of its parallel iterations cannot matter.
//!
//! It cannot if no two of them write the same element, and none writes what another reads. The first holds if the
//! layout of each output gives every element a place of its own. The second holds if each other operand is another
//! allocation, or is the output itself at the same indices.
//!
//! What the program's text does not settle, as for two arguments of a function, is tested when the kernel runs. If the
//! test fails, the op runs as it was written.

use irdl_dialects::arith::{AndIOp, OrIOp};
use irdl_dialects::memref::{ExtractAlignedPointerAsIndexOp, GetGlobalOp};
use irdl_dialects::scf::IfOp;
use irdl_ir::prelude::*;

use super::buffers::{Layout, Operands};
use super::nest::{Access, Nest};
use super::numbers::{Numbers, ONE, ZERO};
use crate::buffer_flow::Origins;

/// What must be tested at run time. The numbers are positions among the accesses.
#[derive(Clone, PartialEq, Eq, Hash, Default)]
pub(super) struct Overlaps {
    /// An output and another operand, which may share memory.
    pairs: Vec<[usize; 2]>,
    /// Outputs whose strides may lead to one element twice.
    layouts: Vec<usize>,
}

impl Overlaps {
    /// It is `None` if the op must be left alone.
    pub fn of(ir: &Ir, nest: &Nest, origins: &Origins) -> Option<Self> {
        let mut overlaps = Self::default();
        for (position, output) in nest.accesses.iter().enumerate().skip(nest.input_count) {
            match has_distinct_elements(ir, output.ty) {
                Some(true) => {}
                Some(false) => return None,
                None => overlaps.layouts.push(position),
            }
            let written = output.operand.value(ir);
            for (earlier, other) in nest.accesses[..position].iter().enumerate() {
                let value = other.operand.value(ir);
                // During a reduction, the output is in registers and its memory is out of date.
                let is_in_place = earlier < nest.input_count && nest.reduction_loops().is_empty();
                if value == written {
                    if !is_in_place || other.indices != output.indices {
                        return None;
                    }
                } else if may_alias(ir, origins, value, written) {
                    element_bytes(ir, output).and(element_bytes(ir, other))?;
                    overlaps.pairs.push([earlier, position]);
                }
            }
        }
        Some(overlaps)
    }
}

/// A global is none of a function's own allocations, although [`Origins`] does not trace it.
fn may_alias(ir: &Ir, origins: &Origins, read: Value, written: Value) -> bool {
    let is_global = origins.base(read).defined_by::<GetGlobalOp>(ir).is_some();
    origins.may_alias(read, written) && !(is_global && origins.vaguest(written).is_allocation())
}

/// Whether each stride of `ty` passes over all that the smaller ones reach, if its type tells.
fn has_distinct_elements(cx: &Context, ty: MemRefType) -> Option<bool> {
    if ty.has_identity_layout(cx) {
        return Some(true);
    }
    let (strides, _) = ty.strides_and_offset(cx)?;
    let mut dimensions: List<(i64, i64)> = strides.into_iter().zip(ty.shape(cx).iter().copied()).collect();
    dimensions.retain(|(_, size)| *size != 1);
    dimensions.sort_by_key(|(stride, _)| stride.unsigned_abs());
    let mut reach = Some(0_u64);
    for (stride, size) in dimensions {
        if stride == DYNAMIC {
            return None;
        } else if stride.unsigned_abs() <= reach? {
            return Some(false);
        }
        let last = u64::try_from(size).ok().map(|size| size.saturating_sub(1));
        reach = reach
            .zip(last)
            .map(|(reach, last)| reach.saturating_add(last.saturating_mul(stride.unsigned_abs())));
    }
    Some(true)
}

/// How far apart two neighbouring elements are, for the types of which every back end says the same.
fn element_bytes(cx: &Context, access: &Access) -> Option<i64> {
    let element = access.ty.element_type(cx);
    match if element.is_index() { 64 } else { element.bit_width(cx)? } {
        1 => Some(1),
        width @ (8 | 16 | 32 | 64) => Some(i64::from(width / 8)),
        _ => None,
    }
}

/// Replaces the op of `nest` with what `kernel` emits. That may count on every loop having an iteration.
pub(super) fn replace(
    rewriter: &mut Rewriter<'_>,
    nest: &Nest,
    operands: &Operands,
    overlaps: &Overlaps,
    kernel: impl FnOnce(&mut Rewriter<'_>),
) {
    let mut conditions = Vec::new();
    for &size in operands.sizes.iter().filter(|size| size.to_static() == DYNAMIC) {
        conditions.push(rewriter.is_less(ZERO, size));
    }
    for &output in &overlaps.layouts {
        conditions.extend(strides_descend(rewriter, &operands.layouts[output]));
    }
    for pair in &overlaps.pairs {
        let [first, second] = pair.map(|at| addresses(rewriter, &nest.accesses[at], &operands.layouts[at]));
        let is_before = rewriter.is_less(first[1], second[0]);
        let is_after = rewriter.is_less(second[1], first[0]);
        conditions.push(OrIOp::builder(is_before, is_after).build(rewriter).result(rewriter));
    }
    let both = |left, right| AndIOp::builder(left, right).build(rewriter).result(rewriter);
    match conditions.into_iter().reduce(both) {
        None => kernel(rewriter),
        Some(has_work) if *overlaps == Overlaps::default() => {
            IfOp::create_then(rewriter, has_work, kernel);
        }
        Some(is_safe) => {
            let fast = |rewriter: &mut Rewriter<'_>| {
                kernel(rewriter);
                List::new()
            };
            IfOp::create(rewriter, is_safe, &[], fast, |rewriter| {
                rewriter.clone_op(nest.op, &mut Mapping::new());
                List::new()
            });
        }
    }
    rewriter.erase_op(nest.op);
}

/// The conditions under which each stride passes over all that the later dimensions reach.
fn strides_descend(rewriter: &mut Rewriter<'_>, layout: &Layout) -> List<Value> {
    let mut conditions = List::new();
    let mut reach = ZERO;
    for (&size, &stride) in layout.sizes.iter().zip(&layout.strides).rev().filter(|(size, _)| **size != ONE) {
        conditions.push(rewriter.is_less(reach, stride));
        let last = rewriter.difference(size, ONE);
        reach = rewriter.advanced(reach, last, stride);
    }
    conditions
}

/// The addresses of the first and the last byte that a memref may have.
fn addresses(rewriter: &mut Rewriter<'_>, access: &Access, layout: &Layout) -> [Mixed; 2] {
    let bytes = element_bytes(rewriter, access).expect("`Overlaps::of` has asked for it").into();
    let base = ExtractAlignedPointerAsIndexOp::builder(layout.base).build(rewriter).aligned_pointer(rewriter);
    let [first, end] =
        layout.extent(rewriter).map(|position| rewriter.advanced(base.into(), position, bytes));
    [first, rewriter.difference(end, ONE)]
}
