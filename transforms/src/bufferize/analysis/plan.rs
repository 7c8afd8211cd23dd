//! The copies that the decisions call for.

use irdl_ir::prelude::*;

use super::program::{OperandId, Point, TensorId};
use super::{Conflict, Decision, OneShotAnalysis};
use crate::bufferize::interface::{Origin, Placement};
use crate::marks::{Cause, place_of};

/// One copy that the decisions call for.
pub(in crate::bufferize) struct PlannedCopy {
    pub operand: Use,
    /// The result to copy in the operand's stead: a view, which is often smaller.
    pub view: Option<Value>,
    pub keeps_contents: bool,
    pub cause: Cause,
}

impl OneShotAnalysis {
    /// The borrowed tensors whose buffer may change while their contents are needed.
    pub(in crate::bufferize) fn disturbed_tensors(&self) -> Vec<Value> {
        let program = &self.program;
        let is_disturbed = |&tensor: &TensorId| {
            let next = program.disturbances.partition_point(|&position| position < program[tensor].position);
            let until = self.aliases.summary(tensor).needed_until;
            let may_be_copied_blindly =
                self.options.copy_before_write || !self.options.unanalyzed_functions.is_empty();
            // A disturbance has the position before its op, whose own reads come in time.
            until == Point::MAX
                || may_be_copied_blindly
                || program.disturbances.get(next).is_some_and(|&position| position + 2 < until)
        };
        let tensors = self.extents.iter().flat_map(|extent| extent.tensors.clone()).map(TensorId);
        tensors
            .filter(|&tensor| program[tensor].origin == Origin::Borrowed)
            .filter(is_disturbed)
            .map(|tensor| program[tensor].value)
            .collect()
    }

    pub(in crate::bufferize) fn planned_copies(&self, ir: &Ir) -> Vec<PlannedCopy> {
        let program = &self.program;
        let is_copied = |&id: &OperandId| {
            !self.is_placed(id)
                && program[program[id].op].model.is_some()
                && program[id].placement != Placement::NeverCopied
        };
        let plan = |id: OperandId| {
            let operand = &program[id];
            let is_view = |&alias: &TensorId| {
                let value = program[alias].value;
                !operand.writes
                    && program[alias].sources.len() == 1
                    && value.defining_op(ir) == Some(operand.place.op())
                    && value.ty(ir).is::<RankedTensorType>(ir)
            };
            let only_alias = if let [(alias, _)] = operand.aliases[..] { Some(alias) } else { None };
            let is_undefined = program[operand.tensor].definitions.is_empty()
                && matches!(self.decisions[id.0 as usize], Decision::Refused(_));
            PlannedCopy {
                operand: operand.place,
                view: only_alias.filter(is_view).map(|alias| program[alias].value),
                keeps_contents: program.needs_contents(id) && !is_undefined,
                cause: self.conflict(operand.place).map_or(Cause::Unanalyzed, |it| cause_of(ir, it)),
            }
        };
        let extra = self.extra_copies.iter().map(|&operand| PlannedCopy {
            operand,
            view: None,
            keeps_contents: true,
            cause: Cause::Shared,
        });
        self.operands().filter(is_copied).map(plan).chain(extra).collect()
    }
}

fn cause_of(ir: &Ir, conflict: Conflict) -> Cause {
    match conflict {
        Conflict::ReadAfterWrite { read, write, definition } => Cause::Conflict {
            write: write.op().location(ir),
            read: read.op().location(ir),
            definition: place_of(ir, definition),
        },
        Conflict::ReadOnly(value) => Cause::ReadOnly(place_of(ir, value)),
        Conflict::Race(write) => Cause::Race(write.op().location(ir)),
    }
}
