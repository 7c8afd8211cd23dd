//! The transforms that tile and fuse.

use irdl_dialects::arith::MulIOp;
use irdl_dialects::mixed::ToValue;
use irdl_dialects::scf::ForallOp;
use irdl_dialects::transform::{FuseOp, TileUsingForOp, TileUsingForallOp};
use irdl_dialects::vector::VectorScaleOp;
use irdl_ir::prelude::*;

use super::{Applied, Bundled, Failure, Interpreter, Payload, Transform};
use crate::tiling::{AnyTileable, LoopStyle, Producers, Tiling};

impl Transform<Bundled> for TileUsingForOp {
    fn apply(
        self,
        operands: &[Payload],
        rewriter: &mut Rewriter<'_>,
        interpreter: &mut Interpreter,
    ) -> Applied {
        let handles = &operands[self.dynamic_sizes_uses(rewriter).range()];
        let interchange: List<usize> = self.interchange(rewriter).iter().map(|&it| it as usize).collect();
        let targets = &operands[self.target_use(rewriter).index()];
        tile_each(rewriter, interpreter, *self, targets, |rewriter, index| {
            let place = Place { script: *self, index, count: targets.len() };
            let mut sizes = place.numbers(rewriter, &self.static_sizes(rewriter), handles)?;
            for (size, is_scalable) in sizes.iter_mut().zip(self.scalable_sizes(rewriter)) {
                if is_scalable && *size != Mixed::Static(0) {
                    let factor = size.to_value(rewriter);
                    let scale = VectorScaleOp::builder().build(rewriter).result_at(rewriter, 0);
                    *size = MulIOp::builder(factor, scale).build(rewriter).result(rewriter).into();
                }
            }
            Ok(Tiling { sizes, interchange: interchange.clone(), ..Tiling::default() })
        })
    }
}

impl Transform<Bundled> for TileUsingForallOp {
    fn apply(
        self,
        operands: &[Payload],
        rewriter: &mut Rewriter<'_>,
        interpreter: &mut Interpreter,
    ) -> Applied {
        let ir: &Ir = rewriter;
        let counts_threads = self.packed_num_threads(ir).is_some() || !self.static_num_threads(ir).is_empty();
        let (style, packed, handles, mut numbers) = if counts_threads {
            (
                LoopStyle::Threads,
                self.packed_num_threads(ir),
                self.num_threads_uses(ir),
                self.static_num_threads(ir),
            )
        } else {
            (
                LoopStyle::Forall,
                self.packed_tile_sizes(ir),
                self.tile_sizes_uses(ir),
                self.static_tile_sizes(ir),
            )
        };
        let mut handles = operands[handles.range()].to_vec();
        if let Some(position) = self.operands(ir).position(|operand| Some(operand) == packed) {
            handles = operands[position].iter().map(|&op| vec![op]).collect();
            numbers = handles.iter().map(|_| DYNAMIC).collect();
        }
        let mapping = self.mapping(ir);
        let targets = &operands[self.target_use(ir).index()];
        let results = tile_each(rewriter, interpreter, *self, targets, |rewriter, index| {
            let place = Place { script: *self, index, count: targets.len() };
            Ok(Tiling { sizes: place.numbers(rewriter, &numbers, &handles)?, style, ..Tiling::default() })
        })?;
        for &op in &results[self.forall_op(rewriter).index(rewriter)] {
            if let Some(forall) = op.cast::<ForallOp>(rewriter) {
                forall.set_mapping(rewriter, mapping.clone());
            }
        }
        Ok(results)
    }
}

