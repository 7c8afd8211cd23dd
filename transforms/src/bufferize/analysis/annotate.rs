//! Writes an analysis into the IR as attributes, spelled as MLIR's tests expect them.

use irdl_ir::ValueNames;
use irdl_ir::prelude::*;

use super::functions::{ACCESS, ACCESS_NAMES};
use super::program::{BlockId, OpId};
use super::{Conflict, OneShotAnalysis};
use crate::bufferize::Schedule;

/// What [`OneShotAnalysis::annotate`] adds to the decisions.
#[derive(Clone, Copy, Default, Debug)]
#[non_exhaustive]
pub struct Annotations {
    /// The read, the write and the definition of each conflict.
    pub conflicts: bool,
    /// The alias set of each result and region argument.
    pub alias_sets: bool,
}

fn strings(cx: &Context, items: impl IntoIterator<Item = impl AsRef<str>>) -> Attribute {
    array(cx, items.into_iter().map(|item| StringAttr::new(cx, item.as_ref()).into()))
}

fn array(cx: &Context, items: impl IntoIterator<Item = Attribute>) -> Attribute {
    ArrayAttr::new(cx, &items.into_iter().collect::<Vec<_>>()).into()
}

impl OneShotAnalysis {
    /// Marks each tensor operand as in place or not, each function's arguments as read or written, and each
    /// return with the arguments that it gives back.
    pub fn annotate(&self, rewriter: &mut Rewriter<'_>, annotations: Annotations) {
        let ops: Vec<OpId> = self.extents.iter().flat_map(|extent| extent.ops.clone()).map(OpId).collect();
        let mut names = None;
        for id in ops {
            let op = self.program[id].op;
            let is_sealed =
                |block: BlockId| self.program[self.program[block].parent].schedule == Schedule::Sealed;
            let is_unprinted =
                self.program[id].is_terminator && self.program[id].block.is_some_and(is_sealed);
            if !self.program[id].operands.is_empty() && !is_unprinted {
                let mut marks = vec!["none"; op.operand_count(rewriter)];
                for operand in self.program.operands_of(id) {
                    marks[self.program[operand].place.index()] =
                        if self.is_placed(operand) { "true" } else { "false" };
                }
                rewriter.set_attribute(op, "__inplace_operands_attr__", strings(rewriter, marks));
            }
            if let Some(function) = op.cast(rewriter) {
                self.annotate_function(rewriter, function);
            }
            if annotations.alias_sets && self.program[id].block.is_none() {
                names = Some(ValueNames::around(rewriter, op));
            }
            if let Some(names) = &names {
                self.annotate_alias_sets(rewriter, op, names);
            }
        }
        if annotations.conflicts {
            self.annotate_conflicts(rewriter);
        }
    }

    fn annotate_function(&self, rewriter: &mut Rewriter<'_>, function: AnyFunctionLike) {
        let Some(summary) = self.function_summary(rewriter, function) else { return };
        let inputs = function.signature(rewriter).inputs(rewriter);
        let mut lists = function.argument_attributes(rewriter).to_vec();
        lists.resize(inputs.len(), DictionaryAttr::EMPTY);
        for ((list, argument), &ty) in lists.iter_mut().zip(&summary.arguments).zip(inputs) {
            if self.options.is_tensor(rewriter, ty) {
                let access = ACCESS_NAMES[usize::from(argument.is_read)][usize::from(argument.is_written)];
                *list = list.with(rewriter, ACCESS, StringAttr::new(rewriter, access));
            }
        }
        function.set_argument_attributes(rewriter, &lists);

        let equivalents = || summary.results.iter().map(|result| result.equivalent_argument);
        if equivalents().any(|argument| argument.is_some()) {
            let number = |argument: Option<usize>| -> Attribute {
                IntegerAttr::new(rewriter, Type::I64, argument.map_or(-1, |index| index as i64)).into()
            };
            let numbers = array(rewriter, equivalents().map(number));
            for op in function.returns(rewriter).collect::<Vec<_>>() {
                rewriter.set_attribute(op, "__equivalent_func_args__", numbers);
            }
        }
    }

    fn annotate_alias_sets(&self, rewriter: &mut Rewriter<'_>, op: Op, names: &ValueNames) {
        let ir: &Ir = rewriter;
        let sets = |values: List<Value>| -> Vec<Attribute> {
            let tensors = values.into_iter().filter(|&value| self.tensor(value).is_some());
            tensors.map(|value| strings(ir, self.aliases(value).map(|alias| names.of(alias)))).collect()
        };
        let of_results = sets(op.result_values(ir).collect());
        let of_blocks = |region: &Region| {
            region.blocks(ir).map(|block| sets(block.arguments(ir).collect())).collect::<Vec<_>>()
        };
        let of_regions: Vec<Vec<Vec<Attribute>>> = op.regions(ir).iter().map(of_blocks).collect();
        if of_regions.iter().flatten().any(|sets| !sets.is_empty()) {
            let nested = array(
                ir,
                of_regions
                    .into_iter()
                    .map(|blocks| array(ir, blocks.into_iter().map(|sets| array(ir, sets)))),
            );
            rewriter.set_attribute(op, "__bbarg_alias_set_attr__", nested);
        }
        if !of_results.is_empty() {
            rewriter.set_attribute(op, "__opresult_alias_set_attr__", array(rewriter, of_results));
        }
    }

    fn annotate_conflicts(&self, rewriter: &mut Rewriter<'_>) {
        let mut conflicts = 0..;
        let mut read_only = 0..;
        for conflict in self.operands().filter_map(|operand| self.conflict(self.program[operand].place)) {
            let of_value = |value: Value, label: String| {
                let kind = if value.defining_op(rewriter).is_some() { "result" } else { "bbArg" };
                (value.owner(rewriter), format!("{label}: {kind} {}]", value.index(rewriter)))
            };
            let of_use =
                |operand: Use, label: String| (Some(operand.op()), format!("{label}: {}]", operand.index()));
            let marks = match conflict {
                Conflict::ReadAfterWrite { read, write, definition } => {
                    let id = format!("C_{}", conflicts.next().unwrap_or_default());
                    vec![
                        of_use(write, format!("{id}[CONFL-WRITE")),
                        of_use(read, format!("{id}[READ")),
                        of_value(definition, format!("{id}[DEF")),
                    ]
                }
                Conflict::ReadOnly(value) => {
                    vec![of_value(value, format!("W_{}[NOT-WRITABLE", read_only.next().unwrap_or_default()))]
                }
                Conflict::Race(_) => Vec::new(),
            };
            for (op, name) in marks.into_iter().filter_map(|(op, name)| Some((op?, name))) {
                rewriter.set_attribute(op, &name, Attribute::UNIT);
            }
        }
    }
}
