//! Freeing the memory of grids that leave their block, as a temp that a loop carries from step to step does.
//!
//! Once they are memrefs, ownership-based deallocation frees them, and leaves the program's own buffers alone. A
//! function gives its caller each temp that it returns, so the caller frees that too.

use foldhash::{HashMap, HashSet};
use irdl_dialects::bufferization::CloneOp;
use irdl_dialects::memref::AllocOp;
use irdl_dialects::stencil::TempType;
use irdl_ir::prelude::*;

use crate::buffer_flow::{CallGraph, Escapes, ViewFlow, freed_buffers};
use crate::dealloc::{
    DeallocHelpers, Lowering, deallocate_selected, lower_clone, lower_deallocs, simplify_deallocations,
};

/// What can no longer be told once grids are memrefs.
pub struct EscapingGrids {
    /// The allocations that the program had before, which are its own business.
    old_allocations: HashSet<Value>,
    /// For each function with a body, the positions of its results that are temps.
    returned_temps: HashMap<Op, HashSet<usize>>,
    /// The temps that calls of those functions give.
    received_temps: HashSet<Value>,
}

impl EscapingGrids {
    pub fn before_lowering(ir: &Ir, root: Op) -> Self {
        let old_allocations = root.walk::<AllocOp>(ir).map(|alloc| alloc.memref(ir)).collect();
        let mut returned_temps = HashMap::default();
        let mut received_temps = HashSet::default();
        let graph = CallGraph::new(ir, root);
        for function in
            root.walk::<AnyFunctionLike>(ir).filter(|function| !function.function_body(ir).is_empty(ir))
        {
            let results = function.signature(ir).results(ir);
            let positions: HashSet<usize> =
                (0..results.len()).filter(|&at| results[at].is::<TempType>(ir)).collect();
            for call in graph.calls_of(*function) {
                received_temps.extend(positions.iter().map(|&position| call.result_at(ir, position)));
            }
            returned_temps.insert(*function, positions);
        }
        Self { old_allocations, returned_temps, received_temps }
    }

    pub fn free(mut self, rewriter: &mut Rewriter<'_>, root: Op) -> Verified {
        let escapes = Escapes::new(rewriter, root);
        for function in root.walk::<AnyFunctionLike>(rewriter).collect::<Vec<_>>() {
            let returned = self.returned_temps.remove(&*function).unwrap_or_default();
            let unfreed = self.unfreed_buffers(rewriter, *function, &escapes);
            if unfreed.is_empty() && returned.is_empty() {
                continue;
            }
            deallocate_selected(rewriter, function, &unfreed, returned)?;
            simplify_deallocations(rewriter, *function)?;
            lower_deallocs(rewriter, *function, &DeallocHelpers::default(), Lowering::PLAIN);
            for clone in function.walk::<CloneOp>(rewriter).collect::<Vec<_>>() {
                lower_clone(rewriter, clone)?;
            }
        }
        Ok(())
    }

    /// The buffers of grids that nothing frees. One that an op captures is that op's from then on.
    fn unfreed_buffers(&self, ir: &Ir, function: Op, escapes: &Escapes) -> HashSet<Value> {
        let mut buffers = Vec::new();
        let mut given_up = HashSet::default();
        for op in function.walk::<Op>(ir) {
            let is_grid = |result: &Value| {
                self.received_temps.contains(result)
                    || (op.is::<AllocOp>(ir) && !self.old_allocations.contains(result))
            };
            buffers.extend(op.result_values(ir).filter(is_grid));
            given_up.extend(freed_buffers(ir, op));
            given_up.extend(escapes.captures(ir, op).iter().map(|capture| capture.operand.value(ir)));
        }
        let given_up_sources = ViewFlow::new(ir, function).flowing_into(|value| given_up.contains(&value));
        buffers.into_iter().filter(|buffer| !given_up_sources.contains(buffer)).collect()
    }
}
