//! The part of a loaded dialect that must be `'static`: its names, and the number and multiplicity of its fields.
//!
//! Users may keep a `&'static OpDefinition` for as long as they like, so this part cannot be freed. It holds nothing of
//! any context. It is made once for each distinct dialect, so loading one again and again costs no more memory.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::{Constraints, DialectSpec, FieldSpec, MemberSpec, OpSpec, RegionSpec, format, hooks};
use crate::context::{Attribute, AttributeDefinition, Location, Type, TypeDefinition};
use crate::definition::constraints::Rule;
use crate::definition::parametric::{Owner, Parameter, Schema};
use crate::definition::segments::Layout;
use crate::definition::traits::Flags;
use crate::definition::{
    DialectDefinition, Hooks, Multiplicity, OpDefinition, Presence, PropertyField, RegionField, ValueField,
};

pub(super) const OPERAND_SIZES: &str = "operandSegmentSizes";
pub(super) const RESULT_SIZES: &str = "resultSegmentSizes";

pub(super) struct Outline {
    pub definition: DialectDefinition,
    pub types: Vec<Schema>,
    pub attributes: Vec<Schema>,
}

pub(super) fn of(spec: &DialectSpec) -> &'static Outline {
    static MADE: Mutex<BTreeMap<String, &'static Outline>> = Mutex::new(BTreeMap::new());
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    made.entry(identity(spec)).or_insert_with(|| Box::leak(Box::new(outline(spec))))
}

/// A text that is the same for two dialects only if their outlines are.
fn identity(spec: &DialectSpec) -> String {
    let mut spec = spec.clone();
    spec.location = Location::UNKNOWN;
    spec.ops.iter_mut().for_each(|op| op.location = Location::UNKNOWN);
    spec.types.iter_mut().chain(&mut spec.attributes).for_each(|member| member.location = Location::UNKNOWN);
    format!("{spec:?}")
}

fn text(text: impl Into<String>) -> &'static str {
    text.into().leak()
}

fn list<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Vec::from_iter(items).leak()
}

fn outline(spec: &DialectSpec) -> Outline {
    let dialect = &spec.name;
    let types = list(spec.types.iter().map(|member| TypeDefinition {
        name: text(format!("{dialect}.{}", member.name)),
        documentation: text(&member.documentation),
        syntax: syntax(member),
        parameters: parameter_names(member),
        alias: None,
        parse: hooks::parse_member::<Type, '!'>,
        print: hooks::print_member,
        interfaces: &[],
        __non_exhaustive: (),
    }));
    let attributes = list(spec.attributes.iter().map(|member| AttributeDefinition {
        name: text(format!("{dialect}.{}", member.name)),
        documentation: text(&member.documentation),
        syntax: syntax(member),
        parameters: parameter_names(member),
        alias: None,
        parse: hooks::parse_member::<Attribute, '#'>,
        print: hooks::print_member,
        ty: None,
        interfaces: &[],
        __non_exhaustive: (),
    }));
    Outline {
        definition: DialectDefinition {
            name: text(dialect),
            documentation: text(&spec.documentation),
            ops: &[],
            loaded_ops: list(spec.ops.iter().map(|op| op_definition(dialect, op))),
            types: list(types),
            attributes: list(attributes),
            materialize_constant: None,
            materialize_loaded: spec.materialize_constant.as_ref().map(|_| hooks::materialize_constant as _),
            partial: false,
        },
        types: types.iter().map(|it| schema(it.name, it.parameters, Owner::Type(it))).collect(),
        attributes: attributes
            .iter()
            .map(|it| schema(it.name, it.parameters, Owner::Attribute(it)))
            .collect(),
    }
}

fn parameter_names(member: &MemberSpec) -> &'static [&'static str] {
    list(member.parameters.iter().map(|field| text(&field.name)))
}

fn syntax(member: &MemberSpec) -> &'static str {
    let parameters: Vec<_> = member.parameters.iter().map(|field| format!("${}", field.name)).collect();
    if parameters.is_empty() { "" } else { text(format!("`<` {} `>`", parameters.join(" `,` "))) }
}

fn schema(name: &'static str, parameters: &[&'static str], owner: Owner) -> Schema {
    let rule = Rule::of::<Attribute>();
    let parameter = |&name| Parameter { name, multiplicity: Multiplicity::One, rule, default: None };
    let parameters = list(parameters.iter().map(parameter));
    Schema { name, owner, parameters, self_type: None, opening: None, verify: Some(hooks::verify_member) }
}

