//! Completing an op that is being parsed or built: defaults, segment sizes and inferred types.

use smallvec::SmallVec;

use crate::context::{Attribute, Context, Diagnostic, Type};
use crate::definition::constraints::{Bindings, Kind, Term};
use crate::definition::segments::{Layout, sizes_attribute};
use crate::definition::{Multiplicity, OpDefinition, Presence, ValueField};
use crate::storage::{Ir, Op};
use crate::support::List;
use crate::verify::fields::{bind_properties, bind_types, check_properties, check_types};

/// What is known about the values of one operand or result field.
#[derive(Clone, Default)]
pub(crate) struct FieldTypes {
    /// How many values there are. Only an operand field knows that apart from its types.
    pub count: usize,
    pub types: Option<List<Type>>,
}

pub(crate) type Properties = SmallVec<[Option<Attribute>; 8]>;

/// The types and properties of an op that does not exist yet.
pub(crate) struct Draft {
    pub definition: &'static OpDefinition,
    pub operands: SmallVec<[FieldTypes; 4]>,
    pub results: SmallVec<[FieldTypes; 1]>,
    pub properties: Properties,
}

impl Draft {
    #[inline]
    pub fn new(definition: &'static OpDefinition) -> Self {
        let mut draft = Self {
            definition,
            operands: SmallVec::new(),
            results: SmallVec::new(),
            properties: SmallVec::new(),
        };
        draft.restart(definition);
        draft
    }

    /// Forgets all, to describe another op.
    pub fn restart(&mut self, definition: &'static OpDefinition) {
        self.definition = definition;
        self.operands.clear();
        self.results.clear();
        self.properties.clear();
        definition.operands.iter().for_each(|_| self.operands.push(FieldTypes::default()));
        definition.results.iter().for_each(|_| self.results.push(FieldTypes::default()));
        definition.properties.iter().for_each(|_| self.properties.push(None));
    }

    /// Fills in the defaults, the types that the constraints decide, and the segment sizes. Results are
    /// left open if the op has a hook for them.
    pub fn complete(&mut self, cx: &Context) -> Result<(), String> {
        let definition = self.definition;
        fill_defaults(cx, definition, &mut self.properties);
        let is_open = |field: &FieldTypes| field.types.is_none();
        if self.operands.iter().any(is_open) || self.results.iter().any(is_open) {
            self.infer(cx)?;
        }
        let operands = self.operands.iter().map(|field| field.count);
        let results = self.results.iter().map(|field| field.types.as_ref().map_or(0, |types| types.len()));
        record_sizes(cx, definition, operands, results, &mut self.properties)
    }

    /// The types of all results, unless they are left to the op's hook.
    pub fn result_types(&self) -> Option<List<Type>> {
        let mut all = List::new();
        for field in &self.results {
            all.extend(field.types.as_ref()?.iter().copied());
        }
        Some(all)
    }

    fn known(&self) -> impl Iterator<Item = (&'static str, &'static ValueField, &[Type])> {
        let operands = self.definition.operands.iter().zip(&self.operands).map(|pair| ("operand", pair));
        let results = self.definition.results.iter().zip(&self.results).map(|pair| ("result", pair));
        operands
            .chain(results)
            .filter_map(|(noun, (field, known))| Some((noun, field, &**known.types.as_ref()?)))
    }

