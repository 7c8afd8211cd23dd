//! The scalar formulas of named ops: building a payload from one, and recognizing it in a payload.

use irdl_ir::prelude::*;

use super::scalar::{self, Built};
use super::{ElementwiseKind, IndexOp, TypeFn, YieldOp};
use crate::{arith, complex};

/// What a named op computes from one element of each operand.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Formula {
    /// An input's element, as it is.
    Input(usize),
    /// An input's element, converted to the output's type.
    Converted(usize),
    /// The output's element so far.
    Output,
    /// A function of the inputs, as they are.
    OfInputs(ElementwiseKind),
    /// A function of two other formulas.
    Binary(ElementwiseKind, &'static Formula, &'static Formula),
    /// A pseudo-random number between the first two inputs, from the third and the loops' indices.
    Random,
}

use ElementwiseKind::{Add, Mul, Sub};
use Formula::{Binary, Converted, Input, OfInputs, Output, Random};

/// `output + lhs * rhs`
pub(super) const MULTIPLY_ADD: Formula = Binary(Add, &Output, &Binary(Mul, &Converted(0), &Converted(1)));

/// `output + (lhs - lhs_zero) * (rhs - rhs_zero)`
pub(super) const QUANTIZED_MULTIPLY_ADD: Formula = Binary(
    Add,
    &Output,
    &Binary(Mul, &Binary(Sub, &Converted(0), &Converted(2)), &Binary(Sub, &Converted(1), &Converted(3))),
);

/// The arguments of a payload, and how it converts them.
#[derive(Clone, Copy)]
struct Elements<'a> {
    inputs: &'a [Value],
    output: Value,
    conversion: TypeFn,
}

/// All that decides the payload of a named op, but for the types.
#[derive(Clone, Copy)]
pub(super) struct Payload {
    pub input_count: usize,
    pub formula: Formula,
    pub conversion: TypeFn,
}

impl Payload {
    /// Yields the only input's element.
    pub const FORWARD: Self = Self { input_count: 1, formula: Input(0), conversion: TypeFn::CastSigned };

    pub fn verify_counts(self, inputs: usize, outputs: usize) -> Verified {
        let needed = self.input_count;
        ensure!(
            (inputs, outputs) == (needed, 1),
            "takes {needed} `ins` and 1 `outs` operands, but has {inputs} and {outputs}"
        );
        Ok(())
    }

    fn elements(self, arguments: &[Value]) -> Option<Elements<'_>> {
        let (&output, inputs) =
            arguments.split_last().filter(|(_, inputs)| inputs.len() == self.input_count)?;
        Some(Elements { inputs, output, conversion: self.conversion })
    }

    /// Fills `region`, given the element type of each input and of the output.
    pub fn build(self, rewriter: &mut Rewriter<'_>, region: Region, types: &[Type]) -> Verified {
        rewriter.build_block(region, types, |rewriter, arguments| {
            let elements = self.elements(arguments).expect("the caller has counted the operands");
            let value = elements.build(rewriter, self.formula)?;
            let computed = value.ty(rewriter);
            let needed = elements.output.ty(rewriter);
            ensure!(
                computed == needed,
                "computes {}, but its output holds {}",
                computed.display(rewriter),
                needed.display(rewriter)
            );
            YieldOp::builder(&[value]).build(rewriter);
            Ok(())
        })
    }

    /// The custom form hides the payload, so one that the generic form gave must mean what the name says.
    pub fn verify(self, ir: &Ir, block: Block) -> Verified {
        let arguments: List<Value> = block.arguments(ir).collect();
        let yielded = YieldOp::ending(ir, block).map(|terminator| terminator.values(ir));
        let is_implied = match (self.elements(&arguments), yielded.as_deref()) {
            (Some(elements), Some(&[value])) => elements.recognize(ir, self.formula, value),
            _ => false,
        };
        ensure!(
            is_implied && block.ops(ir).all(|op| op.has_no_effects(ir)),
            "has a payload that does not compute what its name says; use 'linalg.generic' for it"
        );
        Ok(())
    }
}

