//! When a view is sure to stay in bounds, and to have a true type.

use irdl_ir::prelude::*;

use super::{CastOp, CollapseShapeOp, DimOp, ExpandShapeOp, SubViewOp};
use crate::bounds::{risk_of_dim, risk_of_shapes, risk_of_slice};

impl Speculatable for DimOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_dim(ir, self.source(ir), self.index(ir))
    }
}

impl Speculatable for SubViewOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_slice(ir, &self.slice(ir), self.source_type(ir).shape(ir))
    }
}

impl Speculatable for CastOp {
    fn risk(self, ir: &Ir) -> Risk {
        Risk::fails_unless(self.only_forgets(ir) || self.dest_type(ir).rank(ir).is_none())
    }
}

impl Speculatable for ExpandShapeOp {
    fn risk(self, ir: &Ir) -> Risk {
        risk_of_shapes(ir, *self)
    }
}

/// The dimensions that it joins must be contiguous, which the verifier can tell only of static sizes and strides.
impl Speculatable for CollapseShapeOp {
    fn risk(self, ir: &Ir) -> Risk {
        let source = self.src_type(ir);
        let has_static_strides =
            source.strides_and_offset(ir).is_some_and(|(all, _)| !all.contains(&DYNAMIC));
        Risk::fails_unless(
            source.has_identity_layout(ir) || (has_static_strides && source.has_static_shape(ir)),
        )
    }
}
