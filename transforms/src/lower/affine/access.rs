//! Lowering the ops that touch memory: the subscripts are computed, and given to the plain op.

use irdl_dialects::affine::{self, DmaPlace};
use irdl_dialects::{memref, vector};
use irdl_ir::prelude::*;

use super::expand_affine_map;

pub(super) fn lower_load(op: affine::LoadOp, converter: &mut Converter<'_>) -> Matched {
    let indices = expand_affine_map(converter, op.map(converter), &op.indices(converter));
    let load = memref::LoadOp::builder(op.memref(converter), &indices).build(converter);
    converter.replace_with(op, load);
    Some(())
}

pub(super) fn lower_store(op: affine::StoreOp, converter: &mut Converter<'_>) -> Matched {
    let indices = expand_affine_map(converter, op.map(converter), &op.indices(converter));
    memref::StoreOp::builder(op.value(converter), op.memref(converter), &indices).build(converter);
    converter.erase_op(op);
    Some(())
}

pub(super) fn lower_vector_load(op: affine::VectorLoadOp, converter: &mut Converter<'_>) -> Matched {
    let ty = op.result_type(converter);
    if !is_contiguous(converter, op.memref_type(converter), ty) {
        return None;
    }
    let indices = expand_affine_map(converter, op.map(converter), &op.indices(converter));
    let load = vector::LoadOp::builder(op.memref(converter), &indices).build_as(converter, ty);
    converter.replace_with(op, load);
    Some(())
}

pub(super) fn lower_vector_store(op: affine::VectorStoreOp, converter: &mut Converter<'_>) -> Matched {
    if !is_contiguous(converter, op.memref_type(converter), op.value_type(converter)) {
        return None;
    }
    let indices = expand_affine_map(converter, op.map(converter), &op.indices(converter));
    vector::StoreOp::builder(op.value(converter), op.memref(converter), &indices).build(converter);
    converter.erase_op(op);
    Some(())
}

/// Whether each row of the vector lies in one piece, which `vector.load` and `vector.store` demand.
fn is_contiguous(cx: &Context, memref: MemRefType, vector: VectorType) -> bool {
    let is_one_element = !vector.is_scalable(cx) && vector.element_count(cx) == Some(1);
    let has_unit_stride =
        memref.strides_and_offset(cx).is_some_and(|(strides, _)| strides.last() == Some(&1));
    vector.rank(cx) <= memref.rank(cx) && (is_one_element || has_unit_stride)
}

pub(super) fn lower_prefetch(op: affine::PrefetchOp, converter: &mut Converter<'_>) -> Matched {
    let indices = expand_affine_map(converter, op.map(converter), &op.indices(converter));
    let is_write = op.is_write(converter);
    let locality = op.locality_hint(converter);
    let is_data = op.is_data_cache(converter);
    memref::PrefetchOp::builder(op.memref(converter), &indices, is_write, locality, is_data).build(converter);
    converter.erase_op(op);
    Some(())
}

pub(super) fn lower_dma_start(op: affine::DmaStartOp, converter: &mut Converter<'_>) -> Matched {
    let places = [op.source(converter), op.target(converter), op.tag(converter)];
    if !places.iter().all(|place| has_all_subscripts(place, converter)) {
        return None;
    }
    let [source, target, tag] = places.map(|place| memref_and_indices(converter, place));
    let counts = op.counts(converter);
    let (element_count, stride) = counts.split_at(1);
    let arguments = [&source[..], &target[..], element_count, &tag[..], stride].concat();
    memref::DmaStartOp::builder(&arguments).build(converter);
    converter.erase_op(op);
    Some(())
}

pub(super) fn lower_dma_wait(op: affine::DmaWaitOp, converter: &mut Converter<'_>) -> Matched {
    let tag = op.tag(converter);
    let element_count = op.inputs(converter).pop()?;
    if !has_all_subscripts(&tag, converter) {
        return None;
    }
    let tag = memref_and_indices(converter, tag);
    memref::DmaWaitOp::builder(tag[0], &tag[1..], element_count).build(converter);
    converter.erase_op(op);
    Some(())
}

/// As in MLIR, the verifier of an affine transfer does not count its subscripts.
fn has_all_subscripts(place: &DmaPlace, ir: &Ir) -> bool {
    let ty = place.memref.ty(ir).cast::<MemRefType>(ir);
    ty.is_some_and(|ty| ty.rank(ir) == place.map.results(ir).len())
}

fn memref_and_indices(rewriter: &mut Rewriter<'_>, place: DmaPlace) -> List<Value> {
    let operands: List<Value> = place.indices.values(rewriter).collect();
    std::iter::once(place.memref).chain(expand_affine_map(rewriter, place.map, &operands)).collect()
}
