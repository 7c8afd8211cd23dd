//! The patterns of the ops that access a memref.

use irdl_ir::prelude::*;

use crate::affine::{Application, LoadOp, PrefetchOp, StoreOp, VectorLoadOp, VectorStoreOp};
use crate::memref::CastOp;

/// An op whose subscripts are a map applied to some of its operands.
pub trait Subscripted: Copy {
    fn subscripts(self, ir: &Ir) -> Application;

    fn set_subscripts(self, rewriter: &mut Rewriter<'_>, subscripts: &Application);
}

macro_rules! subscripted {
    ($($op:ty),*) => {$(
        impl Subscripted for $op {
            fn subscripts(self, ir: &Ir) -> Application {
                Application { map: self.map(ir), operands: self.indices(ir) }
            }

            fn set_subscripts(self, rewriter: &mut Rewriter<'_>, subscripts: &Application) {
                self.set_map(rewriter, subscripts.map);
                self.set_indices(rewriter, &subscripts.operands);
            }
        }
    )*};
}

subscripted!(LoadOp, StoreOp, VectorLoadOp, VectorStoreOp, PrefetchOp);

/// Puts the subscripts in their simplest form.
pub fn simplify_subscripts(op: impl Subscripted, rewriter: &mut Rewriter<'_>) -> Matched {
    let simplified = op.subscripts(rewriter).simplified(rewriter).narrowed(rewriter);
    if simplified == op.subscripts(rewriter) {
        return None;
    }
    op.set_subscripts(rewriter, &simplified);
    Some(())
}

/// Accesses a ranked memref itself, rather than a cast of it, which has the same elements. A memref that is stored
/// keeps its cast, since it must have the element type.
pub fn look_through_casts(op: impl Into<Op>, rewriter: &mut Rewriter<'_>) -> Matched {
    let op = op.into();
    let stored = op.cast::<StoreOp>(rewriter).map(|store| store.value_use(rewriter));
    for operand in op.operand_uses(rewriter) {
        let Some(cast) = operand.value(rewriter).defined_by::<CastOp>(rewriter) else { continue };
        let source = cast.source(rewriter);
        if Some(operand) != stored && source.ty(rewriter).is::<MemRefType>(rewriter) {
            rewriter.set_operand(operand, source);
            return Some(());
        }
    }
    None
}
