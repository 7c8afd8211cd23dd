//! `memref-stream-unnest-out-parameters`: a reduction need not load and store its sum in every iteration.
//!
//! ```text
//! for i { for k { c[i] = c[i] + a[i, k] } }                    // before
//! for i { sum = c[i]  for k { sum += a[i, k] }  c[i] = sum }   // after
//! ```
//!
//! That computes the same if the element stays the same throughout the reduction loops, and nothing else in them can
//! see it. The loops keep their order.

use irdl_dialects::memref_stream::{GenericOp, IteratorType, Parameter};
use irdl_ir::prelude::*;

use super::aliasing::Aliasing;
use super::coverage::covers_once;
use super::erase_dead_ops;

/// Moves the accesses to the outputs of each `memref_stream.generic` out of its reduction loops, where nothing
/// else in those loops can reach the outputs.
#[irdl_pass(name = "memref-stream-unnest-out-parameters")]
#[non_exhaustive]
pub struct MemRefStreamUnnestOutParametersPass;

impl Pass for MemRefStreamUnnestOutParametersPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        let aliasing = Aliasing::new(rewriter, root);
        for generic in root.walk::<GenericOp>(rewriter).collect::<Vec<_>>() {
            if let Some(maps) = unnested_maps(rewriter, generic, &aliasing) {
                generic.set_indexing_maps(rewriter, maps);
            }
        }
        erase_dead_ops(root, rewriter)
    }
}

/// The op's indexing maps without the reduction loops in those of the outputs, if that means the same.
fn unnested_maps(ir: &Ir, generic: GenericOp, aliasing: &Aliasing) -> Option<List<AffineMap>> {
    let first = generic.loop_count(ir, IteratorType::Parallel);
    let reductions = first..first + generic.loop_count(ir, IteratorType::Reduction);
    if reductions.is_empty()
        || generic.is_imperfectly_nested(ir)
        || aliasing.unshared_outputs(ir, *generic, &generic.outputs(ir)).contains(&false)
    {
        return None;
    }
    let bounds = generic.parallel_bounds(ir);
    // Only an interleaved loop can follow the reductions, and it takes the place of the first.
    let renumbered: List<_> = (0..=reductions.end).map(|dim| AffineExpr::dim(ir, dim.min(first))).collect();
    let has_lanes = generic.lane_count(ir) > 1;
    let unnest = |output: Parameter| {
        let indices = output.map.results(ir);
        let moves = indices.iter().any(|index| reductions.clone().any(|dim| index.uses_dim(ir, dim)));
        let indices: List<_> = indices.iter().map(|index| index.replace(ir, &renumbered, &[])).collect();
        let map = AffineMap::new(ir, bounds.len(), 0, &indices);
        let lanes_may_meet = has_lanes && !covers_once(ir, output.value, map, &bounds);
        (!moves && !lanes_may_meet).then_some(map)
    };
    let inputs = generic.input_parameters(ir).into_iter().map(|input| Some(input.map));
    inputs.chain(generic.output_parameters(ir).into_iter().map(unnest)).collect()
}
