//! Tensors that show the buffer of another.

use irdl_dialects::{memref, tensor};
use irdl_ir::prelude::*;

use super::plain_type;
use crate::bufferize::{
    Access, BufferRewriter, BufferTypes, Bufferizable, Questions, Relation, WRITABLE, strided_type,
};
use crate::pipeline::sizes::dynamic_sizes_of;

/// How many views in a row are looked through, so that a long chain is not walked for each of its links.
pub(super) const MOST_VIEWS: usize = 16;

/// Shows a tensor with its dimensions in another order. It exists only until bufferization.
#[irdl_op(name = "pipeline.transposed", traits(Pure), implements(Bufferizable))]
pub(in crate::pipeline) struct TransposedOp {
    source: Operand<AnyRankedTensor>,
    /// From the dimensions of the source to those of the result.
    permutation: Prop<AffineMap>,
    result: Res<AnyRankedTensor>,
}

impl TransposedOp {
    fn view_type(self, ir: &Ir, source: Type) -> Result<MemRefType, Diagnostic> {
        memref::TransposeOp::infer_type(ir, strided_type(ir, source)?, self.permutation(ir))
            .ok_or_else(|| Diagnostic::error(format!("a {} has no strides to permute", source.display(ir))))
    }
}

impl Bufferizable for TransposedOp {
    fn access(self, ir: &Ir, _: Use, _: &Questions<'_>) -> Access {
        Access::view(self.result(ir), Relation::Unknown)
    }

    fn buffer_type(self, ir: &Ir, _: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        self.view_type(ir, types.of(ir, self.source(ir))?).map(Type::from)
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let source = rw.strided_buffer(self.source(rw))?;
        let ty = self.view_type(rw, source.ty(rw))?;
        let view = memref::TransposeOp::builder(source, self.permutation(rw)).build_as(rw, ty).result(rw);
        rw.replace(self, &[view]);
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum View {
    /// All elements, in their order.
    Reshaped,
    /// All elements, in another order.
    Transposed,
    /// Some elements.
    Sliced,
}

/// The tensor that `value` shows, and how.
pub(super) fn viewed(ir: &Ir, value: Value) -> Option<(Value, View)> {
    let op = value.defining_op(ir)?;
    if let Some(expand) = op.cast::<tensor::ExpandShapeOp>(ir) {
        Some((expand.src(ir), View::Reshaped))
    } else if let Some(collapse) = op.cast::<tensor::CollapseShapeOp>(ir) {
        Some((collapse.src(ir), View::Reshaped))
    } else if let Some(cast) = op.cast::<tensor::CastOp>(ir) {
        Some((cast.source(ir), View::Reshaped))
    } else if let Some(transposed) = op.cast::<TransposedOp>(ir) {
        Some((transposed.source(ir), View::Transposed))
    } else {
        Some((op.cast::<tensor::ExtractSliceOp>(ir)?.source(ir), View::Sliced))
    }
}

/// Whether `value` is a constant, or an argument that its function must not write.
pub(super) fn is_read_only(ir: &Ir, value: Value) -> bool {
    let function =
        || value.block(ir).filter(|block| block.is_entry(ir))?.parent(ir)?.cast::<AnyFunctionLike>(ir);
    match value.defining_op(ir) {
        Some(op) => op.has_trait::<ConstantLike>(ir),
        None => {
            function().and_then(|it| it.argument_attribute(ir, value.index(ir), WRITABLE))
                == Some(Attribute::FALSE)
        }
    }
}

/// The positions of the sizes that are not 1.
pub(super) fn long_dimensions(shape: &[i64]) -> List<usize> {
    (0..shape.len()).filter(|&dimension| shape[dimension] != 1).collect()
}

fn squeezed(shape: &[i64]) -> List<i64> {
    shape.iter().copied().filter(|&size| size != 1).collect()
}

/// The map from the indices of a view to those of `source`, if it only permutes dimensions, or adds and drops
/// ones of size 1.
pub(super) fn index_map(ir: &Ir, view: Value, source: Value) -> Option<AffineMap> {
    if let Some(transposed) = view.defined_by::<TransposedOp>(ir) {
        return transposed.permutation(ir).inverse_permutation(ir);
    }
    let shown = plain_type(ir, view)?.shape(ir);
    let shape = plain_type(ir, source)?.shape(ir);
    // A cast may turn any dynamic size into a 1, and so pair up the others differently.
    let is_recast = view.defined_by::<tensor::CastOp>(ir).is_some() && shown != shape;
    if is_recast || squeezed(shown) != squeezed(shape) {
        return None;
    }
    let mut indices: List<_> = shape.iter().map(|_| AffineExpr::constant(ir, 0)).collect();
    for (dimension, position) in long_dimensions(shape).into_iter().zip(long_dimensions(shown)) {
        indices[dimension] = AffineExpr::dim(ir, position);
    }
    Some(AffineMap::new(ir, shown.len(), 0, &indices))
}

/// Groups each size of 1 with the long dimension after it, or else with the last.
fn squeezing_groups(shape: &[i64]) -> List<List<i64>> {
    let mut ends: List<usize> = long_dimensions(shape).into_iter().map(|dimension| dimension + 1).collect();
    if let Some(last) = ends.last_mut() {
        *last = shape.len();
    }
    let starts = std::iter::once(0).chain(ends.iter().copied());
    starts.zip(&ends).map(|(start, &end)| (start as i64..end as i64).collect()).collect()
}

/// Creates a view of `source`, of type `ty`, without the dimensions of size 1.
pub(super) fn squeeze(
    rw: &mut Rewriter<'_>,
    source: Value,
    ty: RankedTensorType,
) -> (Value, RankedTensorType) {
    let groups = squeezing_groups(ty.shape(rw));
    let short = ty.with_shape(rw, &squeezed(ty.shape(rw)));
    if short == ty {
        return (source, ty);
    }
    (tensor::CollapseShapeOp::builder(source, groups).build_as(rw, short).result(rw), short)
}

/// Creates a view of `source`, which has no dimension of size 1, with those of `ty`.
pub(super) fn unsqueeze(rw: &mut Rewriter<'_>, source: Value, ty: RankedTensorType) -> Value {
    if source.ty(rw) == ty.into() {
        return source;
    }
    let shape = List::from(ty.shape(rw));
    let sizes = dynamic_sizes_of(rw, source);
    tensor::ExpandShapeOp::builder(source, squeezing_groups(&shape), &sizes, shape)
        .build_as(rw, ty)
        .result(rw)
}

/// Creates a view of `source` that differs from it only in dimensions of size 1.
pub(super) fn reshape(
    rw: &mut Rewriter<'_>,
    source: Value,
    from: RankedTensorType,
    to: RankedTensorType,
) -> Value {
    if from == to {
        return source;
    }
    let (squeezed, _) = squeeze(rw, source, from);
    unsqueeze(rw, squeezed, to)
}
