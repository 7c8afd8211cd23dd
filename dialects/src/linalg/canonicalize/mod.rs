//! The canonicalization patterns.

mod casts;
mod fill;
mod identities;
mod packing;
mod rearrange;

pub(super) use casts::*;
pub(super) use fill::*;
pub(super) use identities::*;
use irdl_ir::prelude::*;
pub(super) use packing::*;
pub(super) use rearrange::*;

use super::AnyStructured;

fn as_structured(ir: &Ir, op: impl OpDeclaration) -> Option<AnyStructured> {
    op.into().cast(ir)
}
