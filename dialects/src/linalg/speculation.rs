//! When the operands of an op are sure to have sizes that fit together.

use irdl_ir::prelude::*;

use super::structured::shape_of;
use super::{AnyStructured, PackOp, UnPackOp};
use crate::bounds::risk_of_shapes;

/// The verifier compares static sizes. A dynamic one is safe only if no other dimension runs along the same loop.
fn risk_of_structured(ir: &Ir, op: Op, maps: &[AffineMap]) -> Risk {
    if risk_of_shapes(ir, op) == Risk::None {
        return Risk::None;
    }
    let loop_count = maps.first().map_or(0, |map| map.dim_count(ir));
    // For each loop its static size, or else the operand and the dimension that give it.
    let mut sizes: Vec<Option<Result<i64, (Value, usize)>>> = vec![None; loop_count];
    for (operand, map) in op.operands(ir).zip(maps) {
        for (dimension, (index, &size)) in
            map.results(ir).iter().zip(shape_of(ir, operand.ty(ir))).enumerate()
        {
            let Some(position) = index.as_dim(ir) else { return Risk::MayFail };
            let size = if size == DYNAMIC { Err((operand, dimension)) } else { Ok(size) };
            if *sizes[position].get_or_insert(size) != size {
                return Risk::MayFail;
            }
        }
    }
    Risk::None
}

impl Speculatable for AnyStructured {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_structured(ir, *self, &self.indexing_maps(ir))
    }
}

impl Speculatable for PackOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_shapes(ir, *self).max(Risk::fails_unless(self.inner_tiles(ir).is_empty()))
    }
}

impl Speculatable for UnPackOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_shapes(ir, *self).max(Risk::fails_unless(self.inner_tiles(ir).is_empty()))
    }
}
