//! The functions that all loaded definitions share. Each finds its data in the context, by the name of what it is given.

use super::OpSpec;
use super::evaluate::{Evaluator, term_of};
use crate::context::{Attribute, Context, Diagnostic, Type, bail, ensure};
use crate::definition::access::{operand_segments, result_segments};
use crate::definition::constraints::Term;
use crate::definition::parametric::{Handle, schema_and_values};
use crate::definition::{Folded, Verified};
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Op, Value};
use crate::support::List;
use crate::text::{ParseResult, Parser, Printer, Token};

fn spec(op: Op, ir: &Ir) -> Result<&OpSpec, Diagnostic> {
    let found = ir.loaded().and_then(|loaded| loaded.ops.get(op.name(ir)));
    let Some((dialect, index)) = found else {
        bail!("belongs to a dialect that this context has not loaded")
    };
    Ok(&dialect.ops[*index])
}

/// Checks the operands and the properties, which binds the variables.
fn check_inputs<'a>(op: Op, ir: &'a Ir, spec: &'a OpSpec) -> Result<Evaluator<'a>, Diagnostic> {
    let mut evaluator = Evaluator::new(ir, &spec.constraints);
    for (field, (_, range)) in spec.operands.iter().zip(operand_segments(op, ir).ranges()) {
        for index in range {
            evaluator.check("operand", &field.name, field.constraint, op.operand(ir, index).ty(ir).into())?;
        }
    }
    for field in &spec.properties {
        let slot = op.definition(ir).property_slot(field.name.as_bytes());
        if let Some(value) = slot.and_then(|slot| op.properties(ir)[slot]) {
            evaluator.check("property", &field.name, field.constraint, term_of(value, ir))?;
        }
    }
    Ok(evaluator)
}

pub(super) fn verify_op(op: Op, ir: &Ir) -> Verified {
    let spec = spec(op, ir)?;
    let mut evaluator = check_inputs(op, ir, spec)?;
    for (field, (_, range)) in spec.results.iter().zip(result_segments(op, ir).ranges()) {
        for index in range {
            evaluator.check(
                "result",
                &field.name,
                field.constraint,
                op.result_at(ir, index).ty(ir).into(),
            )?;
        }
    }
    for (field, region) in spec.regions.iter().zip(op.regions(ir)) {
        let name = &field.name;
        if let Some(expected) = field.block_count {
            let count = region.blocks(ir).count();
            ensure!(count == expected, "region `{name}` must have {expected} blocks, but has {count}");
        }
        let Some(constraints) = &field.arguments else { continue };
        let types = region.argument_types(ir);
        ensure!(
            types.len() == constraints.len(),
            "region `{name}` must take {} arguments, but takes {}",
            constraints.len(),
            types.len()
        );
        for (&constraint, ty) in constraints.iter().zip(types) {
            evaluator.check("argument of region", name, constraint, ty.into())?;
        }
    }
    spec.verify.as_ref().map_or(Ok(()), |verify| verify(op, ir))
}

pub(super) fn infer_result_types(op: Op, ir: &Ir) -> Result<List<Type>, Diagnostic> {
    let spec = spec(op, ir)?;
    let evaluator = check_inputs(op, ir, spec)?;
    let mut types = List::new();
    for (index, field) in spec.results.iter().enumerate() {
        match evaluator.infer(field.constraint) {
            Some(Term::Type(ty)) => types.push(ty),
            // An op that has its results has been checked against them.
            _ if index < op.result_count(ir) => types.push(op.result_at(ir, index).ty(ir)),
            _ => bail!("has no type for `{}`, and none can be inferred", field.name),
        }
    }
    Ok(types)
}

pub(super) fn fold(op: Op, ir: &Ir) -> Option<List<Folded>> {
    spec(op, ir).ok()?.fold.as_ref()?(op, ir)
}

pub(super) fn materialize_constant(
    rewriter: &mut Rewriter<'_>,
    dialect: &str,
    constant: Attribute,
    ty: Type,
) -> Option<Value> {
    let materialize = rewriter.loaded()?.dialects.get(dialect)?.materialize_constant.clone()?;
    materialize(rewriter, constant, ty)
}

pub(super) fn verify_member(term: Term, cx: &Context) -> Verified {
    let Some((schema, values)) = schema_and_values(term, cx) else { return Ok(()) };
    let Some((spec, _)) = cx.loaded_member(&format!("{}{}", schema.sigil(), schema.name)) else {
        return Ok(());
    };
    let mut evaluator = Evaluator::new(cx, &spec.constraints);
    for (field, &value) in spec.parameters.iter().zip(values.iter().flatten()) {
        evaluator.check("parameter", &field.name, field.constraint, term_of(value, cx))?;
    }
    spec.verify.as_ref().map_or(Ok(()), |verify| verify(term, cx))
}

pub(super) fn parse_member<H: Handle, const SIGIL: char>(parser: &mut Parser<'_>) -> ParseResult<H> {
    let name = format!("{SIGIL}{}", parser.member);
    let mut parameters = List::new();
    if parser.at(Token::Less) {
        parameters = parser.delimited(Token::Less, Parser::attribute)?;
    }
    let (term, schema) = super::unchecked_member(parser.context(), &name, &parameters)?;
    if parser.checks_loaded {
        schema.check(term, parser.context())?;
    }
    Ok(H::of(term))
}

pub(super) fn print_member(member: impl Into<Term>, printer: &mut Printer<'_>) {
    let parameters = super::parameters(printer.context(), member).unwrap_or_default();
    if !parameters.is_empty() {
        printer.write("<");
        printer.separated(parameters, |printer, parameter| printer.attribute(parameter));
        printer.write(">");
    }
}