impl Elements<'_> {
    fn build(self, rewriter: &mut Rewriter<'_>, formula: Formula) -> Built {
        match formula {
            Input(index) => Ok(self.inputs[index]),
            Converted(index) => {
                scalar::convert(rewriter, self.inputs[index], self.output.ty(rewriter), self.conversion)
            }
            Output => Ok(self.output),
            OfInputs(function) => scalar::apply(rewriter, function, self.inputs),
            Binary(function, &left, &right) => {
                let operands = [self.build(rewriter, left)?, self.build(rewriter, right)?];
                scalar::apply(rewriter, function, &operands)
            }
            Random => self.build_random(rewriter),
        }
    }

    /// Two steps of a linear congruential generator, one for each index, scaled to the range.
    fn build_random(self, rewriter: &mut Rewriter<'_>) -> Built {
        let least = self.inputs[0];
        let greatest = self.inputs[1];
        let seed = self.inputs[2];
        let convert =
            |rewriter: &mut Rewriter<'_>, value, ty| scalar::convert(rewriter, value, ty, self.conversion);
        let number = |rewriter: &mut Rewriter<'_>, number, ty| {
            let constant = arith::ConstantOp::integer(rewriter, Type::I64, number);
            convert(rewriter, constant, ty)
        };
        let index = |rewriter: &mut Rewriter<'_>, dimension: i64| {
            let index = IndexOp::builder(dimension).build(rewriter).result(rewriter);
            convert(rewriter, index, Type::I32)
        };
        let offset = number(rewriter, i32::MAX.into(), Type::F64)?;
        let column = index(rewriter, 1)?;
        let row = index(rewriter, 0)?;
        let mut state = seed;
        for index in [row, column] {
            state = scalar::apply(rewriter, Add, &[index, state])?;
            for (function, operand) in [(Mul, 1_103_515_245), (Add, 12_345)] {
                let operand = number(rewriter, operand, Type::I32)?;
                state = scalar::apply(rewriter, function, &[state, operand])?;
            }
        }
        let state = convert(rewriter, state, Type::F64)?;
        let state = scalar::apply(rewriter, Add, &[offset, state])?;
        let range = scalar::apply(rewriter, Sub, &[greatest, least])?;
        let per_state = scalar::float(rewriter, Type::F64, 2.328_306_4e-10);
        let step = scalar::apply(rewriter, Mul, &[range, per_state])?;
        let distance = scalar::apply(rewriter, Mul, &[state, step])?;
        let value = scalar::apply(rewriter, Add, &[distance, least])?;
        convert(rewriter, value, self.output.ty(rewriter))
    }

    fn recognize(self, ir: &Ir, formula: Formula, value: Value) -> bool {
        match formula {
            Input(index) => value == self.inputs[index],
            Converted(index) => {
                let input = self.inputs[index];
                value == input
                    || scalar::converted_operand(ir, value, self.conversion) == Some(input)
                    || value.defined_by::<complex::CreateOp>(ir).is_some()
            }
            Output => value == self.output,
            OfInputs(function) => scalar::operands_of(ir, value, function).is_some_and(|operands| {
                *operands == *self.inputs || (commutes(ir, value) && operands.iter().rev().eq(self.inputs))
            }),
            Binary(function, &left, &right) => {
                let Some(&[first, second]) = scalar::operands_of(ir, value, function).as_deref() else {
                    return false;
                };
                let are =
                    |first, second| self.recognize(ir, left, first) && self.recognize(ir, right, second);
                are(first, second) || (commutes(ir, value) && are(second, first))
            }
            // Passes fold the generator's constants and regroup its sums, so it has no one shape.
            Random => true,
        }
    }
}

fn commutes(ir: &Ir, value: Value) -> bool {
    let commutes = |op: Op| {
        op.has_trait::<Commutative>(ir) || op.is::<complex::AddOp>(ir) || op.is::<complex::MulOp>(ir)
    };
    value.defining_op(ir).is_some_and(commutes)
}
