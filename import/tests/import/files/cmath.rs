//! The `cmath` dialect, as `irdl-import` wrote it.

#![allow(
    clippy::doc_lazy_continuation,
    clippy::doc_overindented_list_items,
    clippy::enum_variant_names,
    rustdoc::all,
    reason = "the names and the documentation are those of the source"
)]

use irdl_ir::prelude::*;

/// `cmath`
#[irdl_dialect(
    name = "cmath",
    ops(NormOp, MapOp),
    types(CmathComplexType),
    attributes(CmathUnitAttr)
)]
pub struct CmathDialect;

/// Spells `"*/ \22l2\22"`.
pub struct Cmath22l222Text;

impl Spelling for Cmath22l222Text {
    const TEXT: &str = "\"*/ \\22l2\\22\"";
}

/// Spells `f8E5M2`.
pub struct F8e5m2Text;

impl Spelling for F8e5m2Text {
    const TEXT: &str = "f8E5M2";
}

/// `cmath.unit`
#[irdl_attr(name = "cmath.unit")]
pub struct CmathUnitAttr {
    scale: And<AnyAttr, IntegerAttr>,
}

/// `cmath.complex`
#[irdl_type(name = "cmath.complex")]
pub struct CmathComplexType {
    ty: Or<F32, TypeSpelled<F8e5m2Text>>,
}

/// `cmath.norm`
#[irdl_op(name = "cmath.norm")]
pub struct NormOp<T: AnyType, T2: CmathComplexTypeOf<T>> {
    self_operand: Operand<T2>,
    others: Vec<Operand<T2>>,
    #[irdl(name = "the kind")]
    the_kind: Prop<AttrSpelled<Cmath22l222Text>>,
    #[irdl(name = "type")]
    ty: Prop<TypeAttrOf<T>>,
    unit: Prop<CmathUnitAttr>,
    norm: Res<T>,
}

/// `cmath.map`
#[irdl_op(name = "cmath.map")]
pub struct MapOp<T: IntegerType> {
    input: Operand<T>,
    body: Region<SingleBlock, Arguments<Prefixed<T, RangeOf<AnyType, 0>>>>,
}
