//! Writes the `llvm` dialect as the text that LLVM's own tools read.
//!
//! It uses only what LLVM has read since release 15, but for the intrinsics that a program asks for.

mod function;
mod instructions;
mod intrinsics;
mod spelling;

use std::collections::BTreeSet;
use std::fmt::Write;

use function::FunctionWriter;
use irdl_dialects::llvm::{GlobalOp, Linkage, LinkerVisibility, UnnamedAddress};
use irdl_ir::prelude::*;
use spelling::{constant, quoted, symbol, ty};

use super::constant::Constant;
use super::{Members, at_op};

type Text = Result<String, Diagnostic>;

/// The LLVM IR for `module`, which holds only ops of `llvm`.
pub fn to_llvm_ir(ir: &Ir, module: Op) -> Result<String, Diagnostic> {
    let members = Members::of(ir, module)?;
    let mut text = String::new();
    for (attribute, keyword) in [("llvm.data_layout", "datalayout"), ("llvm.target_triple", "triple")] {
        if let Some(value) = module.attribute(ir, attribute).and_then(|value| value.cast::<StringAttr>(ir)) {
            let _ = writeln!(text, "target {keyword} = {}", quoted(value.as_bytes(ir)));
        }
    }
    for &op in &members.globals {
        text += &global(ir, op).map_err(|error| at_op(ir, op, error))?;
    }
    let mut declarations = BTreeSet::new();
    for &function in &members.functions {
        text += "\n";
        FunctionWriter::new(ir, function, &mut text, &mut declarations)
            .write()
            .map_err(|error| at_op(ir, function, error))?;
    }
    if !declarations.is_empty() {
        text += "\n";
        text.extend(declarations);
    }
    Ok(text)
}

/// The words that say who sees a symbol, each with a space after it.
fn reach(linkage: Linkage, visibility: LinkerVisibility) -> String {
    let mut words = String::new();
    if linkage != Linkage::External {
        words += &format!("{linkage} ");
    }
    if visibility != LinkerVisibility::Default {
        words += &format!("{visibility} ");
    }
    words
}

fn global(ir: &Ir, op: GlobalOp) -> Text {
    let mut text = format!("{} = ", symbol(ir, op.sym_name(ir)));
    if op.is_declaration(ir) && op.linkage(ir) == Linkage::External {
        text += "external ";
    }
    text += &reach(op.linkage(ir), op.linker_visibility(ir));
    if op.is_thread_local(ir) {
        text += "thread_local ";
    }
    if op.unnamed_address(ir) != UnnamedAddress::None {
        text += &format!("{} ", op.unnamed_address(ir));
    }
    if op.addr_space(ir) != 0 {
        text += &format!("addrspace({}) ", op.addr_space(ir));
    }
    text += if op.constant(ir) { "constant " } else { "global " };
    text += &ty(ir, op.global_type(ir))?;
    if !op.is_declaration(ir) {
        text += " ";
        constant(ir, &Constant::of_global(ir, op)?, op.global_type(ir), &mut text)?;
    }
    if let Some(section) = op.section(ir) {
        text += &format!(", section {}", quoted(section.as_bytes(ir)));
    }
    Ok(text + &spelling::alignment(op.alignment(ir)) + "\n")
}
