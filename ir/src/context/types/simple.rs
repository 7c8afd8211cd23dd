//! The builtin types that have no shape.

use super::{COMMON_WIDTHS, FIRST_FLOAT, FIRST_INTEGER, TypeData};
use crate::context::view::{project, type_view};
use crate::context::{Context, Type};
use crate::support::FloatKind;
use crate::support::interner::id_at;

/// Whether an integer type says how to read its top bit.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

type_view! {
    /// `i32`, `si8`, `ui64`.
    IntegerType, "an integer type", TypeData::Integer { .. }
}

impl IntegerType {
    /// The signless integer of a width.
    pub fn new(cx: &Context, width: u32) -> Self {
        Self::with_signedness(cx, width, Signedness::Signless)
    }

    /// The integer of a width and signedness.
    pub fn with_signedness(cx: &Context, width: u32, signedness: Signedness) -> Self {
        match COMMON_WIDTHS.iter().position(|&common| common == width) {
            Some(index) if signedness == Signedness::Signless => Self(Type(id_at(FIRST_INTEGER + index))),
            _ => Self(TypeData::Integer { width, signedness }.intern(cx)),
        }
    }

    /// The number of bits.
    pub fn width(self, cx: &Context) -> u32 {
        project!(self, cx, TypeData::Integer { width, .. } => *width)
    }

    /// How the top bit is read.
    pub fn signedness(self, cx: &Context) -> Signedness {
        project!(self, cx, TypeData::Integer { signedness, .. } => *signedness)
    }
}

type_view! {
    /// `f32`, `bf16`, `f8E4M3FN` and the other float types.
    FloatType, "a float type", TypeData::Float(_)
}

impl FloatType {
    /// The type of a format, which is the same in every context.
    pub const fn new(kind: FloatKind) -> Self {
        Self(Type(id_at(FIRST_FLOAT + kind as usize)))
    }

    /// The format.
    pub fn kind(self, cx: &Context) -> FloatKind {
        project!(self, cx, TypeData::Float(kind) => *kind)
    }

    /// The number of bits.
    pub fn width(self, cx: &Context) -> u32 {
        self.kind(cx).width()
    }
}

type_view! {
    /// `complex<f32>`.
    ComplexType, "a complex type", TypeData::Complex(_)
}

impl ComplexType {
    /// The complex numbers whose parts have the type `element`.
    pub fn new(cx: &Context, element: impl Into<Type>) -> Self {
        Self(TypeData::Complex(element.into()).intern(cx))
    }

    /// The type of each part.
    pub fn element_type(self, cx: &Context) -> Type {
        project!(self, cx, TypeData::Complex(element) => *element)
    }
}

type_view! {
    /// `tuple<i32, f32>`.
    TupleType, "a tuple", TypeData::Tuple(_)
}

impl TupleType {
    /// The tuple of some types.
    pub fn new(cx: &Context, types: &[Type]) -> Self {
        Self(TypeData::Tuple(types.into()).intern(cx))
    }

    /// The members' types.
    pub fn types(self, cx: &Context) -> &[Type] {
        project!(self, cx, TypeData::Tuple(types) => types)
    }
}

type_view! {
    /// `(i32, f32) -> i1`.
    FunctionType, "a function type", TypeData::Function { .. }
}

impl FunctionType {
    /// The type of functions from `inputs` to `results`.
    pub fn new(cx: &Context, inputs: &[Type], results: &[Type]) -> Self {
        Self(TypeData::Function { inputs: inputs.into(), results: results.into() }.intern(cx))
    }

    /// The arguments' types.
    pub fn inputs(self, cx: &Context) -> &[Type] {
        project!(self, cx, TypeData::Function { inputs, .. } => inputs)
    }

    /// The results' types.
    pub fn results(self, cx: &Context) -> &[Type] {
        project!(self, cx, TypeData::Function { results, .. } => results)
    }
}
