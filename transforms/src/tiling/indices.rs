//! Arithmetic on offsets and sizes, which creates ops only for what is not known yet.

use irdl_dialects::affine::{Application, ApplyOp, MaxOp, MinOp};
use irdl_dialects::{memref, tensor};
use irdl_ir::prelude::*;

/// Computes the expression that `formula` makes of `inputs`.
pub(super) fn compute<const N: usize>(
    rewriter: &mut Rewriter<'_>,
    inputs: [Mixed; N],
    formula: impl FnOnce(&Context, [AffineExpr; N]) -> AffineExpr,
) -> Mixed {
    let expr = formula(rewriter, std::array::from_fn(|position| AffineExpr::symbol(rewriter, position)));
    evaluate(rewriter, expr, &inputs)
}

/// Computes `expr`, whose symbols stand for `inputs`.
pub(super) fn evaluate(rewriter: &mut Rewriter<'_>, expr: AffineExpr, inputs: &[Mixed]) -> Mixed {
    let application = applied(rewriter, &[expr], inputs);
    application.as_mixed(rewriter).unwrap_or_else(|| {
        ApplyOp::builder(application.map, &application.operands).build(rewriter).result(rewriter).into()
    })
}

/// The inputs become dimensions where the results allow it, since a symbol must not change with an affine loop.
fn applied(ir: &Ir, results: &[AffineExpr], inputs: &[Mixed]) -> Application {
    let mut application = Application::over_symbols(ir, results, inputs);
    let results = application.map.results(ir);
    if results.iter().all(|result| result.is_pure_affine(ir)) {
        let dims = AffineMap::identity(ir, application.operands.len()).results(ir);
        let over_dims: List<_> = results.iter().map(|result| result.replace(ir, &[], dims)).collect();
        application.map = AffineMap::new(ir, dims.len(), 0, &over_dims);
    }
    application.simplified(ir)
}

pub(super) fn sum(rewriter: &mut Rewriter<'_>, left: Mixed, right: Mixed) -> Mixed {
    compute(rewriter, [left, right], |cx, [left, right]| left.add(cx, right))
}

pub(super) fn difference(rewriter: &mut Rewriter<'_>, left: Mixed, right: Mixed) -> Mixed {
    compute(rewriter, [left, right], |cx, [left, right]| left.sub(cx, right))
}

pub(super) fn product(rewriter: &mut Rewriter<'_>, left: Mixed, right: Mixed) -> Mixed {
    compute(rewriter, [left, right], |cx, [left, right]| left.mul(cx, right))
}

pub(super) fn ceil_quotient(rewriter: &mut Rewriter<'_>, dividend: Mixed, divisor: Mixed) -> Mixed {
    compute(rewriter, [dividend, divisor], |cx, [dividend, divisor]| dividend.ceil_div(cx, divisor))
}

pub(super) fn least(rewriter: &mut Rewriter<'_>, left: Mixed, right: Mixed) -> Mixed {
    if let Some((left, right)) = left.constant(rewriter).zip(right.constant(rewriter)) {
        return left.min(right).into();
    }
    let Application { map, operands } = both(rewriter, left, right);
    MinOp::builder(map, &operands).build(rewriter).result(rewriter).into()
}

pub(super) fn at_least_zero(rewriter: &mut Rewriter<'_>, number: Mixed) -> Mixed {
    if let Some(number) = number.constant(rewriter) {
        return number.max(0).into();
    }
    let Application { map, operands } = both(rewriter, 0.into(), number);
    MaxOp::builder(map, &operands).build(rewriter).result(rewriter).into()
}

fn both(ir: &Ir, left: Mixed, right: Mixed) -> Application {
    let results = [AffineExpr::symbol(ir, 0), AffineExpr::symbol(ir, 1)];
    applied(ir, &results, &[left, right])
}

/// The size of a dimension of a tensor or a memref.
///
/// That of a result is asked of its destination, so that the question does not keep a fused op alive.
pub fn size_of(rewriter: &mut Rewriter<'_>, mut shaped: Value, dimension: usize) -> Mixed {
    /// Keeps the cost linear on a long chain of ops that update one tensor.
    const MOST_STEPS: usize = 16;
    if shaped.ty(rewriter).is::<BaseMemRefType>(rewriter) {
        return memref::DimOp::size(rewriter, shaped, dimension);
    }
    for _ in 0..MOST_STEPS {
        let Some(destination) = shaped.tied_destination(rewriter) else { break };
        shaped = destination.value(rewriter);
    }
    tensor::DimOp::size(rewriter, shaped, dimension)
}

/// The sizes of all dimensions of a tensor or a memref.
pub fn sizes_of(rewriter: &mut Rewriter<'_>, shaped: Value) -> List<Mixed> {
    let rank = shaped.ty(rewriter).cast::<ShapedType>(rewriter).and_then(|ty| ty.rank(rewriter));
    (0..rank.unwrap_or(0)).map(|dimension| size_of(rewriter, shaped, dimension)).collect()
}

/// Creates a `tensor.empty` that is like `ty` but for its sizes.
pub(super) fn empty_tensor(rewriter: &mut Rewriter<'_>, ty: RankedTensorType, sizes: &[Mixed]) -> Value {
    let (shape, dynamic_sizes) = Mixed::split(sizes);
    let ty = ty.with_shape(rewriter, &shape);
    tensor::EmptyOp::builder(&dynamic_sizes).build_as(rewriter, ty).result(rewriter)
}
