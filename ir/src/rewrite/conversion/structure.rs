//! Converting the ops that only pass values along, through their interfaces.
//!
//! The values that such an op defines get their new types, and then the operands that become those values
//! are made to match. This comes after all patterns, so the ops that they create are converted too.

use super::Converter;
use crate::context::{FunctionType, Type};
use crate::definition::traits::Terminator;
use crate::interfaces::{AnyBranch, AnyCallLike, AnyFunctionLike, AnyRegionBranch, AnySymbolUser, Callee};
use crate::storage::{Ir, Op, Region, Use, Value};
use crate::support::List;

impl Converter<'_> {
    pub(super) fn convert_structure(&mut self, op: Op) {
        if let Some(function) = op.cast(self) {
            self.convert_function(function);
        } else if let Some(call) = op.cast(self) {
            self.convert_call(call);
        } else if let Some(nest) = op.cast::<AnyRegionBranch>(self) {
            for flow in nest.flows(self) {
                for &target in flow.targets.iter().rev() {
                    self.retype(target);
                }
                for (operand, target) in flow.sources.zip(flow.targets) {
                    self.match_type(operand, target.ty(self));
                }
            }
        } else if op.is::<AnySymbolUser>(self) {
            // A function that is made a value must keep the function's type.
            let functions = op.result_values(self).filter(|result| result.ty(self).is::<FunctionType>(self));
            functions.collect::<List<_>>().into_iter().for_each(|result| self.retype(result));
        }
        for region in List::from(op.regions(self)) {
            self.convert_branches(region);
        }
    }

    fn convert_function(&mut self, function: AnyFunctionLike) {
        let old = function.signature(self);
        let new = self.converted_type(old).cast::<FunctionType>(self).unwrap_or(old);
        if new != old {
            function.set_signature(self, new);
        }
        let body = function.function_body(self);
        let results = List::from(new.results(self));
        if let Some(entry) = body.entry(self) {
            self.retype_arguments(entry);
        }
        let is_return = |op: &Op| op.has_trait::<Terminator>(self) && op.successors(self).len() == 0;
        for exit in terminators(body, self).into_iter().filter(is_return).collect::<List<_>>() {
            if exit.operand_count(self) == results.len() {
                exit.operand_uses(self).zip(&results).for_each(|(operand, &ty)| self.match_type(operand, ty));
            }
        }
    }

    fn convert_call(&mut self, call: AnyCallLike) {
        let callee = match call.call_target(self) {
            Callee::Value(callee) => call.operand_uses(self).find(|operand| operand.value(self) == callee),
            Callee::Symbol(_) => None,
        };
        for operand in call.call_arguments(self).chain(callee) {
            self.match_type(operand, self.converted_type(operand.value(self).ty(self)));
        }
        let results: List<Value> = call.result_values(self).rev().collect();
        for result in results {
            self.retype(result);
        }
    }

    fn convert_branches(&mut self, region: Region) {
        for block in region.blocks(self).skip(1).collect::<Vec<_>>() {
            // What an unknown branch passes cannot be changed.
            if block.incoming(self).all(|(from, _)| from.is::<AnyBranch>(self)) {
                self.retype_arguments(block);
            }
        }
        for terminator in terminators(region, self) {
            let Some(branch) = terminator.cast::<AnyBranch>(self) else { continue };
            for (index, operands) in branch.all_forwarded_operands(self).into_iter().enumerate() {
                let types = branch.successor(self, index).argument_types(self);
                operands.zip(types).for_each(|(operand, ty)| self.match_type(operand, ty));
            }
        }
    }

    fn match_type(&mut self, operand: Use, ty: Type) {
        if operand.value(self).ty(self) != ty {
            let value = self.with_type(operand.value(self), ty);
            self.set_operand(operand, value);
        }
    }
}

pub(super) fn terminators(region: Region, ir: &Ir) -> List<Op> {
    region.blocks(ir).filter_map(|block| block.terminator(ir)).collect()
}
