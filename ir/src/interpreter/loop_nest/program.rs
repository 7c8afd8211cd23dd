//! A payload as a list of kernels on registers.

use foldhash::HashMap;

use super::LoopNest;
use crate::context::{Location, ShapedType, Type};
use crate::interpreter::data::{Datum, Element, Scalar};
use crate::interpreter::kernel::Role;
use crate::interpreter::plan::{Action, Plan};
use crate::interpreter::{Kernel, Machine};
use crate::storage::{Ir, Value};
use crate::support::List;

/// The first registers hold the operands' elements. Each register comes after those that it is computed from.
#[derive(Default)]
pub struct Program<'a> {
    pub register_count: usize,
    /// Whether the payload reads each operand.
    pub reads: Vec<bool>,
    /// The registers that never change.
    pub uniforms: Vec<(usize, Scalar)>,
    /// The registers that hold the index of a loop, and that loop.
    pub loop_indices: Vec<(usize, usize)>,
    pub instructions: Vec<Instruction<'a>>,
    /// The register for each output.
    pub yielded: List<usize>,
    registers: HashMap<Value, usize>,
}

pub struct Instruction<'a> {
    pub kernel: &'a Kernel,
    pub operands: List<usize>,
    pub result: usize,
    pub location: Location,
}

fn fits_register(ir: &Ir, ty: Type) -> bool {
    let element = Element::new(ir, ty);
    !element.is_handle() && element.size() <= 8 && !ty.is::<ShapedType>(ir)
}

impl<'a> Program<'a> {
    /// There is none unless the payload only computes, on numbers of up to 64 bits.
    pub fn compile(machine: &mut Machine<'_>, nest: &LoopNest, plan: &'a Plan) -> Option<Self> {
        let ir = machine.ir;
        let operand_count = nest.operands.len();
        let [block] = &plan.blocks[..] else { return None };
        let fits = nest.operands.iter().all(|(view, _)| fits_register(ir, view.element_type()));
        if !fits
            || block.arguments.len() > operand_count
            || block.yielded.len() + nest.input_count != operand_count
        {
            return None;
        }
        let mut program = Self {
            register_count: operand_count,
            reads: (0..operand_count)
                .map(|at| block.arguments.get(at).is_some_and(|read| read.is_used(ir)))
                .collect(),
            registers: block.arguments.iter().copied().zip(0..).collect(),
            ..Self::default()
        };
        for step in &block.steps {
            match &step.action {
                Action::Yield => {}
                Action::Constant(result, attribute, _) => {
                    program.uniform(ir, *result, &machine.constant(*attribute, result.ty(ir)).ok()?)?;
                }
                Action::Compute(computation) => {
                    let operands = program.read_all(machine, &computation.operands)?;
                    let location = step.op.location(ir);
                    for (value, kernel) in &computation.results {
                        let result = program.define(ir, *value)?;
                        match kernel.role {
                            Role::LoopIndex(dimension) if dimension >= nest.sizes.len() => return None,
                            Role::LoopIndex(dimension) => program.loop_indices.push((result, dimension)),
                            _ => program.instructions.push(Instruction {
                                kernel,
                                operands: operands.clone(),
                                result,
                                location,
                            }),
                        }
                    }
                }
                Action::Execute(_) | Action::Unknown => return None,
            }
        }
        program.yielded = program.read_all(machine, &block.yielded)?;
        Some(program)
    }

    fn define(&mut self, ir: &Ir, value: Value) -> Option<usize> {
        if !fits_register(ir, value.ty(ir)) {
            return None;
        }
        let register = self.register_count;
        self.register_count += 1;
        self.registers.insert(value, register);
        Some(register)
    }

    fn uniform(&mut self, ir: &Ir, value: Value, datum: &Datum) -> Option<usize> {
        let Datum::Scalar(scalar) = datum else { return None };
        let register = self.define(ir, value)?;
        self.uniforms.push((register, scalar.clone()));
        Some(register)
    }

    /// A value that has no register yet is from outside the payload.
    fn read_all(&mut self, machine: &Machine<'_>, values: &[Value]) -> Option<List<usize>> {
        let mut read = |value: Value| match self.registers.get(&value) {
            Some(&register) => Some(register),
            None => self.uniform(machine.ir, value, machine.get(value)),
        };
        values.iter().map(|&value| read(value)).collect()
    }
}
