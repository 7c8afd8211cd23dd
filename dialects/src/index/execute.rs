//! What the ops do when they run, with indices of 64 bits.

use irdl_ir::interpreter::{Compute, Kernel, Scalar};
use irdl_ir::prelude::*;

use super::{BinaryOp, CastOp, CmpOp, SizeOfOp};
use crate::arith::CmpIPredicate;
use crate::arith::evaluate::{INDEX_WIDTH, Integer};
use crate::arith::kernels::format_of;

crate::execution::meanings! {
    Compute: BinaryOp, CmpOp, CastOp, SizeOfOp;
}

impl Compute for BinaryOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        Some(self.spec(ir).kernel(INDEX_WIDTH))
    }
}

impl Compute for CmpOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        Some(CmpIPredicate::from(self.pred(ir)).kernel(INDEX_WIDTH))
    }
}

impl Compute for CastOp {
    fn kernel(self, ir: &Ir, _: usize) -> Option<Kernel> {
        let width = |value| format_of::<Integer>(ir, value);
        Some(self.spec(ir).resize_kernel(width(self.input(ir))?, width(self.output(ir))?))
    }
}

impl Compute for SizeOfOp {
    fn kernel(self, _: &Ir, _: usize) -> Option<Kernel> {
        Some(Kernel::new(|_| Some(Scalar::from_word(INDEX_WIDTH.into()))))
    }
}
