//! The untyped builder inside each generated one.

use smallvec::SmallVec;

use super::draft::{Draft, Properties, fill_defaults, infer_by_hook, record_sizes};
use crate::context::membership::MemberList;
use crate::context::{Attribute, Context, DictionaryAttr, Type};
use crate::definition::segments::sizes_attribute;
use crate::definition::{Multiplicity, OpDefinition};
use crate::rewrite::{InsertionPoint, Rewriter};
use crate::storage::{Block, Ir, Op, OpParts, Value};
use crate::support::List;

/// A value that waits for a context to become an attribute.
pub(crate) type Deferred = Box<dyn FnOnce(&Context) -> Option<Attribute>>;

pub struct RawBuilder {
    definition: &'static OpDefinition,
    /// The values of all fields, in order, and how many each field has.
    operands: List<Value>,
    counts: SmallVec<[u32; 6]>,
    properties: SmallVec<[(usize, Deferred); 1]>,
    successors: Vec<Block>,
    extra_regions: usize,
}

impl RawBuilder {
    #[inline]
    pub fn new(definition: &'static OpDefinition) -> Self {
        let mut counts = SmallVec::new();
        definition.operands.iter().for_each(|_| counts.push(0));
        Self {
            definition,
            operands: List::new(),
            counts,
            properties: SmallVec::new(),
            successors: Vec::new(),
            extra_regions: 0,
        }
    }

    pub fn operands(&mut self, field: usize, values: &[Value]) {
        let start = self.counts[..field].iter().map(|&count| count as usize).sum();
        let end = start + std::mem::replace(&mut self.counts[field], values.len() as u32) as usize;
        if start == self.operands.len() {
            self.operands.extend(values.iter().copied());
        } else {
            self.operands = [&self.operands[..start], values, &self.operands[end..]]
                .into_iter()
                .flatten()
                .copied()
                .collect();
        }
    }

    pub fn nested_operands(&mut self, field: usize, groups: &[List<Value>]) {
        self.operands(field, &groups.iter().flatten().copied().collect::<List<_>>());
        if let Multiplicity::Nested { sizes_slot } = self.definition.operands[field].multiplicity {
            let sizes: List<usize> = groups.iter().map(|group| group.len()).collect();
            self.property(sizes_slot, Box::new(|cx| Some(sizes_attribute(cx, sizes))));
        }
    }

    pub fn property(&mut self, slot: usize, value: Deferred) {
        self.properties.push((slot, value));
    }

    pub fn flag(&mut self, slot: usize, set: bool) {
        self.property(slot, Box::new(move |_| set.then_some(Attribute::UNIT)));
    }

    /// Successor fields are given in their order.
    pub fn successors(&mut self, blocks: &[Block]) {
        self.successors.extend(blocks);
    }

    pub fn extra_regions(&mut self, count: usize) {
        self.extra_regions += count;
    }

    /// Makes the op, with the given types for each result field or else with inferred ones.
    #[track_caller]
    pub fn build(self, rewriter: &mut Rewriter<'_>, result_types: Option<&[&[Type]]>) -> Op {
        let Self { definition, ref operands, ref counts, ref successors, .. } = self;
        check_use(definition, operands, rewriter);
        let mut properties = Properties::new();
        definition.properties.iter().for_each(|_| properties.push(None));
        for (slot, pending) in self.properties {
            properties[slot] = pending(rewriter);
        }
        let counts = counts.iter().map(|&count| count as usize);
        let result_types =
            if definition.results.is_empty() { Some(result_types.unwrap_or(&[])) } else { result_types };
        // Moving a list costs more than filling it, so each is filled in its place.
        let mut types = List::new();
        let are_types_known = match result_types {
            Some(given) => {
                fill_defaults(rewriter, definition, &mut properties);
                given.iter().for_each(|field| types.extend(field.iter().copied()));
                let result_counts = given.iter().map(|types| types.len());
                record_sizes(rewriter, definition, counts, result_counts, &mut properties).map(|()| true)
            }
            None => infer_result_types(rewriter, definition, operands, counts, &mut properties, &mut types),
        };
        let are_types_known = match are_types_known {
            Ok(are_known) => are_known,
            Err(problem) => panic!("'{}' cannot be built: it {problem}", definition.name),
        };
        let location = rewriter.location();
        let attributes = DictionaryAttr::EMPTY;
        let parts = OpParts {
            definition,
            location,
            operands,
            properties: &properties,
            attributes,
            regions: &[],
            successors,
        };
        let required = definition.regions.iter().filter(|field| field.multiplicity == Multiplicity::One);
        let op = rewriter.create_without_results(parts, required.count() + self.extra_regions);
        if !are_types_known {
            types = infer_by_hook(op, rewriter).unwrap_or_else(|error| panic!("{}", error.message()));
        }
        rewriter.finish_creating(op, &types)
    }
}

/// Panics, at the line that builds the op, if the op would be lost or could not be read back.
#[inline]
#[track_caller]
fn check_use(definition: &'static OpDefinition, operands: &[Value], rewriter: &Rewriter<'_>) {
    rewriter.require_member(definition.name, MemberList::Ops);
    let point = rewriter.insertion_point();
    assert!(
        point.block(rewriter).is_some() || point == InsertionPoint::Detached || definition.is_isolated(),
        "'{}' is built with no insertion point, so it would be lost: call `position_before` or `set_insertion_point` first, with `InsertionPoint::Detached` if it is to stand in no block",
        definition.name
    );
    if cfg!(debug_assertions) {
        for value in operands {
            // This panics if the value's op was erased.
            value.ty(rewriter);
        }
    }
}

/// Completes the properties, and adds the result types to `result_types`. Returns false if those are left to the op's hook.
fn infer_result_types(
    ir: &Ir,
    definition: &'static OpDefinition,
    operands: &[Value],
    counts: impl Iterator<Item = usize>,
    properties: &mut [Option<Attribute>],
    result_types: &mut List<Type>,
) -> Result<bool, String> {
    let mut draft = Draft::new(definition);
    let mut types = operands.iter().map(|value| value.ty(ir));
    for (known, count) in draft.operands.iter_mut().zip(counts) {
        known.count = count;
        known.types.insert(List::new()).extend(types.by_ref().take(count));
    }
    draft.properties.copy_from_slice(properties);
    draft.complete(ir)?;
    properties.copy_from_slice(&draft.properties);
    for field in &draft.results {
        let Some(types) = &field.types else { return Ok(false) };
        result_types.extend(types.iter().copied());
    }
    Ok(true)
}
