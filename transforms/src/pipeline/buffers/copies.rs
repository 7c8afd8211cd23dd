//! Drops a copy from a buffer that is done with into a new one.
//!
//! ```text
//! %b = memref.alloc()
//! memref.copy %a, %b      // the last use of %a, and the first of %b, so %a can be %b
//! ```
//!
//! Bufferization leaves such a copy where it cannot tell two tensors apart, as when a conditional may yield either. No
//! reference to the source outlives the copy, and the target has no earlier contents, so nobody can see that they are one.

use irdl_dialects::memref::{AllocOp, CopyOp};
use irdl_ir::prelude::*;

use super::local::{Accesses, LastUse};
use crate::buffer_flow::Escapes;
use crate::pipeline::temporaries::plain_allocation;

/// It runs before deallocation.
pub(in crate::pipeline) fn take_over_dead_sources(
    rw: &mut Rewriter<'_>,
    function: AnyFunctionLike,
    escapes: &Escapes,
) {
    let mut accesses = Accesses::new(escapes);
    let mut needless = Vec::new();
    for alloc in function.walk::<AllocOp>(rw) {
        needless.extend(needless_copy_from(rw, alloc, &mut accesses));
    }
    // In a chain of copies, the first source takes the place of one target after the other.
    for (copy, target) in needless {
        let source = copy.source(rw);
        rw.erase_op(copy);
        rw.replace_op(target, &[source]);
    }
}

/// The copy that ends the life of `source` and starts that of another allocation, with that.
fn needless_copy_from(ir: &Ir, source: AllocOp, accesses: &mut Accesses<'_>) -> Option<(CopyOp, AllocOp)> {
    let buffer = source.memref(ir);
    if !buffer.users(ir).any(|user| user.is::<CopyOp>(ir)) || plain_allocation(ir, buffer).is_none() {
        return None;
    }
    let block = source.block(ir)?;
    let LastUse::At(last) = accesses.last_use(ir, buffer, block, None) else { return None };
    let copy = last.cast::<CopyOp>(ir).filter(|copy| copy.source(ir) == buffer)?;
    let target = plain_allocation(ir, copy.target(ir))?;
    let fits = target != source
        && target.block(ir) == Some(block)
        && target.memref_type(ir) == source.memref_type(ir)
        && target.alignment(ir) <= source.alignment(ir);
    if !fits {
        return None;
    }
    let region = block.region(ir)?;
    let is_earlier = |user: Op| {
        user.ancestor_in(ir, region)
            .is_some_and(|user| user.block(ir) == Some(block) && user.is_before(ir, last))
    };
    if target.memref(ir).users(ir).any(is_earlier) {
        return None;
    }
    Some((copy, target))
}
