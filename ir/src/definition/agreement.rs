//! Traits by which all operands, or all operands and results, agree in something. They also hold for lists, which a
//! type variable cannot be bound by.

use super::Verified;
use super::traits::OpTrait;
use crate::context::{Context, DYNAMIC, ShapedType, Type, ensure};
use crate::storage::{Ir, Op};

fn verify_equal<T: PartialEq>(
    what: &str,
    types: &[Type],
    ir: &Ir,
    key: impl Fn(Type) -> Option<T>,
) -> Verified {
    let mut keyed = types.iter().filter_map(|&ty| Some((ty, key(ty)?)));
    let Some((first, expected)) = keyed.next() else { return Ok(()) };
    for (ty, key) in keyed {
        ensure!(key == expected, "needs one {what}, but has {} and {}", first.display(ir), ty.display(ir));
    }
    Ok(())
}

fn shape(ty: Type, cx: &Context) -> Option<&[i64]> {
    ty.cast::<ShapedType>(cx)?.shape(cx)
}

fn same_type(types: &[Type], ir: &Ir) -> Verified {
    verify_equal("type", types, ir, Some)
}

fn same_element_type(types: &[Type], ir: &Ir) -> Verified {
    verify_equal("element type", types, ir, |ty| Some(ty.element_type_or_self(ir)))
}

fn same_rank(types: &[Type], ir: &Ir) -> Verified {
    verify_equal("rank", types, ir, |ty| Some(shape(ty, ir)?.len()))
}

fn same_shape(types: &[Type], ir: &Ir) -> Verified {
    verify_equal("shape", types, ir, |ty| Some(ty.is::<ShapedType>(ir)))?;
    verify_equal("shape", types, ir, |ty| Some(shape(ty, ir)?.len()))?;
    let rank = types.iter().find_map(|&ty| shape(ty, ir)).map_or(0, <[i64]>::len);
    let is_static = |&size: &i64| size != DYNAMIC;
    (0..rank).try_for_each(|axis| {
        verify_equal("shape", types, ir, |ty| Some(shape(ty, ir)?[axis]).filter(is_static))
    })
}

macro_rules! agreements {
    ($($(#[$documentation:meta])* $name:ident: $verify:ident, $with_results:literal;)*) => {$(
        $(#[$documentation])*
        pub struct $name;

        impl OpTrait for $name {
            const IS_CONTEXT_FREE: bool = true;

            fn verify(op: Op, ir: &Ir) -> Verified {
                let results = op.result_types(ir).filter(|_| $with_results);
                $verify(&op.operand_types(ir).chain(results).collect::<crate::support::List<_>>(), ir)
            }
        }
    )*};
}

agreements! {
    /// All operands have one type.
    OneOperandType: same_type, false;
    /// All operands and results have one type.
    OneType: same_type, true;
    /// All operands have one element type. A scalar is its own element.
    OneOperandElementType: same_element_type, false;
    /// All operands and results have one element type. A scalar is its own element.
    OneElementType: same_element_type, true;
    /// All operands are scalars, or have one shape as far as it is known.
    OneOperandShape: same_shape, false;
    /// All operands and results are scalars, or have one shape as far as it is known.
    OneShape: same_shape, true;
    /// All operands and results that have a rank have the same.
    OneRank: same_rank, true;
}
