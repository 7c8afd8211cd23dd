//! What the ops do when they run.

use std::cmp::Ordering;
use std::num::FpCategory;

use irdl_ir::interpreter::{Compute, Execute, Executed, Kernel, Layout, Machine, Placement};
use irdl_ir::prelude::*;

use super::evaluate::*;
use super::kernels::*;
use super::promises::{lossless_truncation, with_fast_math, without_overflow, without_remainder};
use super::*;
use crate::execution::give_checked;

crate::execution::meanings! {
    Compute: WrappingBinaryOp, TruncatingBinaryOp, IntegerBinaryOp, AddUIExtendedOp, MulExtendedOp, NegFOp,
        FloatBinaryOp, CastOp, TruncIOp, ExtFOp, TruncFOp, ScalingExtFOp, ScalingTruncFOp, CmpIOp, CmpFOp, SelectOp;
    Execute: CastOp, SelectOp;
}

impl Compute for WrappingBinaryOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let width = format_of::<Integer>(ir, self.lhs(ir))?;
        Some(without_overflow(*self.spec(ir), width, self.overflow_flags(ir)))
    }
}

impl Compute for TruncatingBinaryOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let operation = *self.spec(ir);
        let width = format_of::<Integer>(ir, self.lhs(ir))?;
        Some(if self.is_exact(ir) { without_remainder(operation, width) } else { operation.kernel(width) })
    }
}

impl Compute for IntegerBinaryOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        Some(self.spec(ir).kernel(format_of::<Integer>(ir, self.lhs(ir))?))
    }
}

impl Compute for AddUIExtendedOp {
    fn kernel(self, ir: &Ir, result: usize) -> Option<Kernel> {
        let width = format_of::<Integer>(ir, self.lhs(ir))?;
        let carry = |[lhs, rhs]: [Integer; 2]| Some(Integer::from_bool(lhs.add_with_carry(&rhs)?.1));
        Some(if result == 0 { IntegerOperation::Add.kernel(width) } else { exact(width, carry) })
    }
}

impl Compute for MulExtendedOp {
    fn kernel(self, ir: &Ir, result: usize) -> Option<Kernel> {
        let half = if result == 0 { IntegerOperation::Mul } else { *self.spec(ir) };
        Some(half.kernel(format_of::<Integer>(ir, self.lhs(ir))?))
    }
}

impl Compute for NegFOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Float>(ir, self.result(ir))?;
        Some(with_fast_math(negation(kind), kind, 1, self.fastmath(ir)))
    }
}

impl Compute for FloatBinaryOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Float>(ir, self.lhs(ir))?;
        Some(with_fast_math(self.spec(ir).kernel(kind), kind, 2, self.fastmath(ir)))
    }
}

impl CastOp {
    fn element_kernel(self, ir: &Ir) -> Option<Kernel> {
        let input = self.r#in(ir);
        let output = self.out(ir);
        let width = |value| format_of::<Integer>(ir, value);
        let kind = |value| format_of::<Float>(ir, value);
        Some(match *self.spec(ir) {
            Conversion::Extend(reading) | Conversion::Index(reading) => {
                reading.resize_kernel(width(input)?, width(output)?)
            }
            Conversion::ToFloat(reading) => reading.to_float_kernel(width(input)?, kind(output)?),
            Conversion::ToInteger(reading) => reading.to_integer_kernel(kind(input)?, width(output)?),
            Conversion::Bits => Kernel::new(|operands| operands.first().cloned()),
        })
    }
}

impl Compute for CastOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        if self.in_type(ir).is::<BaseMemRefType>(ir) { None } else { self.element_kernel(ir) }
    }
}

/// The cast of a memref. It shows the same memory if the elements keep their width, and else a converted copy.
impl Execute for CastOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let Some(kernel) = self.element_kernel(ir) else {
            return Err(machine.inconclusive("cannot be run on elements of this width"));
        };
        let source = machine.view(self.r#in(ir))?;
        let ty = self.out_type(ir);
        let element = ty.element_type_or_self(ir);
        let width = |ty: Type| ty.bit_width(ir).unwrap_or(INDEX_WIDTH);
        let view = if width(source.element_type()) == width(element) {
            let origin = source.with_layout(Layout::row_major(&[]))?;
            origin.reinterpreted(ir, 0, element, &[])?.with_layout(source.layout().clone())?
        } else {
            let converted = machine.generate(element, source.shape(), &mut |machine, index| {
                Ok(machine.apply_to_scalars(&kernel, &[source.get(index)?]))
            })?;
            machine.allocate_with(ty, converted, Placement::Borrowed)?
        };
        give_checked(machine, view, self.out(ir))
    }
}

