//! Transfers. A lane past the end of a dimension is left out, unless `in_bounds` promises that there is none.

use irdl_ir::interpreter::{Array, Datum, Execute, Executed, Machine, View, for_each_index};
use irdl_ir::prelude::*;

use super::masks::{Masks, mask_around};
use super::memory::give_if_tensor;
use crate::vector::*;

/// What became of a lane.
enum Lane {
    At(List<i64>),
    Outside,
    MaskedOff,
}

/// A dimension of the vector that is not broadcast.
#[derive(Clone, Copy)]
struct Axis {
    in_base: usize,
    in_vector: usize,
    may_overhang: bool,
}

struct Transfer {
    masks: Masks,
    base: View,
    start: List<i64>,
    /// They are in the order of the base's dimensions, as those of a mask are.
    axes: List<Axis>,
    /// The sizes of the vector's dimensions that are not within an element of the base.
    shape: List<i64>,
}

impl Transfer {
    fn new(
        op: impl Into<Op>,
        machine: &mut Machine<'_>,
        (base, start): (Value, &[Value]),
        (map, in_bounds): (AffineMap, &[bool]),
        mask: Option<Value>,
        vector: VectorType,
    ) -> Executed<Self> {
        let ir = machine.ir();
        let op = op.into();
        let masks = Masks::of(op, mask, machine)?;
        let base =
            if op.is::<TransferReadOp>(ir) { machine.source_view(base)? } else { machine.view(base)? };
        let mut axes = List::new();
        for (in_vector, result) in map.results(ir).iter().enumerate() {
            if let Some(in_base) = result.as_dim(ir) {
                axes.push(Axis { in_base, in_vector, may_overhang: !in_bounds[in_vector] });
            }
        }
        axes.sort_by_key(|axis| axis.in_base);
        let shape = vector.shape(ir)[..in_bounds.len()].into();
        Ok(Self { masks, base, start: machine.integers(start)?, axes, shape })
    }

    fn locate(&self, lane: &[i64]) -> Lane {
        if !self.masks.allow(&self.axes.iter().map(|axis| lane[axis.in_vector]).collect::<List<_>>()) {
            return Lane::MaskedOff;
        }
        let mut indices = self.start.clone();
        for &Axis { in_base, in_vector, may_overhang } in &self.axes {
            indices[in_base] = indices[in_base].saturating_add(lane[in_vector]);
            if may_overhang && indices[in_base] >= self.base.shape()[in_base] {
                return Lane::Outside;
            }
        }
        Lane::At(indices)
    }

    /// A vector as elements of the base, which may be vectors themselves.
    fn as_elements(&self, cx: &Context, vector: Array) -> Executed<Array> {
        vector.reinterpreted(cx, self.base.element_type(), &self.shape).map_err(|_| unlike_elements())
    }
}

fn unlike_elements() -> Diagnostic {
    Diagnostic::error("can only be run if the elements of its vector and of its base are of one size")
}

impl Execute for TransferReadOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let passthru =
            mask_around(*self, ir).and_then(|around| around.passthru(ir)).map(|it| machine.get(it).clone());
        let ty = self.vector_type(ir);
        let walk = (self.permutation_map(ir), &self.in_bounds(ir)[..]);
        let transfer =
            Transfer::new(self, machine, (self.base(ir), &self.indices(ir)), walk, self.mask(ir), ty)?;
        let element = transfer.base.element_type();
        let padding = machine.pack(element, machine.get(self.padding(ir)).clone())?;
        let passthru = match passthru {
            Some(Datum::Array(vector)) => Some(transfer.as_elements(ir, vector)?),
            _ => None,
        };
        let mut read = |_: &mut Machine<'_>, lane: &[i64]| match (transfer.locate(lane), &passthru) {
            (Lane::At(indices), _) => transfer.base.get(&indices),
            (Lane::MaskedOff, Some(passthru)) => passthru.get(lane),
            _ => Ok(padding.clone()),
        };
        let elements = machine.generate(element, &transfer.shape, &mut read)?;
        machine.give(
            elements.reinterpreted(ir, ty.element_type(ir), ty.shape(ir)).map_err(|_| unlike_elements())?,
        )
    }
}

impl Execute for TransferWriteOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let ty = self.value_to_store_type(ir);
        let walk = (self.permutation_map(ir), &self.in_bounds(ir)[..]);
        let transfer =
            Transfer::new(self, machine, (self.base(ir), &self.indices(ir)), walk, self.mask(ir), ty)?;
        let elements = transfer.as_elements(ir, machine.array(self.value_to_store(ir))?)?;
        for_each_index(&transfer.shape, &mut |lane| match transfer.locate(lane) {
            Lane::At(indices) => transfer.base.set(&indices, &elements.get(lane)?),
            Lane::Outside | Lane::MaskedOff => Ok(()),
        })?;
        give_if_tensor(machine, &transfer.base, self.result(ir))
    }
}
