//! What ops come to without any new op, and the sizes that they know.

use irdl_ir::SparseElementsAttr;
use irdl_ir::prelude::*;

use super::*;
use crate::arith::ConstantOp;
use crate::mixed::Mixed;
use crate::shape::if_same_type;
use crate::sizes::{self, ResultSizes};
use crate::slice::without_dropped;

fn dense(ir: &Ir, tensor: Value) -> Option<DenseElementsAttr> {
    tensor.constant(ir)?.cast(ir)
}

fn is_number(cx: &Context, constant: Attribute) -> bool {
    constant.is::<IntegerAttr>(cx) || constant.is::<FloatAttr>(cx)
}

fn number(ir: &Ir, value: Value) -> Option<Attribute> {
    value.constant(ir).filter(|&constant| is_number(ir, constant))
}

/// The constant that `value` is, if it is a real number or the two parts of a complex one.
fn element(ir: &Ir, value: Value) -> Option<Attribute> {
    number(ir, value).or_else(|| Some(value.defined_by::<crate::complex::ConstantOp>(ir)?.value(ir).into()))
}

/// Looking for an element costs a step for each listed one, so larger sparse constants are left alone.
const SPARSE_SEARCH_LIMIT: u64 = 256;

/// The element of a sparse constant of numbers at these indices.
fn sparse_element(cx: &Context, sparse: SparseElementsAttr, indices: &[i64]) -> Option<Attribute> {
    let listed = sparse.indices(cx);
    if indices.is_empty() || listed.ty(cx).element_count(cx)? > SPARSE_SEARCH_LIMIT {
        return None;
    }
    if let Some(row) = listed.integers(cx)?.chunks(indices.len()).position(|row| row == indices) {
        return Some(sparse.values(cx).element(cx, row));
    }
    let ty = sparse.ty(cx).element_type(cx);
    if ty.is_float(cx) {
        return Some(FloatAttr::from_bits(cx, ty, 0).into());
    }
    (ty.is_index() || ty.is::<IntegerType>(cx)).then(|| IntegerAttr::new(cx, ty, 0).into())
}

/// The constant `source` under the static type `ty`, if it is a splat or has as many elements.
fn reshaped_constant(ir: &Ir, source: Value, ty: Type) -> Option<Folded> {
    let dense = dense(ir, source)?;
    let ty = ty.cast::<RankedTensorType>(ir).filter(|ty| ty.has_static_shape(ir))?;
    (dense.is_splat(ir) || dense.ty(ir).element_count(ir) == ty.element_count(ir))
        .then(|| Folded::Constant(dense.reshape(ir, ty).into()))
}

impl CastOp {
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        if_same_type(ir, self.source(ir), self.dest(ir))
    }
}

impl BitcastOp {
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        if_same_type(ir, self.source(ir), self.dest(ir))
    }
}

impl DimOp {
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        sizes::fold_dim(ir, self.source(ir), self.index(ir))
    }
}

impl RankOp {
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(crate::shape::folded_index(ir, self.tensor_type(ir).rank(ir)? as i64))
    }
}

impl FromElementsOp {
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        let elements: Vec<Attribute> =
            self.elements_uses(ir).values(ir).map(|value| element(ir, value)).collect::<Option<_>>()?;
        (!elements.is_empty()).then(|| {
            Folded::Constant(DenseElementsAttr::from_elements(ir, self.result_type(ir), &elements).into())
        })
    }
}

impl SplatOp {
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        let element = number(ir, self.input(ir))?;
        let ty = self.aggregate_type(ir);
        ty.has_static_shape(ir).then(|| Folded::Constant(DenseElementsAttr::splat(ir, ty, element).into()))
    }
}

impl ExtractOp {
    /// The element is known if it was just inserted at these indices, or if the tensor is a splat, a list or a constant.
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        let tensor = self.tensor(ir);
        if let Some(insert) = tensor.defined_by::<InsertOp>(ir) {
            let mut pairs = insert.indices(ir).into_iter().zip(self.indices(ir));
            return pairs
                .all(|(left, right)| Mixed::from(left).is_same(ir, right.into()))
                .then(|| insert.scalar(ir).into());
        }
        if let Some(splat) = tensor.defined_by::<SplatOp>(ir) {
            return Some(splat.input(ir).into());
        }
        if let Some(list) = tensor.defined_by::<FromElementsOp>(ir) {
            return Some(list.elements_uses(ir).get(self.position(ir)?)?.value(ir).into());
        }
        if let Some(sparse) = tensor.constant(ir)?.cast::<SparseElementsAttr>(ir) {
            self.position(ir)?;
            let indices: List<i64> =
                self.indices(ir).iter().filter_map(|index| index.constant_integer(ir)).collect();
            return sparse_element(ir, sparse, &indices).map(Folded::Constant);
        }
        let dense = dense(ir, tensor)?;
        let element = dense.splat_value(ir).or_else(|| Some(dense.element(ir, self.position(ir)?)))?;
        Some(element.into())
    }

    /// The element's row-major position, if the indices are constants within a static shape.
    fn position(self, ir: &Ir) -> Option<usize> {
        let mut position = 0_i64;
        for (index, &size) in self.indices(ir).into_iter().zip(self.tensor_type(ir).shape(ir)) {
            let index = index.constant_integer(ir).filter(|index| (0..size).contains(index))?;
            position = position.checked_mul(size)?.checked_add(index)?;
        }
        position.try_into().ok()
    }
}

impl InsertOp {
    /// Inserting the number that a constant holds everywhere changes nothing.
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        let all = dense(ir, self.dest(ir))?.splat_value(ir)?;
        (self.scalar(ir).constant(ir)? == all).then(|| self.dest(ir).into())
    }
}

