//! Writes a function: its signature, its blocks, and the jumps between them.
//!
//! LLVM has no block arguments. Each becomes a `phi`, which lists a value for each block that jumps there. One block may
//! jump to another in two ways, with different values, so such a jump goes through a block of its own.

use std::collections::BTreeSet;

use foldhash::HashMap;
use irdl_dialects::llvm::{self, CallingConvention, FuncOp, UnnamedAddress};
use irdl_ir::prelude::*;

use super::spelling::{self, symbol, ty};
use super::{Text, reach};
use crate::target::at_op;
use crate::target::constant::Constant;

/// The attributes of arguments and results that LLVM spells as their name alone.
const PLAIN_ATTRIBUTES: [&str; 10] = [
    "signext",
    "zeroext",
    "inreg",
    "noalias",
    "nonnull",
    "noundef",
    "readonly",
    "writeonly",
    "readnone",
    "nest",
];
/// Those that have a type or a number in brackets.
const VALUED_ATTRIBUTES: [&str; 6] = ["byval", "byref", "sret", "inalloca", "align", "dereferenceable"];

pub struct FunctionWriter<'a> {
    pub ir: &'a Ir,
    function: FuncOp,
    text: &'a mut String,
    /// The declarations of the intrinsics that have been called.
    pub declarations: &'a mut BTreeSet<String>,
    /// How each value is spelled.
    names: HashMap<Value, String>,
    /// The number of each block that can be reached.
    labels: HashMap<Block, usize>,
}

impl<'a> FunctionWriter<'a> {
    pub fn new(
        ir: &'a Ir,
        function: FuncOp,
        text: &'a mut String,
        declarations: &'a mut BTreeSet<String>,
    ) -> Self {
        Self { ir, function, text, declarations, names: HashMap::default(), labels: HashMap::default() }
    }

    pub fn write(mut self) -> Verified {
        let ir = self.ir;
        let blocks = self.function.body(ir).reverse_post_order(ir);
        self.labels = blocks.iter().copied().zip(0..).collect();
        let signature = self.signature()?;
        *self.text += &signature;
        if blocks.is_empty() {
            *self.text += "\n";
            return Ok(());
        }
        *self.text += " {\n";
        for block in blocks {
            *self.text += &format!("b{}:\n", self.labels[&block]);
            if !block.is_entry(ir) {
                self.phis(block)?;
            }
            for op in block.ops(ir).filter(|&op| Constant::of_op(ir, op).is_none()) {
                self.instruction(op).map_err(|error| at_op(ir, op, error))?;
            }
        }
        *self.text += "}\n";
        Ok(())
    }

