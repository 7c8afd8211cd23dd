//! Copying between memrefs, and DMA transfers, which are done at once.

use irdl_dialects::arith::{self, IntegerOperation, Reading};
use irdl_dialects::llvm::ArrayType;
use irdl_dialects::memref::{CopyOp, DimOp, DmaStartOp, DmaWaitOp, LoadOp, StoreOp, SubViewOp};
use irdl_dialects::mixed::ToValue;
use irdl_dialects::slice::Slice;
use irdl_ir::prelude::*;

use super::Descriptor;
use super::unranked::Unranked;
use crate::lower::llvm::LlvmBuilder;
use crate::lower::llvm::convert::Lowerings;
use crate::lower::nest::{Bounds, Nest};

/// A run of fewer elements is copied by a loop, which then costs less than a call.
const SHORTEST_RUN: i64 = 8;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings.add(copy).add(transfer).add(|wait: DmaWaitOp, b| b.replace(wait, &[]));
}

/// How many of the innermost dimensions of `memref` hold their elements with no gaps.
fn contiguous_rank(memref: Value, ir: &Ir) -> Option<usize> {
    let ty = memref.ty(ir).cast::<MemRefType>(ir)?;
    if ty.has_identity_layout(ir) {
        return Some(ty.rank(ir));
    }
    let (strides, _) = ty.strides_and_offset(ir)?;
    let wanted = irdl_ir::row_major_strides(ty.shape(ir));
    let dimensions = strides.iter().zip(&wanted).zip(ty.shape(ir)).rev();
    Some(
        dimensions
            .take_while(|&((&stride, &wanted), &size)| size == 1 || (stride == wanted && stride != DYNAMIC))
            .count(),
    )
}

/// The rank of the memrefs that `op` copies between, and how many of its dimensions are contiguous in both.
fn ranks(op: CopyOp, ir: &Ir) -> Option<(usize, usize)> {
    let contiguous = contiguous_rank(op.source(ir), ir)?.min(contiguous_rank(op.target(ir), ir)?);
    Some((op.source(ir).ty(ir).cast::<MemRefType>(ir)?.rank(ir), contiguous))
}

/// Replaces each copy inside `root` that has gaps with loops, around a copy of a contiguous run or of one element.
pub fn expand_strided_copies(rw: &mut Rewriter<'_>, root: Op) {
    for op in root.walk::<CopyOp>(rw).collect::<Vec<_>>() {
        let Some((rank, contiguous)) = ranks(op, rw).filter(|(rank, contiguous)| contiguous < rank) else {
            continue;
        };
        rw.position_before(op);
        let source = op.source(rw);
        let target = op.target(rw);
        let sizes: List<Mixed> = (0..rank).map(|dimension| DimOp::size(rw, source, dimension)).collect();
        let run =
            sizes[rank - contiguous..].iter().try_fold(1i64, |run, size| run.checked_mul(size.constant(rw)?));
        let depth = if run.is_some_and(|run| run < SHORTEST_RUN) { rank } else { rank - contiguous };
        let lower = arith::ConstantOp::index(rw, 0);
        let step = arith::ConstantOp::index(rw, 1);
        let bounds: List<Bounds> =
            sizes[..depth].iter().map(|size| Bounds { lower, upper: size.to_value(rw), step }).collect();
        let indices = Nest::open(rw, &bounds, &[]).variables;
        if depth == rank {
            let element = LoadOp::builder(source, &indices).build(rw).result(rw);
            StoreOp::builder(element, target, &indices).build(rw);
        } else {
            let offsets = (0..rank).map(|at| indices.get(at).map_or(Mixed::Static(0), |&index| index.into()));
            let sizes = (0..rank).map(|at| if at < depth { Mixed::Static(1) } else { sizes[at] });
            let slice = Slice::with_unit_strides(offsets.collect(), sizes.collect());
            let [from, to] =
                [source, target].map(|memref| SubViewOp::create(rw, memref, &slice, None).result(rw));
            CopyOp::builder(from, to).build(rw);
        }
        rw.erase_op(op);
    }
}

fn copy(op: CopyOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let memrefs = [op.source(b), op.target(b)];
    let element = b.element_type(memrefs[0]);
    let source = Descriptor::start_of(memrefs[0], b)?.address(element, &[], b);
    let target = Descriptor::start_of(memrefs[1], b)?.address(element, &[], b);
    if ranks(op, b).is_some_and(|(rank, contiguous)| rank == contiguous) {
        let sizes = Descriptor::of(memrefs[0], b).sizes;
        let (_, count) = b.row_major(&sizes);
        let bytes = b.multiply_indices(count, b.layout(element)?.size as i64);
        b.copy_bytes(target, source, bytes);
    } else {
        let [from, to] = memrefs.map(|memref| Unranked::of(memref, b));
        let sizes = from.sizes(b);
        let sides = [(source, from.strides(b)), (target, to.strides(b))];
        copy_strided(element, from.rank, sizes, sides, b)?;
    }
    b.replace(op, &[])
}

/// `sizes` is the address of a list. Each side is the address of its first element, and that of its strides.
fn copy_strided(
    element: Type,
    rank: Value,
    sizes: Value,
    sides: [(Value, Value); 2],
    b: &mut LlvmBuilder<'_, '_>,
) -> Verified {
    ensure!(b.index_type() == Type::I64, "can copy between strided layouts only with an `index` of 64 bits");
    let bytes = b.index(b.layout(element)?.size as i64);
    let [(source, source_strides), (target, target_strides)] = sides;
    let [source, target] = [source, target].map(|address| b.in_space(address, b.pointer_type()));
    b.call("irdl.copy", &[bytes, rank, sizes, source, source_strides, target, target_strides]);
    Ok(())
}

fn transfer(op: DmaStartOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let transfer = op.transfer(b).expect("the op is valid");
    let element = b.element_type(transfer.source.memref);
    let source = b.element_address(transfer.source.memref, &transfer.source.indices);
    let target = b.element_address(transfer.target.memref, &transfer.target.indices);
    let count = b.converted(transfer.element_count);
    let count = b.resize(count, b.index_type(), Reading::Signed);
    let Some(stride) = transfer.stride else {
        let bytes = b.multiply_indices(count, b.layout(element)?.size as i64);
        b.copy_bytes(target, source, bytes);
        return b.replace(op, &[]);
    };
    let [distance, length] = stride.map(|number| b.converted(number));
    let runs = b.combine_integers(count, IntegerOperation::DivU, length);
    let one = b.index(1);
    let [sizes, spread, packed] = [[runs, length], [distance, one], [length, one]].map(|pair| {
        let list = b.aggregate(*ArrayType::new(b, 2, b.index_type()), &pair);
        b.spill(list)
    });
    // The side in the slower memory, which has the lower number, is the strided one.
    let space = |address: Value| {
        address.ty(b).cast::<irdl_dialects::llvm::PointerType>(b).map(|ty| ty.address_space(b))
    };
    let sides = if space(source) <= space(target) {
        [(source, spread), (target, packed)]
    } else {
        [(source, packed), (target, spread)]
    };
    let rank = b.index(2);
    copy_strided(element, rank, sizes, sides, b)?;
    b.replace(op, &[])
}
