//! `memref-stream-fold-fill`: a reduction can start from a fill's value, and need not load it.
//!
//! ```text
//! fill %c with 0   generic outs(%c)    // before
//! generic outs(%c) inits(0)            // after
//! ```
//!
//! One walk notes when each place in memory was last touched. A fill goes only if the op that takes over from it
//! stands in the same block, so that both run or neither does, and if nothing in between could tell.

use foldhash::HashMap;
use irdl_dialects::memref_stream::{FillOp, GenericOp, Parameter};
use irdl_ir::prelude::*;

use super::aliasing::{Aliasing, Place};
use super::coverage::covers_once;

/// Folds each `memref_stream.fill` into the `inits` of the reduction that next writes its buffer, and erases a
/// fill that a later one overwrites unread.
#[irdl_pass(name = "memref-stream-fold-fill")]
#[non_exhaustive]
pub struct MemRefStreamFoldFillPass;

impl Pass for MemRefStreamFoldFillPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        fold_fills_in_module(rewriter, root);
        Ok(())
    }
}

/// Does what [`MemRefStreamFoldFillPass`] does to the ops in `module`, in linear time.
///
/// Memrefs that the IR does not show to be related, such as arguments that no call makes overlap, are taken not to alias.
pub fn fold_fills_in_module(rewriter: &mut Rewriter<'_>, module: impl Into<Op>) {
    let Plan { new_inits, needless_fills } = Plan::new(rewriter, module.into());
    for (generic, inits) in new_inits {
        generic.set_output_inits(rewriter, &inits);
    }
    for fill in needless_fills {
        rewriter.erase_op(fill);
    }
}

#[derive(Default)]
struct Plan {
    new_inits: Vec<(GenericOp, List<Option<Value>>)>,
    needless_fills: Vec<FillOp>,
}

impl Plan {
    fn new(ir: &Ir, root: Op) -> Self {
        let mut plan = Self::default();
        let mut history = History::new(ir, root);
        for op in root.walk::<Op>(ir) {
            if let Some(fill) = op.cast::<FillOp>(ir) {
                plan.needless_fills.extend(history.unread_fill(op, fill.memref(ir)));
            } else if let Some(generic) = op.cast::<GenericOp>(ir).filter(|op| op.is_imperfectly_nested(ir)) {
                plan.fold_into(ir, generic, &history);
            }
            history.record(op);
        }
        plan
    }

    fn fold_into(&mut self, ir: &Ir, generic: GenericOp, history: &History<'_>) {
        let outputs = generic.output_parameters(ir);
        let bounds = generic.parallel_bounds(ir);
        let foldable_fill = |(output, is_unshared): (&Parameter, bool)| {
            let fill = history.untouched_fill(*generic, output.value)?;
            let takes_scalars = output.elements.iter().all(|element| element.ty(ir) == fill.value(ir).ty(ir));
            (is_unshared && takes_scalars && covers_once(ir, output.value, output.map, &bounds))
                .then_some(fill)
        };
        let unshared = history.aliasing.unshared_outputs(ir, *generic, &generic.outputs(ir));
        let fills: List<Option<FillOp>> = outputs.iter().zip(unshared).map(foldable_fill).collect();
        if fills.iter().any(Option::is_some) {
            // An init that is already there has always hidden the fill.
            let inits = outputs
                .iter()
                .zip(&fills)
                .map(|(output, fill)| output.init.or(fill.map(|fill| fill.value(ir))));
            self.new_inits.push((generic, inits.collect()));
            self.needless_fills.extend(fills.into_iter().flatten());
        }
    }
}

/// The position of an op in the walk.
type Time = usize;

/// What the ops so far have done to memory.
struct History<'a> {
    ir: &'a Ir,
    aliasing: Aliasing,
    now: Time,
    last_fill: HashMap<(Option<Block>, Value), (FillOp, Time)>,
    last_read: HashMap<Place, Time>,
    last_access: HashMap<Place, Time>,
}

impl<'a> History<'a> {
    fn new(ir: &'a Ir, root: Op) -> Self {
        Self {
            ir,
            aliasing: Aliasing::new(ir, root),
            now: 0,
            last_fill: HashMap::default(),
            last_read: HashMap::default(),
            last_access: HashMap::default(),
        }
    }

    fn record(&mut self, op: Op) {
        self.now += 1;
        for access in self.aliasing.accesses(self.ir, op) {
            for place in access.places {
                self.last_access.insert(place, self.now);
                if access.may_read {
                    self.last_read.insert(place, self.now);
                }
            }
        }
        if let Some(fill) = op.cast::<FillOp>(self.ir) {
            self.last_fill.insert((op.block(self.ir), fill.memref(self.ir)), (fill, self.now));
        }
    }

    /// The last fill of `buffer` before `op` in its block, if nothing has read the buffer since.
    fn unread_fill(&self, op: Op, buffer: Value) -> Option<FillOp> {
        self.fill_after(&self.last_read, op, buffer)
    }

    /// The last fill of `buffer` before `op` in its block, if nothing has read or written the buffer since.
    fn untouched_fill(&self, op: Op, buffer: Value) -> Option<FillOp> {
        self.fill_after(&self.last_access, op, buffer)
    }

    fn fill_after(&self, events: &HashMap<Place, Time>, op: Op, buffer: Value) -> Option<FillOp> {
        let &(fill, filled) = self.last_fill.get(&(op.block(self.ir), buffer))?;
        let places = self.aliasing.places(self.ir, op, buffer);
        let is_disturbed =
            |place: &Place| events.get(&place.conflicting()).is_some_and(|&time| time > filled);
        if places.iter().any(is_disturbed) { None } else { Some(fill) }
    }
}
