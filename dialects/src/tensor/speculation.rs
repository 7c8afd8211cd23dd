//! When an op is sure to stay in bounds, and to have true types.

use irdl_ir::prelude::*;

use super::*;
use crate::bounds::{is_below, risk_of_dim, risk_of_shapes, risk_of_slice};

fn risk_of_element(ir: &Ir, tensor: RankedTensorType, indices: &[Value]) -> Risk {
    let mut dimensions = indices.iter().zip(tensor.shape(ir));
    Risk::fails_unless(dimensions.all(|(&index, &size)| is_below(ir, index.into(), size)))
}

/// A size must not be negative.
fn risk_of_sizes(ir: &Ir, sizes: &[Value]) -> Risk {
    let is_size = |size: &Value| {
        size.defined_by::<DimOp>(ir).is_some() || size.constant_integer(ir).is_some_and(|size| size >= 0)
    };
    Risk::fails_unless(sizes.iter().all(is_size))
}

impl Speculatable for DimOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_dim(ir, self.source(ir), self.index(ir))
    }
}

impl Speculatable for ExtractOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_element(ir, self.tensor_type(ir), &self.indices(ir))
    }
}

impl Speculatable for InsertOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_element(ir, self.dest_type(ir), &self.indices(ir))
    }
}

impl Speculatable for ExtractSliceOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_slice(ir, &self.slice(ir), self.source_type(ir).shape(ir))
    }
}

impl Speculatable for InsertSliceOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_slice(ir, &self.slice(ir), self.dest_type(ir).shape(ir)).max(risk_of_shapes(ir, *self))
    }
}

impl Speculatable for EmptyOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_sizes(ir, &self.dynamic_sizes(ir))
    }
}

impl Speculatable for SplatOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_sizes(ir, &self.dynamic_sizes(ir))
    }
}

/// A cast that states more than its source's type does may be untrue.
impl Speculatable for CastOp {
    fn risk(self, ir: &Ir) -> Risk {
        let dest = self.dest_type(ir);
        let only_forgets = super::shape::is_at_most_as_static(ir, dest, self.source_type(ir));
        Risk::fails_unless(only_forgets || dest.rank(ir).is_none())
    }
}

macro_rules! safe_if_static {
    ($($op:ty),+) => {$(
        impl Speculatable for $op {
            fn risk(self, ir: &Ir) -> Risk {
                risk_of_shapes(ir, *self)
            }
        }
    )+};
}

safe_if_static!(ConcatOp, ExpandShapeOp);

impl Speculatable for PadOp {
    fn risk(self, ir: &Ir) -> Risk {
        let has_static_padding = self.low(ir).is_empty() && self.high(ir).is_empty();
        Risk::fails_unless(has_static_padding).max(risk_of_shapes(ir, *self))
    }
}

impl Inlinable for ParallelInsertSliceOp {}
