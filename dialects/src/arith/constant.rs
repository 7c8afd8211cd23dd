//! Constants.

use irdl_ir::prelude::*;

use crate::ub::{PoisonAttr, PoisonOp};

/// Makes a value of a number, or of a vector or tensor of them.
#[irdl_op(
    name = "arith.constant",
    traits(Pure, ConstantLike, ContextFree),
    verify,
    name_results,
    fold,
    format(attr-dict $value)
)]
pub struct ConstantOp<T: AnyType> {
    /// The constant.
    value: Prop<TypedAttrOf<T>>,
    /// The same as a value.
    result: Res<T>,
}

impl ConstantOp {
    /// Builds the op at the insertion point, and returns its result.
    pub fn create(rewriter: &mut Rewriter<'_>, value: impl Into<TypedAttr>) -> Value {
        Self::builder(value).build(rewriter).result(rewriter)
    }

    /// Builds a constant of type `index`.
    pub fn index(rewriter: &mut Rewriter<'_>, value: i64) -> Value {
        Self::integer(rewriter, Type::INDEX, value)
    }

    /// Builds a constant of an integer type or `index`. The value wraps around to fit.
    pub fn integer(rewriter: &mut Rewriter<'_>, ty: Type, value: i64) -> Value {
        let value = IntegerAttr::new(rewriter, ty, value);
        Self::create(rewriter, value)
    }

    /// Builds `true` or `false`.
    pub fn boolean(rewriter: &mut Rewriter<'_>, value: bool) -> Value {
        Self::integer(rewriter, Type::I1, value.into())
    }

    /// Builds the zero of a number type, or of a statically shaped vector or tensor of one.
    pub fn zero(rewriter: &mut Rewriter<'_>, ty: Type) -> Option<Value> {
        let element = ty.element_type_or_self(rewriter);
        let zero: Attribute = if element.is_float(rewriter) {
            FloatAttr::new(rewriter, element, 0.0).into()
        } else if element.is_index() || element.is::<IntegerType>(rewriter) {
            IntegerAttr::new(rewriter, element, 0).into()
        } else {
            return None;
        };
        let zero = splat_like(rewriter, ty, zero)?;
        Self::materialize(rewriter, zero, ty)
    }

    /// Builds the op, if it can hold `value` and that has the type `ty`. Poison becomes `ub.poison`.
    pub fn materialize(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<Value> {
        if value.is::<PoisonAttr>(rewriter) {
            return PoisonOp::materialize(rewriter, value, ty);
        }
        let value = value.cast::<TypedAttr>(rewriter)?;
        if value.ty(rewriter) != ty || verify_value(rewriter, value).is_err() {
            return None;
        }
        Some(Self::builder(value).build_as(rewriter, ty).result(rewriter))
    }

    fn verify(self, ir: &Ir) -> Verified {
        verify_value(ir, self.value(ir))
    }

    fn name_results(self, ir: &Ir, namer: &mut Namer) {
        let result = self.result(ir);
        let value = Attribute::from(self.value(ir));
        if let Some(boolean) = value.as_bool() {
            return namer.name(result, boolean);
        }
        if let Some((number, ty)) = value.as_i64_with_type(ir) {
            return match ty.bit_width(ir) {
                Some(width) => namer.name(result, format_args!("c{number}_i{width}")),
                None => namer.name(result, format_args!("c{number}")),
            };
        }
        match value.cast::<IntegerAttr>(ir) {
            Some(large) => {
                namer.name(result, format_args!("c{}_{}", large.value(ir), large.ty(ir).display(ir)))
            }
            None => namer.name(result, "cst"),
        }
    }

    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(Folded::Constant(self.value(ir).into()))
    }
}

fn verify_value(cx: &Context, value: TypedAttr) -> Verified {
    let ty = value.ty(cx);
    ensure!(
        value.is::<IntegerAttr>(cx) || value.is::<FloatAttr>(cx) || value.is::<ElementsAttr>(cx),
        "must hold an integer, a float, or the elements of a vector or tensor"
    );
    ensure!(
        !ty.is::<IntegerType>(cx) || ty.is_signless_integer(cx),
        "must hold a signless integer, not one of type {}",
        ty.display(cx)
    );
    ensure!(
        !ty.cast::<VectorType>(cx).is_some_and(|vector| vector.is_scalable(cx))
            || value.cast::<DenseElementsAttr>(cx).is_some_and(|dense| dense.is_splat(cx)),
        "must give all elements of a scalable vector the same value"
    );
    Ok(())
}

/// The constant of type `ty` whose every element is `scalar`. There is none if the shape is not static.
pub fn splat_like(cx: &Context, ty: Type, scalar: Attribute) -> Option<Attribute> {
    let Some(shaped) = ty.cast::<ShapedType>(cx) else { return Some(scalar) };
    (shaped.has_static_shape(cx) && !ty.is::<BaseMemRefType>(cx))
        .then(|| DenseElementsAttr::splat(cx, shaped, scalar).into())
}
