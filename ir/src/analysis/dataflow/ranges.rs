//! The analysis of integer ranges, whose transfer function is each op's `fold`, and else its [`InferRanges`](crate::InferRanges).

use super::forward::Transfer;
use super::graph::{FlowGraph, ValueFacts};
use super::lattice::Lattice;
use crate::context::{Attribute, Context, Type};
use crate::definition::Folded;
use crate::interfaces::{AnyInferRanges, IntegerRange, KnownRanges};
use crate::storage::{Ir, Op, Value};
use crate::support::List;

/// `None` is any value of any type.
impl Lattice for Option<IntegerRange> {
    fn unknown() -> Self {
        None
    }

    fn join(&self, other: &Self) -> Self {
        Some((*self)?.union((*other)?))
    }

    fn widen(&self, grown: Self) -> Self {
        Some((*self)?.widened(grown?))
    }

    fn to_constant(&self, cx: &Context, ty: Type) -> Option<Attribute> {
        (*self)?.to_constant(cx, ty)
    }
}

impl FlowGraph {
    /// Finds bounds on the integers.
    pub fn integer_ranges(&self, ir: &Ir) -> ValueFacts<'_, Option<IntegerRange>> {
        self.sparse_forward(ir, |op, facts| {
            for (value, range) in infer(op, ir, facts) {
                if IntegerRange::of_type(ir, value.ty(ir)).is_some_and(|full| full.width() == range.width()) {
                    facts.set(value, Some(range));
                }
            }
        })
    }
}

impl ValueFacts<'_, Option<IntegerRange>> {
    /// The range of any value whose [type](IntegerRange::of_type) has one, even of a constant that was made later.
    pub fn range(&self, ir: &Ir, value: Value) -> Option<IntegerRange> {
        let found = self.get(value).copied().flatten();
        let known = found.or_else(|| IntegerRange::of_constant(ir, value.constant(ir)?));
        known.or_else(|| IntegerRange::of_type(ir, value.ty(ir)))
    }
}

fn infer(op: Op, ir: &Ir, facts: &Transfer<'_, Option<IntegerRange>>) -> List<(Value, IntegerRange)> {
    let range_of = |value: Value| facts.get(value).or_else(|| IntegerRange::of_type(ir, value.ty(ir)));
    let has_integers = op.result_types(ir).any(|ty| IntegerRange::of_type(ir, ty).is_some());
    if has_integers && let Some(folded) = op.folded(ir) {
        let range = |folded| match folded {
            Folded::Constant(constant) => IntegerRange::of_constant(ir, constant),
            Folded::Value(value) => range_of(value),
        };
        return op
            .result_values(ir)
            .zip(folded)
            .filter_map(|(result, folded)| Some((result, range(folded)?)))
            .collect();
    }
    let mut ranges = KnownRanges::new(&range_of);
    if let Some(op) = op.cast::<AnyInferRanges>(ir) {
        op.infer_ranges(ir, &mut ranges);
    }
    ranges.inferred().into()
}
