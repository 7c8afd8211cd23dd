//! Forwards vectors through the tensors that transfers write and read.
//!
//! ```text
//! %w = vector.transfer_write %v, %t[%i] {in_bounds = [true]}
//! %r = vector.transfer_read %w[%i], %pad                         // is %v
//! ```
//!
//! A tensor is a value, so nothing can change it in between. Transfers on memrefs are left alone.

use irdl_ir::prelude::*;

use super::masks::uniform_bit;
use super::{CHAIN_LIMIT, constants, dims_of, is_masked};
use crate::mixed::Mixed;
use crate::tensor::{ExtractSliceOp, InsertSliceOp};
use crate::vector::shape::{Dim, dims, vector_of};
use crate::vector::{BroadcastOp, TransferReadOp, TransferWriteOp, TransposeOp};

/// The elements of a ranked tensor that a transfer touches, and the lanes that they go with.
struct Footprint {
    indices: List<Value>,
    map: AffineMap,
    vector: VectorType,
    mask: Option<Value>,
    is_in_bounds: bool,
}

/// Gives each transfer its [`Footprint`], and a rewrite that drops a mask in which every lane is set.
macro_rules! transfer_methods {
    ($($op:ty: $vector_type:ident),*) => {$(
        impl $op {
            /// There is none in a `vector.mask`, or if a lane is not exactly one element.
            fn footprint(self, ir: &Ir) -> Option<Footprint> {
                let tensor: RankedTensorType = self.base(ir).ty(ir).cast(ir)?;
                let vector = self.$vector_type(ir);
                if is_masked(ir, *self) || tensor.element_type(ir) != vector.element_type(ir) {
                    return None;
                }
                let is_in_bounds = !self.in_bounds(ir).contains(&false);
                let map = self.permutation_map(ir);
                Some(Footprint { indices: self.indices(ir), map, vector, mask: self.mask(ir), is_in_bounds })
            }

            pub(in crate::vector) fn drop_full_mask(self, rewriter: &mut Rewriter<'_>) -> Matched {
                if !uniform_bit(rewriter, self.mask(rewriter)?)? {
                    return None;
                }
                self.set_mask(rewriter, None);
                Some(())
            }
        }
    )*};
}

transfer_methods!(TransferReadOp: vector_type, TransferWriteOp: value_to_store_type);

impl Footprint {
    /// How far the transfer reaches along each dimension of the tensor.
    fn extents(&self, cx: &Context) -> List<Dim> {
        let mut extents: List<Dim> = self.indices.iter().map(|_| Dim::fixed(1)).collect();
        for (result, dim) in self.map.results(cx).iter().zip(dims(cx, self.vector)) {
            if let Some(dimension) = result.as_dim(cx) {
                extents[dimension] = dim;
            }
        }
        extents
    }

    fn starts_as(&self, ir: &Ir, other: &Self) -> bool {
        self.indices
            .iter()
            .zip(&other.indices)
            .all(|(&own, &other)| Mixed::from(own).is_same(ir, other.into()))
    }

    /// Whether each lane of both goes with the same element, masks aside.
    fn has_lanes_of(&self, ir: &Ir, other: &Self) -> bool {
        self.map == other.map && self.vector == other.vector && self.starts_as(ir, other)
    }

    /// Whether one of the two ends before the other starts, in some dimension.
    fn misses(&self, ir: &Ir, other: &Self) -> bool {
        let ends_before = |first: &Self, second: &Self| {
            let mut dimensions = first.indices.iter().zip(first.extents(ir)).zip(&second.indices);
            dimensions.any(|((start, extent), next)| {
                let end = start.constant_integer(ir).and_then(|start| start.checked_add(extent.size));
                !extent.is_scalable
                    && end.zip(next.constant_integer(ir)).is_some_and(|(end, next)| end <= next)
            })
        };
        ends_before(self, other) || ends_before(other, self)
    }

    /// Whether it is every element of `tensor`.
    fn covers(&self, ir: &Ir, tensor: RankedTensorType) -> bool {
        let whole = tensor.shape(ir).iter().map(|&size| Dim::fixed(size));
        self.mask.is_none()
            && self.indices.iter().all(|index| index.constant_integer(ir) == Some(0))
            && self.extents(ir).into_iter().eq(whole)
    }
}

/// The writes that `tensor` comes from, the last one first.
fn earlier_writes(ir: &Ir, tensor: Value) -> impl Iterator<Item = (TransferWriteOp, Footprint)> {
    let writes =
        std::iter::successors(tensor.defined_by(ir), |write: &TransferWriteOp| write.base(ir).defined_by(ir));
    writes.take(CHAIN_LIMIT).map_while(|write| Some((write, write.footprint(ir)?)))
}

/// A read gives the vector that was last written to its lanes. Under a mask it gives its padding in some lanes, so the
/// vector must hold nothing but that.
pub fn fold_read(op: TransferReadOp, ir: &Ir) -> Option<Folded> {
    let read = op.footprint(ir)?;
    let (write, written) = earlier_writes(ir, op.base(ir)).find(|(_, written)| !written.misses(ir, &read))?;
    let vector = write.value_to_store(ir);
    if !written.is_in_bounds || !written.has_lanes_of(ir, &read) {
        return None;
    }
    if written.mask.is_some() && written.mask != read.mask {
        return None;
    }
    if read.mask.is_some() && constants::dense(ir, vector)?.splat_value(ir)? != op.padding(ir).constant(ir)? {
        return None;
    }
    Some(vector.into())
}