impl ExtractSliceOp {
    /// A slice of a splat constant is a splat, and a slice of everything is the source.
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        let source = self.source(ir);
        let result = self.result(ir);
        let slice = self.slice(ir);
        if dense(ir, source).is_some_and(|dense| dense.is_splat(ir)) {
            return reshaped_constant(ir, source, result.ty(ir));
        }
        if slice.is_whole(ir, self.source_type(ir).shape(ir)) && source.ty(ir) == result.ty(ir) {
            return Some(source.into());
        }
        // What was just inserted comes out again, unless its elements overwrote one another.
        let insert: InsertSliceOp = source.defined_by(ir)?;
        let inserted = insert.slice(ir);
        if !inserted.is_same(ir, &slice) || !slice.has_distinct_elements(ir) {
            return None;
        }
        // `[%c1, %n, 1]` and `[1, %n, %c1]` are one slice with two shapes, and both have the type `?x?`.
        if !self.result_type(ir).has_static_shape(ir) && inserted.shape() != slice.shape() {
            return None;
        }
        if_same_type(ir, insert.source(ir), result)
    }
}

impl InsertSliceOp {
    /// Overwriting everything gives the source. Inserting nothing, or what was taken from that very place, gives the
    /// destination.
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        let source = self.source(ir);
        let dest = self.dest(ir);
        let slice = self.slice(ir);
        if slice.is_whole(ir, self.dest_type(ir).shape(ir)) && source.ty(ir) == dest.ty(ir) {
            return Some(source.into());
        }
        let is_in_place =
            |extract: ExtractSliceOp| extract.source(ir) == dest && extract.slice(ir).is_same(ir, &slice);
        let is_put_back = source.defined_by(ir).is_some_and(is_in_place);
        let is_empty = slice.sizes.iter().any(|size| size.constant(ir) == Some(0));
        (is_put_back || is_empty).then_some(dest.into())
    }
}

impl ReshapeOp {
    /// A reshape to the same type changes nothing if the type decides the shape: `?x?` may go from 2x6 to 3x4, but
    /// a single size is the number of elements.
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        let source = self.source(ir);
        let ty = self.result_type(ir);
        if self.lists_own_sizes(ir) {
            return if_same_type(ir, source, self.result(ir));
        }
        let is_decided = ty.has_static_shape(ir) || ty.rank(ir) == Some(1);
        if !is_decided {
            return None;
        }
        reshaped_constant(ir, source, *ty).or_else(|| if_same_type(ir, source, self.result(ir)))
    }

    /// Whether the new sizes are a list of those that the source has.
    fn lists_own_sizes(self, ir: &Ir) -> bool {
        let source = self.source(ir);
        let Some(list) = self.shape(ir).defined_by::<FromElementsOp>(ir) else { return false };
        let is_own = |(dimension, size): (usize, Value)| match size.defined_by::<DimOp>(ir) {
            Some(dim) => {
                dim.source(ir) == source && dim.index(ir).constant_integer(ir) == Some(dimension as i64)
            }
            None => crate::shape::static_size(ir, source, dimension)
                .is_some_and(|stated| size.constant_integer(ir) == Some(stated)),
        };
        let sizes = list.elements(ir);
        self.source_type(ir).rank(ir) == Some(sizes.len()) && sizes.into_iter().enumerate().all(is_own)
    }
}

impl GatherOp {
    /// All slices of a splat constant are a splat.
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        if !dense(ir, self.source(ir))?.is_splat(ir) {
            return None;
        }
        reshaped_constant(ir, self.source(ir), *self.result_type(ir))
    }
}

impl ExpandShapeOp {
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        reshaped_constant(ir, self.src(ir), *self.result_type(ir))
    }
}

impl CollapseShapeOp {
    pub(super) fn fold(self, ir: &Ir) -> Option<Folded> {
        reshaped_constant(ir, self.src(ir), *self.result_type(ir))
    }
}

impl ResultSizes for EmptyOp {
    fn result_size(self, rewriter: &mut Rewriter<'_>, _: Value, dimension: usize) -> Option<Mixed> {
        self.sizes(rewriter).get(dimension).copied()
    }
}

impl ResultSizes for GenerateOp {
    fn result_size(self, rewriter: &mut Rewriter<'_>, _: Value, dimension: usize) -> Option<Mixed> {
        Mixed::join(self.result_type(rewriter).shape(rewriter), &self.dynamic_extents(rewriter))
            .get(dimension)
            .copied()
    }
}

impl ResultSizes for ExtractSliceOp {
    fn result_size(self, rewriter: &mut Rewriter<'_>, _: Value, dimension: usize) -> Option<Mixed> {
        let slice = self.slice(rewriter);
        let dropped = slice.dropped_dims(self.result_type(rewriter).shape(rewriter))?;
        without_dropped(&slice.sizes, &dropped).get(dimension).copied()
    }
}

impl ResultSizes for ReshapeOp {
    /// The list of sizes is read where the op stands. Further on it may have changed, and in a loop the size would
    /// not be an affine symbol.
    fn result_size(self, rewriter: &mut Rewriter<'_>, _: Value, dimension: usize) -> Option<Mixed> {
        rewriter.at(InsertionPoint::after(rewriter, *self), |rewriter| {
            let index = ConstantOp::index(rewriter, dimension as i64);
            let size = ExtractOp::builder(self.shape(rewriter), &[index]).build(rewriter).result(rewriter);
            Some(sizes::as_index(rewriter, size))
        })
    }
}
