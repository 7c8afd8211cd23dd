//! Making masks, and finding which lanes of an op are masked off.

use irdl_ir::interpreter::{Array, Datum, Execute, Executed, Kernel, Machine, Scalar};
use irdl_ir::prelude::*;

use super::{give_lanes, result_type};
use crate::vector::*;

/// The masks that apply to an op: its own, and that of a [`MaskOp`] around it.
pub struct Masks(List<Array>);

impl Masks {
    /// It must be called before the op takes its operands, since a mask may be one of them.
    pub fn of(op: impl Into<Op>, own: Option<Value>, machine: &mut Machine<'_>) -> Executed<Self> {
        let ir = machine.ir();
        let mut masks = List::new();
        for value in own.into_iter().chain(mask_around(op.into(), ir).map(|around| around.mask(ir))) {
            let mask = machine.get(value).clone();
            machine.check_defined(&mask, "has in its mask")?;
            if let Datum::Array(mask) = mask {
                masks.push(mask);
            }
        }
        Ok(Self(masks))
    }

    /// Whether the op works on a lane. One of rank 0 is the first of each mask.
    pub fn allow(&self, lane: &[i64]) -> bool {
        self.0.iter().all(|mask| mask.at(mask.position(lane).unwrap_or(0)).word() != 0)
    }
}

pub fn mask_around(op: Op, ir: &Ir) -> Option<MaskOp> {
    op.parent(ir)?.cast(ir)
}

fn give_mask(machine: &mut Machine<'_>, ty: VectorType, sizes: &[i64]) -> Executed {
    give_lanes(machine, ty, &mut |_, lane| {
        let is_set = sizes.iter().zip(lane.iter().chain(&[0])).all(|(size, index)| index < size);
        Ok(Scalar::from_word(is_set.into()))
    })
}

impl Execute for ConstantMaskOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        give_mask(machine, result_type(self, ir), &self.mask_dim_sizes(ir))
    }
}

impl Execute for CreateMaskOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let sizes = machine.integers(&self.mask_dim_sizes(ir))?;
        give_mask(machine, result_type(self, ir), &sizes)
    }
}

/// The op inside finds the mask for itself.
impl Execute for MaskOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let Some(passthru) = self.passthru(ir) else {
            let results = machine.run_region(self.mask_region(ir), [])?;
            return machine.give_all(results);
        };
        // These are read first, since the region may drop them at their last use.
        let mask = machine.get(self.mask(ir)).clone();
        let masked_off = machine.get(passthru).clone();
        let mut results = machine.run_region(self.mask_region(ir), [])?;
        // With no op inside to do it, the lanes are chosen here.
        if self.masked_op(ir).is_none()
            && let Some(first) = results.first_mut()
        {
            *first =
                machine.apply(&Kernel::choice(false), &[mask, first.clone(), masked_off], passthru.ty(ir))?;
        }
        machine.give_all(results)
    }

    fn runs_one_region(self) -> bool {
        true
    }
}
