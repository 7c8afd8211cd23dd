//! Lowers `vector`, for fixed sizes. Every op is unrolled into ops on rows.

mod lanes;
mod masks;
mod memory;
mod pick;
mod places;
mod print;
mod reductions;

use irdl_ir::prelude::*;

use super::convert::Lowerings;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lanes::add(lowerings);
    masks::add(lowerings);
    memory::add(lowerings);
    print::add(lowerings);
    reductions::add(lowerings);
}

/// The sizes of a vector, and none for a single number.
fn shape_of(value: Value, ir: &Ir) -> List<i64> {
    value.ty(ir).cast::<VectorType>(ir).map(|vector| vector.shape(ir).into()).unwrap_or_default()
}
