//! The ops that make, free, read and write buffers.

use irdl_ir::interpreter::{Datum, Execute, Executed, Layout, Machine, Placement, View};
use irdl_ir::prelude::*;

use crate::arith::AtomicRmwKind;
use crate::execution::numbers;
use crate::memref::dma::Position;
use crate::memref::*;

impl Execute for AllocLikeOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let placement = if self.is::<AllocaOp>(ir) { Placement::Stack } else { Placement::Heap };
        let view = machine.allocate(self.memref_type(ir), &numbers(machine, &self.sizes(ir))?, placement)?;
        machine.give(view)
    }
}

impl Execute for ReallocOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let old = machine.view(self.source(ir))?;
        let ty = self.result_type(ir);
        let shape = machine.mixed(ty.shape(ir), self.dynamic_result_size(ir).as_slice())?;
        let new = machine.allocate(ty, &shape, Placement::Heap)?;
        let kept: List<i64> = shape.iter().zip(old.shape()).map(|(new, old)| *new.min(old)).collect();
        let target = new.slice(&[0], &kept, &[1])?;
        target.copy_from(&old.slice(&[0], &kept, &[1])?)?;
        machine.count_copy(&target);
        machine.free(&old)?;
        machine.give(new)
    }
}

impl Execute for DeallocOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        machine.view(self.memref(ir)).and_then(|view| machine.free(&view))
    }
}

impl Execute for AllocaScopeOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        machine.run_region(self.body_region(ir), []).and_then(|results| machine.give_all(results))
    }

    fn runs_one_region(self) -> bool {
        true
    }
}

impl Execute for GetGlobalOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let symbol = machine.symbol(self.name(ir))?;
        let global = symbol.cast::<GlobalOp>(ir).ok_or_else(|| Diagnostic::error("refers to no global"))?;
        let ty = self.result_type(ir);
        let placement = if global.constant(ir) { Placement::Constant } else { Placement::Global };
        let view = machine.global(symbol, |machine| {
            let Some(initial) = global.initial_value(ir) else {
                return Err(Diagnostic::error("needs a global that is defined elsewhere")
                    .note(global.location(ir), "it is declared here"));
            };
            let contents = match initial.cast::<ElementsAttr>(ir) {
                Some(elements) => machine.constant_array(elements)?,
                None => machine.uninitialised(ty.element_type(ir), ty.shape(ir))?,
            };
            machine.allocate_with(ty.into(), contents, placement).map(Datum::from)
        });
        let view = view?.clone();
        machine.give(view)
    }
}

/// A memref, and the indices of one of its elements.
#[inline]
fn place(machine: &mut Machine<'_>, memref: Value, indices: &[Value]) -> Executed<(View, List<i64>)> {
    Ok((machine.view(memref)?, machine.integers(indices)?))
}

impl Execute for LoadOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let (view, indices) = place(machine, self.memref(ir), &self.indices(ir))?;
        machine.load(&view, &indices).and_then(|element| machine.give(element))
    }
}

impl Execute for StoreOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let (view, indices) = place(machine, self.memref(ir), &self.indices(ir))?;
        machine.store(&view, &indices, machine.get(self.value(ir)).clone())
    }
}

impl Execute for CopyOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.view(self.source(ir))?;
        let target = machine.view(self.target(ir))?;
        machine.count_copy(&target);
        target.copy_from(&source)
    }
}

impl Execute for AtomicRMWOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let (view, indices) = place(machine, self.memref(ir), &self.indices(ir))?;
        let old = view.get(&indices)?;
        let mut new = machine.scalar(self.value(ir))?;
        if self.kind(ir) != AtomicRmwKind::Assign {
            let kernel = self.kind(ir).kernel(ir, view.element_type());
            let kernel = kernel.ok_or_else(|| Diagnostic::error("cannot be run on this type"))?;
            new = machine.apply_to_scalars(&kernel, &[old.clone(), new]);
        }
        view.set(&indices, &new).and_then(|()| machine.give(old))
    }
}

impl Execute for GenericAtomicRMWOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let (view, indices) = place(machine, self.memref(ir), &self.indices(ir))?;
        let old = machine.load(&view, &indices)?;
        let new = machine.run_region(self.atomic_body(ir), [old.clone()])?.pop().unwrap_or_default();
        machine.store(&view, &indices, new).and_then(|()| machine.give(old))
    }
}

/// A transfer is done at once.
impl Execute for DmaStartOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let transfer = self.transfer(ir).ok_or_else(|| Diagnostic::error("is not valid"))?;
        let end = |end: &Position| machine.integers(&end.indices).map(|indices| (end.memref, indices));
        let ends = [end(&transfer.source)?, end(&transfer.target)?];
        run_dma(machine, &ends, transfer.element_count, transfer.stride)
    }
}

/// Copies `count` elements from one place in a memref to another. A stride is a distance and the length of a run.
pub fn run_dma(
    machine: &mut Machine<'_>,
    [source, target]: &[(Value, List<i64>); 2],
    count: Value,
    stride: Option<[Value; 2]>,
) -> Executed {
    let ir = machine.ir();
    let count = machine.integer(count)?;
    let stride = stride.map(|stride| machine.integers(&stride)).transpose()?;
    let (distance, length) = stride.map_or((count, count.max(1)), |stride| (stride[0], stride[1]));
    ensure!(length > 0 && count % length == 0, "moves {count} elements in runs of {length}");
    // The side in the slower memory, which has the lower number, is the strided one.
    let space = |memref: Value| {
        let space = memref.ty(ir).cast::<BaseMemRefType>(ir).and_then(|ty| ty.memory_space(ir));
        space.and_then(|space| space.cast::<IntegerAttr>(ir)?.as_i64(ir)).unwrap_or(0)
    };
    let is_source_strided = space(source.0) <= space(target.0);
    let mut runs = |(memref, indices): &(Value, List<i64>), is_strided: bool| {
        let view = machine.view(*memref)?;
        let strides = [if is_strided { distance } else { length }, 1].into();
        view.with_layout(Layout {
            offset: view.layout().position(indices)?,
            sizes: [count / length, length].into(),
            strides,
        })
    };
    let source = runs(source, is_source_strided)?;
    let target = runs(target, !is_source_strided)?;
    machine.count_copy(&target);
    target.copy_from(&source)
}

crate::execution::does_nothing!(PrefetchOp, DmaWaitOp);
