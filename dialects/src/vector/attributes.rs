//! The dialect's enums.

use irdl_ir::prelude::*;

/// How a reduction joins two elements.
#[irdl_attr(name = "vector.kind")]
#[non_exhaustive]
pub enum CombiningKind {
    /// Their sum.
    Add,
    /// Their product.
    Mul,
    /// The lesser, as unsigned integers.
    #[irdl(keyword = "minui")]
    MinUI,
    /// The lesser, as signed integers.
    #[irdl(keyword = "minsi")]
    MinSI,
    /// The lesser float, or the one that is not NaN.
    #[irdl(keyword = "minnumf")]
    MinNumF,
    /// The greater, as unsigned integers.
    #[irdl(keyword = "maxui")]
    MaxUI,
    /// The greater, as signed integers.
    #[irdl(keyword = "maxsi")]
    MaxSI,
    /// The greater float, or the one that is not NaN.
    #[irdl(keyword = "maxnumf")]
    MaxNumF,
    /// The bits that both have.
    And,
    /// The bits that either has.
    Or,
    /// The bits that just one has.
    Xor,
    /// The lesser float, or NaN if either is.
    #[irdl(keyword = "minimumf")]
    MinimumF,
    /// The greater float, or NaN if either is.
    #[irdl(keyword = "maximumf")]
    MaximumF,
}

impl CombiningKind {
    /// Whether it is defined for elements of type `element`.
    pub fn applies_to(self, cx: &Context, element: Type) -> bool {
        let is_integer = element.is_index() || element.is::<IntegerType>(cx);
        match self {
            Self::Add | Self::Mul => is_integer || element.is_float(cx),
            Self::MinUI | Self::MinSI | Self::MaxUI | Self::MaxSI | Self::And | Self::Or | Self::Xor => {
                is_integer
            }
            Self::MinNumF | Self::MaxNumF | Self::MinimumF | Self::MaximumF => element.is_float(cx),
        }
    }
}

/// What a contraction does along one dimension of its iteration space.
#[irdl_attr(name = "vector.iterator_type")]
pub enum IteratorType {
    /// Each step goes into a different element of the result.
    Parallel,
    /// All steps are combined into one element.
    Reduction,
}

/// What `vector.print` writes after its operand.
#[irdl_attr(name = "vector.punctuation")]
#[non_exhaustive]
pub enum PrintPunctuation {
    /// Nothing.
    NoPunctuation,
    /// A line break.
    #[irdl(keyword = "newline")]
    NewLine,
    /// A comma.
    Comma,
    /// An opening parenthesis.
    Open,
    /// A closing parenthesis.
    Close,
}
