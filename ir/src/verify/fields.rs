//! Checks an op's fields against its declaration: first every variable is bound, then every field checked,
//! so the order of the fields does not matter.

use crate::context::{Attribute, Context, Diagnostic, DiagnosticKind, TupleType, Type};
use crate::definition::access::{operand_segments, region_segments, result_segments, successor_segments};
use crate::definition::constraints::{Bindings, Kind, Rule, Term};
use crate::definition::{
    Multiplicity, OpDefinition, Presence, RegionField, ValueField, Verified, constraints,
};
use crate::storage::{Ir, Op, Region};
use crate::support::List;

pub(crate) fn verify_fields(op: Op, ir: &Ir) -> Verified {
    check_fields(op, ir, true).map_err(Diagnostic::error)
}

/// As [`verify_fields`], for an op that has the form of one that passed: only its regions can be at fault.
#[inline]
pub(super) fn verify_repeated_fields(op: Op, ir: &Ir) -> Verified {
    let fields = op.definition(ir).regions;
    let keeps_rules = |(field, &region): (&RegionField, &Region)| {
        field.multiplicity == Multiplicity::One
            && field.arguments.is_none()
            && field.named_arguments.is_empty()
            && field.rules.iter().all(|rule| (rule.verify)(region, ir))
    };
    // Anything but the plain case takes the full check, which also words the error.
    if fields.iter().zip(op.regions(ir)).all(keeps_rules) { Ok(()) } else { verify_fields(op, ir) }
}

/// Checks all but the results and regions, for an op whose result types are about to be inferred.
pub(crate) fn verify_inputs(op: Op, ir: &Ir) -> Verified {
    check_fields(op, ir, false).map_err(|problem| op.error(ir, problem).with_kind(DiagnosticKind::InvalidIr))
}

fn check_fields(op: Op, ir: &Ir, is_complete: bool) -> Result<(), String> {
    let definition = op.definition(ir);
    let properties = op.properties(ir);
    let operands = operand_segments(op, ir);
    let mut results = result_segments(op, ir);
    let mut regions = region_segments(op, ir);
    operands.check("operand")?;
    if is_complete {
        results.check("result")?;
    } else {
        // The op has no results or regions yet, so those fields are left out.
        results.fields = &[];
        regions.fields = &[];
    }
    if is_complete && regions.total + regions.fields.len() > 0 {
        regions.check("region")?;
    }
    if op.successors(ir).len() + definition.successors.len() > 0 {
        successor_segments(op, ir).check("successor")?;
    }

    let operand_type = |index| op.operand(ir, index).ty(ir);
    let result_type = |index| op.result_at(ir, index).ty(ir);
    let each_region = || {
        regions.ranges().flat_map(|(field, range)| op.regions(ir)[range].iter().map(move |&it| (field, it)))
    };
    let mut bindings = Bindings::named(ir, definition.variables);
    if !definition.variables.is_empty() {
        operands
            .ranges()
            .for_each(|(field, range)| bind_types(field, range.map(operand_type), &mut bindings));
        bind_properties(definition, properties, &mut bindings);
        results.ranges().for_each(|(field, range)| bind_types(field, range.map(result_type), &mut bindings));
        for (field, region) in each_region() {
            if let Some(rule) = &field.arguments {
                bindings.field = &field.name;
                (rule.bind)(&mut bindings, range_term(ir, region.argument_types(ir)));
            }
        }
    }

    check_properties(definition, properties, &mut bindings)?;
    for (field, range) in operands.ranges() {
        check_types("operand", field, range.map(operand_type), &mut bindings)?;
    }
    for (field, range) in results.ranges() {
        check_types("result", field, range.map(result_type), &mut bindings)?;
    }
    each_region().try_for_each(|(field, region)| check_region(field, region, ir, &mut bindings))?;
    for (index, field) in regions.fields.iter().enumerate() {
        if !field.named_arguments.is_empty() {
            super::arguments::check_named_arguments(op, ir, index, &mut bindings)?;
        }
    }
    Ok(())
}

fn range_term(cx: &Context, types: impl IntoIterator<Item = Type>) -> Term {
    Term::TypeRange(TupleType::new(cx, &types.into_iter().collect::<List<_>>()))
}

#[inline]
pub(crate) fn bind_types(
    field: &'static ValueField,
    types: impl Iterator<Item = Type>,
    bindings: &mut Bindings<'_>,
) {
    bindings.field = &field.name;
    match field.rule.kind {
        Kind::TypeRange => (field.rule.bind)(bindings, range_term(bindings.context(), types)),
        _ => types.for_each(|ty| (field.rule.bind)(bindings, Term::Type(ty))),
    }
}

#[inline]
pub(crate) fn bind_properties(
    definition: &OpDefinition,
    values: &[Option<Attribute>],
    bindings: &mut Bindings<'_>,
) {
    for (field, value) in definition.properties.iter().zip(values) {
        if let Some(value) = *value
            && field.rule.binds != constraints::Variables::NONE
        {
            bindings.field = &field.name;
            (field.rule.bind)(bindings, Term::Attribute(value));
        }
    }
}

#[inline]
pub(super) fn check(
    noun: &str,
    name: &'static &'static str,
    rule: &Rule,
    term: Term,
    bindings: &mut Bindings<'_>,
) -> Result<(), String> {
    bindings.field = name;
    if (rule.check)(bindings, term) {
        Ok(())
    } else {
        Err(format!("{noun} `{name}` {}", rule.complaint(bindings, term)))
    }
}

#[inline]
pub(crate) fn check_types(
    noun: &str,
    field: &'static ValueField,
    mut types: impl Iterator<Item = Type>,
    bindings: &mut Bindings<'_>,
) -> Result<(), String> {
    match field.rule.kind {
        Kind::TypeRange => check(noun, &field.name, &field.rule, range_term(bindings, types), bindings),
        _ => types.try_for_each(|ty| check(noun, &field.name, &field.rule, Term::Type(ty), bindings)),
    }
}

#[inline]
pub(crate) fn check_properties(
    definition: &OpDefinition,
    values: &[Option<Attribute>],
    bindings: &mut Bindings<'_>,
) -> Result<(), String> {
    definition.properties.iter().zip(values).try_for_each(|(field, value)| match (value, field.presence) {
        (Some(value), _) => check("property", &field.name, &field.rule, Term::Attribute(*value), bindings),
        (None, Presence::Optional | Presence::Flag) => Ok(()),
        (None, _) => Err(format!("needs the property `{}`", field.name)),
    })
}

fn check_region(
    field: &'static RegionField,
    region: Region,
    ir: &Ir,
    bindings: &mut Bindings<'_>,
) -> Result<(), String> {
    if let Some(broken) = field.rules.iter().find(|rule| !(rule.verify)(region, ir)) {
        return Err(format!("region `{}` must {}", field.name, (broken.describe)()));
    }
    let Some(rule) = &field.arguments else { return Ok(()) };
    if region.is_empty(ir) {
        return Ok(());
    }
    check("arguments of region", &field.name, rule, range_term(ir, region.argument_types(ir)), bindings)
}
