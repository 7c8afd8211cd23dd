//! The arithmetic that gives the offset, sizes and strides of a view from those of its source.

use irdl_dialects::affine::{Application, ApplyOp};
use irdl_dialects::arith::{CmpIOp, CmpIPredicate, ConstantOp, SelectOp};
use irdl_dialects::memref::{CollapseShapeOp, ExpandShapeOp};
use irdl_dialects::mixed::{Mixed, ToValue};
use irdl_dialects::slice::Slice;
use irdl_ir::prelude::*;

use crate::lower::expand_affine_map;

const ONE: Mixed = Mixed::Static(1);

/// Where the elements of a strided memref lie.
#[derive(Clone)]
pub(super) struct Metadata {
    /// Some memref with the same allocation.
    pub buffer: Value,
    pub offset: Mixed,
    pub sizes: List<Mixed>,
    pub strides: List<Mixed>,
}

impl Metadata {
    /// That of a buffer without gaps, whose last dimension is innermost.
    pub fn row_major(rewriter: &mut Rewriter<'_>, buffer: Value, sizes: List<Mixed>) -> Self {
        let strides = nested_strides(rewriter, &sizes, ONE);
        Self { buffer, offset: Mixed::Static(0), sizes, strides }
    }

    /// With each number that `ty` states in place of the computed one.
    pub fn stated_by(mut self, cx: &Context, ty: MemRefType) -> Self {
        let Some((strides, offset)) = ty.strides_and_offset(cx) else { return self };
        let stated = [offset].into_iter().chain(ty.shape(cx).iter().copied()).chain(strides);
        let computed =
            [&mut self.offset].into_iter().chain(self.sizes.iter_mut()).chain(self.strides.iter_mut());
        for (computed, stated) in computed.zip(stated).filter(|&(_, stated)| stated != DYNAMIC) {
            *computed = Mixed::Static(stated);
        }
        self
    }

    /// The operands of a `reinterpret_cast`.
    pub fn to_layout(&self, rewriter: &mut Rewriter<'_>) -> Slice {
        // Code that never runs may compute a negative size, which cannot be written in the op.
        let as_size = |&size: &Mixed| match size {
            Mixed::Static(..0) => size.to_value(rewriter).into(),
            _ => size,
        };
        let sizes = self.sizes.iter().map(as_size).collect();
        Slice { offsets: [self.offset].into(), sizes, strides: self.strides.clone() }
    }

    /// That of a subview, which leaves out the dimensions that are `dropped`.
    pub fn sliced(&self, rewriter: &mut Rewriter<'_>, slice: &Slice, dropped: &[bool]) -> Self {
        let mut sizes = List::new();
        let mut strides = List::new();
        let mut offset = AffineExpr::symbol(rewriter, 0);
        let mut symbols = vec![self.offset];
        for (dimension, &stride) in self.strides.iter().enumerate() {
            let [start, distance] = [0, 1].map(|index| AffineExpr::symbol(rewriter, symbols.len() + index));
            offset = offset.add(rewriter, start.mul(rewriter, distance));
            symbols.extend([slice.offsets[dimension], stride]);
            if !dropped[dimension] {
                sizes.push(slice.sizes[dimension]);
                strides.push(product(rewriter, slice.strides[dimension], stride));
            }
        }
        Self { buffer: self.buffer, offset: evaluate(rewriter, offset, &symbols), sizes, strides }
    }

    /// That of the result of `op`. The innermost dimension of each group keeps the group's stride.
    pub fn expanded(&self, rewriter: &mut Rewriter<'_>, op: ExpandShapeOp) -> Self {
        let sizes = op.output_sizes(rewriter);
        let mut strides = List::new();
        for (group, &stride) in op.reassociation(rewriter).iter().zip(&self.strides) {
            let group_sizes = &sizes[strides.len()..][..group.len()];
            strides.extend(nested_strides(rewriter, group_sizes, stride));
        }
        // A source of rank 0 has no group, and all sizes are 1.
        strides.extend(std::iter::repeat_n(ONE, sizes.len() - strides.len()));
        Self { buffer: self.buffer, offset: self.offset, sizes, strides }
    }

