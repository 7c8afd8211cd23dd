//! `shape-inference`: which points of each temp are needed, found backwards from the stores.
//!
//! ```text
//! %t = stencil.load %in                       // needs [-1,9]
//! %r = stencil.apply(%t) { %t[-1] + %t[1] }   // needs [0,8]
//! stencil.store %r to %out(<[0], [8]>)
//! ```
//!
//! Ops are visited from the last to the first, so all users of a temp have their bounds before it gets the smallest box
//! that holds what each of them reads.

use irdl_dialects::stencil::*;
use irdl_ir::prelude::*;

use super::edit::{resize, state_domain};

/// Gives each temp bounds that hold all the points that its users need. Stated bounds only grow.
#[irdl_pass(name = "shape-inference")]
#[non_exhaustive]
pub struct ShapeInferencePass;

impl Pass for ShapeInferencePass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, state: &mut PassState) -> Result<(), Diagnostic> {
        let shapes = Shapes::infer(rewriter, root);
        for op in root.walk(rewriter).filter(|&op| is_resizable(rewriter, op)).collect::<Vec<_>>() {
            for result in op.result_values(rewriter).collect::<List<_>>() {
                let bounds = match op.cast::<BufferOp>(rewriter) {
                    // Its operand may have grown along with the other results of its stencil.
                    Some(buffer) => bounds_of(rewriter, buffer.temp(rewriter)),
                    None => shapes.of(rewriter, result),
                };
                let Some(bounds) = bounds else { continue };
                let bounds = op.cast(rewriter).map_or(bounds, |load| loadable(rewriter, load, bounds, state));
                resize(rewriter, result, bounds);
            }
            if let Some(apply) = op.cast::<ApplyOp>(rewriter).filter(|apply| apply.bounds(rewriter).is_some())
            {
                state_domain(apply, rewriter);
            }
        }
        Ok(())
    }
}

/// The points that are `needed`, or the whole field if it lacks some. That is only a warning, since the reach
/// of a `stencil.dyn_access` is an upper limit; the lowering refuses any access that is sure to go outside.
fn loadable(ir: &Ir, load: LoadOp, needed: Bounds, state: &mut PassState) -> Bounds {
    let present = bounds_of(ir, load.field(ir)).unwrap_or(needed);
    require_within(ir, *load, needed, present).map(|()| needed).unwrap_or_else(|error| {
        state.report(Diagnostic::warning(error.message()).at(error.location()));
        present
    })
}

/// The bounds that temps would get, without changing any.
pub struct Shapes {
    bounds: SideTable<Value, Bounds>,
}

impl Shapes {
    pub fn infer(ir: &Ir, root: Op) -> Self {
        let mut shapes = Self { bounds: SideTable::new() };
        let producers: Vec<Op> = root.walk(ir).filter(|&op| is_resizable(ir, op)).collect();
        for &op in producers.iter().rev() {
            let needed = |result: Value| {
                hull(
                    result
                        .uses(ir)
                        .filter_map(|operand| shapes.demand(ir, operand))
                        .chain(bounds_of(ir, result)),
                )
            };
            let mut bounds: List<Option<Bounds>> = op.result_values(ir).map(needed).collect();
            if let Some(apply) = op.cast::<ApplyOp>(ir) {
                let shared = hull(bounds.iter().flatten().copied().chain(apply.domain(ir)));
                bounds.fill(shared);
            }
            for (result, bounds) in op.result_values(ir).zip(bounds) {
                if let Some(bounds) = bounds {
                    shapes.set(result, bounds);
                }
            }
        }
        shapes
    }

    pub fn of(&self, ir: &Ir, value: Value) -> Option<Bounds> {
        self.bounds.get(value).copied().or_else(|| bounds_of(ir, value))
    }

    pub fn set(&mut self, value: Value, bounds: Bounds) {
        self.bounds.insert(value, bounds);
    }

    /// The points that a stencil computes.
    pub fn domain(&self, ir: &Ir, apply: ApplyOp) -> Option<Bounds> {
        apply.result_values(ir).next().and_then(|result| self.of(ir, result)).or_else(|| apply.domain(ir))
    }

    /// The points that one user needs of a temp, if that is known and there are any.
    pub fn demand(&self, ir: &Ir, operand: Use) -> Option<Bounds> {
        let user = operand.op();
        if let Some(store) = user.cast::<StoreOp>(ir) {
            Some(store.points(ir))
        } else if let Some(apply) = user.cast::<ApplyOp>(ir) {
            reads(ir, apply.argument_for(ir, operand)?, tile_origins(ir, apply, self.domain(ir, apply)?))
        } else if let Some(combine) = user.cast::<CombineOp>(ir) {
            let parts = |result| Some(combine.parts(ir, result, self.of(ir, result)?));
            let mut parts = combine.results(ir).into_iter().filter_map(parts).flatten();
            parts.find_map(|(side, part)| (side == operand).then_some(part))
        } else {
            self.of(ir, user.cast::<BufferOp>(ir)?.res(ir))
        }
    }
}

/// Fails unless a grid with the points `present` has those that `op` needs.
pub fn require_within(ir: &Ir, op: Op, needed: Bounds, present: Bounds) -> Result<(), Diagnostic> {
    if present.contains(needed) {
        return Ok(());
    }
    Err(op.error(ir, format!("needs the points {needed} of a grid that only has {present}")))
}

/// The error for an op that needs bounds that are not there.
pub fn unknown_bounds(ir: &Ir, op: Op) -> Diagnostic {
    op.error(ir, "works on a grid whose bounds are not known")
        .help("run `shape-inference` first, or state the bounds in the type")
}

/// The points that a body reads through one of its arguments when it runs at `points`.
pub fn reads(ir: &Ir, argument: Value, points: Bounds) -> Option<Bounds> {
    hull(argument.users(ir).filter_map(|user| match user.cast::<AccessOp>(ir) {
        Some(access) => Some(access.footprint(ir, points)),
        None => Some(user.cast::<DynAccessOp>(ir)?.footprint(ir, points)),
    }))
}

/// The points at which the body runs: for an unrolled one, the first of each tile.
pub fn tile_origins(ir: &Ir, apply: ApplyOp, domain: Bounds) -> Bounds {
    let Some(tile) = apply.terminator(ir).unroll(ir) else { return domain };
    let tiled = domain.ranges().zip(tile.coordinates(ir));
    Bounds::from_ranges(
        tiled.map(|(range, size)| range.start..range.end - (range.end - range.start - 1) % size),
    )
}

pub fn hull(boxes: impl IntoIterator<Item = Bounds>) -> Option<Bounds> {
    boxes.into_iter().reduce(Bounds::hull)
}

/// Whether the op can give its results whatever bounds are needed.
fn is_resizable(ir: &Ir, op: Op) -> bool {
    op.is::<LoadOp>(ir) || op.is::<ApplyOp>(ir) || op.is::<BufferOp>(ir) || op.is::<CombineOp>(ir)
}