impl Compute for TruncIOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let width = |value| format_of::<Integer>(ir, value);
        Some(lossless_truncation(width(self.r#in(ir))?, width(self.out(ir))?, self.overflow_flags(ir)))
    }
}

impl Compute for ExtFOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        Some(float_conversion(format_of::<Float>(ir, self.r#in(ir))?, format_of::<Float>(ir, self.out(ir))?))
    }
}

impl Compute for TruncFOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let from = format_of::<Float>(ir, self.r#in(ir))?;
        let to = format_of::<Float>(ir, self.out(ir))?;
        Some(match self.roundingmode(ir) {
            Some(mode) => exact(from, move |[float]| rounded(float, to, mode)),
            None => float_conversion(from, to),
        })
    }
}

/// `float` in a narrower format. Any rounding gives one of its two neighbours there: the nearest one, or the one on
/// its other side, whose bits differ from the nearest by one. *Inward* is toward zero.
fn rounded(float: Float, kind: FloatKind, mode: RoundingMode) -> Option<Float> {
    let nearest = float.convert(kind)?;
    let is_negative = float.is_negative();
    if matches!(float.category(), FpCategory::Nan | FpCategory::Infinite) {
        return Some(nearest);
    }
    let rounds_inward = match mode {
        RoundingMode::ToNearestEven => return Some(nearest),
        RoundingMode::ToNearestAway => None,
        RoundingMode::TowardZero => Some(true),
        RoundingMode::Downward => Some(!is_negative),
        RoundingMode::Upward => Some(is_negative),
    };
    let went_outward = match nearest.compare(float) {
        // A format without infinities overflows to a NaN.
        None if rounds_inward == Some(true) => return greatest(kind)?.with_sign(is_negative),
        None | Some(Ordering::Equal) => return Some(nearest),
        Some(order) => order.is_gt() != is_negative,
    };
    let magnitude = nearest.with_sign(false)?.bits;
    let other = Float { kind, bits: if went_outward { magnitude.checked_sub(1)? } else { magnitude + 1 } };
    if other.is_negative() && !other.is_nan() {
        // The magnitude has run into the sign bit, so the format has nothing beyond its greatest number.
        return Some(nearest);
    }
    let other = other.with_sign(is_negative)?;
    let distance = |neighbour: Float| {
        let [from, to] = [neighbour, float].map(|end| end.convert(FloatKind::F128));
        FloatOperation::Sub.apply(from?, to?)?.with_sign(false)
    };
    let keeps_nearest = match rounds_inward {
        Some(rounds_inward) => rounds_inward != went_outward,
        None => went_outward || distance(nearest) != distance(other),
    };
    Some(if keeps_nearest { nearest } else { other })
}

/// The kernel of a function of a float and of a scale, which counts only with its power of two.
fn scaling(
    ir: &Ir,
    input: Value,
    scale: Value,
    function: impl Fn(Float, Float) -> Option<Float> + 'static,
) -> Option<Kernel> {
    let input = format_of::<Float>(ir, input)?;
    let scale = format_of::<Float>(ir, scale)?;
    Some(Kernel::new(move |operands| {
        let power = rounded(
            decode::<Float>(scale, operands.get(1)?),
            FloatKind::F8E8M0FNU,
            RoundingMode::TowardZero,
        )?;
        Some(encode(&function(decode(input, operands.first()?), power)?))
    }))
}

impl Compute for ScalingExtFOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Float>(ir, self.out(ir))?;
        scaling(ir, self.r#in(ir), self.scale(ir), move |input, scale| {
            FloatOperation::Mul.apply(input.convert(kind)?, scale.convert(kind)?)
        })
    }
}

impl Compute for ScalingTruncFOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let kind = format_of::<Float>(ir, self.out(ir))?;
        let mode = self.roundingmode(ir).unwrap_or(RoundingMode::ToNearestEven);
        scaling(ir, self.r#in(ir), self.scale(ir), move |input, scale| {
            rounded(FloatOperation::Div.apply(input, scale.convert(input.kind)?)?, kind, mode)
        })
    }
}

impl Compute for CmpIOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        Some(self.predicate(ir).kernel(format_of::<Integer>(ir, self.lhs(ir))?))
    }
}

impl Compute for CmpFOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        Some(self.predicate(ir).kernel(format_of::<Float>(ir, self.lhs(ir))?))
    }
}

impl Compute for SelectOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let ty = self.result(ir).ty(ir);
        let element = if self.condition(ir).ty(ir) == Type::I1 { ty } else { ty.element_type_or_self(ir) };
        let width = if element.is_index() { Some(INDEX_WIDTH) } else { element.bit_width(ir) };
        let is_number = width.is_some() || element.is::<ComplexType>(ir);
        (is_number || element != ty).then(|| Kernel::choice(width.is_some_and(|width| width <= u64::BITS)))
    }
}

/// The choice of a whole tensor, a memref or the like.
impl Execute for SelectOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let chosen =
            if machine.condition(self.condition(ir))? { self.true_value(ir) } else { self.false_value(ir) };
        let datum = machine.take(chosen);
        machine.give(datum)
    }
}
