//! The fields of an op in custom form as they are read, and how they become the op.

use super::arguments::NamedArgument;
use super::{OpParser, ValueName};
use crate::context::{Context, Diagnostic, DictionaryAttr, Location, Type};
use crate::definition::segments::{Layout, Segments, sizes_attribute};
use crate::definition::{Multiplicity, OpDefinition, OperandSlot, RegionSlot, UNREGISTERED, ValueField};
use crate::rewrite::draft::{Draft, FieldTypes, infer_by_hook};
use crate::storage::{Block, Op, OpParts, Region, UnitId};
use crate::support::List;
use crate::text::ParseResult;

/// An op that is partly read. Each list pairs an item with the index of the field that it was read for, since a
/// custom form may give the fields in any order.
pub(super) struct PendingOp<'a> {
    pub draft: Draft,
    pub location: Location,
    pub operands: Vec<(usize, ValueName<'a>)>,
    pub arguments: Vec<NamedArgument<'a>>,
    pub group_sizes: Vec<(usize, usize)>,
    pub all_operand_types: Option<List<Type>>,
    pub all_result_types: Option<List<Type>>,
    pub regions: Vec<(usize, Region)>,
    pub successors: Vec<(usize, Block)>,
    pub attributes: DictionaryAttr,
    pub region_unit: Option<UnitId>,
}

impl PendingOp<'_> {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            draft: Draft::new(&UNREGISTERED),
            location: Location::UNKNOWN,
            operands: Vec::new(),
            arguments: Vec::new(),
            group_sizes: Vec::new(),
            all_operand_types: None,
            all_result_types: None,
            regions: Vec::new(),
            successors: Vec::new(),
            attributes: DictionaryAttr::EMPTY,
            region_unit: None,
        })
    }

    /// Starts on another op, in the memory of the last one.
    pub fn restart(&mut self, definition: &'static OpDefinition, location: Location) {
        self.draft.restart(definition);
        self.operands.clear();
        self.arguments.clear();
        self.group_sizes.clear();
        self.regions.clear();
        self.successors.clear();
        self.location = location;
        self.attributes = DictionaryAttr::EMPTY;
        self.all_operand_types = None;
        self.all_result_types = None;
        self.region_unit = None;
    }

    /// Divides the lists that were read whole among their fields, and infers what is left.
    fn complete(&mut self, cx: &Context) -> Result<(), String> {
        let Self { draft, operands, .. } = self;
        let definition = draft.definition;
        if !operands.is_sorted_by_key(|&(field, _)| field) {
            operands.sort_by_key(|&(field, _)| field);
        }
        for (index, field) in definition.operands.iter().enumerate() {
            if let Multiplicity::Nested { sizes_slot } = field.multiplicity {
                let sizes = self.group_sizes.iter().filter(|group| group.0 == index).map(|group| group.1);
                draft.properties[sizes_slot].get_or_insert_with(|| sizes_attribute(cx, sizes));
            }
        }
        if operands.last().is_some_and(|&(field, _)| field == OperandSlot::ALL.0) {
            let counts =
                divide(cx, draft, definition.operands, definition.operand_layout, operands.len(), "operand")?;
            draft.operands.iter_mut().zip(counts).for_each(|(field, count)| field.count = count);
        }
        if let Some(types) = &self.all_operand_types {
            if types.len() != operands.len() {
                return Err(format!("has {} operands, but {} operand types", operands.len(), types.len()));
            }
            distribute(&mut draft.operands, types);
        }
        if let Some(types) = &self.all_result_types {
            let counts =
                divide(cx, draft, definition.results, definition.result_layout, types.len(), "result")?;
            draft.results.iter_mut().zip(counts).for_each(|(field, count)| field.count = count);
            distribute(&mut draft.results, types);
        }
        draft.complete(cx)?;
        for (field, known) in definition.operands.iter().zip(&draft.operands) {
            let types = known.types.as_ref().map_or(0, |types| types.len());
            if types != known.count {
                return Err(format!("has {} operands for `{}`, but {types} types", known.count, field.name));
            }
        }
        Ok(())
    }
}

/// How many of `total` operands or results each field takes.
fn divide(
    cx: &Context,
    draft: &Draft,
    fields: &'static [ValueField],
    layout: Layout,
    total: usize,
    noun: &str,
) -> Result<List<usize>, String> {
    let segments = Segments { cx, fields, layout, properties: &draft.properties, total };
    segments.check(noun)?;
    Ok(segments.ranges().map(|(_, range)| range.len()).collect())
}

/// Gives each field as many of `types` as it has values.
fn distribute(fields: &mut [FieldTypes], types: &[Type]) {
    let mut types = types.iter().copied();
    for field in fields {
        field.types = Some(types.by_ref().take(field.count).collect());
    }
}

impl OpParser<'_> {
    pub(super) fn finish_custom_op(&mut self) -> ParseResult<Op> {
        let cx = self.context();
        let definition = self.pending.draft.definition;
        let location = self.pending.location;
        let refuse = |problem| Diagnostic::error(format!("'{}' op {problem}", definition.name)).at(location);
        self.pending.complete(cx).map_err(refuse)?;

        let PendingOp { draft, operands: names, .. } = &*self.pending;
        let mut operands = List::new();
        let mut names = names.iter();
        for field in &draft.operands {
            for (&ty, &(_, name)) in field.types.as_deref().unwrap_or_default().iter().zip(&mut names) {
                operands.push(self.scope.resolve(self.ir, name, ty)?);
            }
        }
        let mut regions = List::new();
        let mut successors = List::new();
        if definition.regions.len() + definition.successors.len() > 0 {
            regions = self.ordered_regions()?;
            self.pending.successors.sort_by_key(|&(field, _)| field);
            successors.extend(self.pending.successors.iter().map(|&(_, block)| block));
        }

        let PendingOp { draft, attributes, .. } = &*self.pending;
        let parts = OpParts {
            definition,
            location,
            operands: &operands,
            properties: &draft.properties,
            attributes: *attributes,
            regions: &regions,
            successors: &successors,
        };
        let op = self.ir.create_op(self.scope.unit, parts);
        match &draft.results[..] {
            [] => {}
            [FieldTypes { types: Some(types), .. }] => self.ir.create_results(op, types),
            _ => {
                let types = match draft.result_types() {
                    Some(types) => types,
                    None => infer_by_hook(op, self.ir)?,
                };
                self.ir.create_results(op, &types);
            }
        }
        Ok(op)
    }

    /// A required region that the text left out is empty.
    fn ordered_regions(&mut self) -> ParseResult<List<Region>> {
        for (index, field) in self.pending.draft.definition.regions.iter().enumerate() {
            let was_read =
                self.pending.regions.iter().any(|&(slot, _)| slot == index || slot == RegionSlot::ALL.0);
            if field.multiplicity == Multiplicity::One && !was_read {
                self.build_region(RegionSlot(index), |_, _| Ok(()))?;
            }
        }
        self.pending.regions.sort_by_key(|&(field, _)| field);
        Ok(self.pending.regions.iter().map(|&(_, region)| region).collect())
    }
}
