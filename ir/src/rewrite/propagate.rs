//! Replaces the values that a forward analysis has worked out.
//!
//! Only uses change. An op goes when nothing is left of it to matter, and code that never runs is left to the patterns
//! that see its constant conditions.

use super::constants::Constants;
use crate::analysis::{ConstantFact, FlowGraph, may_not_end};
use crate::context::{Attribute, Type};
use crate::definition::Folded;
use crate::definition::traits::{AltersNestedOps, ConstantLike};
use crate::interfaces::{AnyInferRanges, KnownRanges};
use crate::rewrite::{InsertionPoint, Rewriter};
use crate::storage::{Ir, Op, Value};

/// What a value is known to be.
enum Known<'a> {
    /// A constant, the dialect that is asked to make an op for it, and one to ask if that cannot.
    Constant(Attribute, &'a str, Option<&'a str>),
    Value(Value),
}

impl Rewriter<'_> {
    /// Replaces each value that is [the same in every run](FlowGraph::constants) with a constant.
    pub fn propagate_constants(&mut self, graph: FlowGraph) {
        let facts = graph.constants(self);
        self.replace_known(graph.root(), |value, _| match *facts.get(value)? {
            ConstantFact::Always(constant, dialect) => Some(Known::Constant(constant, dialect, None)),
            ConstantFact::Unknown => None,
        });
    }

    /// Replaces each integer whose [range](FlowGraph::integer_ranges) has one value with a constant, and each op that
    /// changes nothing within its operands' ranges with that operand.
    ///
    /// The dialect called `fallback` makes the constants that an op's own dialect cannot.
    pub fn simplify_by_ranges(&mut self, graph: FlowGraph, fallback: &str) {
        let facts = graph.integer_ranges(self);
        self.replace_known(graph.root(), |value, ir| {
            let range = (*facts.get(value)?)?;
            if let Some(constant) = range.to_constant(ir, value.ty(ir)) {
                let dialect = value.owner(ir)?.definition(ir).dialect();
                return Some(Known::Constant(constant, dialect, Some(fallback)));
            }
            let op = value.defined_by::<AnyInferRanges>(ir)?;
            op.equal_operand(ir, &KnownRanges::new(&|operand| facts.range(ir, operand))).map(Known::Value)
        });
    }

    fn replace_known<'a>(&mut self, root: Op, known: impl Fn(Value, &Ir) -> Option<Known<'a>>) {
        self.with_tensor_hazards_of(root, |rewriter| {
            let mut constants = Constants::new(root);
            let mut values = Vec::new();
            for op in root.walk::<Op>(rewriter).collect::<Vec<_>>() {
                if !op.is_alive(rewriter) {
                    continue;
                }
                if op != root && op.has_trait::<ConstantLike>(rewriter) {
                    constants.gather(op, rewriter);
                    continue;
                }
                let mut has_known_result = false;
                list_defined_values(op, rewriter, &mut values);
                for &value in &values {
                    let Some(known) = known(value, rewriter) else { continue };
                    has_known_result |= value.defining_op(rewriter).is_some();
                    rewriter.replace_value(op, value, known, &mut constants);
                }
                if has_known_result
                    && op.is_dead(rewriter)
                    && !op.walk::<Op>(rewriter).any(|inner| may_not_end(inner, rewriter))
                {
                    rewriter.erase_op(op);
                }
            }
        });
    }

    fn replace_value(&mut self, owner: Op, value: Value, known: Known<'_>, constants: &mut Constants) {
        if !value.is_used(self) {
            return;
        }
        match known {
            Known::Value(equal) if self.can_fold_to(owner, value, Folded::Value(equal)) => {
                self.replace_all_uses(value, equal);
            }
            Known::Constant(constant, dialect, fallback)
                if self.can_fold_to(owner, value, Folded::Constant(constant)) =>
            {
                if let Some(shared) = constants.share(value, constant, dialect, self) {
                    return self.replace_all_uses(value, shared);
                }
                self.position_before(owner);
                if value.defining_op(self).is_none()
                    && let Some(block) = value.block(self)
                {
                    self.set_insertion_point(InsertionPoint::start(self, block));
                }
                let ty = value.ty(self);
                let made = self
                    .constant_of_type(dialect, constant, ty)
                    .or_else(|| self.constant_of_type(fallback?, constant, ty));
                let Some(made) = made else { return };
                self.replace_all_uses(value, made);
                if let Some(op) = made.defining_op(self)
                    && op.has_trait::<ConstantLike>(self)
                {
                    constants.gather(op, self);
                }
            }
            _ => {}
        }
    }

    /// A dialect may be asked for a constant that none of its folds gives, and answer with another type.
    fn constant_of_type(&mut self, dialect: &str, constant: Attribute, ty: Type) -> Option<Value> {
        let made = self.materialize_constant(dialect, constant, ty)?;
        if made.ty(self) == ty {
            return Some(made);
        }
        self.erase_op(made.defining_op(self)?);
        None
    }
}

/// Makes `values` the results of `op` and the arguments of its blocks. A mask holds one op, with no room for a constant.
fn list_defined_values(op: Op, ir: &Ir, values: &mut Vec<Value>) {
    values.clear();
    if op.parent(ir).is_some_and(|parent| parent.has_trait::<AltersNestedOps>(ir)) {
        return;
    }
    op.result_values(ir).for_each(|result| values.push(result));
    for region in op.regions(ir) {
        values.extend(region.blocks(ir).flat_map(|block| block.arguments(ir)));
    }
}
