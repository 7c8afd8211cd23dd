//! Arithmetic on integers.

use irdl_ir::prelude::*;

use super::evaluate::IntegerOperation::{self, *};
use super::fold::integer::*;
use super::fold::regroup::join_constants;
use super::{IntegerLike, Overflow};

/// An op on two integers whose result may not fit, and then wraps around.
#[irdl_op(
    traits(Pure, Elementwise),
    implements(InferRanges),
    format($lhs "," $rhs ("overflow" "" $overflow_flags^)? attr-dict ":" type($result)),
    spec_type = IntegerOperation,
    fold = fold_binary,
    canonicalize(join_constants),
    family(
        /// Adds two integers.
        AddIOp(name = "arith.addi", spec = Add, canonicalize(subtract_negated), traits(Commutative)),
        /// Subtracts an integer from another.
        SubIOp(name = "arith.subi", spec = Sub, canonicalize(cancel_minuend)),
        /// Multiplies two integers.
        MulIOp(name = "arith.muli", spec = Mul, traits(Commutative), name_results),
        /// Shifts left. A shift by the width or more gives poison.
        ShLIOp(name = "arith.shli", spec = Shl),
    )
)]
pub struct WrappingBinaryOp<T: IntegerLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    /// The overflows that are promised not to happen.
    #[irdl(name = "overflowFlags", default = Overflow::NONE)]
    overflow_flags: Prop<Overflow>,
    result: Res<T>,
}

/// The op gives the factor of scalable vectors. It is declared here because `vector` depends on this dialect.
pub(crate) struct VectorScale;

impl OpTrait for VectorScale {}

impl MulIOp {
    /// A multiple of the vector scale is called `c4_vscale`.
    fn name_results(self, ir: &Ir, namer: &mut Namer) {
        if !self.result_type(ir).is_index() {
            return;
        }
        let multiple = |factor: Value, scale: Value| {
            if !scale.defining_op(ir)?.has_trait::<VectorScale>(ir) {
                return None;
            }
            factor.constant_integer(ir)
        };
        let lhs = self.lhs(ir);
        let rhs = self.rhs(ir);
        if let Some(factor) = multiple(lhs, rhs).or_else(|| multiple(rhs, lhs)) {
            namer.name(self.result(ir), format_args!("c{factor}_vscale"));
        }
    }
}

/// A division or right shift, which drops a remainder.
#[irdl_op(
    traits(Elementwise),
    implements(InferRanges),
    format($lhs "," $rhs ("exact" $is_exact^)? attr-dict ":" type($result)),
    spec_type = IntegerOperation,
    fold = fold_binary,
    family(
        /// Divides unsigned integers, rounding down. Division by zero is undefined.
        DivUIOp(name = "arith.divui", spec = DivU, traits(NoEffects), implements(Speculatable)),
        /// Divides signed integers, rounding toward zero. Division by zero and overflow are undefined.
        DivSIOp(name = "arith.divsi", spec = DivS, traits(NoEffects), implements(Speculatable)),
        /// Shifts right, filling with zeros. A shift by the width or more gives poison.
        ShRUIOp(name = "arith.shrui", spec = ShrU, traits(Pure)),
        /// Shifts right, filling with the sign. A shift by the width or more gives poison.
        ShRSIOp(name = "arith.shrsi", spec = ShrS, traits(Pure)),
    )
)]
pub struct TruncatingBinaryOp<T: IntegerLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    /// Promises that the remainder is zero. If it is not, the result is poison.
    #[irdl(name = "isExact")]
    is_exact: Flag,
    result: Res<T>,
}

/// An op on two integers that has no flags.
#[irdl_op(
    traits(Elementwise),
    implements(InferRanges),
    format($lhs "," $rhs attr-dict ":" type($result)),
    spec_type = IntegerOperation,
    fold = fold_binary,
    canonicalize(narrow_bitwise),
    family(
        /// Divides unsigned integers, rounding up. Division by zero is undefined.
        CeilDivUIOp(name = "arith.ceildivui", spec = CeilDivU, traits(NoEffects), implements(Speculatable)),
        /// Divides signed integers, rounding up. Division by zero and overflow are undefined.
        CeilDivSIOp(name = "arith.ceildivsi", spec = CeilDivS, traits(NoEffects), implements(Speculatable)),
        /// Divides signed integers, rounding down. Division by zero and overflow are undefined.
        FloorDivSIOp(name = "arith.floordivsi", spec = FloorDivS, traits(NoEffects), implements(Speculatable)),
        /// The remainder of an unsigned division. Division by zero is undefined.
        RemUIOp(name = "arith.remui", spec = RemU, traits(NoEffects), implements(Speculatable)),
        /// The remainder of a signed division, with the sign of `lhs`. Division by zero is undefined.
        RemSIOp(name = "arith.remsi", spec = RemS, traits(NoEffects), implements(Speculatable)),
        /// The bits that are set in both.
        AndIOp(name = "arith.andi", spec = And, traits(Pure, Commutative)),
        /// The bits that are set in either.
        OrIOp(name = "arith.ori", spec = Or, traits(Pure, Commutative)),
        /// The bits that differ.
        XOrIOp(name = "arith.xori", spec = XOr, canonicalize(negate_comparison), traits(Pure, Commutative)),
        /// The greater of two signed integers.
        MaxSIOp(name = "arith.maxsi", spec = MaxS, traits(Pure, Commutative)),
        /// The greater of two unsigned integers.
        MaxUIOp(name = "arith.maxui", spec = MaxU, traits(Pure, Commutative)),
        /// The lesser of two signed integers.
        MinSIOp(name = "arith.minsi", spec = MinS, traits(Pure, Commutative)),
        /// The lesser of two unsigned integers.
        MinUIOp(name = "arith.minui", spec = MinU, traits(Pure, Commutative)),
    )
)]
pub struct IntegerBinaryOp<T: IntegerLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: Res<T>,
}

/// Adds two unsigned integers, and tells whether the sum wrapped around.
#[irdl_op(
    name = "arith.addui_extended",
    fold = fold_extended_sum,
    canonicalize(drop_unused_carry),
    traits(Pure, Commutative, Elementwise),
    implements(InferRanges),
    format($lhs "," $rhs attr-dict ":" type($sum) "," type($overflow))
)]
pub struct AddUIExtendedOp<T: IntegerLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    /// The wrapped sum.
    #[irdl(printed = "sum")]
    sum: Res<T>,
    /// The carry.
    #[irdl(printed = "overflow")]
    overflow: Res<WithElement<T, I1>>,
}

/// A product of twice the operands' width, in two halves.
#[irdl_op(
    traits(Pure, Commutative, Elementwise),
    implements(InferRanges),
    format($lhs "," $rhs attr-dict ":" type($lhs)),
    spec_type = IntegerOperation,
    fold = fold_extended_product,
    canonicalize(drop_unused_high_half),
    family(
        /// Multiplies signed integers in full.
        MulSIExtendedOp(name = "arith.mulsi_extended", spec = MulHighS, canonicalize(extend_product_by_one)),
        /// Multiplies unsigned integers in full.
        MulUIExtendedOp(name = "arith.mului_extended", spec = MulHighU),
    )
)]
pub struct MulExtendedOp<T: IntegerLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    /// The less significant half.
    #[irdl(printed = "low")]
    low: Res<T>,
    /// The more significant half.
    #[irdl(printed = "high")]
    high: Res<T>,
}
