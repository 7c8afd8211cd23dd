//! Ops that make complex numbers and take them apart.

use irdl_ir::prelude::*;

use super::fold;
use crate::arith::{self, FastMath, FastMathFields};

/// Makes a value of a constant complex number.
#[irdl_op(
    name = "complex.constant",
    traits(Pure, ConstantLike),
    verify,
    fold,
    format($value attr-dict ":" type($complex))
)]
pub struct ConstantOp {
    /// The real and the imaginary part.
    value: Prop<ArrayAttr>,
    #[irdl(printed = "cst")]
    complex: Res<ComplexType>,
}

impl ConstantOp {
    /// Builds this op for a pair of parts, and `arith.constant` for a plain number.
    pub fn materialize(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<Value> {
        let Some((parts, complex)) = value.cast::<ArrayAttr>(rewriter).zip(ty.cast(rewriter)) else {
            return arith::ConstantOp::materialize(rewriter, value, ty);
        };
        are_parts_of(rewriter, parts, complex)
            .then(|| Self::builder(parts).build_as(rewriter, ty).complex(rewriter))
    }

    fn verify(self, ir: &Ir) -> Verified {
        let ty = self.complex_type(ir);
        ensure!(
            are_parts_of(ir, self.value(ir), ty),
            "must hold two numbers of type {}",
            ty.element_type(ir).display(ir)
        );
        Ok(())
    }

    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(Folded::Constant(self.value(ir).into()))
    }
}

fn are_parts_of(cx: &Context, parts: ArrayAttr, ty: ComplexType) -> bool {
    let is_part = |part: &Attribute| {
        (part.is::<FloatAttr>(cx) || part.is::<IntegerAttr>(cx))
            && part.cast::<TypedAttr>(cx).is_some_and(|part| part.ty(cx) == ty.element_type(cx))
    };
    matches!(parts.elements(cx), [real, imaginary] if is_part(real) && is_part(imaginary))
}

/// Makes a complex number of its parts.
#[irdl_op(
    name = "complex.create",
    fold = fold::rejoined,
    traits(Pure),
    format($real "," $imaginary attr-dict ":" type($complex))
)]
pub struct CreateOp<Part: AnyFloat> {
    real: Operand<Part>,
    imaginary: Operand<Part>,
    complex: Res<ComplexOf<Part>>,
}

/// The real part.
#[irdl_op(
    name = "complex.re",
    fold = fold::real_part,
    traits(Pure, Elementwise),
    format($complex $fastmath attr-dict ":" type($complex))
)]
pub struct ReOp<Part: AnyFloat> {
    complex: Operand<ComplexOf<Part>>,
    fastmath: Fields<FastMathFields>,
    real: Res<Part>,
}

/// The imaginary part.
#[irdl_op(
    name = "complex.im",
    fold = fold::imaginary_part,
    traits(Pure, Elementwise),
    format($complex $fastmath attr-dict ":" type($complex))
)]
pub struct ImOp<Part: AnyFloat> {
    complex: Operand<ComplexOf<Part>>,
    fastmath: Fields<FastMathFields>,
    imaginary: Res<Part>,
}

/// A polar coordinate of a complex number.
#[irdl_op(
    traits(Pure, Elementwise),
    format($complex $fastmath attr-dict ":" type($complex)),
    family(
        /// The distance from zero.
        AbsOp(name = "complex.abs"),
        /// The angle from the positive real axis.
        AngleOp(name = "complex.angle"),
    )
)]
pub struct PolarOp<Part: AnyFloat> {
    complex: Operand<ComplexOf<Part>>,
    fastmath: Fields<FastMathFields>,
    result: Res<Part>,
}

/// Reads the bits of a complex number as one number of twice the parts' width, or the reverse.
#[irdl_op(
    name = "complex.bitcast",
    fold = fold::same_bits,
    traits(Pure),
    verify,
    format($operand attr-dict ":" type($operand) "to" type($result))
)]
pub struct BitcastOp {
    operand: Operand<AnyType>,
    result: Res<AnyType>,
}

impl BitcastOp {
    fn verify(self, ir: &Ir) -> Verified {
        let from = self.operand_type(ir);
        let to = self.result_type(ir);
        let packs = |complex: Type, number: Type| {
            let part = complex.cast::<ComplexType>(ir).and_then(|ty| ty.element_type(ir).bit_width(ir));
            part.is_some_and(|width| number.bit_width(ir) == Some(2 * width))
        };
        ensure!(
            from == to || packs(from, to) || packs(to, from),
            "must convert between a complex number and an integer or float as wide, not from {} to {}",
            from.display(ir),
            to.display(ir)
        );
        Ok(())
    }
}