    /// That of the result of `op`.
    pub fn collapsed(&self, rewriter: &mut Rewriter<'_>, op: CollapseShapeOp) -> Self {
        let is_row_major = op.src_type(rewriter).has_identity_layout(rewriter);
        let mut sizes = List::new();
        let mut strides = List::new();
        let mut start = 0;
        for group in op.reassociation(rewriter) {
            let end = start + group.len();
            let group_sizes = &self.sizes[start..end];
            sizes.push(group_sizes.iter().fold(ONE, |total, &size| product(rewriter, total, size)));
            if is_row_major {
                strides.push(self.strides[end - 1]);
            } else {
                strides.push(joined_stride(rewriter, group_sizes, &self.strides[start..end]));
            }
            start = end;
        }
        Self { buffer: self.buffer, offset: self.offset, sizes, strides }
    }
}

/// The strides of dimensions that lie inside one another without gaps.
fn nested_strides(rewriter: &mut Rewriter<'_>, sizes: &[Mixed], innermost: Mixed) -> List<Mixed> {
    let mut strides: List<Mixed> = sizes.iter().map(|_| innermost).collect();
    for inner in (1..sizes.len()).rev() {
        strides[inner - 1] = product(rewriter, strides[inner], sizes[inner]);
    }
    strides
}

/// The stride of the innermost dimension whose size is not 1. A dimension of size 1 may have any stride, as a column of
/// a matrix has, so a dynamic size is tested when the program runs.
fn joined_stride(rewriter: &mut Rewriter<'_>, sizes: &[Mixed], strides: &[Mixed]) -> Mixed {
    let mut joined = None;
    for (&size, &stride) in sizes.iter().zip(strides) {
        joined = match (size.constant(rewriter), joined) {
            (Some(1), _) => joined,
            (None, Some(outer)) if outer != stride => Some(if_one(rewriter, size, outer, stride)),
            _ => Some(stride),
        };
    }
    joined.unwrap_or(strides[strides.len() - 1])
}

/// `then` if `size` is 1, and else `otherwise`.
fn if_one(rewriter: &mut Rewriter<'_>, size: Mixed, then: Mixed, otherwise: Mixed) -> Mixed {
    let [size, then, otherwise] = [size, then, otherwise].map(|number| number.to_value(rewriter));
    let one = ConstantOp::index(rewriter, 1);
    let is_one = CmpIOp::builder(CmpIPredicate::Eq, size, one).build(rewriter).result(rewriter);
    SelectOp::builder(is_one, then, otherwise).build(rewriter).result(rewriter).into()
}

fn product(rewriter: &mut Rewriter<'_>, left: Mixed, right: Mixed) -> Mixed {
    if left == ONE {
        return right;
    }
    if right == ONE {
        return left;
    }
    let expr = AffineExpr::symbol(rewriter, 0).mul(rewriter, AffineExpr::symbol(rewriter, 1));
    evaluate(rewriter, expr, &[left, right])
}

/// Computes `expr`, with no op if it comes to a number or to one of `symbols`.
fn evaluate(rewriter: &mut Rewriter<'_>, expr: AffineExpr, symbols: &[Mixed]) -> Mixed {
    let application = Application::over_symbols(rewriter, &[expr], symbols).simplified(rewriter);
    match application.as_mixed(rewriter) {
        // This number would be read as the mark of an operand.
        Some(Mixed::Static(DYNAMIC)) => return ConstantOp::index(rewriter, DYNAMIC).into(),
        Some(simple) => return simple,
        None => {}
    }
    let apply = ApplyOp::builder(application.map, &application.operands).build(rewriter);
    if apply.verify_all(rewriter).is_ok() {
        return apply.result(rewriter).into();
    }
    // A product of two variables of affine loops is not affine.
    rewriter.erase_op(apply);
    expand_affine_map(rewriter, application.map, &application.operands)[0].into()
}
