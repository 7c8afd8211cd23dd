//! The ops that make, measure and reshape whole tensors.

use irdl_ir::interpreter::{Execute, Executed, Machine, Scalar};
use irdl_ir::prelude::*;

use crate::execution::*;
use crate::tensor::*;

/// The value of an operand, as an element of a tensor.
pub fn element(machine: &mut Machine<'_>, value: Value) -> Executed<Scalar> {
    machine.pack(value.ty(machine.ir()), machine.get(value).clone())
}

/// The element of type `ty` that `region` yields for `index`.
pub fn yielded(machine: &mut Machine<'_>, region: Region, ty: Type, index: &[i64]) -> Executed<Scalar> {
    let datum = machine.run_region(region, index.iter().map(|&index| index.into()))?.pop();
    machine.pack(ty, datum.unwrap_or_default())
}

impl Execute for EmptyOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let shape = numbers(machine, &self.sizes(ir))?;
        let array = machine.uninitialised(self.result_type(ir).element_type(ir), &shape)?;
        machine.give(array)
    }
}

impl Execute for FromElementsOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let ty = self.result_type(ir);
        let mut array = machine.zeros(ty.element_type(ir), ty.shape(ir))?;
        for (position, value) in self.elements(ir).into_iter().enumerate() {
            array.set_at(position, &element(machine, value)?);
        }
        machine.give(array)
    }
}

impl Execute for SplatOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let ty = self.aggregate_type(ir);
        let scalar = element(machine, self.input(ir))?;
        let shape = machine.mixed(ty.shape(ir), &self.dynamic_sizes(ir))?;
        let array = machine.splat(ty.element_type(ir), &shape, &scalar)?;
        machine.give(array)
    }
}

impl Execute for GenerateOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let ty = self.result_type(ir).element_type(ir);
        let body = self.body(ir);
        let shape = machine.mixed(self.result_type(ir).shape(ir), &self.dynamic_extents(ir))?;
        let array = machine.generate(ty, &shape, &mut |machine, index| yielded(machine, body, ty, index))?;
        machine.give(array)
    }
}

impl Execute for DimOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        give_size(machine, self.source(ir), self.index(ir))
    }
}

impl Execute for RankOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        machine.give(machine.shape(self.tensor(ir))?.len() as i64)
    }
}

impl Execute for CastOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let array = machine.array(self.source(ir))?;
        give_checked(machine, array, self.dest(ir))
    }
}

impl Execute for BitcastOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let array = machine.array(self.source(ir))?;
        let shape = List::from(array.shape());
        give_checked(
            machine,
            array.reinterpreted(ir, self.dest_type(ir).element_type(ir), &shape)?,
            self.dest(ir),
        )
    }
}

impl Execute for ReshapeOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let sizes = machine.array(self.shape(ir)).and_then(|sizes| machine.integers_of(&sizes))?;
        let array = machine.array(self.source(ir))?.reshaped(&sizes)?;
        give_checked(machine, array, self.result(ir))
    }
}

impl Execute for ExpandShapeOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.array(self.src(ir))?;
        let sizes = numbers(machine, &self.output_sizes(ir))?;
        check_expansion(source.shape(), &self.reassociation(ir), &sizes)?;
        give_checked(machine, source.reshaped(&sizes)?, self.result(ir))
    }
}

impl Execute for CollapseShapeOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.array(self.src(ir))?;
        let sizes = collapsed_shape(source.shape(), &self.reassociation(ir));
        give_checked(machine, source.reshaped(&sizes)?, self.result(ir))
    }
}
