//! Replaces copies and transpositions with views of their source.
//!
//! ```mlir
//! %turned = linalg.transpose ins(%weights) outs(%empty)     // becomes a view of %weights with swapped strides
//! %product = linalg.matmul ins(%x, %turned) ...
//! ```
//!
//! The view has the value of the result. It only pays if nothing writes it, and all its users take any strides.

use irdl_dialects::linalg::AnyStructured;
use irdl_ir::prelude::*;

use super::layouts::Layouts;
use super::structured::Move;
use super::views::{TransposedOp, long_dimensions, reshape, squeeze, unsqueeze};
use super::{is_tensor, ops_in, plain_type};
use crate::bufferize::Exposure;

/// A move that puts each element of its source in exactly one place.
struct Shuffle {
    source: Value,
    result: Value,
    types: [RankedTensorType; 2],
    /// For each long dimension of the result, which of the source's it is.
    permutation: List<usize>,
}

pub(super) fn replace_with_views(rw: &mut Rewriter<'_>, blocks: &[Block], exposure: &Exposure) {
    let mut moves = ops_in::<AnyStructured>(rw, blocks);
    moves.retain(|&op| Shuffle::of(rw, op).is_some() && !exposure.is_touched_by(rw, *op));
    // Copies go first, so that what is asked of their results is asked of the transpositions before them.
    for transposes in [false, true] {
        let mut layouts = None;
        moves.retain(|op| op.is_alive(rw));
        for &op in &moves {
            let is_due = |it: &Shuffle| it.permutation.is_sorted() != transposes;
            let Some(shuffle) = Shuffle::of(rw, op).filter(is_due) else { continue };
            let layouts = layouts.get_or_insert_with(|| Layouts::new(rw, blocks));
            if !layouts.is_written(shuffle.result) && (!transposes || layouts.allows_strides(shuffle.result))
            {
                shuffle.replace(rw, op);
            }
        }
    }
}

impl Shuffle {
    fn of(ir: &Ir, op: AnyStructured) -> Option<Self> {
        let result = op.result_values(ir).next()?;
        // A fill has only its destination.
        if op.operands(ir).filter(|&operand| is_tensor(ir, operand)).count() < 2 {
            return None;
        }
        let Move { source, map } = Move::making(ir, result)?;
        let types = [plain_type(ir, source)?, plain_type(ir, result)?];
        let [from, to] = types.map(|ty| long_dimensions(ty.shape(ir)));
        if from.len() != to.len() {
            return None;
        }
        let origin = |&dimension: &usize| {
            from.iter().position(|&it| map.results(ir)[it].as_dim(ir) == Some(dimension))
        };
        let permutation: List<usize> = to.iter().map(origin).collect::<Option<_>>()?;
        // One type may state a size that the other leaves dynamic.
        let [old, new] = types.map(|ty| ty.shape(ir));
        let keeps_sizes = to.iter().zip(&permutation).all(|(&to, &origin)| new[to] == old[from[origin]]);
        keeps_sizes.then_some(Self { source, result, types, permutation })
    }

    fn replace(self, rw: &mut Rewriter<'_>, op: AnyStructured) {
        let [from, to] = self.types;
        rw.position_before(op);
        let view = if self.permutation.is_sorted() {
            reshape(rw, self.source, from, to)
        } else {
            let (source, ty) = squeeze(rw, self.source, from);
            let shape: List<i64> =
                self.permutation.iter().map(|&dimension| ty.shape(rw)[dimension]).collect();
            let map = AffineMap::permutation(rw, &self.permutation);
            let ty = ty.with_shape(rw, &shape);
            let transposed = TransposedOp::builder(source, map).build_as(rw, ty).result(rw);
            unsqueeze(rw, transposed, to)
        };
        rw.replace_op(op, &[view]);
    }
}
