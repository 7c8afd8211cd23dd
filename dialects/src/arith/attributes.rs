//! The flags and predicates that arithmetic ops carry.

use irdl_ir::prelude::*;

use super::evaluate::Reading;

/// The liberties that may be taken with a floating-point op.
#[irdl_attr(name = "arith.fastmath", flags, separator = ",")]
pub enum FastMath {
    /// IEEE 754 is followed strictly.
    None = 0,
    /// Operations may be regrouped.
    Reassoc = 1 << 0,
    /// No operand or result is a NaN.
    Nnan = 1 << 1,
    /// No operand or result is infinite.
    Ninf = 1 << 2,
    /// The sign of a zero does not matter.
    Nsz = 1 << 3,
    /// A division may become a product with the reciprocal.
    Arcp = 1 << 4,
    /// Operations may be fused, and so rounded once.
    Contract = 1 << 5,
    /// Functions may be approximated.
    Afn = 1 << 6,
    /// All of the above.
    Fast = 0x7f,
}

/// The ways in which an integer op promises not to overflow. If it does, its result is poison.
#[irdl_attr(name = "arith.overflow", flags)]
pub enum Overflow {
    /// The result wraps around.
    None = 0,
    /// It does not wrap when read as signed.
    Nsw = 1 << 0,
    /// It does not wrap when read as unsigned.
    Nuw = 1 << 1,
}

impl Overflow {
    /// Each flag that is set, with the reading under which it promises that nothing wraps.
    pub(crate) fn promises(self) -> impl Iterator<Item = (Self, Reading)> {
        let all = [(Self::NSW, Reading::Signed), (Self::NUW, Reading::Unsigned)];
        all.into_iter().filter(move |&(flag, _)| self.contains(flag))
    }
}

/// The flags of an op on floats, which the text leaves out if there are none.
#[irdl_fields(format(("fastmath" "" $fastmath^)?))]
pub(crate) struct FastMathFields {
    /// The liberties that may be taken with the rules of floats.
    #[irdl(default = FastMath::NONE)]
    fastmath: Prop<FastMath>,
}

/// How two integers are compared. A leading `s` reads them as signed, a `u` as unsigned.
#[irdl_attr(integer = i64)]
pub enum CmpIPredicate {
    Eq,
    Ne,
    Slt,
    Sle,
    Sgt,
    Sge,
    Ult,
    Ule,
    Ugt,
    Uge,
}

/// How two floats are compared. If either is a NaN, a leading `o` gives false and a `u` gives true.
#[irdl_attr(integer = i64)]
pub enum CmpFPredicate {
    #[irdl(keyword = "false")]
    AlwaysFalse,
    Oeq,
    Ogt,
    Oge,
    Olt,
    Ole,
    One,
    Ord,
    Ueq,
    Ugt,
    Uge,
    Ult,
    Ule,
    Une,
    Uno,
    #[irdl(keyword = "true")]
    AlwaysTrue,
}

/// Which neighbour stands for a number that a float format cannot hold.
#[irdl_attr(integer = i32)]
#[non_exhaustive]
pub enum RoundingMode {
    ToNearestEven,
    Downward,
    Upward,
    TowardZero,
    ToNearestAway,
}

/// How an atomic update or a reduction combines two values.
#[irdl_attr(integer = i64)]
#[non_exhaustive]
pub enum AtomicRmwKind {
    Addf,
    Addi,
    Andi,
    Assign,
    Maximumf,
    Maxnumf,
    Maxs,
    Maxu,
    Minimumf,
    Minnumf,
    Mins,
    Minu,
    Mulf,
    Muli,
    Ori,
    Xori,
}

impl AtomicRmwKind {
    /// Whether two values of type `ty` can be combined in this way.
    pub fn applies_to(self, cx: &Context, ty: Type) -> bool {
        use AtomicRmwKind::*;
        let signedness = ty.cast::<IntegerType>(cx).map(|integer| integer.signedness(cx));
        match self {
            Assign => true,
            Addf | Mulf | Maximumf | Minimumf | Maxnumf | Minnumf => ty.is_float(cx),
            Addi | Muli | Andi | Ori | Xori => signedness.is_some(),
            Maxs | Mins => signedness.is_some_and(|sign| sign != Signedness::Unsigned),
            Maxu | Minu => signedness.is_some_and(|sign| sign != Signedness::Signed),
        }
    }
}
