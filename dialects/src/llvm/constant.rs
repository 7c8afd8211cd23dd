//! The values that need no computing. LLVM has no instructions for them, so their names have `mlir` in them.

use irdl_ir::prelude::*;

use super::{ArrayType, StructType, member_type};

/// A number, a vector, a string, or an aggregate of those.
#[irdl_op(name = "llvm.mlir.constant", traits(Pure, ConstantLike), fold, verify,
    format("(" $value ")" attr-dict ":" type($res)))]
pub struct ConstantOp {
    /// The value. An integer takes the width of the result, whatever its own type.
    value: Prop<AnyAttr>,
    res: Res<AnyType>,
}

impl ConstantOp {
    /// Creates the constant `value` of type `ty`, if it can have that type.
    pub fn materialize(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<Value> {
        if !fits(rewriter, value, ty) {
            return None;
        }
        Some(Self::builder(value).build_as(rewriter, ty).res(rewriter))
    }

    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(Folded::Constant(self.value(ir)))
    }

    fn verify(self, ir: &Ir) -> Verified {
        verify_fit(ir, self.value(ir), self.res_type(ir))
    }
}

pub(super) fn verify_fit(cx: &Context, value: Attribute, ty: Type) -> Verified {
    ensure!(fits(cx, value, ty), "has a value that is no {}", ty.display(cx));
    Ok(())
}

/// Whether `value` describes a `ty`.
fn fits(cx: &Context, value: Attribute, ty: Type) -> bool {
    if let Some(text) = value.cast::<StringAttr>(cx) {
        return ty == *ArrayType::new(cx, text.as_bytes(cx).len() as i64, Type::I8);
    }
    if let Some(members) = value.cast::<ArrayAttr>(cx) {
        let members = members.elements(cx);
        let has_type = |(index, &member)| member_type(cx, ty, index).is_some_and(|ty| fits(cx, member, ty));
        return super::member_count(cx, ty) == Some(members.len() as i64) && (0..).zip(members).all(has_type);
    }
    if let Some(elements) = value.cast::<ElementsAttr>(cx) {
        let (count, number) = numbers_in(cx, ty);
        let stated = elements.ty(cx);
        return stated.element_count(cx) == count && is_number_for(cx, stated.element_type(cx), number);
    }
    let is_number = value.is::<IntegerAttr>(cx) || value.is::<FloatAttr>(cx);
    is_number && value.cast::<TypedAttr>(cx).is_some_and(|number| is_number_for(cx, number.ty(cx), ty))
}

/// How many numbers a nest of arrays and vectors holds, and their type.
fn numbers_in(cx: &Context, mut ty: Type) -> (Option<u64>, Type) {
    let mut count = Some(1u64);
    while let Some(array) = ty.cast::<ArrayType>(cx) {
        count = count.and_then(|count| count.checked_mul(array.length(cx) as u64));
        ty = array.element_type(cx);
    }
    let Some(vector) = ty.cast::<VectorType>(cx) else { return (count, ty) };
    (count.and_then(|count| count.checked_mul(vector.element_count(cx)?)), vector.element_type(cx))
}

/// A float of a format that LLVM lacks is held in an integer, and a complex number in a struct.
fn is_number_for(cx: &Context, stated: Type, held: Type) -> bool {
    if let Some(complex) = stated.cast::<ComplexType>(cx) {
        return held == *StructType::of(cx, &[complex.element_type(cx); 2]);
    }
    if !held.is::<IntegerType>(cx) {
        return stated == held;
    }
    !stated.is_float(cx) || stated.bit_width(cx) == held.bit_width(cx)
}

/// What a value holds that no attribute describes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Filling {
    /// Bits that are all zero.
    Zero,
    /// Any bits.
    Undef,
    /// A value that must not be used.
    Poison,
}

/// A value of any type.
#[irdl_op(traits(Pure), spec_type = Filling, format(attr-dict ":" type($res)), family(
    /// A value whose bits are all zero, such as the null pointer.
    ZeroOp(name = "llvm.mlir.zero", spec = Filling::Zero),
    /// A value with any bits.
    UndefOp(name = "llvm.mlir.undef", spec = Filling::Undef),
    /// A value that must not be used, but for putting members or lanes into it.
    PoisonOp(name = "llvm.mlir.poison", spec = Filling::Poison),
))]
pub struct FilledOp {
    res: Res<AnyType>,
}
