//! Starting DMA transfers, and waiting for them.

use irdl_ir::interpreter::{Execute, Executed, Layout, Machine, View};
use irdl_ir::prelude::*;

use crate::memref::dma::Position;
use crate::memref::{DmaStartOp, DmaWaitOp};

/// One element of a memref, in a running program.
pub struct Place {
    view: View,
    indices: List<i64>,
    memory_space: i64,
}

impl Place {
    pub fn new(machine: &mut Machine<'_>, memref: Value, indices: List<i64>) -> Executed<Self> {
        let ir = machine.ir();
        let space = memref.ty(ir).cast::<BaseMemRefType>(ir).and_then(|ty| ty.memory_space(ir));
        let memory_space = space.and_then(|space| space.cast::<IntegerAttr>(ir)?.as_i64(ir)).unwrap_or(0);
        Ok(Self { view: machine.view(memref)?, indices, memory_space })
    }

    fn of(machine: &mut Machine<'_>, position: &Position) -> Executed<Self> {
        let indices = machine.integers(&position.indices)?;
        Self::new(machine, position.memref, indices)
    }

    /// `count` runs of `length` adjacent elements, which start here and `distance` apart.
    fn runs(&self, count: i64, length: i64, distance: i64) -> Executed<View> {
        let offset = self.view.layout().position(&self.indices)?;
        self.view.with_layout(Layout { offset, sizes: [count, length].into(), strides: [distance, 1].into() })
    }
}

/// Starts to copy `count` elements. A stride is the distance between two runs, and the length of each.
pub fn start(
    machine: &mut Machine<'_>,
    [source, target, tag]: [Place; 3],
    count: Value,
    stride: Option<[Value; 2]>,
) -> Executed {
    let count = machine.integer(count)?;
    let (distance, length) = match stride {
        Some([distance, length]) => (machine.integer(distance)?, machine.integer(length)?),
        None => (count, count.max(1)),
    };
    ensure!(length > 0 && count % length == 0, "moves {count} elements in runs of {length}");
    // The side in the slower memory, which has the lower number, is the strided one.
    let is_source_strided = source.memory_space <= target.memory_space;
    let from = source.runs(count / length, length, if is_source_strided { distance } else { length })?;
    let to = target.runs(count / length, length, if is_source_strided { length } else { distance })?;
    machine.start_transfer(from, to, &tag.view, &tag.indices)
}

/// Waits until `count` elements have arrived under `tag`.
pub fn wait(machine: &mut Machine<'_>, tag: &Place, count: Value) -> Executed {
    let count = machine.integer(count)?.max(0);
    machine.await_transfers(&tag.view, &tag.indices, count as u64)
}

impl Execute for DmaStartOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let transfer = self.transfer(ir).ok_or_else(|| Diagnostic::error("is not valid"))?;
        let source = Place::of(machine, &transfer.source)?;
        let target = Place::of(machine, &transfer.target)?;
        let tag = Place::of(machine, &transfer.tag)?;
        start(machine, [source, target, tag], transfer.element_count, transfer.stride)
    }
}

impl Execute for DmaWaitOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let tag =
            Place::of(machine, &Position { memref: self.tag_mem_ref(ir), indices: self.tag_indices(ir) })?;
        wait(machine, &tag, self.num_elements(ir))
    }
}
