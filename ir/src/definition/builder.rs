//! The untyped builder inside each generated one.

use std::marker::PhantomData;

use smallvec::SmallVec;

use super::draft::{Draft, infer_by_hook};
use super::inputs::Deferred;
use super::segments::sizes_attribute;
use crate::*;

pub struct RawBuilder {
    definition: &'static OpDefinition,
    operands: SmallVec<[List<Value>; 3]>,
    properties: Vec<(usize, Deferred)>,
    successors: List<Block>,
    region_count: usize,
}

impl RawBuilder {
    pub fn new(definition: &'static OpDefinition) -> Self {
        Self {
            definition,
            operands: definition.operands.iter().map(|_| List::new()).collect(),
            properties: Vec::new(),
            successors: List::new(),
            region_count: definition
                .regions
                .iter()
                .filter(|field| field.multiplicity == Multiplicity::One)
                .count(),
        }
    }

    pub fn operands(&mut self, field: usize, values: &[Value]) {
        self.operands[field] = values.into();
    }

    pub fn nested_operands(&mut self, field: usize, groups: &[List<Value>]) {
        self.operands[field] = groups.iter().flatten().copied().collect();
        if let Multiplicity::Nested { sizes_slot } = self.definition.operands[field].multiplicity {
            let sizes: List<usize> = groups.iter().map(|group| group.len()).collect();
            self.properties.push((sizes_slot, Box::new(|cx| Some(sizes_attribute(cx, sizes)))));
        }
    }

    pub fn property(&mut self, slot: usize, value: Deferred) {
        self.properties.push((slot, value));
    }

    pub fn flag(&mut self, slot: usize, set: bool) {
        self.properties.push((slot, Box::new(move |_| set.then_some(Attribute::UNIT))));
    }

    /// Successor fields are given in their order.
    pub fn successors(&mut self, blocks: &[Block]) {
        self.successors.extend(blocks.iter().copied());
    }

    pub fn extra_regions(&mut self, count: usize) {
        self.region_count += count;
    }

    /// Makes the op, with the given types for each result field or else with inferred ones.
    #[track_caller]
    pub fn build(self, rewriter: &mut Rewriter<'_>, result_types: Option<&[&[Type]]>) -> Op {
        let definition = self.definition;
        let mut draft = Draft::new(definition);
        for (known, values) in draft.operands.iter_mut().zip(&self.operands) {
            known.count = values.len();
            known.types = Some(values.iter().map(|value| value.ty(rewriter)).collect());
        }
        for (known, &types) in draft.results.iter_mut().zip(result_types.unwrap_or_default()) {
            known.types = Some(types.into());
        }
        for (slot, pending) in self.properties {
            draft.properties[slot] = pending(rewriter);
        }
        if let Err(problem) = draft.complete(rewriter) {
            panic!("'{}' cannot be built: it {problem}", definition.name);
        }
        let types = draft.result_types();
        let mut state = OpState::new(definition);
        state.operands = self.operands.into_iter().flatten().collect();
        state.properties = draft.properties.into_iter().collect();
        state.successors = self.successors;
        state.region_count = self.region_count;
        let by_hook =
            |op, ir: &Ir| infer_by_hook(op, ir).unwrap_or_else(|error| panic!("{}", error.message()));
        rewriter.create_typed_by(&state, |op, ir| types.unwrap_or_else(|| by_hook(op, ir)))
    }
}

/// Lets `build` be called only where the result types can be inferred. The lifetime keeps the bound from
/// being checked before the call.
pub struct ResultTypes<'a, const INFERRED: bool>(PhantomData<&'a ()>);

#[diagnostic::on_unimplemented(
    message = "this op's result types cannot be inferred",
    label = "call `build_as(rewriter, result types...)` instead"
)]
pub trait Inferred {}

#[diagnostic::do_not_recommend]
impl Inferred for ResultTypes<'_, true> {}
