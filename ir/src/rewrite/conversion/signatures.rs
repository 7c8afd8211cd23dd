//! Converting functions, their returns and their calls, which must all agree.

use super::structure::terminators;
use crate::context::{ArrayAttr, Attribute, Diagnostic, DictionaryAttr, FunctionType, Type};
use crate::definition::Verified;
use crate::definition::traits::Terminator;
use crate::interfaces::{AnyCallLike, AnyFunctionLike, Callee};
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Op, Use};
use crate::support::List;

/// Where MLIR's functions and calls keep a dictionary for each argument, and one for each result.
const ARGUMENT_ATTRIBUTES: &str = "arg_attrs";
const RESULT_ATTRIBUTES: &str = "res_attrs";

impl Rewriter<'_> {
    pub(super) fn convert_function(&mut self, function: AnyFunctionLike) -> Verified {
        let old = function.signature(self);
        let new = self.converted_type(old).cast::<FunctionType>(self).unwrap_or(old);
        if new != old {
            let on_arguments = self.for_each_part(&function.argument_attributes(self), old.inputs(self));
            let on_results = self.for_each_part(&function.result_attributes(self), old.results(self));
            function.set_signature(self, new);
            if !on_arguments.is_empty() {
                function.set_argument_attributes(self, &on_arguments);
            }
            self.set_dictionaries(*function, RESULT_ATTRIBUTES, &on_results);
        }
        let body = function.function_body(self);
        if let Some(entry) = body.entry(self) {
            self.retype_arguments(entry);
        }
        let results = List::from(new.results(self));
        let is_return = |op: &Op| op.has_trait::<Terminator>(self) && op.successors(self).len() == 0;
        let returns: List<Op> = terminators(body, self).into_iter().filter(is_return).collect();
        returns.into_iter().try_for_each(|exit| self.convert_return(exit, &results))
    }

    fn convert_return(&mut self, exit: Op, results: &[Type]) -> Verified {
        let operands: List<Use> = exit.operand_uses(self).collect();
        let types: List<Type> = exit.operand_types(self).flat_map(|ty| self.part_types(ty)).collect();
        if *types == *results {
            if !self.has_room_for_operands(&operands) {
                return Err(no_room(exit, self));
            }
            self.convert_operands(exit, &operands);
        } else if operands.len() == results.len() {
            operands.into_iter().zip(results).for_each(|(operand, &ty)| self.match_type(operand, ty));
        }
        Ok(())
    }

    pub(super) fn convert_call(&mut self, call: AnyCallLike) -> Verified {
        let callee = match call.call_target(self) {
            Callee::Value(callee) => call.operand_uses(self).find(|operand| operand.value(self) == callee),
            Callee::Symbol(_) => None,
        };
        let arguments = call.call_arguments(self);
        let operands: List<Use> = arguments.clone().chain(callee).collect();
        if !self.has_room_for_operands(&operands) || !self.has_room_for_results(*call) {
            return Err(no_room(*call, self));
        }
        let argument_types = arguments.types(self);
        let result_types: List<Type> = call.result_types(self).collect();
        for (name, types) in [(ARGUMENT_ATTRIBUTES, argument_types), (RESULT_ATTRIBUTES, result_types)] {
            let Some(old) = call.attribute(self, name).and_then(|old| old.cast::<ArrayAttr>(self)) else {
                continue;
            };
            let old: List<_> = old.elements(self).iter().filter_map(|item| item.cast(self)).collect();
            self.set_dictionaries(*call, name, &self.for_each_part(&old, &types));
        }
        self.convert_operands(*call, &operands);
        self.convert_results(*call);
        Ok(())
    }

    /// The attributes of each of `types`, repeated for each of its parts.
    fn for_each_part(&self, attributes: &[DictionaryAttr], types: &[Type]) -> List<DictionaryAttr> {
        let repeated = |(&own, &ty): (_, &Type)| std::iter::repeat_n(own, self.part_types(ty).len());
        attributes.iter().zip(types).flat_map(repeated).collect()
    }

    /// Replaces the list of dictionaries that `op` has under `name`, if it has one.
    fn set_dictionaries(&mut self, op: Op, name: &str, dictionaries: &[DictionaryAttr]) {
        if op.attribute(self, name).is_some() {
            let items: List<Attribute> = dictionaries.iter().map(|&dictionary| dictionary.into()).collect();
            self.set_attribute(op, name, ArrayAttr::new(self, &items));
        }
    }
}

fn no_room(op: Op, ir: &Ir) -> Diagnostic {
    op.error(ir, "has a field for one value, whose type becomes several types or none")
        .help("add a pattern that replaces the op")
}
