//! The few ops whose properties MLIR stores in bytecode otherwise than their declarations here imply.

use irdl_ir::bytecode::DialectEncoding;
use irdl_ir::bytecode::PropertyEncoding::{self, Number, Optional, Required, Segments, Unit};
use irdl_ir::{Context, OpDefinition};

/// Makes the context store the bundled dialects as MLIR does. [`add_dialects`](crate::add_dialects) calls this, and a
/// context that adds `affine`, `linalg` or `llvm` one by one needs it to exchange bytecode with other tools.
pub fn add_encodings(context: &mut Context) {
    for encoding in &[AsInMlir("affine"), AsInMlir("linalg"), AsInMlir("llvm")] {
        context.add_dialect_encoding(encoding);
    }
}

struct AsInMlir(&'static str);

impl DialectEncoding for AsInMlir {
    fn dialect(&self) -> &'static str {
        self.0
    }

    fn properties(&self, op: &OpDefinition, _: &[u64]) -> Option<&'static [PropertyEncoding]> {
        const OPERANDS: &str = "operandSegmentSizes";
        Some(match op.name {
            "affine.linearize_index" => &[Segments(OPERANDS, 2), Required("static_basis"), Unit("disjoint")],
            "linalg.contract" => &[Optional("cast"), Required("indexing_maps"), Segments(OPERANDS, 2)],
            "linalg.elementwise" => &[Optional("indexing_maps"), Required("kind"), Segments(OPERANDS, 2)],
            "llvm.add" | "llvm.sub" | "llvm.mul" | "llvm.shl" | "llvm.trunc" => &[Number("overflowFlags")],
            "llvm.getelementptr" => {
                &[Required("elem_type"), Required("rawConstantIndices"), Number("noWrapFlags")]
            }
            "llvm.inttoptr" => &[Optional("dereferenceable")],
            _ => return None,
        })
    }
}
