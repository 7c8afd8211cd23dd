//! The ops of `tensor` that make a tensor, and those that touch one element or only the shape.

use irdl_dialects::affine::ApplyOp;
use irdl_dialects::arith::{self, CmpIPredicate, ConstantOp};
use irdl_dialects::mixed::{Mixed, ToValue};
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::*;
use irdl_dialects::{linalg, memref, scf};
use irdl_ir::row_major_strides;

use super::prelude::*;
use super::tensor_views::subview;
use crate::bufferize::identity_layout_type;
use crate::bufferize::lower::position;

/// A new buffer for the result of an op.
fn allocate_for(
    rw: &mut BufferRewriter<'_, '_>,
    result: Value,
    dynamic_sizes: &[Value],
) -> Result<Value, Diagnostic> {
    rw.allocate(rw.buffer_type(result)?, dynamic_sizes)
}

fn sum(rw: &mut Rewriter<'_>, terms: &[Mixed]) -> Mixed {
    let symbols = (0..terms.len()).map(|position| AffineExpr::symbol(rw, position));
    let total = symbols.fold(AffineExpr::constant(rw, 0), |total, term| total.add(rw, term));
    ApplyOp::create_folded(rw, total, terms)
}

/// The values of those `sizes` that a type leaves open.
fn open_sizes(rw: &mut Rewriter<'_>, ty: RankedTensorType, sizes: &[Mixed]) -> List<Value> {
    let open: List<Mixed> = sizes
        .iter()
        .zip(ty.shape(rw))
        .filter(|(_, known)| **known == DYNAMIC)
        .map(|(&size, _)| size)
        .collect();
    open.into_iter().map(|size| size.to_value(rw)).collect()
}

fn sizes_of(rw: &mut Rewriter<'_>, buffer: Value, rank: usize) -> List<Mixed> {
    (0..rank).map(|dimension| memref::DimOp::size(rw, buffer, dimension)).collect()
}

/// Creates a `linalg.map` that fills a new buffer with what `element` computes, and returns its tensor.
fn fill(
    rw: &mut BufferRewriter<'_, '_>,
    result: Value,
    sizes: &[Value],
    element: impl FnOnce(&mut Rewriter<'_>) -> Value,
) -> Result<Value, Diagnostic> {
    let buffer = allocate_for(rw, result, sizes)?;
    let ty = result.ty(rw);
    let empty = rw.as_tensor(buffer, ty);
    let map = linalg::MapOp::create(rw, &[], empty);
    let mapper = map.mapper(rw);
    let element_type = ty.element_type_or_self(rw);
    rw.build_block(mapper, &[element_type], |rw, _| linalg::YieldOp::builder(&[element(rw)]).build(rw));
    Ok(map.result(rw)[0])
}

/// Moves the body of a `tensor.generate` or a `tensor.pad` to the insertion point, and returns its element.
fn inline_body(rw: &mut Rewriter<'_>, body: Region, position: &[Value]) -> Value {
    let block = body.entry(rw).expect("the verifier demands one block");
    let terminator =
        rw.inline_block(block, rw.insertion_point(), position).and_then(|last| last.cast::<YieldOp>(rw));
    let terminator = terminator.expect("the verifier demands a yield");
    let element = terminator.value(rw);
    rw.erase_op(terminator);
    element
}

/// Whether a part that starts at `offsets` is known to have no elements. The verifier refuses a slice that
/// starts at the end of its whole, even an empty one, so none may be made for it.
fn is_empty_part(cx: &Context, whole: RankedTensorType, offsets: &[Mixed]) -> bool {
    let mut dimensions = offsets.iter().zip(whole.shape(cx));
    dimensions
        .any(|(&offset, &size)| size != DYNAMIC && matches!(offset, Mixed::Static(start) if start >= size))
}

impl Bufferizable<Bundled> for EmptyOp {
    fn origin(self, _: &Ir, _: Value, _: &Questions<'_>) -> Origin {
        Origin::Undefined
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        if self.is_used(rw) {
            let buffer = allocate_for(rw, self.result(rw), &self.dynamic_sizes(rw))?;
            rw.replace(self, &[buffer]);
        } else {
            rw.erase_op(self);
        }
        Ok(())
    }
}

impl Bufferizable<Bundled> for FromElementsOp {
    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let buffer = allocate_for(rw, self.result(rw), &[])?;
        let shape = List::from(self.result_type(rw).shape(rw));
        let elements = self.elements(rw);
        let largest = shape.iter().copied().max().unwrap_or(0).min(elements.len() as i64);
        let numbers: Vec<Value> = (0..largest).map(|number| ConstantOp::index(rw, number)).collect();
        let strides = row_major_strides(&shape);
        for (element, position) in elements.into_iter().zip(0..) {
            let indices: List<Value> = strides
                .iter()
                .zip(&shape)
                .map(|(stride, size)| numbers[(position / stride % size) as usize])
                .collect();
            memref::StoreOp::builder(element, buffer, &indices).build(rw);
        }
        rw.replace(self, &[buffer]);
        Ok(())
    }
}

impl Bufferizable<Bundled> for SplatOp {
    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let sizes = self.dynamic_sizes(rw);
        let element = self.input(rw);
        let filled = fill(rw, self.aggregate(rw), &sizes, |_| element)?;
        rw.replace(self, &[filled]);
        Ok(())
    }
}

impl Bufferizable<Bundled> for GenerateOp {
    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let rank = self.result_type(rw).rank(rw);
        let filled = fill(rw, self.result(rw), &self.dynamic_extents(rw), |rw| {
            let position = position(rw, rank);
            inline_body(rw, self.body(rw), &position)
        })?;
        rw.replace(self, &[filled]);
        Ok(())
    }
}