    fn infer(&mut self, cx: &Context) -> Result<(), String> {
        let definition = self.definition;
        let mut bindings = Bindings::named(cx, definition.variables);
        if !definition.variables.is_empty() {
            for (fields, known) in
                [(definition.operands, &self.operands[..]), (definition.results, &self.results[..])]
            {
                for (field, known) in fields.iter().zip(known) {
                    if let Some(types) = &known.types {
                        bind_types(field, types.iter().copied(), &mut bindings);
                    }
                }
            }
            bind_properties(definition, &self.properties, &mut bindings);
        }

        // The first field whose types do not follow.
        let mut uninferred = None;
        for (field, known) in definition.operands.iter().zip(&mut self.operands) {
            if known.types.is_none() {
                known.types = if known.count == 0 {
                    Some(List::new())
                } else {
                    infer_field(field, known.count, &bindings)
                };
                if known.types.is_none() {
                    uninferred.get_or_insert(field.name);
                }
            }
        }
        for (field, known) in definition.results.iter().zip(&mut self.results) {
            if known.types.is_none() && definition.hooks.infer_result_types.is_none() {
                let count = usize::from(field.multiplicity == Multiplicity::One);
                known.types = infer_field(field, count, &bindings);
                if known.types.is_none() {
                    uninferred.get_or_insert(field.name);
                }
            }
        }
        let Some(name) = uninferred else { return Ok(()) };
        // What stops inference is nearly always a given type that breaks its own constraint.
        for (noun, field, types) in self.known() {
            check_types(noun, field, types.iter().copied(), &mut bindings)?;
        }
        check_properties(definition, &self.properties, &mut bindings)?;
        Err(format!("has no type for `{name}`, and none can be inferred"))
    }
}

/// Stores how many values each operand and result field has, where the op keeps that.
#[inline]
pub(super) fn record_sizes(
    cx: &Context,
    definition: &OpDefinition,
    operands: impl Iterator<Item = usize>,
    results: impl Iterator<Item = usize>,
    properties: &mut [Option<Attribute>],
) -> Result<(), String> {
    match definition.operand_layout {
        Layout::Shared => check_same_size(definition.operands, operands)?,
        Layout::Stored(slot) => properties[slot] = Some(sizes_attribute(cx, operands)),
        Layout::Fixed | Layout::OneList(_) => {}
    }
    match definition.result_layout {
        Layout::Shared => check_same_size(definition.results, results)?,
        Layout::Stored(slot) => properties[slot] = Some(sizes_attribute(cx, results)),
        Layout::Fixed | Layout::OneList(_) => {}
    }
    Ok(())
}

/// Lists whose sizes are not stored are told apart only by having the same one.
fn check_same_size(fields: &[ValueField], sizes: impl Iterator<Item = usize>) -> Result<(), String> {
    let mut lists = fields.iter().zip(sizes).filter(|(field, _)| field.multiplicity != Multiplicity::One);
    let Some((first, expected)) = lists.next() else { return Ok(()) };
    lists.find(|&(_, size)| size != expected).map_or(Ok(()), |(other, size)| {
        Err(format!("needs as many `{}` as `{}`, but has {size} and {expected}", other.name, first.name))
    })
}

#[inline]
fn infer_field(field: &ValueField, count: usize, bindings: &Bindings<'_>) -> Option<List<Type>> {
    if count == 0 && field.rule.kind == Kind::Type {
        return Some(List::new());
    }
    match (field.rule.infer)(bindings)? {
        Term::Type(ty) => Some(std::iter::repeat_n(ty, count).collect()),
        Term::TypeRange(types) => Some(types.types(bindings).into()),
        _ => None,
    }
}

#[inline]
pub(crate) fn fill_defaults(cx: &Context, definition: &OpDefinition, properties: &mut [Option<Attribute>]) {
    for (field, value) in definition.properties.iter().zip(properties) {
        if value.is_none() && field.presence == Presence::Required {
            *value = field.default_value(cx);
        }
    }
}

/// The result types that the op's hook infers, for an op that has none yet.
pub(crate) fn infer_by_hook(op: Op, ir: &Ir) -> Result<List<Type>, Diagnostic> {
    crate::verify::fields::verify_inputs(op, ir)?;
    let hook = op.definition(ir).hooks.infer_result_types;
    hook.map_or(Ok(List::new()), |infer| infer(op, ir))
        .map_err(|error| crate::verify::invalid_op(op, ir, error))
}
