//! The macro's promise: for any format that it accepts, what an op prints is read back as the same op.

#[rustfmt::skip]
mod dialect;

use fastrand::Rng;
use irdl_ir::prelude::*;
use irdl_ir::{Multiplicity, Presence, ValueField};

const INSTANCES_OF_EACH_OP: usize = 60;

/// The arguments of the block in which each op stands.
const VALUES: [(&str, &str); 3] = [("%a", "i32"), ("%b", "tensor<2xf32>"), ("%c", "(i1) -> i8")];

/// What may come after an op, and so must not be taken for a part of it.
const FOLLOWERS: [&str; 3] =
    ["", "%next = \"test.next\"() : () -> i32", "%one, %two:2 = \"test.next\"() : () -> (i1, i1, i1)"];

fn count(rng: &mut Rng, multiplicity: Multiplicity) -> usize {
    match multiplicity {
        Multiplicity::One => 1,
        Multiplicity::Optional => rng.usize(..2),
        _ => rng.usize(..3),
    }
}

fn sizes(name: &str, sizes: &[usize]) -> String {
    let sizes: Vec<String> = sizes.iter().map(usize::to_string).collect();
    let colon = if sizes.is_empty() { "" } else { ": " };
    format!("{name} = array<i32{colon}{}>", sizes.join(", "))
}

/// The names and types of random values for the `fields`. Their sizes are added to `properties`, if the op stores them.
fn values(
    rng: &mut Rng,
    op: &OpDefinition,
    (fields, sizes_name): (&[ValueField], &str),
    properties: &mut Vec<String>,
) -> (Vec<&'static str>, Vec<&'static str>) {
    let mut values = Vec::new();
    let mut counts = Vec::new();
    for field in fields {
        let mut count = count(rng, field.multiplicity);
        if let Multiplicity::Nested { sizes_slot } = field.multiplicity {
            let groups: Vec<usize> = (0..count).map(|_| rng.usize(..3)).collect();
            properties.push(sizes(op.properties[sizes_slot].name, &groups));
            count = groups.iter().sum();
        }
        let choices = if field.declaration.contains("I32") { 1 } else { VALUES.len() };
        values.extend((0..count).map(|_| VALUES[rng.usize(..choices)]));
        counts.push(count);
    }
    if op.property_slot(sizes_name.as_bytes()).is_some() {
        properties.push(sizes(sizes_name, &counts));
    }
    values.into_iter().unzip()
}

fn properties(rng: &mut Rng, op: &OpDefinition) -> Vec<String> {
    let samples = [
        ("i64", ["0", "-7"]),
        ("String", ["\"\"", "\"a.b\""]),
        ("bool", ["true", "false"]),
        ("FlatSymbolRef", ["@f", "@\"a b\""]),
        ("Flag", ["unit", "unit"]),
    ];
    let mut properties = Vec::new();
    for field in op.properties.iter().filter(|field| field.presence != Presence::Segments) {
        let (_, values) = samples.iter().find(|(kind, _)| field.declaration.contains(kind)).unwrap();
        if field.presence == Presence::Required || rng.bool() {
            properties.push(format!("{} = {}", field.name, values[rng.usize(..2)]));
        }
    }
    properties
}

fn enclosed(open: &str, items: &[&str], close: &str) -> String {
    if items.is_empty() { String::new() } else { format!("{open}{}{close}", items.join(", ")) }
}

/// A program with a random instance of `op`, in the generic form.
fn program(rng: &mut Rng, op: &OpDefinition) -> String {
    const END: &str = "\"test.end\"() : () -> ()";
    let mut properties = properties(rng, op);
    let (operands, operand_types) = values(rng, op, (op.operands, "operandSegmentSizes"), &mut properties);
    let (_, result_types) = values(rng, op, (op.results, "resultSegmentSizes"), &mut properties);
    let results =
        if result_types.is_empty() { String::new() } else { format!("%r:{} =", result_types.len()) };
    let successor_count = op.successors.iter().map(|field| count(rng, field.multiplicity)).sum();
    let successors = enclosed("[", &vec!["^exit"; successor_count], "]");
    let region_count = op.regions.iter().map(|field| count(rng, field.multiplicity)).sum();
    let body = format!("{{ {END} }}");
    let regions: Vec<&str> = (0..region_count).map(|_| if rng.bool() { "{}" } else { &body }).collect();
    let regions = enclosed("(", &regions, ")");
    let attributes = if rng.bool() { "{extra = 1}" } else { "" };
    let follower = if op.successors.is_empty() {
        format!("{}\n{END}", FOLLOWERS[rng.usize(..3)])
    } else {
        String::new()
    };
    let arguments = VALUES.map(|(name, ty)| format!("{name}: {ty}")).join(", ");
    format!(
        "\"test.host\"() ({{
         ^entry({arguments}):
           {results} \"{}\"({}){successors} <{{{}}}> {regions} {attributes} : ({}) -> ({})
           {follower}
         ^exit:
           {END}
         }}) : () -> ()",
        op.name,
        operands.join(", "),
        properties.join(", "),
        operand_types.join(", "),
        result_types.join(", ")
    )
}

/// The custom and the generic form of the program in `text`.
fn forms(ir: &mut Ir, text: &str) -> Result<(String, String), String> {
    let module = *ir.parse(text).map_err(|error| error.render(ir))?;
    module.verify_all(ir).map_err(|error| error.render(ir))?;
    let mut options = PrintOptions::default();
    options.generic = true;
    Ok((module.to_text(ir), module.to_text_with(ir, options)))
}

fn round_trip(ir: &mut Ir, program: &str) -> Result<(), String> {
    let (custom, generic) = forms(ir, program)?;
    let (_, read_back) = forms(ir, &custom)?;
    if read_back == generic {
        Ok(())
    } else {
        Err(format!("{generic}printed as\n{custom}is read as\n{read_back}"))
    }
}

#[test]
fn what_is_printed_is_read_back_the_same() {
    let mut context = Context::new();
    context.add_dialect(dialect::RandomDialect);
    let mut ir = Ir::new(context);
    let mut rng = Rng::with_seed(1);
    let mut failures = Vec::new();
    for op in dialect::RandomDialect.definition().ops() {
        let outcome = (0..INSTANCES_OF_EACH_OP).try_for_each(|_| round_trip(&mut ir, &program(&mut rng, op)));
        if let Err(failure) = outcome {
            failures.push(format!("FORMAT {}\n{failure}", op.format.unwrap()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