impl Bufferizable<Bundled> for PadOp {
    fn buffer_type(self, ir: &Ir, _: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        Ok(identity_layout_type(
            ir,
            self.result_type(ir).into(),
            memory_space(ir, types.of(ir, self.source(ir))?),
        )
        .into())
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let ty = self.result_type(rw);
        let low = self.low_padding(rw);
        let high = self.high_padding(rw);
        let source = rw.buffer(self.source(rw))?;
        let sizes = sizes_of(rw, source, low.len());
        let padded: List<Mixed> =
            (0..sizes.len()).map(|it| sum(rw, &[sizes[it], low[it], high[it]])).collect();
        let padded = open_sizes(rw, ty, &padded);
        let inner = Slice::with_unit_strides(low, sizes);
        let mut padded = fill(rw, self.result(rw), &padded, |rw| border_element(rw, self, &inner))?;
        if !is_empty_part(rw, ty, &inner.offsets) {
            let source = self.source(rw);
            padded = InsertSliceOp::create(rw, source, padded, &inner).result(rw);
        }
        rw.replace(self, &[padded]);
        Ok(())
    }
}

/// Computes one element of a pad's border. The map also visits the places of the source, `inner`, for which the
/// body is not meant. So it is skipped there if it has effects or could fail, as a read out of bounds does.
fn border_element(rw: &mut Rewriter<'_>, pad: PadOp, inner: &Slice) -> Value {
    let body = pad.region(rw);
    let position = position(rw, inner.sizes.len());
    let is_harmless = |op: Op| {
        let is_scalar = |ty: Type| !ty.is::<ShapedType>(rw);
        op.has_trait::<Terminator>(rw) || (op.is_speculatable(rw) && op.operand_types(rw).all(is_scalar))
    };
    if body.ops(rw).all(is_harmless) {
        return inline_body(rw, body, &position);
    }
    let mut is_border = ConstantOp::boolean(rw, false);
    for ((&index, start), size) in position.iter().zip(&inner.offsets).zip(&inner.sizes) {
        let start = start.to_value(rw);
        let size = size.to_value(rw);
        // Before the start, the distance wraps round to a huge number.
        let distance = arith::SubIOp::builder(index, start).build(rw).result(rw);
        let is_outside = arith::CmpIOp::builder(CmpIPredicate::Uge, distance, size).build(rw).result(rw);
        is_border = arith::OrIOp::builder(is_border, is_outside).build(rw).result(rw);
    }
    let payload = is_border.block(rw).expect("the ops are built in the map's block");
    let unchanged = payload.argument(rw, 0);
    let ty = unchanged.ty(rw);
    let compute = |rw: &mut Rewriter<'_>| [inline_body(rw, body, &position)].into();
    scf::IfOp::create(rw, is_border, &[ty], compute, |_| [unchanged].into()).result_at(rw, 0)
}

impl Bufferizable<Bundled> for ConcatOp {
    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let ty = self.result_type(rw);
        let axis = self.dim(rw) as usize;
        let mut parts = Vec::new();
        let rank = ty.rank(rw);
        for input in self.inputs(rw) {
            let buffer = rw.buffer(input)?;
            parts.push((input.ty(rw).cast(rw).unwrap_or(ty), buffer, sizes_of(rw, buffer, rank)));
        }
        let mut total = parts[0].2.clone();
        let mut starts = vec![Mixed::Static(0)];
        for (index, (_, _, sizes)) in parts.iter().enumerate() {
            starts.push(sum(rw, &[starts[index], sizes[axis]]));
        }
        total[axis] = starts[parts.len()];
        let open = open_sizes(rw, ty, &total);
        let whole = allocate_for(rw, self.result(rw), &open)?;
        for ((part, buffer, mut sizes), start) in parts.into_iter().zip(starts) {
            for dimension in (0..rank).filter(|&dimension| dimension != axis) {
                if let (Mixed::Dynamic(_), shared @ Mixed::Dynamic(_)) = (sizes[dimension], total[dimension])
                {
                    sizes[dimension] = shared;
                }
            }
            let offsets: List<Mixed> = (0..sizes.len())
                .map(|dimension| if dimension == axis { start } else { Mixed::Static(0) })
                .collect();
            if is_empty_part(rw, ty, &offsets) {
                continue;
            }
            let target = subview(rw, whole, &Slice::with_unit_strides(offsets, sizes), part)?;
            rw.copy(buffer, target)?;
        }
        rw.replace(self, &[whole]);
        Ok(())
    }
}

impl Bufferizable<Bundled> for ExtractOp {
    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let load = memref::LoadOp::builder(rw.buffer(self.tensor(rw))?, &self.indices(rw)).build(rw);
        rw.replace_with(self, load);
        Ok(())
    }
}

impl Bufferizable<Bundled> for InsertOp {
    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let buffer = rw.buffer(self.dest(rw))?;
        memref::StoreOp::builder(self.scalar(rw), buffer, &self.indices(rw)).build(rw);
        rw.replace(self, &[buffer]);
        Ok(())
    }
}

impl Bufferizable<Bundled> for DimOp {
    fn access(self, _: &Ir, _: Use, _: &Questions<'_>) -> Access {
        Access::none()
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let dim = memref::DimOp::builder(rw.buffer(self.source(rw))?, self.index(rw)).build(rw);
        rw.replace_with(self, dim);
        Ok(())
    }
}

impl Bufferizable<Bundled> for RankOp {
    fn access(self, _: &Ir, _: Use, _: &Questions<'_>) -> Access {
        Access::none()
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let rank = memref::RankOp::builder(rw.buffer(self.tensor(rw))?).build(rw);
        rw.replace_with(self, rank);
        Ok(())
    }
}
