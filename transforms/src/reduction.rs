//! What each kind of reduction starts from, and how it combines two values.

use irdl_dialects::arith::{self, AtomicRmwKind, ConstantOp};
use irdl_dialects::ub::PoisonOp;
use irdl_ir::prelude::*;

/// Whether `arith` has an op for the reduction. It has none for integers with a signedness.
pub(crate) fn is_supported(cx: &Context, kind: AtomicRmwKind, ty: Type) -> bool {
    kind == AtomicRmwKind::Assign || ty.is_float(cx) || ty.is_signless_integer(cx)
}

/// The outcome of reducing no values. `assign` has none, so it gives poison.
pub(crate) fn identity(rewriter: &mut Rewriter<'_>, kind: AtomicRmwKind, ty: Type) -> Value {
    use AtomicRmwKind::*;
    let cx: &Context = rewriter;
    let float = |number| TypedAttr::from(FloatAttr::new(cx, ty, number));
    let integer = |number| TypedAttr::from(IntegerAttr::from_big(cx, ty, number));
    let sign_bit = || BigInt::from(1) << ty.bit_width(cx).unwrap_or(1).saturating_sub(1);
    let constant = match kind {
        Addf => float(0.0),
        Mulf => float(1.0),
        Maximumf => nearest_float(cx, ty, f64::NEG_INFINITY).into(),
        Minimumf => nearest_float(cx, ty, f64::INFINITY).into(),
        Maxnumf => nan_or_nearest(cx, ty, f64::NEG_INFINITY).into(),
        Minnumf => nan_or_nearest(cx, ty, f64::INFINITY).into(),
        Addi | Ori | Xori | Maxu => integer(BigInt::from(0)),
        Muli => integer(BigInt::from(1)),
        Andi | Minu => integer(BigInt::from(-1)),
        Maxs => integer(-sign_bit()),
        Mins => integer(sign_bit() - 1),
        _ => return PoisonOp::builder().build_as(rewriter, ty).result(rewriter),
    };
    ConstantOp::create(rewriter, constant)
}

/// Every number of a format of at most 8 bits. Only those may lack infinities or NaNs.
fn small_floats(cx: &Context, ty: Type) -> Option<impl Iterator<Item = FloatAttr>> {
    let width = ty.bit_width(cx).filter(|&width| width <= 8)?;
    Some((0..1 << width).map(move |bits| FloatAttr::from_bits(cx, ty, bits)))
}

/// `infinity`, or the number that is nearest to it in a format that has none.
fn nearest_float(cx: &Context, ty: Type, infinity: f64) -> FloatAttr {
    let progress = |float: &FloatAttr| float.as_f64(cx) * infinity.signum();
    let numbers = small_floats(cx, ty).into_iter().flatten().filter(|float| !float.as_f64(cx).is_nan());
    let nearest = numbers.max_by(|left, right| progress(left).total_cmp(&progress(right)));
    nearest.unwrap_or_else(|| FloatAttr::new(cx, ty, infinity))
}

/// A NaN, which `maxnumf` and `minnumf` pass over, if the format has one.
fn nan_or_nearest(cx: &Context, ty: Type, infinity: f64) -> FloatAttr {
    let Some(mut floats) = small_floats(cx, ty) else { return FloatAttr::new(cx, ty, f64::NAN) };
    floats.find(|float| float.as_f64(cx).is_nan()).unwrap_or_else(|| nearest_float(cx, ty, infinity))
}

/// What the reduction makes of the total so far and one more value.
pub(crate) fn combine(rewriter: &mut Rewriter<'_>, kind: AtomicRmwKind, total: Value, value: Value) -> Value {
    macro_rules! build {
        ($op:ident) => {
            arith::$op::builder(total, value).build(rewriter).result(rewriter)
        };
    }
    match kind {
        AtomicRmwKind::Addf => build!(AddFOp),
        AtomicRmwKind::Addi => build!(AddIOp),
        AtomicRmwKind::Andi => build!(AndIOp),
        AtomicRmwKind::Maximumf => build!(MaximumFOp),
        AtomicRmwKind::Maxnumf => build!(MaxNumFOp),
        AtomicRmwKind::Maxs => build!(MaxSIOp),
        AtomicRmwKind::Maxu => build!(MaxUIOp),
        AtomicRmwKind::Minimumf => build!(MinimumFOp),
        AtomicRmwKind::Minnumf => build!(MinNumFOp),
        AtomicRmwKind::Mins => build!(MinSIOp),
        AtomicRmwKind::Minu => build!(MinUIOp),
        AtomicRmwKind::Mulf => build!(MulFOp),
        AtomicRmwKind::Muli => build!(MulIOp),
        AtomicRmwKind::Ori => build!(OrIOp),
        AtomicRmwKind::Xori => build!(XOrIOp),
        // `assign` keeps the last value.
        _ => value,
    }
}
