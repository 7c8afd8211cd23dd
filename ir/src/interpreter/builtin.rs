//! What the ops of the `builtin` dialect do when they run.

use super::{Execute, Executed, Machine, Scalar};
use crate::builtin::UnrealizedConversionCastOp;
use crate::context::ensure;
use crate::macro_support::listing::models;
use crate::storage::Ir;

models! {
    pub const MEANINGS = { Execute: UnrealizedConversionCastOp; }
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
            if let (super::Datum::Scalar(scalar), [Some(from), Some(to)]) = (&mut datum, formats)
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
