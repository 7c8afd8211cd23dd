//! Whether anything can find a buffer in a global after the function that put it there has returned.

use foldhash::HashSet;
use irdl_ir::prelude::*;

use crate::buffer_flow::{CallGraph, Origin, is_buffer};
use crate::dealloc::runs_once_per_call;

/// The functions that read a memref out of memory. It does not tell one global from another.
///
/// It is gathered before any function changes, since each is then worked on without sight of the others.
pub(super) struct GlobalReaders {
    readers: HashSet<Op>,
    /// How many of them are called only from outside the program, and so at any time.
    uncalled_readers: usize,
    called: HashSet<Op>,
    /// The functions that may run several times in one run of a function that nothing calls.
    repeated: HashSet<Op>,
}

impl GlobalReaders {
    pub fn new(ir: &Ir, root: Op, calls: &CallGraph) -> Self {
        let readers_in = |part: Op| {
            let reads = part.walk::<Op>(ir).filter(|&op| reads_memref(ir, op));
            reads.filter_map(|op| Some(*op.enclosing::<AnyFunctionLike>(ir)?)).collect::<Vec<Op>>()
        };
        let readers: HashSet<Op> =
            ir.map_ops(&root.independent_parts(ir), readers_in).into_iter().flatten().collect();
        let called: HashSet<Op> = calls.called_functions().collect();
        let runs_once = |function: Op| {
            let &[call] = calls.calls_of(function) else { return false };
            let caller = call.enclosing::<AnyFunctionLike>(ir);
            runs_once_per_call(ir, *call) && caller.is_some_and(|caller| !called.contains(&*caller))
        };
        let repeated = called.iter().copied().filter(|&function| !runs_once(function)).collect();
        let uncalled_readers = readers.difference(&called).count();
        Self { readers, uncalled_readers, called, repeated }
    }

    /// Whether the program reads memrefs out of memory, and only while `function` runs.
    pub fn read_only_during(&self, function: Op) -> bool {
        let own = usize::from(self.readers.contains(&function));
        if self.called.contains(&function) {
            own == 1 && self.readers.len() == 1
        } else {
            // The program starts here, and each other reader is called by it.
            !self.readers.is_empty() && self.uncalled_readers == own
        }
    }

    /// Whether the program calls `function` at most once.
    pub fn runs_once(&self, function: Op) -> bool {
        !self.repeated.contains(&function)
    }
}

/// Whether `op` gives a memref that it has read from memory.
pub(in crate::dealloc) fn reads_memref(ir: &Ir, op: Op) -> bool {
    let is_old_buffer = |result: Value| is_buffer(ir, result) && !Origin::of(ir, result).is_allocation();
    let is_read = |effect: &Effect| effect.kind == EffectKind::Read;
    !op.is::<AnyViewLike>(ir)
        && op.result_values(ir).any(is_old_buffer)
        && op.own_effects(ir).is_some_and(|effects| effects.iter().any(is_read))
}
