//! [`Tileable`] for the ops of the bundled dialects.

mod packing;
mod pad;
mod structured;

use irdl_dialects::linalg::{AnyStructured, PackOp, SoftmaxOp, UnPackOp};
use irdl_dialects::tensor::PadOp;
use irdl_ir::Context;

use super::Tileable;

/// Marks the implementations that [`attach_models`] attaches.
pub struct Bundled;

/// Makes every structured op tileable, and `softmax`, `pack`, `unpack` and `tensor.pad`.
pub fn attach_models(context: &mut Context) {
    context
        .attach(<AnyStructured as Tileable<Bundled>>::MODEL)
        .attach(<SoftmaxOp as Tileable<Bundled>>::MODEL)
        .attach(<PackOp as Tileable<Bundled>>::MODEL)
        .attach(<UnPackOp as Tileable<Bundled>>::MODEL)
        .attach(<PadOp as Tileable<Bundled>>::MODEL);
}
