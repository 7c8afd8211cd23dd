//! What the ops do when they run.

use foldhash::{HashMap, HashSet};
use irdl_ir::interpreter::{Execute, Executed, Machine, Placement, View};
use irdl_ir::prelude::*;

use super::*;
use crate::execution::give_checked;

crate::execution::meanings! {
    Execute: AllocTensorOp, DeallocTensorOp, ToTensorOp, ToBufferOp, MaterializeInDestinationOp, CloneOp, DeallocOp;
}

impl Execute for AllocTensorOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let ty = self.tensor_type(ir);
        let array = match self.copy(ir) {
            Some(source) => machine.array(source)?,
            None => {
                let shape = machine.mixed(ty.shape(ir).unwrap_or_default(), &self.dynamic_sizes(ir))?;
                machine.uninitialised(ty.element_type(ir), &shape)?
            }
        };
        machine.give(array)
    }
}

impl Execute for DeallocTensorOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        machine.free_tensor(self.tensor(ir))
    }
}

/// The tensor shares the buffer.
impl Execute for ToTensorOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let view = machine.view(self.memref(ir))?;
        machine.give(machine.tensor_in(&view)?)
    }
}

/// The memref shares the tensor's memory, so writing to it changes the tensor.
impl Execute for ToBufferOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let view = machine.buffer_of(self.tensor(ir), self.memref(ir).ty(ir))?;
        machine.give(if self.read_only(ir) { view.read_only() } else { view })
    }
}

impl Execute for MaterializeInDestinationOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.array(self.source(ir))?;
        let Some(result) = self.result(ir) else {
            return machine.view(self.dest(ir))?.copy_from(&source.into());
        };
        if let Some(buffer) = machine.shared_buffer(self.dest(ir))
            && !buffer.is_read_only()
        {
            buffer.copy_from(&source.into())?;
            return machine.give(machine.tensor_in(&buffer)?);
        }
        let shape = machine.shape(self.dest(ir))?;
        ensure!(shape == source.shape(), "copies the shape {:?} to the shape {shape:?}", source.shape());
        give_checked(machine, source, result)
    }
}

impl Execute for CloneOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.view(self.input(ir))?;
        let contents = machine.snapshot(&source)?;
        let clone = machine.allocate_with(self.output(ir).ty(ir), contents, Placement::Heap)?;
        machine.count_copy(&clone);
        give_checked(machine, clone, self.output(ir))
    }
}

/// It compares allocations, so two views of one are the same to it, whatever their shifts. An allocation that is
/// listed twice is freed once.
impl Execute for DeallocOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let retained: Vec<View> =
            self.retained(ir).into_iter().map(|kept| machine.view(kept)).collect::<Executed<_>>()?;
        let mut ownerships: HashMap<u64, bool> =
            retained.iter().map(|view| (view.buffer_address(), false)).collect();
        let mut freed = HashSet::default();
        for (memref, condition) in self.memrefs(ir).into_iter().zip(self.conditions(ir)) {
            if machine.condition(condition)? {
                let view = machine.view(memref)?;
                match ownerships.get_mut(&view.buffer_address()) {
                    Some(is_owned) => *is_owned = true,
                    None if freed.insert(view.buffer_address()) => machine.free(&view)?,
                    None => {}
                }
            }
        }
        machine.give_all(retained.iter().map(|view| ownerships[&view.buffer_address()].into()).collect())
    }
}
