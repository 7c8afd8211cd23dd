//! The dialect's enums.

use irdl_ir::prelude::*;

/// Whether the iterations of a loop are independent.
#[irdl_attr(name = "linalg.iterator_type")]
pub enum IteratorType {
    /// Each iteration writes other elements.
    Parallel,
    /// The iterations accumulate into the same elements.
    Reduction,
}

/// How a named op reads integers when it converts its inputs to the output's element type.
#[irdl_attr(name = "linalg.type_fn")]
pub enum TypeFn {
    /// As signed.
    CastSigned,
    /// As unsigned.
    CastUnsigned,
}

/// Declares an enum for each number of operands, and one with all their cases.
macro_rules! scalar_functions {
    ($(
        $(#[$summary:meta])*
        $group:ident = $name:literal, $arity:literal { $($case:ident $meaning:literal,)* }
    )*) => {
        $(
            $(#[$summary])*
            #[irdl_attr(name = $name)]
            pub enum $group {
                $(#[doc = $meaning] $case,)*
            }
        )*

        /// A function of scalars.
        #[irdl_attr(name = "linalg.elementwise_kind")]
        pub enum ElementwiseKind {
            $($(#[doc = $meaning] $case,)*)*
        }

        impl ElementwiseKind {
            /// How many operands the function takes.
            pub fn arity(self) -> usize {
                match self {
                    $($(Self::$case)|* => $arity,)*
                }
            }
        }
    };
}

scalar_functions! {
    /// A function of one float.
    UnaryFn = "linalg.unary_fn", 1 {
        Exp "The exponential.",
        Log "The natural logarithm.",
        Abs "The magnitude.",
        Ceil "Rounds up.",
        Floor "Rounds down.",
        Negf "The negation.",
        Reciprocal "One divided by the operand.",
        Round "Rounds to the nearest integer, with ties away from zero.",
        Sqrt "The square root.",
        Rsqrt "One divided by the square root.",
        Square "The operand times itself.",
        Tanh "The hyperbolic tangent.",
        Erf "The error function.",
    }
    /// A function of two scalars.
    BinaryFn = "linalg.binary_fn", 2 {
        Add "The sum; for `i1`, the disjunction.",
        Sub "The difference.",
        Mul "The product; for `i1`, the conjunction.",
        Div "The quotient, with integers read as signed.",
        DivUnsigned "The quotient of unsigned integers.",
        MaxSigned "The greater of two floats or signed integers.",
        MinSigned "The lesser of two floats or signed integers.",
        MaxUnsigned "The greater of two unsigned integers.",
        MinUnsigned "The lesser of two unsigned integers.",
        Powf "A float to the power of another.",
    }
    /// A function of three scalars.
    TernaryFn = "linalg.ternary_fn", 3 {
        Select "The second operand if the first is true, and else the third.",
    }
}

/// The variant F(m, r) of Winograd's algorithm, which makes tiles of size m with a filter of size r.
#[irdl_attr(integer = i32)]
pub enum WinogradConv2DFmr {
    /// F(2, 3).
    #[irdl(keyword = "F_2_3")]
    F2x3,
    /// F(4, 3).
    #[irdl(keyword = "F_4_3")]
    F4x3,
    /// F(2, 5).
    #[irdl(keyword = "F_2_5")]
    F2x5,
}