/// The field as a Rust declaration would have it, for the reference.
fn declaration(kind: &str, field: &FieldSpec, constraints: &Constraints) -> &'static str {
    let item = format!("{kind}<{}>", constraints.describe(field.constraint));
    text(match field.multiplicity {
        Multiplicity::One => item,
        Multiplicity::Optional => format!("Option<{item}>"),
        _ => format!("Vec<{item}>"),
    })
}

fn value_fields(kind: &str, fields: &[FieldSpec], constraints: &Constraints) -> &'static [ValueField] {
    list(fields.iter().map(|field| ValueField {
        name: text(&field.name),
        documentation: "",
        declaration: declaration(kind, field, constraints),
        multiplicity: field.multiplicity,
        rule: Rule::of::<Type>(),
        effects: &[],
        printed_name: None,
        __non_exhaustive: (),
    }))
}

fn property_field(field: &FieldSpec, constraints: &Constraints) -> PropertyField {
    let name = text(&field.name);
    let presence =
        if field.multiplicity == Multiplicity::One { Presence::Required } else { Presence::Optional };
    PropertyField {
        field_name: name,
        declaration: declaration("Prop", field, constraints),
        ..PropertyField::internal(name, presence, Rule::of::<Attribute>())
    }
}

fn region_field(region: &RegionSpec) -> RegionField {
    RegionField {
        name: text(&region.name),
        documentation: "",
        declaration: "Region",
        multiplicity: Multiplicity::One,
        rules: &[],
        arguments: None,
        named_arguments: &[],
        __non_exhaustive: (),
    }
}

/// The positions of the fields that vary in size.
fn varying(fields: &[FieldSpec]) -> Vec<usize> {
    (0..fields.len()).filter(|&index| fields[index].multiplicity != Multiplicity::One).collect()
}

fn op_definition(dialect: &str, op: &OpSpec) -> OpDefinition {
    let constraints = &op.constraints;
    let mut properties: Vec<_> =
        op.properties.iter().map(|field| property_field(field, constraints)).collect();
    if varying(&op.operands).len() > 1 {
        properties.push(PropertyField::segments(OPERAND_SIZES, &["operand_segment_sizes"]));
    }
    if varying(&op.results).len() > 1 {
        properties.push(PropertyField::segments(RESULT_SIZES, &["result_segment_sizes"]));
    }
    properties.sort_by_key(|property| property.name);
    let layout = |fields: &[FieldSpec], sizes: &str| match properties.iter().position(|it| it.name == sizes) {
        Some(slot) => Layout::Stored(slot),
        None => varying(fields).first().map_or(Layout::Fixed, |&only| Layout::OneList(only)),
    };
    let variables = || constraints.ids().filter_map(|id| Some((id, constraints.variable_name(id)?)));
    let base = |id| constraints.describe_condition(id, &|part| constraints.describe(part));
    let fields = op.operands.iter().chain(&op.properties).chain(&op.results).map(|field| &field.name);
    let as_attributes = properties.iter().filter(|_| op.spells_properties_as_attributes);
    OpDefinition {
        name: text(format!("{dialect}.{}", op.name)),
        aliases: &[],
        documentation: text(&op.documentation),
        format: op.format.as_ref().map(text),
        variables: list(variables().map(|(_, name)| text(name))),
        variable_bases: list(variables().map(|(id, _)| text(base(id)))),
        operands: value_fields("Operand", &op.operands, constraints),
        results: value_fields("Res", &op.results, constraints),
        regions: list(op.regions.iter().map(region_field)),
        successors: &[],
        field_order: list(fields.chain(op.regions.iter().map(|region| &region.name)).map(text)),
        traits: list(op.traits.iter().copied()),
        interfaces: &[],
        flags: Flags::of(&op.traits),
        operand_layout: layout(&op.operands, OPERAND_SIZES),
        result_layout: layout(&op.results, RESULT_SIZES),
        default_dialect: "",
        hooks: Hooks {
            parsers: if op.format.is_some() { &[format::parse] } else { &[] },
            print: op.format.as_ref().map(|_| format::print as _),
            verify: &[hooks::verify_op],
            infer_result_types: op.infers_results().then_some(hooks::infer_result_types),
            fold: op.fold.as_ref().map(|_| hooks::fold as _),
            spelled_as_attributes: list(as_attributes.map(|property| property.name)),
            ..Hooks::NONE
        },
        properties: list(properties),
    }
}
