//! Groups of neighbouring dimensions, each of which `collapse_shape` joins and `expand_shape` splits.

mod merge;

use irdl_ir::prelude::*;
pub use merge::{Reshape, merge};

use crate::shape;

/// The shape that is left when each group is joined, if the groups list every dimension once and in order.
///
/// Without any group the result has rank 0, so each size must be 1 at run time.
pub fn collapse(expanded: &[i64], groups: &[List<i64>]) -> Option<List<i64>> {
    if groups.is_empty() {
        return expanded.iter().all(|&size| sizes_compatible(size, 1)).then(List::new);
    }
    let lists_all = groups.iter().flatten().copied().eq(0..expanded.len() as i64);
    let joined = |sizes: &[i64]| {
        if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().copied().fold(1, shape::multiply) }
    };
    (lists_all && groups.iter().all(|group| !group.is_empty()))
        .then(|| groups.iter().map(|group| joined(members(expanded, group))).collect())
}

/// The items of one group of a valid reassociation.
pub fn members<'a, T>(items: &'a [T], group: &[i64]) -> &'a [T] {
    &items[group[0] as usize..][..group.len()]
}

/// [`collapse`], in the form that the rules of the reshaping ops call.
pub fn collapsed_shape(
    cx: &Context,
    expanded: impl Into<ShapedType>,
    groups: List<List<i64>>,
) -> Option<List<i64>> {
    collapse(expanded.into().shape(cx)?, &groups)
}

/// Reads the result type of an `expand_shape` from before MLIR 19, which stands for its `output_shape` too.
pub struct TypeAsOutputShape;

impl TypeAsOutputShape {
    pub fn parse(
        parser: &mut OpParser<'_>,
        result: TypeSlot,
        output_shape: PropertySlot<DenseArray<i64>>,
    ) -> ParseResult {
        let cx = parser.context();
        let location = parser.location();
        let ty = parser.typed::<ShapedType>()?;
        let Some(shape) = ty.shape(cx).filter(|shape| !shape.contains(&DYNAMIC)) else {
            let message = "a dynamic result needs its sizes: write `output_shape [...]` after the groups";
            return Err(Diagnostic::error(message).at(location));
        };
        parser.set(output_shape, shape);
        parser.push_type(result, ty);
        Ok(())
    }
}
