//! What the ops of the `builtin` dialect, and the calls of any dialect, do when they run.

use super::{Datum, Execute, Executed, Machine, Scalar};
use crate::builtin::UnrealizedConversionCastOp;
use crate::context::{bail, ensure};
use crate::interfaces::{AnyCallLike, Callee};
use crate::macro_support::listing::models;
use crate::storage::{Ir, Value};
use crate::support::List;

models! {
    pub const MEANINGS = { Execute: UnrealizedConversionCastOp, AnyCallLike; }
}

/// Each value passes unchanged, so a cast and its inverse cancel. An integer keeps its value if that fits.
impl Execute for UnrealizedConversionCastOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let inputs = self.inputs(ir);
        let outputs = self.outputs(ir);
        ensure!(inputs.len() == outputs.len(), "can only be run with one input for each output");
        for (input, output) in inputs.into_iter().zip(outputs) {
            let mut datum = machine.take(input);
            let formats = [input, output].map(|value| value.ty(ir).integer_format(ir));
            if let (Datum::Scalar(scalar), [Some(from), Some(to)]) = (&mut datum, formats)
                && from.width != to.width
            {
                let mut bytes = Vec::new();
                to.encode(&from.decode(&scalar.bytes(from.byte_count())), &mut bytes);
                *scalar = Scalar::from_bytes(&bytes).with_origin(scalar.origin);
            }
            machine.check_type(&datum, output.ty(ir))?;
            machine.set(output, datum);
        }
        Ok(())
    }
}

impl Execute for AnyCallLike {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let target = match self.call_target(ir) {
            Callee::Symbol(reference) => Datum::Function(machine.resolve(reference)?),
            Callee::Value(value) => machine.get(value).clone(),
        };
        let function = if let Datum::Function(op) = target { op.cast(ir) } else { None };
        let Some(function) = function else { bail!("calls what is no function") };
        let arguments: List<Value> = self.call_arguments(ir).values(ir).collect();
        let arguments = machine.take_all(&arguments);
        let results = machine.call(function, arguments)?;
        machine.give_all(results)
    }
}
