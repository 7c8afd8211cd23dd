//! What the ops do when they run.

use irdl_ir::interpreter::{Execute, Executed, Machine};
use irdl_ir::prelude::*;

use super::*;

crate::execution::meanings! {
    Execute: PrintOp;
}

impl Execute for PrintOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        if let Some(literal) = self.string_literal(ir) {
            return machine.print(&literal.as_str(ir));
        }
        if let Some(source) = self.source(ir) {
            let text = machine.text(&machine.get(source).clone(), source.ty(ir))?;
            machine.print(&text)?;
        }
        machine.print(match self.punctuation(ir) {
            PrintPunctuation::NoPunctuation => "",
            PrintPunctuation::NewLine => "\n",
            PrintPunctuation::Comma => ", ",
            PrintPunctuation::Open => "( ",
            PrintPunctuation::Close => " )",
        })
    }
}
