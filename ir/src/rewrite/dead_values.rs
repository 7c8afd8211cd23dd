//! Removes the values that nothing needs: first the operands that pass them on, then the ops that compute them, and
//! last the arguments and results that held them, which are unused by then.

use crate::analysis::{DeadValues, FlowGraph};
use crate::context::{ArrayAttr, FunctionType};
use crate::interfaces::{AnyCallLike, AnyFunctionLike};
use crate::rewrite::Rewriter;
use crate::storage::{Block, Op, Use, Value};
use crate::support::List;

/// The properties in which functions and calls keep a dictionary for each argument, and for each result.
const ARGUMENT_ATTRIBUTES: &str = "arg_attrs";
const RESULT_ATTRIBUTES: &str = "res_attrs";

impl Rewriter<'_> {
    /// Removes the ops, block arguments, and arguments and results of private functions that no effect depends on.
    /// If `trims_region_ops`, it also removes such values from the loops and conditionals that carry them.
    ///
    /// A loop that may not end stays, and so does every call that states no effects.
    pub fn remove_dead_values(&mut self, graph: FlowGraph, trims_region_ops: bool) {
        let dead = DeadValues::find(graph, self, trims_region_ops, |operand| operand.is_erasable(self));
        for &op in &dead.kept {
            self.erase_dead_operands(op, &dead);
        }
        let ops: Vec<Op> = dead.ops.iter().flat_map(|op| op.walk_post_order(self)).collect();
        self.erase_together(&ops);
        // Inner ops come first, since rebuilding an op may give new handles to all in it.
        for &op in dead.kept.iter().rev() {
            if let Some(function) = op.cast(self) {
                self.trim_signature(function, &dead);
            }
            let blocks: List<Block> =
                op.regions(self).iter().flat_map(|region| region.blocks(self)).collect();
            for block in blocks {
                let is_dead = dead.which_of(block.arguments(self));
                if is_dead.contains(&true) {
                    self.erase_arguments(block, |index| is_dead[index]);
                }
            }
            self.erase_dead_results(op, &dead);
        }
    }

    fn erase_dead_operands(&mut self, op: Op, dead: &DeadValues) {
        if !op.operand_uses(self).any(|operand| dead.operands.contains(&operand)) {
            return;
        }
        if let Some(call) = op.cast::<AnyCallLike>(self) {
            let is_dead: List<bool> =
                call.call_arguments(self).map(|operand| dead.operands.contains(&operand)).collect();
            self.trim_attributes(op, ARGUMENT_ATTRIBUTES, &is_dead);
        }
        self.erase_operands(op, |index| dead.operands.contains(&Use::new(op, index)));
    }

    fn erase_dead_results(&mut self, op: Op, dead: &DeadValues) {
        let is_dead = dead.which_of(op.result_values(self));
        if !is_dead.contains(&true) {
            return;
        }
        if op.is::<AnyCallLike>(self) {
            self.trim_attributes(op, RESULT_ATTRIBUTES, &is_dead);
        }
        let kept = without(op.result_values(self), &is_dead);
        let shorter = self.rebuild_with_results(op, kept.iter().map(|result| result.ty(self)).collect());
        for (index, result) in kept.into_iter().enumerate() {
            self.replace_all_uses(result, shorter.result_at(self, index));
        }
        self.erase_op(op);
    }

    fn trim_signature(&mut self, function: AnyFunctionLike, dead: &DeadValues) {
        let signature = function.signature(self);
        let dead_arguments = dead.which_of(function.function_body(self).arguments(self));
        let dead_results: List<bool> = (0..signature.results(self).len())
            .map(|index| dead.function_results.contains(&(*function, index)))
            .collect();
        if !dead_arguments.contains(&true) && !dead_results.contains(&true) {
            return;
        }
        let inputs = without(signature.inputs(self).iter().copied(), &dead_arguments);
        let results = without(signature.results(self).iter().copied(), &dead_results);
        let argument_attributes = without(function.argument_attributes(self), &dead_arguments);
        self.trim_attributes(*function, RESULT_ATTRIBUTES, &dead_results);
        let trimmed = FunctionType::new(self, &inputs, &results);
        function.set_signature(self, trimmed);
        function.set_argument_attributes(self, &argument_attributes);
    }

    fn trim_attributes(&mut self, op: Op, name: &str, is_dead: &[bool]) {
        if let Some(lists) = op.attribute(self, name).and_then(|lists| lists.cast::<ArrayAttr>(self)) {
            let kept = without(lists.elements(self).iter().copied(), is_dead);
            self.set_attribute(op, name, ArrayAttr::new(self, &kept));
        }
    }
}

impl DeadValues {
    fn which_of(&self, values: impl IntoIterator<Item = Value>) -> List<bool> {
        values.into_iter().map(|value| self.values.contains(&value)).collect()
    }
}

fn without<T>(items: impl IntoIterator<Item = T>, is_dead: &[bool]) -> List<T> {
    items.into_iter().zip(is_dead).filter(|&(_, &is_dead)| !is_dead).map(|(item, _)| item).collect()
}
