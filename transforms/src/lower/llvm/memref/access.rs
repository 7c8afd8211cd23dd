//! Reading and writing elements, and asking for a memref's layout.

use irdl_dialects::arith::Reading;
use irdl_dialects::llvm::{self, ICmpPredicate};
use irdl_dialects::memref::*;
use irdl_ir::prelude::*;

use super::Descriptor;
use super::unranked::Unranked;
use crate::lower::llvm::LlvmBuilder;
use crate::lower::llvm::convert::Lowerings;
use crate::lower::llvm::numbers::build;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings.add(load).add(store).add(prefetch).add(size).add(rank).add(aligned_pointer).add(metadata);
}

fn load(op: LoadOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let address = b.element_address(op.memref(b), &op.indices(b));
    let ty = b.type_for(op.result(b));
    let is_nontemporal = op.nontemporal(b);
    let load =
        llvm::LoadOp::builder(address).alignment(op.alignment(b)).nontemporal(is_nontemporal).build_as(b, ty);
    b.replace(op, &[load.res(b)])
}

fn store(op: StoreOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let address = b.element_address(op.memref(b), &op.indices(b));
    let value = b.converted(op.value(b));
    let is_nontemporal = op.nontemporal(b);
    llvm::StoreOp::builder(value, address).alignment(op.alignment(b)).nontemporal(is_nontemporal).build(b);
    b.replace(op, &[])
}

fn prefetch(op: PrefetchOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let indices = b.converted_indices(&op.indices(b));
    let address = Descriptor::of(op.memref(b), b).address(b.element_type(op.memref(b)), &indices, b);
    let is_write = i32::from(op.is_write(b));
    let is_data = i32::from(op.is_data_cache(b));
    llvm::PrefetchOp::builder(address, is_write, op.locality_hint(b), is_data).build(b);
    b.replace(op, &[])
}

fn size(op: DimOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let source = op.source(b);
    let dimension = b.converted_index(op.index(b));
    let ty = b.index_type();
    if source.ty(b).is::<UnrankedMemRefType>(b) {
        let sizes = Unranked::of(source, b).sizes(b);
        let address = b.advance(sizes, ty, dimension);
        let size = b.load(address, ty);
        return b.replace(op, &[size]);
    }
    let mut found = b.poison(ty);
    for (index, size) in (0..).zip(Descriptor::of(source, b).sizes) {
        let size = b.index(size);
        match dimension {
            Mixed::Static(wanted) if wanted == index => found = size,
            Mixed::Static(_) => {}
            Mixed::Dynamic(wanted) => {
                let is_wanted = b.compare_with(wanted, ICmpPredicate::Eq, index);
                found = b.select(is_wanted, size, found);
            }
        }
    }
    b.replace(op, &[found])
}

fn rank(op: RankOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let memref = op.memref(b);
    let rank = match memref.ty(b).cast::<MemRefType>(b) {
        Some(ranked) => b.index(ranked.rank(b) as i64),
        None => Unranked::of(memref, b).rank,
    };
    b.replace(op, &[rank])
}

fn aligned_pointer(op: ExtractAlignedPointerAsIndexOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let pointer = Descriptor::start_of(op.source(b), b)?.aligned;
    let address = build!(b, PtrToIntOp(pointer) as Type::I64);
    let address = b.resize(address, b.index_type(), Reading::Unsigned);
    b.replace(op, &[address])
}

fn metadata(op: ExtractStridedMetadataOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let Descriptor { allocated, aligned, offset, sizes, strides } = Descriptor::of(op.source(b), b);
    let mut results = vec![Descriptor::row_major([allocated, aligned], List::new(), b).build(b)];
    results.extend([offset].into_iter().chain(sizes).chain(strides).map(|number| b.index(number)));
    b.replace(op, &results)
}
