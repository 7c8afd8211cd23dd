//! Simplifies casts of constants and casts of casts.

use std::cmp::Ordering;

use irdl_ir::prelude::*;

use super::{is_integer, replace};
use crate::arith::evaluate::{Float, Integer, Number, Reading, map_constants};
use crate::arith::*;

/// A widening of an integer.
#[derive(Clone, Copy)]
pub(super) struct Extension {
    pub reading: Reading,
    pub source: Value,
}

impl Extension {
    pub(super) fn defining(ir: &Ir, value: Value) -> Option<Self> {
        let cast = value.defined_by::<CastOp>(ir)?;
        let Conversion::Extend(reading) = *cast.spec(ir) else { return None };
        Some(Self { reading, source: cast.r#in(ir) })
    }

    /// The reading and the sources, if both values are widened alike from one type.
    pub(super) fn of_both(ir: &Ir, lhs: Value, rhs: Value) -> Option<(Reading, [Value; 2])> {
        let lhs = Self::defining(ir, lhs)?;
        let rhs = Self::defining(ir, rhs)?;
        (lhs.reading == rhs.reading && lhs.source.ty(ir) == rhs.source.ty(ir))
            .then_some((lhs.reading, [lhs.source, rhs.source]))
    }

    pub(super) fn build(self, rewriter: &mut Rewriter<'_>, ty: Type) -> CastOp {
        match self.reading {
            Reading::Signed => *ExtSIOp::builder(self.source).build_as(rewriter, ty),
            Reading::Unsigned => *ExtUIOp::builder(self.source).build_as(rewriter, ty),
        }
    }
}

fn width(ir: &Ir, value: Value) -> Option<u32> {
    Integer::format(ir, value.ty(ir).element_type_or_self(ir))
}

fn resize(ir: &Ir, reading: Reading, input: Value, output: Value) -> Option<Folded> {
    map_constants(ir, [input], output, |[integer], width| Some(reading.resize(&integer, width)))
}

pub fn fold_cast(op: CastOp, ir: &Ir) -> Option<Folded> {
    let conversion = *op.spec(ir);
    let input = op.r#in(ir);
    let output = op.out(ir);
    // What a cast of the same kind started from, if that has the type that this one ends at.
    let origin = || {
        let inner = input.defined_by::<CastOp>(ir).filter(|inner| *inner.spec(ir) == conversion)?;
        let origin = inner.r#in(ir);
        (origin.ty(ir) == output.ty(ir)).then_some(origin)
    };
    match conversion {
        Conversion::Extend(reading) => resize(ir, reading, input, output),
        Conversion::Index(reading) => match origin() {
            // The way back restores only what the way there kept.
            Some(origin) if width(ir, input)? >= width(ir, origin)? => Some(origin.into()),
            _ => resize(ir, reading, input, output),
        },
        Conversion::ToFloat(reading) => {
            map_constants(ir, [input], output, |[integer], kind| reading.to_float(&integer, kind))
        }
        Conversion::ToInteger(reading) => {
            map_constants(ir, [input], output, |[float], width| reading.to_integer(float, width))
        }
        Conversion::Bits if input.ty(ir) == output.ty(ir) => Some(input.into()),
        Conversion::Bits => origin().map(Folded::Value).or_else(|| reinterpret(ir, input, output)),
    }
}

fn reinterpret(ir: &Ir, input: Value, output: Value) -> Option<Folded> {
    map_constants(ir, [input], output, |[integer]: [Integer; 1], kind| Some(integer.to_float_bits(kind)))
        .or_else(|| map_constants(ir, [input], output, |[float], _| Some(Integer::from_float_bits(float))))
        .or_else(|| {
            map_constants(ir, [input], output, |[float]: [Float; 1], kind| Some(Float { kind, ..float }))
        })
}

/// Two casts in a row become one, where the first loses nothing and the second reads its result alike.
pub fn join_casts(op: CastOp, rewriter: &mut Rewriter<'_>) -> Matched {
    use Conversion::{Bits, Extend, Index};
    let inner = op.r#in(rewriter).defined_by::<CastOp>(rewriter).filter(|&inner| inner != op)?;
    let source = inner.r#in(rewriter);
    match (*inner.spec(rewriter), *op.spec(rewriter)) {
        (Extend(first), Extend(second) | Index(second)) if first == second => op.set_in(rewriter, source),
        (Bits, Bits) => op.set_in(rewriter, source),
        (Extend(reading @ Reading::Unsigned), Extend(Reading::Signed)) => {
            let ty = op.out_type(rewriter);
            return replace(rewriter, op, |rewriter| Extension { reading, source }.build(rewriter, ty));
        }
        _ => return None,
    }
    Some(())
}

pub fn fold_truncation(op: TruncIOp, ir: &Ir) -> Option<Folded> {
    match Extension::defining(ir, op.r#in(ir)) {
        Some(Extension { source, .. }) if source.ty(ir) == op.out_type(ir) => Some(source.into()),
        _ => resize(ir, Reading::Signed, op.r#in(ir), op.out(ir)),
    }
}

/// A truncation of an extension or of another truncation starts from that one's operand.
pub fn shorten_truncation(op: TruncIOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let input = op.r#in(rewriter);
    let ty = op.out_type(rewriter);
    if let Some(inner) = input.defined_by::<TruncIOp>(rewriter) {
        op.set_overflow_flags(rewriter, op.overflow_flags(rewriter) & inner.overflow_flags(rewriter));
        op.set_in(rewriter, inner.r#in(rewriter));
        return Some(());
    }
    let extension = Extension::defining(rewriter, input)?;
    match width(rewriter, extension.source)?.cmp(&width(rewriter, op.out(rewriter))?) {
        Ordering::Less => replace(rewriter, op, |rewriter| extension.build(rewriter, ty)),
        Ordering::Equal => None,
        Ordering::Greater => {
            op.set_in(rewriter, extension.source);
            Some(())
        }
    }
}

/// A truncation that drops all the bits which a shift brought in does not care whether they copy the sign.
pub fn shift_without_sign(op: TruncIOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let input = op.r#in(rewriter);
    let shift: ShRSIOp = input.defined_by(rewriter)?;
    let dropped = width(rewriter, input)? - width(rewriter, op.out(rewriter))?;
    if !is_integer(rewriter, shift.rhs(rewriter), dropped.into()) {
        return None;
    }
    let builder =
        ShRUIOp::builder(shift.lhs(rewriter), shift.rhs(rewriter)).is_exact(shift.is_exact(rewriter));
    let unsigned = builder.build(rewriter).result(rewriter);
    op.set_in(rewriter, unsigned);
    // The flags are promises about the dropped bits.
    op.set_overflow_flags(rewriter, Overflow::NONE);
    Some(())
}

/// A conversion that would round is left to the target, whose rounding mode may not be the default.
fn convert_exactly(ir: &Ir, input: Value, output: Value) -> Option<Folded> {
    map_constants(ir, [input], output, |[float]: [Float; 1], kind| float.convert_exactly(kind))
}

/// Rounding and extending again is dropped only if both ops allow a rounding to be left out.
pub fn fold_float_extension(op: ExtFOp, ir: &Ir) -> Option<Folded> {
    let contracts = |flags: Option<FastMath>| flags.is_some_and(|flags| flags.contains(FastMath::CONTRACT));
    match op.r#in(ir).defined_by::<TruncFOp>(ir) {
        Some(inner) if inner.in_type(ir) == op.out_type(ir) => {
            (contracts(inner.fastmath(ir)) && contracts(op.fastmath(ir))).then(|| inner.r#in(ir).into())
        }
        _ => convert_exactly(ir, op.r#in(ir), op.out(ir)),
    }
}

pub fn fold_float_truncation(op: TruncFOp, ir: &Ir) -> Option<Folded> {
    match exactly_extended(ir, op.r#in(ir)) {
        Some(source) if source.ty(ir) == op.out_type(ir) => Some(source.into()),
        _ => convert_exactly(ir, op.r#in(ir), op.out(ir)),
    }
}

/// Rounding an extended float is rounding the original, if that is still wider than the result.
pub fn shorten_float_truncation(op: TruncFOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let width = |value: Value| value.ty(rewriter).element_type_or_self(rewriter).bit_width(rewriter);
    let source = exactly_extended(rewriter, op.r#in(rewriter))?;
    if width(source) <= width(op.out(rewriter)) {
        return None;
    }
    op.set_in(rewriter, source);
    Some(())
}

/// The operand of the `extf` that defines `value`, if the wider format holds all numbers of the narrower.
fn exactly_extended(ir: &Ir, value: Value) -> Option<Value> {
    use FloatKind::{F32, F64, F80, F128};
    let source = value.defined_by::<ExtFOp>(ir)?.r#in(ir);
    let kind = |value: Value| Float::format(ir, value.ty(ir).element_type_or_self(ir));
    let from = kind(source)?;
    let to = kind(value)?;
    let holds = |bits| {
        let float = Float { kind: from, bits };
        float.is_nan() || float.convert_exactly(to).is_some()
    };
    // These four hold every narrower format. Among the small ones there is no such order, so each number is tried.
    let is_exact =
        matches!(to, F32 | F64 | F80 | F128) || (from.width() <= 8 && (0..1 << from.width()).all(holds));
    is_exact.then_some(source)
}
