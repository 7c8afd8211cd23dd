//! Structured ops, which work on buffers as they do on tensors.

use irdl_dialects::linalg::*;
use irdl_dialects::mixed::Mixed;
use irdl_dialects::sizes::ResultSizes;
use irdl_dialects::tensor::DimOp;

use super::prelude::*;

/// Each operand dimension that one loop runs over alone: the loop, the operand and the dimension.
fn loop_extents(
    ir: &Ir,
    op: AnyStructured,
    maps: &[AffineMap],
) -> impl Iterator<Item = (usize, Value, usize)> {
    op.operands(ir).zip(maps).flat_map(move |(operand, map)| {
        map.results(ir)
            .iter()
            .enumerate()
            .filter_map(move |(dimension, index)| Some((index.as_dim(ir)?, operand, dimension)))
    })
}

fn static_size(ir: &Ir, operand: Value, dimension: usize) -> Option<i64> {
    operand.ty(ir).cast::<ShapedType>(ir)?.shape(ir)?.get(dimension).copied()
}

/// Whether every element of a destination is written. A diagonal is not all of it, and a loop that the
/// destination does not depend on may not run at all.
fn overwrites(ir: &Ir, op: AnyStructured, destination: Use) -> bool {
    let maps = op.indexing_maps(ir);
    let map = maps[destination.index()];
    if map.is_permutation(ir) {
        return true;
    }
    let mut is_spanned = vec![false; map.dim_count(ir)];
    let covers_dimensions =
        map.results(ir).iter().enumerate().all(|(dimension, index)| match index.as_dim(ir) {
            Some(position) => !std::mem::replace(&mut is_spanned[position], true),
            None => {
                index.as_constant(ir) == Some(0)
                    && static_size(ir, destination.value(ir), dimension) == Some(1)
            }
        });
    for (position, operand, dimension) in loop_extents(ir, op, &maps) {
        is_spanned[position] |= static_size(ir, operand, dimension).is_some_and(|size| size > 0);
    }
    covers_dimensions && !is_spanned.contains(&false)
}

impl Bufferizable<Bundled> for AnyStructured {
    fn access(self, ir: &Ir, operand: Use, _: &Questions<'_>) -> Access {
        let is_used = self.payload_uses(ir, operand);
        match AnyDestinationStyle::from(self).tied_result(ir, operand) {
            Some(result) => Access::update(result).reading(is_used || !overwrites(ir, self, operand)),
            None => Access::none().reading(is_used),
        }
    }

    fn is_elementwise(self, ir: &Ir, read: Use, write: Use) -> bool {
        let maps = self.indexing_maps(ir);
        [read, write].iter().all(|operand| maps[operand.index()].is_identity(ir))
            && !self.iterator_types(ir).contains(&IteratorType::Reduction)
    }

    fn subset(self, ir: &Ir) -> Option<Subset> {
        let copy = self.cast::<CopyOp>(ir)?;
        let source = copy.inputs_uses(ir).next()?;
        let destination = copy.outputs_uses(ir).next()?;
        Some(Subset::Insertion { source, destination, slice: None })
    }
}

/// A size comes from the first operand that has it, so that a buffer like the result does not keep the destination
/// alive.
impl ResultSizes<Bundled> for AnyStructured {
    fn result_size(self, rw: &mut Rewriter<'_>, result: Value, dimension: usize) -> Option<Mixed> {
        let maps = self.indexing_maps(rw);
        let destination = AnyDestinationStyle::from(self).tied_destination(rw, result)?;
        let position = maps[destination.index()].results(rw)[dimension].as_dim(rw)?;
        let (_, operand, dimension) = loop_extents(rw, self, &maps).find(|extent| extent.0 == position)?;
        operand.ty(rw).is::<TensorType>(rw).then(|| DimOp::size(rw, operand, dimension))
    }
}

impl Bufferizable<Bundled> for SoftmaxOp {
    fn access(self, ir: &Ir, operand: Use, _: &Questions<'_>) -> Access {
        Access::of_destination_style(ir, operand).reading(operand == self.input_use(ir))
    }
}
