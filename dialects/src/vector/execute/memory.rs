//! Loads and stores. Only the lanes that are not masked off must be in bounds.

use irdl_ir::interpreter::{Execute, Executed, Layout, Machine, View, for_each_index};
use irdl_ir::prelude::*;

use super::masks::Masks;
use crate::execution::{load_vector, store_vector};
use crate::vector::*;

impl Execute for TypeCastOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let view = machine.view(self.memref(ir))?;
        let ty = self.result_type(ir);
        machine.give(view.reinterpreted(ir, 0, ty.element_type(ir), ty.shape(ir))?)
    }
}

impl Execute for LoadOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let start = machine.integers(&self.indices(ir))?;
        load_vector(machine, self.base(ir), &start, self.result_type(ir))
    }
}

impl Execute for StoreOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let start = machine.integers(&self.indices(ir))?;
        store_vector(machine, self.base(ir), &start, self.value_to_store(ir))
    }
}

/// Which element each lane that is not masked off goes with.
enum Addressing {
    /// The one at the lane's place in a block.
    Block,
    /// The next one in the lane's row of a block.
    Packed,
    /// The one that is as many elements further as this vector says: in row-major order in a tensor, and in the
    /// order of memory in a memref.
    Offsets(Value),
}

/// The lanes of a vector, and where they are in a memref or a tensor.
struct Access {
    masks: Masks,
    base: View,
    start: List<i64>,
    addressing: Addressing,
}

impl Access {
    fn new(
        op: impl Into<Op>,
        machine: &mut Machine<'_>,
        (base, start): (Value, &[Value]),
        mask: Value,
        addressing: Addressing,
    ) -> Executed<Self> {
        let masks = Masks::of(op, Some(mask), machine)?;
        Ok(Self { masks, base: machine.view(base)?, start: machine.integers(start)?, addressing })
    }

    /// Calls `visit` with each lane that is not masked off, and with the view and the indices of its element.
    fn for_each(
        &self,
        machine: &mut Machine<'_>,
        shape: &[i64],
        mut visit: impl FnMut(&[i64], &View, &[i64]) -> Executed,
    ) -> Executed {
        let offsets = if let Addressing::Offsets(offsets) = self.addressing {
            Some(machine.array(offsets)?)
        } else {
            None
        };
        let rank = self.start.len();
        let mut packed = 0;
        for_each_index(shape, &mut |lane| {
            let mut step = List::from(lane);
            if let (Addressing::Packed, Some(column)) = (&self.addressing, step.last_mut()) {
                packed = if *column == 0 { 0 } else { packed };
                *column = packed;
            }
            if !self.masks.allow(lane) {
                return Ok(());
            }
            packed += 1;
            let mut indices = self.start.clone();
            if let Some(offsets) = &offsets {
                let offset = machine.integer_of(&offsets.get(lane)?, offsets.element_type())?;
                if !self.base.layout().is_contiguous() {
                    return visit(lane, &self.element_in_memory(offset)?, &[]);
                }
                advance(&mut indices, self.base.shape(), offset);
                step = if rank == 0 { [offset].into() } else { List::new() };
            }
            let (beyond, within) = step.split_at(step.len().saturating_sub(rank));
            if beyond.iter().any(|&index| index != 0) {
                let error = Diagnostic::error(format!("is out of bounds: it leaves a base of rank {rank}"));
                return Err(error.with_kind(RunFault::OutOfBounds));
            }
            let trailing = indices.iter_mut().rev().zip(within.iter().rev());
            trailing.for_each(|(index, &step)| *index = index.saturating_add(step));
            visit(lane, &self.base, &indices)
        })
    }

    /// Compiled code adds an offset to the address of the start, so it does not skip the gaps between the rows.
    fn element_in_memory(&self, offset: i64) -> Executed<View> {
        let layout = self.base.layout();
        let step = layout.strides.last().copied().unwrap_or(1);
        let offset = layout.position(&self.start)?.saturating_add(offset.saturating_mul(step));
        self.base.with_layout(Layout { offset, ..Layout::row_major(&[]) })
    }

    fn load(self, machine: &mut Machine<'_>, pass_thru: Value) -> Executed {
        let mut vector = machine.array(pass_thru)?;
        let shape = List::from(vector.shape());
        self.for_each(machine, &shape, |lane, base, indices| vector.set(lane, &base.get(indices)?))?;
        machine.give(vector)
    }

    fn store(self, machine: &mut Machine<'_>, value: Value) -> Executed<View> {
        let vector = machine.array(value)?;
        self.for_each(machine, vector.shape(), |lane, base, indices| base.set(indices, &vector.get(lane)?))?;
        Ok(self.base)
    }
}

/// Moves `indices` by `offset` elements in row-major order. Only the first can end up out of bounds.
fn advance(indices: &mut [i64], shape: &[i64], offset: i64) {
    let mut carry = offset;
    for (dimension, index) in indices.iter_mut().enumerate().rev() {
        *index = index.saturating_add(carry);
        if dimension > 0 {
            let size = shape[dimension].max(1);
            carry = index.div_euclid(size);
            *index = index.rem_euclid(size);
        }
    }
}

impl Execute for PartialLoadOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let addressing = if self.is::<ExpandLoadOp>(ir) { Addressing::Packed } else { Addressing::Block };
        let access =
            Access::new(self, machine, (self.base(ir), &self.indices(ir)), self.mask(ir), addressing)?;
        access.load(machine, self.pass_thru(ir))
    }
}

impl Execute for PartialStoreOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let addressing = if self.is::<CompressStoreOp>(ir) { Addressing::Packed } else { Addressing::Block };
        let access =
            Access::new(self, machine, (self.base(ir), &self.indices(ir)), self.mask(ir), addressing)?;
        access.store(machine, self.value_to_store(ir)).map(drop)
    }
}

impl Execute for GatherOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let addressing = Addressing::Offsets(self.indices(ir));
        let access =
            Access::new(self, machine, (self.base(ir), &self.offsets(ir)), self.mask(ir), addressing)?;
        access.load(machine, self.pass_thru(ir))
    }
}

impl Execute for ScatterOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let addressing = Addressing::Offsets(self.indices(ir));
        let access =
            Access::new(self, machine, (self.base(ir), &self.offsets(ir)), self.mask(ir), addressing)?;
        let base = access.store(machine, self.value_to_store(ir))?;
        give_if_tensor(machine, &base, self.result(ir))
    }
}

/// Gives the updated base of an op that has a result.
pub fn give_if_tensor(machine: &mut Machine<'_>, base: &View, result: Option<Value>) -> Executed {
    if let Some(result) = result {
        let tensor = machine.snapshot(base)?;
        machine.set(result, tensor);
    }
    Ok(())
}
