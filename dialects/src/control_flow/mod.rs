//! Structured control flow: what the loops and conditionals of `scf` and `affine` have in common.

pub(crate) mod flow;
pub(crate) mod induction;
pub(crate) mod rewrite;

use irdl_ir::prelude::*;

/// The argument types of a loop's body: an `index` for each of `rank` dimensions, and then `carried`.
pub(crate) fn body_types(rank: usize, carried: &[Type]) -> List<Type> {
    std::iter::repeat_n(Type::INDEX, rank).chain(carried.iter().copied()).collect()
}