impl Transform<Bundled> for FuseOp {
    fn apply(
        self,
        operands: &[Payload],
        rewriter: &mut Rewriter<'_>,
        interpreter: &mut Interpreter,
    ) -> Applied {
        let size_handles = &operands[self.tile_sizes_uses(rewriter).range()];
        let order_handles = &operands[self.tile_interchange_uses(rewriter).range()];
        let style = if self.use_forall(rewriter) { LoopStyle::SteppedForall } else { LoopStyle::For };
        let producers =
            if self.apply_cleanup(rewriter) { Producers::BehindSlices } else { Producers::Direct };
        let targets = &operands[self.target_use(rewriter).index()];
        rewriter.with_tensor_hazards_of(interpreter.root, |rewriter| {
            tile_each(rewriter, interpreter, *self, targets, |rewriter, index| {
                let place = Place { script: *self, index, count: targets.len() };
                let sizes = place.numbers(rewriter, &self.static_tile_sizes(rewriter), size_handles)?;
                let order =
                    place.numbers(rewriter, &self.static_tile_interchange(rewriter), order_handles)?;
                let position = |item: Mixed| usize::try_from(item.constant(rewriter)?).ok();
                let Some(interchange) = order.into_iter().map(position).collect() else {
                    return Err(self.error(rewriter, "needs constants in its `interchange`"));
                };
                Ok(Tiling { sizes, interchange, style, producers })
            })
        })
    }
}

/// Tiles each target as `tiling_for` its position says. The results are the new ops, and then their loops by depth.
fn tile_each(
    rewriter: &mut Rewriter<'_>,
    interpreter: &mut Interpreter,
    script: Op,
    targets: &[Op],
    mut tiling_for: impl FnMut(&mut Rewriter<'_>, usize) -> Result<Tiling, Diagnostic>,
) -> Applied {
    let mut results = vec![Vec::new(); script.result_count(rewriter)];
    let mut dominance = Dominance::new();
    for (index, &target) in targets.iter().enumerate() {
        // It may have been fused into an earlier target.
        if !target.is_alive(rewriter) {
            continue;
        }
        let location = target.location(rewriter);
        let Some(op) = target.cast::<AnyTileable>(rewriter) else {
            let error = script.error(rewriter, format!("cannot tile '{}'", target.name(rewriter)));
            let error = error.note(location, "the target").help("implement `Tileable` for this op");
            return Err(Failure::Silenceable(error));
        };
        rewriter.position_before(op);
        let tiling = tiling_for(rewriter, index).map_err(Failure::Silenceable)?;
        let sizes = Mixed::split(&tiling.sizes).1;
        let is_late = |&&size: &&Value| {
            size.constant(rewriter).is_none() && !dominance.value_dominates(rewriter, size, target)
        };
        if let Some(late) = sizes.iter().find(is_late) {
            let error = script.error(rewriter, "takes a size that is not computed before the target");
            return Err(Failure::Silenceable(
                error.note(late.location(rewriter), "the size").note(location, "the target"),
            ));
        }
        let asked = |error: Diagnostic, ir: &Ir| error.note(script.location(ir), "the transform");
        let tiled =
            tiling.apply(rewriter, op).map_err(|error| Failure::Silenceable(asked(error, rewriter)))?;
        interpreter.warnings.extend(tiled.warning.map(|warning| asked(warning, rewriter)));
        for (handle, op) in results.iter_mut().zip([tiled.op].into_iter().chain(tiled.loops)) {
            handle.push(op);
        }
    }
    Ok(results)
}

/// One of the targets of a transform.
struct Place {
    script: Op,
    index: usize,
    count: usize,
}

impl Place {
    /// Fills the gaps of a list. A handle has one op for all targets, or one for each.
    fn numbers(&self, ir: &Ir, statics: &[i64], handles: &[Payload]) -> Result<List<Mixed>, Diagnostic> {
        let mut values = List::new();
        for ops in handles {
            let op = match **ops {
                [only] => only,
                _ if ops.len() == self.count => ops[self.index],
                _ => {
                    let message =
                        format!("has {} targets, but a handle with {} sizes", self.count, ops.len());
                    return Err(self.script.error(ir, message));
                }
            };
            if !op.result_types(ir).eq([Type::INDEX]) {
                let error =
                    self.script.error(ir, "takes a size from an op whose one result is not an `index`");
                return Err(error.note(op.location(ir), "that op"));
            }
            values.push(op.result_at(ir, 0));
        }
        Ok(Mixed::join(statics, &values))
    }
}
