//! The functions that a program declares and that no library defines.
//!
//! A call of one goes to the interpreter, which knows the utility functions of mlir-runner. So both ways of running print
//! alike, and any other function is an error only if it is called.

use irdl_dialects::llvm;
use irdl_ir::interpreter::{Datum, Executed, Machine};
use irdl_ir::prelude::*;

use super::passing::{Form, Passed};
use crate::lower::llvm::at_op;

/// What `vector.print` calls for a string. The interpreter has no strings.
const PRINT_STRING: &str = "printString";

pub struct HostFunction {
    name: String,
    inputs: List<Type>,
    pub results: List<Type>,
    /// How each argument is passed, unless one cannot be.
    pub forms: Option<Vec<Form>>,
    declaration: Location,
    first_call: Option<Location>,
}

impl HostFunction {
    /// `signature` is that of `function` before it was lowered, if that is known.
    pub fn new(
        ir: &Ir,
        function: llvm::FuncOp,
        signature: Option<FunctionType>,
        first_call: Option<Location>,
    ) -> Self {
        let name = function.sym_name(ir).as_str(ir).into_owned();
        let signature = signature.unwrap_or_else(|| function.function_type(ir).to_builtin(ir));
        let form = |&ty: &Type| {
            if name == PRINT_STRING && ty.is::<llvm::PointerType>(ir) {
                Some(Form::Text)
            } else {
                Form::of(ir, ty)
            }
        };
        let forms = signature.inputs(ir).iter().map(form).collect();
        let declaration = function.location(ir);
        Self {
            name,
            inputs: signature.inputs(ir).into(),
            results: signature.results(ir).into(),
            forms,
            declaration,
            first_call,
        }
    }

    pub fn missing(&self) -> Diagnostic {
        let error =
            Diagnostic::error(format!("needs @{}, which has no body and is in no library", self.name))
                .with_kind(DiagnosticKind::CannotRun)
                .note(self.declaration, "it is declared here")
                .help("give it a body, or link it with the code from `--emit=object`");
        at_op(error, "func.call", self.first_call.unwrap_or(self.declaration))
    }

    /// Gives the bytes of the result.
    pub fn call(&self, arguments: Vec<Passed>, machine: &mut Machine<'_>) -> Executed<Vec<u8>> {
        if let (Some([Form::Text]), [Passed::Bytes(text)], []) =
            (self.forms.as_deref(), &arguments[..], &self.results[..])
        {
            return machine.print(&String::from_utf8_lossy(text)).map(|()| Vec::new());
        }
        let data =
            arguments.into_iter().zip(&self.inputs).map(|(argument, &ty)| argument.into_datum(ty, machine));
        let data: Vec<Datum> = data.collect::<Executed<_>>()?;
        let results =
            machine.call_utility(&self.name, &data, &self.results)?.ok_or_else(|| self.missing())?;
        match results.into_iter().zip(&self.results).next() {
            Some((result, &ty)) => Ok(machine.memory_of(result, ty)?.0),
            None => Ok(Vec::new()),
        }
    }
}
