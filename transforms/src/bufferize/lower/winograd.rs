//! Winograd's three transforms, each as one `linalg.generic` that multiplies a tile by a matrix on both sides.

use irdl_dialects::arith::{AddFOp, ConstantOp, MulFOp};
use irdl_dialects::linalg::*;
use irdl_ir::prelude::*;

use super::{can_replace, replace};

/// An index of an operand: the sum of some loops, each times a factor.
type Index<'a> = &'a [(usize, i64)];

/// The loops over a tile that is written, and those over the tile that is read. The others follow.
const NEW_ROW: usize = 0;
const NEW_COLUMN: usize = 1;
const ROW: usize = 2;
const COLUMN: usize = 3;

struct Transform<'a> {
    source: (Value, &'a [Index<'a>]),
    destination: (Value, &'a [Index<'a>]),
    /// Its first two dimensions are 1 for an axis that is not transformed.
    tiles: RankedTensorType,
    matrix: WinogradMatrix,
    loop_count: usize,
    /// Whether it adds to the destination.
    accumulates: bool,
}

impl Transform<'_> {
    fn replace(&self, rw: &mut Rewriter<'_>, op: Op) -> Matched {
        let mut destination = self.destination.0;
        let ty = self.destination.0.ty(rw).cast::<RankedTensorType>(rw)?;
        let element = ty.element_type(rw);
        if !element.is_float(rw) || !can_replace(rw, ty, op.result_at(rw, 0).ty(rw).cast(rw)?) {
            return None;
        }
        let [left, right] = [0, 1].map(|axis| {
            constant(
                rw,
                if self.tiles.shape(rw)[axis] == 1 { WinogradMatrix::ONE } else { self.matrix },
                element,
            )
        });
        if !self.accumulates {
            let zero = ConstantOp::zero(rw, element)?;
            destination = FillOp::create(rw, zero, destination).result_at(rw, 0);
        }
        let of_left: [Index<'_>; 2] = [&[(NEW_ROW, 1)], &[(ROW, 1)]];
        let of_right: [Index<'_>; 2] = [&[(NEW_COLUMN, 1)], &[(COLUMN, 1)]];
        let maps = [&of_left[..], self.source.1, &of_right, self.destination.1].map(|it| self.map(rw, it));
        let mut iterators = vec![IteratorType::Parallel; self.loop_count];
        iterators[ROW..=COLUMN].fill(IteratorType::Reduction);
        let generic = GenericOp::create(rw, &[left, self.source.0, right], &[destination], &maps, &iterators);
        let payload = generic.region(rw);
        rw.build_block(payload, &[element; 4], |rw, elements| {
            let product = MulFOp::builder(elements[0], elements[1]).build(rw).result(rw);
            let product = MulFOp::builder(product, elements[2]).build(rw).result(rw);
            YieldOp::builder(&[AddFOp::builder(elements[3], product).build(rw).result(rw)]).build(rw)
        });
        replace(rw, op, generic.result_at(rw, 0))
    }

    fn map(&self, cx: &Context, indices: &[Index<'_>]) -> AffineMap {
        let term =
            |&(at, factor): &(usize, i64)| AffineExpr::dim(cx, at).mul(cx, AffineExpr::constant(cx, factor));
        let sum = |index: &Index<'_>| {
            index.iter().map(term).fold(AffineExpr::constant(cx, 0), |sum, it| sum.add(cx, it))
        };
        AffineMap::new(cx, self.loop_count, 0, &indices.iter().map(sum).collect::<List<_>>())
    }
}

fn constant(
    rw: &mut Rewriter<'_>,
    WinogradMatrix { rows, denominator }: WinogradMatrix,
    element: Type,
) -> Value {
    let ty = RankedTensorType::new(rw, &[rows.len() as i64, rows[0].len() as i64], element);
    let number = |&numerator: &i8| FloatAttr::new(rw, element, f64::from(numerator) / denominator).into();
    let elements: Vec<Attribute> = rows.iter().copied().flatten().map(number).collect();
    ConstantOp::create(rw, DenseElementsAttr::from_elements(rw, ty, &elements))
}

/// How far apart the tiles of an image are, along each axis.
fn steps(cx: &Context, matrices: &WinogradMatrices, tiles: RankedTensorType) -> [i64; 2] {
    [0, 1].map(|axis| if tiles.shape(cx)[axis] == 1 { 1 } else { matrices.output.rows.len() as i64 })
}

pub(super) fn filter(op: WinogradFilterTransformOp, rw: &mut Rewriter<'_>) -> Matched {
    let channel = 4;
    let filter = 5;
    let shape = op.filter_type(rw).shape(rw);
    let transform = Transform {
        source: (op.filter(rw), &[&[(filter, 1)], &[(ROW, 1)], &[(COLUMN, 1)], &[(channel, 1)]]),
        destination: (op.output(rw), &[&[(NEW_ROW, 1)], &[(NEW_COLUMN, 1)], &[(channel, 1)], &[(filter, 1)]]),
        tiles: op.filter_type(rw).with_shape(rw, &shape[1..]),
        matrix: op.fmr(rw).matrices().filter,
        loop_count: 6,
        accumulates: false,
    };
    transform.replace(rw, *op)
}

pub(super) fn input(op: WinogradInputTransformOp, rw: &mut Rewriter<'_>) -> Matched {
    let matrices = op.fmr(rw).matrices();
    let tiles = op.output_type(rw);
    let [down, across] = steps(rw, &matrices, tiles);
    let [y, x, image, channel] = [4, 5, 6, 7];
    let transform = Transform {
        source: (
            op.input(rw),
            &[&[(image, 1)], &[(y, down), (ROW, 1)], &[(x, across), (COLUMN, 1)], &[(channel, 1)]],
        ),
        destination: (
            op.output(rw),
            &[&[(NEW_ROW, 1)], &[(NEW_COLUMN, 1)], &[(y, 1)], &[(x, 1)], &[(image, 1)], &[(channel, 1)]],
        ),
        tiles,
        matrix: matrices.input,
        loop_count: 8,
        accumulates: false,
    };
    transform.replace(rw, *op)
}

pub(super) fn output(op: WinogradOutputTransformOp, rw: &mut Rewriter<'_>) -> Matched {
    let matrices = op.fmr(rw).matrices();
    let tiles = op.value_type(rw);
    let [down, across] = steps(rw, &matrices, tiles);
    let [y, x, image, filter] = [4, 5, 6, 7];
    let transform = Transform {
        source: (
            op.value(rw),
            &[&[(ROW, 1)], &[(COLUMN, 1)], &[(y, 1)], &[(x, 1)], &[(image, 1)], &[(filter, 1)]],
        ),
        destination: (
            op.output(rw),
            &[&[(image, 1)], &[(y, down), (NEW_ROW, 1)], &[(x, across), (NEW_COLUMN, 1)], &[(filter, 1)]],
        ),
        tiles,
        matrix: matrices.output,
        loop_count: 8,
        accumulates: true,
    };
    transform.replace(rw, *op)
}
