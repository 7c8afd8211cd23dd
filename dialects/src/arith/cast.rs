//! Conversions between number types.

use irdl_ir::prelude::*;

use super::evaluate::Reading::{self, Signed, Unsigned};
use super::fold::cast::*;
use super::fold::converted::convert_to_narrower_float;
use super::{FastMath, FloatLike, IntegerLike, Overflow, RoundingMode};

type FixedWidthLike = Like<SignlessInteger>;
type Indices = Or<IntegerLike, RankedMemRefOf<SignlessIntegerOrIndex>>;
type Bits = Or<Like<Or<SignlessInteger, AnyFloat>>, RankedMemRefOf<Or<SignlessInteger, AnyFloat>>>;

/// What a [`CastOp`] does.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Conversion {
    /// It widens an integer.
    Extend(Reading),
    /// It converts between an integer and `index`.
    Index(Reading),
    /// It converts an integer to a float.
    ToFloat(Reading),
    /// It converts a float to an integer.
    ToInteger(Reading),
    /// It keeps the bits.
    Bits,
}

/// A conversion that has no flags.
#[irdl_op(
    traits(Pure, Elementwise, KeepsShape),
    implements(InferRanges),
    format($in attr-dict ":" type($in) "to" type($out)),
    spec_type = Conversion,
    fold = fold_cast,
    canonicalize(join_casts),
    family(
        /// Widens an integer with zeros.
        ExtUIOp(
            name = "arith.extui",
            spec = Conversion::Extend(Unsigned),
            variables(In: FixedWidthLike, Out: FixedWidthLike),
            require(element_width(out) > element_width(r#in)),
        ),
        /// Widens an integer with its sign.
        ExtSIOp(
            name = "arith.extsi",
            spec = Conversion::Extend(Signed),
            variables(In: FixedWidthLike, Out: FixedWidthLike),
            require(element_width(out) > element_width(r#in)),
        ),
        /// The float nearest to an unsigned integer.
        UIToFPOp(
            name = "arith.uitofp",
            spec = Conversion::ToFloat(Unsigned),
            variables(In: FixedWidthLike, Out: FloatLike),
        ),
        /// The float nearest to a signed integer.
        SIToFPOp(
            name = "arith.sitofp",
            spec = Conversion::ToFloat(Signed),
            variables(In: FixedWidthLike, Out: FloatLike),
        ),
        /// Rounds a float toward zero, to an unsigned integer. If that does not fit, it is poison.
        FPToUIOp(
            name = "arith.fptoui",
            spec = Conversion::ToInteger(Unsigned),
            variables(In: FloatLike, Out: FixedWidthLike),
        ),
        /// Rounds a float toward zero, to a signed integer. If that does not fit, it is poison.
        FPToSIOp(
            name = "arith.fptosi",
            spec = Conversion::ToInteger(Signed),
            variables(In: FloatLike, Out: FixedWidthLike),
        ),
        /// Converts to or from `index`, widening with the sign.
        IndexCastOp(
            name = "arith.index_cast",
            spec = Conversion::Index(Signed),
            variables(In: Indices, Out: Indices),
            traits(CrossesIndex),
        ),
        /// Converts to or from `index`, widening with zeros.
        IndexCastUIOp(
            name = "arith.index_castui",
            spec = Conversion::Index(Unsigned),
            variables(In: Indices, Out: Indices),
            traits(CrossesIndex),
        ),
        /// Reads the same bits as another type.
        BitcastOp(
            name = "arith.bitcast",
            spec = Conversion::Bits,
            variables(In: Bits, Out: Bits),
            require(element_width(out) == element_width(r#in)),
        ),
    )
)]
pub struct CastOp<In: AnyType, Out: AnyType> {
    r#in: Operand<In>,
    out: Res<Out>,
}

/// Drops the most significant bits of an integer.
#[irdl_op(
    name = "arith.trunci",
    fold = fold_truncation,
    canonicalize(shorten_truncation, shift_without_sign),
    traits(Pure, Elementwise, KeepsShape),
    require(element_width(out) < element_width(r#in)),
    implements(InferRanges),
    format($in ("overflow" "" $overflow_flags^)? attr-dict ":" type($in) "to" type($out))
)]
pub struct TruncIOp {
    r#in: Operand<FixedWidthLike>,
    /// The readings under which the number is promised to stay the same.
    #[irdl(name = "overflowFlags", default = Overflow::NONE)]
    overflow_flags: Prop<Overflow>,
    out: Res<FixedWidthLike>,
}

/// Converts a float to a wider format.
#[irdl_op(
    name = "arith.extf",
    fold = fold_float_extension,
    traits(Pure, Elementwise, KeepsShape),
    require(element_width(out) > element_width(r#in)),
    format($in ("fastmath" "" $fastmath^)? attr-dict ":" type($in) "to" type($out))
)]
pub struct ExtFOp {
    r#in: Operand<FloatLike>,
    fastmath: Option<Prop<FastMath>>,
    out: Res<FloatLike>,
}

/// Rounds a float to a narrower format.
#[irdl_op(
    name = "arith.truncf",
    fold = fold_float_truncation,
    canonicalize(shorten_float_truncation, convert_to_narrower_float),
    traits(Pure, Elementwise, KeepsShape),
    require(element_width(out) < element_width(r#in)),
    format($in ($roundingmode^)? ("fastmath" "" $fastmath^)? attr-dict ":" type($in) "to" type($out))
)]
pub struct TruncFOp {
    r#in: Operand<FloatLike>,
    /// How to round. Without it, to the nearest, and ties to even.
    roundingmode: Option<Prop<RoundingMode>>,
    fastmath: Option<Prop<FastMath>>,
    out: Res<FloatLike>,
}

/// Converts a float to a wider format, and multiplies it by a scale.
#[irdl_op(name = "arith.scaling_extf", traits(Pure, Elementwise, KeepsShape),
    require(element_width(out) > element_width(r#in)), format(
    $in "," $scale ("fastmath" "" $fastmath^)? attr-dict ":" type($in) "," type($scale) "to" type($out)))]
pub struct ScalingExtFOp {
    r#in: Operand<FloatLike>,
    /// The scale, of which only the exponent counts.
    scale: Operand<FloatLike>,
    fastmath: Option<Prop<FastMath>>,
    out: Res<FloatLike>,
}

/// Divides a float by a scale, and rounds it to a narrower format.
#[irdl_op(name = "arith.scaling_truncf", traits(Pure, Elementwise, KeepsShape),
    require(element_width(out) < element_width(r#in)), format(
    $in "," $scale ($roundingmode^)? ("fastmath" "" $fastmath^)? attr-dict
    ":" type($in) "," type($scale) "to" type($out)))]
pub struct ScalingTruncFOp {
    r#in: Operand<FloatLike>,
    /// The scale, of which only the exponent counts.
    scale: Operand<FloatLike>,
    /// How to round. Without it, to the nearest, and ties to even.
    roundingmode: Option<Prop<RoundingMode>>,
    fastmath: Option<Prop<FastMath>>,
    out: Res<FloatLike>,
}

/// The types from and to which a cast converts.
fn ends(cast: Op, ir: &Ir) -> (Type, Type) {
    (cast.operand(ir, 0).ty(ir), cast.result_at(ir, 0).ty(ir))
}

/// A cast stays within one kind of container. Only a memref may gain or lose static sizes.
struct KeepsShape;

impl OpTrait for KeepsShape {
    fn verify(cast: Op, ir: &Ir) -> Verified {
        let (from, to) = ends(cast, ir);
        let tensor_shape = |ty: Type| ty.cast::<TensorType>(ir).map(|tensor| tensor.shape(ir));
        ensure!(
            tensor_shape(from) == tensor_shape(to),
            "cannot change the shape, as from {} to {}",
            from.display(ir),
            to.display(ir)
        );
        Ok(())
    }
}

/// The number of bits in a scalar, or in each element of a container.
fn element_width(cx: &Context, ty: Type) -> Option<u32> {
    ty.element_type_or_self(cx).bit_width(cx)
}

/// Exactly one end of a cast is `index`.
pub(crate) struct CrossesIndex;

impl OpTrait for CrossesIndex {
    fn verify(cast: Op, ir: &Ir) -> Verified {
        let (from, to) = ends(cast, ir);
        ensure!(
            from.element_type_or_self(ir).is_index() != to.element_type_or_self(ir).is_index(),
            "must convert between index and an integer, not from {} to {}",
            from.display(ir),
            to.display(ir)
        );
        Ok(())
    }
}