    fn signature(&mut self) -> Text {
        let Self { ir, function, .. } = *self;
        let signature = function.function_type(ir);
        let on_arguments = function.arg_attrs(ir).unwrap_or_default();
        let arguments = function.body(ir).arguments(ir);
        let mut parameters = Vec::new();
        for (index, &input) in signature.inputs(ir).iter().enumerate() {
            let name =
                arguments.get(index).map(|&argument| self.name(argument)).transpose()?.unwrap_or_default();
            let parameter = format!("{} {}{name}", ty(ir, input)?, attributes(ir, on_arguments.get(index))?);
            parameters.push(parameter.trim_end().to_owned());
        }
        let mut text = format!(
            "{} {}{}{}{} {}({}{})",
            if function.is_declaration(ir) { "declare" } else { "define" },
            reach(function.linkage(ir), function.linker_visibility(ir)),
            convention(function.calling_convention(ir)),
            attributes(ir, function.res_attrs(ir).unwrap_or_default().first())?,
            ty(ir, signature.result(ir))?,
            symbol(ir, function.sym_name(ir)),
            parameters.join(", "),
            spelling::ellipsis(ir, signature),
        );
        if function.unnamed_address(ir) != UnnamedAddress::None {
            text += &format!(" {}", function.unnamed_address(ir));
        }
        let flags = [(function.no_inline(ir), " noinline"), (function.always_inline(ir), " alwaysinline")];
        text.extend(flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, word)| word));
        Ok(text)
    }

    /// How `value` is spelled. A constant is spelled out.
    pub fn name(&mut self, value: Value) -> Text {
        if let Some(name) = self.names.get(&value) {
            return Ok(name.clone());
        }
        let ir = self.ir;
        let mut name = String::new();
        match value.defining_op(ir).and_then(|op| Constant::of_op(ir, op)) {
            Some(constant) => spelling::constant(ir, &constant?, value.ty(ir), &mut name)?,
            None => name = format!("%v{}", self.names.len()),
        }
        self.names.insert(value, name.clone());
        Ok(name)
    }

    /// `value` after its type.
    pub fn typed(&mut self, value: Value) -> Text {
        Ok(format!("{} {}", ty(self.ir, value.ty(self.ir))?, self.name(value)?))
    }

    pub fn all_typed(&mut self, values: impl IntoIterator<Item = Value>) -> Text {
        Ok(values.into_iter().map(|value| self.typed(value)).collect::<Result<Vec<_>, _>>()?.join(", "))
    }

    /// Writes the instruction that defines `result`.
    pub fn line(&mut self, result: Option<Value>, instruction: &str) -> Verified {
        let assignment = result.map(|result| self.name(result)).transpose()?.map(|name| name + " = ");
        *self.text += &format!("  {}{instruction}\n", assignment.unwrap_or_default());
        Ok(())
    }

    /// The label of the block from which the jump of `branch` to its successor at `index` arrives.
    fn edge_label(&self, branch: Op, index: usize) -> Option<String> {
        let ir = self.ir;
        let from = self.labels.get(&branch.block(ir)?)?;
        Some(if self.has_own_block(branch, index) { format!("b{from}.{index}") } else { format!("b{from}") })
    }

    fn has_own_block(&self, branch: Op, index: usize) -> bool {
        branch.successors(self.ir).len() > 1 && branch.successor(self.ir, index).argument_count(self.ir) > 0
    }

    fn phis(&mut self, block: Block) -> Verified {
        let ir = self.ir;
        let mut edges = Vec::new();
        for (op, index) in block.incoming(ir) {
            let Some(label) = self.edge_label(op, index) else { continue };
            let branch: AnyBranch = op.cast(ir).ok_or_else(|| crate::target::untranslatable(ir, op))?;
            edges.push((label, branch.forwarded_operands(ir, index).values(ir).collect::<Vec<_>>()));
        }
        edges.sort_by(|left, right| left.0.cmp(&right.0));
        for (position, argument) in block.arguments(ir).enumerate() {
            let mut incoming = Vec::new();
            for (label, values) in &edges {
                incoming.push(format!("[ {}, %{label} ]", self.name(values[position])?));
            }
            self.line(Some(argument), &format!("phi {} {}", ty(ir, argument.ty(ir))?, incoming.join(", ")))?;
        }
        Ok(())
    }

    /// Writes a jump, and after it the blocks that it needs of its own.
    pub fn branch(&mut self, op: Op) -> Verified {
        let ir = self.ir;
        let mut own_blocks = String::new();
        let mut targets = Vec::new();
        for (index, successor) in op.successors(ir).enumerate() {
            let mut target = format!("b{}", self.labels[&successor]);
            if let Some(label) = self.edge_label(op, index).filter(|_| self.has_own_block(op, index)) {
                own_blocks += &format!("{label}:\n  br label %{target}\n");
                target = label;
            }
            targets.push(format!("label %{target}"));
        }
        let instruction = match_op!(op, ir, {
            op: llvm::CondBranchOp => format!("br {}, {}", self.typed(op.condition(ir))?, targets.join(", ")),
            op: llvm::SwitchOp => {
                let flag = op.value(ir);
                let mut text = format!("switch {}, {} [", self.typed(flag)?, targets[0]);
                for (index, target) in targets[1..].iter().enumerate() {
                    let case = op.case_values(ir).and_then(|values| values.element(ir, index).cast::<IntegerAttr>(ir));
                    let number = case.expect("each case has an integer").value(ir);
                    text += &format!("\n    {} {number}, {target}", ty(ir, flag.ty(ir))?);
                }
                text + "\n  ]"
            },
            _ => format!("br {}", targets[0]),
        });
        self.line(None, &instruction)?;
        *self.text += &own_blocks;
        Ok(())
    }
}

pub fn convention(convention: CallingConvention) -> String {
    match convention {
        CallingConvention::Ccc => String::new(),
        other => other.to_string().replace("cc_", "cc ") + " ",
    }
}

/// Those of the attributes that LLVM knows, each with a space after it.
pub fn attributes(cx: &Context, all: Option<&DictionaryAttr>) -> Text {
    let mut text = String::new();
    for (name, value) in all.into_iter().flat_map(|all| all.entries(cx)) {
        let name = name.as_str(cx);
        let Some(name) = name.strip_prefix("llvm.") else { continue };
        if PLAIN_ATTRIBUTES.contains(&name) {
            text += &format!("{name} ");
        } else if VALUED_ATTRIBUTES.contains(&name) {
            if let Some(held) = value.cast::<TypeAttr>(cx) {
                text += &format!("{name}({}) ", ty(cx, held.value(cx))?);
            } else if let Some(number) = value.cast::<IntegerAttr>(cx) {
                text += &format!("{name}({}) ", number.value(cx));
            }
        }
    }
    Ok(text)
}
