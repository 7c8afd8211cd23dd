//! Elementwise ops on tensors of unknown rank, as the same ops on ranked tensors.
//!
//! All tensors of such an op have one shape. If a type states its rank, the others are cast to that. Otherwise the op runs
//! on all elements in a row, and its results get the shape back, which leaves each element in its place.

use irdl_dialects::arith::{ConstantOp, MulIOp, SelectOp};
use irdl_dialects::scf::ForOp;
use irdl_dialects::tensor::{BitcastOp, CastOp, DimOp, EmptyOp, FromElementsOp, InsertOp, RankOp, ReshapeOp};
use irdl_ir::prelude::*;

/// Such a select needs no buffer of its own, and the shapes of its choices may differ.
pub(crate) fn chooses_whole_tensor(ir: &Ir, op: Op) -> bool {
    op.cast::<SelectOp>(ir).is_some_and(|select| select.condition_type(ir) == Type::I1)
}

pub(super) fn has_unranked_elements(ir: &Ir, op: Op) -> bool {
    (op.has_trait::<Elementwise>(ir) || op.is::<BitcastOp>(ir))
        && !chooses_whole_tensor(ir, op)
        && op.regions(ir).is_empty()
        && op.operand_types(ir).chain(op.result_types(ir)).any(|ty| ty.is::<UnrankedTensorType>(ir))
}

/// Returns the op that takes the place of `op`.
pub(super) fn give_rank(rw: &mut Rewriter<'_>, op: Op) -> Option<Op> {
    let is_tensor = |cx: &Context, ty: Type| ty.is::<TensorType>(cx);
    let model = op.operands(rw).find(|operand| is_tensor(rw, operand.ty(rw)))?;
    let stated =
        op.operand_types(rw).chain(op.result_types(rw)).find_map(|ty| ty.cast::<RankedTensorType>(rw));
    let shape: List<i64> = stated.map_or([DYNAMIC].into(), |ty| ty.shape(rw).into());
    let ranked = |cx: &Context, ty: Type| match ty.cast::<UnrankedTensorType>(cx) {
        Some(ty) => RankedTensorType::with_encoding(cx, &shape, ty.element_type(cx), None).into(),
        None => ty,
    };
    let shapes = stated.is_none().then(|| shapes_of(rw, model));
    let convert = |rw: &mut Rewriter<'_>, value: Value, ty: Type, sizes: Option<Value>| match sizes {
        Some(sizes) if is_tensor(rw, ty) => ReshapeOp::builder(value, sizes).build_as(rw, ty).result(rw),
        _ => CastOp::if_needed(rw, value, ty),
    };

    let mut state = OpState::like(rw, op);
    state.result_types = op.result_types(rw).map(|ty| ranked(rw, ty)).collect();
    for operand in state.operands.iter_mut() {
        let ty = ranked(rw, operand.ty(rw));
        *operand = convert(rw, *operand, ty, shapes.map(|it| it.flat));
    }
    let new = rw.create(&state);
    let pairs: List<(Value, Type)> = new.result_values(rw).zip(op.result_types(rw)).collect();
    let results: List<Value> =
        pairs.into_iter().map(|(result, ty)| convert(rw, result, ty, shapes.map(|it| it.own))).collect();
    rw.replace_op(op, &results);
    Some(new)
}

/// Lists of sizes, as `tensor.reshape` takes them.
#[derive(Clone, Copy)]
struct Shapes {
    own: Value,
    /// Just the number of elements.
    flat: Value,
}

fn shapes_of(rw: &mut Rewriter<'_>, tensor: Value) -> Shapes {
    let [zero, one] = [0, 1].map(|number| ConstantOp::index(rw, number));
    let rank = RankOp::builder(tensor).build(rw).result(rw);
    let [list, single] =
        [DYNAMIC, 1].map(|length| RankedTensorType::with_encoding(rw, &[length], Type::INDEX, None));
    let empty = EmptyOp::builder(&[rank]).build_as(rw, list).result(rw);
    let sizes = ForOp::create(rw, zero, rank, one, &[empty, one], |rw, dimension, carried| {
        let size = DimOp::builder(tensor, dimension).build(rw).result(rw);
        let sizes = InsertOp::builder(size, carried[0], &[dimension]).build(rw).result(rw);
        [sizes, MulIOp::builder(carried[1], size).build(rw).result(rw)].into()
    });
    let results = sizes.results(rw);
    Shapes { own: results[0], flat: FromElementsOp::builder(&[results[1]]).build_as(rw, single).result(rw) }
}
