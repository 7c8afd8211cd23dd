//! Constants, and the width of an index.

use irdl_ir::prelude::*;

/// Makes a constant index.
#[irdl_op(name = "index.constant", traits(Pure, ConstantLike), name_results, fold, format(attr-dict $value))]
pub struct ConstantOp {
    value: Prop<IndexValue>,
    result: Res<Index>,
}

impl ConstantOp {
    fn name_results(self, ir: &Ir, namer: &mut Namer) {
        namer.name(self.result(ir), format_args!("idx{}", self.value(ir)));
    }

    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(Folded::Constant(IntegerAttr::new(ir, Type::INDEX, self.value(ir)).into()))
    }
}

/// Makes a constant boolean.
#[irdl_op(
    name = "index.bool.constant",
    traits(Pure, ConstantLike),
    name_results,
    fold,
    format(attr-dict $value)
)]
pub struct BoolConstantOp {
    value: Prop<bool>,
    result: Res<I1>,
}

impl BoolConstantOp {
    fn name_results(self, ir: &Ir, namer: &mut Namer) {
        namer.name(self.result(ir), self.value(ir));
    }

    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(Attribute::from_bool(self.value(ir)).into())
    }
}

/// How many bits an index has on the target.
#[irdl_op(name = "index.sizeof", traits(Pure), implements(InferRanges), format(attr-dict))]
pub struct SizeOfOp {
    result: Res<Index>,
}