/// A read of just the elements that were written last only repeats and reorders the dimensions of that vector.
pub fn read_as_broadcast(op: TransferReadOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let read = op.footprint(ir)?;
    let (write, written) = earlier_writes(ir, op.base(ir)).next()?;
    let is_plain = |footprint: &Footprint| footprint.is_in_bounds && footprint.mask.is_none();
    if !is_plain(&read) || !is_plain(&written) || !read.starts_as(ir, &written) {
        return None;
    }
    let read_along = read.map.results(ir);
    let written_along = written.map.results(ir);
    if read.extents(ir) != written.extents(ir)
        || !written_along.iter().all(|along| read_along.contains(along))
    {
        return None;
    }

    let added_count = read_along.len() - written_along.len();
    let mut broadcast_dims = List::new();
    let mut permutation = List::new();
    for (along, dim) in read_along.iter().zip(dims(ir, read.vector)) {
        match written_along.iter().position(|other| other == along) {
            Some(position) => permutation.push((added_count + position) as i64),
            None => {
                permutation.push(broadcast_dims.len() as i64);
                broadcast_dims.push(dim);
            }
        }
    }
    let vector = write.value_to_store(ir);
    broadcast_dims.extend(dims_of(ir, vector));
    let ty = vector_of(ir, &broadcast_dims, read.vector.element_type(ir));
    let repeated = BroadcastOp::builder(vector).build_as(rewriter, ty).vector(rewriter);
    let transpose = TransposeOp::builder(repeated, permutation).build_as(rewriter, read.vector);
    rewriter.replace_with(op, transpose);
    Some(())
}

/// Writing back what was read gives the tensor that was read: in its own place, or all of it over another.
pub fn fold_write(op: TransferWriteOp, ir: &Ir) -> Option<List<Folded>> {
    let source: TransferReadOp = op.value_to_store(ir).defined_by(ir)?;
    let read = source.footprint(ir)?;
    let written = op.footprint(ir)?;
    let tensor = source.base(ir);
    let dest = op.base(ir);
    if tensor.ty(ir) != dest.ty(ir) || read.mask.is_some() || !read.has_lanes_of(ir, &written) {
        return None;
    }
    let is_put_back = tensor == dest && written.mask.is_none();
    (is_put_back || written.covers(ir, dest.ty(ir).cast(ir)?)).then(|| List::from([tensor.into()]))
}

/// Skips an earlier write to the same elements. The tensors in between change too, so nothing else may use them.
pub fn skip_overwritten_write(op: TransferWriteOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let written = op.footprint(ir)?;
    let mut next = op;
    let mut overwritten = None;
    for (earlier, footprint) in earlier_writes(ir, op.base(ir)) {
        if footprint.mask == written.mask && footprint.has_lanes_of(ir, &written) {
            overwritten = Some(earlier);
            break;
        }
        if !footprint.misses(ir, &written) {
            return None;
        }
        earlier.result(ir)?.single_use(ir)?;
        next = earlier;
    }
    let overwritten = overwritten?;
    let base = overwritten.base(ir);
    if !rewriter.can_delay_read(base, *overwritten, *next) {
        return None;
    }
    next.set_base(rewriter, base);
    Some(())
}

/// Writes a vector straight into the slice that it ends up in, which lets the write happen in place.
///
/// The write covers its tensor, and the first corner of that is inserted into another. A write to that slice of the
/// other tensor covers the slice too, and leaves out the lanes beyond it.
pub fn write_into_inserted_slice(op: TransferWriteOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let extract: ExtractSliceOp = op.result(ir)?.single_use(ir)?.op().cast(ir)?;
    let insert: InsertSliceOp = extract.result(ir).single_use(ir)?.op().cast(ir)?;
    let written = op.footprint(ir)?;
    let corner = extract.slice(ir);
    let slice = insert.slice(ir);
    let ty = extract.result_type(ir);
    let rank = written.indices.len();
    let keeps_rank = [ty.rank(ir), slice.sizes.len(), written.vector.rank(ir)] == [rank; 3];
    let is_inserted = insert.source(ir) == extract.result(ir) && insert.block(ir) == op.block(ir);
    if !keeps_rank || !is_inserted || !written.covers(ir, extract.source_type(ir)) || !corner.is_prefix(ir) {
        return None;
    }
    if slice.sizes != corner.sizes || slice.strides.iter().any(|stride| stride.constant(ir) != Some(1)) {
        return None;
    }

    rewriter.position_before(insert);
    let place = ExtractSliceOp::create(rewriter, insert.dest(rewriter), &slice, Some(ty)).result(rewriter);
    let result = op.result(rewriter)?;
    rewriter.move_op(op, InsertionPoint::Before(*insert));
    op.set_base(rewriter, place);
    op.set_in_bounds(rewriter, List::from(vec![false; rank]));
    rewriter.set_type(result, ty);
    rewriter.replace_op(extract, &[result]);
    Some(())
}
